import gzip
import io
import json
import random
import re
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from pages import COLUMNS, ROWS, SAMPLES, page, table
from tables import PLAIN_RULES, make, save

import wrapper
from wrapper import merge

FILMS = make(["Title", "Year"], ["Rain", "2031"], ["Kites", "2029"], ["", "2030"], ["Kites", "2033"], title="Films")
PRIZES = make(["Prize", "title"], ["Gold", "Kites"], ["Tin", ""], ["Lead", "Locks"], ["Jade", "Kites"], index=2)
PAIRS = [["Kites", year, prize] for year in ("2029", "2033") for prize in ("Gold", "Jade")]


@pytest.fixture
def grids(run):
    """Run a command, and give each table as its titles and rows."""

    def grids(*arguments, **keywords):
        tables = json.loads(run(*arguments, "--format", "json", **keywords).stdout)
        return [[one["columns"], *one["rows"]] for one in tables]

    return grids


@pytest.fixture
def films(tmp_path):
    save(tmp_path / "films.xml", FILMS)
    save(tmp_path / "prizes.xml", PRIZES)
    save(tmp_path / "both.xml", FILMS, PRIZES, make(["Hall"], ["A"]))


def test_merge_unites_pages_and_our_xml_whatever_their_names(run, write, tmp_path):
    write("plain.rules", PLAIN_RULES)
    write("in/a.xml", '<?xml version="1.0"?>' + page(table(), table(["Hall", "Seats"], [["A", "90"], ["B", "40"]])))
    other = save(tmp_path / "t", make(["TONNES", "F arm", "crop"], ["7", "Dell", "Flax"]))
    write("in/b.html.gz", gzip.compress(other.read_bytes()))
    save(tmp_path / "in/c.xml", make(COLUMNS, ROWS[0], source="first.html"), annotate=True)
    for _ in range(2):  # the second run finds the first one's result in the folder
        result = run("merge", "in", "-o", "in/all.xml", "--rules", "plain.rules")
        assert result.stderr == "merged 4 tables of 3 inputs into 2\n"
        harvest, halls = wrapper.read_xml(tmp_path / "in/all.xml")
        assert harvest.columns == [*COLUMNS, "source"]
        assert harvest.rows == [
            *([*row, "in/a.xml"] for row in ROWS),
            ["Dell", "Flax", "7", "in/b.html.gz"],
            [*ROWS[0], "first.html"],
        ]
        assert halls.rows == [["A", "90", "in/a.xml"], ["B", "40", "in/a.xml"]]


def test_equal_titles_match_by_the_title_before_them_and_then_by_occurrence():
    merged = merge([make("baaca", "12345"), make("CABAA", "90678"), make("abb", "789"), make("ab", "00")])
    assert [["".join(row) for row in one.rows] for one in merged] == [["12345-", "67890-"], ["789-"], ["00-"]]


@pytest.mark.parametrize(
    ("columns", "tables"),
    [(["attribute_1", "attribute_2"], 2), (["attribute_1", "attribute_1.link"], 2), (["attribute_1", "Crop"], 1)],
)
def test_generated_titles_alone_never_match(columns, tables):
    assert len(merge([make(columns, "12"), make(columns, "34")])) == tables


def test_the_source_column_takes_no_title_that_is_in_use():
    (merged,) = merge([make(["Source"], ["Survey"], source="a.html")])
    assert merged.records() == [{"Source": "Survey", "source_2": "a.html"}]


def test_titles_and_notes_say_which_rows_they_are_about():
    spring = make("a", "1", "2", title="Spring", notes=["By survey", "in tonnes"])
    (merged,) = merge([spring, make("a", "3", title="Autumn", notes=["By survey"])])
    assert (merged.title, merged.notes) == (
        None,
        ["By survey", "rows 1-2: Spring", "rows 1-2: in tonnes", "row 3: Autumn"],
    )
    (merged,) = merge([spring, spring])
    assert (merged.title, merged.notes) == (spring.title, spring.notes)


def test_every_value_stays_under_its_title_in_any_order_of_columns():
    chance = random.Random(3)
    orders = [chance.sample("abcde", 5) for _ in range(40)]
    (merged,) = merge(make(order, order) for order in orders)
    assert merged.rows == [[*orders[0], "-"]] * 40
    assert merged.row_paths == [orders[0][:1]] * 40


@pytest.mark.usefixtures("films")
def test_merge_passes_over_an_input_without_the_chosen_table(run):
    result = run("merge", "[fp]*.xml", "--match", "jade", "--format", "csv")
    assert result.stdout.startswith("Prize,title,source\nGold,Kites,prizes.xml\n")
    assert "warning: films.xml: no table holds the text 'jade'" in result.stderr
    run("merge", "[fp]*.xml", "--match", "jade", "--strict", status=1)
    run("merge", "[fp]*.xml", "--match", "nowhere", status=1)


