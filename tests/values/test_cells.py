"""`Table.cells` and `Table.roles`."""

import pickle
import random
from dataclasses import asdict, replace
from datetime import date

import pytest
from numbered import FARMS, grid, one
from pages import SAMPLES, table
from tables import make, save

import wrapper
from wrapper import Cell

K, M = 1000, 1_000_000


def cell_of(text, after="", **options):
    return one(grid(["Farm", "Figure"], ["Alby", text], ["Brill", "none"]) + after, table=1, **options).cells[0][1]


@pytest.mark.parametrize(
    ("text", "value", "unit", "scale", "notes"),
    [
        ("$(3,975)<sup>a</sup>", -3975, "$", 1, ["a"]),
        ("−4.5 %", -4.5, "%", 1, []),
        ("7.76 oz", 7.76, "oz", 1, []),
        ("12 km²", 12, "km²", 1, []),
        ("12 km<sup>2</sup>", 12, "km^2", 1, []),
        ("1st May 2031", date(2031, 5, 1), None, 1, []),
        ("5.09 W/kg", 5.09, "W/kg", 1, []),
        ("19 miles", 19, "miles", 1, []),
        ("$24/month", 24, "$/month", 1, []),
        ("$4.8 billion", 4.8, "$", 1000 * M, []),
        ("£0.67m", 0.67, "£", M, []),
        ("1.2k", 1.2, None, K, []),
        ("5 TEUR", 5, "EUR", K, []),
        ("2,580 万円", 2580, "円", 10 * K, []),
        ("₹12,34,567", 1234567, "₹", 1, []),
        ("CHF 1’234.50", 1234.5, "CHF", 1, []),
        ("48,044¹", 48044, None, 1, ["1"]),
        ("4**", 4, None, 1, ["**"]),
        ("1.2 × 10<sup>−3</sup>", 0.0012, None, 1, []),
        ("10<sup>3</sup>", 1000, None, 1, []),
        ("2.5e-4", 0.00025, None, 1, []),
        ("(1999)", 1999, None, 1, []),
        ("(21 %)", 21, "%", 1, []),
        ("May 4, 2031", date(2031, 5, 4), None, 1, []),
    ],
)
def test_a_value_apart_from_its_dress(text, value, unit, scale, notes):
    cell = cell_of(text)
    assert (repr(cell.value), cell.unit, cell.scale, cell.notes) == (repr(value), unit, scale, notes)


@pytest.mark.parametrize(
    "text",
    [
        "&lt;0.001",
        "≥ 5",
        "10–20",
        "58.4 ± 5.5",
        "12 (34%)",
        "about 40",
        "500+",
        "$—",
        "007",
        "4K",
        "C1579",
        "3rd",
        "12 Mill Lane",
        "2<sup>8</sup>",
        "△5",
    ],
)
def test_what_is_no_plain_number_has_no_value(text):
    assert cell_of(text).value is None


def measures(table):
    return [[(cell.unit, cell.scale) for cell in row[1:]] for row in table.cells]


