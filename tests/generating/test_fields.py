"""Wrappers that are learned from example values."""

import random
import warnings

import pytest
from pages import SAMPLES
from teaching import learn, linked, page, read

import wrapper

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")

SHOP = SAMPLES / "shop"

# Each is filled with a value, and then with another.
PLACES = {
    "class": '<span class="maker">{}</span>',
    "id": '<div id="maker">{}</div>',
    "terms": "<dl><dt>Size<dd>Large<dt>Maker<dd>{}<dt>Age<dd>Old</dl>",
    "cells": "<table><tr><td>Size<td>Large<tr><td>Maker<td>{}</table>",
    "bold label": "<p><b>Size:</b> Large<br><b>Maker:</b> {}<br><b>Age:</b> Old</p>",
    "label in the text": "<ul><li>Size: Large<li>Maker: {}</ul>",
    "Japanese label": "<ul><li>寸法：大<li>製造元：{}</ul>",
    "heading": "<h3>Size</h3><p>Large</p><h3>Maker</h3><p>{}</p>",
    "part of a text": '<p class="by">Made by {} (since 1931)</p>',
    "beside an element": '<p class="by">{} <small>verified</small></p>',
    "attribute": '<img class="logo" alt="{}" src="a.png">',
    "meta": '<meta property="product:brand" content="{}">',
    "microdata": '<div itemscope itemtype="https://schema.org/Product"><meta itemprop="brand" content="{}"></div>',
    "JSON-LD": linked(brand={"@type": "Brand", "name": "@@"}).replace("{", "{{").replace("}", "}}").replace("@@", "{}"),
    "hidden": '<div hidden><span class="maker">{}</span></div>',
    "aside": '<aside><span class="maker">{}</span></aside>',
    "place alone": "<div><div>Large</div><div>{}</div><div>Old</div></div>",
}


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
def test_a_value_is_found_wherever_it_stands(place):
    first, other = (
        page(f"<h1>{name}</h1>{place.format(maker)}") for name, maker in (("Pot", "Marten"), ("Pan", "A & B"))
    )
    table = read(other, learn(first, {"name": "Pot", "maker": "Marten"}))
    assert (table.records(), table.doubts) == ([{"name": "Pan", "maker": "A & B"}], [])


ROWS = {
    "terms": ("<dl>{}</dl>", "<dt>{}</dt><dd>{}</dd>"),
    "cells": ("<table>{}</table>", "<tr><th>{}</th><td>{}</td></tr>"),
    "spans": ("<div>{}</div>", '<div class="row"><span class="k">{}</span><span class="v">{}</span></div>'),
    "lines": ("<p>{}</p>", "<b>{}:</b> {}<br>"),
    "texts": ("<p>{}</p>", "{}: {}<br>"),
    "paragraphs": ("<div>{}</div>", "<p><b>{}:</b> {}</p>"),
}


@pytest.mark.parametrize("markup", ROWS.values(), ids=ROWS)
@pytest.mark.parametrize("rows", [{"Size": "Small", "Age": "New"}, {"Maker": "", "Age": "New"}, {"Age": "New"}])
def test_a_field_that_a_page_lacks_is_blank(markup, rows):
    def sheet(name, rows):
        return page(f"<h1>{name}</h1>" + markup[0].format("".join(markup[1].format(*row) for row in rows.items())))

    first = sheet("Pot", {"Size": "Large", "Maker": "Marten", "Age": "Old"})
    rules = learn(first, {"name": "Pot", "maker": "Marten", "age": "Old"})
    assert read(sheet("Pan", rows), rules).records() == [{"name": "Pan", "maker": "", "age": "New"}]


def test_the_price_of_a_related_product_is_not_taken():
    rules = learn(
        page('<main><h1>Pot</h1><b class="sku">P-17</b> <i class="price">$4</i></main>'),
        {"n": "Pot", "s": "P-17", "p": "$4"},
    )
    related = '<div class="related-items"><a href="lid">Lid</a><i class="price">$1</i></div>'
    assert read(page(f'<main><h1>Pan</h1><b class="sku">P-18</b>{related}</main>'), rules).rows == [["Pan", "P-18", ""]]


@pytest.mark.parametrize("typed", ["baker's  POT – 2 l", "Baker’s pot - 2l", " “Baker's pot – 2 l” "])
def test_an_example_matches_as_people_type_it(typed):
    first = page("<h1>Baker’s <em>pot</em> –&nbsp;2 l</h1>")
    assert read(first, learn(first, {"name": typed})).rows == [["Baker’s pot – 2 l"]]


def test_a_value_may_run_over_several_elements():
    def text(*paragraphs):
        return page('<div class="about"><h2>About</h2>' + "".join(f"<p>{one}</p>" for one in paragraphs) + "</div>")

    rules = learn(text("It boils.", "It sings."), {"about": "It boils. It sings."})
    assert read(text("It digs.", "It lasts.", "It shines."), rules).rows == [["It digs. It lasts. It shines."]]


def test_a_list_goes_on_under_several_headings_and_gives_rows():
    def recipe(name, *groups):
        lists = (f"<h3>Part</h3><ul>{''.join(f'<li>{item}' for item in group)}</ul>" for group in groups)
        return page(f'<h1>{name}</h1><div class="needs">{"".join(lists)}</div><ul><li>Print</ul>')

    rules = learn(recipe("Bread", ["Rye", "Salt"]), {"name": "Bread", "needs": ["Rye", "Salt"]})
    other = recipe("Pie", ["Flour", "Lard, cold"], ["Pears"])
    assert read(other, rules).rows == [["Pie", "Flour\nLard, cold\nPears"]]
    assert read(other, rules, shape="relational").rows == [["Pie", "Flour"], ["Pie", "Lard, cold"], ["Pie", "Pears"]]


def test_a_list_may_be_one_text():
    rules = learn(page("<p>Tags: tin, steel</p>"), {"tags": ["tin", "steel"]})
    assert read(page("<p>Tag: ash</p>"), rules).rows == [["ash"]]
    assert read(page("<p>Tags: ash, oak, elm</p>"), rules).rows == [["ash\noak\nelm"]]


def test_the_wrapper_outlasts_a_redesign():
    first = page(
        '<h1 class="css-1x9k2p">Pot</h1><p><b>Maker:</b> Marten</p><p class="a1">$4</p>',
        linked(name="Pot", offers={"price": "4.00"}),
    )
    rules = learn(first, {"name": "Pot", "maker": "Marten", "price": "4.00"})
    later = page(
        "<header><h2>Pan</h2></header><dl><dt>Maker<dd>Tilth</dl>", linked(name="Pan", offers=[{"price": 7.5}])
    )
    assert read(later, rules).rows == [["Pan", "Tilth", "7.5"]]


