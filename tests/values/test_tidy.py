"""The tidy shape."""

import json
import random
from collections import Counter
from datetime import date

import pytest
from numbered import FARMS, grid, one

import wrapper


def lines(markup, kind="matrix", **options):
    table = one(markup, kind, shape="tidy", **options)
    return [",".join(row) for row in [table.columns, *table.rows]]


def under(top, *rows, corner=""):
    """A header of two levels. `top` has the upper titles, each with its lower ones."""
    upper = "".join(f"<th colspan={len(lower)}>{title}" for title, lower in top.items())
    lower = "".join(f"<th>{title}" for titles in top.values() for title in titles)
    body = "".join("<tr>" + "".join(f"<td>{text}" for text in row) for row in rows)
    return f"<table><thead><tr><th rowspan=2>{corner}{upper}<tr>{lower}<tbody>{body}</table>"


def test_a_matrix_has_a_row_for_each_value():
    rows = (
        ["Apples:", "", ""],
        ["&emsp;Jonathan", "$4,210", "$—"],
        ["&emsp;Winesap", "(75)", ""],
        ["Oats", "310", "295"],
    )
    assert lines("<p>(in thousands)</p>" + under({"Year": ["2031", "2030"]}, *rows, corner="Crop")) == [
        "group,Crop,Year,value,unit,scale",
        "Apples,Jonathan,2031,4210,$,1000",
        "Apples,Jonathan,2030,,,",
        "Apples,Winesap,2031,-75,$,1000",
        ",Oats,2031,310,$,1000",
        ",Oats,2030,295,$,1000",
    ]


@pytest.mark.parametrize(
    ("markup", "columns", "first"),
    [
        (grid(["", "2030", "2031"], ["Oats", "1", "2"]), "item,year,value", "Oats,2030,1"),
        (grid(["Crop \\ Season", "Wet", "Dry"], ["Oats", "1", "2"]), "Crop,Season,value", "Oats,Wet,1"),
        (grid(["Crop", "Q1 2031", "Q2 2031"], ["Oats", "1", "2"]), "Crop,period,value", "Oats,Q1 2031,1"),
        (grid(["Crop", "May", "June"], ["Oats", "1", "2"]), "Crop,period,value", "Oats,May,1"),
        (grid(["value", "Wet", "Dry"], ["Oats", "1", "2"]), "value_2,column,value", "Oats,Wet,1"),
        (grid(["(in millions)", "2030", "2031"], ["Oats", "1", "2"]), "item,year,value,scale", "Oats,2030,1,1000000"),
        (grid(["At June 30,", "2030", "2031"], ["Oats", "1", "2"]), "item,date,value", "Oats,2030-06-30,1"),
        (under({"December 31,": ["2030", "2031"]}, ["Oats", "1", "2"]), "item,date,value", "Oats,2030-12-31,1"),
        (
            under({"Three months ended June 30,": ["2031"], "Six months ended June 30,": ["2031"]}, ["Oats", "1", "2"]),
            "item,period,date,value",
            "Oats,Three months ended,2031-06-30,1",
        ),
        (
            under({"North": ["Wet", "Dry"], "South": ["Wet", "Dry"]}, ["Oats", "1", "2", "3", "4"]),
            "item,column,column_2,value",
            "Oats,North,Wet,1",
        ),
    ],
)
def test_levels_are_named_by_the_page_or_by_their_content(markup, columns, first):
    assert lines(markup)[:2] == [columns, first]


def test_the_parts_of_a_value_get_columns():
    rows = (
        ["Age", "58.4 ± 5.5", "12 (34.5%)"],
        ["Odds", "1.2 (0.8–1.9)", "&lt;0.001"],
        ["Dose", "10–20 mg", "not given"],
    )
    assert lines(grid(["", "Wet", "Dry"], *rows)) == [
        "item,column,value,low,high,error,percent,bound,unit,note",
        "Age,Wet,58.4,,,5.5,,,,",
        "Age,Dry,12,,,,34.5,,,",
        "Odds,Wet,1.2,0.8,1.9,,,,,",
        "Odds,Dry,,,0.001,,,<,,",
        "Dose,Wet,,10,20,,,,mg,",
        "Dose,Dry,,,,,,,,not given",
    ]