@pytest.mark.parametrize(
    ("statement", "unit", "scale"),
    [
        ("(in thousands)", None, K),
        ("Sales of each farm were as follows (in millions of dollars):", "$", M),
        ("Amounts are given in thousands of euros.", "€", K),
        ("(£m)", "£", M),
        ("($’000)", "$", K),
        ("in TEUR", "EUR", K),
        ("Angaben in Mio. €", "€", M),
        ("(en milliers d’euros)", "€", K),
        ("(en miles de euros)", "€", K),
        ("（単位：百万円）", "円", M),
        ("单位：万元", "元", 10 * K),
        ("(₹ in crore)", "₹", 10 * M),
        ("单位：万元 币种：人民币", "元", 10 * K),
        ("人民币千元", "元", K),
        ("En miles de millones de euros", "€", K * M),
        ("(₹ lakh crore)", "₹", M * M),
        ("(in 100 million yuan)", "¥", 100 * M),
        ("(10,000 tons)", "tons", 10 * K),
        ("CHF 1'000", "CHF", K),
        ("Valori in €/000", "€", K),
        ("Mkr", "kr", M),
        ("The flood resulted in millions of people moving.", None, 1),
        ("(100,000 shares authorized)", None, 1),
        ("(thousand tonnes)", "tonnes", K),
        ("The valley sold crops for $4.8 million.", None, 1),
        ("Cases per million", None, 1),
        ("Barley is grown in thousands of fields along the coast, where the soil suits it best.", None, 1),
        ("Schools in Thousand Oaks", None, 1),
        ("Our feed is used in thousands of barns:", None, 1),
        ("Final (10,000 m)", None, 1),
        ("Results (A)", None, 1),
        ("Top 1000", None, 1),
        ("Growers in MN", None, 1),
        ("조회수", None, 1),
    ],
)
@pytest.mark.parametrize("place", ["before", "caption"])
def test_a_statement_gives_the_scale_and_the_unit(statement, unit, scale, place):
    rows = ["Farm", "2031"], ["Alby", "120"], ["Brill", "85"]
    markup = (
        f"<p>{statement}</p>{grid(*rows, caption='Harvest')}" if place == "before" else grid(*rows, caption=statement)
    )
    assert measures(one(markup, "matrix")) == [[(unit, scale)]] * 2


@pytest.mark.parametrize(
    ("statement", "shares"),
    [
        ("(in millions, except per share data)", M),
        ("(in millions, except share and per share data)", 1),
        ("(dollars in millions, shares in thousands)", K),
        ("(In millions, except number of shares, which are reflected in thousands, and per-share amounts)", K),
        ("(dollars in millions)", 1),
    ],
)
def test_the_exceptions_of_a_statement(statement, shares):
    rows = [
        (["Revenue", "$4,210"], ("$", M)),
        (["Cost of sales", "(3,100)"], ("$", M)),
        (["Gross margin", "26.4%"], ("%", 1)),
        (["Net income", "610"], ("$", M)),
        (["Dividends ($0.24 per share)", "(75)"], ("$", M)),
        (["Earnings per share", "1.95"], ("$", 1)),
        (["Continuing operations", "1.90"], ("$", 1)),
        (["Effective tax rate", "21.0"], ("%", 1)),
        (["Number of employees", "940"], (None, 1)),
        (["Shares used in computing earnings per share", "312"], (None, shares)),
        (["Diluted", "315"], (None, shares)),
    ]
    table = one(f"<p>{statement}</p>" + grid(["", "2031"], *(row for row, _ in rows)), "matrix")
    assert measures(table) == [[measure] for _, measure in rows]


def test_a_sign_on_the_first_row_holds_for_its_column_alone():
    table = one(
        grid(["Farm", "Price", "Share", "Sacks"], ["Alby", "$4.10", "21.5%", "12"], ["Brill", "3.20", "8.0", "7"])
    )
    assert measures(table) == [[("$", 1), ("%", 1), (None, 1)]] * 2


def test_titles_labels_and_a_row_of_units_give_units():
    header = ["Farm", "Founded", "Area (ha)", "Sales ($ million)", "Author(s)"]
    table = one(grid(header, ["Alby", "1931", "40", "1.5", "2"], ["Brill", "1958", "25", "0.9", "1"]))
    assert measures(table) == [[(None, 1), ("ha", 1), ("$", M), (None, 1)]] * 2
    table = one(grid(["Measure", "Unit", "2031"], ["Weight", "kg", "4"], ["Depth, m", "", "9"], ["Smith, J.", "", "3"]))
    assert [row[1] for row in measures(table)] == [("kg", 1), ("m", 1), (None, 1)]
    rules = "header one: use rows 1\nrow all: use record"
    table = one(grid(["Farm", "Sales", "Growth"], ["", "HK$ thousand", "%"], ["Alby", "120", "4"]), rules=rules)
    assert measures(table)[1] == [("HK$", K), ("%", 1)]