def test_examples_of_two_layouts_give_an_address_for_each():
    old, new = '<h1>Pot</h1><b class="cost">$4</b>', '<h1>Pan</h1><i class="amount">$7</i>'
    rules = learn([page(old), page(new)], {"name": "Pot", "price": "$4"}, {"name": "Pan", "price": "$7"})
    assert [read(page(one.replace("$", "$1")), rules).rows[0][1] for one in (old, new)] == ["$14", "$17"]


def test_addresses_that_disagree_give_a_doubt():
    rules = learn(page("<h1>Pot</h1>", linked(name="Pot")), {"name": "Pot"})
    table = read(page("<h1>Pan</h1>", linked(name="Lid")), rules)
    assert table.doubts == ["the field 'name' has 'Lid', but 'Pan' at another of its addresses"]


def test_a_value_that_is_not_on_the_page_names_the_nearest_text():
    with pytest.raises(wrapper.ExpectationError, match=r"'Coper kettle'.* the nearest text is 'Copper kettle'"):
        wrapper.generate(SHOP / "kettle.html", examples=[{"name": "Coper kettle"}])


def test_an_ambiguous_value_asks_for_a_second_page():
    first, second = (page(f"<p>Serves: {one}</p><p>Rating: 4</p>") for one in (4, 6))
    with pytest.raises(wrapper.ExpectationError, match=r"two places .* give a second page"):
        learn(first, {"people": "4"})
    assert read(
        page("<p>Rating: 5</p><p>Serves: 2</p>"), learn([first, second], {"people": 4}, {"people": 6})
    ).rows == [["2"]]


def test_a_page_of_another_template_is_refused():
    text = wrapper.generate(SHOP / "kettle.html", examples=[{"name": "Copper kettle", "price": "$42.00"}])
    for other in (SHOP / "index.html", SAMPLES / "products" / "withdrawn.html", SAMPLES / "harvest.html"):
        with pytest.raises(wrapper.ExpectationError, match="cannot find the fields"):
            wrapper.extract(other, wrapper.load_rules(text=text))


def test_fields_get_types_and_units():
    text = wrapper.generate(SHOP / "kettle.html", examples=[{"price": "$42.00", "weight": "1.2 kg"}])
    [table] = wrapper.extract(SHOP / "lamp.html", wrapper.load_rules(text=text))
    assert [(float(cell.value), cell.unit) for cell in table.cells[0]] == [(18.5, "$"), (0.8, "kg")]


GOODS = [("Pot", "$4"), ("Pan", "$7"), ("Lid", "$1"), ("Jug", "$9"), ("Cup", "$2")]
LISTS = {
    "cards": '<div class="card"><h3>{}</h3><span class="price">{}</span></div>',
    "bare items": "<div><div>{}</div><div>{}</div></div>",
    "one text": "<p>{} – {}</p>",
    "runs": "<h3>{}</h3><p>{}</p>",
    "terms": "<dt>{}</dt><dd>{}</dd>",
}
RECORDS = [{"name": name, "price": price} for name, price in GOODS]


@pytest.mark.parametrize("record", LISTS.values(), ids=LISTS)
def test_two_records_give_all(record):
    html = page(
        f"<div><a href=a>Home</a></div><section>{''.join(record.format(*one) for one in GOODS)}</section><p>Thanks"
    )
    assert read(html, learn(html, RECORDS[:2])).records() == RECORDS


def test_records_are_found_in_every_row_of_a_grid_and_a_lacking_value_is_blank():
    cards = [LISTS["cards"].format(*one) for one in GOODS]
    cards[3] = '<div class="card"><h3>Jug</h3></div>'
    html = page("".join(f'<div class="line">{"".join(cards[at : at + 2])}</div>' for at in (0, 2, 4)))
    for examples in (RECORDS[:2], RECORDS[1:3], RECORDS[:1]):
        assert read(html, learn(html, examples)).rows == [*map(list, GOODS[:3]), ["Jug", ""], ["Cup", "$2"]]


def test_a_row_of_titles_is_no_record():
    html = page(
        "".join(LISTS["bare items"].format(*one) for one in [("Item", "Price"), *GOODS]).join(["<main>", "</main>"])
    )
    assert read(html, learn(html, RECORDS[:2])).records() == RECORDS


def test_a_link_is_given_whole_and_without_its_secret():
    html = page("".join(f'<li><a href="/p/{name}?token=hush">{name}</a>' for name, _ in GOODS).join(["<ul>", "</ul>"]))
    examples = [{"name": name, "link": f"/p/{name}?token=hush"} for name, _ in GOODS[:2]]
    text = wrapper.generate(html=html, examples=[examples], base_url="https://example.org/all?token=hush")
    link = read(html, wrapper.load_rules(text=text), base_url="https://example.org/all?token=hush").rows[4][1]
    assert link.startswith("https://example.org/p/Cup?token=") and "hush" not in link + text


@pytest.mark.parametrize("seed", range(25))
def test_a_page_s_text_stays_text_in_the_wrapper(seed):
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices("abcxyz\"'\\/#[](){}*+?.$|é語", k=5)) + chance.choice("klm") * 3

    label, prefix, name, first, second = (word() for _ in range(5))
    template = f"<h1>Pot</h1><dl><dt>{label}<dd>{prefix} = @</dl>"
    with warnings.catch_warnings(action="ignore"):
        rules = learn(page(template.replace("@", first)), {name: first})
    assert read(page(template.replace("@", second)), rules).records() == [{name: second}]


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ("Pot", "examples is a list"),
        ([], "no value"),
        ([{"name": ""}], "no example gives a value for 'name'"),
        ([{"name": {"a": 1}}], "neither a text nor a list"),
        (["Pot"], "maps the name"),
        ([{"name": "Pot"}, {"name": "Pan"}], "2 examples for 1 page"),
    ],
)
def test_faulty_examples_are_refused(examples, message):
    with pytest.raises(wrapper.OptionError, match=message):
        wrapper.generate(html=page("<h1>Pot</h1>"), examples=examples)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('at "h1"', "name the field first"),
        ('field "a"', "say where each field is"),
        ('each "li"', "say where each field is"),
        ('field "a" first', "follows an address"),
        ('field "a" at "[["', "no CSS selector"),
        ('field "a" key "b" attribute "c"', "does not go with 'key'"),
        ('field "a" at "b" take "c"', "does not go with 'at'"),
        ('field "a" at "b" first first', "already"),
        ('field "a" at "b" field "A" at "c"', "a name of its own"),
        ('field "a" at "b" each "li"', "the first line"),
        ('when true field "a" at "b"', "takes no condition"),
    ],
)
def test_a_faulty_rule_is_refused(lines, message):
    with pytest.raises(wrapper.RuleError, match=message):
        wrapper.load_rules(text=f"fields mine: {lines}")


