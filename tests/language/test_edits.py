"""Rules that reach every value: edits, the lines of a columns rule, and rules that the shape has no use for."""

import pickle
import random

import pytest
from pages import ROWS, SAMPLES, table

import wrapper

CELLS = """<h1>Shop</h1><h2>Stock</h2><meta name=day content=2031-05-02><style>.low{background:#FC0}</style>
<table><tr><th>Item<th>Note<th>Price
<tr data-id=7><td title="Small crate"><a href="/a">S</a><td class=low><i class="stars s4"></i><td><s>6</s> <b>4</b>
<tr data-id=8><td>L<td>ok<td><span hidden class=key>0009</span>9</table>"""


def edited(text, html=None, **options):
    [found] = wrapper.extract(html=html or table(), rules=wrapper.load_rules(text=text), **options)
    return found


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ('add "X" from "Item" as cell.attribute("title")', ["Small crate", ""]),
        ('add "X" from "Item" as cell.attribute("href")', ["https://example.org/a", ""]),
        ('add "X" as cell.attribute_at("tr", "data-id")', ["7", "8"]),
        ('add "X" from "Note" as capture(cell.attribute_at(".stars", "class"), / s(\\d)/)', ["4", ""]),
        ('add "X" from "Note" as cell.background', ["#fc0", ""]),
        ('add "X" from "Price" as cell.text_at("b, .key")', ["4", "0009"]),
        (
            'add "X" from /^Pri/ as substitute(cell.text, /(?P<was>\\d) (\\d)/, "\\2 (was \\g<was>)")',
            ["4 (was 6)", "9"],
        ),
        ('add "X" as "" change "X" to cell.under("item") where cell.number == 2', ["", "L"]),
        ('add "X" as "no" change "X" to "yes" where cell.matches("a")', ["no", "no"]),
        ('add "X" as cell.title + cell.part_title + headings', ["ItemStockShop > Stock"] * 2),
        ('add "X" as attribute_at("meta[name=day]", "content")', ["2031-05-02"] * 2),
        ('add "X" as file_name + " " + capture(address, /id=(\\d+)/)', ["list 1.html 42"] * 2),
    ],
)
def test_a_value_comes_from_the_markup_or_the_page(line, values):
    found = edited(f"edit mine: {line}", CELLS, base_url="https://example.org/shop/list%201.html?id=42")
    assert [record["X"] for record in found.records()] == values


@pytest.mark.parametrize(
    ("line", "farms"),
    [
        ('keep rows where number(cell.under("Tonnes")) >= 85', ["Alby", "Brill"]),
        ('keep rows where number(cell.under("Crop")) < 85', []),
        ("drop rows where cell.text ~ /^B/", ["Alby", "Corve"]),
        ("drop rows where cell.row(row.number == 2)", ["Brill", "Corve"]),
    ],
)
@pytest.mark.parametrize("shape", ["grid", "flat", "relational", "tidy"])
def test_rows_are_filtered(line, farms, shape):
    assert [row[0] for row in edited(f"edit mine: {line}", shape=shape, links=True).rows] == farms


@pytest.mark.parametrize(
    ("text", "value"), [("$1,400.5", 1400.5), ("1.400,5 €", 1400.5), ("−3 °C", -3), ("A-7", 7), ("12 345", 12345)]
)
def test_the_number_of_a_text(text, value):
    assert edited(f'title mine: use digits(number("{text}"))').title == str(value)


@pytest.mark.parametrize(("language", "locale", "value"), [("de", "", "1200"), ("en", "", "1.2"), ("en", "de", "1200")])
def test_a_number_is_read_in_the_page_s_language(language, locale, value):
    assert (
        edited('title mine: use digits(number("1.200"))', f"<html lang={language}>{table()}", locale=locale).title
        == value
    )


@pytest.mark.parametrize("line", ['add "farm" as ""', 'cut "Crop" at /a/ into ["Crop", "Farm"]'])
def test_no_edit_makes_a_title_twice(line):
    with pytest.raises(wrapper.ExpectationError, match=r"has a column '.arm' already"):
        edited(f"edit mine: {line}")


def test_a_cut_loses_no_value_that_it_does_not_fit():
    html = table(["Crate", "Size"], [["Small", "30 x 20"], ["Odd", "1,200 x 20"], ["None", ""]])
    found = edited('kind k: use horizontal edit mine: cut "Size" at /(\\d+) x (\\d+)/ into ["Length", "Width"]', html)
    assert found.rows == [["Small", "30", "20"], ["Odd", "1,200 x 20", ""], ["None", "", ""]]
    assert "does not fit 1 value, such as '1,200 x 20', which 'Length' holds whole" in found.warnings[0]
    assert [(cell.value, cell.row, cell.column) for cell in found.cells[0][2:]] == [(20, 2, 2)]


@pytest.mark.parametrize("seed", range(10))
def test_a_cut_at_a_separator_keeps_all_the_text(seed):
    chance = random.Random(seed)
    rows = [[farm, "/".join(chance.choices(["ab", "c", "7"], k=chance.randint(1, 5))), "1"] for farm, *_ in ROWS]
    found = edited('kind k: use horizontal edit mine: cut "Crop" at /\\// into ["A", "B", "C"]', table(rows=rows))
    assert ["/".join(filter(None, row[1:4])) for row in found.rows] == [row[1] for row in rows]


