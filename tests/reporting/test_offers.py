"""The rules that the report offers, judged as `benchmarks/offers.py` judges them on real pages."""

import runpy
from dataclasses import replace
from types import SimpleNamespace

import pytest
from pages import ROOT, ROWS, SAMPLES, page, table

from wrapper.explaining.report.offers import Offer
from wrapper.explaining.report.overruling import Overruler
from wrapper.explaining.steps import steps_of
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile
from wrapper.sources.source import Markup

benchmark = SimpleNamespace(**runpy.run_path(str(ROOT / "benchmarks" / "offers.py")))
CASES = ROOT / "tests" / "cases"
HARVEST = (SAMPLES / "harvest.html").read_text()
LEVELS = (
    "<table><thead><tr><th>Place<th colspan=2>Yield<tr><th>Farm<th>Crop<th>Tonnes<tbody>"
    "<tr><td>Alby<td>Barley<td>120<tr><td>Brill<td>Oats<td>85<tr><td>Corve<td>Rye<td>64</table>"
)
MENU = '<table><tr><td><a href="a">Home</a><td><a href="b">News</a></table>'
DOUBTED = "<table><tr><td>Table 2. Ports<tr><td><a href=a>Ansay</a><tr><td><a href=b>Brough</a></table>"
CONTENTS = "<table id=toc><tr><th>Chapter<th>Page<tr><td>Sowing<td>3<tr><td>Harvest<td>17<tr><td>Storage<td>42</table>"
PAGES = {
    "levels": LEVELS,
    "title-row": table().replace("<tr>", "<tr><th colspan=3>Harvest<tr><td colspan=3>(in thousands)<tr>", 1),
    "layout": page(MENU, DOUBTED),
    "beside-blocks": MENU + CONTENTS + (CASES / "blocks" / "bootstrap-rows.html").read_text(),
    "harvest": HARVEST,
    "vertical": (CASES / "published" / "vertical-multivalued.html").read_text(),
    "gutters": (CASES / "structure" / "spreadsheet-gutters.html").read_text(),
    "no-header": (CASES / "structure" / "no-header.html").read_text(),
}


def inspect(markup, rules="", shape="flat"):
    return benchmark.inspect(Markup(markup), compile_rules(RuleFile("my.rules", rules)), shape)


def offered(markup, stage, rules=""):
    offers = benchmark.offers_of(inspect(markup, rules))
    return {offer.purpose: offer.text for _, step, offer in offers if step.stage == stage}


@pytest.mark.parametrize("name", PAGES)
def test_every_offer_is_sound_and_changes_the_result(name):
    before = inspect(PAGES[name], shape="relational" if name == "vertical" else "flat")
    faults = {one[2].text: benchmark.fault_of(Markup(PAGES[name]), before, *one) for one in benchmark.offers_of(before)}
    assert set(faults.values()) == {None}, {text: fault for text, fault in faults.items() if fault}


@pytest.mark.parametrize(
    ("stage", "text", "fault"),
    [
        ("header", "header a: use row 2", "does not load"),
        ("header", "header a: when index == 1 use rows 1..5", "gives no table"),
        ("header", "header a: use none", "touches another table"),
        ("kind", "kind a: when index == 1 use formatting", "leaves the decision"),
        ("row", "row a: when index == 1 and row.number == 3 use note", "leaves the decision"),
    ],
)
def test_the_benchmark_finds_an_unsound_offer(stage, text, fault):
    markup = page(LEVELS, "<p>And then", table())
    before = inspect(markup)
    old = before.accounts[0]
    step = next(step for step in steps_of(old) if step.stage == stage)
    assert benchmark.fault_of(Markup(markup), before, old, step, Offer("", text, step.numbers)) == fault


def test_an_upper_level_that_leaves_the_header_becomes_a_note():
    rule = offered(LEVELS, "header")["To take the titles from row 2 alone"]
    ((found,),) = [one.tables for one in inspect(LEVELS, rule).accounts]
    assert (found.columns, found.rows, found.notes) == (["Farm", "Crop", "Tonnes"], ROWS, ["Place Yield"])


@pytest.mark.parametrize("numbers", [[4, 5, 6], [2, 4, 5], [2, 4, 6, 8, 10]])
def test_an_offer_covers_all_the_rows_of_its_decision(numbers):
    rows = [[f"Farm {number}", "Rye", str(number)] for number in range(2, 13)]
    markup = table(rows=rows)
    rules = f"row odd: when {' or '.join(f'row.number == {number}' for number in numbers)} use dropped"
    rule = offered(markup, "row", rules)[f"To make these {len(numbers)} rows records"]
    assert inspect(markup, f"{rule}\n{rules}").accounts[0].tables[0].rows == rows


def test_no_offer_takes_away_the_last_record():
    assert list(offered(table(), "row")) == ["To make row 4 a note"]
    assert offered(table(rows=ROWS[:1]), "row") == {}


def test_no_kind_is_offered_that_would_leave_no_records():
    rules = 'kind k: use vertical\nrow r: when kind == "matrix" use note'
    assert list(offered(table(), "kind", rules)) == ["To read it with a record in each row"]


def test_a_lone_record_is_not_suggested_for_the_header():
    def suggested(rows):
        markup = "<table><tr><td>Vessel<td>Timber of the hull and the deck<td>Moored" + rows
        rules = "validity v: accept\nkind k: use horizontal\ndefine has_header = false"
        return " ".join(offered(markup, "doubt", rules).values())

    assert "record-or-header" in suggested("<tr><td>Dunlin<td>Oak<td>Lug<tr><td>Avocet<td>Elm<td>Gaff")
    assert "record-or-header" not in suggested("<tr><td colspan=3>Source: the harbour office")


def test_a_table_in_doubt_is_left_out_even_if_a_rule_has_accepted_it():
    (rule,) = offered(DOUBTED, "doubt").values()
    assert not inspect(DOUBTED, f"{rule}\nvalidity all: accept").accounts[0].plan.kept


def test_offers_for_different_decisions_can_stand_together():
    markup = (SAMPLES / "statement.html").read_text()
    first = {id(step): offer.text for _, step, offer in [*benchmark.offers_of(inspect(markup))]}
    assert len(first) > 10
    inspect(markup, "\n".join(first.values()))


def test_a_rule_can_be_overruled_again():
    text, kinds = "", []
    for _ in range(3):
        kinds.append(inspect(table(), text).accounts[0].plan.kind)
        text = f"{next(iter(offered(table(), 'kind', text).values()))}\n{text}"
    assert kinds[0] != kinds[1] != kinds[2]


def test_nothing_is_offered_for_an_unknown_stage():
    inspection = inspect(table())
    (account,) = inspection.accounts
    assert Overruler(inspection).offers(replace(steps_of(account)[0], stage="later"), account.plan) == []