CSV = 'page,name,features\nkettle.html,Copper kettle,"Whistles\nHolds 1.7 l"\nspade.html,Border spade,Ash handle\n'
SAVED = {
    "plain": CSV.encode(),
    "semicolons": CSV.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
    "tabs in UTF-16": CSV.replace(",", "\t").encode("utf-16"),
    "a title and empty rows": ("Beispiele für März,,\n,,\n" + CSV.replace("page", "Page ") + "\n,,\n").encode("cp1252"),
    "bare names": CSV.replace(".html", "").replace("kettle,C", "KETTLE,C").encode(),
    "a frame with its index": (
        "," + CSV.replace("page", "file").replace("\nk", "\n0,k").replace("\ns", "\n1,s")
    ).encode(),
    "spaces, and a row twice": (CSV + "spade.html,Border spade,Ash handle").replace(",", ", ").encode(),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_of_examples_is_read_as_people_save_it(run, write, saved):
    run("generate", SHOP, "--examples", write("examples.csv", saved), "-o", "shop.rules", "--strict")
    result = run("extract", SHOP / "crate.html", "--rules", "shop.rules", "--format", "csv")
    assert result.stdout.splitlines() == ["name,features", 'Apple crate,"Stacks', 'Untreated pine"']


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "needs a row of titles"),
        ("page,name\nketle.html,Pot", "did you mean 'kettle.html'"),
        ("page,name\nkettle.html,Pot, large", "under no title"),
        ("page,name,Name\nkettle.html,a,b", "two columns of one name"),
        (",file\n0", "error:"),
        (b"PK\x03\x04\x14\x00", "save the examples as CSV"),
        (b"page,price\nkettle.html,Pr\xe8s de \xa340", "is not in UTF-8"),
    ],
)
def test_a_faulty_file_of_examples_names_its_fault(run, write, content, message):
    assert message in run("generate", SHOP, "--examples", write("examples.csv", content), status=1).stderr


def test_two_pages_of_a_file_of_examples_may_have_the_same_record(run, write):
    pages = [
        write(f"{name}.html", page(f'<ul><li class="tree">{name}<li class="tree">{last}</ul>'))
        for name, last in (("Ash", "Elm"), ("Oak", "Yew"))
    ]
    examples = write("examples.csv", "page,name\nAsh.html,Ash\n,Elm\nOak.html,Oak\n,Elm\n")
    assert "'Elm'" in run("generate", *pages, "--examples", examples, status=1).stderr


def test_an_update_adds_an_address_and_keeps_the_old_pages_and_the_user_s_lines(write):
    old, new = (
        page('<div class="item"><h1>Pot</h1><b class="cost">$4</b></div>'),
        page('<h1>Pan</h1><i class="sum">$7</i>'),
    )
    text = wrapper.generate(html=old, examples=[{"name": "Pot", "price": "$4"}]) + "# Mine.\n"
    path = write("shop.rules", text)
    path.write_text(wrapper.generate(html=new, examples=[{"price": "$7"}], update=path))
    assert [read(one, path).rows for one in (old, new)] == [[["Pot", "$4"]], [["Pan", "$7"]]]
    assert path.read_text().endswith("# Mine.\n")
    assert wrapper.generate(html=new, examples=[{"price": "$7"}], update=path) == path.read_text()


def test_an_update_takes_out_an_address_that_was_right_by_chance(write):
    path = write(
        "shop.rules", wrapper.generate(html=page("<h1>Pot</h1>", linked(name="Pot")), examples=[{"name": "Pot"}])
    )
    later = page("<h1>Pan</h1>", linked(name="Pan, 20% off"))
    path.write_text(wrapper.generate(html=later, examples=[{"name": "Pan"}], update=path))
    assert (read(later, path).rows, read(later, path).doubts) == ([["Pan"]], [])
    assert '# key "Product.name"' in path.read_text()


BRANDED = page("<main class=item><h1>Pot</h1><p>Maker: <b class=tag>Marten</b></p></main>")
UNBRANDED = page("<main class=item><h1>Pan</h1><p>Colour: <b class=tag>Red</b></p></main>")
BY_CLASS = 'extends "default"\nfields mine:\n    field "name"\n        at "h1"\n    field "maker"\n        at ".tag"\n'


@pytest.mark.parametrize(
    ("spare", "pages", "examples"),
    [
        ('        after "Maker"\n', [UNBRANDED], [{"maker": ""}]),
        ("", [UNBRANDED, BRANDED], [{"maker": None}, {"maker": "Marten"}]),
    ],
    ids=["a spare address is left", "a new one is learned"],
)
def test_an_update_learns_that_a_page_lacks_a_field(write, spare, pages, examples):
    path = write("shop.rules", BY_CLASS + spare)
    assert read(UNBRANDED, path).rows == [["Pan", "Red"]]
    path.write_text(wrapper.generate(html=pages, examples=examples, update=path))
    assert [read(one, path).rows for one in (BRANDED, UNBRANDED)] == [[["Pot", "Marten"]], [["Pan", ""]]]


def test_an_update_leaves_no_field_without_an_address(write):
    path = write("shop.rules", BY_CLASS)
    with pytest.raises(wrapper.ExpectationError, match="give also a page that has the field"):
        wrapper.generate(html=UNBRANDED, examples=[{"maker": ""}], update=path)
    with pytest.raises(wrapper.OptionError, match="no example gives a value for 'size'"):
        wrapper.generate(html=UNBRANDED, examples=[{"size": ""}], update=path)


def test_an_update_follows_a_list_to_its_new_markup(write):
    old, new = (
        page("".join(LISTS["cards"].replace("card", name).format(*one) for one in GOODS)) for name in ("card", "tile")
    )
    path = write("list.rules", wrapper.generate(html=old, examples=[RECORDS[:2]]))
    path.write_text(wrapper.generate(html=new, examples=[RECORDS[:2]], update=path))
    assert read(old, path).records() == read(new, path).records() == RECORDS


