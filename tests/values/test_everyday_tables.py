"""Everyday words and numbers that look like a scale, a unit, a time or a total, and are none."""

import json
from datetime import date, datetime, time, timedelta

import pytest
from pages import table, written

import wrapper


def extract(lines, above="", **options):
    return wrapper.extract(html=f"<p>{above}</p>{written(lines)}", **{"kind": "horizontal", **options})[0]


def last_value(found):
    cell = found.cells[-1][-1]
    return (cell.value * cell.scale if isinstance(cell.value, int | float) else cell.value), cell.unit or ""


@pytest.mark.parametrize(
    ("lines", "value", "unit"),
    [
        ("Product|Price; Cards (250)|£15; Cards (500)|£22; Cards (1000)|£35", 35, "£"),
        ("Figure|2031; Farms (2030)|12; Sheep (1000)|35", 35000, ""),
        ("Item|Qty|Unit|Price; Cement|20|kg|5.00; Cable|30|m|2.00", 2, ""),
        ("Item|Quantity|Unit|Rate|Amount; Cement|20|kg|5.00|100.00; Cable|30|m|2.00|60.00", 60, ""),
        ("Fuel|Price|Unit|Previous price; Gas|12|ct/kWh|11; Oil|9|ct/kWh|8", 8, "ct/kWh"),
        ("Ride|Height of passengers; Swing|1.2m; Coaster|1.4m", 1.4, "m"),
        ("Client|Invoice no.; Ann|20240101; Bob|20240102; Cy|20240103", 20240103, ""),
        ("Client|Order number; Ann|20240511; Bob|20240512; Cy|20240513", 20240513, ""),
        ("Client|Order date; Ann|20240511; Bob|20240512; Cy|20240513", date(2024, 5, 13), ""),
        ("Jour|Heures travaillées; Lundi|7 h 30; Mardi|8 h 15; Jeudi|6 h 45", None, ""),
        ("Book|Verse; One|4:12b; Two|5:10; Three|3:16a", None, ""),
        ("Share|Change; One|↘-1.5%; Two|↗+2.5%", 2.5, "%"),
        ("Track|Length; One|3:45 (EDIT); Two|4:12; Three|2:58", timedelta(seconds=178), ""),
        ("Train|Leaves; One|13:45 (CET); Two|14:12 (CET)", time(14, 12), "CET"),
        ("Uczeń|Klasa; Ann|kl. 4; Bob|kl. 5; Cy|kl. 6", None, ""),
        ("Möte|Tid; Ett|kl. 10; Två|kl. 14", time(14), ""),
        ("Lehrer|Klasse; Ann|5 A; Bob|6 A; Cy|7 A", None, ""),
        ("Name|Born|Died; Ann|25/04/1823|05/06/1890; Bob|26/04/1810|07/08/1880", date(1880, 8, 7), ""),
        ("Item|Unit|Value; Cement|kg|20; Cable|m|30", 30, "m"),
        ("Land|Year|Unit|Value; Alby|2030|Thousand tonnes|20; Brill|2031|Thousand tonnes|30", 30_000, "tonnes"),
        ("Figure|2031; Employed (15-64 years)|27; Population (1,000)|54", 54_000, ""),
        ("Land|Wage; France (EUR)|1,766; UK (GBP)|1,900; Japan (JPY)|170,000", 170_000, "JPY"),
        ("Car park|Distance to visitors centre; North|250m; South|400m", 400, "m"),
        ("Plant|Megawatts (MW); North|250; South|400", 400, "MW"),
        ("Socket|Rating; Small|6A; Large|32A", 32, "A"),
        ("Vare|Pris; Stol|kr.500; Bord|kr.250", 250, "kr"),
        ("Task|End|Start; Sow|25/04/2031|02/04/2031; Mow|26/06/2031|03/06/2031", date(2031, 6, 3), ""),
        ("Task|Date (DD/MM/YYYY); Sow|02/04/2031; Mow|03/06/2031", date(2031, 6, 3), ""),
        ("Task|Date (YY/MM/DD); Sow|24/03/15; Mow|24/06/12", date(2024, 6, 12), ""),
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
        ("Show|Time; Matinee|2:30; Evening|7:45; Late|9:15", None, ""),
        ("Talk|Starts; Ash|9:00; Elm|12:30; Oak|2:00; Yew|6:30", None, ""),
        ("Talk|Starts; Ash|9:00; Elm|12:30; Oak|2:00; Yew|9:30", time(9, 30), ""),
        ("Läufer|Zeit; Ann|02.05.30; Bob|02.11.12; Cy|02.15.08", None, ""),
        ("Läufer|Dauer; Ann|12.05.30; Bob|22.11.12", None, ""),
        ("Kurs|Beginn; Malen|04.03.24; Nähen|11.03.25", date(2025, 3, 11), ""),
        ("Zug|Abfahrt; Alby|04.03.00; Brill|11.03.00", None, ""),
        ("Day|Sunset|Sunrise; 1 May|21:10|4:02; 1 June|22:40|2:35", time(2, 35), ""),
        ("$ million|2031; Revenue|452.3; Gross margin|41.2%; Net margin|12.0", 12, "%"),
        ("$ million|2031; Net income|812; Return on assets|1.12%; Return on equity|11.40", 11.4, "%"),
        ("Thousand tonnes|Change|2031; Oats|-1.2%|4,512; of which seed|2.0%|(310)", 310_000, "tonnes"),
        ("$ million|Loans|Notes; 2030|$1,200|$3,400; Repaid|(200)|(500)", -500_000_000, "$"),
        ("Taxi|Base fare|Each extra km; Alby|3.50|1.20; Brill|4.00|1.35", 1.35, ""),
        ("Lesson|Class; Art|6B; Maths|7A 7B; Music|5A", None, ""),
        ("Part|Rating; Lead|2 kg; Cable|3G; Plug|5A; Fuse|13A", 13, "A"),
        ("Book|ISBN; Ash|978-1-23456-789-7; Elm|1234567881; Oak|1234567890", None, ""),
        ("Runner|Time (s); Ann|11.29; Bob|11.41", 11.41, "s"),
        ("Book|Author(s); Ash|2; Elm|3", 3, ""),
        ("Flat|Use; Ash|85 kWh/(m²*a); Elm|62 kWh/(m²*a)", 62, "kWh/(m²*a)"),
        ("Inn|Guest (s); Ash|2; Elm|3", 3, ""),
        ("Year|Route; 2030|310 200 000; 2031|315 600 000", 315_600_000, ""),
        ("Year|Bus; 2029|2400345; 2030|990321; 2031|2100777", 2_100_777, ""),
        ("Drink|Volume; Pods|6P; Eggs|12P; Cola|2L; Tea|1L; Water|5L", 5, "L"),
        ("Product|Price|Reviews|Questions; Kettle|$24.99|(120)|(14)", 14, ""),
        ("Day|Closes|Last tour; Mon|17:00|4:15; Sun|15:00|2:15", None, ""),
        ("Day|Sunrise|Sunset|Daylight; Ash|10:45|15:47|5:02; Elm|11:03|15:35|4:32; Oak|11:16|15:29|4:13", None, ""),
        ("Name|Ankunft; Ann|11.02.17; Bob|11.04.19; Cy|11.09.23", None, ""),
        ("Mio. €|2031; Umsatz|125,0; EBIT-Marge|9,9 %; Investitionen|8,5", 8_500_000, "€"),
        ("EUR million|2031; Revenue|1,250; Net sales growth|5.9%; Net income|85.4", 85_400_000, "EUR"),
        ("(in thousands)|Change|2031; Revenue|5.9%|$1,250; Costs|-2.2%|(900)", -900_000, "$"),
        ("$ million|2031; Revenue|5,200; Number of firms: 1,000 or more staff|120", 120, ""),
        ("$ thousand|Income allocated|% of income allocated; Ash|5,200|52.0; Elm|4,800|48.0", 48, "%"),
        ("Figure|2031; Growth|1.6%; Visits (in millions)|244", 244_000_000, ""),
        ("Figure|2031; Sales|$1,204; Floor space (in millions)|195", 195_000_000, ""),
        ("$ million|2031; Capital|$1,204; Shares issued under plans: 277,321|14", 14_000_000, "$"),
        ("Board|When; Parks|08/25/2031 8:45 AM - 12:59 PM", datetime(2031, 8, 25, 8, 45), ""),
        ("Board|When; Parks|2031-08-25 18:00 - 19:30", datetime(2031, 8, 25, 18), ""),
        ("Board|When; Parks|2031-08-25 1:00 - 3:00 PM", None, ""),
        ("Läufer|Tag; Ann|02.05.30; Bob|22.11.30", date(2030, 11, 22), ""),
        ("£m|2031; Revenue|4,213.5; Margin|21.7%; Net profit|141.5", 141_500_000, "£"),
        ("$ million|Change|2031|2030; Ash|+5.4%|8,412|(7,980); Elm|-4.6%|1,204|(1,250)", 1_250_000_000, "$"),
        ("Figure|Alby; Towns|11; Area sq km|60", 60, "sq km"),
        ("Event|Timestamp; Start|1:00:03.007; Stop|23:00:03.007", None, ""),
        ("(in thousands)|2031; Farms|4,213.5; Owned|61.7%; Let|38.3", 38.3, "%"),
        ("€ million|Change|2031; Revenue|+5.4%|8,412; Net debt|-14.6%|(1,204)", -1_204_000_000, "€"),
        ("Plot|Height (cm); Mean|91.2; LSD|3.1; CV|4.2; N0|84.2c; N120|97.8a; N60|91.5b", 91.5, "cm"),
        ("State (thousands)|WA|OR; Farms|32|35; Herds|8|9", 9000, ""),
        ("Fuel|BC|AB; Petrol|1.52|1.38; Diesel|1.55|1.41", 1.41, ""),
        ("in Mio. €|2031; Umsatz|421; EBIT|41; Mitarbeiter zum 31.12.|184", 184, ""),
        ("(Thousand barrels per day)|2031; Alby|91; Brill|56", 56_000, "barrels per day"),
        ("Figure||2031; Net sales|MEUR|4,213; Earnings per share|EUR|1.24", 1.24, "EUR"),
        ("Figure|May; Rainy days|11; Average precipitation mm|60", 60, "mm"),
        ("Town|Density; Alby|412/sq mi (159/km²); Brill|2,156/sq mi (832/km²)", 2156, "/sq mi"),
        ("Firm|Founded; Alby|3 May 1950; Brill|12 March 1921;\u00a0110 years ago", date(1921, 3, 12), ""),
        ("Coin|24h %; Ash|▲2.10%; Elm|▼1.75%", -1.75, "%"),
        ("Bus|Departs; Alby|3:45; Brill|11:15", time(11, 15), ""),
        ("Driver|Time; Ann|1:31:44.742; Bob|1:32:00.500", timedelta(hours=1, minutes=32, seconds=0.5), ""),
        ("Period|End; One|9:20; Two|12:20", time(12, 20), ""),
        ("Route|Departs (PM); A|12:30; B|6:30", time(18, 30), ""),
        ("Day|Sunset; Monday|8:20; Tuesday|8:21", time(20, 21), ""),
        ("Route|Departs (AM/PM); A|6:30; B|8:30", time(8, 30), ""),
        ("Sales|Month; 10|2031.09; 11|2031.10", None, ""),
        ("Name|Seat; Ann|12A; Bob|23A", None, ""),
        ("Country|Population (2031); Alby|68.5m; Brill|66m", 66_000_000, ""),
        ("Case|Filed; 24-01-0153|01/08/2031; 24-02-0217|02/05/2031", date(2031, 2, 5), ""),
        ("Engine|Speed (rpm); Small|1500; Large|1800", 1800, "rpm"),
        ("Mill|Built (year); Alby|1500; Brill|1800", 1800, ""),
        ("Item|Price; Rake|12^99; Hoe|8⁴⁹", 8.49, ""),
        ("Farm|Sheep; Alby|120^14; Brill|85^15", 85, ""),
        ("Item|Price; Van|$1'250,000.00; Bus|$2'390,000.00", 2_390_000, "$"),
        ("Item|Price; Van|1'250.000; Bus|2'390.000", None, ""),
        ("Verein|Tore; Alby|22:10; Brill|18:11; Corve|7:21", None, ""),
        ("Train|Departs; A1|0915; A2|1240; A3|1430; A4|1605", time(16, 5), ""),
        ("Stop|A|B; Ash|0915|1017; Elm|0922|1024; Oak|0931|1033; Yew|0940|1042; Fir|0952|1054", time(10, 54), ""),
        ("Goods|Old|New; Milk|0401|0401; Cream|0402|0402; Whey|0404|0404", None, ""),
        ("Era|Start; Early|1000; High|1250; Late|1415; Last|1500", 1500, ""),
        ("Land|Lignes de téléphone; Alby|179 414 000; Brill|101 526 500; Cray|120 000 000", 120_000_000, ""),
        ("Cases|Age; 14|<20; 52|20s; 61|30s; 47|40s", None, ""),
        ("Cases|Age; 14|Under 20; 52|20s; 61|30s; 47|40s", None, ""),
        ("Name|Account number; Cash|1010000; Bank|1020000", None, ""),
        ("Item|Amount; Pay|1,200.00 CR; Rent|800.00 DR; Food|45.20 DR", None, ""),
        ("Train|Departs|Arrives; A1|0915*|1020; A2|1240|1350; A3|1430|1545", time(15, 45), ""),
        ("Firm|Sales for the year (EUR); Aster|120; Brill|140", 140, "EUR"),
        ("Calls|Wait; 14|<20s; 52|20s; 61|30s; 47|40s", 40, "s"),
        ("Oficina|Teléfono; Alba|900 100 200; Brea|915 881 300", None, ""),
        ("Desk|Phone; Main|2125551000; Sales|2125559871", None, ""),
        ("File|Size; a|12 K; b|1.2 M; c|512 B", None, ""),
        ("Batter|Hundreds; Ann|31; Bob|12", 12, ""),
        ("(Millions of yen)|2031; Sales|￥12,300; Costs|9,100; Profit|￥3,200", 3_200_000_000, "￥"),
        ("$ million|2031; Revenue|5,231; Americas|45%; Europe|30; Asia|25", 25, "%"),
        ("Port|Arrivals; Alby|1204; Brill|1311; Cray|1427; Dunn|2140", 2140, ""),
        ("Plan|Start; First|2005; Second|2010; Third|2015; Fourth|2020", 2020, ""),
        ("Coin|Volume; Ash|315.00 K; Birch|1.20 M; Cedar|48.00 K", 48_000, ""),
        ("Event|Previous; Prices|0.30%; Claims|326.00 K; Sales|0.20%; Homes|1.50 M", 1_500_000, ""),
        ("Gas|Boils at; Neon|27.1 K; Argon|87.3 K", 87.3, "K"),
        ("Bridge|Span m (ft); Alby|521 (1,709); Brill|988 (3,241)", 988, "m"),
        ("Town|Rain 24 h (mm); Alby|12; Brill|9", 9, "mm"),
        ("Bank|Rate; Ash|▲ 6.10%; Elm|▼ 6.25%", None, ""),
        ("Band|Price; Low|20.00-49.99; High|50.00+", None, ""),
        ("Text|Betrag; Miete|850,00-; Gehalt|2.410,55+", 2410.55, ""),
        ("Plan|Users; Small|10.00-; Large|500+", None, ""),
        ("Film|Aanvang; Storm|14.00; Karakter|20.15 uur", time(20, 15), ""),
        ("Train|Durée; Premier|1h56; Second|2h05", timedelta(hours=2, minutes=5), ""),
        ("Tour|Gehzeit; Alm|3:15 h; See|1:20 h", timedelta(hours=1, minutes=20), ""),
        ("Town|Flight time; Alby|1:25; Brill|7:25", None, ""),
        ("Month|Jobs; April|1,610; May|r 1,650; June|p 1,812", 1812, ""),
        ("Tarif|Preis; Klein|9,99 € pro Monat; Groß|14,99 € pro Monat", 14.99, "€/Monat"),
        ("Make|Model; Ash|12 pro max; Elm|14 pro max", None, ""),
        ("Flat|Rent; Small|£950 pcm; Large|£1,250 pcm", 1250, "£"),
        ("Item|Price; Pot|$42^99; Stove|$1,018^00", 1018, "$"),
        ('Screw|Length; Short|1-1/4"; Long|2^1⁄2"', 2.5, '"'),
        ("Party|Seats|+/–; Reds|41|▲ 6; Greens|12|▼ 3", -3, ""),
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
        ("Now available in thousands of stores", 29),
        ("Thousands of dollars", 29_000),
    ],
)
def test_an_advertisement_states_no_scale(above, value):
    assert last_value(extract("Plan|Price; Basic|$9; Team|$29", above)) == (value, "$")


