"""Each format is read back by a reader that is not ours."""

import csv
import io
import json
import os
import pickle
import pty
import random
import resource
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict, replace
from datetime import date, datetime

import lxml.html
import openpyxl
import pandas
import pyarrow.parquet
import pytest
from markdown_it import MarkdownIt
from pages import COLUMNS, ROWS, page, table
from tables import AWKWARD, PLAIN_RULES, make, random_table, save

from wrapper import OutputError
from wrapper.output.destination import Output


def read_delimited(path, separator=","):
    frame = pandas.read_csv(path, sep=separator, header=None, dtype=str, na_filter=False, skip_blank_lines=False)
    return frame.to_numpy().tolist()


def read_json(path):
    (one,) = json.loads(path.read_bytes())
    return [one["columns"], *one["rows"]]


def read_json_lines(path):
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    return [list(records[0]), *(list(record.values()) for record in records)]


def read_html(markup):
    root = lxml.html.fragment_fromstring(markup.replace("<br>", "\n"), create_parent="div")
    return root, [[cell.text_content() for cell in row] for row in root.iter("tr")]


def render_markdown(path):
    return read_html(MarkdownIt("js-default", {"html": True}).render(path.read_text("utf-8")))


def read_xlsx(path):
    return [["" if value is None else value for value in row] for row in openpyxl.load_workbook(path).active.values]


def read_database(path):
    with closing(sqlite3.connect(path)) as database:
        listing = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != '_wrapper_about'"
        names = [name for (name,) in database.execute(listing)]
        cursors = {name: database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""'))) for name in names}
        return {name: [[one[0] for one in rows.description], *map(list, rows)] for name, rows in cursors.items()}


def read_parquet(path):
    read = pyarrow.parquet.read_table(path)
    return [read.column_names, *(list(record.values()) for record in read.to_pylist())]


READERS = {
    "json": read_json,
    "jsonl": read_json_lines,
    "csv": read_delimited,
    "tsv": lambda path: read_delimited(path, "\t"),
    "markdown": lambda path: render_markdown(path)[1],
    "html": lambda path: read_html(path.read_text("utf-8").partition("</title>")[2])[1],
    "xlsx": read_xlsx,
    "sqlite": lambda path: next(iter(read_database(path).values())),
    "parquet": read_parquet,
}


@pytest.fixture
def extract(run, write):
    """Run `extract` on a page with so many tables."""

    def extract(count, *arguments, **keywords):
        write("plain.rules", PLAIN_RULES)
        write("page.html", page(*(table(caption=f"Harvest {number + 1}") for number in range(count))))
        return run("extract", "page.html", "--rules", "plain.rules", *arguments, **keywords)

    return extract


@pytest.mark.parametrize("format", READERS)
def test_the_suffix_picks_the_format_in_any_case(extract, tmp_path, format):
    name = "out" + Output(format=format).suffix
    assert extract(1, "-o", name.upper()).stdout == ""
    assert READERS[format]((tmp_path / name.upper()).rename(tmp_path / name)) == [COLUMNS, *ROWS]


@pytest.mark.parametrize("format", READERS)
def test_any_text_comes_back_as_it_was(tmp_path, format):
    chance = random.Random(6)
    # A sheet does not record a last row that is all blank.
    texts = [text for text in AWKWARD if text or format != "xlsx"]
    for number, one in enumerate(
        [make(["Text", "n"], *([text, "1"] for text in AWKWARD))] + [random_table(chance, texts) for _ in range(15)]
    ):
        path = save(tmp_path / f"t{number}.{format}", one, format=format)
        assert READERS[format](path) == [one.columns, *one.rows]


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("json", [[-3975, 0.00001, "2031-05-04", "007"], [None, 2.0, None, "—"]]),
        ("jsonl", [[-3975, 0.00001, "2031-05-04", "007"], [None, 2.0, None, "—"]]),
        ("sqlite", [[-3975, 0.00001, "2031-05-04", "007"], [None, 2.0, None, "—"]]),
        ("parquet", [[-3975, 0.00001, date(2031, 5, 4), "007"], [None, 2.0, None, "—"]]),
        ("xlsx", [[-3975, 0.00001, datetime(2031, 5, 4), "007"], ["", 2.0, "", "—"]]),
        ("csv", [["-3975", "0.00001", "2031-05-04", "007"], ["", "2.0", "", "—"]]),
        ("markdown", [["-3975", "0.00001", "2031-05-04", "007"], ["", "2.0", "", "—"]]),
    ],
)
def test_types_reach_each_format(tmp_path, format, expected):
    one = make("abcd", ["$(3,975)", "0.00001", "May 4, 2031", "007"], ["—", "2", "", "—"])
    assert READERS[format](save(tmp_path / f"t.{format}", one, format=format, types=True))[1:] == expected


