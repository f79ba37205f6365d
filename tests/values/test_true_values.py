"""Numbers on pages of any kind get their true size, sign and unit, or no value."""

import json
from datetime import date, datetime, time

import pytest
from pages import table

import wrapper


def page(title, texts, language="", before=""):
    rows = "".join(f"<tr><td>Farm {chr(65 + row)}<td>{text}" for row, text in enumerate(texts))
    return f'<html lang="{language}">{before}<table><tr><th>Farm<th>{title}{rows}</table>'


def read(*arguments, **options):
    return wrapper.extract(html=page(*arguments), table=1, kind="horizontal", header_rows=1, **options)[0]


def amounts(found):
    return [None if row[1].value is None else pytest.approx(row[1].value * row[1].scale) for row in found.cells]


@pytest.mark.parametrize(
    ("title", "texts", "language", "values", "unit"),
    [
        ("Dette", ["3,1 billions €", "900 milliards €"], "fr", [3.1e12, 9e11], "€"),
        ("Debt", ["€3.1 billion", "€2 million"], "en", [3.1e9, 2e6], "€"),
        ("PKB", ["3,4 bln zł", "2 mld zł"], "pl", [3.4e12, 2e9], "zł"),
        ("Belopp", ["15 tn kr", "3 tn kr"], "sv", [15e3, 3e3], "kr"),
        ("Nilai", ["Rp 1,5 M", "Rp 20 jt"], "id", [1.5e9, 2e7], "Rp"),
        ("PIB (mil milhões de euros)", ["267,4", "12,1"], "pt-PT", [267.4e9, 12.1e9], "€"),
        ("Sales", ["$ 23,901 miljarder", "$ 1,951 miljarder"], "", [23.901e9, 1.951e9], "$"),
        ("Sales", ["$2.8T", "$4B"], "", [2.8e12, 4e9], "$"),
        ("Umsatz", ["500 T €", "20 T €"], "", [5e5, 2e4], "€"),
        ("売上高", ["百万円<br>3,400", "△120"], "", [3.4e9, -1.2e8], "円"),
        ("Length", ['25 1/2"', '¾"'], "", [25.5, 0.75], '"'),
        ("Odds", ["1/2", "3/4"], "", [None, None], None),
        ("Altitude", ["3,290 m (10,794 ft)", "656 m / 2,152 ft"], "en", [3290, 656], "m"),
        ("Staff", ["91,000 (2014)", "512 (May 2016)"], "en", [91000, 512], None),
        ("Price", ["$7/user/month", "$12/user/month"], "", [7, 12], "$/user/month"),
        ("Price", ["$16.58 per month", "$35 per month"], "", [16.58, 35], "$/month"),
        ("純資産", ["396円82銭", "3,149円60銭"], "", [396.82, 3149.6], "円"),
        ("Score", ["79 (38 reviews)", "64 (9 reviews)"], "", [79, 64], None),
        ("Pressure (mbar)", ["980", "1002"], "", [980, 1002], "mbar"),
        ("单价（元/张）", ["0.2", "0.5"], "", [0.2, 0.5], "元/张"),
        ("조회", ["69", "112"], "ko", [69, 112], None),
        ("Class", ["5A", "5B", "6W", "6C"], "", [None] * 4, None),
        ("残高", ["※１ 134,909", "※２"], "", [134909, None], None),
        ("Term", ["2/3 Years", "1/2 year"], "", [None, None], None),
        ("増減（率）", ["(22.5％)", "(4.6％)"], "", [22.5, 4.6], "%"),
        ("Сообщений", ["2,233", "845"], "ru", [2233, 845], None),
        ("Jumlah", ["256.299", "1.204", "97"], "", [256299, 1204, 97], None),
        ("Mass", ["1.125", "2"], "", [1.125, 2], None),
        ("Demand", ["8.300", "19", "19.800"], "en", [8.3, 19, 19.8], None),
        ("Preis", ["12.500 €", "850.300 €", "450 €"], "", [12500, 850300, 450], "€"),
        ("Besucher", ["12.500", "48.900", "450"], "en", [12500, 48900, 450], None),
        ("Share ($\\%$)", ["12", "48"], "", [12, 48], "%"),
        ("Harga", ["150.000", "25.000", "500"], "en", [150000, 25000, 500], None),
        ("Visitas", ["3.2 mil", "50 mil", "2.5 M"], "es-MX", [3200, 50000, 2.5e6], None),
        ("Visitas", ["3,2 mil", "50 mil"], "", [None, None], None),
        ("Fee", ["৳1,200", "৳85"], "", [1200, 85], "৳"),
        ("Rate", ["5⋅10^−5", "2⋅10^−4"], "", [5e-5, 2e-4], None),
        ("bill_length_mm", ["39.1", "40.3"], "", [39.1, 40.3], "mm"),
        ("m1", ["110.2", "111.5"], "", [110.2, 111.5], None),
        ("Density", ["87.2/km²", "255.1/km²"], "", [87.2, 255.1], "/km²"),
        ("Tests", ["2,491 specimens", "1 specimen"], "en", [2491, 1], "specimens"),
        ("店舗数", ["868店", "2,075店"], "", [868, 2075], "店"),
        ("Opened", ["3 janvier", "4 janvier", "9 janvier"], "", [None] * 3, None),
        ("開業", ["3月", "4月", "9月"], "ja", [None] * 3, None),
        ("Kilometers", ["7", "12"], "", [7, 12], "Kilometers"),
        ("Уровень,см", ["451", "400"], "", [451, 400], "см"),
        ("Area (sq mi)", ["15.7", "3.2"], "", [15.7, 3.2], "sq mi"),
        ("Answer (N/A)", ["15", "3"], "", [15, 3], None),
        ("Win %", [".661", ".214"], "", [0.661, 0.214], None),
        ("Beds", ["194", "E 76.6"], "", [194, 76.6], None),
        ("Aircraft", ["A 380", "B 52"], "", [None, None], None),
        ("Pages", ["251<br>341", "251 341"], "", [None, 251341], None),
        ("Section", ["3.1", "3.41"], "", [None, None], None),
        ("Part", ["3.1", "3.9", "3.10", "3.41"], "", [None] * 4, None),
        ("Ratio", ["1.7", "1.96", "1.70", "1.52"], "", [1.7, 1.96, 1.7, 1.52], None),
        ("Change", ["▼12", "▲35"], "", [-12, 35], None),
        ("Price", ["▼940", "▲1,820"], "", [None, 1820], None),
        ("Change", ['<img alt="Decrease"> 5,744', '<img alt="Increase"> 120'], "", [-5744, 120], None),
        ("増減（率）", ["(4.6%)", "△1.2%"], "ja", [4.6, -1.2], "%"),
        ("Ages", ["10-", "5"], "", [None, 5], None),
        ("Площадь", ["37 000 м²", "900 м²"], "ru", [37000, 900], "м²"),
        ("Aire", ["-1.80 ºC", "19.26 ºC"], "", [-1.8, 19.26], "°C"),
        ("營業額", ["$289.82 億美元", "$31 億美元"], "", [289.82e8, 31e8], "$"),
        ("Snow", ["48 cm<br>19 in", "36 cm<br>14 in"], "", [48, 36], "cm"),
        ("Height", ["5 ft 3 in", "12 m<br>14 m"], "", [None, None], None),
        ("Energy", ["3,026kJ/ 724kcal", "90kJ/21kcal"], "", [3026, 90], "kJ"),
        ("Price", ["$50 per user, per month", "$5 per user"], "", [50, 5], "$/user/month"),
        ("Coût", ["1,5 milliard $ US", "2 millions $ US"], "fr", [1.5e9, 2e6], "US$"),
        ("Angabe", ["25 Minuten", "10 Megapixel", "rot", "blau"], "", [25, 10, None, None], "Minuten"),
        ("Czas (minuty)", ["25", "10"], "pl", [25, 10], "minuty"),
        ("Phase (milli-radians)", ["0.1", "10"], "en", [0.1, 10], "milli-radians"),
        ("Buying (GH¢)", ["2.01", "2.43"], "", [2.01, 2.43], "GH¢"),
        ("Coal (% change from 2003)", ["14.5", "-2"], "", [14.5, -2], "%"),
        ("req/s", ["14.4", "3.2"], "", [14.4, 3.2], "req/s"),
        ("MTL", ["14", "3"], "", [14, 3], None),
        ("Change (%)", ["+0.59 (0.26%)", "-2.17 (-0.45%)"], "", [None, None], None),
    ],
)
def test_a_column_of_numbers(title, texts, language, values, unit):
    found = read(title, texts, language)
    assert amounts(found) == values
    assert found.cells[0][1].unit == unit


