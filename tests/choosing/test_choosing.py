"""Choosing tables, seeing them, and the options that change what is read and how it is shaped."""

import io
import json

import pytest
from pages import COLUMNS, ROWS, page, table

import wrapper

MENU = (
    "<table><tr>" + "".join(f'<td><a href="/{to}">{to}</a></td>' for to in ("Home", "Farms", "Shop")) + "</tr></table>"
)
MILLS = [["Eastmill", "Water", "1820"], ["Highmill", "Wind", "1790"], ["Newmill", "Steam", "1880"]]
PAGE = page(MENU, table(caption="Harvest"), table(["Mill", "Power", "Built"], MILLS, "Old mills"))
TWO_PARTS = """<table>
<tr><th colspan="3">Grain</th></tr> <tr><th>Farm</th><th>Crop</th><th>Tonnes</th></tr>
<tr><td>Alby</td><td>Barley</td><td>120</td></tr> <tr><td>Brill</td><td>Oats</td><td>85</td></tr>
<tr><th colspan="3">Herds</th></tr> <tr><th>Owner</th><th>Breed</th><th>Head</th></tr>
<tr><td>Dunn</td><td>Jersey</td><td>40</td></tr> <tr><td>Eyre</td><td>Angus</td><td>65</td></tr>
</table>"""
MATRIX = """<table>
<tr><th rowspan="2">Crop</th><th colspan="2">Year</th></tr> <tr><th>2030</th><th>2031</th></tr>
<tr><td>Apples</td><td></td><td></td></tr>
<tr><td>&nbsp;&nbsp;Jonathan</td><td>39</td><td>42</td></tr> <tr><td>Oats</td><td>29</td><td>31</td></tr>
</table>"""


@pytest.fixture
def extracted(run):
    """The tables that the command writes for a page."""

    def extracted(markup, *options):
        return wrapper.read_xml(run("extract", "-", "--annotate", *options, input=markup.encode()).stdout.encode())

    return extracted


def titles(tables):
    return [one.title for one in tables]


def test_the_index_counts_rejected_tables_too():
    assert [(one.index, one.line, one.title) for one in wrapper.extract(html=PAGE)] == [
        (2, 3, "Harvest"),
        (3, 9, "Old mills"),
    ]


def test_aria_tables_are_counted_last():
    cells = ("".join(f'<span role="cell">{text}</span>' for text in row) for row in MILLS)
    grid = '<div role="table">' + "".join(f'<div role="row">{row}</div>' for row in cells) + "</div>"
    assert [(one.index, one.line) for one in wrapper.classify(html=page(grid, table()))] == [(1, 3), (2, 2)]


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({"table": 3}, ["Old mills"]),
        ({"table": "2.1"}, ["Harvest"]),
        ({"table": [3, "2", 3]}, ["Harvest", "Old mills"]),
        ({"match": "old  MILLS"}, ["Old mills"]),
        ({"match": "Tonnes"}, ["Harvest"]),
        ({"match": "Stea"}, ["Old mills"]),
        ({"match": "20"}, ["Harvest", "Old mills"]),
        ({"match": "20", "table": 3}, ["Old mills"]),
    ],
    ids=str,
)
def test_choosing(choice, expected):
    assert titles(wrapper.extract(html=PAGE, **choice)) == expected


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"table": 4}, "no table 4: the page has 3"),
        ({"table": 1}, "no table 1 .*--all"),
        ({"table": "2.2"}, r"no table 2\.2"),
        ({"match": "B.*y"}, "no table holds"),
        ({"match": "Oats", "table": 3}, "no table holds"),
    ],
    ids=str,
)
def test_a_choice_that_finds_nothing_is_an_error(choice, message):
    with pytest.raises(wrapper.ExpectationError, match=message):
        wrapper.extract(html=PAGE, **choice)


@pytest.mark.parametrize("number", [0, -1, "first", "2.0", "1.2.3", ""])
def test_what_is_no_table_number(number):
    with pytest.raises(wrapper.OptionError, match="count from 1"):
        wrapper.extract(html=PAGE, table=number)


def test_choosing_on_the_command_line(extracted, run):
    assert titles(extracted(PAGE + TWO_PARTS, "--table", "2", "--table", "4.2")) == ["Harvest", "Herds"]
    assert titles(extracted(PAGE, "--match", "wind")) == ["Old mills"]
    assert run("extract", "-", "--table", "9", input=PAGE.encode(), status=1).stdout == ""
    assert "--table" in run("extract", "-", "--table", "0", status=2).stderr