@pytest.mark.parametrize("format", READERS)
def test_equal_titles_stay_equal_unless_the_format_needs_names(tmp_path, format):
    one = make(["a", "a", "a_2", "A"], "1234")
    expected = {
        "jsonl": ["a", "a_3", "a_2", "A"],
        "parquet": ["a", "a_3", "a_2", "A"],
        "sqlite": ["a", "a_3", "a_2", "A_4"],
    }
    read = READERS[format](save(tmp_path / f"t.{format}", one, format=format))
    assert read == [expected.get(format, one.columns), list("1234")]


def test_format_overrides_the_suffix(extract, tmp_path):
    extract(1, "-o", "out.xml", "--format", "tsv")
    assert read_delimited(tmp_path / "out.xml", "\t") == [COLUMNS, *ROWS]


def test_an_unknown_suffix_is_found_before_the_page_is_read(run):
    assert "'.xls' names no format" in run("extract", "absent.html", "-o", "out.xls", status=2).stderr


@pytest.mark.parametrize(("library", "extra"), [("xlsxwriter", "xlsx"), ("pyarrow", "parquet")])
def test_a_missing_extra_is_named_before_the_page_is_read(run, write, library, extra):
    write(f"{library}.py", "raise ImportError('not installed')")
    result = run("extract", "absent.html", "-o", f"out.{extra}", status=1)
    assert f"pip install 'table-wrapper[{extra}]'" in result.stderr


def test_several_tables_become_numbered_files(extract, tmp_path):
    extract(2, "-o", "out.csv")
    assert {path.name: read_delimited(path) for path in tmp_path.glob("*.csv")} == {
        "out-1.csv": [COLUMNS, *ROWS],
        "out-2.csv": [COLUMNS, *ROWS],
    }


def test_several_tables_are_never_jumbled_on_standard_output(extract):
    result = extract(2, "--format", "csv", status=1)
    assert result.stdout == ""
    assert "--table N" in result.stderr and "-o FILE.csv" in result.stderr
    assert extract(2, "--format", "csv", "--table", 2).stdout.startswith("Farm,Crop,Tonnes\nAlby,")


@pytest.mark.parametrize(
    ("before", "now", "left"),
    [(3, 2, ["out-3.csv"]), (2, 1, ["out-1.csv", "out-2.csv"]), (1, 2, ["out.csv"]), (1, 0, ["out.csv"]), (2, 2, [])],
)
def test_files_of_an_earlier_run_are_pointed_out(tmp_path, before, now, left):
    output, one = Output(tmp_path / "out.csv", "csv"), make(COLUMNS, *ROWS)
    (tmp_path / "out-2031.csv").touch()
    assert len(output.write([one] * before)) == before
    named = ", ".join(str(tmp_path / name) for name in left)
    assert output.warnings([one] * now) == [f"not from this run, and left in place: {named}"] * bool(left)


def test_strict_stops_at_files_of_an_earlier_run(run, write, tmp_path):
    save(tmp_path / "in.xml", make(COLUMNS, *ROWS))
    write("out-1.csv", "old")
    assert "left in place: out-1.csv" in run("merge", "in.xml", "-o", "out.csv", "--strict", status=1).stderr
    assert not (tmp_path / "out.csv").exists()


def test_an_output_can_be_sent_to_another_process(tmp_path):
    output = Output(tmp_path / "out.csv", "csv", types=True, locale="de")
    (path,) = pickle.loads(pickle.dumps(output)).write([make("ab", ["1.234,5", "x"], ["—", "y"])])
    assert path.read_bytes() == b"a,b\n1234.5,x\n,y\n"