@pytest.mark.parametrize("shape", ["relational", "tidy"])
def test_a_column_added_to_a_matrix_labels_each_value(shape):
    found = edited('edit mine: add "Day" as "Monday"', (SAMPLES / "harvest.html").read_text(), shape=shape)
    assert [record["Day"] for record in found.records()] == ["Monday"] * 6


def test_an_indented_label_keeps_its_ancestors():
    found = edited('edit mine: change "Crop" to lower(cell.text)', (SAMPLES / "harvest.html").read_text())
    assert found.row_paths[0] == ["Apples", "jonathan"]


def test_an_edit_knows_a_column_by_its_titles_in_the_columns_rule():
    found = edited("""
        edit mine: change "t" to cell.text + " t"  change "Barn" to "x"
            cut "Crop" at /a/ into ["A", "B"]  add "C" as "c"
        columns mine: keep "Weight" or "Tonnes" as "t"  keep "Barn" optional  keep "Crop"  drop "Farm"
    """)
    assert (found.columns, found.rows[0]) == (["t", "Barn", "A", "B", "C"], ["120 t", "", "B", "rley", "c"])
    assert found.warnings == []


@pytest.mark.parametrize("line", ['change "Tones" to ""', 'drop rows where cell.under("Tones") == ""'])
def test_a_missing_column_is_an_error(line):
    with pytest.raises(
        wrapper.ExpectationError, match=r"no column 'Tones', which <text>:1 edits; did you mean 'Tonnes'"
    ):
        edited(f"edit mine: {line}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('edit a: cut "A" at /(a)(b)/ into ["X"]', "a title for each piece; the pattern has 2 groups"),
        ('edit a: change "A" to substitute(cell.text, /(a)/, "\\2")', "does not fit its pattern"),
        ('edit a: change "A" to substitute(cell.text, /(a)/, cell.text)', "must be written out"),
        ("edit a: drop rows where row.values == 1", "cell.row"),
        ('edit a: when cell.text == "" add "A" as ""', "cannot be used about a part"),
        ("validity a: accept sign rows > 1", "belong after 'expect one'"),
        ("columns a: keep 7", "a title in quotes or a pattern"),
    ],
)
def test_mistakes_are_found_when_the_rules_are_loaded(text, message):
    with pytest.raises(wrapper.RuleError, match=message):
        wrapper.load_rules(text=text)


@pytest.mark.parametrize(
    ("lines", "columns"),
    [
        ('keep "Holding" or "Farm" keep others', ["Holding", "Crop", "Tonnes"]),
        ("keep /^(?:Crop|Farm)$/ drop others", ["Farm", "Crop"]),
        ('keep /^Ton/ as "t" keep "Barn" optional drop /./', ["t", "Barn"]),
        ('rename "Weight" or /^Ton/ as "t" drop /^C/', ["Farm", "t"]),
    ],
)
def test_columns_by_several_titles_and_patterns(lines, columns):
    rules = pickle.loads(pickle.dumps(wrapper.load_rules(text=f"columns mine: {lines}")))
    [found] = wrapper.extract(html=table(), rules=rules)
    assert (found.columns, found.warnings) == (columns, [])


@pytest.mark.parametrize("line", ['keep /r/ as "One"', 'keep "Tonne"'], ids=["two fit", "no like"])
def test_a_line_never_guesses(line):
    with pytest.raises(wrapper.ExpectationError, match="has no column"):
        edited(f"columns mine: {line}")


@pytest.mark.parametrize(
    ("rule", "idle_in"),
    [
        ('split mine: when column.title == "Crop" use rows at /a/', {"grid", "flat", "tidy"}),
        ('split mine: when column.title == "Barn" use rows at /a/', set()),
        ('split mine: when shape == "relational" use rows at /a/', set()),
        ("kind k: use matrix unpivot mine: use value", {"grid", "flat"}),
        ('row mine: when row.label == "Alby" use dropped', {"grid"}),
        ("kind k: use vertical transpose mine: use many-records", {"grid"}),
    ],
)
def test_a_rule_that_the_shape_has_no_use_for_says_so(rule, idle_in):
    said = {shape: " ".join(edited(rule, shape=shape).warnings) for shape in ("grid", "flat", "relational", "tidy")}
    assert {shape for shape in said if f"mine' (<text>:1) has no effect in the {shape} shape" in said[shape]} == idle_in


@pytest.mark.parametrize("test", ['row.label == "Corve"', 'row.above(row.label == "Brill")'])
def test_a_rule_ends_a_section(test):
    html = table().replace("<tr><td>Alby", "<tr><th colspan=3>North<tr><td>Alby")
    found = edited(f'row s: when row.label == "North" use section nest end: when branch.row({test}) use beside', html)
    assert [row[-1] for row in found.rows] == ["North", "North", ""]


def test_a_followed_page_gives_its_own_markup(write):
    def sheet(rows, pager):
        return table(rows=rows).replace("<td>", "<td title=T>") + pager

    write("2.html", sheet(ROWS[1:], ""))
    first = write("1.html", sheet(ROWS[:2], '<a rel=next href="2.html">Next</a>').replace("=T", "=S"))
    rules = wrapper.load_rules(text='edit mine: add "X" as cell.attribute("title")')
    assert [row[-1] for row in wrapper.extract(first, rules, follow=2, pause=0)[0].rows] == list("SSTT")