def test_a_unit_does_not_spread_from_a_stray_sign_or_a_name():
    assert [row[1].unit for row in read("Peak", ["4", "1¥", "13"]).cells] == [None, "¥", None]
    markup = table(["No.", "Viewers", "Episode"], [["1", "52", "Sale (in %)"], ["2", "47", "Harvest"]])
    assert wrapper.extract(html=markup, kind="horizontal")[0].cells[0][1].unit is None


@pytest.mark.parametrize(
    ("before", "texts", "unit"),
    [
        ("<h2>Table 6: Percentage of farms with sheep</h2>", ["19.9", "80.1"], "%"),
        ("<h2>Percentage and number of farms</h2>", ["19.9", "1200"], None),
    ],
)
def test_a_title_may_say_that_all_are_percents(before, texts, unit):
    assert read("2031", texts, "en", before).cells[0][1].unit == unit


def test_a_label_that_is_a_percent_makes_none_of_its_row():
    markup = table(["", "Sheep"], [["min", "3.5"], ["25%", "12.0"], ["50%", "25.0"]])
    assert [row[1].unit for row in wrapper.extract(html=markup, kind="horizontal")[0].cells] == [None] * 3


def test_what_stands_beside_a_number_is_its_note():
    assert read("Altitude", ["3,290 m (10,794 ft)", "656 m"], shape="tidy").rows[0][1:] == ["3290", "m", "10,794 ft"]
    assert read("High °F (°C)", ["44.6 (7.0)", "50 (10)"]).cells[0][1].notes == ["7.0 °C"]


def test_a_spread_may_have_a_range():
    [record, _] = read("Age", ["63.7 ± 6.7 (50–81)", "60.1 ± 5.0 (48–77)"], shape="tidy").records()
    assert [record[f"Age{part}"] for part in ("", ".error", ".low", ".high")] == [63.7, 6.7, 50, 81]


def test_a_code_with_a_leading_zero_keeps_its_column_text():
    found = read("ZIP", ["02134", "10001", "90001", "94601", "60601"], shape="tidy")
    assert [row["ZIP"] for row in found.records()][:2] == ["02134", "10001"]


def test_a_remark_in_brackets_states_no_scale():
    before = "<p>The table gives a rough count of sheep (above all where they reach the hundreds or thousands).</p>"
    assert amounts(read("Sheep", ["720", "3,203"], "en", before)) == [720, 3203]


LINKED = '<sup><a href="#n1">[1]</a></sup>'
NOTES = '<p>Text.<ol><li id="n1">{}</ol>'


@pytest.mark.parametrize(
    ("title", "texts", "values"),
    [(f"Sales{LINKED}", ["12", "40"], [12000, 40000]), ("Sales", [f"12{LINKED}", "40"], [12000, 40])],
)
def test_a_linked_footnote_may_state_the_scale(title, texts, values):
    assert amounts(wrapper.extract(html=page(title, texts) + NOTES.format("In thousands."))[0]) == values