def test_a_terminal_gets_no_control_codes_and_no_binary(tmp_path):
    save(tmp_path / "in.xml", make(["a"], ["x\x9b2Jy"]))
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "wrapper", "merge", tmp_path / "in.xml", "--format"]
    assert b"is not text" in subprocess.run([*command, "sqlite"], stdout=theirs, stderr=subprocess.PIPE).stderr
    subprocess.run([*command, "csv"], stdout=theirs, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as screen:
        assert "x\ufffd2Jy" in screen.read(4096).decode()


def test_json_has_every_field(tmp_path):
    one = make(["U.S..Oats"], ["1"], column_paths=[["U.S.", "Oats"]], notes=["n"], source="p.html", index=3, line=9)
    assert json.loads(save(tmp_path / "t", one, one, format="json").read_bytes()) == [asdict(one)] * 2
    assert json.loads(save(tmp_path / "t", format="json").read_bytes()) == []


FORMULAS = ["=1+1", "+A1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", " =1", "-A1", "＝1"]
NO_FORMULAS = ["-5", "-1,234.5", "-4,8", "-.5", "-3%", "-1e-5", "-$20", "+3", "-", "a=b", "a\rb"]


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_no_cell_of_a_delimited_file_is_a_formula(tmp_path, format, delimiter):
    path = save(tmp_path / "t", make(["=T"], *([text] for text in FORMULAS + NO_FORMULAS)), format=format)
    read = [text for (text,) in csv.reader(io.StringIO(path.read_bytes().decode(), newline=""), delimiter=delimiter)]
    assert read == [f"'{text}" for text in ["=T", *FORMULAS]] + NO_FORMULAS


def test_the_formula_guard_has_a_switch(run, tmp_path):
    save(tmp_path / "in.xml", make(["a"], ["=1+1"]))
    assert run("merge", "in.xml", "--format", "csv", "--no-formula-guard").stdout == "a,source\n=1+1,in.xml\n"


def test_no_cell_of_a_workbook_is_a_formula(tmp_path):
    texts = ["=T", "=1+1", "{=A1}", "-5", "http://127.0.0.1/"]
    sheet = openpyxl.load_workbook(save(tmp_path / "t.xlsx", make(texts, texts), format="xlsx")).active
    assert [(cell.value, cell.data_type, cell.hyperlink) for row in sheet for cell in row] == [
        (text, "s", None) for text in texts * 2
    ]


def test_sheet_names_are_legal_and_a_changed_title_is_kept_whole(tmp_path):
    long = "Harvests of the upper valley, by farm and crop"
    titles = ["Oats", "OATS", "a/b: [c]?", "'x'", "History", None, "***", long, long, "😀" * 20]
    path = save(tmp_path / "t.xlsx", *(make("a", "1", title=title) for title in titles), format="xlsx")
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == [
        *("Oats", "OATS_2", "a b c", "x", "History_2", "table_1", "table"),
        *(long[:30] + "…", long[:28] + "…_2", "😀" * 15 + "…"),
    ]
    assert [sheet["A1"].comment and sheet["A1"].comment.text for sheet in book] == [None, *titles[1:]]


@pytest.mark.parametrize(
    ("format", "columns", "rows", "message"),
    [
        ("xlsx", ["a"], [["x" * 32_768]], "32,768 characters"),
        ("xlsx", ["a"], [["😀" * 16_384]], "32,768 characters"),
        ("xlsx", ["a"] * 16_385, [[""] * 16_385], "16,385 columns"),
        ("xlsx", ["a"], [[""]] * 1_048_576, "1,048,577 rows"),
        ("sqlite", ["a"] * 32_768, [[""] * 32_768], "32,768 columns"),
    ],
    ids=["cell", "wide characters", "columns", "rows", "SQL columns"],
)
def test_what_a_format_cannot_hold_is_refused_and_the_old_file_stays(tmp_path, format, columns, rows, message):
    path = save(tmp_path / "t", make("a", "1"), format=format)
    before = path.read_bytes()
    with pytest.raises(OutputError, match=message):
        save(path, make("a", "2"), replace(make(columns), rows=rows), format=format)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [before]


def test_a_column_that_excel_would_change_stays_text(tmp_path):
    one = make("abc", ["1234567890123456", "123456789012345", "1899-12-31"], ["1", "1", "2031-01-01"])
    read = read_xlsx(save(tmp_path / "t.xlsx", one, format="xlsx", types=True))
    assert read[1:] == [["1234567890123456", 123456789012345, "1899-12-31"], ["1", 1, "2031-01-01"]]


def test_no_title_is_sql(tmp_path):
    titles = ['x"; DROP TABLE y; --', "select", "SELECT", "sqlite_master", "*/ a", None]
    tables = [make(['a" TEXT); --'], "1", title=title, index=index) for index, title in enumerate(titles, 1)]
    for _ in range(2):
        read = read_database(save(tmp_path / "t.db", *tables, format="sqlite"))
        assert list(read) == [titles[0], "select", "SELECT_2", "_sqlite_master", "*/ a", "table_6"]
        assert list(read.values()) == [[['a" TEXT); --'], ["1"]]] * 6


def test_a_database_keeps_its_other_tables_even_while_it_is_open(tmp_path):
    path = tmp_path / "t.db"
    with closing(sqlite3.connect(path)) as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE oats (mine); INSERT INTO oats VALUES (7)")
        save(path, make("a", "1", title="Rye", source="one.html"), format="sqlite")
        save(path, make("a", "2", title="Rye", source="two.html"), format="sqlite")
        again = [make("b", "3", title="Rye", source="one.html"), make("a", "4", title="Oats", index=2)]
        assert Output(path, "sqlite").warnings(again) == [
            f"{path} already has another 'Oats', which is kept; this table is written as 'Oats_2'"
        ]
        save(path, *again, format="sqlite")
    assert read_database(path) == {
        "oats": [["mine"], [7]],
        "Rye": [["b"], ["3"]],
        "Rye_2": [["a"], ["2"]],
        "Oats_2": [["a"], ["4"]],
    }


def test_a_file_that_is_no_database_stays_as_it_was(extract, write):
    path = write("out.db", "a shopping list, long enough to be taken for a header" * 9)
    before = path.read_bytes()
    assert "not a database" in extract(1, "-o", path, status=1).stderr
    assert path.read_bytes() == before


def test_no_tables_make_an_empty_workbook_or_database(tmp_path):
    assert read_xlsx(save(tmp_path / "t.xlsx", format="xlsx")) == []
    assert read_database(save(tmp_path / "t.db", format="sqlite")) == {}


def test_parquet_carries_the_title_and_notes(tmp_path):
    path = save(tmp_path / "t", make("aa", "12", title="Oats", notes=["Weighed dry."]), format="parquet")
    about = json.loads(pyarrow.parquet.read_schema(path).metadata[b"wrapper"])
    assert about == {"title": "Oats", "columns": ["a", "a"], "notes": ["Weighed dry."], "source": None}


def test_titles_and_notes_are_no_markdown(tmp_path):
    notes = ["- a", "+ a", "1. a", "2) a", "---", "> a", "    a", "<script>a</script>", "* a", "1.5 t"]
    root, _ = render_markdown(save(tmp_path / "t", make("a", "1", title="*A* #", notes=notes), format="markdown"))
    blocks = [(block.tag, block.text, len(block)) for block in root if block.tag != "table"]
    assert blocks == [("h2", "*A* #", 0), *(("p", note.strip(), 0) for note in notes)]


def test_records():
    assert make(["a", "a"], ["007", "5"]).records() == [{"a": "007", "a_2": "5"}]


def test_to_pandas_keeps_text_and_titles():
    frame = make(["a", "a"], ["007", "NA"], ["", "5"], title="T", notes=["n"]).to_pandas()
    assert [list(frame.columns), *frame.to_numpy().tolist()] == [["a", "a"], ["007", "NA"], ["", "5"]]
    assert frame.attrs == {"title": "T", "notes": ["n"], "source": None}


def test_to_pandas_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(ImportError, match=r"pip install 'table-wrapper\[pandas\]'"):
        make("a", "1").to_pandas()


def test_a_notebook_shows_text_and_says_what_it_leaves_out():
    one = make(["<i>"], *[["<script>x</script>"]] * 52, title="<b>", notes=["<u>"])
    root, rows = read_html(one._repr_html_())
    assert rows == [one.columns, *one.rows[:50]]
    assert [element.text for element in root.iter("caption", "p")] == ["<b>", "… and 2 more", "<u>"]


@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_integers_that_a_double_would_change_are_text_in_json(tmp_path, format):
    one = make(["Post", "Safe"], [str(2**53 + 1), str(2**53 - 1)], ["7", "7"], ["", ""])
    path = save(tmp_path / "t", one, format=format, types=True)
    assert READERS[format](path)[1:] == [[str(2**53 + 1), 2**53 - 1], ["7", 7], [None, None]]


def test_notes_that_no_comment_holds_get_a_sheet(tmp_path):
    notes = [*(f"District {number} " + "of the valley " * 10 for number in range(300)), "😀" * 40_000]
    path = save(tmp_path / "t.xlsx", make("a", "1", title="Notes", notes=notes), format="xlsx")
    values, long = openpyxl.load_workbook(path).worksheets
    assert "on the sheet 'Notes_2'" in values["A1"].comment.text
    heading, *rows = long.values
    assert (heading, rows[0][:2]) == (("Sheet", "Cell", "Note"), ("Notes", "A1"))
    assert "".join(row[2] for row in rows) == "".join(notes)


@pytest.mark.parametrize(
    "arguments",
    [
        ["-m", "wrapper", "extract", "page.html"],
        ["-m", "wrapper", "report", "page.html"],
        ["-m", "wrapper", "explain", "page.html", "--format", "json"],
        ["-c", "import sys, wrapper; wrapper.write(wrapper.extract('page.html'), sys.stdout)"],
    ],
    ids=["extract", "report", "explain", "library"],
)
def test_a_short_write_to_unbuffered_output_is_an_error(write, tmp_path, arguments):
    write("page.html", page(table(rows=ROWS * 20)))
    with (tmp_path / "out").open("wb") as out:
        result = subprocess.run(
            [sys.executable, "-uB", *arguments],
            cwd=tmp_path,
            stdout=out,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
        )
    assert result.returncode == 1 and b"cannot write" in result.stderr
