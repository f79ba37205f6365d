"""The rows of a long table that are written alike are read by their pattern. That must not show in any result."""

import pickle
import random

import pytest

import wrapper

VALUES = ["", "12", "7.5", "1,200", "$", "(4)", "n/a", " two  words ", "a&nbsp;b", "soft&shy;ly", "x | y", "3, 4, 5"]
VALUES += ["a &lt;b&gt; &amp;amp;", 'id="x" >', "&nbsp;", "a<br>b", "<!-- a>b<c -->d", "<xmp>x<y &amp;</xmp>"]
CELLS = [
    *["<td>{}"] * 3,
    "<td class=n><span>{}</span>",
    "<td>\n <a href='/{number}' title='a>b'><b>{}</b></a> ",
    "<td><a name=x>{}</a>",
    "<td><i>{}</i>{number}",
    "<td><span data-kind=k{parity}>{}</span>",
    "<td><span id=s{number}>{}</span>",
    "<td style='font-weight: bold'><span class=k{parity}>{}</span>",
    "<td><span hidden>{}</span>",
]
SHEETS = [
    "",
    "[data-kind=k1], #s40 {display: none}",
    "tr:nth-child(7n) span {visibility: hidden}",
    ".k0 {display: none}",
]


def long_table(chance, length):
    width, label = chance.randint(1, 5), chance.choice(["td", "th"])
    values, forms = (
        chance.sample(VALUES if length < 200 else VALUES[:8], 3 if length < 200 else 2),
        chance.choices(CELLS, k=width),
    )
    rows = ["<th>Site" + "".join(f"<th>{2030 + at}" for at in range(width))]
    for number in range(length):
        name = chance.choices([f"Site {number}", "", "Total", f"&nbsp;&nbsp;Plot {number}"], [60, 1, 1, 1])[0]
        cells = [form.format(chance.choice(values), number=number, parity=number % 2) for form in forms]
        del cells[width - (chance.random() < 0.03) :]
        rows.append(f"<{label}>{name}" + "".join(cells) if chance.random() < 0.98 else "<td colspan=9>North")
    return f"<style>{chance.choice(SHEETS)}</style><table>" + "".join(f"<tr>{row}" for row in rows) + "</table>"


def all_of(tables):
    return [(table, [[(cell.text, cell.row, cell.column) for cell in row] for row in table.cells]) for table in tables]


@pytest.mark.parametrize("seed", range(72))
def test_rows_give_by_their_pattern_what_they_give_cell_by_cell(seed):
    length = 70 + seed if seed < 48 else 450  # the commonest rows of a still longer table are read in a third way
    plain, shape = long_table(random.Random(seed), length), ("flat", "grid", "relational", "tidy")[seed % 4]
    spanned = plain.replace("<td", "<td rowspan=1").replace("<th", "<th rowspan=1")  # such a row has no pattern
    expected = all_of(wrapper.extract(html=spanned, shape=shape, keep_rejected=True))
    assert expected
    assert all_of(pickle.loads(pickle.dumps(wrapper.extract(html=plain, shape=shape, keep_rejected=True)))) == expected


def test_a_value_of_a_long_table_knows_its_place():
    rows = "".join(f"<tr><td>Site {number}<td><td>{number}" for number in range(200))
    [table] = wrapper.extract(html=f"<table><tr><th>Site<th>Note<th>Rain{rows}</table>")
    assert [(cell.text, cell.row, cell.column) for cell in table.cells[80]] == [
        ("Site 80", 82, 1),
        ("", 82, 2),
        ("80", 82, 3),
    ]


@pytest.mark.parametrize(
    ("sheet", "plain", "set_in"),
    [
        ("", '<tr><td class="a">', '<tr><td class="a">&nbsp;&nbsp;&nbsp;'),
        ("", '<tr aria-level="1"><td>', '<tr aria-level="2"><td>'),
        ("", '<tr><td style="padding-left:0">', '<tr><td style="padding-left:2em">'),
        ("<style>td[title=b]{padding-left:2em}</style>", '<tr><td title="a">', '<tr><td title="b">'),
    ],
)
def test_one_row_of_many_that_is_set_in_stands_under_the_one_above(sheet, plain, set_in):
    rows = "".join(f"{set_in if row == 70 else plain}Farm {row}<td>{row * 7 % 53}<td>{row % 9}" for row in range(100))
    [found] = wrapper.extract(html=f"{sheet}<table><tr><th>Farm<th>Sheep<th>Cows{rows}</table>")
    assert [path for path in found.row_paths if path[1:]] == [["Farm 69", "Farm 70"]]
