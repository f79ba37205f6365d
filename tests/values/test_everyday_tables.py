"""Everyday words and numbers that look like a scale, a unit, a time or a total, and are none."""

from datetime import time

import pytest
from pages import table

import wrapper


def extract(lines, above="", **options):
    titles, *rows = (line.split("|") for line in lines.split("; "))
    return wrapper.extract(html=f"<p>{above}</p>{table(titles, rows)}", **{"kind": "horizontal", **options})[0]


def last_value(found):
    cell = found.cells[-1][-1]
    return (cell.value * cell.scale if isinstance(cell.value, int | float) else cell.value), cell.unit or ""


@pytest.mark.parametrize(
    ("lines", "value", "unit"),
    [
        ("Product|Price; Cards (250)|£15; Cards (500)|£22; Cards (1000)|£35", 35, "£"),
        ("Figure|2031; Farms (2030)|12; Sheep (1000)|35", 35000, ""),
        ("Item|Qty|Unit|Price; Cement|20|kg|5.00; Cable|30|m|2.00", 2, ""),
        ("Item|Unit|Value; Cement|kg|20; Cable|m|30", 30, "m"),
        ("Item|Amount; Rent|£400.00; Refund|£24.00 Cr", None, ""),
        ("Item|Balance; Rent|₹400.00 Cr; Refund|₹424.00 Cr", None, ""),
        ("Firm|Sales; Aster|₹400 Cr; Brill|₹24 Cr", 24 * 10**7, "₹"),
        ("Episode|Viewers; One|6.8m; Two|5.5m", 5_500_000, ""),
        ("Boat|Length; Tern|6.8m; Skua|5.5m", 5.5, "m"),
        ("Well|Iron (Fe)|Manganese (Mn); North|0.3|0.05; South|0.1|0.02", 0.02, ""),
        ("Firm|Revenue (Mn); Aster|3; Brill|2", 2_000_000, ""),
        ("Currency|Rate; Euro (EUR)|0.83; US Dollar (USD)|0.76; Swiss Franc (CHF)|0.87", 0.87, ""),
        ("Film|Gross; Chicago|$306; Million Dollar Baby|$216", 216, "$"),
        ("Tenant|Flat; Ann|1A; Bob|2A", None, ""),
        ("Charger|Current; Ann|1A; Bob|2A", 2, "A"),
        ("Film|Running time; Up|1:36; Heat|2:51; Jaws|2:04", None, ""),
        ("Sunrise|Sunset|Day length; 05:27|20:21|14:54; 05:26|20:22|14:56", None, ""),
        ("Period|End; One|9:20; Two|12:20; Three|1:15", None, ""),
        ("Period|End; One|9:20; Two|12:20", time(12, 20), ""),
        ("Verein|Tore; Alby|22:10; Brill|18:11; Corve|7:21", None, ""),
    ],
)
def test_the_last_value(lines, value, unit):
    assert last_value(extract(lines)) == (value, unit)


@pytest.mark.parametrize(
    ("above", "value"),
    [
        ("Thousands of products in stock!", 29),
        ("Thousands of users already trust us.", 29),
        ("Available in thousands of stores nationwide", 29),
        ("Thousands of dollars", 29_000),
    ],
)
def test_an_advertisement_states_no_scale(above, value):
    assert last_value(extract("Plan|Price; Basic|$9; Team|$29", above)) == (value, "$")


def test_a_name_with_the_code_of_a_currency_has_the_stated_one():
    found = extract("Economy|2031; Japan|4,256; Hong Kong SAR|359", "(billions of US dollars)")
    assert last_value(found) == (359 * 10**9, "$")


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("Song|Artist|Weeks; Ash|Ann|8; Elm|Bob|4; Oak|Cy|9; Total Eclipse|Di|5", []),
        ("Marke|Diesel|Super; Aral|1.65|1.78; Esso|1.66|1.79; Shell|1.68|1.80; Total|1.63|1.76", []),
        ("Item|2030|2031; Income|900|950; Rent|500|510; Food|300|320; Total|100|120", [3]),
        ("Package|Price; All inclusive|900; Room|200; Breakfast|250; Half board|400", []),
        ("Crop|Area; All cereals|900; Oats|200; Rye|250; Barley|400", [0]),
        ("Posten|Betrag; Steuern|340; Spenden|160; Gesamteinnahmen|500; Miete|100", [2]),
    ],
)
def test_the_total_rows(lines, totals):
    assert [row for row, role in enumerate(extract(lines).roles) if role == "total"] == totals


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("Land|Total cases|Total deaths|Total tests; Alby|120|3|900; Brill|340|7|2,100", set()),
        (
            "Land|Total population|Urban population|Total area; Alby|120|70|900; Brill|340|90|2,100",
            {"Total population"},
        ),
        ("年度|一般会計|特別会計|企業会計; 2030|3200|1400|900; 2031|3495|1410|920", set()),
    ],
)
def test_the_total_columns(lines, totals):
    records = extract(lines, kind="matrix", shape="tidy").records()
    assert {record["column"] for record in records if record.get("total")} == totals