def test_a_linked_footnote_reaches_the_formats_or_is_remarked_on(run, write):
    path = write("page.html", page("Sales", [f"12{LINKED}", "40"]) + NOTES.format("Excludes *Wales*."))
    [written] = json.loads(run("extract", path, "--format", "json").stdout)
    assert written["values"] == [{"column": "Sales", "row": 1, "note": "Excludes *Wales*."}]
    markdown = run("extract", path, "--format", "md").stdout
    assert "| 12[^1] |" in markdown and markdown.endswith("\n[^1]: Excludes \\*Wales\\*.\n")
    assert "Wales" in run("extract", path, "--annotate").stdout
    assert "no place for linked footnotes" in run("extract", path).stderr


def test_with_types_a_cell_with_its_own_word_is_on_the_scale_of_its_column():
    frame = read("Sales", ["$12", "$40 million", "$300"], "", "<p>(in thousands)</p>").to_pandas(types=True)
    assert list(frame["Sales"]) == [12, 40000, 300]
    assert frame.attrs["units"] == {"Sales": {"unit": "$", "scale": 1000}}


@pytest.mark.parametrize("shape", ["flat", "tidy"])
def test_scales_are_multiplied_in_on_request_so_that_statements_can_be_summed(shape):
    statements = [
        read("Sales", texts, "", f"<p>(in {scale})</p>", shape=shape, multiply_scales=True)
        for texts, scale in [(["$12.5", "$40 million"], "thousands"), (["$3", "(2)"], "millions")]
    ]
    [merged] = wrapper.merge(statements)
    assert [row["Sales"] for row in merged.records(types=True)] == [12500, 40_000_000, 3_000_000, -2_000_000]
    assert not [title for title in merged.columns if "scale" in title]


def test_the_tidy_shape_keeps_the_title_of_a_blank_column():
    markup = table(["Region", "2030", "2031", "Forecast"], [["North", "1", "2", ""], ["South", "3", "4", ""]])
    assert wrapper.extract(html=markup, kind="matrix", shape="tidy")[0].notes == ["Forecast"]


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ([["Total fat", "12", "6"], ["Protein", "30", "15"], ["Sugar", "40", "20"]], []),
        ([["Total flock", "70", "35"], ["Ewes", "30", "15"], ["Rams", "40", "20"]], [0]),
        ([["2029", "12", "113"], ["2030", "30", "297"], ["2031", "41", "205"], ["Career", "83", "615"]], [3]),
        ([["Ewes", "3", "5"], ["Rams", "4", "2"], ["Sheep total", "7", "7"], ["Cows", "9", "1"]], [2]),
        ([["Ewes", "3", "5"], ["Rams", "4", "2"], ["Sheep total", "2", "1"], ["Cows", "9", "1"]], []),
        ([["All pests", "90", "70"], ["Rats", "30", "15"], ["Moles", "20", "20"], ["Voles", "9", "1"]], [0]),
        ([["All Saints", "40", "21"], ["Alby", "30", "15"], ["Brill", "20", "20"], ["Cray", "9", "1"]], []),
        ([["Alby", "1", "9"], ["Brill", "2", "4"], ["Cray", "3", "7"], ["Dene", "6", "2"]], []),
    ],
)
def test_a_total_is_what_adds_up(rows, totals):
    [found] = wrapper.extract(html=table(["Item", "First", "Second"], rows), kind="horizontal")
    assert [row for row, role in enumerate(found.roles) if role == "total"] == totals


def test_a_column_called_total_beside_one_other_makes_no_total():
    markup = table(["", "Total", "Today"], [["Ewes sold", "310", "4"], ["Rams sold", "95", "1"]])
    assert wrapper.extract(html=markup, kind="vertical")[0].roles == ["record", "record"]


@pytest.mark.parametrize(
    "passage",
    [
        "特に記載のない場合、単位は千円です。",
        "除非另有说明，金额单位为人民币千元。",
        "Sofern nicht anders angegeben, sind alle Beträge in Tausend Euro ausgewiesen.",
        "Les montants sont exprimés en milliers d’euros, sauf indication contraire.",
    ],
)
def test_a_scale_that_holds_unless_otherwise_stated_reaches_later_statements(passage):
    markup = table(["", "2030", "2031"], [["A", "412", "377"], ["B", "159", "191"]])
    [found] = wrapper.extract(html=f"<p>{passage}</p>{'<p>Text.' * 9}<h2>Sales</h2>{markup}", kind="matrix")
    assert found.cells[0][1].scale == 1000


@pytest.mark.parametrize(("top", "label"), [("-3pt", "Sales^1"), ("-1pt", "Sales1")])
def test_a_mark_that_is_lifted_by_its_position_is_a_superscript(top, label):
    mark = f'<span style="font-size:6pt;position:relative;top:{top};vertical-align:baseline">1</span>'
    html = f"<table><tr><th>Item<th>2031<th>2030<tr><td>Sales{mark}<td>120<td>110<tr><td>Rent<td>85<td>80</table>"
    assert wrapper.extract(html=html)[0].rows[0][0] == label


def measured(markup, column, **options):
    return [(row[column].unit, row[column].scale) for row in wrapper.extract(html=markup, **options)[-1].cells]


def test_a_scale_that_names_one_column_reaches_its_parts_and_no_other():
    rows = [["North", "4,100", "3,150", "950", "57"], ["South", "3,300", "2,380", "920", "61"]]
    markup = table(["Region", "Employment", "Full-time", "Part-time", "Farms"], rows, "Employment (thousands)")
    assert [cell.scale for cell in wrapper.extract(html=markup)[0].cells[0][1:]] == [1000, 1000, 1000, 1]


REPORT = table(["in millions", "2031", "2030"], [["Sales", "$100", "$90"], ["Costs", "60", "55"]]) + "<p>A remark.</p>"


