import random
import re
import warnings
from dataclasses import replace

import pytest
from pages import COLUMNS, ROWS, SAMPLES, page, respond, table
from pinning import OTHER_ROWS, refusal

import wrapper

WEATHER = table(["Month", "Rain", "Sun"], [["May", "51", "190"], ["June", "44", "205"]])


@pytest.fixture
def pin(write):
    """Generate a wrapper from markup, and return its path."""

    def pin(*pages, number=1, **options):
        return write("pinned.rules", wrapper.generate(html=pages, table=number, **options))

    return pin


def quietly(html, rules):
    """The one table that the wrapper gives, with no warning."""
    with warnings.catch_warnings(action="error"):
        (found,) = wrapper.extract(html=html, rules=rules)
    assert found.warnings == []
    return found


def reordered(order, rows=ROWS):
    return table([COLUMNS[at] for at in order], [[row[at] for at in order] for row in rows])


def facts(*pairs, attributes=""):
    rows = "".join(f"<tr><th>{name}</th><td>{value}</td></tr>" for name, value in pairs)
    return f"<table {attributes}>{rows}</table>"


def test_the_command_writes_a_wrapper_that_survives_a_changed_page(run):
    run("generate", SAMPLES / "prices.html", "--table", 1, "-o", "prices.rules")
    later = run("extract", SAMPLES / "prices-later.html", "--rules", "prices.rules", "--format", "csv")
    assert later.stdout.splitlines() == ["Product,Unit,Price", "Apples,1 kg,2.60", "Cherries,500 g,4.90"]
    assert "'Origin' is new" in later.stderr
    gone = run("extract", SAMPLES / "prices-withdrawn.html", "--rules", "prices.rules", status=1)
    assert "no column 'Price'" in gone.stderr and "'Stock'" in gone.stderr and not gone.stdout


def test_a_page_of_one_table_needs_no_number_and_can_come_from_standard_input(run):
    assert 'keep "Tonnes"' in run("generate", "-", input=page(table()).encode()).stdout


@pytest.mark.parametrize(
    ("html", "options", "message"),
    [
        (page(table(), WEATHER), [], "choose one of 1, 2"),
        (page(table()), ["--table", 4], "no table 4"),
        (page(table()), ["--table", "1.2"], "no table 1.2"),
        (page("<p>Text</p>"), [], "no data table"),
        (page("<table></table>"), ["--table", 1], "cannot be pinned"),
        (page(table(), table()), ["--table", 2], "nothing but its position"),
    ],
)
def test_nothing_is_written_when_no_table_can_be_pinned(run, write, tmp_path, html, options, message):
    assert message in run("generate", write("a.html", html), *options, "-o", "a.rules", status=1).stderr
    assert not (tmp_path / "a.rules").exists()


def test_the_rules_and_settings_in_use_are_carried_over(run, write):
    write("base/mine.rules", 'set separator = " / "')
    write("out/.keep", "")
    options = ["--rules", "base/mine.rules", "--set", "max_list_rows=20", "--set", "keep_whole=a/b", "--fill-down"]
    run("generate", SAMPLES / "harvest.html", *options, "-o", "out/a.rules")
    assert "Year / 2031" in run("extract", SAMPLES / "harvest.html", "--rules", "out/a.rules").stdout
    refused = run("generate", SAMPLES / "harvest.html", *options, "-o", "base/mine.rules", status=1)
    assert "one of the inputs" in refused.stderr


def test_the_rules_in_use_are_found_from_a_linked_folder(run, write, tmp_path):
    write("mine.rules", "set fill_down = true")
    (tmp_path / "out").symlink_to(write("deep/down/.keep", "").parent)
    run("generate", SAMPLES / "prices.html", "--rules", "mine.rules", "-o", "out/a.rules")
    assert wrapper.load_rules(tmp_path / "out/a.rules").settings.fill_down


def test_the_browser_is_not_written_into_the_wrapper():
    assert wrapper.generate(html=table(), browser="chromium") == wrapper.generate(html=table())


