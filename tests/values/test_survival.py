"""Each value keeps its reading, whatever is done with its table."""

import random
import re
import warnings
from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

import wrapper

pytestmark = pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")

GROUPS = {"en-US": ",", "en-GB": ",", "de": ".", "fr": "\u202f"}
STATEMENTS = ("", "(in thousands)", "(in millions of euros)", "(dollars in billions)")
FORMS = ("{}", "{}", "${}", "({})", "{} kg", "{}*", "{} million", "n/a", "{} ± 2")


def page(chance, name):
    """One whose numbers and dates mean something else in another language, and whose rows have unique labels."""
    language, form = chance.choice(list(GROUPS)), chance.choice(FORMS)

    def amount():
        number = f"{chance.randrange(1001, 9999):,}".replace(",", GROUPS[language])
        return chance.choice([form, form, "{}"]).format(number)

    def day():
        return f"0{chance.randint(1, 9)}/0{chance.randint(1, 9)}/2031"

    rows = "".join(
        f"<tr><td>{name} farm {letter}<td>{amount()}<td>{amount()}<td>{day()}"
        for letter in "abcde"[: chance.randint(2, 5)]
    )
    head = "<tr><th>Farm<th>Sales<th>Yield (t)<th>Sown"
    return f"<html lang={language}><p>{chance.choice(STATEMENTS)}</p><table>{head}{rows}</table><p>* Estimated.</p>"


def extracted(html, name, **options):
    (table,) = wrapper.extract(html=html, base_url=f"https://example.org/{name}", kind="horizontal", **options)
    return table


def readings(table):
    """By the row's label and the column's title."""
    label = table.columns.index("Farm")
    return {
        (row[label].text, title): (cell.text, cell.value, cell.unit, cell.scale, cell.notes)
        for row in table.cells
        for title, cell in zip(table.columns, row, strict=True)
        if title in ("Sales", "Yield (t)", "Sown")
    }


def stored(table, **options):
    return wrapper.read_xml(table.to_xml(**options).encode())[0]


def shuffled(table, chance):
    return replace(table, rows=chance.sample([list(row) for row in table.rows], len(table.rows)))


def reordered(table, chance):
    order = chance.sample(range(len(table.columns)), len(table.columns))
    return replace(
        table,
        columns=[table.columns[at] for at in order],
        column_paths=[table.column_paths[at] for at in order],
        rows=[[row[at] for at in order] for row in table.rows],
    )


def joined(table, chance):
    other = wrapper.Table(
        columns=["Farm", f"Rank {chance.random()}"], rows=[[row, "1"] for row, _ in readings(table)][::3]
    )
    return wrapper.join(table, other, "Farm", how=chance.choice(["inner", "left", "outer"]))


STEPS = (
    shuffled,
    reordered,
    joined,
    lambda table, _: stored(table, annotate=True),
    lambda table, _: wrapper.merge(table, title_column=True)[0],
)


@pytest.mark.parametrize("shape", ["flat", "tidy"])
@pytest.mark.parametrize("seed", range(40))
def test_a_reading_survives_merging_joining_editing_and_annotated_xml(seed, shape):
    chance = random.Random(seed)
    tables = [extracted(page(chance, name), name, shape=shape) for name in ("north", "south", "west")]
    expected = {key: one for table in tables for key, one in readings(table).items()}
    if shape == "tidy":  # a merge blanks the missing marks of a column that other pages give a type
        typed_titles = {title for (_, title), one in expected.items() if one[1] is not None}
        expected = {
            key: ("", *one[1:]) if one[0] == "n/a" and key[1] in typed_titles else one for key, one in expected.items()
        }
    (table,) = wrapper.merge([chance.choice([one, stored(one, annotate=True)]) for one in tables])
    assert readings(table) == expected
    for step in chance.choices(STEPS, k=4):
        table = step(table, chance)
        assert readings(table) == expected


