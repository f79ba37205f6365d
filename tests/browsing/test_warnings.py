"""A table that goes on beyond its page says so, and no other does."""

import pytest
from pages import COLUMNS, calls_made, page, table
from sites import farms

import wrapper

TEN = table(COLUMNS, farms(1, 10))
OTHER = table(["Boat", "Hull", "Berths"], [["Curlew", "oak", "4"], ["Dunlin", "larch", "2"], ["Eider", "elm", "6"]])
PAGER = '<nav><b>1</b> <a href="?page=2">2</a> <a href="?page=3">3</a> <a href="?page=2">›</a></nav>'
PROSE = "<p>The harvest came late that year, and the carts stood in the lanes for a week before they were loaded.</p>"


def warnings(*parts):
    return [found.warnings for found in wrapper.extract(html=page(*parts))]


@pytest.mark.parametrize(
    "counter",
    [
        "1–10 of 1,200",
        "Showing <b>1</b> to <b>10</b> of <b>1200</b> entries",
        "<span>1-10 of 1200</span><span>100</span>",
        "Showing 10 of 1200 results",
        "1 bis 10 von 1.200 Einträgen",
        "Affichage de 1 à 10 sur 1 200 entrées",
        "Mostrando registros del 1 al 10 de un total de 1200 registros",
        "Risultati da 1 a 10 di 1200 elementi",
        "Записи с 1 до 10 из 1200 записей",
        "显示第 1 至 10 项结果，共 1200 项",
        "1,200 件中 1 から 10 まで表示",
    ],
)
def test_a_counter_gives_the_numbers(counter):
    for parts in (TEN, f"<div>{counter}</div>"), (f"<div>{counter}</div>", TEN):
        [[warning]] = warnings(*parts)
        assert warning.startswith("only 10 of 1200 rows were read; --render")


@pytest.mark.parametrize(
    "counter", ["Page 1 of 20", "Seite 1 von 20", "第1页/共20页", "Page <input type=text value=1> of 20"]
)
def test_a_counter_of_pages(counter):
    [[warning]] = warnings(TEN, f"<p>{counter}</p>")
    assert warning.startswith("only 1 of 20 pages of the table were read")


@pytest.mark.parametrize(
    ("pager", "remedy"),
    [
        (PAGER, "--follow N reads on"),
        ('<a href="/farms/page/2/">Nächste Seite »</a>', "--follow N reads on"),
        ('<ul class="pagination"><li><a href="b.html" rel="next"><i></i></a></ul>', "--follow N reads on"),
        ('<div class="pager"><button aria-label="Next page"></button></div>', "--render --follow N reads on"),
    ],
)
def test_a_pager_names_the_remedy(pager, remedy):
    assert warnings(TEN, pager) == [[f"the table goes on after these 10 rows; {remedy}"]]


@pytest.mark.parametrize(
    "after",
    [
        "<p>Showing 1 to 10 of 10 entries</p>",
        "<p>Page 1 of 1</p>",
        "<p hidden>1–10 of 200</p>",
        "<p>Reviews 1–50 of 200</p>",
        "<h2>Reviews</h2><p>1–10 of 200</p>",
        f"<p>Page 1 of 2</p>{PROSE * 3}<p>Page 2 of 2</p>",
        '<nav class="pagination"><a rel="next" href="/2031/threshing">Next post: Threshing</a></nav>',
        '<a href="threshing.html">Next</a>',
        '<ul class="pagination"><li class="active"><a href="#">1</a><li><a href="#">Next</a></ul>',
        '<ul class="pagination"><li class="disabled"><a href="?page=2">Next</a></ul>',
        '<div class="pager"><button disabled>Next</button></div>',
        '<p>2030 <a href="/2031">2031</a> <a href="/2032">2032</a></p>',
        '<p><a href="#note1">1</a> <a href="#note2">2</a></p>',
        f"{PROSE * 3}{PAGER}",
    ],
)
def test_what_is_no_sign_of_more_rows(after):
    assert warnings(TEN, after) == [[]]


def test_the_pages_of_an_article_are_not_those_of_its_table():
    assert warnings(PROSE * 20, TEN, PAGER) == [[]]


@pytest.mark.parametrize(
    ("parts", "warned"),
    [
        ((OTHER, TEN, PAGER), [False, True]),
        ((TEN, PAGER, OTHER), [True, False]),
        ((OTHER, PAGER, TEN, PAGER), [False, True]),
        ((OTHER, f"<div>{PAGER}{TEN}</div>"), [False, True]),
        (
            (
                table(COLUMNS, farms(1, 10), attributes="id=a"),
                "<h2>Boats</h2>",
                OTHER,
                "<button aria-controls=a>Next</button>",
            ),
            [False, False],
        ),
    ],
)
def test_a_pager_belongs_to_one_table(parts, warned):
    assert list(map(bool, warnings(*parts))) == warned


@pytest.mark.parametrize(
    ("count", "start"), [(201, "only 10 of 200 rows"), (-1, "the table may have more"), (11, None), ("many", None)]
)
def test_the_stated_number_of_rows_counts_the_header(count, start):
    [found] = warnings(table(COLUMNS, farms(1, 10), attributes=f"aria-rowcount={count}"))
    assert [warning[: len(start)] for warning in found] == ([start] if start else [])


def test_many_paged_tables_take_linear_work():
    def calls(count):
        markup = page(*[f"{table(COLUMNS, farms(at, at + 3))}<p>Page 1 of 9</p>{PAGER}" for at in range(count)])
        assert len(wrapper.extract(html=markup)) == count
        return calls_made(lambda: wrapper.extract(html=markup))

    assert calls(200) < 5 * calls(50)