@pytest.mark.parametrize(
    ("above", "lines", "value"),
    [
        ("Revenue is in millions.", "Revenue|412|530; Kilns|38|44", 44),
        ("Revenue is in millions.", "Revenue|412|530; Kilns|38|44; Profit|32|90", 90 * 10**6),
        ("Population figures are in thousands.", "Population|412|530; Urban|380|440; Rural|32|90", 90_000),
        ("Revenue (in millions)", "Revenue|412|530; EBITDA|38|44", 44 * 10**6),
        ("Euro Millions results", "Winners|412|530; Tickets|3800|4400", 4400),
    ],
)
def test_which_rows_a_scale_is_about(above, lines, value):
    assert last_value(extract(f"Figure|2030|2031; {lines}", above))[0] == value


@pytest.mark.parametrize(
    ("caption", "lines", "value", "unit"),
    [
        ("Support (%)", "Region|Agree|Asked; North|61.2|412; South|55.4|655", 655, ""),
        ("Finances (%)", "Land|Deficit|Debt; Alby|7.4|64; Brill|3.6|108; Cray|2.5|137", 137, "%"),
        ("Answers (%)", "Region|Yes|No; North|61|39; South|55|45", 45, "%"),
        ("Towns (population in thousands)", "Town|Population|Area (km²); Alby|120|35.2; Brill|340|12.1", 12.1, "km²"),
        ("Largest firms ($ million)", "Firm|Revenue|Rank last year; Alby|5,200|2; Brill|4,100|1", 1, ""),
        ("Lending ($ million)", "Item|2031; Amount|9,500; Number of loans of $1,000 or more|523", 523, ""),
    ],
)
def test_which_numbers_a_caption_is_about(caption, lines, value, unit):
    assert last_value(wrapper.extract(html=written(lines, caption), kind="horizontal")[0]) == (value, unit)


