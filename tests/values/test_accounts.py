"""In accounts, a scale, a sign or a unit reaches the numbers that it is meant for, and no others."""

import pytest
from pages import table, written

import wrapper

REPORT = "<p>All amounts are in thousands unless otherwise stated.</p><h2>Options</h2><p>A.</p><p>B.</p><p>C.</p>"


def values(markup, **options):
    [found] = wrapper.extract(html=markup, **options)
    return [[(cell.value and cell.value * cell.scale, cell.unit) for cell in row[1:]] for row in found.cells]


def test_amounts_with_cents_take_no_scale_from_earlier_in_the_report():
    prices = table(["Quarter", "High", "Low"], [["First", "$20.45", "$18.10"], ["Second", "$22.05", "$19.75"]])
    sums = table(["Quarter", "Sales", "Costs"], [["First", "$2,045", "$1,810"], ["Second", "$2,205", "$1,975"]])
    assert values(REPORT + prices)[1][1] == (19.75, "$")
    assert values(REPORT + sums)[1][1] == (1_975_000, "$")


def test_a_title_of_prices_may_be_broken_over_rows():
    header = "<tr><th><th>Number of<th>Exercise<tr><th><th>Shares<th>Price"
    rows = "<tr><td>Granted<td>1,205<td>$1.51<tr><td>Lapsed<td>310<td>$1.23"
    assert values(f"<p>(in thousands)</p><table><thead>{header}<tbody>{rows}</table>")[1][1] == (1.23, "$")


def test_a_group_that_opens_with_a_percent_holds_percents():
    sums = "<tr><th colspan=3>Costs<tr><td>Freight<td>$4,739<td>$6,288<tr><td>Sales staff<td>4,370<td>3,907"
    growth = "<tr><th colspan=3>Growth<tr><td>Freight<td>6%<td>7%<tr><td>Sales staff<td>5<td>2"
    indented = (sums + growth).replace("<tr><td>", '<tr><td style="padding-left: 2em">')
    assert values(f"<p>(in millions)</p><table><tr><th><th>2030<th>2031{indented}</table>")[-1][1] == (2, "%")


def test_a_word_of_scale_in_a_cell_of_its_own_belongs_to_the_number_before_it():
    rows = "<tr><td>April<td>228,925<td>$21.34<td>billion<tr><td>May<td>122,663<td>21.32<td>billion"
    markup = f"<table><tr><th>Period<th>Shares bought<th colspan=2>Left to spend{rows}</table>"
    assert values(markup)[0] == [(228_925, None), (21.34 * 10**9, "$")]


def test_a_scale_under_the_last_of_unlike_titles_is_that_of_its_column():
    header = "<tr><th>Period<th>Shares bought<th>Price paid<th>Left to spend<tr><td><td><td><th>(in thousands)"
    rows = "".join(f"<tr><td>{month}<td>784,964<td>$939.88<td>$12,869" for month in ("April", "May", "June"))
    found = values(f"<table>{header}{rows}</table>", kind="horizontal")
    assert found[0] == [(784_964, None), (939.88, "$"), (12_869_000, "$")]


def test_a_footnote_mark_in_place_of_most_amounts_is_no_loss():
    rows = [["Filing fee", "$35,465"], *([name, "$(1)"] for name in ("Printing", "Lawyers", "Auditors"))]
    markup = table(["Item", "Amount"], rows) + "<p>(1) These cannot be estimated yet.</p>"
    [found] = wrapper.extract(html=markup, kind="horizontal")
    assert (found.cells[-1][1].value, found.cells[-1][1].notes) == (None, ["These cannot be estimated yet."])


def test_several_bracketed_movements_of_a_transposed_account_are_negative():
    rows = [["Opening", "$190,717"], ["Written down", "(14,514)"], ["Given away", "(13,928)"], ["Closing", "$162,275"]]
    markup = "<table>" + "".join(f"<tr><td>{name}<td>{amount}" for name, amount in rows) + "</table>"
    assert [value for value, _ in values(markup, kind="vertical")[0]] == [-14_514, -13_928, 162_275]


def test_sums_with_two_decimals_keep_the_scale_of_the_report():
    segments = table(["Segment", "Revenue"], [["Farms", "$12.45"], ["Mills", "$8.30"]])
    assert values(REPORT + segments)[1][0] == (8300, "$")