def test_fields_join_a_pinned_sheet_and_an_update_adds_to_them(write):
    products = SAMPLES / "products"
    path = write(
        "both.rules", wrapper.generate(products / "kettle.html", examples=[{"name": "Copper kettle"}], table=1)
    )
    path.write_text(wrapper.generate(products / "kettle.html", examples=[{"shop": "Valley hardware"}], update=path))
    with warnings.catch_warnings(action="ignore"):
        [table] = wrapper.extract(products / "spade.html", path)
    assert table.rows == [["Border spade", "Tilth", "1.9 kg", "", "", "", "Valley hardware"]]


def test_the_fields_that_vary_can_be_given_as_examples():
    pages = [SHOP / f"{name}.html" for name in ("spade", "kettle", "lamp")]
    found = wrapper.find_fields(pages)
    assert set(found[1]) == {"heading", "price", "Brand", "Weight", "features", "In stock from"}
    rules = wrapper.load_rules(text=wrapper.generate(pages, examples=found))
    assert wrapper.extract(SHOP / "twine.html", rules)[0].records()[0]["In stock from"] == "20 March 2031"


def test_the_report_says_where_each_value_came_from(run):
    run("generate", SHOP / "kettle.html", "--example", "brand=Marten", "-o", "shop.rules")
    report = run("report", SHOP / "lamp.html", "--rules", "shop.rules").stdout
    assert 'after "Brand", line 8' in report.replace("&quot;", '"')


def product(name, rest, after=""):
    return page(f'<div class="product"><h1>{name}</h1>{rest}</div>{after}')


@pytest.mark.parametrize(
    ("written", "price"),
    [
        ("<del>$30.00</del> <ins>$18.50</ins>", "$18.50"),
        ("CA$5.00", "CA$5.00"),
        ("$1.2M", "$1.2M"),
        ("1 299,00 €", "1 299,00 €"),
        ("1万2800円", "1万2800円"),
    ],
)
def test_an_amount_is_taken_whole_and_a_struck_one_not_at_all(written, price):
    rules = learn(product("Pot", '<p class="price">$42.00 incl. VAT</p>'), {"name": "Pot", "price": "$42.00"})
    assert read(product("Pan", f'<p class="price">{written} incl. VAT</p>'), rules).rows == [["Pan", price]]


def test_a_struck_price_may_be_a_field_of_its_own():
    sale = product("Pot", '<p class="price"><del>$50</del> <ins>$42</ins></p>')
    rules = learn(sale, {"name": "Pot", "price": "$42", "was": "$50"})
    assert read(product("Pan", '<p class="price">$7</p>'), rules).rows == [["Pan", "$7", ""]]


def test_a_price_outside_the_page_s_own_part_or_thing_is_not_taken():
    examples = {"name": "Pot", "price": "4.50", "code": "P-17"}
    first = product(
        "Pot", '<b class="price">4.50</b> <i class="code">P-17</i>', linked(name="Pot", offers={"price": "4.50"})
    )
    beside = '<div><b class="price">1.25</b></div>' + linked(name="Pan") + linked(name="Lid", offers={"price": "1.25"})
    assert read(product("Pan", '<i class="code">P-18</i>', beside), learn(first, examples)).rows == [
        ["Pan", "", "P-18"]
    ]


@pytest.mark.parametrize(
    "markup",
    [
        lambda pairs: "<table><tr>{}<tr>{}</table>".format(
            *("".join(f"<{tag}>{pair[at]}" for pair in pairs) for at, tag in enumerate(("th", "td")))
        ),
        lambda pairs: "".join(f"<div><div>{value}</div><div>{label}</div></div>" for label, value in pairs),
        lambda pairs: "".join(f"<div>{value} {label.lower()}</div>" for label, value in pairs),
    ],
    ids=["above", "after", "in the text"],
)
def test_a_label_may_stand_above_its_value_or_follow_it(markup):
    first = product("Oak", markup([("Beds", 3), ("Baths", 2), ("Floors", 1)]))
    rules = learn(first, {"name": "Oak", "beds": 3, "baths": 2, "floors": 1})
    assert read(product("Elm", markup([("Beds", 5), ("Floors", 4)])), rules).rows == [["Elm", "5", "", "4"]]


@pytest.mark.parametrize("line", ["<p>" + "<span>{}</span> " * 3, "<p>{} · {} · {}"], ids=["elements", "one text"])
def test_values_known_only_by_their_place_are_blank_if_one_is_missing(line):
    examples = {"name": "Cook", "code": "J-17", "firm": "Acme", "town": "Alby", "hours": "Full time"}
    rules = learn(product("Cook", "<p>Code: J-17</p>" + line.format("Acme", "Alby", "Full time")), examples)
    shorter = line.replace("<span>{}</span> ", "", 1).replace("{} · ", "", 1).format("Bistro", "Part time")
    assert read(product("Chef", "<p>Code: J-18</p>" + shorter), rules).rows == [["Chef", "J-18", "", "", ""]]


def test_the_first_items_give_a_list_under_several_headings():
    def recipe(*groups):
        return product(
            "Pie",
            "<h2>Needs</h2>"
            + "".join(f"<h3>{a}</h3><ul><li>{b}<li>{c}</ul>" for a, b, c in groups)
            + "<h2>Steps</h2><ol><li>Bake</ol>",
        )

    rules = learn(recipe(("Crust", "Flour", "Lard"), ("Filling", "Pears", "Honey")), {"needs": ["Flour", "Lard"]})
    assert read(recipe(("Dough", "Rye", "Salt"), ("Top", "Seeds", "Egg")), rules).rows == [["Rye\nSalt\nSeeds\nEgg"]]


def test_a_date_is_found_in_any_month():
    rules = learn(product("A", '<p class="by">Posted on May 3, 2031 by Ann</p>'), {"day": "May 3, 2031"})
    assert read(product("B", '<p class="by">Posted on 12 June 2030 by Bo</p>'), rules).rows == [["12 June 2030"]]


@pytest.mark.parametrize(
    ("shown", "typed"), [("$1,299.00", 1299), ("Café crème", "cafe creme"), ("30 × 40", "30 x 40")]
)
def test_an_example_may_be_typed_more_plainly(shown, typed):
    html = product("Pot", f'<p class="about">{shown}</p>')
    assert read(html, learn(html, {"about": typed})).rows == [[shown]]