@pytest.mark.parametrize(
    ("language", "texts", "value"),
    [
        ("es-CO", ["$890.000", "$1'250.000"], 1_250_000),
        ("es-PE", ["890,000", "1´250,000"], 1_250_000),
        ("de-CH", ["890.125", "1'250.000"], 1250),
        ("es", ["7,215", "348,151"], 348_151),
        ("es", ["1,702", "1,659"], 1.659),
        ("es-ES", ["7,215", "348,151"], 348.151),
    ],
)
def test_countries_of_one_language_group_digits_differently(language, texts, value):
    markup = f'<html lang="{language}">' + table(["Lugar", "Cifra"], zip(["Alba", "Brea"], texts, strict=True))
    assert wrapper.extract(html=markup, kind="horizontal")[0].cells[-1][-1].value == value


def test_a_struck_price_and_the_new_one_are_not_one_number():
    [found] = wrapper.extract(
        html="<table><tr><th>Vare<th>Pris<tr><td>Stol<td>250 kr<tr><td>Bord<td><s>499</s> 399 kr</table>"
    )
    assert (found.rows[-1][-1], found.cells[-1][-1].value) == ("499 399 kr", None)


def test_a_name_with_the_code_of_a_currency_has_the_stated_one():
    found = extract("Economy|2031; Japan|4,256; Hong Kong SAR|359", "(billions of US dollars)")
    assert last_value(found) == (359 * 10**9, "$")


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("Song|Artist|Weeks; Ash|Ann|8; Elm|Bob|4; Oak|Cy|9; Total Eclipse|Di|5", []),
        ("Task|Time; Prep|1:10; Cook|3:22; Rest|2:04; Total Time|6:36", [3]),
        ("Item|2031; Sales|900; Total income|900; Wages|300; Total expenses|300; Result|600", [1, 3]),
        ("Item|2030|2031; Income|900|950; Rent|500|510; Food|300|320; Total|100|120", [3]),
        ("Schule|Schüler; Gesamtschule Nord|900; Ost|200; West|250; Süd|400", []),
        ("Crop|Area; All Cereals|900; Oats|200; Rye|250; Barley|400", [0]),
        ("Code|Item|2031; 1|Food|30; 1.1|Bread|10; 1.2|Milk|20; 2|Housing|50; 2.1|Rent|50", [0, 3]),
        ("Item|2031; CP01 Food|30; CP011 Bread|10; CP012 Milk|20; CP02 Housing|50", [0]),
        ("Account|Name|2031; 4100|Sales|30; 4110|Home|10; 4120|Abroad|20; 4200|Fees|50", [0]),
        ("Rank|Team|Points; 9|Ash|6; 10|Elm|3; 11|Oak|2; 12|Yew|1", []),
        ("Year|Medals; 1896|2; 1900|6; 1904|2; 1908|4", []),
        ("Step|Task|Hours; 1|Plan|3; 1.1|Ask|1; 1.2|Draw|2; 2|Build|1; 2.1|Cut|4; 2.2|Glue|2", []),
        ("Pupil|Art|Maths; Ann|10|20; Bob|4|8; Cy|5|5; Average|6.3|11.0", [3]),
        ("Land|2030|2031; Alby|10|20; Brill|4|8; Total|14|28; Durchschnitt|7|14", [2, 3]),
        ("Figure|2030|2031; Orders|10|20; Returns|4|8; Average price|35|38", []),
        ("Rating|Votes; Good|4; Fair|6; Average|5; Poor|1", []),
        ("Model|Ports|Price; X1|8|120; X10|8|300; X2|16|200; X21|8|150; X22|8|170", []),
        ("Item|2031; Turnover|6173; Materials|1021; Wages|2051; Result|3101", []),
        ("Sector|2030|2031; Banks|3.1|3.4; Energy|4.5|4.0; Media|3.8|3.7; Retail|2.2|2.9", []),
        ("Place|Share|Prize; First|50%|$1,250; Second|25%|$625; Third|15%|$375; Fourth|10%|$250", []),
        ("Course|Fee; Art|$10,500; Law|$10,500; Music|$10,500; Media|$10,500", []),
        ("Sector|2030|2031; Mining|10|20; Retail|4|8; Media|9|3", []),
        ("Choice|Votes; Yes|639,287; No|485,763; Valid votes|1,125,050; Blank|8,569; Electors|2,238,414", [2]),
        ("Period|Cars; Q1|9174; Q2|11309; H1|20483; Q3|10926; Q4|11847; H2|22773; FY 2031|43256", [2, 5, 6]),
        ("Vote|Count; For|231; Against|198; Abstained|12; Voting|441", [3]),
        ("Party|Votes|Seats; Red|6,734|22; Blue|6,037|20; Green|2,222|7; |15,307|51", [3]),
        ("Answer|Count|Share; No|120|19.9; Maybe|181|30.1; Yes|301|50.0; Total|602|100.0", [3]),
        ("Plan|Price; Basic|9.99; Plus|19.99; Max|29.99", []),
        ("Product|Price; Mint|$3.49; Fresh|$4.29; Total Care|$5.99; Kids|$1.29", []),
        ("Plan|Price; Basic|$10; Plus|$25; Pro|$50; All Access|$89", []),
        ("Tier|Donation; Bronze|$25; Silver|$50; Gold|$100; Platinum|$175", []),
        ("Size|Weight (g)|Calories; Small|100|250; Medium|150|375; Large|250|625", []),
        ("Group|People; Total population|52000; Under 18|11000; Over 65|8000", [0]),
        ("Land|Growth; A|1.2; B|0.3; Total North|0.8; C|5.2; D|1.1; Total South|4.0; Total World|2.9", [2, 5, 6]),
        ("Payments|Sum; 2|$15.25; 4|$30.50; 6|$45.75; 8|$61.00", []),
        ("Figure|Hawks|Bears; First downs|21|17; Total yards|388|301; Turnovers|1|3; Punts|4|5", []),
        ("Procedure|Cases; Total knee replacement|449; Total hip replacement|192; Hernia|220; Cataract|292", []),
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
        ("Land|Oats|Rye|Barley|Average; Alby|10|20|16|15.3; Brill|4|8|9|7.0", {"Average"}),
        ("Land|Oats|Rye|Total|Mean; Alby|10|20|30|15; Brill|4|8|12|6", {"Total", "Mean"}),
        ("Land|Oats|Rye|Average yield; Alby|10|20|3.1; Brill|4|8|2.9", set()),
        ("年度|一般会計|特別会計|企業会計; 2030|3200|1400|900; 2031|3495|1410|920", set()),
    ],
)
def test_the_total_columns(lines, totals):
    records = extract(lines, kind="matrix", shape="tidy").records()
    assert {record["column"] for record in records if record.get("total")} == totals


@pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")
@pytest.mark.parametrize(("text", "is_unclear"), [("€ 12.500", True), ("4.800%", False), ("€1.659", False)])
def test_a_round_sum_with_three_decimals_may_be_thousands(text, is_unclear):
    markup = '<html lang="en">' + table(["Item", "Price"], [["Ash", text], ["Elm", text]])
    assert bool(wrapper.extract(html=markup, shape="tidy", kind="horizontal")[0].warnings) is is_unclear


def tidy(lines):
    return extract(lines, kind="matrix", shape="tidy")


@pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")
@pytest.mark.parametrize(("titles", "is_unclear"), [("01/01/2031|01/04/2031", True), ("01/04/2031|30/06/2031", False)])
def test_dates_in_the_header_may_be_in_either_order(titles, is_unclear):
    assert bool(tidy(f"Item|{titles}; Tax|120|130; Rent|95|99").warnings) is is_unclear


def test_a_column_of_codes_before_the_years_is_no_year():
    first = tidy("Item|Schedule|2030|2031; Capital|1|120|130; Reserves|2|95|99").records()[0]
    assert first == {"Item": "Capital", "Schedule": "1", "year": 2030, "value": 120}


def test_a_column_of_amounts_before_the_years_keeps_its_scale():
    lines = "Item|Overdue|2030|2031; Leases|540|120|130; Loans|20|95|99"
    first = extract(lines, "In USD millions", kind="matrix", shape="tidy").records()[0]
    assert (first["value"], first["scale"]) == (540, 10**6)


