"""A table's measure reaches the rows and columns that hold its quantity, and a unit is found among other words."""

from datetime import date, datetime, time, timedelta

import pytest
from pages import table, written

import wrapper

M = 10**6
KEY_FIGURES = "|2031|2030; Revenue|812.4|790.1; Wages|29.4|38.0; Net debt|96.0|101.3; Volunteers|19,420|22,871"


def measures(lines, caption, **options):
    """The unit and the scale of each number, by its text."""
    [found] = wrapper.extract(html=written(lines, caption), **options)
    return {cell.text: (cell.unit, cell.scale) for row in found.cells for cell in row}


@pytest.mark.parametrize("options", [{}, {"shape": "relational"}, {"kind": "vertical"}])
def test_a_count_among_sums_has_no_scale_in_any_shape_and_takes_none_from_them(options):
    found = measures(KEY_FIGURES, "Key figures (£ million)", **{"kind": "matrix", **options})
    assert [found[text] for text in ("812.4", "29.4", "19,420")] == [("£", M), ("£", M), (None, 1)]


@pytest.mark.parametrize(
    ("caption", "lines", "text", "measure"),
    [
        ("Sales (€m)", "|2031|2030; Stores|412|398; Online|120|96; Wholesale|75|80; Total|607|574", "412", ("€", M)),
        ("Zahlen (Mio. €)", "|2031|2030; Bilanzsumme|4.120,5|3.980,2; Kernkapitalquote|15,8|15,1", "15,8", (None, 1)),
        ("Transfers (€m)", "Player|Fee|Age; Ann|64.5|22; Bob|48.0|27; Cy|31.2|24", "22", (None, 1)),
        ("Banks by assets ($bn)", "Bank|Assets|Deposits; Alby|412.5|318.0; Brill|96.1|70.4", "318.0", ("$", 10**9)),
        ("Trusts (€m)", "Trust|Assets|Share price; Alby|9,420|2.06; Brill|4,118|1.31; Cray|980|0.84", "2.06", ("€", 1)),
        ("Patients (%)", "|Placebo|Drug; Women|48.2|51.0; Smokers|21.4|19.8; Sample size|428|431", "428", (None, 1)),
        ("Women's share (%)", "Firm|Employees|Managers; Alby|54|31; Brill|47|28; Cray|61|40", "54", ("%", 1)),
        ("Pumps (mm)", "Model|Length|Height|Weight; Alby|410|265|21.5; Brill|480|290|27.0", "21.5", (None, 1)),
        ("Pumps (mm)", "Model|Length|Height|Weight; Alby|410|265|21.5; Brill|480|290|27.0", "265", ("mm", 1)),
    ],
)
def test_which_lines_a_caption_is_meant_for(caption, lines, text, measure):
    assert measures(lines, caption, kind="matrix" if lines[0] == "|" else "horizontal")[text] == measure


@pytest.mark.parametrize(
    ("rule", "text", "measure"),
    [
        ('set money_labels += "^volunteers$"', "19,420", ("£", M)),
        ('set tally_labels += "^wages$"', "29.4", (None, 1)),
        ("set quantity_threshold = 1", "19,420", ("£", M)),
    ],
)
def test_a_rule_overrules_the_network(rule, text, measure):
    rules = wrapper.load_rules(text=rule)
    assert measures(KEY_FIGURES, "Key figures (£ million)", kind="matrix", rules=rules)[text] == measure


@pytest.mark.parametrize("others", [0, 70])
def test_the_staff_is_counted_where_the_network_is_not_asked(others):
    lines = "".join(f"Cost {at}|{at}.5|{at}.7; " for at in range(others))
    assert measures(f"|2031|2030; {lines}Employees|1,240|1,190", "In $ millions", kind="matrix")["1,240"] == (None, 1)