def test_changed_settings_read_back(run, tmp_path):
    run("generate", SAMPLES / "prices.html", "--set", "max_list_rows=20", "--set", "keep_whole=a/b", "-o", "a.rules")
    settings = wrapper.load_rules(tmp_path / "a.rules").settings
    assert settings.max_list_rows == 20 and settings.keep_whole.fullmatch("a/b")


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 0, 1), (1, 2, 0), (2, 1, 0)])
def test_columns_come_in_the_pinned_order(pin, order):
    found = quietly(page(WEATHER, reordered(order, OTHER_ROWS)), pin(page(table())))
    assert (found.columns, found.rows) == (COLUMNS, OTHER_ROWS)


def test_the_header_is_found_under_a_new_row(pin):
    banner = table().replace("<tr>", "<tr><td>Updated</td><td>daily</td><td>at 9</td></tr><tr>", 1)
    found = quietly(page(banner), pin(page(table())))
    assert (found.columns, found.rows, found.notes) == (COLUMNS, ROWS, ["Updated daily at 9"])


def test_columns_can_be_renamed_dropped_and_moved(pin):
    rules = pin(page(table()))
    text = rules.read_text().replace('keep "Farm"', 'keep "Tonnes" as "t"\n keep "Farm"')
    rules.write_text(re.sub('keep "Crop" like.*\n.*', 'drop "Crop"', text))
    found = quietly(page(table()), rules)
    assert (found.columns, found.rows[0]) == (["t", "Farm"], ["120", "Alby"])


def test_dropping_a_column_that_is_also_kept_is_reported(pin):
    rules = pin(page(table()))
    rules.write_text(rules.read_text() + '    drop "Crop"\n')
    assert "has no effect" in wrapper.extract(html=page(table()), rules=rules)[0].warnings[0]


def test_errors_say_what_changed(pin):
    rules = pin(page(table(attributes='id="yield"')))
    renamed = page(table(["Farm", "Plant", "Tonnes"], attributes='id="yield"'))
    assert "no column 'Crop'" in refusal(renamed, rules)
    assert "no column 'Crop', 'Tonnes'" in refusal(
        page(WEATHER, table(["Farm", "A", "B"], attributes='id="yield"')), rules
    )
    with pytest.warns(wrapper.WrapperWarning, match=r'table 2 is taken for .* although matches\("#yield"\) does not'):
        wrapper.extract(html=page(WEATHER, table()), rules=rules)
    assert "no records" in refusal(page(table(rows=[], attributes='id="yield"')), rules)
    assert "cannot find" in refusal(page(WEATHER), rules)
    assert "no tables" in refusal(page("<p>Closed</p>"), rules)


def test_one_of_two_equal_titles_is_missed(pin):
    rules = pin(page(table(["Farm", "Tonnes", "Crop", "Tonnes"], [[row[0], "7", *row[1:]] for row in ROWS])))
    assert "no further column 'Tonnes'" in refusal(page(table()), rules)


@pytest.mark.parametrize(
    "dress",
    [
        lambda name, rows: table(rows=rows, attributes=f'id="{name}"'),
        lambda name, rows: table(rows=rows, attributes=f'id="form:{name}"'),
        lambda name, rows: table(rows=rows, attributes=f'class="wide {name}"'),
        lambda name, rows: table(rows=rows, attributes=f'data-region="{name}"'),
        lambda name, rows: table(rows=rows, caption=name),
        lambda name, rows: table(rows=rows, caption=f"Harvest {ord(name[0])}"),
        lambda name, rows: table(rows=rows, caption="Yields as weighed at the barn. " * 12 + name),
        lambda name, rows: f"<h2>{name}</h2>{table(rows=rows)}",
        lambda name, rows: f"<p>Farms of the {name}.</p>{table(rows=rows)}",
        lambda name, rows: f"<p><b>{name}</b></p><p>(in tonnes)</p>{table(rows=rows)}",
        lambda name, rows: f'<div id="{name}">{table(rows=rows)}</div>',
    ],
)
def test_tables_with_the_same_columns_are_told_apart(pin, dress):
    rules = pin(page(dress("north", OTHER_ROWS), dress("south", ROWS)), number=2)
    assert quietly(page(dress("south", OTHER_ROWS), dress("north", ROWS)), rules).rows == OTHER_ROWS
    assert "cannot find" in refusal(page(dress("north", ROWS)), rules)


