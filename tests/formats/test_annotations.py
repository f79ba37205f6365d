"""What each format keeps of titles, notes, units and sources, and what the others say of losing them."""

import json
import random
import sqlite3
import zipfile
from contextlib import closing

import duckdb
import frictionless
import openpyxl
import polars
import pyarrow.parquet
import pytest
from numbered import grid, one
from pages import SAMPLES
from tables import make, random_table, save

import wrapper

HARVEST = SAMPLES / "harvest.html"


@pytest.fixture
def page(write):
    rows = ["Alby", "Oats", "$4,210"], ["Brill", "Rye", "310*"], ["Corve", "Hay", "75"], ["Growth", "All", "4%"]
    return write(
        "page.html", "<p>(in thousands)</p>" + grid(["Farm", "Crop", "Sales"], *rows, caption="Harvest") + "<p>* Late."
    )


def test_sqlite_has_a_table_about_the_others(run, page, tmp_path):
    for _ in range(2):
        run("extract", page, "-o", "out.db")
    with closing(sqlite3.connect(tmp_path / "out.db")) as database:
        about = database.execute("SELECT column_name, row, key, value FROM _wrapper_about WHERE table_name = 'Harvest'")
        assert about.fetchall() == [
            (None, None, "title", "Harvest"),
            (None, None, "source", str(page)),
            (None, None, "note", "(in thousands)"),
            (None, None, "note", "* Late."),
            ("Sales", None, "unit", "$"),
            ("Sales", 4, "unit", "%"),
            ("Sales", None, "scale", 1000),
            ("Sales", 4, "scale", 1),
            ("Sales", 2, "note", "Late."),
        ]


def test_xlsx_has_comments(run, page, tmp_path):
    run("extract", page, "-o", "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert {cell.coordinate: cell.comment.text for row in sheet for cell in row if cell.comment} == {
        "A1": f"(in thousands)\n* Late.\nSource: {page}",
        "C1": "Unit: $\nScale: 1000",
        "C3": "Late.",
        "C5": "Unit: %\nScale: 1",
    }


def test_parquet_has_metadata(run, page, tmp_path):
    run("extract", page, "-o", "out.parquet")
    schema = pyarrow.parquet.read_schema(tmp_path / "out.parquet")
    assert schema.field("Sales").metadata == {b"unit": b"$", b"scale": b"1000"}
    about = json.loads(schema.metadata[b"wrapper"])
    assert (about["title"], about["notes"]) == ("Harvest", ["(in thousands)", "* Late."])
    assert {"column": "Sales", "row": 2, "note": "Late."} in about["values"]


def package_in(path):
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder := path.with_suffix(""))
    package = frictionless.Package("datapackage.json", basepath=str(folder))
    report = package.validate()
    assert report.valid, report.flatten(["message"])
    return json.loads((folder / "datapackage.json").read_text("utf-8"))["resources"]


@pytest.mark.parametrize(
    ("shape", "key", "last"),
    [
        ("flat", ["Crop"], {"name": "Year.2030", "type": "integer", "unit": "$", "scale": 1000}),
        ("tidy", ["group", "Crop", "Year"], {"name": "note", "type": "string", "missingValues": []}),
    ],
)
def test_a_data_package_is_valid_and_has_a_key(run, tmp_path, shape, key, last):
    run("extract", HARVEST, "--shape", shape, "-o", "out.zip")
    (resource,) = package_in(tmp_path / "out.zip")
    assert (resource["title"], resource["description"]) == ("Harvest sales", "(in thousands)")
    assert resource["sources"] == [{"title": str(HARVEST)}]
    assert (resource["schema"]["primaryKey"], resource["schema"]["fields"][-1]) == (key, last)


def test_any_tables_make_a_valid_package_and_always_the_same(tmp_path):
    chance = random.Random(3)
    tables = [*(random_table(chance) for _ in range(25)), make("aa", ["1", "2"], ["—", ""]), make("a", ["x"], [""])]
    assert len(package_in(save(tmp_path / "one.zip", *tables, format="datapackage"))) == len(tables)
    assert save(tmp_path / "two.zip", *tables, format="datapackage").read_bytes() == (tmp_path / "one.zip").read_bytes()


def test_a_format_that_loses_notes_says_so_once_and_strict_ignores_it(run, page, write):
    write("other.html", page.read_text("utf-8"))
    assert run("extract", page, "--format", "csv", "--strict").stderr.count("remark: CSV has no place") == 1
    assert run("batch", page, "other.html", "-o", "out", "--format", "jsonl", "--strict").stderr.count("remark:") == 1
    for options in (["--format", "json"], ["--format", "csv", "--shape", "tidy"]):
        assert "remark" not in run("extract", page, *options).stderr
    assert (
        run("extract", write("plain.html", grid("abc", "xy1", "zw2")), "--all", "--format", "csv").stderr.count(
            "remark"
        )
        == 0
    )


def test_polars_and_duckdb_take_a_table():
    (harvest,) = wrapper.extract(HARVEST, shape="tidy")
    assert polars.DataFrame(harvest)["value"].sum() == 8760
    assert duckdb.sql("SELECT sum(value * scale) FROM harvest WHERE Year = 2031").fetchall() == [(4_445_000,)]
    assert polars.DataFrame(wrapper.extract(HARVEST)[0])["Year.2031"].to_list() == ["$4,210", "(75)", "310"]


def test_pandas_gets_levels_as_a_multiindex():
    (frame,) = wrapper.read_html(HARVEST, levels=True)
    assert frame.loc[("Apples", "Winesap"), ("Year", "2031")] == -75
    assert frame.attrs["units"]["Year.2031"] == {"unit": "$", "scale": 1000}
    plain = one(grid(["Farm", "Tonnes"], ["Alby", "4"])).to_pandas(levels=True)
    assert (list(plain.columns), list(plain.index)) == (["Farm", "Tonnes"], [0])


def test_read_html_takes_the_arguments_of_extract():
    markup = grid(["Farm", "Crop", "Price"], ["Alby", "Oats", "10.000"], ["Brill", "Rye", "2.500"])
    for shape in ("flat", "tidy"):
        (frame,) = wrapper.read_html(html=markup, shape=shape, locale="de", match="Alby")
        assert frame["Price"].sum() == 12500


def test_read_html_passes_on_the_warnings_of_its_tables():
    markup = grid(["Farm", "Crop", "Price"], ["Alby", "Oats", "10.000 €"], ["Brill", "Rye", "2.500 €"])
    with pytest.warns(wrapper.WrapperWarning, match="another notation"):
        wrapper.read_html(html=markup, shape="tidy")


def test_xml_says_what_types_take_off(run, page):
    assert (
        "remark: XML has no place for the units and marks"
        in run("extract", page, "--types", "--type", "Sales=number").stderr
    )
    assert "remark" not in run("extract", page).stderr


def test_csv_says_nothing_of_a_scale_that_a_title_keeps(run, write):
    rows = ["Alby", "1,200", "35"], ["Brill", "85", "42"]
    titled = write("titled.html", grid(["(in thousands)", "2031", "2030"], *rows))
    assert "remark" not in run("extract", titled, "--format", "csv").stderr
    stated = write("stated.html", "<p>All sums are in thousands.</p>" + grid(["Farm", "2031", "2030"], *rows))
    assert "scales" in run("extract", stated, "--format", "csv").stderr