def test_a_quantity_is_no_money():
    assert last_value(extract("Item|Amount|Qty; Vans|900|2; Cars|400|3", "In USD thousands")) == (3, "")


@pytest.mark.parametrize(
    ("upper", "lower", "title"),
    [
        ("||%||%", "Team|Sales|change|Sales|change", "Sales"),
        ("||2030||2031", "Team|Boys|Girls|Boys|Girls", "2031.Boys"),
    ],
)
def test_only_titles_that_differ_spread_over_their_groups(upper, lower, title):
    header = "".join(f"<tr><th>{row}".replace("|", "<th>") for row in (upper, lower))
    [found] = wrapper.extract(html=f"<table>{header}<tr><td>Alby<td>1<td>2<td>3<td>4<tr><td>Brill<td>5<td>6<td>7<td>8")
    assert found.columns[3] == title


@pytest.mark.parametrize(
    ("first", "second", "width"),
    [
        ("Party|Votes|%; Red|600|60", "Party|Votes|%|Seats|%; Blue|700|70|3|30", 5),
        ("Day|Team|Score|Team; 1|Alby|2-1|Brill", "Day|Time|Team|Score|Team; 2|15:00|Corve|0-0|Dent", 5),
    ],
)
def test_a_union_keeps_like_columns_together(first, second, width):
    [merged] = wrapper.merge([extract(f"{one}; {one.split('; ')[1]}") for one in (first, second)], union=True)
    assert len(merged.columns) == width + 1