def test_the_line_before_is_read_past_an_inserted_table(pin):
    north, south = "<p>Farms of the north.</p>", "<p>Farms of the south.</p>"
    rules = pin(page(north, table(rows=OTHER_ROWS), south, table()), number=2)
    assert quietly(page(north, table(), south, WEATHER, table()), rules).index == 3


def test_a_table_with_more_columns_is_not_taken_for_it(pin):
    wider = table([*COLUMNS, "Price"], [[*row, "9"] for row in ROWS])
    rules = pin(page(wider, table()), number=2)
    assert quietly(page(table(rows=OTHER_ROWS), wider), rules).rows == OTHER_ROWS
    assert "cannot find" in refusal(page(wider), rules)


def test_rows_are_the_last_resort_and_the_user_is_told(run, write, tmp_path):
    result = run("generate", write("a.html", page(table(rows=OTHER_ROWS), table())), "--table", 2, "-o", "a.rules")
    assert "only its rows" in result.stderr
    assert quietly(page(table(rows=ROWS[1:]), table(rows=OTHER_ROWS)), tmp_path / "a.rules").rows == ROWS[1:]


def test_a_new_look_alike_loses_and_is_never_taken_silently(pin):
    rules = pin(page(table(caption="Harvest of 3 May 2031")))
    stock = table(caption="In stock", rows=OTHER_ROWS)
    found = quietly(page(stock, table(caption="Harvest of 14 June 2032")), rules)
    assert (found.title, found.rows) == ("Harvest of 14 June 2032", ROWS)
    with pytest.warns(wrapper.WrapperWarning, match="is taken for .* 'In stock'"):
        wrapper.extract(html=page(stock), rules=rules)


def test_a_new_table_that_has_the_titles_but_not_the_columns_gives_way(pin):
    ours = table([*COLUMNS, "Tonnes"], [[*row, "7"] for row in ROWS])
    assert quietly(page(table(rows=OTHER_ROWS), ours), pin(page(ours))).index == 2


def test_a_new_twin_gives_a_warning(pin):
    with pytest.warns(wrapper.WrapperWarning, match="tables 1, 2 could each be"):
        wrapper.extract(html=page(table(), table()), rules=pin(page(table())))


@pytest.mark.parametrize("name", ["DataTables_Table_0", "ember412", "css-1x9k2p", "mwAQ", ":r1:", "Table_grid__aX_bz"])
def test_generated_ids_and_classes_are_not_relied_on(pin, name):
    assert quietly(page(table()), pin(page(table(attributes=f'id="{name}" class="{name}"')))).rows == ROWS


def test_what_only_some_pages_have_is_optional(pin):
    first = page(WEATHER, facts(("Mass", "2 kg"), ("Colour", "red"), ("Power", "40 W"), attributes='id="kettle"'))
    second = page("<h2>Lamp</h2>", facts(("Power", "9 W"), ("Mass", "1 kg"), ("Shade", "silk"), attributes='id="lamp"'))
    rules = pin(first, second, number=2)
    found = quietly(page("<h2>Fan</h2>", facts(("Shade", "none"), ("Power", "30 W"), ("Mass", "3 kg"))), rules)
    assert (found.kind, found.columns) == ("vertical", ["Mass", "Colour", "Power", "Shade"])
    assert found.rows == [["3 kg", "", "30 W", "none"]]


def test_an_example_without_the_table_is_a_warning(pin):
    with pytest.warns(wrapper.WrapperWarning, match="page 2 is not used"):
        rules = pin(page(table()), page(WEATHER))
    assert quietly(page(table()), rules).rows == ROWS


def test_a_matrix_with_two_header_levels_is_pinned(pin):
    html = (SAMPLES / "harvest.html").read_text()
    found = quietly(html.replace("<table>", WEATHER + "<table>", 1).replace("310", "7"), pin(html, number=2))
    assert (found.title, found.columns) == ("Harvest sales", ["Crop", "Year.2031", "Year.2030"])
    assert found.rows[-1] == ["Oats", "7", "295"]


