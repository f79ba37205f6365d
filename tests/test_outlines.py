"""Outlines as a whole, and the titles and notes of printed reports."""

import random

import pytest

import wrapper

CROPS = ["Oats", "Rye", "Barley", "Wheat", "Beets", "Hay", "Plums", "Pears", "Flax", "Hops", "Beans", "Kale"]
FARMS = "<table><tr><th>Farm<th>Crop<th>Tonnes<tr><td>Alby<td>Barley<td>120<tr><td>Brill<td>Oats<td>85</table>"


@pytest.mark.parametrize("seed", range(20))
def test_in_any_style_each_group_adds_up_to_the_total_that_stands_in_it(seed):
    chance = random.Random(seed)
    head, item, total = (
        chance.choice(styles)
        for styles in (["<b>{}</b>", "{}:"], ["{}", "&emsp;{}"], ["{}", "<b>{}</b>", "&emsp;&emsp;{}"])
    )
    rows, crops, sums = [], iter(chance.sample(CROPS, 12)), {}
    for group in chance.sample(["North", "South", "Upland", "Coast"], 3):
        amounts = [(chance.randrange(1000, 9000), chance.randrange(1000, 9000)) for _ in range(chance.randint(2, 4))]
        sums[group] = tuple(map(sum, zip(*amounts, strict=True)))
        rows += [(head.format(group), "", ""), *[(item.format(next(crops)), *own) for own in amounts]]
        rows.append((total.format(chance.choice(["Total", f"Total {group.lower()}"])), *sums[group]))
    markup = "<table><tr><th><th>2030<th>2031" + "".join("<tr><td>{}<td>{}<td>{}".format(*row) for row in rows)
    [found] = wrapper.extract(html=markup, shape="tidy")
    for is_total in (True, False):
        for group, (own, _) in sums.items():
            picked = [
                one for one in found.records() if (one["group"], one["year"], one["total"]) == (group, 2030, is_total)
            ]
            assert sum(one["value"] for one in picked) == own


def test_rows_after_one_that_a_rule_has_placed_go_on_from_there():
    rows = "".join(f"<tr><td>{crop}<td>{7 * at + 12}<td>{11 * at + 30}" for at, crop in enumerate(CROPS[:4]))
    markup = f"<table><tr><th><th>2030<th>2031<tr><td><b>Grain</b><td><td>{rows}"
    rules = wrapper.load_rules(text='nest end: when branch.row(row.label == "Barley") use beside')
    assert [row[-1] for row in wrapper.extract(html=markup)[0].rows] == ["Grain"] * 4
    assert [row[-1] for row in wrapper.extract(html=markup, rules=rules)[0].rows] == ["Grain", "Grain", "", ""]


def test_the_foot_of_a_printed_page_is_no_title():
    pages = "".join(
        f'<p>Text.<p>Alby Farms | Annual Report | {page}<hr style="page-break-after:always">' for page in range(5)
    )
    assert "Annual Report" not in (wrapper.extract(html=f"<title>Harvest</title>{pages}{FARMS}")[0].title or "")


def test_the_next_heading_is_no_note():
    assert wrapper.extract(html=f"{FARMS}<p><b>Note 5: Leases</b>")[0].notes == []
    assert wrapper.extract(html=f"{FARMS}<p><b>Note: rounded.</b>")[0].notes == ["Note: rounded."]


def test_the_name_of_a_file_is_no_value():
    [found] = wrapper.extract(html=FARMS.replace("Barley", '<img src=a.png alt="barley_2.png">'))
    assert found.rows[0] == ["Alby", "", "120"]