def test_a_statement_that_names_a_column_is_about_that_alone():
    rows = ["Isle", "Population", "Area (km²)", "Farms"], ["Ansay", "1.5", "551", "12"], ["Brough", "0.9", "505", "7"]
    assert measures(one(grid(*rows, caption="Population in thousands")))[0] == [(None, K), ("km²", 1), (None, 1)]


@pytest.mark.parametrize("first", [["Price", "$10", "$25"], ["Growth", "12%", "9%"]])
def test_a_sign_is_not_carried_to_unlike_rows(first):
    assert measures(one(grid(["Plan", "Basic", "Full"], first, ["Users", "5", "50"])))[1] == [(None, 1)] * 2


def test_an_amount_may_look_like_a_year():
    assert measures(one(grid(["€m", "2031"], ["Sales", "2010"], ["Costs", "1990"]), "matrix")) == [[("€", M)]] * 2


def test_a_rule_that_states_nothing_is_a_warning():
    table = one(grid(["Farm", "2031"], ["Alby", "120"]), rules='measure mine: use "in thousnads"')
    assert table.warnings == ["a measure rule gives 'in thousnads', which states no scale or unit"]


@pytest.mark.parametrize(
    ("titles", "first", "below", "expected"),
    [
        (["Output*", "Barns"], "120", "* In thousands.", [(None, K), (None, 1)]),
        (["Output", "Barns"], "120*", "* In thousands.", [(None, K), (None, 1)]),
        (["Sales", "Hens"], "120", "Note: Sales in millions of euros; hens in thousands.", [("€", M), (None, K)]),
        (["Won (W)", "Power (W)"], "120", "", [(None, 1), ("W", 1)]),
    ],
)
def test_what_is_said_of_one_column_stays_with_it(titles, first, below, expected):
    assert (
        measures(one(grid(["Farm", *titles], ["Alby", first, "4"], ["Brill", "85", "5"]) + f"<p>{below}"))[0]
        == expected
    )


def test_what_a_statement_excepts_has_neither_scale_nor_currency():
    markup = grid(["", "2031"], ["Revenue", "$1,200"], ["Barns", "45"], caption="(in millions, except barn data)")
    assert measures(one(markup, "matrix")) == [[("$", M)], [(None, 1)]]


def test_under_a_year_brackets_around_a_year_are_a_minus():
    assert one(grid(["Item", "2031"], ["Sales", "(1999)"], ["Tax", "2500"])).cells[0][1].value == -1999


@pytest.mark.parametrize(
    ("labels", "last", "roles"),
    [
        (["Alby", "Brill", "Insgesamt"], "12", "rrt"),
        (["Alby", "Brill", "All farms"], "12", "rrt"),
        (["Alby", "Brill", "All Saints"], "3", "rrr"),
        (["Heat", "Total Eclipse", "Thaw"], "3", "rrr"),
    ],
)
def test_arithmetic_checks_a_label(labels, last, roles):
    table = one(grid(["Name", "Tonnes"], *zip(labels, ["5", "7", last], strict=True)))
    assert "".join(role[0] for role in table.roles) == roles


def test_explain_shows_where_the_scale_comes_from(run):
    assert 'measure   "(in thousands)"  [rule own-note' in run("explain", SAMPLES / "harvest.html").stdout


def test_a_scale_stays_with_its_table():
    first = "<p>(in millions)</p>" + grid(["Farm", "2031"], ["Alby", "$120"], ["Brill", "85"])
    second = "<h2>Tickets</h2>" + grid(["Visitor", "Price"], ["Adult", "$12"], ["Child", "$6"])
    assert measures(one(first + second)) == [[("$", 1)]] * 2


@pytest.mark.parametrize(("action", "measure"), [('use "in thousands of euros"', ("€", K)), ("use none", (None, 1))])
def test_a_rule_overrules_the_page(action, measure):
    markup = "<p>(in millions)</p>" + grid(["Farm", "2031"], ["Alby", "120"], ["Brill", "85"])
    assert measures(one(markup, rules=f"measure mine: {action}")) == [[measure]] * 2


def test_a_triangle_is_a_minus_in_japanese():
    assert cell_of("△1,200", language="ja").value == -1200


