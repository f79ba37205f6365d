"""A sheet with many rules for the same elements is searched by an index, which must find what trying each finds."""

import pytest
from tables import PLAIN_RULES

import wrapper

ROWS = "".join(
    f'<tr class="row r{at}" id="i{at}" data-N="V {at}"><th>{at}<td><b class=c{at}>x</b>.' for at in range(1, 6)
)
HIDDEN_BY = {
    ".r2 b": [2],
    "#i3>td>B": [3],
    "b.c4": [4],
    "tr[data-n='V 2'] b": [2],
    '[DATA-N="v 2" i] b': [2],
    r"[data-n=V\ 2] b": [2],
    "[data-n$='3'] b": [3],
    "[ id = i4 ] b": [4],
    "[class~=r5] b": [5],
    "tr:nth-child( 03 ) b": [2],
    "tr:nth-child(2n) b": [1, 3, 5],
    "tr:nth-child(2 of .row) b": [2],
    ".r1 td:nth-of-type(1) b": [1],
    ".r2 + tr b": [3],
    ".r1+.row+tr b": [3],
    "tr:nth-child(2) + tr th + td b": [2],
    ".r3 ~ tr b": [4, 5],
    "tr:not(.r1,.r2) b": [3, 4, 5],
    r"\74 r.r1 b": [1],
    "*|tr.r1 b": [1],
}


def hidden_rows(write, sheet):
    markup = f"<!DOCTYPE html><style>{sheet}</style><table><tr><th>No<th>Mark{ROWS}</table>"
    (found,) = wrapper.extract(html=markup, rules=write("my.rules", PLAIN_RULES))
    return [int(number) for number, mark in found.rows if mark == "."]


@pytest.mark.parametrize("others", [0, 50])
@pytest.mark.parametrize(("selector", "rows"), HIDDEN_BY.items())
def test_a_rule_holds_among_many(write, selector, rows, others):
    sheet = "".join(f"tbody .absent{at} b {{ display: none }}" for at in range(others))
    assert hidden_rows(write, f"{sheet} {selector} {{ display: none }}") == rows


def test_of_many_rules_with_one_selector_the_right_one_wins(write):
    shown, hidden = ".r2 b { display: inline }" * 50, ".r2 b { display: none }"
    assert hidden_rows(write, shown + hidden) == [2]
    assert hidden_rows(write, hidden + shown) == []
    assert hidden_rows(write, hidden.replace("none", "none !important") + shown) == [2]
    assert hidden_rows(write, f"{hidden} @layer low {{ {shown} }}") == [2]
    assert hidden_rows(write, f"{hidden}</style><style>{shown}</style><style>{hidden}") == [2]