@pytest.mark.parametrize(
    ("rows", "scale"),
    [
        ([["Rope", "$410", "$388"], ["Cable", "72", "65"]], 10**6),
        ([["Rope", "$410", "$388"], ["Cable", "2,100", "1,900"], ["Twine", "3,100", "2,800"]], 10**6),
        ([["Rope", "$9,600,500,000", "$9,700,000,000"], ["Cable", "72", "65"]], 1),
        ([["Our shares", "$100", "$131"], ["The market", "$100", "$118"]], 1),
    ],
)
def test_an_earlier_scale_spares_full_figures_and_charts_of_returns(rows, scale):
    [*_, found] = wrapper.extract(html=REPORT * 8 + table(["Item", "2030", "2031"], rows))
    assert found.cells[0][1].scale == scale
    assert ("taken from an earlier text" in found.to_chunks()[0]["text"]) == (scale > 1)


def test_a_row_with_a_scale_of_its_own_takes_no_currency_from_below():
    rows = [["Visits (in millions)", "1,637.2", "1,621.8"], ["Average ticket", "$89.31", "$90.07"]]
    assert measured(table(["", "2031", "2030"], rows), 1, kind="matrix") == [(None, 10**6), ("$", 1)]


@pytest.mark.parametrize(("title", "unit"), [("T (K)", "K"), ("k (10^−3 s^−1)", "10^-3 s^-1")])
def test_units_of_the_laboratory(title, unit):
    assert measured(page(title, ["4.2", "8.9"]), 1, kind="horizontal") == [(unit, 1)] * 2


def test_the_third_axis_has_the_unit_of_the_others():
    head = "<thead><tr><th rowspan=2>Site<th colspan=3>Place (mm)<tr><th>x<th>y<th>z<tbody>"
    assert measured(f"<table>{head}<tr><td>Oak<td>3<td>8<td>16<tr><td>Elm<td>6<td>1<td>9</table>", 3) == [("mm", 1)] * 2


def test_a_raised_point_is_a_decimal_point_unless_it_multiplies():
    assert amounts(read("Ratio", ["0·79", "12·5", "3·10<sup>2</sup>"])) == [0.79, 12.5, 300]


def test_ratios_among_rounded_sums_have_no_scale():
    rows = [
        ["Revenue", "4,520", "4,100", "10.2"],
        ["Profit", "610", "540", "13.0"],
        ["Margin", "13.5", "13.2", "0.3"],
        ["Share price", "41.20", "38.10", "8.1"],
    ]
    markup = table(["", "2031", "2030", "Change"], rows, "(in millions of euros)")
    assert measured(markup, 1) == [("€", 10**6), ("€", 10**6), (None, 1), ("€", 1)]
    assert measured(markup, 3) == [(None, 1)] * 4


def test_a_column_with_a_scale_of_its_own_takes_no_currency_from_another():
    rows = [["Alby", "812", "£950"], ["Brill", "530", "£875"]]
    assert measured(table(["Town", "Population (thousands)", "Rent"], rows), 1) == [(None, 1000)] * 2


@pytest.mark.parametrize(
    ("title", "language", "unit", "scale"),
    [
        ("Viewers (m)", "en", None, 10**6),
        ("Height (m)", "en", "m", 1),
        ("Head loss (m)", "en", "m", 1),
        ("Value (m)", "en", "m", 1),
        ("Revenue (m)", "en", None, 10**6),
        ("Patients (MDS)", "en", None, 1),
        ("Rubidium (Rb)", "en", None, 1),
        ("Dette (Mds €)", "fr", "€", 10**9),
        ("Terjual (rb)", "id", None, 1000),
        ("0–100 km/h", "en", None, 1),
        ("Flow at 09:50 m³/s", "en", "m³/s", 1),
        ("People per km²", "en", "/km²", 1),
        ("Top 10%", "en", None, 1),
        ("PIB (10⁶ €)", "pt", "€", 10**6),
        ("Población (miles)", "es", None, 1000),
        ("Distance (miles)", "en", "miles", 1),
        ("Skuld (mdkr)", "sv", "kr", 10**9),
        ("Жильё, тыс. кв. м", "ru", "кв. м", 1000),
        ("2031 в % к 2030", "ru", "%", 1),
    ],
)
def test_what_a_title_says_of_its_numbers(title, language, unit, scale):
    assert measured(page(title, ["86", "92"], language), 1, kind="horizontal", header_rows=1) == [(unit, scale)] * 2


@pytest.mark.parametrize(
    ("text", "language", "value", "unit"),
    [
        ("$<span>24</span><span class=price-fraction>95</span>", "en", None, None),
        ("10<sup>49</sup>", "nl", None, None),
        ("12억 5,000", "ko", None, None),
        ("4.2/5", "en", 4.2, "/5"),
        ("4700 pF", "en", 4700, "pF"),
        ("2,430 मीटर", "hi", 2430, "मीटर"),
        ("2031‑04‑09", "en", date(2031, 4, 9), None),
        ("Sat Nov 08 00:23:44 GMT 2031", "en", datetime(2031, 11, 8, 0, 23, 44), "GMT"),
        ("199:-", "sv", 199, None),
        ("2088-01-31", "ne", None, None),
        ("45€50", "fr", 45.5, "€"),
        ("./. 340", "de", -340, None),
        ("4,99 € / 100 g", "de", 4.99, "€/100 g"),
        ("$20 / 5%", "en", None, None),
        ("$20 | 10 GB", "en", None, None),
        ("$129.00 incl. VAT", "en", 129, "$"),
        ("980円+税", "ja", 980, "円"),
        ("<i class='fa fa-caret-down'></i>29.51", "en", -29.51, None),
        ("12 marca 2031 r.", "pl", date(2031, 3, 12), None),
        ("03/ene/2031", "es", date(2031, 1, 3), None),
        ("13.15 WIB", "id", time(13, 15), "WIB"),
    ],
)
def test_local_ways_to_write_a_value(text, language, value, unit):
    cell = read("Change", [text, text], language).cells[0][1]
    assert (cell.value, cell.unit) == (value, unit)