def read(language, title, *texts):
    rows = [[name, text] for name, text in zip(("Alby", "Brill", "Cray"), texts or ("37", "12", "25"), strict=False)]
    return wrapper.extract(html=f"<html lang={language}>{table(['Name', title], rows)}", kind="horizontal")[0].cells[0][
        1
    ]


@pytest.mark.parametrize(
    ("language", "title", "unit"),
    [
        ("en", "Boot capacity (litres, seats up)", "litres"),
        ("en", "Depth to water, in feet below datum", "feet"),
        ("en", "Time in seconds (lower is better)", "seconds"),
        ("en", "Dose (mg/kg body weight)", "mg/kg"),
        ("en", "Dimensions (W x H x D, mm)", "mm"),
        ("en", "Spin speed - rpm", "rpm"),
        ("en", "Conductivity W/(m·K)", "W/(m·K)"),
        ("en", "Pressure at 20 °C (bar)", "bar"),
        ("en", "Rate (pence per kWh, inc. VAT)", "pence per kWh"),
        ("en", "Change (percentage points)", "pp"),
        ("de", "Breite in Millimetern", "Millimetern"),
        ("pl", "Długość przewodu [m]", "m"),
        ("ru", "Глубина в метрах", "метрах"),
        ("ru", "Напряжение, В", "В"),
        ("ko", "소비전력(W)", "W"),
        ("zh", "净重（千克）", "千克"),
        ("zh", "抗压强度/MPa", "MPa"),
        ("en", "Film length (min)", "min"),
        ("en", "Sales (% change, USD)", "%"),
        ("en", "Pressure (min)", None),
        ("en", "Length (L)", None),
        ("en", "Size S/M", None),
        ("en", "Revenue (years ended June)", None),
        ("en", "Growth (euro area)", None),
        ("en", "Area (metres squared)", None),
        ("en", "Time (mm:ss)", None),
        ("en", "Price / litre", None),
        ("de", "Rang in Europa", None),
        ("es", "Viajeros en metro", None),
        ("ru", "Выручка (см. примечание)", None),
        ("en", "Median [Min, Max]", None),
        ("en", "Sales in Euro area", None),
        ("en", "Births in year", None),
        ("en", "Pitcher: A. Bailey", None),
        ("en", "Estimate (95% CI)", None),
        ("ru", "Операций в секунду", None),
        ("ru", "Место в Европе", None),
    ],
)
def test_the_unit_of_a_title(language, title, unit):
    cell = read(language, title)
    assert (cell.unit, cell.scale) == (unit, 1)


@pytest.mark.parametrize(
    ("language", "caption", "measure"),
    [
        ("en", "Trust in professions (per cent)", ("%", 1)),
        ("en", "Spending as a percentage of income", ("%", 1)),
        ("en", "Why 40 percent of farms fail", (None, 1)),
        ("en", "Teams ranked by winning percentage", (None, 1)),
        ("en", "Number of farms by size in acres", (None, 1)),
        ("en", "Bearings, dimensions in mm", ("mm", 1)),
        ("de", "Zufriedenheit (Angaben in Prozent)", ("%", 1)),
        ("nl", "Investeringen (bedragen x € 1.000)", ("€", 1000)),
        ("fr", "Unité : millier d'hectares", ("hectares", 1000)),
        ("it", "Incassi del fine settimana (in euro)", ("€", 1)),
    ],
)
def test_the_measure_of_a_caption(language, caption, measure):
    markup = f"<html lang={language}>{written('|2030|2031; Alby|12|14; Brill|37|33; Cray|25|28', caption)}"
    cell = wrapper.extract(html=markup, kind="matrix")[0].cells[1][1]
    assert (cell.unit, cell.scale) == measure