@pytest.mark.usefixtures("films")
@pytest.mark.parametrize("bad", ["absent.html", "cut.xml", "none*.html"])
def test_a_bad_input_is_named_and_nothing_is_written(run, write, tmp_path, bad):
    write("cut.xml", (tmp_path / "films.xml").read_bytes()[:-40])
    assert bad in run("merge", "films.xml", bad, "-o", "all.xml", status=1).stderr
    assert not (tmp_path / "all.xml").exists()


@pytest.mark.usefixtures("films")
@pytest.mark.parametrize(
    ("how", "unpaired"),
    [
        ([], []),
        (["--how", "left"], [["Rain", "2031", ""], ["", "2030", ""]]),
        (["--how", "outer"], [["Locks", "", "Lead"], ["Rain", "2031", ""], ["", "2030", ""], ["", "", "Tin"]]),
    ],
)
def test_repeated_keys_give_every_pair_and_blank_keys_none(grids, how, unpaired):
    assert grids("join", "films.xml", "prizes.xml", "--on", "Title", *how) == [
        [["Title", "Year", "Prize"], *PAIRS, *unpaired]
    ]


def test_a_vertical_table_joins_a_horizontal_one(grids, write):
    write("sides.rules", 'kind credits:\n    when caption == "Credits"\n    use vertical\n')
    credits = (SAMPLES / "films-credits.html").read_bytes()
    assert grids("join", SAMPLES / "films.html", "-", "--on", "Title", "--rules", "sides.rules", input=credits) == [
        [
            ["Title", "Opened", "Takings", "Studio", "Country", "Minutes"],
            ["Paper Kites", "2 May 2031", "—", "Northlight", "Norway", "88"],
            ["Salt Road", "4 March 2031", "$12,400", "Heron Pictures", "Portugal", "104"],
        ]
    ]


@pytest.mark.parametrize("how", ["inner", "left", "outer"])
def test_the_join_agrees_with_sql(how):
    chance = random.Random(how)
    on = "ON l.a = r.a AND l.b = r.b AND l.a != '' AND l.b != ''"
    query = f"SELECT coalesce(l.a, r.a), coalesce(l.b, r.b), coalesce(l.v, ''), coalesce(r.v, '') FROM l %s r {on}"
    for _ in range(100):
        left, right = (
            [[*chance.choices(["", "1", "10", "é"], k=2), str(n)] for n in range(chance.randrange(12))] for _ in "lr"
        )
        with closing(sqlite3.connect(":memory:")) as database:
            for name, rows in (("l", left), ("r", right)):
                database.execute(f"CREATE TABLE {name} (a, b, v)")
                database.executemany(f"INSERT INTO {name} VALUES (?, ?, ?)", rows)
            expected = Counter(database.execute(query % f"{how.replace('outer', 'full')} JOIN"))
        mirrored = make("vba", *(row[::-1] for row in right))
        joined = wrapper.join(make("abv", *left), mirrored, ["a", "b"], how=how)
        assert Counter(map(tuple, joined.rows)) == expected


@pytest.mark.usefixtures("films")
def test_either_table_can_be_chosen(run, grids):
    message = run("join", "films.xml", "both.xml", "--on", "Title", status=1).stderr
    assert message.endswith("choose one with --right-table:\n  table 1 (Films)\n  table 2\n")
    chosen = grids("join", "both.xml", "both.xml", "--on", "Title", "--left-table", 1, "--right-table", 2)
    assert chosen[0][1:] == PAIRS
    assert (
        "both.xml: there is no table 9"
        in run("join", "both.xml", "films.xml", "--on", "Title", "--left-table", 9, status=1).stderr
    )


@pytest.mark.usefixtures("films")
def test_the_only_table_with_the_key_needs_no_choosing(grids):
    assert grids("join", "both.xml", "prizes.xml", "--on", "Prize")[0][:2] == [
        ["Prize", "title", "title"],
        ["Gold", "Kites", "Kites"],
    ]


@pytest.mark.usefixtures("films")
def test_a_missing_column_lists_those_that_exist(run):
    assert run("join", "films.xml", "prizes.xml", "--on", "Title", "--on", "Year", status=1).stderr == (
        "error: no table of prizes.xml has the column 'Year'; the columns are\n  table 1: Prize, title\n"
    )


@pytest.mark.usefixtures("films")
def test_a_join_without_pairs_says_so(run):
    result = run("join", "films.xml", "prizes.xml", "--on", "Year", "--right-on", "Prize", "--format", "csv")
    assert result.stdout == "Title,Year,title\n"
    assert "no key in common" in result.stderr


@pytest.mark.usefixtures("films")
def test_a_join_past_max_cells_is_refused(run):
    arguments = ["join", "films.xml", "prizes.xml", "--on", "Title", "--set"]
    run(*arguments, "max_cells=12")
    assert "max_cells" in run(*arguments, "max_cells=11", status=1).stderr


