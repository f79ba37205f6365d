"""The library's `merge` and `join` do what the commands do."""

import io
import subprocess
import sys

import pytest
from numbered import grid
from pages import SAMPLES
from tables import make

import wrapper

FILMS, AUTUMN, CREDITS = (SAMPLES / f"films{name}.html" for name in ("", "-autumn", "-credits"))
TABLE = make("ab", "12")


def as_json(tables):
    wrapper.write(tables, text := io.StringIO(), format="json")
    return text.getvalue()


def test_merge_gives_what_the_command_does(run):
    tables = (table for page in (FILMS, AUTUMN, CREDITS) for table in wrapper.extract(page))
    merged = wrapper.merge(tables, union=True, title_column=True, headings_column=True)
    options = "--union", "--title-column", "--headings-column", "--format", "json"
    assert as_json(merged) == run("merge", FILMS, AUTUMN, CREDITS, *options).stdout


def test_join_gives_what_the_command_does(run):
    joined = wrapper.join(wrapper.extract(FILMS), wrapper.extract(CREDITS)[0], "title", how="outer")
    assert as_json(joined) == run("join", FILMS, CREDITS, "--on", "title", "--how", "outer", "--format", "json").stdout


def test_tables_that_were_built_by_hand_are_taken():
    left, right = (wrapper.Table(columns=list(titles), rows=[["1", "2"]]) for titles in ("ab", "cd"))
    assert wrapper.join(left, right, "a", right_on="c").records() == [{"a": "1", "b": "2", "d": "2"}]
    assert wrapper.merge([left, left])[0].rows == [["1", "2", "-"]] * 2


def test_different_scales_give_a_warning_and_nothing_is_printed(write, capsys):
    rows = ["Farm", "Crop", "Sales"], ["Alby", "Oats", "$4,210"], ["Brill", "Rye", "310"]
    pages = [write(scale, f"<p>(in {scale})</p>" + grid(*rows)) for scale in ("millions", "thousands")]
    with pytest.warns(wrapper.WrapperWarning, match="different scales") as caught:
        wrapper.merge(table for page in pages for table in wrapper.extract(page))
    assert caught[0].filename == __file__
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wrapper.merge("a.html"), "not str"),
        (lambda: wrapper.merge([[TABLE]]), "not list"),
        (lambda: wrapper.merge(None), "not NoneType"),
        (lambda: wrapper.merge(TABLE, TABLE), "in one list"),
        (lambda: wrapper.merge(make("ab", "1")), "row 1 of table 1"),
        (lambda: wrapper.merge(make("ab", [1, 2])), "needs a str"),
        (lambda: wrapper.merge(make("")), "one column at least"),
        (lambda: wrapper.merge(TABLE, union_overlap=2), "from 0 to 1"),
        (lambda: wrapper.merge(TABLE, unoin=True), "unknown setting"),
        (lambda: wrapper.join(TABLE, "b.html", "a"), "right takes a Table"),
        (lambda: wrapper.join(TABLE, TABLE, []), "on takes"),
        (lambda: wrapper.join(TABLE, TABLE, 0), "on takes"),
        (lambda: wrapper.join(TABLE, TABLE, "a", right_on=["a", "b"]), "as many"),
        (lambda: wrapper.join(TABLE, TABLE, "a", how="cross"), "inner, left, outer"),
    ],
)
def test_a_wrong_argument_is_an_option_error(call, message):
    with pytest.raises(wrapper.OptionError, match=message):
        call()


def test_a_missing_key_lists_the_columns():
    with pytest.raises(wrapper.ExpectationError, match=r"the right side has the column 'c'; the columns are\n.*a, b"):
        wrapper.join(TABLE, TABLE, "a", right_on="c")


def test_importing_the_package_loads_none_of_it():
    code = "import sys, wrapper; print(*sys.modules); assert {*wrapper.__all__} <= {*dir(wrapper)}"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"wrapper.combining", "wrapper.output", "wrapper.formats"} & set(modules)