@pytest.mark.parametrize("shape", ["flat", "tidy"])
@pytest.mark.parametrize("seed", range(15))
def test_a_reading_survives_pinning_and_edit_rules(seed, shape, write):
    html = page(random.Random(seed), "north")
    rules = write(
        "pin.rules",
        'edit some: when true\n  add "Seen" as "yes"\n  change "Farm" to cell.text + "!"\n'
        'columns pinned: when true\n  keep "Sown"\n  keep "Yield (t)" as "Sales"\n  keep "Farm"\n  drop others\n',
    )
    whole, pinned = (
        readings(extracted(html, "a", shape=shape)),
        readings(extracted(html, "a", shape=shape, rules=rules)),
    )
    names = {"Sown": "Sown", "Sales": "Yield (t)"}
    assert pinned == {(f"{farm}!", new): whole[farm, old] for farm, _ in whole for new, old in names.items()}


HEAD = "<table><tr><th>Item<th>Price<th>Day"
GERMAN = f"<html lang=de>{HEAD}<tr><td>A<td>1.234<td>01.02.2031<tr><td>B<td>2.500<td>03.04.2031</table>"
AMERICAN = f"<html lang=en-US>{HEAD}<tr><td>C<td>7.25<td>01/02/2031<tr><td>D<td>2.5<td>03/04/2031</table>"
PRICES = [1234, 2500, 7.25, 2.5]


def typed(table, title):
    return [record[title] for record in table.records(types=True)]


@pytest.mark.parametrize("keep", [lambda table: table, stored])
def test_each_page_of_a_merge_is_read_in_its_own_language(keep):
    table = keep(wrapper.merge([extracted(GERMAN, "de"), extracted(AMERICAN, "us")])[0])
    assert typed(table, "Price") == PRICES
    assert typed(table, "Day") == [date(2031, 2, 1), date(2031, 4, 3), date(2031, 1, 2), date(2031, 3, 4)]


def joined_pages():
    left = extracted(GERMAN.replace("<table>", "<p>(in thousands)</p><table>"), "de")
    right = "<html lang=en-US><table><tr><th>Item<th>Stock<tr><td>A<td>1,250<tr><td>B<td>3,500</table>"
    return wrapper.join(left, extracted(right, "us"), "Item")


@pytest.mark.parametrize("keep", [lambda table: table, stored, lambda table: stored(stored(table))])
def test_each_side_of_a_join_keeps_its_own_scale_and_language(keep):
    row = keep(joined_pages()).cells[0]
    assert [(row[at].value, row[at].scale) for at in (1, 3)] == [(1234, 1000), (1250, 1)]


def stock(name, language, note, items="AB"):
    rows = "".join(f"<tr><td>{item}<td>{number},250" for number, item in enumerate(items, 1))
    return extracted(f"<html lang={language}><p>{note}</p><table><tr><th>Item<th>{name}{rows}</table>", language)


def combinations():
    sales, cows = stock("Sales", "en", "(in thousands)"), stock("Cows", "de", "", "BC")
    other = stock("Sales", "fr", "(in millions)", "CD")
    joins = [wrapper.join(one, cows, "Item", how="outer") for one in (sales, other)]
    yield from wrapper.merge(joins[:1])
    yield from wrapper.merge(joins)
    yield wrapper.join(wrapper.merge([sales, other]), cows, "Item", how="outer")
    yield wrapper.join(cows, wrapper.merge(joins), "Item", how="left")


@pytest.mark.parametrize("number", range(4))
def test_joins_and_merges_of_each_other_survive_plain_xml(number):
    table = list(combinations())[number]
    before, after = ([(one.value, one.scale) for row in own.cells for one in row] for own in (table, stored(table)))
    assert {scale for _, scale in before} >= {1, 1000}
    assert after == before


@pytest.mark.parametrize("rows", ["[[0, 9]]", "[[2, 1]]", "[[0]]", "[[0, 2], [1, 3]]"])
def test_a_side_with_damaged_rows_is_an_error(rows):
    document = list(combinations())[1].to_xml().replace('"rows": [[0, 3]]', f'"rows": {rows}')
    with pytest.raises(wrapper.SourceError, match="side instructions are damaged"):
        wrapper.read_xml(document.encode())


@pytest.mark.parametrize("places", ["[0]", "[-1]", "3"])
def test_a_damaged_side_is_an_error(places):
    document = joined_pages().to_xml().replace('"columns": [3]', f'"columns": {places}')
    with pytest.raises(wrapper.SourceError, match="side instructions are damaged"):
        wrapper.read_xml(document.encode())