def test_a_tag_with_a_colon_is_no_pseudo_class():
    first, other = (page(f"<div><p>By</p><o:p>{name}</o:p><o:p>!</o:p></div>") for name in ("Ann Lee", "Bo Ek"))
    assert read(other, learn(first, {"author": "Ann Lee"})).rows == [["Bo Ek"]]


def test_one_record_of_a_list_asks_for_a_second():
    html = page("".join(LISTS["cards"].format(*one) for one in GOODS))
    with pytest.warns(wrapper.WrapperWarning, match="give a second one"):
        learn(html, RECORDS[1])


def test_a_stale_price_in_the_metadata_gives_a_doubt():
    first = product("Pot", '<p class="price">$4.50</p>', linked(name="Pot", offers={"price": "4.50"}))
    rules = learn(first, {"name": "Pot", "price": "4.50"})
    assert "'3.25' at another" in read(first.replace("$4.50", "$3.25"), rules).doubts[0]


def test_a_term_goes_before_the_same_word_in_the_text_and_an_amount_loses_its_remarks():
    sheet = "<dl><dt>Town<dd>{}<dt>Price<dd>{}</dl>"
    rules = learn(product("Pot", sheet.format("Alby", "$4")), {"town": "Alby", "price": "$4"})
    other = product("Pan", sheet.format("Brill", "$7 and free shipping") + "<p>Town: any that you like</p>")
    assert read(other, rules).rows == [["Brill", "$7"]]
    assert read(product("Lid", sheet.format("Cley", "On request")), rules).rows == [["Cley", "On request"]]


def cards(*records, kinds=()):
    classes = [*kinds, *[""] * len(records)]
    items = (
        f'<li class="job {kind}">' + "".join(f'<p class="{name}">{text}</p>' for name, text in record.items())
        for record, kind in zip(records, classes, strict=False)
    )
    return page(f"<h1>Jobs</h1><ul>{''.join(items)}</ul>")


JOBS = [
    {"title": title, "farm": f"{title[::-1]} Farm", "town": f"{title}ton"} for title in ("Carter", "Drover", "Miller")
]


def test_an_optional_field_does_not_narrow_the_list_to_the_records_that_have_it():
    paid = [{**job, "pay": f"${pay}"} for job, pay in zip(JOBS, (40, 45), strict=False)]
    html = cards(*paid, *[JOBS[2]] * 6, kinds=["featured"] * 2)
    assert len(read(html, learn(html, paid)).rows) == 8


def test_a_record_with_few_fields_is_doubted():
    html = cards(*JOBS, {"title": "Insure your cart"})
    [doubt] = read(html, learn(cards(*JOBS), JOBS[:2])).doubts
    assert "'Insure your cart' has only 1 of the fields" in doubt


def test_a_blank_field_is_doubted_if_its_label_has_gained_a_word():
    body = "<h1>Pot</h1><dl><dt>Size<dd>Large<dt>{}<dd>$42<dt>Age<dd>Old</dl>"
    rules = learn(page(body.format("Price")), {"name": "Pot", "size": "Large", "price": "$42"})
    table = read(page(body.format("Sale price")), rules)
    assert table.rows == [["Pot", "Large", ""]]
    assert table.doubts == ["the field 'price' is left blank, but the page has the label 'Sale price'"]


@pytest.mark.parametrize(
    ("first", "example", "other", "value"),
    [
        ("<p class=size>1950 sq ft</p>", "1950", "<p class=size>2400 sq ft</p>", "2400"),
        ("<h2>Pot</h2>", "Pot", "<h2><span class=with-badge>Pan</span></h2>", "Pan"),
        ("<h2>Pot</h2>", "Pot", "<h2>Pan <span class=badge>New</span></h2>", "Pan"),
        ("<b class=price>$4</b>", "$4", "<s><b class=price>$9</b></s><b class=price>$7</b>", "$7"),
        (
            "<p><b>Uses:</b> <a>Tea</a> <a>Soup</a> <a class=more>more</a>",
            ["Tea", "Soup"],
            "<p><b>Uses:</b> <a>Jam</a> <a class=more>more</a>",
            "Jam",
        ),
    ],
)
def test_what_stands_beside_a_value_on_other_pages_stays_out(first, example, other, value):
    assert read(page(other), learn(page(first), {"field": example})).rows == [[value]]


def test_the_pieces_of_a_line_are_counted_from_the_left_if_its_end_comes_and_goes():
    lines = ["Alby · Northam · Part-time · $40", "Brill · Southam · Seasonal", "Cray · Eastham · Full-time"]
    pages = [page(f"<h1>Job</h1><p class=about>{line}</p>") for line in lines]
    assert read(pages[2], learn(pages[:2], {"town": "Northam"}, {"town": "Southam"})).rows == [["Eastham"]]


LABELS = {
    "a link in a term": "<tr><th><a href='/maker'>Maker</a></th><td>{}</td></tr>",
    "several texts": "<tr><th>Name of <a href='/maker'>maker</a></th><td>{}</td></tr>",
    "several texts in a cell": "<tr><td>Maker <small>(firm)</small></td><td>{}</td></tr>",
    "a footnote's mark": "<tr><th>Maker<sup>1</sup></th><td>{}</td></tr>",
    "a link for help": "<tr><th>Maker <a href='#help'>?</a></th><td>{}</td></tr>",
    "many words": "<tr><td>Name of the firm that made it</td><td>{}</td></tr>",
    "a digit": "<tr><td>Tier-1 maker</td><td>{}</td></tr>",
    "two header cells": "<tr><th>Maker</th><th>{}</th></tr>",
    "a heading": "<tr><td colspan=2><h4>Maker (<a href='/firms'>firm</a>)</h4>{}</td></tr>",
}


@pytest.mark.parametrize("row", LABELS.values(), ids=LABELS)
def test_a_label_leads_to_its_value_however_it_is_set(row):
    def sheet(name, *rows):
        plain = "<tr><td>{}</td><td>{}</td></tr>"
        rows = (one if isinstance(one, str) else plain.format(*one) for one in (("Age", "Old"), *rows))
        return page(f"<h1>{name}</h1><table>{''.join(rows)}</table>")

    first = sheet("Pot", ("Size", "Large"), row.format("Marten"))
    rules = learn(first, {"name": "Pot", "by": "Marten", "age": "Old"})
    assert read(sheet("Pan", row.format("Tilth"), ("Size", "Small")), rules).rows == [["Pan", "Tilth", "Old"]]
    assert read(sheet("Lid", ("Size", "Large"), ("Colour", "Red")), rules).rows == [["Lid", "", "Old"]]


