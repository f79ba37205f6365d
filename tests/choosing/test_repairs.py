"""The repairs that need no rule file."""

import json

import pytest
from pages import COLUMNS, ROWS, page, table

import wrapper

MENU = "<table class=menu><tr><td><a href=a>Home</a><td><a href=b>Farms</a></table>"
WEATHER = table(["Month", "Rain", "Sun"], [["May", "51", "190"], ["June", "44", "205"]])
PAGE = page(f"<main>{MENU}{table(attributes='id=farms')}</main>", WEATHER, f"<div class=navbox>{table()}</div>")


@pytest.mark.parametrize(
    ("selector", "indexes"), [("#farms", [2]), ("main", [2]), (".navbox table", [4]), ("#farms, body > table", [2, 3])]
)
def test_a_selector_names_tables_or_what_holds_them(selector, indexes):
    assert [found.index for found in wrapper.extract(html=PAGE, select=selector)] == indexes


def test_a_table_inside_the_selected_one_is_not_selected():
    html = table(attributes="id=outer").replace("Barley", WEATHER)
    assert [found.index for found in wrapper.extract(html=html, select="#outer")] == [1]


def test_a_kind_makes_no_data_of_layout_unless_the_table_is_named():
    assert [(one.index, one.kind) for one in wrapper.extract(html=PAGE, kind="matrix")] == [
        (2, "matrix"),
        (3, "matrix"),
    ]
    assert wrapper.extract(html=PAGE, table=4, kind="horizontal")[0].rows == ROWS


@pytest.mark.parametrize(
    ("rows", "columns", "notes"),
    [
        (2, ROWS[0], ["Farm Crop Tonnes"]),
        ((1, 2), ["Farm.Alby", "Crop.Barley", "Tonnes.120"], []),
        (0, ["attribute_1", "attribute_2", "attribute_3"], []),
    ],
)
def test_header_rows(rows, columns, notes):
    [found] = wrapper.extract(html=PAGE, table=2, header_rows=rows)
    assert (found.columns, found.notes) == (columns, notes)


def test_no_header_makes_a_record_of_it():
    assert wrapper.extract(html=PAGE, table=2, header_rows="none")[0].rows == [COLUMNS, *ROWS]


def test_columns_choose_the_tables_that_have_them(run, write):
    result = run("extract", write("a.html", PAGE), "--column", "tonnes", "--column", "Farm", "--format", "csv")
    assert result.stdout.splitlines()[:2] == ["Tonnes,Farm", "120,Alby"]


def test_the_options_reach_other_processes_and_commands(run, write, tmp_path):
    write("pages/a.html", PAGE)
    options = ["--select", "#farms", "--header-rows", "1", "--kind", "horizontal", "--column", "Crop"]
    run("batch", "pages", "-o", "out", "--jobs", 2, *options)
    assert [one.columns for path in (tmp_path / "out").rglob("*.xml") for one in wrapper.read_xml(path)] == [["Crop"]]
    assert run("merge", "pages", *options, "--format", "csv").stdout.startswith("Crop,source")
    assert "rule option-header-rows" in run("explain", "pages/a.html", *options).stdout


def test_links_start_from_the_base_url(run, write):
    html = table().replace("Alby", "<a href=../alby>Alby</a>")
    result = run(
        "extract", write("a.html", html), "--links", "--base-url", "https://example.org/a/b/", "--format", "csv"
    )
    assert "https://example.org/a/alby" in result.stdout
    assert wrapper.extract(html.encode(), base_url="https://example.org/")[0].source == "https://example.org/"


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--select", "#absent"], 1, "no data table matches '#absent'"),
        (["--select", "a["], 2, "no CSS selector"),
        (["--column", "Farm", "--column", "Barn"], 1, "table 2 has no column 'Barn'; it has 'Farm', 'Crop'"),
        (["--column", "Farm", "--table", 2, "--table", 3], 1, "table 3 has no column 'Farm'"),
        (["--header-rows", "2..1"], 2, "names no header rows"),
        (["--base-url", "shop/"], 2, "no whole address"),
    ],
)
def test_what_cannot_be_done_is_said(run, write, options, status, message):
    assert message in run("extract", write("a.html", PAGE), *options, status=status).stderr


def test_a_header_row_that_the_table_lacks_is_a_warning():
    assert wrapper.extract(html=PAGE, table=2, header_rows=9)[0].warnings == ["it has no row 9 to be its header"]


TWO_CASES = page(table(["Run", "t", "T"], [["First", "1", "290"], ["Second", "2", "295"], ["Third", "3", "301"]]))


def test_a_column_that_is_spelled_so_goes_before_one_that_reads_alike():
    kept = wrapper.load_rules(text='columns mine:\n    keep "run"\n    keep "T"\n    drop others')
    pinned = wrapper.load_rules(text=wrapper.generate(html=TWO_CASES, columns=["Run", "T"]))
    for options in ({"columns": ["run", "T"]}, {"rules": kept}, {"rules": pinned}):
        [found] = wrapper.extract(html=TWO_CASES, **options)
        assert found.rows[0] == ["First", "290"]
    edited = wrapper.load_rules(text='edit mine:\n    change "T" to cell.text + " K"')
    assert wrapper.extract(html=TWO_CASES, rules=edited)[0].rows[0] == ["First", "1", "290 K"]


@pytest.mark.parametrize(("content", "what"), [('{"farms": 3}', "JSON"), ("Alby,Oats\n", "plain text"), ("", "empty")])
def test_an_input_that_is_no_page_is_named(run, write, content, what):
    assert (
        run("extract", write("farms.html", content)).stderr
        == f"no data table: the input is {what}, not a web page, so it has no tables\n"
    )


@pytest.mark.parametrize("base", ["default", "published"])
def test_the_rows_above_a_header_that_a_rule_names_are_notes(run, write, base):
    write(
        "a.html", page(table(["North", "2031", "boxes"], [["Sold", "by", "weight"], ["Farm", "Crop", "Tonnes"], *ROWS]))
    )
    write("my.rules", f'extends "{base}"\nvalidity mine: accept\nkind mine: use horizontal\nheader mine: use rows 3')
    (found,) = json.loads(run("extract", "a.html", "--rules", "my.rules", "--format", "json").stdout)
    assert found["rows"] == ROWS and found["notes"][-1] == "Sold by weight"
    assert "above the header" in run("explain", "a.html", "--rules", "my.rules").stdout


def test_an_edit_takes_a_number_for_a_text():
    html = "<table><tr><th>Farm<th>Crop<th>Tonnes<tr><td>Alby<td>Oats<td>120<tr><td>Brill<td>Rye<td>85</table>"
    rules = wrapper.load_rules(text='edit mine: change "Tonnes" to number(cell.text) / 2 add "Year" as 2031')
    assert wrapper.extract(html=html, rules=rules)[0].rows[1] == ["Brill", "Rye", "42.5", "2031"]