@pytest.mark.parametrize(("beside", "scale"), [("%", 1000), ("1 000", 1000), ("5 000", 1)])
def test_a_bare_thousand_is_a_scale_only_in_a_row_of_units(beside, scale):
    head = f"<thead><tr><th rowspan=2>Land<th>Anzahl<th>Rest<tr><th>1 000<th>{beside}<tbody>"
    assert measured(f"<table>{head}<tr><td>Nord<td>86<td>3<tr><td>Süd<td>92<td>4</table>", 1) == [(None, scale)] * 2


def test_the_sales_of_stores_are_on_the_scale_of_the_table():
    rows = [["Online", "$4,520", "$4,100"], ["Stores", "6,100", "5,400"], ["Other", "310", "290"]]
    assert measured(table(["", "2031", "2030"], rows, "Sales (in millions)"), 1) == [("$", 10**6)] * 3


def test_a_company_called_total_is_none():
    rows = [["Aster", "380"], ["Total", "218"], ["Brill", "210"], ["Corve", "95"]]
    assert wrapper.extract(html=table(["Company", "Sales"], rows), kind="horizontal")[0].roles == ["record"] * 4


def test_a_first_row_that_is_neither_sum_nor_mean_is_no_total():
    rows = [["Total", "64", "7"], ["Aster", "380", "41"], ["Brill", "210", "9"], ["Corve", "95", "12"]]
    assert roles(["Company", "Sales", "Profit"], rows) == ["record"] * 4
    assert roles(["Group", "Margin of error"], [row[:2] for row in rows])[0] == "total"


def roles(titles, rows):
    return wrapper.extract(html=table(titles, rows), kind="horizontal")[0].roles


def test_a_measurement_among_others_in_unlike_units_is_no_total():
    rows = [["Total protein", "72", "g/L"], ["Urea", "4.1", "mmol/L"], ["Total bilirubin", "12", "µmol/L"]]
    assert roles(["Test", "Result", "Unit"], [*rows, ["Iron", "9", "µmol/L"]]) == ["record"] * 4
    rows = [["Oats (t)", "72"], ["Rye (t)", "41"], ["Total grain (t)", "113"], ["Area (ha)", "19"]]
    assert roles(["Item", "Amount"], rows) == ["record", "record", "total", "record"]
    rows = [["Tent", "1.2 kg"], ["Bag", "800 g"], ["Stove", "300 g"], ["Total weight", "2.3 kg"]]
    assert roles(["Item", "Weight"], rows)[-1] == "total"


def test_a_charge_as_large_as_the_items_is_no_subtotal():
    rows = [["Twine", "2", "4.00"], ["Stakes", "1", "6.00"], ["Shipping", "", "10.00"], ["Total", "", "20.00"]]
    assert roles(["Item", "Qty", "Amount"], rows) == ["record", "record", "record", "total"]


def first_measures(markup, **options):
    return [(cell.unit, cell.scale) for cell in wrapper.extract(html=markup, **options)[0].cells[0][1:]]


@pytest.mark.parametrize(
    ("note", "titles", "measures"),
    [
        ("(단위: 천 명, 십억 원, %)", ["관광객", "지출", "비중"], [("명", 1000), ("원", 10**9), ("%", 1)]),
        ("（単位：百万円、千人）", ["売上", "来場"], [("円", 10**6), ("人", 1000)]),
        ("（単位：千人、百万円）", ["来場者数", "入場料", "物販"], [(None, 1000), ("円", 10**6), ("円", 10**6)]),
        ("(Homes in thousands. Rent in 2031 dollars.)", ["Number", "Median rent ($)"], [(None, 1000), ("$", 1)]),
        ("Currency in USD. All numbers in thousands", ["Sales", "Rent"], [("USD", 1000), ("USD", 1000)]),
        ("(단위: 백만원, 명, %)", ["매출액", "영업이익", "직원"], [("원", 10**6), ("원", 10**6), (None, 1)]),
        ("单位：万元", ["预算数", "决算数"], [("元", 10**4), ("元", 10**4)]),
        ("Homes in thousands. Income in dollars.", ["Number", "Median income"], [(None, 1000), (None, 1)]),
    ],
)
def test_a_note_with_several_measures(note, titles, measures):
    rows = [[name, *["4,210", "3,150", "57"][: len(titles)]] for name in ("North", "South", "West", "East")]
    markup = f"<h2>Survey</h2><p>{note}</p>" + table(["Region", *titles], rows)
    assert first_measures(markup, kind="horizontal", header_rows=1) == measures


def test_listed_measures_follow_the_rows_under_periods():
    markup = "<p>(단위: 천 명, 십억 원)</p>" + table(
        ["구분", "2030", "2031"], [["관광객", "41", "44"], ["지출", "7", "9"]]
    )
    assert measured(markup, 1, kind="matrix") == [("명", 1000), ("원", 10**9)]


@pytest.mark.parametrize(
    ("title", "language", "scale"),
    [("Ventas (M$)", "es-CL", 1000), ("Ventas (MM$)", "es-CL", 10**6), ("Ventes (M$)", "fr-CA", 10**6)],
)
def test_a_letter_of_scale_follows_the_country(title, language, scale):
    assert amounts(read(title, ["86", "92"], language)) == [86 * scale, 92 * scale]


def test_words_of_scale_say_what_their_letter_means():
    assert amounts(read("Ventas en miles de pesos (M$)", ["86", "92"], "es")) == [86_000, 92_000]