def test_a_scale_under_the_last_of_several_sums_is_that_of_all():
    header = "<tr><th>Name<th>Post<th>Pay<th>Bonus<th>In all<tr><td><td><td><td><td>(in thousands)"
    rows = "<tr><td>Lee<td>Chair<td>800<td>100<td>900<tr><td>Ray<td>Clerk<td>600<td>80<td>680"
    assert values(f"<table>{header}{rows}</table>", kind="horizontal")[0][1] == (800_000, None)


def test_an_upper_title_about_shares_makes_no_price_of_a_sum():
    header = "<tr><th><th colspan=2>Earnings per share<tr><th>Year<th>Net income<th>Per share"
    rows = "<tr><td>2030<td>$112.50<td>$1.20<tr><td>2031<td>$128.25<td>$1.41"
    assert values(f"<p>(in millions)</p><table>{header}{rows}</table>")[0] == [(112_500_000, "$"), (1.2, "$")]


def test_a_loss_of_one_million_is_no_footnote_mark():
    markup = table(["", "2031", "2030", "2029"], [["Exchange (1)", *["$(1)"] * 3]], "(in millions)")
    assert values(f"{markup}<p>(1) Net of tax.</p>", kind="matrix") == [[(-(10**6), "$")] * 3]


def test_a_column_of_units_is_not_joined_to_the_figures():
    rows = [["People", "83.5", "million"], ["Inflation", "2.1", "percent"], ["Output", "4.5", "billion"]]
    [found] = wrapper.extract(html=table(["Indicator", "Value", ""], rows), kind="horizontal")
    assert [list(row) for row in found.rows] == rows


def test_labels_after_a_column_of_codes_say_what_their_figures_are():
    rows = [["1", "Sales", "800", "920"], ["2", "Number of stores", "310", "340"]]
    assert values(table(["Code", "Item", "2030", "2031"], rows, "($ in millions)"))[1][1] == (310, None)


def test_one_row_over_another_is_a_ratio():
    rows = [["Loans", "$9,400", "$8,800"], ["Profit", "2,000", "2,100"], ["Loans / profit", "4.7", "4.2"]]
    assert values(table(["", "2031", "2030"], rows, "(in millions)"))[-1][0] == (4.7, None)


def test_a_section_of_shares_holds_no_money():
    shares = "<tr><th colspan=3>Shares in millions<tr><td>Basic<td>410.5<td>415.5<tr><td>Equity awards<td>6.5<td>7.5"
    markup = f"<table><tr><th>(in millions)<th>2031<th>2030<tr><td>Profit<td>$840<td>$790{shares}</table>"
    assert values(markup)[-1][0] == (6_500_000, None)


def test_a_long_section_gives_its_scale():
    name = "Output of cider, perry, apple juice, pear juice, malt vinegar and other liquids (thousands of barrels)"
    rows = "<tr><td>North<td>140<td>120<tr><td>South<td>60<td>55"
    sections = "".join(f"<tr><th colspan=3>{one}{rows}" for one in (name, "Staff"))
    assert values(f"<table><tr><th><th>2031<th>2030{sections}</table>")[0][0] == (140_000, "barrels")


def test_a_budget_after_a_total_and_its_variance_is_no_total():
    rows = [["Seed", "410", "425", "835", "65", "900"], ["Fuel", "212", "231", "443", "37", "480"]]
    markup = table(["", "Q1", "Q2", "Total", "Variance", "Budget"], rows)
    [found] = wrapper.extract(html=markup, kind="matrix", shape="tidy")
    assert {row[1] for row in found.rows if row[found.columns.index("total")] == "true"} == {"Total"}


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        ("|2031|2030|Var.; Sales|$5,200|$4,900|6; Costs|900|1,000|(10); Tax|310|300|3", (3, None)),
        ("|2031|2030|Var.; Sales|$5,200|$4,900|300; Costs|900|1,000|(100); Tax|310|300|10", (10**7, "$")),
        ("|Sales|Profit|Yield; North|830.0|230.0|27.7; South|680.0|180.0|26.5; West|480.0|80.0|16.7", (16.7, None)),
        ("|2031|2030|Var.; Loads|220|200|10%; Wait (hours)|4.5|5.0|(10); Length (feet)|510|500|2", (2, "%")),
        ("|2031|2030|Var.; Sales|$5,200|$4,900|300; Costs|900|1,000|(100); Yield|12.5%|11.0%|1.5", (1.5, None)),
        (
            "€m|2031|2030|Var.; Sales|5,200|4,900|6.1%; Costs|900|800|12.5%; Tax|310|300|3.3%; Fees|35|–|35",
            (35 * 10**6, "€"),
        ),
        ("|Spent|Used|Budget; Roads|4,520|90.4|5,000; Parks|7,310|97.5|7,500; Arts|640|80.0|800", (8 * 10**8, None)),
        ("|Nominal|Deflator|Real; A|149.8|101.4|147.7; B|160.2|104.0|154.0; C|171.0|108.5|157.6", (1576e5, None)),
        ("|Sum|Weight; Roads|452.0|45.0; Parks|201.1|20.0; Arts|351.5|35.0", (35, None)),
    ],
)
def test_arithmetic_shows_a_difference_a_growth_and_a_share(lines, last):
    assert values(written(lines, "(in millions)"), kind="matrix")[-1][-1] == last