@pytest.mark.parametrize(
    ("language", "title", "texts", "value", "unit"),
    [
        ("en", "Input", ["12 V DC", "5 V DC"], 12, "V"),
        ("en", "Torque", ["250 Nm @ 1750 rpm", "320 Nm @ 2000 rpm"], 250, "Nm"),
        ("de", "Höhe", ["412 m ü. NHN", "96 m ü. NHN"], 412, "m"),
        ("de", "Verbrauch", ["5,8 l/100 km", "7,2 l/100 km"], 5.8, "l/100 km"),
        ("es", "Presupuesto", ["18 millones de euros", "7 millones de euros"], 18, "€"),
        ("fr", "Ventes", ["86,2 milliards d'euros", "7 milliards d'euros"], 86.2, "€"),
        ("zh", "毛重", ["1.2千克", "3千克"], 1.2, "千克"),
        ("en", "Offer", ["20% off", "35% off"], 20, "%"),
        ("en", "Product", ["5 Year CD", "1 Year CD"], None, None),
        ("en", "Address", ["12 W MAIN ST", "40 W ELM ST"], None, None),
        ("en", "Users", ["5 m MAU", "7 m MAU"], None, None),
        ("en", "Ends in", ["2h", "5h"], 2, "h"),
        ("en", "Screen", ["4 K UHD", "8 K UHD"], None, None),
        ("fr", "Département", ["2A", "13", "974"], None, None),
        ("en", "Length", ["11 hours and 6 minutes", "2 hours"], timedelta(hours=11, minutes=6), None),
        ("fr", "Heure", ["20 h 45", "21 h 15"], time(20, 45), None),
        ("pt", "Horário", ["16h", "18h30", "21h"], time(16), None),
        ("fi", "Alkaa", ["klo 18.30", "klo 17.00"], time(18, 30), None),
        ("pt", "Horário", ["19h30min", "20h15min"], time(19, 30), None),
        ("en", "Start", ["7:30p", "10:00p"], time(19, 30), None),
        ("en", "Time", ["20:00 (UTC+2)", "17:00 (UTC+2)"], time(20), "UTC+2"),
        ("en", "Time", ["4h 22' 13\"", "5h 01' 47\""], timedelta(hours=4, minutes=22, seconds=13), None),
        ("en", "Height", ["5'11\"", "6'2\""], None, None),
        ("en", "Sold", ["20140627", "19981103"], date(2014, 6, 27), None),
        ("en", "People", ["20140627", "19983103"], 20140627, None),
        ("en", "Aired", ["May 4, 2004 (2004-05-04)", "May 9, 2004 (2004-05-09)"], date(2004, 5, 4), None),
        ("sv", "Möte", ["14 maj 2023 kl. 13.00", "2 maj 2023 kl. 09.00"], datetime(2023, 5, 14, 13), None),
        ("en", "Ends", ["Nov-18-04 19:45:00", "Nov-19-04 08:12:31"], datetime(2004, 11, 18, 19, 45), None),
        ("ja", "開業", ["1914年（大正3年）12月20日"], date(1914, 12, 20), None),
        ("ru", "Дата", ["5 фев 2021", "29 янв 2021"], date(2021, 2, 5), None),
        ("en", "Minutes", ["May 11, 2022 (PDF)", "May 18, 2022 (PDF)"], date(2022, 5, 11), None),
        ("en", "Departs", ["16.55 hrs", "06.10 hrs"], time(16, 55), None),
        ("en", "Asked", ["Nov 12 '14 at 16:08", "Jan 5 '15 at 9:41"], datetime(2014, 11, 12, 16, 8), None),
    ],
)
def test_the_value_of_a_cell(language, title, texts, value, unit):
    cell = read(language, title, *texts)
    assert (cell.value, cell.unit) == (value, unit)


def test_the_relational_shape_measures_a_number_as_the_flat_one_does():
    lines = "|2031|2030|Var.; Sales|5,200|4,900|6.1; Costs|900|800|12.5; Tax|310|300|3.3; Rent|42|35|20.0"
    flat, relational = (measures(lines, "€ million", kind="matrix", shape=shape) for shape in ("flat", "relational"))
    assert relational["12.5"] == (None, 1)
    assert flat.items() <= relational.items()