@pytest.mark.parametrize(
    ("title", "texts", "years"),
    [
        ("Born", ["14/03/35", "21/07/28"], [None, None]),
        ("Born", ["14/03/95", "21/07/04"], [1995, 2004]),
        ("Born", ["14/03/1985", "21/07/15"], [1985, None]),
        ("Opened", ["14/03/35", "21/07/72"], [None, None]),
        ("Opened", ["14/03/31", "21/07/28"], [2031, 2028]),
    ],
)
def test_a_short_year_gets_no_century_that_is_in_doubt(title, texts, years):
    assert [row[1].value and row[1].value.year for row in read(title, texts, "en-GB").cells] == years


@pytest.mark.parametrize(
    "rows",
    [
        [["Net sales", "$4,520", "$4,100"], ["Net income", "610", "540"], ["Stores", "310", "290"]],
        [
            ["Turnover", "$452.0", "$410.3"],
            ["Outlay", "61.5", "54.0"],
            ["Surplus", "9.1", "8.8"],
            ["Kilns", "31", "29"],
        ],
    ],
)
def test_a_count_among_sums_has_neither_their_scale_nor_their_currency(rows):
    *sums, count = measured(table(["", "2031", "2030"], rows, "Key figures (in millions)"), 1)
    assert (set(sums), count) == ({("$", 10**6)}, (None, 1))


def test_the_letters_that_group_means_are_marks():
    found = read("Yield", ["4.1c", "5.3 ab", "6.0a"])
    assert [(row[1].value, row[1].notes) for row in found.cells] == [(4.1, ["c"]), (5.3, ["ab"]), (6.0, ["a"])]
    assert amounts(read("Section", ["4.1c", "5.3e", "6.2d"])) == [None] * 3
    assert amounts(read("Port", ["1.4a", "1.4b", "2.0a", "2.0b"])) == [None] * 4


def test_the_sum_of_the_items_of_an_invoice_is_a_total():
    rows = [["Twine", "2", "20.00"], ["Stakes", "6", "60.00"], ["Net", "", "80.00"], ["Tax", "", "15.20"]]
    assert wrapper.extract(html=table(["Item", "Qty", "Amount"], rows))[0].roles[1:] == ["record", "total", "record"]


def test_initials_in_lower_case_are_no_units():
    markup = table(["Player", "ab", "hr", "rbi"], [["Alby", "41", "3", "12"], ["Brill", "38", "5", "9"]])
    assert measured(markup, 2, kind="horizontal") == [(None, 1)] * 2


@pytest.mark.parametrize(
    ("title", "texts", "values"),
    [
        ("Platz", ["1.", "2.", "10."], [1, 2, 10]),
        ("Views", ["12K", "1M", "840"], [12_000, 10**6, 840]),
        ("Followers", ["1.2m", "340k", "5m"], [1_200_000, 340_000, 5_000_000]),
        ("Engine", ["1.8T", "2.0T", "3.2"], [None, None, 3.2]),
        ("Map", ["1:25,000", "1:50,000"], [None] * 2),
        ("Host", ["192.168.100.200", "10.100.200.101"], [None] * 2),
        ("Change", ["12", "‐3"], [12, -3]),
        ("Price", ["Rs.1,23,456", "Rs 500/-"], [123_456, 500]),
        ("p", ["1.2×10−5", "3.4 x 10-8"], [1.2e-5, 3.4e-8]),
        ("가격", ["1만 2천원", "3억 5천만원", "2천 5백원"], [12_000, 350_000_000, 2_500]),
        ("人口", ["3億5千万", "1万2千5百", "2千500万"], [350_000_000, 12_500, None]),
        ("Race", ["400m", "5k", "10k"], [400, None, None]),
        ("Sets", ["3x10-12", "4x10-15"], [None] * 2),
        ("Mask", ["255.255.255.128", "255.255.255.192"], [None] * 2),
        ("가격", ["3억 5천", "2억 8천"], [None] * 2),
        ("Race", ["400M", "800M", "5K"], [None] * 3),
        ("Phones sold", ["12500000", "9800000"], [12500000, 9800000]),
        ("Goals", ["12", "(7)", "9"], [12, None, 9]),
        ("Net income", ["12", "(7)", "9"], [12, -7, 9]),
        ("Recovered", ["957 117", "131 25", "72 3"], [None] * 3),
        ("ISBN", ["9780000000002", "9780000000019"], [None] * 2),
    ],
)
def test_a_text_has_the_value_that_its_column_bears_out(title, texts, values):
    assert amounts(read(title, texts)) == values


@pytest.mark.parametrize("titles", [["W", "L", "GB"], ["FG", "AST", "MP"], ["id", "total", "month"]])
def test_a_title_among_its_like_is_no_unit(titles):
    markup = table(["Team", *titles], [["Alby", "41", "3", "12"], ["Brill", "38", "5", "9"]])
    assert measured(markup, 3, kind="horizontal") == [(None, 1)] * 2


@pytest.mark.parametrize("odd", ["Off-shore CNY", "'Plan +9%'"])
def test_an_odd_name_in_a_list_gives_its_row_no_unit(odd):
    rows = [[name, "41", "12"] for name in ("Alby", "Brill", odd, "Cray", "Dale", "Esk")]
    assert measured(table(["Name", "Bid", "Ask"], rows), 1, kind="horizontal") == [(None, 1)] * 6


def test_a_word_of_scale_shows_the_notation_of_the_whole_table():
    markup = "<table><tr><th>Ingresos<td>US$ 90.780 millones<tr><th>Empleados<td>159.469<tr><th>Sede<td>Vigo</table>"
    assert wrapper.extract(html=markup, kind="vertical")[0].cells[0][1].value == 159469


def test_a_table_without_numbers_has_no_total():
    rows = [["Cheap", "Slow"], ["Total freedom", "Lonely"], ["Quiet", "Far"]]
    assert wrapper.extract(html=table(["Pros", "Cons"], rows), kind="horizontal")[0].roles == ["record"] * 3


