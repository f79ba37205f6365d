"""The rule that a bundled doubt suggests loads, gives the other reading, and settles the doubt."""

import json
import re

import pytest

import wrapper
from wrapper.language.starting import full_copy

RULES = full_copy("default")
SUGGESTING = re.findall(r"^doubt ([\w-]+):\n(?: .*\n)*? +suggest ", RULES, re.MULTILINE)
FARMS = "<tr><th>Farm<th>Crop<th>Tonnes"
ALBY, BRILL = "<tr><td>Alby<td>Barley<td>120", "<tr><td>Brill<td>Oats<td>85"
GRAIN = "<table><tr><th><th>2030<th>2031<tr><td><b>Grain</b><td><td><tr><td>Oats<td>412<td>377<tr><td>Rye<td>159<td>191"

# A table that raises the doubt, and the outcome of the suggested rule.
DOUBTED = {
    "rejected-data": (
        "<table id=toc><tr><th>Chapter<th>Page<tr><td>Sowing<td>3<tr><td>Harvest<td>17<tr><td>Storage<td>42",
        "accept",
    ),
    "kept-layout": (
        "<table><tr><td>Table 2. Ports<tr><td><a href=a>Ansay</a><tr><td><a href=b>Brough</a>",
        "reject",
    ),
    "records-or-attributes": (
        "<table class=wikitable><tr><td>Hull<td>Larch<tr><td>Deck<td>Oak<tr><td>Keel<td>Elm<tr><td>Mast<td>Spruce",
        "vertical",
    ),
    "attributes-or-records": (
        "<table><tr><th>Feature<th>Curlew<th>Dunlin<tr><td>Hull<td>Larch<td>Oak<tr><td>Rig<td>Gaff<td>Lug",
        "horizontal",
    ),
    "uneven-attributes": (
        "<table class=wikitable><tr><th>Name:<td colspan=2>Curlew<tr><th>Length:<td>12 m<td>39 ft"
        "<tr><th>Built:<td colspan=2>1931<tr><th>Price:<td colspan=2>$41,000",
        "many-records",
    ),
    "header-or-record": (
        "<table class=wikitable><tr><td>Boat<td>Hull<td>Rig<tr><td>Curlew<td>Larch<td>Gaff"
        "<tr><td>Dunlin<td>Oak<td>Lug<tr><td>Avocet<td>Oak<td>Gaff",
        "none",
    ),
    "record-or-header": (
        "<table class=wikitable><tr><td>Vessel<td>Timber of the hull and the deck<td>Moored<tr><td>Dunlin<td>Oak<td>Lug"
        "<tr><td>Avocet<td>Elm<td>Gaff<tr><td>Tern<td>Oak<td>Lug",
        "rows 1..1",
    ),
    "title-or-header": (f"<table><thead><tr><th colspan=3>Harvest{FARMS}<tbody>{ALBY}{BRILL}", "rows 1..2"),
    "section-or-record": (f"<table>{FARMS}<tr><td>North{ALBY}<tr><td>South{BRILL}", "record"),
    "record-or-section": (f"<table>{FARMS}{ALBY}<tr><td>South<td><td>{BRILL}", "section"),
    "outside-group": (f"{GRAIN}<tr><td>Fruit:<td><td><tr><td>Plums<td>33<td>24<tr><td>Pears<td>71<td>85", "beside"),
    "inside-group": (f"{GRAIN}<tr><td><b>Wool</b><td>33<td>24", "under"),
    "two-scales": (
        f"<p>We sold (in thousands):<table><caption>Harvest</caption>{FARMS}{ALBY}{BRILL}</table><p>(in millions)",
        "We sold (in thousands):",
    ),
    "two-noted-scales": (f"<p>(in thousands)<table>{FARMS}{ALBY}{BRILL}</table><p>(in millions)", "none"),
    "assumed-scale": (
        "<p>Oats (in millions)" * 8
        + f"<p>It rained.<p>Hay was dear.<h2>Sales</h2><table>{FARMS}{ALBY}<tr><td>Brill<td>Oats<td>$85",
        "none",
    ),
}


def test_every_doubt_with_a_suggestion_has_a_table():
    assert sorted(DOUBTED) == sorted(SUGGESTING)


@pytest.mark.parametrize("name", DOUBTED)
def test_the_suggested_rule_settles_the_doubt(run, write, name):
    markup, outcome = DOUBTED[name]
    source = write("page.html", f"{markup}</table>")

    shape = "tidy" if name.endswith(("scale", "scales")) else "flat"

    def decisions(*options):
        options = (*options, "--shape", shape)
        (explained,) = json.loads(run("explain", source, "--format", "json", *options).stdout)
        return explained["decisions"]

    def readings(rules):
        return [(found.columns, found.rows) for found in wrapper.extract(source, rules, shape)]

    (suggestion,) = [one["suggestion"] for one in decisions() if f" {name}-1:" in (one.get("suggestion") or "")]
    rules = write("my.rules", suggestion)
    after = decisions("--rules", rules)
    assert [one["outcome"] for one in after if one["rule"] == f"{name}-1"] == [outcome]
    assert readings(rules) != readings("default")
    # Nor may the opposite doubt take its place.
    stage = suggestion.split()[0]
    assert [one["outcome"] for one in after if (one.get("suggestion") or "").startswith(stage)] == []