def test_all_keeps_rejected_tables(extracted):
    menu, *others = extracted(PAGE, "--all")
    assert menu.kind in ("formatting", "navigational")
    assert (menu.rows, titles(others)) == ([["Home", "Farms", "Shop"]], ["Harvest", "Old mills"])


def test_a_page_without_data_says_why(run):
    result = run("extract", "-", input=MENU.encode())
    assert wrapper.read_xml(result.stdout.encode()) == []
    assert wrapper.classify(html=MENU)[0].reason in result.stderr and "--all" in result.stderr


def test_show_gives_index_title_kind_and_size(run):
    shown = run("show", "-", "--rows", "2", input=(PAGE + TWO_PARTS).encode()).stdout
    for expected in ("Table 2: Harvest", "horizontal, 3 × 3", "Brill", "1 more row", "Table 4.2: Herds"):
        assert expected in shown
    assert "Corve" not in shown and "Shop" not in shown


def test_show_prints_a_page_s_text_as_text(run):
    markup = table(rows=[["[/bold]", ":smile:", "\x1b[2J"], *ROWS], caption="[red]\x1b]0;x\x07")
    shown = run("show", "-", input=markup.encode()).stdout
    assert all(text in shown for text in ("[/bold]", ":smile:", "[red]"))
    assert "\x1b" not in shown and "\x07" not in shown


def test_classify_gives_a_verdict_on_every_table(run):
    verdicts = json.loads(run("classify", "-", "--format", "json", input=PAGE.encode()).stdout)
    assert [(one["index"], one["kept"]) for one in verdicts] == [(1, False), (2, True), (3, True)]
    listing = run("classify", "-", input=PAGE.encode()).stdout
    assert (listing.count("horizontal"), listing.count("yes"), listing.count("no:")) == (2, 2, 1)


def test_each_decision_has_its_rule_or_its_probabilities(write):
    rules = write("my.rules", "extends nothing\nkind third:\n  when index == 3\n  use matrix")
    _, second, third = (verdict.decisions[0] for verdict in wrapper.classify(html=PAGE, rules=rules))
    assert (second.stage, second.rule, sum(second.probabilities.values())) == ("kind", None, pytest.approx(1, abs=1e-4))
    assert (third.outcome, third.rule, third.file, third.line) == ("matrix", "third", str(rules), 2)


def test_links(extracted):
    markup = (
        table().replace("Alby", '<a href="alby?a=1&amp;b=2">Alby</a>').replace("Oats", '<img src="/o.png" alt="Oats">')
    )
    (found,) = extracted(page('<base href="http://farms.example/2031/">', markup), "--links")
    assert found.columns == ["Farm", "Farm.link", "Crop", "Crop.image", "Tonnes"]
    assert found.rows[:2] == [
        ["Alby", "http://farms.example/2031/alby?a=1&b=2", "Barley", "", "120"],
        ["Brill", "", "Oats", "http://farms.example/o.png", "85"],
    ]


@pytest.mark.parametrize(
    ("option", "markup", "without", "with_it"),
    [
        ("--line-breaks", "Spring<br>oats<p>late</p>", "Spring oats late", "Spring\noats\nlate"),
        ("--fill-down", "", "", "Barley"),
        ("--hidden", 'Oats <i hidden>a</i> <i style="display: none">b</i>', "Oats", "Oats a b"),
        ("--set=superscripts=false", "Oats<sup>p</sup>", "Oats^p", "Oats"),
        ("--set=hide=i.aside", 'Oats <i class="aside">wet</i>', "Oats wet", "Oats"),
        ("--set=line_break= = ", "Oats<br>wet", "Oats wet", "Oats = wet"),
    ],
)
def test_options_that_change_a_value(extracted, option, markup, without, with_it):
    changed = table().replace("Oats", markup)
    assert wrapper.extract(html=changed)[0].rows[1] == ["Brill", without, "85"]
    assert extracted(changed, option)[0].rows[1] == ["Brill", with_it, "85"]


def test_fill_down_stays_within_a_part():
    _, herds = wrapper.extract(html=TWO_PARTS.replace("Jersey", ""), fill_down=True)
    assert herds.rows[0] == ["Dunn", "", "40"]


