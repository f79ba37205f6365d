"""One table from several elements gives what the plain table gives."""

import random

import pytest
from pages import COLUMNS, ROWS, page, table

import wrapper

TITLES = ["Farm", "Tonnes", "Acres", "Hands", "Barns", "Carts"]
FARMS = ["Alby", "Brill", "Corve", "Dunn", "Esk", "Fell", "Garth", "Holm", "Ings", "Keld", "Lund", "Moss"]
MORE = [["Dunn", "Wheat", "210"], ["Esk", "Peas", "19"], ["Fell", "Beans", "72"]]
BREAK = '<hr style="page-break-after: always">'


def element(titles, rows, attributes=""):
    head = "<thead><tr>" + "".join(f"<th>{title}" for title in titles) + "</thead>" if titles else ""
    return f"<table {attributes}>{head}" + "".join("<tr><td>" + "<td>".join(row) for row in rows) + "</table>"


def continued(titles, rows, chance):
    parts = [element(titles, rows[:3])]
    for start in range(3, len(rows), 3):
        is_said = chance.random() < 0.5
        parts += [f"<p>{start}</p>{BREAK}", "<p>(continued)</p>" if is_said else ""]
        parts.append(element(titles if is_said else [], rows[start : start + 3]))
    return parts


def row_by_row(titles, rows, chance):
    return [element(titles, []), *(element([], [row], f'class="row {chance.choice("ab")}"') for row in rows)]


def frozen(titles, rows, chance):
    cut = chance.randint(1, 2)
    left, right = [row[:cut] for row in rows], [row[cut:] for row in rows]
    return [element(titles[:cut], left, "class=frozen"), element(titles[cut:], right)]


def quartered(titles, rows, chance):
    cut = chance.randint(1, 2)
    head = [element(titles[:cut], [], "class=locked"), element(titles[cut:], [])]
    return [*head, element([], [row[:cut] for row in rows], "class=locked"), element([], [row[cut:] for row in rows])]


def shuffled_aria(titles, rows, chance):
    pieces = []
    for number, row in enumerate([titles, *rows], 1):
        role = "columnheader" if number == 1 else "gridcell"
        cells = [f"<div role={role} aria-colindex={at}>{text}</div>" for at, text in enumerate(row, 1)]
        chance.shuffle(cells)
        cut = chance.randrange(len(cells))
        pieces += [f"<div role=row aria-rowindex={number}>{''.join(some)}</div>" for some in (cells[:cut], cells[cut:])]
    chance.shuffle(pieces)
    return ["<div role=grid>", *pieces, "</div>"]


@pytest.mark.parametrize("written", [continued, row_by_row, frozen, quartered, shuffled_aria])
def test_a_table_in_pieces_is_the_same_table(written):
    for seed in range(12):
        chance = random.Random(seed)
        titles = TITLES[: chance.randint(5, 6)]
        farms = chance.sample(FARMS, chance.choice([6, 9, 12]))
        rows = [[farm, *(str(chance.randrange(10, 900)) for _ in titles[1:])] for farm in farms]
        tables = wrapper.extract(html=page("<h2>Harvest</h2>", *written(titles, rows, chance)))
        assert [(one.title, one.columns, one.rows) for one in tables] == [("Harvest", titles, rows)], f"seed {seed}"


def test_a_setting_keeps_continued_tables_apart():
    html = page(table(), BREAK, "<p>(continued)</p>", table(rows=MORE))
    assert [one.rows for one in wrapper.extract(html=html)] == [ROWS + MORE]
    assert [one.rows for one in wrapper.extract(html=html, continued=False)] == [ROWS, MORE]
    assert [one.rows for one in wrapper.extract(html=html, rules="published")] == [ROWS, MORE]


def test_a_part_keeps_its_number_and_says_where_it_went(run, write):
    write("page.html", page(table(), "<p>(continued)</p>", table(rows=MORE), "<h2>Ports</h2>", table(["A", "B", "C"])))
    assert "a part of table 1" in run("extract", "page.html", "--table", 2, status=1).stderr
    assert run("extract", "page.html", "--table", 3, "--format", "csv").stdout.startswith("A,B,C")
    part = run("explain", "page.html", "--table", 2).stdout
    assert "rule continued" in part and "validity" not in part


def test_a_rule_joins_tables_or_keeps_them_apart(write):
    def rows(rule, between):
        tables = wrapper.extract(html=page(table(), between, table(rows=MORE)), rules=write("my.rules", rule))
        return [one.rows for one in tables]

    assert rows("join mine: when seam.repeats_header use below", "<p>South</p>") == [ROWS + MORE]
    assert rows("join mine: when index == 2 use none", "<p>(continued)</p>") == [ROWS, MORE]


def test_tables_that_do_not_fit_stay_apart(write):
    html = page(table(), table(COLUMNS[1:], [row[1:] for row in MORE]))
    tables = wrapper.extract(html=html, rules=write("my.rules", "join mine: use below"))
    assert [one.columns for one in tables] == [COLUMNS, COLUMNS[1:]]


def test_row_numbers_that_start_anew_are_no_places():
    def row(number, texts, role="cell"):
        return f"<div role=row aria-rowindex={number}>" + "".join(f"<i role={role}>{t}</i>" for t in texts) + "</div>"

    body = [row(number, texts) for group in (ROWS, MORE) for number, texts in enumerate(group, 2)]
    [result] = wrapper.extract(html=page("<div role=table>", row(1, COLUMNS, "columnheader"), *body, "</div>"))
    assert result.rows == ROWS + MORE