def test_an_example_is_found_with_words_for_screen_readers_inside():
    text = '<p class="time">{}<span style="clip-path: inset(50%)"> minutes</span> <span>mins</span></p>'
    rules = learn(page(text.format(15)), {"time": "15 mins"})
    assert read(page(text.format(40)), rules).rows == [["40 mins"]]


def test_one_label_in_two_places_is_not_ambiguous():
    text = '<p><b>Calories:</b> <span class="value">{0}</span></p><dl><dt>CALORIES<dd>{0}</dl>'
    assert read(page(text.format(210)), learn(page(text.format(158)), {"energy": "158"})).rows == [["210"]]


@pytest.mark.parametrize(
    "line",
    [
        "<p><i>{}</i> <i>{}</i> <i>{}</i></p>",
        "<p>{} · {} · {}</p>",
        "<ul><li>{}<li>{}<li>{}</ul>",
        "<table><tr><td>{}<td>{}<td>{}</table>",
    ],
)
def test_a_number_known_by_its_place_is_not_its_neighbour_s_words(line):
    def film(name, *facts):
        return page(f"<h1>{name}</h1><p class=by>By {name}ly</p>{line.format(*facts)}")

    rules = learn(film("Ash", 12, 1999, 94), {"name": "Ash", "by": "Ashly", "year": "1999"})
    assert read(film("Elm", 16, "2004–2006", 101), rules).rows == [["Elm", "Elmly", "2004–2006"]]
    assert read(film("Oak", 6, "TV Movie", 88), rules).rows == [["Oak", "Oakly", ""]]


def test_a_blank_field_is_doubted_if_its_place_has_another_sort_of_value():
    text = '<h1>{}</h1><p class="sku">{}</p><p class="price">{}</p>'
    rules = learn(page(text.format("Pot", "P-17", "Now $4, tax paid")), {"name": "Pot", "sku": "P-17", "price": "$4"})
    table = read(page(text.format("Pan", "P-18", "Sold out")), rules)
    assert table.rows == [["Pan", "P-18", ""]]
    assert "Sold out" in table.doubts[0]


@pytest.mark.parametrize(
    ("first", "other", "value"),
    [
        ("Weight <i>(12)</i>", "Weight <i>(7)</i>", "3"),
        ("Weight", "Weight <i>(kg)</i>", "3"),
        ("Weight", "Weight <i>limit</i>", ""),
    ],
)
def test_the_rest_of_a_term_is_never_its_value(first, other, value):
    text = "<h1>{}</h1><table><tr><th>Maker<td>{}<tr><th>{}<td>{}</table>"
    rules = learn(page(text.format("Pot", "Marten", first, "1.2")), {"name": "Pot", "maker": "Marten", "mass": "1.2"})
    assert read(page(text.format("Pan", "Tilth", other, "3")), rules).rows == [["Pan", "Tilth", value]]


def later(first, other, example):
    """Learn from one product's page, and read another's."""
    rules = learn(page(f"<h1>Pot</h1><p>Code: P1</p>{first}"), {"name": "Pot", "code": "P1", "value": example})
    return read(page(f"<h1>Pan</h1><p>Code: P2</p>{other}"), rules)


PRICE = '<div class="price">{}</div>'
IN_TURN = "<div class=facts><div>{}</div><div>{}</div><div>{}</div><div>{}</div></div>"
MAKER = "<div class=maker><h2>The maker</h2><p>Town: {}</p><p>Staff: 40</p></div>"
ABOUT = "<h2>About</h2><p>{}<h2>Delivery</h2><p>By post."
FILM = '<div itemscope itemtype="https://schema.org/Movie">{}{} A film of the sea.</div>'
REVIEW = '<p itemprop=review itemscope itemtype="https://schema.org/Review"><i itemprop=datePublished>2032</i></p>'
ICONS = '<p><span><i class="icon-{}"></i> {}</span> <span><i class="icon-{}"></i> {}</span></p>'


