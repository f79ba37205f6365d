"""Tables of different scales keep them when they are put together."""

import json

import pytest
from numbered import grid

import wrapper


@pytest.fixture
def pages(write):
    def page(name, scale, mark):
        rows = ["Farm", "Crop", "Sales"], ["Alby", "Oats", f"$4,210{mark}"], ["Brill", "Rye", "310"]
        return write(name, f"<p>We sold these{scale}:</p>" + grid(*rows, caption="Harvest") + "<p>* Late.")

    return page("a.html", " (in millions)", ""), page("b.html", " (in thousands)", "*"), page("c.html", "", "")


def test_a_merge_warns_and_describes_each_row(run, pages):
    result = run("merge", *pages[:2], "--types", "--format", "json")
    assert "warning: table 1 has rows of different scales" in result.stderr
    values = json.loads(result.stdout)[0]["values"]
    assert [one for one in values if "unit" not in one] == [
        {"column": "Sales", "scale": 1000000},
        {"column": "Sales", "row": 3, "scale": 1000},
        {"column": "Sales", "row": 4, "scale": 1000},
        {"column": "Sales", "row": 3, "note": "Late."},
    ]
    assert "warning" not in run("merge", pages[0], pages[0]).stderr


def test_each_side_of_a_join_keeps_its_scale(run, pages):
    (joined,) = json.loads(run("join", *pages[:2], "--on", "Farm", "--types", "--format", "json").stdout)
    assert {one["column"]: one["scale"] for one in joined["values"] if "scale" in one} == {
        "Sales": 10**6,
        "Sales_2": 1000,
    }


def test_tidy_tables_merge_though_some_columns_come_and_go(run, pages):
    records = map(json.loads, run("merge", *pages, "--shape", "tidy", "--format", "jsonl").stdout.splitlines())
    firsts = [(one["Sales"], one["Sales.scale"], one["Sales.note"]) for one in records if one["Farm"] == "Alby"]
    assert firsts == [(4210, 10**6, ""), (4210, 1000, "Late."), (4210, 1, "")]


def test_a_stored_tidy_table_is_not_scaled_twice(run, write, tmp_path):
    run(
        "extract",
        write(
            "a.html",
            "<p>(in thousands)</p>" + grid(["Farm", "Crop", "Sales"], ["Alby", "Oats", "4"], ["Brill", "Rye", "5"]),
        ),
        "--shape",
        "tidy",
        "--annotate",
        "-o",
        "a.xml",
    )
    (table,) = wrapper.read_xml(tmp_path / "a.xml")
    assert [(cell.value, cell.scale) for cell in table.cells[0][2:]] == [(4, 1000), (1000, 1)]