def test_a_year_that_is_centred_by_empty_cells_holds_for_its_group():
    rows = ["Region||2030|||2031|", "|Men|Women|All|Men|Women|All", "North|1|2|3|4|5|9", "South|2|2|4|3|5|8"]
    markup = "".join(
        f"<tr><td>{row}".replace("|", "<td>").replace("td>", "th>" if at < 2 else "td>") for at, row in enumerate(rows)
    )
    [found] = wrapper.extract(html=f"<table>{markup}</table>")
    assert found.columns[1:] == [f"{year}.{group}" for year in (2030, 2031) for group in ("Men", "Women", "All")]


def test_a_share_stays_with_the_column_before_it_in_a_merge():
    first = extract("County|Smith|%|Jones|%; Ash|600|60.0|400|40.0; Elm|500|50.0|500|50.0")
    second = extract("County|Jones|%|Smith|%; Oak|700|70.0|300|30.0; Yew|800|80.0|200|20.0")
    [merged] = wrapper.merge([first, second])
    assert merged.rows[2][:5] == ["Oak", "300", "30.0", "700", "70.0"]


@pytest.mark.parametrize(
    ("language", "lines", "edit", "value"),
    [
        ("en-US", "Task|Day; Mow|25/04/2031; Sow|03/04/2031", "drop rows where cell.text == 'Mow'", date(2031, 4, 3)),
        ("en", "Task|Cost; Mow|2.500,5; Sow|1.234", "drop rows where cell.text == 'Mow'", 1234),
        (
            "de",
            "Task|Cost|Version; Mow|900|1.5; Hoe|1.100|2.1.3; Sow|1.234|3.0.1",
            "drop rows where cell.text == 'Mow'",
            1234,
        ),
        ("de", "No.|Task|Cost; 1.1|Mow|900; 1.2|Hoe|1.100; 1.3|Sow|1.234", "drop rows where cell.text == '1.1'", 1234),
        ("de", "Task|Cost; Mow|2.500; Sow|1.234", 'add "Rate" as 0.5', 1234),
    ],
)
def test_an_edit_leaves_other_values_as_they_were_read(language, lines, edit, value):
    titles, *rows = (line.split("|") for line in lines.split("; "))
    rules = wrapper.load_rules(text=f'extends "default"\nedit mine: {edit}'.replace("'", '"'))
    [found] = wrapper.extract(html=f'<html lang="{language}">{table(titles, rows)}', rules=rules, kind="horizontal")
    assert found.cells[-1][titles.index("Task") + 1].value == value


@pytest.mark.parametrize(("text", "value"), [("D 57.25", 57.25), ("25 1/2", 25.5), ("4.2/5", 4.2)])
def test_a_long_column_is_read_as_a_short_one_is(text, value):
    rows = "; ".join(f"Farm {number}|{number}1.25" for number in range(1, 10))
    assert last_value(extract(f"Farm|Yield; {rows}; Alby|{text}"))[0] == value


@pytest.mark.parametrize("mark", ["－", "−", "--", "N/D", "n.d."])
def test_a_missing_mark_leaves_a_column_its_type(mark):
    assert extract(f"Farm|Sheep; Alby|12; Brill|{mark}").records(types=True)[1]["Sheep"] is None


