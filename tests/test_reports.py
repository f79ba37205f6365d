"""In printed reports and statistical sheets, each figure gets its own titles and groups."""

import pytest
from pages import page, table, written

import wrapper

FIGURES = "<tr><td>Oats<td>1,204<td>310<td>15<tr><td>Rye<td>2,118<td>425<td>9<tr><td>Barley<td>987<td>132<td>8"


def test_a_title_over_a_sign_and_its_figures_is_not_that_of_the_labels():
    rows = "<tr><td>Price<td><td>4.50<td><td>900<tr><td>Fees<td><td>0.25<td><td>50"
    [found] = wrapper.extract(html=f"<table><tr><th><th colspan=2>Per share<th colspan=2>In all{rows}</table>")
    assert found.columns == ["attribute_1", "Per share", "In all"]


def test_a_later_header_of_one_cell_over_the_same_titles_starts_a_part():
    def part(year):
        titles = "<tr><td><td><b>Spring</b><td><td><tr><td><td><b>sowing</b><td><b>Lost</b><td><b>Sold</b>"
        return f"<tr><td><td colspan=3><b>{year}</b>{titles}{FIGURES}"

    found = wrapper.extract(html=f"<table>{part(2031)}{part(2030)}</table>")
    assert [one.columns[2:] for one in found] == [["2031.Lost", "2031.Sold"], ["2030.Lost", "2030.Sold"]]


def test_a_later_header_keeps_the_upper_level_that_tells_its_columns_apart():
    def part(period):
        rows = "".join(f"<tr><td>{name}" + "<td>1,204<td>310" * 2 for name in ("Oats", "Rye", "Barley"))
        return f"<tr><th>{f'<th colspan=2>{period}' * 2}<tr><th>{'<th>2031<th>2030' * 2}{rows}"

    top = "<tr><th><th colspan=2>North<th colspan=2>South"
    found = wrapper.extract(html=f"<table>{top}{part('Second quarter')}{part('Six months')}</table>")
    assert found[-1].columns[-1] == "South.Six months.2030"


def test_sections_that_name_variables_nest_and_give_their_measures():
    def run(*sections):
        heads = "".join(f"<tr><td colspan=3>{one}" for one in sections)
        return f"{heads}<tr><td>Opening stock<td>3.7<td>3.9<tr><td>Total added<td>0.5<td>0.6<tr><td>Left<td>4.2<td>4.5"

    runs = [
        run("Area: North", "Resource: Crude oil", "Combined unit of measure: Barrels, Billions"),
        run("Resource: Iron ore", "Combined unit of measure: Tonnes, Millions"),
        run("Area: South", "Resource: Iron ore", "Combined unit of measure: Tonnes, Thousands"),
    ]
    [found] = wrapper.extract(html=f"<table><tr><th>Flow<th>2030<th>2031{''.join(runs)}</table>")
    last = [(row[1].unit, row[1].scale, row[-1].text.split(".Comb")[0]) for row in found.cells[2::3]]
    assert last == [
        ("Barrels", 10**9, "Area: North.Resource: Crude oil"),
        ("Tonnes", 10**6, "Area: North.Resource: Iron ore"),
        ("Tonnes", 1000, "Area: South.Resource: Iron ore"),
    ]


PAGE_TOP = '<hr style="page-break-after: always"><h5><a href="#toc">Index to the accounts</a></h5>'
PROSE = "The estate lets its barns by the year, and takes the rent in two halves, at midsummer and at the year's end. "


@pytest.mark.parametrize(
    "above",
    [
        f"{PAGE_TOP}<p>Text.</p>" * 4 + f"<p><b>Harvest</b></p>{PAGE_TOP}",
        f"<p><i>Harvest</i></p><p>{PROSE * 2}</p>",
    ],
)
def test_running_heads_and_prose_are_no_titles(above):
    assert wrapper.extract(html=page(above, table()))[0].title == "Harvest"


def test_a_line_of_links_is_no_title():
    links = '<div>See: <a href="/">Start page</a> | <a href="/f">Farming</a> | <a href="/c">Cereals</a></div>'
    assert wrapper.extract(html=links + table())[0].title is None


