"""A pinned table is found after its heading or a title is reworded, and not after its meaning changes."""

import pytest

import wrapper

pytestmark = pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")

FARMS = ["Alby", "Brill", "Cley", "Diss", "Eye"]


def table(heading, titles, labels=FARMS, start=120):
    head = "".join(f"<th>{title}" for title in titles)
    rows = (f"<tr><td>{one}" + f"<td>{start + 7 * at}" * (len(titles or "ab") - 1) for at, one in enumerate(labels))
    return f"<h2>{heading}</h2><table>{'<tr>' * bool(head)}{head}{''.join(rows)}</table>"


def later(first, page, **options):
    rules = wrapper.load_rules(text=wrapper.generate(html=first, table=1, **options))
    return wrapper.extract(html=page, rules=rules)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Case Count", "Count"),
        ("Count", "Case Count"),
        ("Cases", "Number"),
        ("Crates sold", "Crates shipped"),
        ("Tests done", "Tests"),
    ],
)
def test_a_title_that_loses_or_changes_a_word_is_found(old, new):
    [found] = later(table("Farms", ["Farm", old]), table("Farms", ["Farm", new], start=150))
    assert (found.columns, found.rows[0]) == (["Farm", old], ["Alby", "150"])
    assert found.warnings == [f"the column '{old}' is now titled '{new}'"]


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("Total cases", "Total deaths", 150),
        ("Crates sold", "New crates", 150),
        ("Crates sold", "Crates shipped", 90_000),
        ("Cases", "Deaths", 150),
    ],
)
def test_a_title_of_another_meaning_or_over_other_values_is_refused(old, new, start):
    with pytest.raises(wrapper.ExpectationError):
        later(table("Farms", ["Farm", old]), table("Farms", ["Farm", new], start=start))


OTHERS = [table(name, ["Group", "Count"], [f"{name} {one}" for one in ("red", "green", "blue")]) for name in "ABCD"]


@pytest.mark.parametrize("titles", [["Group", "Count"], ["", "Count"], []], ids=["titles", "one title", "no titles"])
@pytest.mark.parametrize("others", [0, 1, 4])
def test_a_reworded_heading_over_the_same_columns_and_labels_is_found(titles, others):
    rest = "".join(OTHERS[:others])
    first, page = table("Harvest by farm", titles) + rest, rest + table("Where it grew", titles, start=150)
    [found] = later(first, page, kind="horizontal")
    assert found.rows[0] == ["Alby", "150"]


def test_a_table_with_the_same_labels_does_not_stand_in_for_one_that_is_gone():
    others = "".join(table(name, ["Farm", "Count"]) for name in ("Hens", "Goats", "Sheep"))
    with pytest.raises(wrapper.ExpectationError):
        later(table("Cows", ["Farm", "Count"]) + others, others)


def test_one_of_several_top_headings_names_its_sheet_and_not_the_product():
    def sheet(heading, **rows):
        lines = "".join(f"<tr><th>{name}<td>{value}" for name, value in rows.items())
        return f"<div><h1>{heading}</h1><table class=facts>{lines}</table></div>"

    first = "<h1>Pot</h1>" + sheet("Details", Brand="Marten", Weight="1 kg", Colour="Red", Size="2 l", Code="P1")
    later = "<h1>Pan</h1>" + sheet("Delivery", Code="P2", Carrier="Post", Time="3 days")
    rules = wrapper.load_rules(text=wrapper.generate(html=first))
    with pytest.raises(wrapper.ExpectationError):
        wrapper.extract(html=later, rules=rules)


@pytest.mark.parametrize(
    ("old", "new"),
    [("Price incl. VAT", "Price excl. VAT"), ("Net sales ($m)", "Net sales ($bn)")],
)
def test_a_title_of_another_measure_is_refused(old, new):
    with pytest.raises(wrapper.ExpectationError):
        later(table("Farms", ["Farm", old]), table("Farms", ["Farm", new]))


def test_a_repeated_title_stays_with_the_column_before_it():
    html = "<table><tr><th>School<th>{}<th>%<th>{}<th>%<tr><td>Alby<td>{}<tr><td>Brill<td>50<td>50<td>50<td>50</table>"
    first, other = (
        html.format(*own)
        for own in (("Boys", "Girls", "120<td>40<td>180<td>60"), ("Girls", "Boys", "180<td>60<td>120<td>40"))
    )
    assert later(first, other)[0].rows[0] == ["Alby", "120", "40", "180", "60"]


def test_a_numbered_twin_does_not_take_the_place_of_the_table():
    first, twin = (table(f"District {number}", ["Farm", "Cases"], start=number) for number in (1, 2))
    assert later(first, twin + first)[0].title == "District 1"
    first, twin = (one.replace("<table>", "<table id=cases>") for one in (first, twin))
    with pytest.raises(wrapper.ExpectationError, match="could each be"):
        later(first, twin + first.replace("id=cases", "id=cases-old"))


def test_another_region_under_the_same_caption_gives_a_warning():
    first, other = (
        table(heading, ["Town", "Cases"], towns).replace("<table>", "<table><caption>Cases by town</caption>")
        for heading, towns in (("North", FARMS), ("South", ["Fold", "Garth", "Holt"]))
    )
    with pytest.warns(wrapper.WrapperWarning, match="is taken for"):
        later(first, other)


def test_another_scale_gives_a_warning():
    first, other = (table(f"Sales (in {word})", ["Farm", "Sales"]) for word in ("thousands", "millions"))
    assert "no longer stated in units of 1,000" in "".join(later(first, other)[0].warnings)
    assert later(first, first)[0].warnings == []


def test_a_table_whose_titles_are_only_days_can_be_pinned():
    html = "<table>" + "".join(f"<tr><th>{day}<td>open" for day in ("Monday", "Tuesday", "Friday")) + "</table>"
    assert later(html, html.replace("open", "shut"), kind="vertical")[0].rows == [["shut"] * 3]


@pytest.mark.parametrize(
    "titles",
    [
        ["Year", "Jan", "Feb", "Mar", "Apr"],
        ["Land", "2028", "2029", "2030", "2031"],
        ["Shift", "Monday", "Tuesday", "Friday"],
    ],
)
def test_a_table_that_is_titled_mostly_by_dates_is_found_with_other_rows(titles):
    first, other = table("Rain", titles), table("Rain", titles, ["Fen", "Gale", "Holt"])
    assert len(later(first, other)[0].rows) == 3


def test_the_same_years_do_not_make_a_table_the_pinned_one():
    years = ["2028", "2029", "2030", "2031"]
    with pytest.raises(wrapper.ExpectationError):
        later(table("Rain", ["Land", *years]), table("Staff", ["Office", *years], ["Fen", "Gale", "Holt"]))


def test_the_flag_of_totals_is_no_second_column_titled_total():
    html = table("Farms", ["Farm", "Total"], ["Alby", "Brill"]).replace("</table>", "<tr><td>Total<td>247</table>")
    rules = wrapper.load_rules(text=wrapper.generate(html=html, shape="tidy", kind="horizontal"))
    [found] = wrapper.extract(html=html, rules=rules, shape="tidy")
    assert (len(found.columns), found.warnings) == (3, [])
