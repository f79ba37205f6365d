"""The rows of a long table that hold only text are read without cells. That must not show in any result."""

import pickle
import random

import pytest

import wrapper

VALUES = ["", "12", "7.5", "1,200", "$", "(4)", "n/a", " two  words ", "a&nbsp;b", "soft&shy;ly", "x | y", "3, 4, 5"]


def long_table(chance):
    width, label = chance.randint(1, 5), chance.choice(["td", "th"])
    values = chance.sample(VALUES, 4)
    rows = ["<th>Site" + "".join(f"<th>{2030 + at}" for at in range(width))]
    for number in range(chance.randint(70, 130)):
        name = chance.choices([f"Site {number}", "", "Total", f"&nbsp;&nbsp;Plot {number}"], [60, 1, 1, 1])[0]
        cells = [f"<td>{chance.choice(values)}" for _ in range(width - (chance.random() < 0.03))]
        rows.append(f"<{label}>{name}" + "".join(cells) if chance.random() < 0.98 else "<td colspan=9>North")
    return "<table>" + "".join(f"<tr>{row}" for row in rows) + "</table>"


def all_of(tables):
    return [(table, [[(cell.text, cell.row, cell.column) for cell in row] for row in table.cells]) for table in tables]


@pytest.mark.parametrize("seed", range(24))
def test_plain_rows_give_what_styled_ones_do(seed):
    plain, shape = long_table(random.Random(seed)), ("flat", "grid", "relational", "tidy")[seed % 4]
    styled = plain.replace("<td>", "<td style='color: black'>")
    expected = all_of(wrapper.extract(html=styled, shape=shape))
    assert expected
    assert all_of(pickle.loads(pickle.dumps(wrapper.extract(html=plain, shape=shape)))) == expected


def test_a_value_of_a_long_table_knows_its_place():
    rows = "".join(f"<tr><td>Site {number}<td><td>{number}" for number in range(200))
    [table] = wrapper.extract(html=f"<table><tr><th>Site<th>Note<th>Rain{rows}</table>")
    assert [(cell.text, cell.row, cell.column) for cell in table.cells[80]] == [
        ("Site 80", 82, 1),
        ("", 82, 2),
        ("80", 82, 3),
    ]
