"""The judgements of base.rules lie under every rule set, and each can be overruled."""

import pytest
from pages import SAMPLES, table

import wrapper

SPLIT_LABELS = """<table><tr><th colspan=2>Farm<th>Tonnes<th>Price
    <tr><td>Alby<td><td>120<td>4 <tr><td><td>Brill<td>85<td>5 <tr><td>Corve<td><td>64<td>6</table>"""
TWO_BOATS = "<table><tr><th>Name<td>Curlew<td>Dunlin<tr><th>Berths<td>4<td>2<tr><th>Hull<td>oak<td>larch</table>"
BY_YEAR = table(["Farm", "Crop", "2030", "2031"], [["Alby", "Oats", "1", "2"], ["Brill", "Rye", "3", "4"]])
MARKED = table().replace("Alby", "Alby<sup>[1]</sup>").replace("Brill", "Brill<sup><a href=#n>2</a></sup>")


@pytest.mark.parametrize(
    ("markup", "common", "change", "shape", "before", "after"),
    [
        (SPLIT_LABELS, "indent mine: use none", "combine mine: use apart", "flat", "Brill|85|5", "|Brill|85|5"),
        (TWO_BOATS, "kind mine: use vertical", "transpose mine: use one-record", "flat", "Dunlin|2|larch", None),
        (BY_YEAR, "kind mine: use matrix", "unpivot mine: use value", "relational", "Alby|Oats|2031|2", "Alby|2030|1"),
        (MARKED, "", "set linked_references = false", "flat", "Brill|Oats|85", "Brill^2|Oats|85"),
    ],
    ids=["combine", "transpose", "unpivot", "references"],
)
def test_a_rule_overrules_a_base_judgement(write, markup, common, change, shape, before, after):
    def second_row(text):
        (found,) = wrapper.extract(html=markup, rules=write("my.rules", text), shape=shape)
        return "|".join(found.rows[1]) if len(found.rows) > 1 else None

    assert (second_row(common), second_row(f"{common}\n{change}")) == (before, after)


def test_a_file_that_extends_nothing_stands_on_the_base_rules(write):
    rules = write("my.rules", "extends nothing\nvalidity all: accept\nheader first: use rows 1")
    assert wrapper.extract(html=MARKED, rules=rules)[0].rows[0][0] == "Alby"


def test_a_copy_of_the_base_rules_changes_nothing(run, tmp_path):
    run("rules", "init", "copy.rules", "--copy", "base")
    assert "combine spanned" in (tmp_path / "copy.rules").read_text("utf-8")
    for page in SAMPLES.glob("*.html"):
        assert wrapper.extract(page, tmp_path / "copy.rules", "relational") == wrapper.extract(page, shape="relational")


def test_a_rule_reads_a_setting_as_the_caller_changed_it(write):
    rules = write("my.rules", 'title mine: use "a" + setting.separator + "b"')
    assert wrapper.extract(html=table(), rules=rules)[0].title == "a.b"
    assert wrapper.extract(html=table(), rules=rules, separator="/")[0].title == "a/b"


def test_a_loaded_file_is_kept_until_it_or_its_parent_is_edited(write):
    write("parent.rules", 'title mine: use "One"')
    path = write("my.rules", 'extends "parent.rules"')
    assert wrapper.load_rules(path) is wrapper.load_rules(path)
    write("parent.rules", 'title mine: use "Two"')
    assert wrapper.extract(html=table(), rules=path)[0].title == "Two"