def test_years_after_several_labels_are_unpivoted():
    lines = "Land|Code|Figure|2030|2031; Alby|AL|Exports|1,204|1,300; Alby|AL|Imports|804|790; Cole|CO|Exports|77|80"
    found = extract(lines, kind=None, shape="tidy")
    assert (found.columns, found.rows[-1]) == (
        ["Land", "Code", "Figure", "year", "value"],
        ["Cole", "CO", "Exports", "2031", "80"],
    )


@pytest.mark.parametrize(
    ("title", "is_label"), [("County FIPS", True), ("ISO numeric code", True), ("Lines of code", False)]
)
def test_a_column_of_codes_is_not_unpivoted(title, is_label):
    found = extract(f"Name|{title}|2030|2031; Alby|1001|12|13; Brill|1003|8|9", kind="matrix", shape="tidy")
    assert (title in found.columns) == is_label


@pytest.mark.parametrize(("page", "is_note"), [("<form>{}<p>{}</p></form>", True), ("{}<form><p>{}</p></form>", False)])
def test_a_mark_in_a_form_explains_a_heading_only_if_the_table_is_in_the_form(page, is_note):
    rates = "<h2>Deposit rates*</h2>" + table(["Term", "Rate"], [["6 months", "3.1%"], ["1 year", "3.5%"]])
    [found] = wrapper.extract(html=page.format(rates, "* Needed for an offer."))
    assert bool(found.notes) == is_note


def test_a_ratio_of_odds_takes_no_unit_from_its_row():
    found = extract("Variable|OR|95% CI; Age (years)|1.24|1.10–1.41; Weight (kg)|1.02|0.99–1.04")
    assert (found.cells[-1][1].value, found.cells[-1][1].unit) == (1.02, None)


def test_a_block_of_percents_below_a_sum_has_signs_only_at_its_ends():
    found = extract("$ million|2031; Before tax|4,213; Statutory|21.0%; States|3.3; Effective|24.3%")
    assert (found.cells[2][1].unit, found.cells[2][1].scale) == ("%", 1)


def test_the_end_of_a_meeting_is_a_note_of_its_start():
    assert extract("Board|When; Parks|08/25/2031 8:45 AM - 12:59 PM").cells[0][1].notes == ["- 12:59 PM"]


def test_the_percent_of_a_caption_passes_over_counts():
    rows = [
        ["Ash", "25,600", "50.0", "76.1"],
        ["Birch", "44,500", "101.3", "77.4"],
        ["Cedar", "60,200", "152.6", "78.0"],
    ]
    page = table(["Model", "Weights", "Relative", "Top-1"], rows, "Score (%)")
    assert [cell.unit for cell in wrapper.extract(html=page)[0].cells[0]] == [None, None, "%", "%"]


@pytest.mark.parametrize(("last", "role"), [("Total deaths|22", "record"), ("Total active|183", "total")])
def test_a_last_count_that_is_less_than_all_others_is_a_total_only_as_their_difference(last, role):
    assert extract(f"Measure|Count; Confirmed|1,204; Recovered|780; Moved|241; {last}").roles[-1] == role


@pytest.mark.parametrize(
    ("markup", "value"),
    [
        ('<svg class="icon trending-down"></svg> 1.20%', -1.2),
        ('<svg><use href="#arrow-down"></use></svg> 1.20%', -1.2),
        ('<svg><use href="#arrow-up"></use></svg> 1.20%', 1.2),
        ("<sup>$</sup>14<sup>99</sup>", 14.99),
        ("<sup>$</sup>39<sup>.95</sup>", 39.95),
        ("9<sup>€99</sup>", 9.99),
    ],
)
def test_signs_that_are_drawn_or_raised(markup, value):
    [found] = wrapper.extract(html=written("Name|Town|Change; Ash|Alby|@; Elm|Brill|@").replace("@", markup))
    assert last_value(found)[0] == value


@pytest.mark.parametrize(
    ("text", "below", "value"),
    [
        ("(3.3)", "Figures in brackets rest on few answers.", 3300),
        ("(3.3)", "Parentheses mark a wide margin of error.", 3300),
        ("($3.3)", "( ) From under 50 cases.", 3300),
        ("(3.3)", "Figures in brackets are less than zero.", -3300),
        ("($3.3)", "( ) marks a decline.", -3300),
        ("($3.3)", "All figures are estimates. Amounts in parentheses are costs.", -3300),
        ("($3.3)", "Amounts in parentheses are below the estimate.", -3300),
    ],
)
def test_a_line_below_says_what_brackets_mean(text, below, value):
    html = written(f"Isle|2030|2031; North|41.2|43.0; South|5.4|{text}", "Wages (thousands)") + f"<p>{below}</p>"
    assert last_value(wrapper.extract(html=html)[0])[0] == value


@pytest.mark.parametrize(("heading", "value"), [("Stocks", 4_840_000), ("Average number of employees", 4840)])
def test_a_default_scale_needs_no_currency_sign_in_the_table(heading, value):
    above = "<p>All amounts are in thousands of euros unless otherwise stated.</p>" + "<p>A year of work.</p>" * 9
    html = f"{above}<h2>{heading}</h2>{written('|2031|2030; Mill|4,120|3,980; Yard|910|860; Total|5,030|4,840')}"
    assert last_value(wrapper.extract(html=html)[0])[0] == value