def test_a_table_without_titles_is_pinned_by_its_width_and_place(pin):
    def bare(rows):
        return table([], rows).replace("<tr></tr>", "")

    rules = pin(page("<h2>Harvest</h2>", bare(ROWS)))
    assert quietly(page(WEATHER, "<h2>Harvest</h2>", bare(ROWS[::-1])), rules).rows == ROWS[::-1]
    assert "attribute_3" in refusal(page("<h2>Harvest</h2>", bare([row[:2] for row in ROWS])), rules)


def test_a_rejected_table_can_be_pinned(pin):
    html = page(f'<div class="navbox">{table()}</div>')
    assert wrapper.extract(html=html) == []
    assert quietly(html, pin(html)).rows == ROWS


def test_a_header_in_an_element_of_its_own_is_no_rival(pin):
    html = page(table(rows=[]), table([]).replace("<tr></tr>", ""))
    assert quietly(html, pin(html, number=2)).columns == COLUMNS


def test_parts_are_pinned_one_or_all(pin):
    def stacked(*tables):
        return page("".join(tables).replace("</table><table >", ""))

    many = table(rows=ROWS * 8)
    rules = pin(stacked(table(), WEATHER), number="1.2")
    assert quietly(stacked(many, WEATHER), rules).columns == ["Month", "Rain", "Sun"]
    assert "cannot find" in refusal(stacked(many), rules)
    rules = pin(stacked(table(), WEATHER))
    assert [one.columns[0] for one in wrapper.extract(html=stacked(many, WEATHER), rules=rules)] == ["Farm", "Month"]
    assert "no column 'Sun'" in refusal(stacked(many, WEATHER.replace("Sun", "Wind")), rules)


@pytest.mark.parametrize("seed", range(25))
def test_any_text_of_a_page_is_quoted(pin, seed):
    chance = random.Random(seed)
    pieces = [*"\"\\/#'{}[]().*+?|^$é表7 \n\x7f\u202e", '"""', "\\n", "\\u{41}", "validity x: accept"]

    def text(start):
        return start + "".join(chance.choices(pieces, k=8)) + "z"

    columns = [text(letter) for letter in "ABC"]
    html = page(table(columns, OTHER_ROWS, text("North")), table(columns, ROWS, text("South")))
    found, expected = quietly(html, pin(html, number=2)), wrapper.extract(html=html)[1]
    assert replace(found, decided_by={}) == replace(expected, decided_by={})


def test_the_library_follows_the_pages_of_an_example(serve):
    def answer(request):
        is_first = request.path == "/farms"
        asked.append(request.path)
        onward = "<a rel=next href='/farms?page=2'>Next</a>" if is_first else ""
        rows = ROWS if is_first else [["Dunn", "Rye", "12"], ["Eyre", "Oats", "40"]]
        respond(request, page(table(rows=rows), onward).encode(), 404 if "robots" in request.path else 200)

    asked = []
    text = wrapper.generate(serve(answer) + "/farms", follow=2)
    assert "/farms?page=2" in asked
    assert wrapper.extract(html=page(table()), rules=wrapper.load_rules(text=text))[0].rows == ROWS


@pytest.mark.parametrize("attributes", ["", "class=list"])
def test_the_wrapper_of_a_nameless_table_refuses_a_named_one_with_none_of_its_rows(pin, attributes):
    rules = pin(page(table(attributes=attributes)))
    named = f"{attributes} id=old"
    assert quietly(page(table(rows=OTHER_ROWS, attributes=attributes)), rules).rows == OTHER_ROWS
    assert quietly(page("<h2>Harvest</h2>", table(rows=ROWS[:1] + OTHER_ROWS, attributes=named)), rules)
    with pytest.raises(wrapper.ExpectationError, match="cannot find"):
        wrapper.extract(html=page("<h2>Last year</h2>", table(rows=OTHER_ROWS, attributes=named)), rules=rules)