@pytest.mark.parametrize(
    ("first", "example", "other", "value"),
    [
        (PRICE.format("$42"), "$42", PRICE.format('<span class="old-price">$25</span> $18'), "$18"),
        (PRICE.format("$42"), "$42", PRICE.format('<span class="sr-only">Was $25.</span> $18'), "$18"),
        (PRICE.format("$42"), "$42", PRICE.format("$18 – $25"), "$18 – $25"),
        ("<p>Serves 4 people</p>", "4", "<p>Serves 6-8 people</p>", "6-8"),
        ('<p class="on">3 May 2031, 19:30', "3 May 2031", '<p class="on">4–6 June 2031, 10:00', "4–6 June 2031"),
        ("<p>Category: Pots</p>", "Pots", "<p>Categories: Pans, Gifts</p>", "Pans, Gifts"),
        ("<p>Автор: Анна</p>", "Анна", "<p>Авторы: Олег, Иван</p>", "Олег, Иван"),
        (PRICE.format("£42"), "£42", PRICE.format("£1.25m"), "£1.25m"),
        (PRICE.format("£42"), "£42", PRICE.format('<span class="sold-price">£30</span>'), "£30"),
        (
            "<h2>Parts</h2><ul><li>Lid<li>Body</ul>",
            ["Lid", "Body"],
            "<h2>Parts</h2><ul><li>Base<li>Grip</ul><p><b>Care:</b></p><ul><li>Oil</ul>",
            "Base\nGrip",
        ),
        (
            "<h2>Parts</h2><ul><li>Lid<li>Body</ul>",
            ["Lid", "Body"],
            "<h2>Parts</h2><p>Pan:</p><ul><li>Base</ul><p>Grip:</p><ul><li>Wood</ul>",
            "Base\nWood",
        ),
        (
            "<p class=by>Ann</p>",
            "Ann",
            "<h4>Related stories</h4><ul><li><a href=a>Rain</a></ul><p class=by>Bob</p>",
            "Bob",
        ),
        ("<p>Maker: <a href=a>Ann</a>", ["Ann"], "<p>Maker: <a href=b>Bob</a>, <a href=c>Cy</a>", "Bob\nCy"),
        ("<p><b>Ann</b> (Value)</p>", "Ann", "<p><b>Bob</b> (Value), <b>Cy</b> (Reader)</p>", "Bob"),
        (ICONS.format("pin", "Alby", "clock", "Daily"), "Alby", ICONS.format("cash", "Cheap", "pin", "Brill"), "Brill"),
        (
            "<p><a href=a>Home</a><p><a href='mailto:a'>a@x.example</a>",
            "a@x.example",
            "<p><a href='mailto:b'>b@x.example</a><p><a href=b>Blog</a>",
            "b@x.example",
        ),
        (
            "<h2>Parts</h2><ul><li>Lid<li>Body</ul><h2>Care</h2><ul><li>Rinse</ul>",
            ["Lid", "Body"],
            "<h2>Parts</h2><ul><li>Base</ul><p>For the grip:</p><ul><li>Wood</ul><h2>Care</h2><ul><li>Oil</ul>",
            "Base\nWood",
        ),
        (
            "<p class=facts><span>85 m²</span> <span>2 baths</span>",
            "2",
            "<p class=facts><span>90 m²</span> <span>3 baths</span>",
            "3",
        ),
        (
            "<p>Salary: £50,000</p>",
            "£50,000",
            "<section><h2>Similar jobs</h2><div><a href=j>Porter</a><p>Salary: £22,000</p></div></section>",
            "",
        ),
        (IN_TURN.format("Size", "Large", "Value", "Tin"), "Tin", IN_TURN.format("Value", "Oak", "Age", "Old"), "Oak"),
        (IN_TURN.format("Size", "Large", "Value", "Tin"), "Tin", IN_TURN.format("Size", "Big", "Age", "Old"), ""),
        (f"<p>Town: Alby</p>{MAKER.format('Corve')}", "Alby", MAKER.format("Dale"), ""),
        (f"<p>Town: Alby</p>{MAKER.format('Corve')}", "Alby", f"{MAKER.format('Dale')}<p>Town: Brill</p>", "Brill"),
        ("<p>Soak: 1 h | Boil: 9 min | Serves: 4</p>", "9 min", "<p>Boil: 5 min | Chill: 2 h</p>", "5 min"),
        ("<p>Soak: 1 h | Boil: 9 min | Serves: 4</p>", "9 min", "<p>Soak: 1 h | Chill: 2 h | Serves: 4</p>", ""),
        ("<p>Soak: 1 h | Boil: 9 min | Serves: 4</p>", "1 h", "<p>Soak: 3 h | Serves: 2</p>", "3 h"),
        ("<p>Soak: 1 h | Boil time: 9 min</p>", "9 min", "<p>Soak: 2 h | Boil\n    time: 5 min</p>", "5 min"),
        (ABOUT.format("Fit for any stove."), "Fit for any stove.", ABOUT.format("Flat.<p>No lid."), "Flat. No lid."),
        (
            "<p>Soak: 1 h | Boil: 9 min</p>",
            "9 min",
            "<p>Soak: 2 h | Boil: 5 min</p><p><b>Boil</b> the rice until it is soft.</p>",
            "5 min",
        ),
        ("<p>Soak: 1 h | Boil: 9 min</p>", "9 min", "<p>Soak: 2 h | Boil: 5 min | Serves: 4</p>", "5 min"),
        ("<p>By: Ann | Views:7</p>", "7", "<p>By: Bo | Views:120</p>", "120"),
        ("<p>Phone: 0111</p>", "0111", "<div>Help | Phone: 0999 | Fax: 0998</div>", ""),
        (ABOUT.format("9 June 2031"), "9 June 2031", ABOUT.format("3 May 2032<p>Apply now"), "3 May 2032"),
        ("<p>Pay: £40,000 and a van</p>", "£40,000", "<p>Pay: £30-35k and a van</p>", "£30-35k"),
        (FILM.format("<i itemprop=datePublished>2031</i>", ""), "2031", FILM.format("", REVIEW), ""),
    ],
)
@pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")
def test_a_later_page_that_differs_as_real_ones_do(first, example, other, value):
    table = later(first, other, example)
    assert (table.records()[0]["value"], table.doubts) == (value, [])


@pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")
@pytest.mark.parametrize(
    ("first", "example", "other", "doubt"),
    [
        (PRICE.format("$42"), "$42", PRICE.format("RRP $25 $18"), "holds two amounts"),
        ("<dl><dt>Town<dd>Alby</dl>", "Alby", "<dl><dt>Towns<dd>Brill<dd>Corve</dl>", "also fits 'Corve'"),
        ("<p class=a>Ann · Alby · Daily", "Alby", "<p class=a>Bob · Daily", "a text of another form"),
        ("<ul class=a><li>Red<li>Tin<li>Old</ul>", "Tin", "<ul class=a><li>Red<li>Old</ul>", "a text of another form"),
    ],
)
def test_what_cannot_be_told_on_a_later_page_is_doubted(first, example, other, doubt):
    assert doubt in "".join(later(first, other, example).doubts)


@pytest.mark.parametrize(("each", "is_doubted"), [("li.card", True), ("li:not(.promoted)", False)])
def test_a_record_of_another_class_is_not_left_out_in_silence(each, is_doubted):
    rules = f'extends "default"\nfields cards:\n each "{each}"\n field "name"\n  at "a"\n field "town"\n  at "i"\n'
    cards = (("promoted", "Ann"), ("card", "Bob"), ("card", "Cy"))
    html = "<ul>" + "".join(f'<li class="{look}"><a href=x>{name}</a> <i>Alby</i>' for look, name in cards)
    table = wrapper.extract(html=page(html), rules=wrapper.load_rules(text=rules))[-1]
    assert (len(table.rows), "'Ann' looks like a record" in "".join(table.doubts)) == (2, is_doubted)


NAMES = [("Ann", "Alby"), ("Bob", "Brill"), ("Cy", "Corve")]
CARDS = "".join(f'<div class="card"><a href="x">{name}</a> <i>{town}</i></div>' for name, town in NAMES)


@pytest.mark.parametrize(
    "html",
    [
        f'<div class="wide">{CARDS}</div><div class="narrow">{CARDS}</div>',
        f'<div id="all">{CARDS}</div><div class="side"><h2>Top</h2><div class="card"><a href="x">Di</a></div></div>',
        f'<div>{CARDS}<div class="card slick-cloned"><a href="x">Ann</a> <i>Alby</i></div></div>',
        f'<div class="recommended">{CARDS}<div class="card slick-cloned"><a href="x">Ann</a> <i>Alby</i></div></div>',
        f'<div>{CARDS}<div class="card pagination-box"><a href="x">More</a> <i>3 of 9</i></div></div>',
        "".join(f"<p><strong>{name}</strong></p><p>{town}</p>" for name, town in NAMES),
    ],
)
def test_a_list_gives_each_of_its_records_once_and_no_others(html):
    rules = learn(page(html), [{"name": name, "town": town} for name, town in NAMES[:2]])
    assert read(page(html), rules).rows == list(map(list, NAMES))