@pytest.mark.parametrize(("language", "read"), [("pt-BR", (4_200_000, "")), ("en", (4.2, "mi"))])
def test_two_letters_are_a_scale_in_the_language_that_has_them(language, read):
    text = "4,2 mi" if language != "en" else "4.2 mi"
    [found] = wrapper.extract(html=f"<html lang={language}>{written(f'A|B; Ash|11 mi; Elm|{text}')}", kind="horizontal")
    assert last_value(found) == read


@pytest.mark.parametrize("aside", ["(range 52-110)", "[52;110]"])
def test_a_spread_has_its_range_however_that_is_written(aside):
    [row] = extract(f"Group|Weight; All|78.4 ± 11.0 {aside}", shape="tidy").records()
    assert (row["Weight"], row["Weight.low"], row["Weight.high"]) == (78.4, 52, 110)


def test_the_footnote_of_a_title_is_about_its_column_and_is_stored(tmp_path):
    html = written("Museum|Grant@|Visitors; Harbour|1,240|84,100; Mill|410|19,050")
    html = html.replace("@", '<sup><a href="#a">1</a></sup>') + "<ol><li id=a>In thousands of pounds.</ol>"
    [found] = wrapper.extract(html=html)
    assert [cell.scale for cell in found.cells[0]] == [1, 1000, 1]
    wrapper.write([found], tmp_path / "out.xml", annotate=True)
    wrapper.write(wrapper.read_xml(tmp_path / "out.xml"), tmp_path / "out.json")
    [stored] = json.loads((tmp_path / "out.json").read_text())
    assert {"column": "Grant", "note": "In thousands of pounds."} in stored["values"]


@pytest.mark.parametrize(
    ("lines", "totals"),
    [
        ("Pos|Qty|Sum; Tiles|24|780.00; Glue|4|72.00; Net||852.00; VAT||161.88; Gross||1,013.88", [2, 4]),
        ("Item|Amount; Tiles|780.00; Glue|72.00; Total|852.00; Paid|500.00; Balance due|352.00", [2, 4]),
        ("Item|Amount; Trade|780; Other|72; Total|852; Due within a year|500; Due later|352", [2]),
        ("Share|Price; AIG|74.10; AFL|102.50; AXP|240.30; ALL|188.20", []),
        ("Part|Length (cm); Width|76; Seat height|46; Depth|102; Overall|86", []),
        ("Test|Result (mg/L); Chloride|42; Sulphate|61; Total hardness|180; Total solids|310; Nitrate|4", []),
        ("Test|Result (mg/L); Calcium|142; Magnesium|61; Total hardness|203; Nitrate|4", [2]),
        ("Age|Women|Men; Young|16.4|18.1; Middle|6.8|6.5; Old|5.0|5.3; Overall|7.2|7.5", [3]),
        ("A|B|C; a|211|223; b|72|78; c|491|513; d|182|197; e|41|44; N|774|814; S|223|241; X|997|1055", [5, 6, 7]),
    ],
)
def test_totals_at_the_end(lines, totals):
    assert [row for row, role in enumerate(extract(lines).roles) if role == "total"] == totals


def test_the_unit_of_a_class_is_not_that_of_its_count():
    found = extract("Variable|Class|n; Age (years)|18–29|100; Age (years)|≥30|180; Height (cm)|150–190|171")
    assert [row[-1].unit for row in found.cells] == [None, None, "cm"]


def test_a_measure_by_class_keeps_its_unit():
    found = extract("Item|Order|Standard; Price (USD)|1–9|12.50; Price (USD)|10–49|11.00")
    assert last_value(found) == (11, "USD")


def test_the_splits_of_a_race_are_no_times_of_day():
    found = extract("Name|A|B|C; Ann|05:12|10:35|16:31; Bo|05:15|10:43|16:47; Cy|05:21|10:58|17:09")
    assert last_value(found) == (None, "")


def test_a_legend_of_counts_with_shares_is_no_unit():
    [found] = wrapper.extract(html=written("Trait|All; Age|47; Dose|12", "Median (IQR); n (%)"), kind="horizontal")
    assert last_value(found) == (12, "")


def test_the_runs_of_a_timetable_are_times_of_day():
    found = extract("Stop|A|B|C; Ash|06:15|07:18|07:45; Elm|06:22|07:27|07:52; Oak|06:31|07:36|08:03")
    assert last_value(found) == (time(8, 3), "")


def test_a_word_that_comes_again_leaves_a_tidy_column_its_type():
    rows = "; ".join(f"{name}|{odds}" for name, odds in enumerate(["Ref", 1.4, 2.1, "Ref", 1.6, "Ref", 0.9, 1.2]))
    assert extract(f"Group|Odds; {rows}", shape="tidy").records()[1]["Odds"] == 1.4


def test_short_labels_that_are_set_in_under_a_parent_stay_there():
    rows = "; ".join(f"\xa0\xa0\xa0\xa0{grade}|{count}|3" for grade, count in (("I", 70), ("II", 66), ("III", 64)))
    found = extract(f"Trait|A|B; Age|47|46; Grade||; {rows}; BMI|27|26")
    assert [row[0] for row in found.rows] == ["Age", "Grade.I", "Grade.II", "Grade.III", "BMI"]