def test_a_row_of_standard_errors_joins_its_estimates():
    markup = grid(["", "Wet", "Dry"], ["Rain", "0.42**", "−0.10"], ["", "(0.05)", "(0.20)"]) + "<p>** p &lt; 0.01"
    assert lines(markup) == ["item,column,value,bracketed,note", "Rain,Wet,0.42,0.05,p < 0.01", "Rain,Dry,-0.10,0.20,"]


def test_an_unlabelled_subtotal_among_losses_is_no_standard_error():
    rows = (
        ["Seed", "40", "30"],
        ["Fuel", "25", "20"],
        ["", "(65)", "(50)"],
        ["Hail", "(5)", "2"],
        ["Loss", "(70)", "(48)"],
    )
    table = one(grid(["", "Wet", "Dry"], *rows), "matrix", shape="tidy")
    assert [one["value"] for one in table.records()] == [40, 30, 25, 20, -65, -50, -5, 2, -70, -48]


def test_a_scale_in_the_corner_over_sections_gives_no_doubt():
    rows = (["Grain:", "", ""], ["&emsp;Oats", "$412", "$377"], ["&emsp;Rye", "159", "191"], ["Hay", "33", "41"])
    table = one(grid(["in millions", "2030", "2031"], *rows), "matrix", shape="tidy")
    assert ({one["scale"] for one in table.records()}, table.doubts) == ({1_000_000}, [])


def test_a_title_that_comes_again_stands_under_the_one_that_it_follows():
    markup = grid(["", "2031", "Change", "2030", "Change"], ["Oats", "412", "3%", "400", "-4%"], ["Rye", *"1234"])
    keys = [tuple(row[1:3]) for row in one(markup, "matrix", shape="tidy").rows[:4]]
    assert keys == [("2031", ""), ("2031", "Change"), ("2030", ""), ("2030", "Change")]


def test_several_titles_that_come_again_stand_under_the_group_that_they_follow():
    upper = "<tr><th><th colspan=2>Quarter<th colspan=2>Change<th colspan=2>Half<th colspan=2>Change"
    lower = "<tr><th>" + "<th>2031<th>2030<th>Amount<th>Share" * 2
    rows = "".join(f"<tr><td>{crop}" + "<td>12<td>10<td>2<td>20%" * 2 for crop in ("Oats", "Rye"))
    found = one(f"<table><thead>{upper}{lower}<tbody>{rows}</table>", "matrix", shape="tidy")
    assert [row[1:4] for row in found.rows[2:8:4]] == [["Quarter", "Change", "Amount"], ["Half", "Change", "Amount"]]


@pytest.mark.parametrize("label", ["of which: carts", "darunter: Karren", "うち荷車"])
def test_a_row_that_is_part_of_another_is_named(label):
    markup = grid(["", "2030", "2031"], ["Tools", "40", "42"], [label, "15", "16"], ["Seed", "20", "21"])
    assert one(markup, "matrix", shape="tidy").warnings == [
        f"'{label}' is a part of a row above it; leave it out of a sum"
    ]


def test_plain_years_under_a_second_header_are_its_titles():
    rows = "<tr><td>Exports<td>139.7<td>171.8<td>196.0<tr><td>Imports<td>143.4<td>163.3<td>194.1"
    first = "<tr><td><th colspan=3>Fiscal years<tr><td><th>2029<th>2030<th>2031"
    second = "<tr><td><th colspan=3>Calendar years<tr><td><td>2029<td>2030<td>2031"
    found = wrapper.extract(html=f"<table>{first}{rows}{second}{rows}</table>", shape="tidy")
    assert [(one.columns[1], one.rows[0][1], len(one.rows)) for one in found] == [
        ("Fiscal years", "2029", 6),
        ("Calendar years", "2029", 6),
    ]


