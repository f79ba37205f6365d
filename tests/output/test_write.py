"""The library's `write`, and tables as text."""

import io
import tempfile

import pytest
from pages import SAMPLES
from tables import make

import wrapper

HARVEST = SAMPLES / "harvest.html"
ONE, TWO = make("ab", "12"), make("cd", "34")


@pytest.mark.parametrize(
    ("name", "keywords", "options"),
    [
        *((f"out.{suffix}", {}, []) for suffix in ("xml", "json", "jsonl", "CSV", "tsv", "md", "db", "parquet")),
        ("out.txt", {"format": "md"}, ["--format", "md"]),
        ("out.xml", {"annotate": True}, ["--annotate"]),
        ("out.json", {"types": True, "locale": "en"}, ["--types", "--locale", "en"]),
        ("out.json", {"types": {"Year.2031": "text"}}, ["--type", "Year.2031=text"]),
    ],
)
def test_a_path_and_a_file_get_what_the_command_writes(run, tmp_path, name, keywords, options):
    run("extract", HARVEST, "-o", name, *options)
    tables, path, opened = wrapper.extract(HARVEST), tmp_path / f"path-{name}", tmp_path / f"file-{name}"
    assert wrapper.write(tables, path, **keywords) == [path]
    with opened.open("wb") as file:
        assert wrapper.write(tables, file, **keywords) == []
    assert path.read_bytes() == opened.read_bytes() == (tmp_path / name).read_bytes()


def test_a_table_as_text_is_what_the_command_prints(run):
    (table,) = wrapper.extract(HARVEST)
    assert table.to_markdown() == run("extract", HARVEST, "--format", "markdown").stdout
    assert table.to_xml() == run("extract", HARVEST).stdout
    assert table.to_xml(annotate=True) == run("extract", HARVEST, "--annotate").stdout


@pytest.mark.parametrize("opener", [io.StringIO, lambda: tempfile.NamedTemporaryFile("w+")])  # noqa: SIM115
def test_a_text_file_takes_several_tables(opener):
    with opener() as file:
        wrapper.write([ONE, TWO], file, format="markdown")
        file.seek(0)
        assert file.read() == f"{ONE.to_markdown()}\n{TWO.to_markdown()}"


def test_the_formula_guard_can_be_switched_off():
    for guard, expected in ((True, "a\n'=b\n"), (False, "a\n=b\n")):
        wrapper.write(make("a", ["=b"]), text := io.StringIO(), format="csv", formula_guard=guard)
        assert text.getvalue() == expected


def test_files_are_numbered_and_leftovers_give_a_warning(tmp_path):
    assert [path.name for path in wrapper.write([ONE, TWO], tmp_path / "out.csv")] == ["out-1.csv", "out-2.csv"]
    assert wrapper.write(ONE, tmp_path / "new", split=True) == [tmp_path / "new" / "table-1.xml"]
    with pytest.warns(wrapper.WrapperWarning, match="left in place"):
        wrapper.write(ONE, tmp_path / "out.csv")


def test_a_folder_with_the_name_that_files_are_numbered_after_is_not_in_their_way(tmp_path):
    (tmp_path / "table.xml").mkdir()
    assert wrapper.write([ONE, TWO], tmp_path, split=True) == [tmp_path / "table-1.xml", tmp_path / "table-2.xml"]


def test_a_failure_leaves_the_earlier_file(write, tmp_path):
    earlier = write("out.xlsx", "earlier")
    with pytest.raises(wrapper.OutputError):
        wrapper.write([ONE, make("a", ["x" * 40_000])], earlier)
    assert (list(tmp_path.iterdir()), earlier.read_text()) == ([earlier], "earlier")


def test_the_page_of_a_table_is_not_written_over_but_its_xml_is(write):
    page, document = write("page.html", HARVEST.read_bytes()), write("all.xml", ONE.to_xml())
    with pytest.raises(wrapper.OutputError, match="one of the inputs"):
        wrapper.write(wrapper.extract(page), page, format="csv")
    wrapper.write([*wrapper.read_xml(document), TWO], document)
    assert len(wrapper.read_xml(document)) == 2


def test_a_file_that_takes_nothing_is_an_output_error(write):
    with write("out.xml", "").open("rb") as file, pytest.raises(wrapper.OutputError):
        wrapper.write(ONE, file)


@pytest.mark.parametrize(
    ("target", "keywords", "message"),
    [
        ("out.doc", {}, "names no format"),
        ("out.csv", {"format": "doc"}, "unknown format"),
        (".", {}, "is a folder"),
        ("a\0.csv", {}, "no name of a file"),
        (None, {}, "a path or an open file"),
        (io.BytesIO(), {"format": "csv"}, "2 tables need a file each"),
        (io.StringIO(), {"format": "xlsx"}, "binary mode"),
        ("out.csv", {"types": {"e": "number"}}, "no column 'e'"),
        ("out.csv", {"types": {"a": "integer"}}, "unknown type"),
        ("out.csv", {"types": "number"}, "types is"),
        ("out.csv", {"locale": "nowhere"}, "locale"),
    ],
)
def test_a_wrong_argument_is_an_option_error(monkeypatch, tmp_path, target, keywords, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(wrapper.OptionError, match=message):
        wrapper.write([ONE, TWO], target, **keywords)
    assert not list(tmp_path.iterdir())
