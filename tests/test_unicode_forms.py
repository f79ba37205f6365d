"""Words, titles and keys are the same in full width, and with their accents apart."""

import unicodedata

import pytest
from pages import page, table
from tables import make

import wrapper


def apart(text):
    return unicodedata.normalize("NFD", text)


def statement(above, *rows):
    body = "".join("<tr><td>" + "<td align=right>".join(row) for row in rows)
    return page(f"<table>{above}<tr><td><td>前期<td>当期{body}</table>")


@pytest.mark.parametrize("text", ["(単位:百万円)", "(単位：百万円)", "（単位：百万円）", "（単位　：百万円）"])
@pytest.mark.parametrize("form", ["<tr><td><td><td align=right>{}", "<tr><td colspan=3>{}"])
def test_a_scale_in_any_brackets_holds_for_every_column(text, form):
    rows = [["現金", "1,200", "1,300"], ["売掛金", "250", "310"], ["商品", "90", "75"]]
    (found,) = wrapper.extract(html=statement(form.format(text), *rows))
    assert (found.columns[1:], found.notes) == (["前期", "当期"], [text.replace("\u3000", " ")])
    assert {cell.scale for row in found.cells for cell in row[1:]} == {1_000_000}


def test_a_row_with_a_scale_of_its_own_keeps_it_among_amounts_per_share():
    rows = [["１株当たり利益", "当期純利益（百万円）"], ["１株当たり利益", "基本的（円）"]]
    values = [[".".join(path), value] for path, value in zip(rows, ["5,852", "96.00"], strict=True)]
    found = make(["項目", "当期"], *values, row_paths=rows, notes=["（単位：百万円）"])
    assert [row[1].scale for row in found.cells] == [1_000_000, 1]


@pytest.mark.parametrize("how", ["inner", "outer"])
def test_keys_join_in_either_form_and_stay_as_written(how):
    left = make(["Town", "a"], ["Zürich", "1"], ["ＡＢ１", "2"], ["m²", "3"])
    right = make(["Town", "b"], [apart("Zürich"), "4"], ["AB1", "5"], ["m2", "6"], [apart("Éze"), "7"])
    rows = wrapper.join(left, right, "Town", how=how).rows
    alone = [["m2", "", "6"], ["m²", "3", ""], [apart("Éze"), "", "7"]] if how == "outer" else []
    assert rows == [["ＡＢ１", "2", "5"], ["Zürich", "1", "4"], *alone]


def test_titles_merge_and_texts_are_found_in_either_form():
    (merged,) = wrapper.merge([make(["Größe", "Café"], ["1", "2"]), make([apart("Café"), apart("Größe")], ["4", "3"])])
    assert [row[:2] for row in merged.rows] == [["1", "2"], ["3", "4"]]
    assert wrapper.extract(html=table(caption=apart("Zürich")), match="Zürich")


def test_a_pattern_of_a_rule_is_found_in_either_form(write):
    for pattern in (r"^\(Q1\) é", "^（Ｑ１）"):
        rules = write("my.rules", f'title mine: when caption ~ /{pattern}/ use "Found"')
        assert wrapper.extract(html=table(caption=apart("（Ｑ１） é")), rules=rules)[0].title == "Found"