def test_a_carousels_copies_are_no_items_of_a_list():
    def slides(*names):
        shown = "".join(f"<li class=slide>{name}" for name in names)
        return page(f"<h1>Shop</h1><ul><li class='slide slick-cloned'>{names[-1]}{shown}</ul>")

    rules = learn(slides("Ash", "Elm"), {"woods": ["Ash", "Elm"]})
    assert read(slides("Oak", "Yew", "Fir"), rules).rows == [["Oak\nYew\nFir"]]


def test_a_picture_that_is_loaded_later_gives_its_own_address():
    first, other = '<img class="hero" src="/a.jpg">', '<img class="hero" src="/blank.gif" data-src="/b.jpg">'
    assert later(first, other, "/a.jpg").records()[0]["value"] == "/b.jpg"


@pytest.mark.parametrize(
    ("first", "example", "other", "value"),
    [
        (PRICE.format("$18.50"), "18.5", PRICE.format("$7.25"), "7.25"),
        ("<p class=town>ΑΘΗΝΑ", "Αθήνα", "<p class=town>ΒΟΛΟΣ", "ΒΟΛΟΣ"),
        ("<ol><li>Boil.<li>Pour.</ol>", ["1. Boil.", "2. Pour."], "<ol><li>Chop.<li>Fry.</ol>", "Chop.\nFry."),
        ("<ul><li>Rice<li>Onion<li>Salt</ul>", ["Rice", "Onion"], "<ul><li>Figs<li>Honey</ul>", "Figs\nHoney"),
        ("<p class=at>12 Oak St, Austin, TX 78701", "78701", "<p class=at>9 Elm St, Reno, NV 89501", "89501"),
    ],
)
@pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")
def test_an_example_as_people_give_it(first, example, other, value):
    assert later(first, other, example).records()[0]["value"] == value


def test_a_page_on_which_only_the_heading_is_found_is_doubted():
    rules = learn(page("<div id=app><h1>Pot</h1><p>Price: $4</p></div>"), {"name": "Pot", "price": "$4"})
    assert "only the page's heading" in read(page("<div id=app><h1>Not found</h1></div>"), rules).doubts[0]


def test_a_table_beside_fields_is_found_under_the_heading_of_another_page():
    html = "<h1>{}</h1><table><tr><th>Name<th>Age<th>Goals<tr><td>{}<td>21<td>3<tr><td>{}<td>25<td>0</table>"
    rules = learn(page(html.format("Ely Town", "Al", "Bo")), {"team": "Ely Town"}, table=1)
    assert read(page(html.format("Rye City", "Cy", "Di")), rules).rows[0] == ["Rye City", "Cy", "21", "3"]


def comment(name, *replies):
    return f"<li class=comment><b class=author>{name}</b><p>By {name}</p><ul>{''.join(replies)}</ul></li>"


THREAD = page(f"<ul>{comment('Ann', comment('Bob', comment('Cy')), comment('Di'))}{comment('Ed')}{comment('Flo')}</ul>")


@pytest.mark.parametrize(
    ("first", "names"),
    [
        (THREAD, ["Ann", "Bob"]),
        (THREAD, ["Ed", "Flo"]),
        (page(f"<ul>{comment('Gil')}{comment('Hal')}{comment('Ivy')}</ul>"), ["Gil", "Hal"]),
    ],
)
def test_a_reply_inside_a_comment_is_a_record_of_its_own(first, names):
    rules = learn(first, [{"name": name, "text": f"By {name}"} for name in names])
    assert read(THREAD, rules).rows == [[name, f"By {name}"] for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")]


def test_examples_that_skip_the_inner_items_give_only_the_outer_ones():
    html = page(
        "<ul>" + "".join(f"<li><b>{name}</b> <i>{town}</i><ul><li><b>Pet</b> <i>Rex</i></ul>" for name, town in NAMES)
    )
    assert read(html, learn(html, [{"name": name, "town": town} for name, town in NAMES[:2]])).rows == list(
        map(list, NAMES)
    )


def test_the_items_of_a_list_inside_a_record_are_no_records():
    html = page("".join(f"<li><b>{name}</b> <i>{town}</i><ul><li>new<li>local</ul></li>" for name, town in NAMES))
    rules = 'extends "default"\nfields all:\n each "li"\n field "name"\n  at "b"\n field "tag"\n  at "li li" first'
    found = wrapper.extract(html=html, rules=wrapper.load_rules(text=rules))
    assert found[0].rows == [[name, "new"] for name, _ in NAMES]


@pytest.mark.parametrize(
    ("heading", "is_error"),
    [
        ("Page not found", True),
        ("404", True),
        ("Oops! 404 – Not Found", True),
        ("Seite nicht gefunden", True),
        ("404 Not Found mug", False),
        ("501 jeans", False),
    ],
)
@pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")
def test_an_error_page_in_the_usual_template_gives_a_warning(heading, is_error):
    rules = learn(page("<h1>Kettle</h1><p class=intro>It whistles."), {"name": "Kettle", "intro": "It whistles."})
    assert bool(read(page(f"<h1>{heading}</h1><p class=intro>Look around."), rules).warnings) == is_error


def test_records_in_a_further_group_give_a_warning_until_one_is_an_example():
    html = page(
        "<section id=early><h2>A</h2><ul><li><b>Ann</b> <i>Alby</i><li><b>Bob</b> <i>Brill</i></ul></section>"
        "<section id=late><h2>C</h2><ul><li><b>Cy</b> <i>Corve</i></ul></section>"
    )
    records = [{"name": name, "town": town} for name, town in NAMES]
    with pytest.warns(wrapper.WrapperWarning, match="'Cy Corve' looks like the records"):
        learn(html, records[:2])
    assert read(html, learn(html, records[::2])).records() == records


def test_a_label_in_several_parts_that_are_left_out_gives_a_doubt():
    first = f"<p>Town: Alby</p>{MAKER.format('Corve')}"
    table = later(first, MAKER.format("Brill") + MAKER.format("Dale"), "Alby")
    assert table.records()[0]["value"] == ""
    assert "fits several values" in table.doubts[0]