@pytest.mark.parametrize(
    "rows",
    [
        [["Wage expense", "$4,512", "$2,568"], ["Aircraft fuel", "2,257", "3,791"], ["Landing fees", "3,265", "2,684"]],
        [["Online sales", "$4,512", "$4,568"], ["Stores", "2,257", "3,791"], ["Total sales", "6,769", "8,359"]],
        [
            ["Europe", "$452.0", "$410.3"],
            ["Asia", "61.5", "54.2"],
            ["Africa", "25", "20"],
            ["Total", "538.5", "484.5"],
        ],
    ],
)
def test_a_sum_that_only_resembles_a_count_keeps_its_scale(rows):
    assert set(measured(table(["", "2031", "2030"], rows, "Key figures (in millions)"), 1)) == {("$", 10**6)}


def test_listed_measures_are_not_given_to_columns_if_the_rows_say_what_they_are():
    rows = [["売上高", "4,210", "3,315"], ["営業利益", "310", "220"], ["従業員", "2,100", "1,920"]]
    markup = "<p>（単位：百万円、人）</p>" + table(["区分", "前期", "当期"], rows)
    assert measured(markup, 2, kind="horizontal") == [("円", 10**6), ("円", 10**6), (None, 1)]


def test_brackets_are_a_minus_in_every_column_if_one_shows_accounts():
    rows = [["Trading", "5,200", "915"], ["Investing", "(3,900)", "(294)"], ["Financing", "(700)", "48"]]
    assert wrapper.extract(html=table(["", "2031", "2030"], rows))[0].cells[1][2].value == -294


@pytest.mark.parametrize(("label", "unit"), [("Budget ($)", "$"), ("Weight, kg", "kg")])
def test_a_unit_that_is_set_apart_holds_for_its_one_row(label, unit):
    rows = [[name, "41", "12"] for name in (label, "Visits", "Leads", "Deals", "Refunds")]
    assert measured(table(["Metric", "Plan", "Actual"], rows), 1, kind="horizontal")[0] == (unit, 1)


def test_a_unit_among_short_titles_stays_one():
    markup = table(["item", "id", "qty", "kg"], [["Alby", "41", "3", "12"], ["Brill", "38", "5", "9"]])
    assert measured(markup, 3, kind="horizontal") == [("kg", 1)] * 2


@pytest.mark.parametrize(
    ("language", "statement", "scale"),
    [
        ("en", "$1,000", 10**3),
        ("en", "1,000 metric tons", 10**3),
        ("en", "mil. dol.", 10**6),
        ("en", "$ in MM", 10**6),
        ("en", "SEKm", 10**6),
        ("en", "EURbn", 10**9),
        ("en", "£'m", 10**6),
        ("en", "R'000", 10**3),
        ("en", "KSh million", 10**6),
        ("en", "100 million yuan", 10**8),
        ("en", "ten thousand yuan", 10**4),
        ("en", "10⁴ t", 10**4),
        ("de", "Mill. Euro", 10**6),
        ("nl", "x € 1 mln", 10**6),
        ("hu", "milliárd Ft", 10**9),
        ("hu", "eFt", 10**3),
        ("ja", "10億円", 10**9),
        ("zh", "万吨", 10**4),
        ("en", "$/m", 1),
        ("en", "$100 million", 1),
        ("en", "1000 mg", 1),
        ("en", "per $1,000", 1),
        ("en", "Mill.", 1),
        ("de", "5 m €", 1),
    ],
)
def test_a_scale_is_read_in_a_title_as_in_a_line_above(language, statement, scale):
    assert amounts(read(f"Output ({statement})", ["41", "55"], language)) == [41 * scale, 55 * scale]
    assert amounts(read("Output", ["41", "55"], language, f"<h2>Farms</h2><p>({statement})</p>"))[0] == 41 * scale


@pytest.mark.parametrize(
    ("note", "titles", "text", "scale"),
    [
        ("", ["Premium ($500)", "Premium ($1,000)"], "41", 1),
        ("", ["Fee ($100)", "Fee ($1,000)"], "41", 1),
        ("Spring Open ($1,000)", ["Games", "Points"], "41", 1),
        ("", ["Visits", "Deductible ($1,000)"], "41", 1),
        ("", ["Plan", "Deductible ($1,000)"], "$41", 1),
        ("(in thousands)", ["Bonds", "Loan (EUR 100 million)"], "41", 1000),
    ],
)
def test_an_amount_in_a_title_is_no_scale(note, titles, text, scale):
    markup = f"<h2>{note}</h2>" + table(["Farm", *titles], [["Alby", text, text], ["Brill", text, text]])
    assert first_measures(markup, kind="horizontal")[1][1] == scale


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "the 14th of May, 2031"),
        ("en", "14MAY2031"),
        ("en", "2031 May 14"),
        ("en", "6:45 pm on May 14, 2031"),
        ("de", "Mittwoch, den 14. Mai 2031"),
        ("es", "mayo 14 de 2031"),
        ("es", "14/05/2031 6:45 p. m."),
        ("hu", "2031.05.14."),
        ("ru", "«14» мая 2031 года"),
    ],
)
def test_a_date_is_read_whatever_its_order_and_its_small_words(language, text):
    assert str(read("Date", [text] * 2, language).cells[0][1].value).startswith("2031-05-14")


@pytest.mark.parametrize("text", ["until 14 May 2031", "May 14-16 2031", "14 Mayors 2031", "June 2030-12"])
def test_what_only_holds_a_date_is_none(text):
    assert read("Date", [text] * 2, "en").cells[0][1].value is None


