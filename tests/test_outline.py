"""Each record of a statement gets its true parents, in any language, and a user's rule has the last word."""

import random

import pytest
from pages import table

import wrapper

# Sections, items, and names for sums that no rule knows as such.
WORDS = {
    "English": (
        ["Field crops", "Livestock", "Woodland", "Services"],
        ["Seed", "Wages", "Fuel", "Repairs", "Rent", "Insurance", "Haulage", "Storage"],
        ["Cost for the year", "Amount charged", "Outlay", "Carried to account"],
    ),
    "Finnish": (
        ["Peltokasvit", "Kotieläimet", "Metsätalous", "Palvelut"],
        ["Siemenet", "Palkat", "Polttoaine", "Korjaukset", "Vuokrat", "Vakuutukset", "Kuljetus", "Varastointi"],
        ["Yhteensä", "Kulut kaikkiaan", "Tilikauden kulut", "Menot yhteensä"],
    ),
    "Japanese": (
        ["農産部門", "畜産部門", "林業部門", "サービス部門"],
        ["種苗費", "人件費", "燃料費", "修繕費", "地代家賃", "保険料", "運送費", "保管料"],
        ["当期費用", "部門原価", "費用総額", "当期支出"],
    ),
}
SECTIONS = ["{}:", "<b>{}</b>"]
INDENTS = [
    lambda level, text: f"<td>{'&nbsp;' * 3 * level}{text}",
    lambda level, text: f'<td style="padding-left: {12 * level}px">{text}',
]


def random_statement(chance, words, item_level, sum_level):
    """Each row's level, label and amounts, and the names that it stands under."""
    sections, items, sums = (chance.sample(own, len(own)) for own in words)

    def amounts():
        return [chance.randrange(1001, 90_000) for _ in range(2)]

    for section, name in zip(sections[: chance.randint(2, 4)], sums, strict=False):
        yield 0, section, None, []
        own = {item: amounts() for item in chance.sample(items[1:], chance.randint(2, 5))}
        for item, values in own.items():
            yield item_level, item, values, [section]
        yield sum_level, name, list(map(sum, zip(*own.values(), strict=True))), [section]
    yield 0, items[0], amounts(), []


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize(("item_level", "sum_level"), [(0, 0), (0, 1), (1, 1), (1, 2)])
def test_each_record_gets_its_true_parents(language, item_level, sum_level):
    chance = random.Random(f"{language} {item_level} {sum_level}")
    for _ in range(15):
        rows = list(random_statement(chance, WORDS[language], item_level, sum_level))
        indent, section = chance.choice(INDENTS), chance.choice(SECTIONS)
        html = "<table><tr><th><th>2030<th>2031"
        for level, label, values, _ in rows:
            cells = "<td>{:,}<td>{:,}".format(*values) if values else "<td><td>"
            html += f"<tr>{indent(level, label if values else section.format(label))}{cells}"
        (found,) = wrapper.extract(html=f"{html}</table>")
        # Flush members have their section in a last column, and indented ones in their label.
        paths = [[*filter(None, row[3:]), *path] for row, path in zip(found.rows, found.row_paths, strict=True)]
        assert paths == [[*parents, label] for _, label, values, parents in rows if values], html


GOODS = """<table><tr><th><th>2030<th>2031
    <tr><td>Opening balance<td>412<td>377 <tr><td>&emsp;Bought<td>58<td>91
    <tr><td>Fruit<td>900<td>840 <tr><td>&emsp;Limes<td>310<td>275</table>"""


@pytest.mark.parametrize(
    ("rule", "labels"),
    [
        ("", ["Bought", "Fruit.Limes"]),
        ('nest mine: when branch.row(row.label == "Bought") use under', ["Opening balance.Bought", "Fruit.Limes"]),
        ('nest mine: when branch.head(row.label == "Fruit") use beside', ["Bought", "Limes"]),
    ],
)
def test_a_users_nest_rule_wins(write, rule, labels):
    (found,) = wrapper.extract(html=GOODS, rules=write("my.rules", rule))
    assert [row[0] for row in found.rows[1::2]] == labels


@pytest.mark.parametrize(
    ("amounts", "role"),
    [
        (["1,204 kg", "2,317 kg", "3,521 kg"], "total"),
        (["0.125", "1.43", "1.555"], "total"),
        (["0.125", "143", "268"], "record"),
    ],
)
def test_a_sum_is_found_by_the_true_numbers(amounts, role):
    other = ["4,118", "2,593", "6,711"] if role == "total" else ["1", "5", "9"]
    rows = [[name, *own] for name, *own in zip(["Barley", "Oats", "Grain"], amounts, other, strict=True)]
    markup = table(["Crop", "Sown", "Reaped"], [*rows, ["Beets", "17", "40"]])
    rules = wrapper.load_rules(text="row sums: when row.is_sum use total")
    found = wrapper.extract(html=markup.replace("<td>Grain", "<td><b>Grain</b>"), rules=rules)[0]
    assert found.roles == ["record", "record", role, "record"]