def test_the_marks_of_labels_and_titles_reach_their_values():
    markup = grid(["Crop", '2030<sup><a href="#late">[1]</a></sup>', "2031"], ["Oats*", "1", "2"], ["Rye", "3", "4"])
    assert lines(markup + '<p>* With straw.<h2>Sources</h2><p id="late">Counted late.') == [
        "Crop,year,value,note",
        "Oats,2030,1,With straw.; Counted late.",
        "Oats,2031,2,With straw.",
        "Rye,2030,3,Counted late.",
        "Rye,2031,4,",
    ]


def test_total_rows_and_total_columns_are_flagged():
    table = one(
        grid(
            ["Crop", "Wet", "Dry", "Total"], ["Oats", "1", "2", "3"], ["Rye", "4", "5", "9"], ["Total", "5", "7", "12"]
        ),
        "matrix",
        shape="tidy",
    )
    assert sum(record["value"] for record in table.records() if not record["total"]) == 12
    assert table.roles == ["total" if record["total"] else "record" for record in table.records()]


def test_another_table_keeps_its_records_and_loses_no_unit_or_mark():
    header = ["Boat", "Code", "Built", "Weight", "Price", "Crew"]
    rows = (
        ["Curlew†", "007", "4 May 1931", "2 t", "$1.2 million", "Ann, Bo"],
        ["Dunlin", "012", "—", "900 kg", "$41,000", "Cy"],
    )
    table = one(grid(header, *rows) + "<p>† Sunk.", shape="tidy")
    assert table.records()[0] == {
        "Boat": "Curlew",
        "Boat.note": "Sunk.",
        "Code": "007",
        "Built": date(1931, 5, 4),
        "Weight": 2,
        "Weight.unit": "t",
        "Price": 1.2,
        "Price.unit": "$",
        "Price.scale": 1000000,
        "Crew": "Ann, Bo",
    }
    assert table.records(types=False)[1]["Price"] == "41000"


def test_link_columns_and_a_columns_rule_keep_the_types():
    markup = grid(["Farm", "Code", "Tonnes"], ['<a href="/a">Alby</a>', "12", "1,200"], ["Brill", "13", "85"])
    rules = 'type code: when column.title == "Code" use text\ncolumns mine: keep "Tonnes" keep "Code" keep "Farm.link"'
    assert one(markup, rules=rules, shape="tidy", links=True).records()[0] == {
        "Tonnes": 1200,
        "Code": "12",
        "Farm.link": "/a",
    }


def test_the_command_types_tidy_tables_and_takes_a_locale(run, write):
    page = write("page.html", grid(["Farm", "Crop", "Price"], ["Alby", "Oats", "10.000"], ["Brill", "Rye", "2.500"]))
    assert "may be in another notation" in run("extract", page, "--shape", "tidy").stderr
    for command in ("extract", "merge"):
        result = run(command, page, "--shape", "tidy", "--locale", "de", "--format", "jsonl", "--strict")
        assert [json.loads(line)["Price"] for line in result.stdout.splitlines()] == [10000, 2500]


@pytest.mark.parametrize("seed", range(5))
def test_tidy_has_each_value_of_flat_exactly_once(seed):
    chance = random.Random(seed)
    forms = ["{:,}", "${:,}", "$({:,})", "{}%", "{}*", "{} kg", "—", ""]

    def values(table, columns):
        cells = (row[at] for row in table.cells for at in columns)
        return Counter((one.row, one.column, one.value, one.unit, one.scale) for one in cells if one.value is not None)

    for _ in range(10):
        rows = [
            [
                chance.choice(["", "&emsp;"]) + farm,
                *(chance.choice(forms).format(chance.randrange(1, 10**5)) for _ in range(3)),
            ]
            for farm in FARMS
        ]
        markup = chance.choice(["", "<p>(in thousands)</p>"]) + grid(["", "2029", "2030", "2031"], *rows)
        flat, tidy = one(markup, "matrix"), one(markup, "matrix", shape="tidy")
        assert values(tidy, [tidy.columns.index("value")]) == values(flat, range(1, len(flat.columns))) != Counter()


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("0.7 (−0.2, 1.1)", {"value": 0.7, "low": -0.2, "high": 1.1}),
        ("−0.12*** (0.03)", {"value": -0.12, "bracketed": 0.03, "note": "***"}),
        ("−0.5 to −0.1", {"low": -0.5, "high": -0.1}),
        ("1.2–3.4 × 10<sup>5</sup>", {"low": 120000, "high": 340000}),
        ("$50–60k", {"low": 50, "high": 60, "unit": "$", "scale": 1000}),
        ("$500k–$1m", {"low": 500, "high": 1000, "unit": "$", "scale": 1000}),
    ],
)
def test_the_ends_of_a_range_share_their_dress(text, parts):
    record = one(grid(["", "Wet", "Dry"], ["Oats", text, "1"]), "matrix", shape="tidy").records()[0]
    assert {name: value for name, value in record.items() if value and name not in ("item", "column")} == parts