@pytest.mark.parametrize("wrong", [["--how", "cross"], ["--left-table", "x"], ["--right-on", "a", "--right-on", "b"]])
def test_wrong_usage_is_found_before_the_pages_are_read(run, wrong):
    assert wrong[0] in run("join", "absent.html", "absent.html", "--on", "a", *wrong, status=2).stderr


def prices(*texts, above="", title="Item"):
    rows = "".join(f"<tr><td>Item {at}<td>{text}<td>{at}" for at, text in enumerate(texts, 1))
    return f"<table><caption>{above}</caption><tr><th>{title}<th>Price<th>Stock{rows}</table>"


def merged(*pages, shape="flat"):
    return wrapper.merge([wrapper.extract(html=one, shape=shape, kind="horizontal")[0] for one in pages])


def test_a_page_of_dashes_leaves_a_tidy_column_its_type():
    [table] = merged(prices("—", "—"), prices("1.50", "2.25"), shape="tidy")
    assert [record["Price"] for record in table.records()] == [None, None, 1.5, 2.25]


@pytest.mark.parametrize(
    ("pages", "shape", "warning"),
    [
        ([prices("$1.5 million", "$2 million"), prices("$3 million", "undisclosed")], "tidy", "from some pages only"),
        ([prices("€5", "€6"), prices("5", "6", above="All amounts in thousands of USD")], "flat", "different scales"),
        ([prices("5", "6", above=f"(in thousands of {code})") for code in ("EUR", "USD")], "flat", "currencies"),
    ],
)
def test_a_merge_of_unlike_values_gives_a_warning(pages, shape, warning):
    with pytest.warns(wrapper.WrapperWarning, match=warning):
        merged(*pages, shape=shape)


def test_the_mark_of_a_sorted_column_is_no_part_of_its_title():
    assert len(merged(prices("5", "6"), prices("7", "8", title="Item ▲"))) == 1


def test_merge_names_a_page_without_a_table_and_one_that_is_read_twice(run, write):
    good, bad = write("good.html", prices("5", "6")), write("bad.html", "<h1>503 Service Unavailable</h1>")
    said = run("merge", good, bad, good, "--format", "csv").stderr
    assert "no data table is in" in said and "bad.html" in said and "several inputs have rows of" in said


@pytest.mark.parametrize(
    ("keys", "count"), [(["5 GB", "5 TB", "10 GB"], 3), (["—", "—", "A"], 1), (["…", "…", "A"], 1)]
)
def test_a_key_is_joined_with_its_unit_and_a_dash_with_nothing(keys, count):
    [table] = wrapper.extract(html=prices(*keys), shape="tidy", kind="horizontal")
    assert len(wrapper.join(table, table, on="Price").rows) == count


@pytest.mark.parametrize(
    ("ours", "theirs", "count"),
    [("{} years", "{} months", 0), ("{} m", "{} ms", 0), ("{} lb", "{} lbs", 2), ("${}", "{} USD", 2)],
)
def test_keys_with_one_unit_on_each_side_match_if_it_is_the_same(ours, theirs, count):
    pages = (prices(form.format(3), form.format(5)) for form in (ours, theirs))
    left, right = (wrapper.extract(html=one, shape="tidy", kind="horizontal") for one in pages)
    assert len(wrapper.join(left, right, on="Price").rows) == count


def test_batch_does_not_read_its_own_results(run, write, tmp_path):
    write("a.html", prices("5", "6"))
    for _ in range(2):
        run("batch", ".", "-o", "out", "--format", "html")
    assert [one.name for one in (tmp_path / "out").rglob("*.html")] == ["a.html"]


def test_batch_reads_a_page_that_the_user_keeps_in_the_output_folder(run, write, tmp_path):
    (tmp_path / "out").mkdir()
    write("out/b.html", prices("5", "6"))
    assert "1 done" in run("batch", ".", "-o", "out", "--format", "html").stderr


def test_read_html_takes_markup_as_pandas_does_and_names_its_own_arguments():
    assert wrapper.read_html(io.StringIO(prices("5", "6")))[0]["Price"].sum() == 11
    with pytest.raises(wrapper.OptionError, match="header_rows"):
        wrapper.read_html(html=prices("5", "6"), header=0)
    with pytest.raises(wrapper.OptionError, match="plain text"):
        wrapper.read_html(html=prices("5", "6"), match=re.compile("Item"))


@pytest.mark.parametrize("choice", [{"title": 5}, {"title": [1]}, {"columns": 5}, {"columns": [1]}])
def test_titles_that_are_no_texts_are_refused(choice):
    with pytest.raises(wrapper.OptionError, match="title"):
        wrapper.extract(html=prices("5", "6"), **choice)


@pytest.mark.parametrize("name", ["feed.xml", "feed.XML"])
def test_a_merge_passes_over_other_xml_in_a_folder(run, write, name):
    write("pages/prices.html", prices("5", "6"))
    write(f"pages/{name}", '<?xml version="1.0"?><feed/>')
    assert "5" in run("merge", "pages", "--format", "csv").stdout
