"""What stands around a table reaches its headings and its notes."""

import json

import pytest
from pages import page, table

import wrapper

RESULTS = table(caption="Results")
SHOW = page(
    f"{RESULTS}<h1>County show</h1><h2>Spring</h2><h3>Grain</h3>{RESULTS}",
    f"<h3>Roots</h3>{RESULTS}<h2>Autumn</h2>{RESULTS}",
)
MARKED = table(rows=[["Alby", "Barley*", "120"], ["Brill", "Oats†", "85"], ["Corve", "Rye", "64"]], caption="Harvest")


def test_headings_are_those_still_open_outermost_first():
    assert [found.headings for found in wrapper.extract(html=SHOW)] == [
        [],
        ["County show", "Spring", "Grain"],
        ["County show", "Spring", "Roots"],
        ["County show", "Autumn"],
    ]


@pytest.mark.parametrize(("text", "indexes"), [("spring", [2, 3]), ("Roots", [3]), ("County show", [2, 3, 4])])
def test_match_searches_the_headings(run, text, indexes):
    assert [found.index for found in wrapper.extract(html=SHOW, match=text)] == indexes
    result = run("extract", "-", "--match", text, "--format", "json", input=SHOW.encode())
    assert [found["index"] for found in json.loads(result.stdout)] == indexes


@pytest.mark.parametrize(
    ("before", "after", "notes"),
    [
        ("", "<p>* Sown late.<p>† Cut green.", ["* Sown late.", "† Cut green."]),
        ("", "<p>* Sown late.<br>† Cut green.", ["* Sown late.", "† Cut green."]),
        ("", "<p><a href=big>Show larger</a><p>* Sown late.", ["* Sown late."]),
        ("", "<p>Source: county returns", ["Source: county returns"]),
        ("", "<p>‡ Of another table.", []),
        ("", "<h2>Stock</h2><p>* Sown late.", []),
        ("<p>(in thousands)<p>(unaudited)</p>", "", ["(in thousands)", "(unaudited)"]),
        ("<p>单位：吨</p>", "<p>† Cut green.", ["单位：吨", "† Cut green."]),
        ("", "<p>(in millions)", ["(in millions)"]),
    ],
)
def test_footnotes_and_units_are_notes(before, after, notes):
    (found,) = wrapper.extract(html=page(before, MARKED, after))
    assert found.notes == notes