def test_a_difference_has_the_scale_that_is_stated_of_its_terms():
    lines = "Town|Population 2031|Population 2030|Gain; Alby|512|498|14; Brill|340|317|23; Cray|128|121|7"
    assert values(written(lines, "Population in thousands"), kind="horizontal")[-1][-1] == (7000, None)


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ("Growth|7%; Tax|30; Interest|25", (25 * 10**6, "$")),
        ("Gross margin|45%; Tax|30; Interest|25", (25 * 10**6, "$")),
        ("Americas|45%; Europe|30; Asia|25", (25, "%")),
        ("Common equity tier 1|12.1%; Tier 1 capital|13.4", (13.4, "%")),
        ("Return on assets|0.81%; Return on equity|9.23", (9.23, "%")),
        ("Statutory rate|21.0%; State income tax expense|3.1; Other|1.0; Effective rate|25.1", (25.1, "%")),
        ("Statutory rate|21%; State taxes|3; Credits|(5); Effective rate|19", (19, "%")),
        ("Net interest margin|3.41%; Net income to average assets|1.21", (1.21, "%")),
        ("Adjusted margin|21%; Adjusted profit|88", (88 * 10**6, "$")),
        ("Return on average assets|1.2%; Average equity to average assets|9.8", (9.8, "%")),
        ("Return on assets|1.02%; Number of branches|14; Interest spread|3.41", (3.41, "%")),
        ("Occupancy|78%; Food|120", (120 * 10**6, "$")),
        ("Europe|25%; Asia|15; Other|5; Home|45; Canada|10", (10, "%")),
        ("Gross margin|45.1%; Growth|3.2; Net income|16; Net margin|8.8", (8.8, "%")),
        ("Bad loans|0.52%; Cover|245.10; Equity to assets|9.85", (9.85, "%")),
        ("Liquidity coverage|118%; Net stable funding|124", (124, "%")),
        ("Organic growth|8%; Deals|3; Currency|-1; Growth|10%; Rent|96", (96 * 10**6, "$")),
        ("Americas|58%; Europe|27; Asia|15; Backlog|410", (410 * 10**6, "$")),
        ("Occupied|94%; Leased|96", (96, "%")),
        ("Gross margin|45.1%; Net margin|12.0", (12, "%")),
    ],
)
def test_a_percent_among_sums_starts_a_run_only_on_evidence(rows, last):
    assert values(written(f"Item|2031; Revenue|$5,231; {rows}", "(in millions)"), kind="horizontal")[-1][-1] == last


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        ("|2031|2030|Change; Sales|5,200|4,900|-2.1%; Result|(900)|400|6.1%", -900),
        ("€ million|2031|2030|%; Ricavi|5,200|4,900|-2.1; Utile|(900)|400|6.1; Imposte|310|300|3.3", -900 * 10**6),
        ("|2031|2030; Sales|$1,250|$1,180; Rent|(900)|(920); Margin|-2.1%|4.0%", -900),
    ],
)
def test_the_minus_of_a_percent_leaves_the_brackets_of_money_negative(lines, value):
    assert values(written(lines, "Accounts"), kind="matrix")[1][0][0] == value


@pytest.mark.parametrize(
    ("lines", "value"),
    [
        ("Mio. €|2031|2030|%; Umsatz|1,200|1,250|-4.0; davon Ausland|(300)|(280)|7.1; EBIT|400|490|-18.4", 3 * 10**8),
        ("|2031|2030|Change; Revenue|1,200|1,250|-4.0%; of which exports|(300)|(280)|7.1%", 300),
        ("|2031|2030|Change; Costs|(900)|(950)|-5.3%; of which rent|(300)|(280)|7.1%; Sales|1,200|1,150|4.3%", -300),
    ],
)
def test_beside_a_minus_brackets_around_parts_alone_are_none(lines, value):
    assert values(written(lines, "Accounts"), kind="matrix")[1][0][0] == value