@pytest.mark.parametrize(
    ("text", "after", "notes"),
    [
        ("12<sup>a</sup>", "<p><sup>a</sup> Estimated.", ["Estimated."]),
        ("12<sup>a,b</sup>", "<p><sup>a</sup>Wet. <sup>b</sup>Late.", ["Wet.", "Late."]),
        ("12†", "<p>† Sold since.", ["Sold since."]),
        ("12**", "<p>* p &lt; 0.05, ** p &lt; 0.01", ["p < 0.01"]),
        ("12 r", "<p>p = provisional; r = revised", ["revised"]),
        ("12 ep", "<p>e estimated, p provisional", ["estimated", "provisional"]),
        ("12 (p)", "<p>(e) estimated (p) provisional", ["provisional"]),
        ("12 (1)", "<p>(1) With straw.", ["With straw."]),
        ("12(1)", "<p>(1) With straw.", ["With straw."]),
        ("12<sup>[2]</sup>", "<p>[2] The miller's book.", ["The miller's book."]),
        ("12<sup>[2]</sup>", "", ["2"]),
        (
            '12<sup><a href="#note-é">[7]</a></sup>',
            '<h2>Sources</h2><ol><li id="note-é"><a href="#back">^</a> <style>b{}</style>The <a href="/m">mill</a>.',
            ["The mill."],
        ),
        ('12<a href="#n1"><sup>1</sup></a>', '<h2>Notes</h2><p><a name="n1">1</a>. Weighed dry.', ["Weighed dry."]),
        (
            '12<sup><a href="#n1">1</a></sup>',
            '<h2>Notes</h2><div><b><a name="n1"></a></b> Wet.<br><a name="n2"></a> Late.</div>',
            ["Wet."],
        ),
        ('12<sup><a href="#n1">1</a></sup>', '<h2>Notes</h2><table><tr><td id="n1">1<td>Wet.</table>', ["Wet."]),
    ],
)
def test_a_footnote_reaches_its_cell(text, after, notes):
    cell = cell_of(text, after)
    assert (cell.value, cell.notes) == (12, notes)


def test_an_amount_in_brackets_is_no_footnote():
    assert cell_of("$(1)", "<p>(1) With straw.").value == -1


def test_each_value_knows_its_place_in_every_shape():
    def places(shape):
        (table,) = wrapper.extract(SAMPLES / "harvest.html", shape=shape)
        assert [[cell.text for cell in row] for row in table.cells] == table.rows
        return {(cell.value, cell.row, cell.column) for row in table.cells for cell in row if cell.value and cell.row}

    expected = {(4210, 4, 3), (3900, 4, 5), (-75, 5, 3), (120, 5, 5), (310, 6, 3), (295, 6, 5)}
    assert places("flat") == places("relational") == places("tidy") == expected


def test_places_follow_rows_that_are_sorted_and_columns_that_a_rule_keeps():
    markup = grid(["Farm", "Crop", "Tonnes"], ["Alby", "Oats", "120"], ["Brill", "Rye", "85<sup>[a]</sup>"])
    table = one(markup, rules='columns mine: keep "Tonnes" keep "Farm"')
    turned = replace(table, rows=[*reversed(table.rows), ["1", "Made up"]])
    assert [row[0] for row in turned.cells] == [
        Cell("85", 3, 3, 85, notes=["a"]),
        Cell("120", 2, 3, 120),
        Cell("1", value=1),
    ]


def test_cells_survive_pickling_and_are_no_field():
    (table,) = wrapper.extract(SAMPLES / "harvest.html")
    assert pickle.loads(pickle.dumps(table)).cells == table.cells
    assert table.cells[1][1] == Cell("(75)", 5, 3, -75, "$", K)
    assert not {"cells", "_content"} & asdict(table).keys()


def test_a_table_from_no_page_has_cells_too():
    assert make(["Farm", "Sales"], ["Alby", "$4"], notes=["(in thousands)"]).cells[0][1] == Cell(
        "$4", None, None, 4, "$", K
    )


