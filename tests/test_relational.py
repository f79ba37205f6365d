"""The relational shape cuts no label and no name, and repeats no amount."""

import json
import random
import re

import pytest
from pages import page, table

import wrapper

REPEATED = "a list was split into rows, and the amounts beside it are repeated; do not add them up"
LABELS = [
    "Property and equipment, net",
    "Ropes, blocks and tackle",
    "Selling, general and administrative",
    "Oars, poles, hooks",
    "Research and development",
    "Wages; casual",
    "Barns<br>Sheds",
    "Rent",
    "土地、建物、機械",
]
NAMES = ["Marsh, Ada", "Reed, Tom", "Holt and Sons", "Eyre, Dunn, Ltd", "Ivy Grange, Jr", "Albany, NY", "Corve, Inc"]
ITEMS = ["oak", "ash", "elm", "fir", "yew", "larch", "teak"]
AMOUNTS = ["{}", "{:,}", "${:,}", "({:,})", "-{}", "{}.5", "{} kg", "{}%", "€ {}", "USD {:,}", "{}^a"]
LISTS = {
    "commas": ", ".join,
    "semicolons": "; ".join,
    "and": lambda items: f"{', '.join(items[:-1])} and {items[-1]}",
    "lines": "<br>".join,
    "paragraphs": lambda items: "".join(f"<p>{item}</p>" for item in items),
    "ul": lambda items: f"<ul><li>{'<li>'.join(items)}</ul>",
    "ol": lambda items: f"<ol><li>{'<li>'.join(items)}</ol>",
}


def markup(columns, rows):
    body = "".join("<tr><td>" + "<td>".join(row) for row in rows)
    return f"<table><tr><th>{'<th>'.join(columns)}{body}</table>"


def ruled(write, kind):
    return wrapper.load_rules(
        write("my.rules", f"validity mine: accept\nkind mine: use {kind}\nheader mine: use rows 1")
    )


def random_rows(chance, as_list, amounts):
    """A label, a name and a list, and then amounts of which no two are equal."""
    labels, form = chance.sample(LABELS, chance.randint(2, 6)), chance.choice(AMOUNTS)
    numbers = iter(chance.sample(range(3000, 900_000), amounts * len(labels)))
    return [
        [label, chance.choice(NAMES), as_list(chance.sample(ITEMS, chance.randint(3, 4)))]
        + [form.format(next(numbers)) for _ in range(amounts)]
        for label in labels
    ]


@pytest.mark.parametrize("form", LISTS)
@pytest.mark.parametrize("kind", ["horizontal", "matrix"])
def test_no_amount_is_repeated(write, kind, form):
    chance, rules = random.Random(form), ruled(write, kind)
    for _ in range(15):
        rows = random_rows(chance, LISTS[form], 2)
        html = markup(["Item", "Maker", "Woods", "Bought", "Sold"], rows)
        (found,) = wrapper.extract(html=html, rules=rules, shape="relational")
        amounts = [value for row in found.rows for value in row if re.search(r"\d", value)]
        assert sorted(amounts) == sorted(value for row in rows for value in row[3:]), html
        assert not found.warnings, html


@pytest.mark.parametrize("form", ["lines", "ul", "semicolons"])
def test_the_amounts_in_a_list_are_not_repeated_for_the_items_of_another(write, form):
    rows = [[boat, LISTS[form](ITEMS[:3]), LISTS[form](["$31", "$32", "$33"])] for boat in ("Curlew", "Dunlin")]
    html = markup(["Boat", "Woods", "Costs"], rows)
    (found,) = wrapper.extract(html=html, rules=ruled(write, "horizontal"), shape="relational")
    assert str(found.rows).count("$31") == 2


def test_a_rule_that_splits_beside_amounts_is_warned_of(write):
    rules = write("my.rules", 'split mine: when column.title == "Woods" use rows at /, /')
    html = table(["Boat", "Woods", "Cost"], [["Curlew", "oak, ash", "$30"], ["Dunlin", "larch", "$20"]])
    assert wrapper.extract(html=html, rules=rules, shape="relational")[0].warnings == [REPEATED]


@pytest.mark.parametrize("form", LISTS)
@pytest.mark.parametrize("amounts", [0, 1])
def test_no_label_and_no_name_is_cut(write, amounts, form):
    chance, rules = random.Random(form), ruled(write, "horizontal")
    for _ in range(15):
        rows = random_rows(chance, LISTS[form], amounts)
        html = markup(["Item", "Maker", "Woods", *["Cost"] * amounts], rows)
        (found,) = wrapper.extract(html=html, rules=rules, shape="relational")
        assert {(label, name) for label, name, *_ in found.rows} == {
            (label.replace("<br>", " "), name) for label, name, *_ in rows
        }, html
        if not amounts:
            assert {row[2] for row in found.rows} <= set(ITEMS) and not found.warnings, html


@pytest.mark.parametrize("woods", ["oak, ash, elm,", "oak; ash; elm;", "oak、ash、elm、", "oak<br>ash<br>elm<br>"])
def test_a_separator_at_the_end_leaves_no_stub(write, woods):
    html = markup(["Boat", "Woods"], [["Curlew", woods], ["Dunlin", "larch"]])
    (found,) = wrapper.extract(html=html, rules=ruled(write, "horizontal"), shape="relational")
    assert [wood for _, wood in found.rows] == ["oak", "ash", "elm", "larch"]


def test_a_likely_cross_tab_that_is_left_wide_is_warned_of(run, write):
    rows = [["Curlew", "41", "52", "37"], ["Dunlin", "42", "55", "35"], ["Avocet", "43", "58", "33"]]
    write("boats.html", page(table(["Boat", "Ansay", "Brough", "Corran"], rows)))
    command = "extract", "boats.html", "--format", "json", "--strict"
    run(*command)
    said = run(*command, "--shape", "relational", status=1).stderr
    assert "may be a cross-tab, and is left wide" in said
    write("my.rules", re.search("`(.*)`", said)[1])
    (long,) = json.loads(run(*command, "--shape", "relational", "--rules", "my.rules").stdout)
    assert len(long["rows"]) == 9 and long["rows"][0] == ["Curlew", "Ansay", "41"]


@pytest.mark.parametrize(
    ("columns", "rows"),
    [
        (
            ["Item", "Store"],
            [["Ropes, blocks and tackle", "Loft"], ["Oars, poles, hooks", "Shed"], ["Sails 1990–95", "Shed"]],
        ),
        (
            ["Boat", "Maker"],
            [["Curlew", "Ada Marsh, Tom Reed, Ivy Holt"], ["Dunlin", "Holt and Sons"], ["Tern", "Eyre, Ada"]],
        ),
        (["Boat", "Woods", "Cost"], [["Curlew", "oak, ash, elm", "2000"], ["Dunlin", "larch", "1950"]]),
    ],
    ids=["a range among labels", "names beside a list", "amounts that look like years"],
)
def test_these_stay_whole(write, columns, rows):
    rules = write("my.rules", "validity all: accept\nkind all: use horizontal")
    assert wrapper.extract(html=table(columns, rows), rules=rules, shape="relational")[0].rows == rows


def test_a_lone_item_loses_its_closing_separator():
    markup = table(["Boat", "Woods", "Port"], [["Curlew", "oak, ash, elm", "Ansay"], ["Dunlin", "larch,", "Dene"]])
    assert wrapper.extract(html=markup, shape="relational")[0].rows[-1] == ["Dunlin", "larch", "Dene"]