def test_a_section_with_a_colon_ends_like_any_other():
    rows = "<tr><td colspan=2><b>{}</b><tr><td>&emsp;Wages<td>120<tr><td>&emsp;Rent<td>80<tr><td>{}<td>{}"
    parts = rows.format("Less: costs", "Result", 415) + rows.format("Add: refunds", "Tax", 45)
    [found] = wrapper.extract(html=f"<table><tr><th>Item<th>2031{parts}</table>", kind="matrix")
    assert [row[0] for row in found.rows[2::3]] == ["Result", "Tax"]


@pytest.mark.parametrize(
    "markup",
    [
        table(attributes='aria-label="sticky table"'),
        '<div><a role="button" href="/s" style="display: block"><b>Share</b> it</a></div>' + table(),
    ],
)
def test_a_button_and_the_label_of_a_sample_are_no_titles(markup):
    assert wrapper.extract(html=markup)[0].title is None


def test_a_first_row_that_each_section_adds_up_to_is_a_total():
    def section(name, *rows):
        return f"<tr><td><b>{name}</b><td><td>" + "".join(f"<tr><td>&emsp;{row}" for row in rows)

    sections = section("Sex", "Women<td>220<td>55", "Men<td>180<td>45")
    sections += section("Home", "Town<td>300<td>75", "Country<td>100<td>25")
    markup = f"<table><tr><th><th>Number<th>Percent<tr><td><b>All</b><td>400<td>100{sections}</table>"
    assert wrapper.extract(html=markup)[0].roles[0] == "total"


def test_a_text_for_screen_readers_beside_its_twin_is_read_once():
    time = '<span>2<span class="sr-only"> hours</span></span> <span aria-hidden="true">hours</span>'
    markup = '<link rel="stylesheet" href="site.css">' + table(["Step", "Time"], [["Rise", "?"], ["Bake", "1 hour"]])
    assert wrapper.extract(html=markup.replace("?", time), kind="horizontal")[0].rows[0][1] == "2 hours"


def test_a_section_ends_with_the_total_that_names_it():
    lines = (
        "|2031|2030; Sales:||; Wool|900|820; Milk|300|250; Total sales|1,200|1,070; Costs and charges:||; "
        "Feed|600|560; Wages|360|340; Total costs and charges|960|900; "
        "Trading result|240|170; Interest|(20)|(25); Result|220|145"
    )
    [found] = wrapper.extract(html=written(lines))
    assert [row[-1] for row in found.rows[-4:]] == ["Costs and charges", "", "", ""]


def test_a_section_goes_on_after_the_total_of_one_item():
    def rows(*lines):
        return "".join(f"<tr><td>{name}<td>4 May<td>{amount}" for name, amount in lines)

    body = rows(("Oats", -182), ("Oats", 189), ("<b>Total Oats</b>", "<b>7</b>"), ("Rye", -119), ("Wheat", -207))
    sections = f"<tr><td colspan=3><b>Grain</b><tr><td colspan=3><i>North</i>{body}<tr><td colspan=3><i>South</i>{body}"
    [found] = wrapper.extract(html=f"<table><tr><th>Crop<th>Day<th>Proceeds{sections}</table>")
    assert [row[-1] for row in found.rows] == ["Grain.North"] * 5 + ["Grain.South"] * 5


@pytest.mark.parametrize("title", ["Alby Ltd · Annual report 2031 · Page 47", "C:\\Reports\\stock.xlsx", "EX-99.1"])
def test_what_a_printer_or_a_program_has_put_above_a_table_is_no_title(title):
    assert wrapper.extract(html=page(f"<p>{title}</p>", table()))[0].title is None


@pytest.mark.parametrize("lines", ["2030|Oct|10; |Nov|12; 2031|Jan|9; |Feb|8", "2029||41; 2030|Q3|10; |Q4|12"])
def test_a_year_is_carried_down_beside_periods_that_do_not_come_again(lines):
    [found] = wrapper.extract(html=written(f"Year|Period|Boats; {lines}"), shape="tidy", kind="horizontal")
    assert [row[0] for row in found.rows if row[2] == "12"] == ["2030"]