def test_roles_come_from_labels_sums_and_parents_and_survive_xml(tmp_path):
    rows = [
        ["Grain", "571", "568"],
        ["&emsp;Oats", "412", "377"],
        ["&emsp;Rye", "159", "191"],
        ["Hay", "33", "41"],
        ["Total", "604", "609"],
    ]
    table = one(grid(["Crop", "2030", "2031"], *rows), "matrix")
    assert table.roles == ["total", "record", "record", "record", "total"]
    assert wrapper.read_xml(save(tmp_path / "out.xml", table, annotate=True))[0].roles == table.roles
    assert replace(table, rows=table.rows[3:]).roles == ["record", "total"]
    rules = wrapper.load_rules(text='row kept: when row.label in ["Grain", "Total"] use record')
    assert wrapper.extract(html=grid(["Crop", "2030", "2031"], *rows), rules=rules)[0].roles == ["record"] * 5
    assert one(grid(["Crop", "2030", "2031"], *rows), "matrix", parent_totals=False).roles[0] == "record"
    assert one(
        grid(["Crop", "2030", "2031", "Total"], ["Oats", "4", "5", "9"]), "matrix", shape="relational"
    ).roles == [
        "record",
        "record",
        "total",
    ]


PIECES = [*"0123456789.,()-–±%$€^*<~/ ", "10", "000", " m", " million", "e", "²", "×", "2031", "May ", " to ", "١"]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(4))
def test_any_texts_give_cells_and_types(seed):
    chance = random.Random(seed)
    for _ in range(40):
        rows = [
            ["".join(chance.choices(PIECES, k=chance.randint(1, 7))).replace("<", "&lt;") for _ in range(3)]
            for _ in FARMS
        ]
        for shape in ("flat", "tidy"):
            table = one(
                grid(*rows), chance.choice(["matrix", "horizontal", "vertical"]), shape=shape, keep_rejected=True
            )
            assert [[cell.text for cell in row] for row in table.cells] == table.rows
            assert len(table.records(types=True)) == len(table.roles) == len(table.rows)


def test_a_scale_is_read_at_the_end_of_a_long_note_and_not_in_its_middle():
    filler, stated = "The farms were asked in spring. " * 100, "(Amounts in thousands) "
    for note, scale in ((filler + stated, 1000), (filler + stated + filler, 1)):
        markup = table().replace("</table>", f"<tr><td colspan=3>Note: {note}</table>")
        assert wrapper.extract(html=markup)[0].cells[0][2].scale == scale


def test_a_number_too_small_for_a_float_has_no_value_and_its_xml_opens(tmp_path):
    table = one(grid(["Gene", "p"], ["Ab", "1.2e-600"], ["Cd", "1e+999"], ["Ef", "0.0"]), "horizontal")
    [stored] = wrapper.read_xml(save(tmp_path / "out.xml", table, annotate=True))
    assert [row[1].value for row in stored.cells] == [row[1].value for row in table.cells] == [None, 10**999, 0]


@pytest.mark.parametrize("label", ["Insgesamt", "Totaal", "Razem", "Toplam", "합계", "المجموع"])
def test_a_total_of_averages_is_known_by_its_word(label):
    markup = grid(["Farm", "Yield"], ["Alby", "12"], ["Brill", "31"], ["Corve", "7"], [label, "16.7"])
    assert one(markup, "horizontal").roles == ["record", "record", "record", "total"]


@pytest.mark.parametrize("shape", ["flat", "relational", "tidy"])
def test_a_rule_unmarks_a_total_in_any_shape(shape):
    markup = grid(["", "2030", "2031"], ["Oats", "4", "5"], ["Rye", "2", "1"], ["Hay", "3", "3"], ["Total", "9", "9"])
    rules = wrapper.load_rules(text='kind all: use matrix\nrow mine: when row.label == "Total" use record')
    assert "total" in one(markup, "matrix", shape=shape).roles
    assert "total" not in wrapper.extract(html=markup, rules=rules, shape=shape)[0].roles
