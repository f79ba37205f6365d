"""Real data grids give all their rows. They come from npm: `make grids` installs them."""

import mimetypes
from pathlib import Path

import pytest
from pages import respond
from sites import IS_CI, needs_browser

import wrapper

GRIDS = Path(__file__).parent / "grids"
pytestmark = [
    pytest.mark.slow,
    needs_browser,
    pytest.mark.skipif(not (GRIDS / "node_modules").exists() and not IS_CI, reason="run make grids"),
    pytest.mark.filterwarnings("error::wrapper.WrapperWarning"),
]


@pytest.fixture
def address(serve):
    def answer(request):
        path = GRIDS / request.path.partition("?")[0].lstrip("/")
        if path.is_file():
            respond(request, path.read_bytes(), headers={"Content-Type": mimetypes.guess_type(path)[0]})
        else:
            respond(request, status=404)

    return serve(answer)


def expected(columns):
    """As in rows.js."""
    titles = ["Farm", "Crop", *(f"Lot {number}" for number in range(1, columns - 1))]
    return titles, [
        [f"Farm {row + 1}", ["Oats", "Rye", "Barley"][row % 3], *(str(row * 7 + at) for at in range(2, columns))]
        for row in range(200)
    ]


@pytest.mark.parametrize("grid", ["ag-grid", "datatables", "tabulator"])
@pytest.mark.parametrize(("query", "columns"), [("columns=14", 14), ("paged", 3)], ids=["scrolled", "paged"])
def test_all_rows_come_in_order(address, grid, query, columns):
    (table,) = wrapper.extract(f"{address}/{grid}.html?{query}", render=True, follow=10, pause=0)
    assert (table.columns, table.rows) == expected(columns)
    assert table.warnings == []


@pytest.mark.parametrize(
    ("grid", "warning"),
    [
        ("ag-grid", "only 100 of 200 rows were read"),
        ("datatables", "only 50 of 200 rows were read"),
        ("tabulator", "the table goes on after these 100 rows"),
    ],
)
def test_the_warning_stays_when_the_pages_run_out(address, grid, warning):
    (table,) = wrapper.extract(f"{address}/{grid}.html?paged", render=True, follow=2, pause=0)
    assert table.warnings == [f"{warning}; a higher --follow reads on"]
