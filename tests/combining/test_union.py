"""Tables whose columns overlap, and the columns for titles and headings."""

import json
import random
from itertools import combinations

import pytest
from numbered import grid
from pages import calls_made
from tables import make, save

import wrapper

SHEET = ["Brand", "Model", "Size", "Weight", "Colour"]


def sheet(columns, source, **fields):
    return make(columns, [f"{title} of {source}" for title in columns], source=source, **fields)


def groups(tables, **settings):
    return {frozenset(row[-1] for row in one.rows) for one in wrapper.merge(tables, union=True, **settings)}


def test_a_union_has_all_columns_and_blanks_where_a_table_lacks_one(run, tmp_path):
    save(tmp_path / "a.xml", make("abc", "123"))
    save(tmp_path / "b.xml", make("DCA", "456", "789"))
    result = run("merge", "a.xml", "b.xml", "--union", "--format", "csv")
    assert result.stdout == "a,b,c,D,source\n1,2,3,,a.xml\n6,,5,4,b.xml\n9,,8,7,b.xml\n"
    assert "into 2" in run("merge", "a.xml", "b.xml").stderr


@pytest.mark.parametrize(
    "other",
    [["Size"], ["Size", "Chest"], ["Size", "Size"], ["Size", "Weight", *"abc"], ["attribute_1", "Size"]],
)
def test_an_unrelated_table_stays_out_and_links_none(other):
    tables = [sheet(SHEET, "a"), sheet(SHEET[1:], "b"), sheet(other, "c"), sheet(["attribute_1", "Size", "Hip"], "d")]
    assert groups(tables) == {frozenset("ab"), frozenset("c"), frozenset("d")}


def test_the_overlap_is_a_setting(run, write, tmp_path):
    save(tmp_path / "a.xml", make("abcd", "1234"), make("abef", "1234"))
    assert "into 1" in run("merge", "a.xml", "--union").stderr
    assert "into 2" in run("merge", "a.xml", "--union", "--rules", write("my.rules", "set union_overlap = 0.6")).stderr


def test_the_library_takes_the_overlap_from_the_rules_of_the_tables(write):
    pages = [grid(["Farm", "Crop", last], ["Alby", "Oats", "4"], ["Brill", "Rye", "5"]) for last in ("Tonnes", "Acres")]
    rules = write("my.rules", "set union_overlap = 0.9")
    tables = [table for page in pages for table in wrapper.extract(html=page, rules=rules)]
    assert [len(wrapper.merge(tables, True, **more)) for more in ({}, {"union_overlap": 0.6})] == [2, 1]


def test_each_part_of_a_spec_sheet_joins_its_like(write):
    def page(name, screen, battery):
        parts = (("Screen", screen), ("Battery", battery))
        rows = "".join(
            f"<tr><th colspan=2>{part}" + "".join(f"<tr><th>{title}<td>{name} {title}" for title in titles)
            for part, titles in parts
        )
        return wrapper.extract(write(name, f"<table>{rows}</table>"), write("my.rules", "kind all: use vertical"))

    first = page("a", ["Type", "Size", "Resolution"], ["Type", "Capacity", "Charging"])
    second = page("b", ["Type", "Size", "Brightness"], ["Type", "Capacity"])
    assert [(one.title, one.columns[:-1], len(one.rows)) for one in wrapper.merge(first + second, union=True)] == [
        ("Screen", ["Type", "Size", "Resolution", "Brightness"], 2),
        ("Battery", ["Type", "Capacity", "Charging"], 2),
    ]


@pytest.mark.parametrize("overlap", [0, 0.3, 0.5, 0.75, 1])
def test_the_groups_are_those_of_comparing_every_pair_in_any_order(overlap):
    chance = random.Random(overlap)
    for _ in range(30):
        titles = [set(chance.sample("abcdefghijklmnopqrstuvwx", chance.randint(1, 9))) for _ in range(14)]
        expected = {str(at): frozenset([str(at)]) for at in range(len(titles))}
        for (i, one), (j, other) in combinations(enumerate(titles), 2):
            shared = len(one & other)
            if one == other or (shared > 1 and shared**2 >= overlap**2 * len(one) * len(other)):
                expected |= dict.fromkeys(both := expected[str(i)] | expected[str(j)], both)
        tables = [sheet(sorted(own), str(at)) for at, own in enumerate(titles)]
        assert groups(chance.sample(tables, len(tables)), union_overlap=overlap) == set(expected.values())