def test_a_value_that_is_edited_is_read_anew_in_its_page():
    table = extracted(GERMAN.replace("<table>", "<p>(in thousands)</p><table>"), "de")
    table.rows[1][1] = "3.100"
    table.rows.append(["E", "4.000", ""])
    assert [(row[1].value, row[1].scale, row[1].row) for row in table.cells] == [
        (1234, 1000, 2),
        (3100, 1000, 3),
        (4000, 1000, None),
    ]


def test_a_value_that_is_edited_in_annotated_xml_is_read_anew():
    document = extracted(GERMAN, "de").to_xml(annotate=True).replace(">2.500<", ">3.100<")
    assert typed(wrapper.read_xml(document.encode())[0], "Price") == [1234, 3100]


@pytest.mark.parametrize(
    "attribute", ['value="NaN"', 'value="1" scale="0"', 'value="1" parts="[1]"', 'value="1" notes="7"']
)
def test_damaged_attributes_are_an_error(attribute):
    document = extracted(GERMAN, "de").to_xml(annotate=True).replace('value="1234"', attribute)
    with pytest.raises(wrapper.SourceError, match=r"line \d+.* attributes of case are damaged"):
        wrapper.read_xml(document.encode())


@pytest.mark.parametrize("annotate", [False, True])
def test_columns_called_value_and_scale_do_not_make_a_table_tidy(annotate):
    html = (
        "<p>(in thousands)</p><table><tr><th>name<th>value<th>scale<tr><td>A<td>12<td>big<tr><td>B<td>7<td>wee</table>"
    )
    table = stored(extracted(html, "a"), annotate=annotate)
    assert [row[1].scale for row in table.cells] == [1000, 1000]


def test_a_tidy_table_comes_back_from_plain_xml_as_it_was():
    tidy = extracted(page(random.Random(3), "north"), "a", shape="tidy")
    assert stored(tidy).records() == tidy.records()
    assert [one[:4] for one in readings(stored(tidy)).values()] == [one[:4] for one in readings(tidy).values()]


def test_a_tidy_table_that_release_1_1_stored_is_not_scaled_twice():
    html = "<p>(in thousands)</p><table><tr><th>Farm<th>Sales<tr><td>Alby<td>4<tr><td>Brill<td>5</table>"
    document = re.sub(r"<\?columns .*?\?>", "", extracted(html, "a", shape="tidy").to_xml())
    assert [(cell.value, cell.scale) for cell in wrapper.read_xml(document.encode())[0].cells[0][1:]] == [
        (4, 1),
        (1000, 1),
    ]


@pytest.mark.parametrize("columns", [None, ["Parish", "Seen"]])
def test_a_wrapper_keeps_the_total_flag_of_the_tidy_shape(columns, write):
    rows = "<tr><td>Alby<td>4<tr><td>Brill<td>9<tr><td>Cray<td>7<tr><td>Total<td>20"
    path = write("p.html", f"<h2>Sightings</h2><table><tr><th>Parish<th>Seen{rows}</table>")
    rules = write("w.rules", wrapper.generate(path, columns=columns))
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        (table,) = wrapper.extract(path, rules, "tidy")
    assert not table.warnings
    assert Counter(record["total"] for record in table.records()) == {False: 3, True: 1}


def days(language, title, texts):
    rows = "".join(f"<tr><td>{text}<td>{number}" for number, text in enumerate(texts, 1))
    return extracted(f"<html lang={language}><table><tr><th>Day<th>{title}{rows}</table>", language)


@pytest.mark.parametrize(
    ("language", "texts", "partners"),
    [
        ("en-GB", ["03/04/2031", "04/03/2031"], ["2", ""]),
        ("de", ["6. Mai 2031", "4. März 2031"], ["2", "1"]),
        ("en-US", ["05/06/2031", "03/04/2031"], ["2", "1"]),
    ],
)
def test_a_join_pairs_dates_by_the_day_that_each_page_means(language, texts, partners):
    left, right = days("en-US", "Rain", ["03/04/2031", "05/06/2031"]), days(language, "Sun", texts)
    assert [row[2] for row in wrapper.join(left, right, "Day", how="left").rows] == partners