def test_a_long_section_gives_its_unit():
    name = "Earnings per share for profit attributable to the ordinary equity holders of the company (in cents)"
    rows = "<tr><th colspan=3>Revenue<tr><td>Goods<td>1,400<td>1,200<tr><td>Services<td>600<td>550"
    rows += f"<tr><th colspan=3>{name}<tr><td>Basic<td>57<td>48<tr><td>Diluted<td>43<td>47"
    [found] = wrapper.extract(html=f"<table><caption>(in thousands)</caption><tr><th><th>2031<th>2030{rows}</table>")
    assert (found.cells[-1][1].unit, found.cells[-1][1].scale) == ("cents", 1)


@pytest.mark.parametrize(
    ("lines", "role"),
    [
        ("Item|Qty|Amount; Pens|2|10.00; Paper|1|20.00; Subtotal||30.00; VAT||6.00; To pay||36.00", "total"),
        ("Item|Amount; Invoice 1041|1,234.50; Credit|0.00; Fees|0.00; Payment received|1,234.50", "record"),
        ("Goods|North|South|West; Cars|1,234|0|0; Vans|0|2,345|0; Bikes|0|0|678; Company|1,234|2,345|678", "total"),
    ],
)
def test_a_last_row_is_a_total_if_it_adds_several_rows(lines, role):
    assert wrapper.extract(html=written(lines, "Bill"), kind="horizontal")[0].roles[-1] == role


def test_a_missing_percent_starts_a_run():
    lines = "|Sales|Volume; World|$5,231|—%; Europe|3,100|2; Asia|2,131|(3)"
    assert values(written(lines, "(in millions)"), kind="horizontal")[-1][-1] == (-3, "%")


@pytest.mark.parametrize(
    ("lines", "roles"),
    [
        ("|Animals; All|320; Merino|160; Texel|142; Other|18; Ewes|290; Rams|30", ["total", *["record"] * 5]),
        ("|Seats; Hall|400; East|200; West|200; Oak|150; Elm|250", ["record"] * 5),
        (
            "|Sheep; Alby|178; Brill|79; Mainland|257; Isle|269; Total|526",
            ["record", "record", "total", "record", "total"],
        ),
        ("|Sheep; Alby|178; Brill|79; Cray|257; Dunn|269; Total|783", [*["record"] * 4, "total"]),
    ],
)
def test_two_sums_prove_a_total(lines, roles):
    assert wrapper.extract(html=written(lines, "Census"), kind="horizontal")[0].roles == roles


@pytest.mark.parametrize(
    ("label", "unit"),
    [
        *((label, None) for label in ("Belegschaft am 31.12.", "Henkilöstö", "Počet zaměstnanců", "Şube sayısı")),
        *((label, None) for label in ("Full-time equivalents", "임직원 수", "영업이익률", "Средняя численность")),
        ("Dividend (HK cents)", "HK cents"),
    ],
)
def test_key_figures_that_are_no_money(label, unit):
    lines = f"|2031|2030; Sales|5,200|4,900; Profit|610|540; {label}|85|80"
    assert values(written(lines, "Key figures (€ million)"), kind="matrix")[-1][0] == (85, unit)


def test_staff_is_a_cost_where_the_total_has_it():
    lines = "|2031|2030; Staff|1,200|1,100; Estates|300|280; Digital|410|390; Total|1,910|1,770"
    assert values(written(lines, "Budget (£000)"))[0][0] == (1_200_000, "£")


def test_stores_after_the_staff_are_counted():
    lines = "|2031|2030; Revenue|5,200|4,900; Employees|1,210|1,100; Stores|85|80; Capex|90|70"
    assert [row[0] for row in values(written(lines, "Key figures (€ million)"))[2:]] == [(85, None), (9 * 10**7, "€")]


def test_sums_between_percents_stay_sums():
    lines = "|2031; Umsatz|820; Bruttomarge|45 %; Betriebsergebnis|88; Rendite|11 %"
    assert values(written(lines, "in Mio. €"), kind="horizontal")[2] == [(88 * 10**6, "€")]


def test_a_rate_of_another_sort_does_not_go_on_with_a_run_of_margins():
    lines = "|2031|2030; Revenue|$1,250|$1,100; Gross margin|41.6%|40.9%; Net income|150|120; Turnover rate|5.4|5.1"
    assert values(written(f"{lines}; Days outstanding|45.2|47.3", "(in millions)"))[-2][-1] == (5.1, None)