def test_no_value_is_lost_or_moves_under_another_title():
    def values(table):
        for row in table.rows:
            for title, value in zip(table.columns, row, strict=True):
                if value and title != "source":
                    yield title.lower(), value, row[-1] if table.source is None else table.source

    chance, numbers = random.Random(1), map(str, range(10**6))
    for _ in range(50):
        titles = [chance.choices("abcdefgAB", k=chance.randint(1, 6)) for _ in range(8)]
        tables = [make(own, *([next(numbers) for _ in own] for _ in "12"), source=next(numbers)) for own in titles]
        merged = wrapper.merge(tables, union=True)
        assert sorted(one for table in merged for one in values(table)) == sorted(
            one for table in tables for one in values(table)
        )


def test_work_grows_as_the_number_of_tables():
    def calls(count):
        chance = random.Random(count)
        own = ([f"{at % 2}-{n}" for n in [*range(5), *chance.sample(range(5, 30), 6)]] for at in range(count))
        tables = [sheet([*SHEET[:3], *titles], "a") for titles in own]
        assert len(wrapper.merge(tables[:200], union=True)) == 2
        return calls_made(lambda: wrapper.merge(tables, union=True))

    assert calls(1000) < 8 * calls(200)


def test_results_past_the_limits_are_refused():
    tables = [make("abc", "123", title="Farms"), make("abd", "456", title="Farms")]
    wrapper.merge(tables, union=True, title_column=True, max_cells=12, max_output_characters=10)
    with pytest.raises(wrapper.LimitError, match="max_cells"):
        wrapper.merge(tables, union=True, title_column=True, max_cells=11)
    with pytest.raises(wrapper.LimitError, match="max_output_characters"):
        wrapper.merge(tables, title_column=True, max_output_characters=9)


def test_a_tidy_union_gives_no_scale_to_a_value_that_is_not_there(run, write):
    def page(name, scale, last):
        rows = ["Farm", "Crop", "Sales", last], ["Alby", "Oats", "$4", "$7"], ["Brill", "Rye", "$5", "$9"]
        return write(name, f"<p>We sold these{scale}:</p>" + grid(*rows))

    pages = page("a.html", " (in thousands)", "Costs"), page("b.html", "", "Rent")
    lines = run("merge", *pages, "--union", "--shape", "tidy", "--format", "jsonl").stdout.splitlines()
    titles = "Sales.scale", "Costs", "Costs.scale", "Rent", "Rent.unit"
    assert [[json.loads(line)[title] for title in titles] for line in lines[::2]] == [
        [1000, 7, 1000, None, ""],
        [1, None, None, 7, "$"],
    ]


def test_the_titles_that_the_tidy_shape_makes_up_unite_nothing():
    def matrix(label):
        rows = [label, "2030", "2031"], ["North", "$4", "$7"], ["South", "$5", "$9"]
        return wrapper.extract(html=grid(*rows), shape="tidy")[0]

    crops, regions = matrix("Crop"), matrix("Region")
    assert crops.columns[1:] == regions.columns[1:] == ["year", "value", "unit"]
    assert len(wrapper.merge([crops, regions], union=True)) == 2


def test_a_unit_stays_with_its_own_of_two_equal_titles():
    def page(first, second):
        rows = ["Farm", "Crop", "Sales", "Sales"], ["Alby", "Oats", first, second], ["Brill", "Rye", first, second]
        return wrapper.extract(html=grid(*rows), shape="tidy")[0]

    (merged,) = wrapper.merge([page("$4", "5"), page("6", "€7")])
    assert merged.columns[2:6] == ["Sales", "Sales.unit", "Sales", "Sales.unit"]
    assert [row[2:6] for row in merged.rows[::2]] == [["4", "$", "5", ""], ["6", "", "7", "€"]]


def test_titles_and_headings_become_columns_and_no_notes(run, tmp_path):
    first = make(["Title"], ["Rain"], title="Spring", headings=["Films", "2031"], notes=["By survey"], source="a")
    save(tmp_path / "in.xml", first, make(["title"], ["Kites"], source="b"), annotate=True)
    run("merge", "in.xml", "--title-column", "--headings-column", "--set", "separator= > ", "-o", "out.xml")
    (merged,) = wrapper.read_xml(tmp_path / "out.xml")
    assert merged.columns == ["Title", "title_2", "headings", "source"]
    assert merged.rows == [["Rain", "Spring", "Films > 2031", "a"], ["Kites", "", "", "b"]]
    assert merged.notes == ["row 1: By survey"]


def test_long_tables_unite_whatever_they_call_their_periods():
    rows = ["Sales", "$100", "$90"], ["Costs", "60", "55"]
    headers = ["", "December 31, 2031", "December 31, 2030"], ["", "2031", "2030"], ["", "North", "South"]
    tables = [wrapper.extract(html=grid(one, *rows), shape="tidy", kind="matrix")[0] for one in headers]
    united, other = wrapper.merge(tables, union=True)
    assert ({"date", "year"} <= set(united.columns), len(united.rows), len(other.rows)) == (True, 8, 4)