def test_a_papers_units_reach_neither_its_p_values_nor_its_counts():
    rows = ["Height (cm)", "58.4", "0.31"], ["Lost, n (%)", "25 (50.0)", "0.04"]
    assert lines(grid(["", "Mulch", "P value"], *rows))[1:] == [
        "Height (cm),Mulch,58.4,,cm",
        "Height (cm),P value,0.31,,",
        "Lost, n (%),Mulch,25,50.0,",
        "Lost, n (%),P value,0.04,,",
    ]


def test_a_column_of_references_to_notes_holds_no_values():
    markup = grid(["", "Note", "2031", "2030"], ["Sales", "(1)", "421", "390"], ["Costs", "2", "131", "120"])
    assert lines(markup)[:2] == ["item,Note,year,value", "Sales,(1),2031,421"]


def test_a_column_that_is_the_sum_of_those_before_is_a_total():
    markup = grid(
        ["Farm", "Jan", "Feb", "Mar", "Winter"], ["Alby", "11", "23", "35", "69"], ["Brill", "7", "9", "4", "20"]
    )
    assert one(markup, "matrix", shape="tidy").roles == ["record", "record", "record", "total"] * 2


def test_a_type_that_is_fixed_as_text_keeps_the_pages_text(run, write):
    page = write("page.html", grid(["Farm", "Crop", "Price"], ["Alby", "Oats", "$1,200"], ["Brill", "Rye", "$950"]))
    result = run("extract", page, "--shape", "tidy", "--type", "Price=text", "--format", "jsonl")
    assert json.loads(result.stdout.splitlines()[0])["Price"] == "$1,200"


def test_flags_in_cells_of_their_own_are_footnotes():
    rows = "<tr><td>Alby . . . . .<td>6.9<td><td>3.0<td>p<tr><td>Brill.......<td>7.7<td>e<td>3.9<td>"
    markup = f"<table><tr><th>Farm<th colspan=2>2030<th colspan=2>2031{rows}</table><p>p: provisional</p>"
    [found] = wrapper.extract(html=markup, shape="tidy", kind="matrix")
    assert found.rows == [
        ["Alby", "2030", "6.9", ""],
        ["Alby", "2031", "3.0", "provisional"],
        ["Brill", "2030", "7.7", "e"],
        ["Brill", "2031", "3.9", ""],
    ]


def test_a_currency_sign_under_a_title_is_its_unit():
    rows = "<tr><td>Land<td>5,200<td>4,800<tr><td>Stock<td>800<td>700"
    markup = f"<table><thead><tr><th><th>2031<th>2030<tr><th><th>£<th>£<tbody>{rows}</table>"
    [found] = wrapper.extract(html=markup, shape="tidy", kind="matrix")
    assert (found.columns, found.rows[0]) == (["item", "year", "value", "unit"], ["Land", "2031", "5200", "£"])


def test_the_letters_of_references_are_no_flags():
    rows = "<tr><td>Sales<td>4<td>(a)<td>5,200<td>4,800<tr><td>Feed<td>4<td>(b)<td>3,100<td>2,900"
    markup = f"<table><tr><th><th colspan=2>Note<th>2031<th>2030{rows}</table>"
    [found] = wrapper.extract(html=markup, shape="tidy", kind="matrix")
    assert [row[found.columns.index("value")] for row in found.rows] == ["5200", "4800", "3100", "2900"]