def test_a_total_with_a_detail_stays_a_total(tmp_path):
    rules = tmp_path / "mine.rules"
    rules.write_text('extends "default"\nrow lines: when row.values == 1 use detail')
    [found] = wrapper.extract(html=written("Crop|Sacks; Oats|12; Total|12; Not yet weighed"), rules=rules)
    assert (found.rows[-1], found.roles[-1]) == (["Total", "12", "Not yet weighed"], "total")


@pytest.mark.parametrize(
    "lines",
    [
        "Founded|Club|Members; 1889|Alby|120; |Brill|85; 1902|Corve|64",
        "Year|Quarter|Boats; 2031|Q1|10; |Q2|12; |Total|22",
        "Month|Boats|Cars; 2030 Nov|10|4; Dec|12|5; Jan|9|6",
        "Month|Boats|Cars; 2031 Jan|10|4; Dec|12|5; Nov|9|6",
        "Month|Boats|Cars; 2030 Jul|10|4; Oct|12|5; Jan|9|6; Apr|8|3",
        "State|House|Price; Sold|Mill Lane|120; |High Street|90; Sold|The Green|210; |Quay|95",
        "Model|Price|Miles; 2019 Ford|120|41; Kia|90|38; Audi|210|52",
    ],
)
def test_no_label_is_made_up(lines):
    flat, tidy = (wrapper.extract(html=written(lines), shape=one, kind="horizontal")[0] for one in ("flat", "tidy"))
    assert [row[0] for row in tidy.rows] == [row[0] for row in flat.rows]


def test_years_over_like_titles_are_no_account_s_number():
    top = "".join(f"<th colspan=2>{year}" for year in (2031, 2030, 2029))
    rows = "<tr>" + "<td>May<td>1.64" * 3
    [found] = wrapper.extract(html=f"<table><tr>{top}<tr>{'<th>Paid<th>Dividend' * 3}{rows * 2}</table>")
    assert found.columns[-1] == "2029.Dividend"


@pytest.mark.parametrize(("first", "later"), [(4, 2), (4, 1), (4, 0), (0, 4)])
def test_a_wrapper_keeps_its_columns_however_many_records_have_details(first, later, tmp_path, run):
    def html(described):
        rows = [f"<tr><td>{name}<td>{len(name)}0<td>Oak" for name in ("Shelf", "Lamp", "Rug", "Settle")]
        lines = ["<tr><td colspan=3>It is made by hand, and comes in two parts."] * described + [""] * 4
        return "<table><tr><th>Item<th>Price<th>Wood" + "".join(map(str.__add__, rows, lines)) + "</table>"

    (tmp_path / "first.html").write_text(html(first))
    (tmp_path / "shop.rules").write_text(wrapper.generate(tmp_path / "first.html"))
    (tmp_path / "later.html").write_text(html(later))
    assert "up to date" in run("generate", "later.html", "--update", "shop.rules").stderr
    [found] = wrapper.extract(html=html(later), rules=tmp_path / "shop.rules")
    assert (len(found.columns), len(found.rows), found.warnings) == (3 + bool(first), 4, [])
    assert ("in two parts" in (found.rows[0][-1] if first else found.notes[0])) == bool(later)


def test_a_section_does_not_take_the_place_of_pinned_details(tmp_path):
    rows = [f"<tr><td>{name}<td>{len(name)}0<td>Oak" for name in ("Shelf", "Lamp", "Rug", "Settle")]
    head, line = "<table><tr><th>Item<th>Price<th>Wood", "<tr><td colspan=3>It is made by hand, and comes in two parts."
    (tmp_path / "shop.rules").write_text(wrapper.generate(html=head + line.join(rows) + line + "</table>"))
    later = head + "<tr><th colspan=3>Hall" + "".join(rows[:2]) + "<tr><th colspan=3>Study" + "".join(rows[2:])
    [found] = wrapper.extract(html=later + "</table>", rules=tmp_path / "shop.rules")
    assert ([row[-1] for row in found.rows], found.notes) == ([""] * 4, ["Hall", "Study"])


def test_one_attribute_is_not_doubted_as_a_record():
    [found] = wrapper.extract(html="<table><caption>Sound</caption><tr><th>Speakers<td>Yes</table>")
    assert (found.rows, found.doubts) == ([["Yes"]], [])