def test_comments(extracted):
    markup = page(f"<!-- {table(caption='Draft')} -->", table(caption="Final"))
    assert titles(wrapper.extract(html=markup)) == ["Final"]
    assert {one.title: one.index for one in extracted(markup, "--comments")} == {"Final": 1, "Draft": 2}


def test_set_wins_over_the_rule_file(extracted, write):
    rules = write("my.rules", 'set separator = "|"')
    assert extracted(MATRIX, "--rules", rules, "--set", "separator=/")[0].columns == ["Crop", "Year/2030", "Year/2031"]


@pytest.mark.parametrize(
    ("change", "message"),
    [("seperator=/", "did you mean 'separator'"), ("links=maybe", "true or false"), ("links", "NAME=VALUE")],
)
def test_a_wrong_set_is_wrong_usage(run, change, message):
    assert message in run("extract", "-", "--set", change, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either a source or html="),
        ({"source": b"", "html": ""}, "either a source or html="),
        ({"source": PAGE}, "pass markup as html="),
        ({"source": io.StringIO(PAGE)}, "binary mode"),
        ({"html": PAGE, "shape": "relatonal"}, "did you mean 'relational'"),
        ({"html": PAGE, "link": True}, "did you mean 'links'"),
        ({"html": PAGE, "threshold": 70}, "from 0 to 1"),
        ({"html": PAGE, "max_cells": float("nan")}, "a number"),
        ({"html": PAGE, "hide": "p >"}, "no CSS selector"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_arguments(arguments, message):
    with pytest.raises(wrapper.OptionError, match=message):
        wrapper.extract(**arguments)


def test_markup_in_a_str_is_not_decoded_again():
    (found,) = wrapper.extract(html='<meta charset="koi8-r">' + table().replace("Rye", "Blé"))
    assert (found.columns, found.rows[2][1], found.source) == (COLUMNS, "Blé", None)


def test_the_three_shapes(extracted, write):
    rules = write("my.rules", "kind mine:\n  use matrix")
    (grid,), (flat,), (relational,) = (
        extracted(MATRIX, "--rules", rules, *shape) for shape in (["--shape", "grid"], [], ["--shape", "relational"])
    )
    assert grid.columns == flat.columns == ["Crop", "Year.2030", "Year.2031"]
    assert grid.rows == [["Apples", "", ""], ["Jonathan", "39", "42"], ["Oats", "29", "31"]]
    assert flat.rows == [["Apples.Jonathan", "39", "42"], ["Oats", "29", "31"]]
    assert relational.rows == [
        ["Apples.Jonathan", "Year", "2030", "39"],
        ["Apples.Jonathan", "Year", "2031", "42"],
        ["Oats", "Year", "2030", "29"],
        ["Oats", "Year", "2031", "31"],
    ]


def test_a_table_is_chosen_by_its_title_alone():
    rows = "<tr><th>Farm<th>Crop<th>Tonnes<tr><td>Alby<td>Oats<td>120<tr><td>Brill<td>Rye<td>85"
    html = "".join(f"<table><caption>{name}</caption>{rows}</table>" for name in ("All crops", "Winter oats"))
    assert [one.index for one in wrapper.extract(html=html, match="oats")] == [1, 2]
    assert [one.index for one in wrapper.extract(html=html, title="OATS")] == [2]
    with pytest.raises(wrapper.ExpectationError, match="the titles are 'All crops', 'Winter oats'"):
        wrapper.extract(html=html, title="Rye")


NAMED = page(
    table(caption="Harvest"),
    table(["Drug", "Dose"], [["Alpha", "5 mg"], ["Beta", "10 mg"]], "Doses"),
    table(caption="Sowing"),
)


def test_any_of_several_titles_will_do(run, write):
    result = run("extract", write("page.html", NAMED), "--title", "harvest", "--title", "sow", "--format", "json")
    assert [one["title"] for one in json.loads(result.stdout)] == ["Harvest", "Sowing"]


@pytest.mark.parametrize("option", ["title", "match"])
def test_a_rule_need_fit_only_the_tables_that_are_asked_for(option):
    rules = wrapper.load_rules(text='columns mine: rename "Dose" as "Amount"')
    assert [one.columns for one in wrapper.extract(html=NAMED, rules=rules, **{option: "dose"})] == [["Drug", "Amount"]]
    with pytest.raises(wrapper.ExpectationError, match="table 1 has no column 'Dose'"):
        wrapper.extract(html=NAMED, rules=rules, **{option: "harvest"})