@pytest.mark.parametrize(
    ("title", "unit"),
    [
        ("Price per kg ($)", "$"),
        ("Change (% points)", "pp"),
        ("Weight kg", "kg"),
        ("Under 5 kg", None),
        ("Density (per sq mi)", "/sq mi"),
        ("Yield (t ha-1)", "t ha-1"),
        ("Fuel (L/100 km)", "L/100 km"),
        ("pH", None),
        ("Rent (per month)", None),
        ("N-1", None),
        ("Prix au kg", None),
    ],
)
def test_the_unit_that_a_title_gives(title, unit):
    assert read(title, ["41", "55"], "en").cells[0][1].unit == unit


@pytest.mark.parametrize(
    ("after", "scale"),
    [
        ("<p>All figures are in € million</p>", 10**6),
        ("<p>[In thousands]</p>", 1000),
        ("<p>Sales in $m</p><canvas></canvas>", 1),
        ("<p>Figures below are in millions.</p>", 1),
        ("<p>[In thousands]</p>" + table(["Crop", "Area"], [["Oats", "4"], ["Rye", "7"]]), 1),
    ],
)
def test_a_line_below_gives_its_scale_unless_it_is_about_something_else(after, scale):
    markup = table(["Farm", "2030", "2031"], [["Alby", "41", "44"], ["Brill", "55", "58"], ["Cray", "78", "71"]])
    assert wrapper.extract(html=markup + after)[0].cells[0][1].scale == scale


@pytest.mark.parametrize(
    ("corner", "scale"), [("USD ($) shares in Thousands, $ in Millions", 10**6), ("USD ($) shares in Thousands", 1)]
)
def test_the_scale_of_shares_is_not_that_of_the_currency_before_them(corner, scale):
    rows = [["Cash", "$ 410", "$ 380"], ["Land", "95", "90"], ["Shares outstanding", "1,200", "1,150"]]
    markup = table([f"Balance Sheet - {corner}", "2031", "2030"], rows)
    assert [own for _, own in measured(markup, 1, kind="matrix")] == [scale, scale, 1000]


@pytest.mark.parametrize(
    ("labels", "numbers", "totals"),
    [
        ("North Alby Brill South Cray Dale Esk", [7123, 4012, 3111, 2547, 1502, 1004, 41], [0, 3]),
        ("Sales Costs Profit Assets Debts Equity", [7123, 4012, 3111, 2547, 1502, 1045], []),
        ("First Second Third Fourth Fifth Sixth Last", [1000, 600, 400, 300, 150, 100, 50], []),
    ],
)
def test_rows_that_sum_the_groups_below_them_are_totals(labels, numbers, totals):
    rows = [[label, str(number)] for label, number in zip(labels.split(), numbers, strict=True)]
    assert [row for row, role in enumerate(roles(["Name", "Amount"], rows)) if role == "total"] == totals


@pytest.mark.parametrize("label", ["Summer", "Summerville", "Gesamtschule", "المجموعة الأولى"])
def test_a_word_that_starts_like_one_for_a_total_is_none(label):
    rows = [["Spring", "12"], ["Autumn", "31"], ["Winter", "17"], [label, "23"]]
    assert roles(["Name", "Count"], rows) == ["record"] * 4


@pytest.mark.parametrize("label", ["Zwischensumme", "Sous-total", "I alt", "Genel Toplam", "Tổng cộng", "流動資産合計"])
def test_a_total_is_known_in_many_languages(label):
    assert roles(["Name", "Count"], [["Oats", "12"], ["Rye", "31"], [label, "44"]])[-1] == "total"


def test_a_rule_file_adds_a_word_for_totals():
    markup = table(["Name", "Count", "Samtals"], [["Oats", "12", "20"], ["Rye", "31", "40"], ["Samtals", "44", "61"]])
    rules = wrapper.load_rules(text='extends "default"\nset total_labels += "^samtals"')
    assert wrapper.extract(html=markup, kind="matrix")[0].roles == ["record"] * 3
    [tidy] = wrapper.extract(html=markup, rules=rules, kind="matrix", shape="tidy")
    assert [row["value"] for row in tidy.records() if not row["total"]] == [12, 31]


@pytest.mark.parametrize(
    ("title", "values", "is_total"),
    [("時計", (5, 90), False), ("TotalEnergies", (50, 90), False), ("男女計", (32, 71), True), ("All", (15, 35), True)],
)
def test_a_column_whose_title_only_contains_a_word_for_a_total_must_add_up(title, values, is_total):
    markup = table(["", "A", "B", title], [["2030", "12", "20", str(values[0])], ["2031", "31", "40", str(values[1])]])
    [tidy] = wrapper.extract(html=markup, kind="matrix", shape="tidy")
    assert tidy.records()[-1].get("total", False) is is_total


def test_the_statistics_of_a_match_are_no_totals():
    rows = [["Possession", "54", "46"], ["Total shots", "15", "11"], ["Corners", "8", "9"]]
    rows += [["Total passes", "512", "430"], ["Fouls", "11", "12"]]
    assert roles(["Figure", "Home", "Away"], rows) == ["record"] * 5


@pytest.mark.parametrize(
    "line", ["Figures for revenue are in millions.", "Revenue figures are in millions of dollars."]
)
def test_a_sentence_about_one_column_scales_no_other(line):
    rows = [["Aster", "380", "1,200"], ["Brill", "210", "340"]]
    measures = first_measures(f"<p>{line}</p>" + table(["Company", "Annual revenue", "Kilns"], rows))
    assert [scale for _, scale in measures] == [10**6, 1]


@pytest.mark.parametrize(("texts", "is_unclear"), [(["1.700", "20.700", "56"], True), (["1.700", "845"], False)])
def test_thousands_far_above_the_whole_numbers_of_their_column_give_a_warning(texts, is_unclear):
    found = read("Wind", texts, shape="tidy")
    assert found.rows[0][1] == "1700"
    assert any("give a locale" in warning for warning in found.warnings) == is_unclear
