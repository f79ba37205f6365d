"""When tables of blocks are given, under which numbers, and how a rule names or pins one."""

import json

import pytest
from pages import COLUMNS, ROWS, page, table

import wrapper

NAMES = ["Length", "Beam", "Weight"]
SPECS = "<h2>Skiff</h2><dl><dt>Length<dd>5.2 m<dt>Beam<dd>1.8 m<dt>Weight<dd>310 kg</dl>"
MENU = "<table class=toc><tr><td><a href=a>Home</a><tr><td><a href=b>Shop</a></table>"


def cards(rows=ROWS):
    items = [
        f"<li><a href=x><h3>{a}</h3></a><p>Grows <i>{b}</i>, <i>{c}</i> tonnes of it.</p></li>" for a, b, c in rows
    ]
    return f"<ul class=farms>{''.join(items)}</ul>"


def found(*parts, **options):
    return [(one.index, one.columns) for one in wrapper.extract(html=page(*parts), **options)]


def test_blocks_are_given_only_where_there_is_no_data_table():
    assert found(SPECS) == [(1, NAMES)]
    assert found(SPECS, MENU) == [(2, NAMES)]
    assert found(SPECS, table()) == [(1, COLUMNS)]
    assert found(SPECS, blocks_if_none=False) == []


def test_blocks_are_numbered_after_all_other_tables():
    rows = ["".join(f"<i role=cell>{text}</i>" for text in row) for row in [COLUMNS, *ROWS[::-1]]]
    grid = "<div role=table>" + "".join(f"<div role=row>{row}</div>" for row in rows) + "</div>"
    tables = found(SPECS, grid, f"<!-- {table()} -->", table(), blocks=True, comments=True)
    assert tables == [(1, COLUMNS), (2, COLUMNS), (3, COLUMNS), (4, NAMES)]


def test_a_number_asks_for_blocks(run, write):
    write("page.html", page(SPECS, table()))
    assert run("extract", "page.html", "--table", 2, "--format", "csv").stdout.splitlines()[0] == ",".join(NAMES)


def test_other_rule_sets_give_no_blocks_unasked(write):
    assert found(SPECS, rules="published") == []
    # As a full copy of the rules of 1.0 does, this stands on the base rules alone.
    own = write("own.rules", "extends nothing\nvalidity all: accept\nkind all: use vertical\nheader all: use columns 1")
    assert found(SPECS, rules=own) == []
    assert found(SPECS, rules=own, blocks=True) == [(1, NAMES)]


def test_a_generated_wrapper_finds_its_blocks_beside_a_new_table(run, write):
    write("page.html", page(SPECS))
    run("generate", "page.html", "-o", "skiff.rules")
    write("later.html", page(table(), SPECS.replace("310", "295")))
    result = run("extract", "later.html", "--rules", "skiff.rules", "--format", "csv", "--strict")
    assert result.stdout.splitlines() == ["Length,Beam,Weight", "5.2 m,1.8 m,295 kg"]


def test_a_rule_names_rows_and_cells(write):
    rules = write("my.rules", 'find farms: use rows ".farms li" cells "h3, i"\nheader none: use none')
    assert found(cards(), blocks=True) == []
    tables = wrapper.extract(html=page(cards(), table()), rules=rules)
    assert [one.index for one in tables] == [1, 2]
    assert tables[1].rows == ROWS


@pytest.mark.parametrize(("scope", "sizes"), [("", [5]), ('table ".farms"', [3, 2])])
def test_a_selector_for_the_table_gives_one_for_each_match(write, scope, sizes):
    rules = f'find farms: use {scope} rows "li" cells "h3, i"\nkind all: use horizontal\nheader none: use none'
    html = page(cards(), cards([["Dunn", "Wheat", "210"], ["Esk", "Peas", "19"]]))
    assert [len(one.rows) for one in wrapper.extract(html=html, rules=write("my.rules", rules))] == sizes


def test_named_rows_are_not_found_again_as_blocks(write):
    specs = "<dl><div><dt>Length<dd>5.2 m</div><div><dt>Beam<dd>1.8 m</div><div><dt>Weight<dd>310 kg</div></dl>"
    rules = write("my.rules", 'find specs: use rows "dl > div" cells "dt, dd"')
    assert found(specs, rules=rules, blocks=True) == [(1, NAMES)]


def test_explain_shows_the_selectors(run, write):
    write("page.html", page(cards()))
    write("my.rules", 'find farms: use rows "li" cells "h3, i"')
    [explained] = json.loads(run("explain", "page.html", "--rules", "my.rules", "--format", "json").stdout)
    assert explained["decisions"][0]["outcome"] == 'rows "li" cells "h3, i"'


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('use rows "li[" cells "i"', "1:18: this is no CSS selector"),
        ('use table "" rows "li" cells "i"', "1:19: this is no CSS selector"),
        ('when rows > 1 use rows "li" cells "i"', "takes no condition"),
        ('use rows "li"', "expected 'cells'"),
    ],
)
def test_a_wrong_find_rule_is_refused(write, rule, message):
    with pytest.raises(wrapper.RuleError, match=message):
        wrapper.load_rules(write("my.rules", f"find x: {rule}"))


def test_facts_that_bars_part_are_a_table_after_the_others():
    facts = {"Calories": "284 kcal", "Protein": "12 g", "Fat": "9 g", "Sodium": "410 mg", "Sugar": "6 g"}
    spans = [f"<span><span class=label>{name}: </span><span>{value}</span></span>" for name, value in facts.items()]
    nutrition = f"<h3>Nutrition</h3><div class=nutrition>{'<span> | </span>'.join(spans)}</div>"
    assert found(nutrition, SPECS) == [(1, NAMES), (2, list(facts))]


def test_values_in_one_box_beside_a_label_are_cells():
    lines = [["Download", "75 Mbps", "300 Mbps", "940 Mbps"], ["Upload", "20", "50", "110"], ["Fee", "£9", "£8", "£7"]]
    rows = [f"<div><div>{label}</div><div><div>{'</div><div>'.join(rest)}</div></div></div>" for label, *rest in lines]
    rules = wrapper.load_rules(
        text="validity all-blocks: accept\nkind all-blocks: use horizontal\nheader mine: use none"
    )
    assert wrapper.extract(html=page(f"<div>{''.join(rows)}</div>"), rules=rules)[0].rows == lines
