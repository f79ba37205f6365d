"""Tables as offices of statistics lay them out give values that can be summed."""

import pytest
from pages import table, written

import wrapper


def tidy(lines, above="", language="en"):
    """`lines` may also be the markup of a table."""
    markup = lines if lines.startswith("<") else written(lines)
    [found] = wrapper.extract(html=f'<html lang="{language}"><p>{above}</p>{markup}', shape="tidy")
    assert found.warnings == []
    return found


def summed(found):
    return sum(one["value"] * one.get("scale", 1) for one in found.records() if not one.get("total"))


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        ("Land|2030|2031; Norland|6173|6284; Alby|1021|1062; Brill|2051|2081; Cole|3101|3141", 6173 + 6284),
        ("Item|2030|2031; Sales|6173|6284; Costs|1021|1062; Wages|2051|2081; Profit|3101|3141", 2 * (6173 + 6284)),
        ("Land|2030|2031; Aster|6|7; Alby|1|1; Brill|2|3; Cole|3|3", 26),
        (
            "Land|Sex|2030|2031; Whole|Men|613|624; Whole|Women|619|628; Alby|Men|101|102; Alby|Women|103|104; "
            "Brill|Men|211|212; Brill|Women|213|214; Cole|Men|301|310; Cole|Women|303|310",
            613 + 624 + 619 + 628,
        ),
    ],
)
def test_a_leading_total_is_known_by_its_arithmetic(lines, total):
    assert summed(tidy(lines)) == total


def test_a_first_group_of_columns_that_sums_the_others_is_a_total():
    groups = "".join(f"<th colspan=2>{name}" for name in ("Kaikki", "Pohjoinen", "Itä", "Etelä"))
    rows = "".join(
        f"<tr><th>{name}" + "".join(f"<td>{n * one}" for one in (66, 69, 11, 12, 22, 23, 33, 34))
        for name, n in (("Kaura", 7), ("Ruis", 9))
    )
    assert summed(tidy(f"<table><tr><th rowspan=2>{groups}<tr>{'<th>2030<th>2031' * 4}{rows}</table>")) == 16 * 135


@pytest.mark.parametrize(
    "titles", ["2030 [YR2030]|2031 [YR2031]", "Mid-2030|Mid-2031", "Ansatz 2030|Ansatz 2031", "31.12.2031|31.12.2030"]
)
def test_periods_after_several_labels_are_unpivoted(titles):
    found = tidy(f"Code|Name|{titles}; A|Alby|4027|4227; B|Brill|49775|51117; C|Cole|613|285")
    assert [row[:2] + row[3:] for row in found.rows[:2]] == [["A", "Alby", "4027"], ["A", "Alby", "4227"]]


@pytest.mark.parametrize(
    "lines",
    [
        "Land|Capital|Area 2020|Pop. 2023|GDP 2022; Alby|Aston|12|402|42; Brill|Bray|310|775|87; Cole|Cray|7|613|68",
        "Land|Capital|Pop. 2020|GDP 2022; Alby|Aston|4,027|227; Brill|Bray|49,775|1,117; Cole|Cray|613|85",
        "Land|Capital|Area|Pop. 2020|Pop. 2030; Alby|Aston|12|402|422; Brill|Bray|310|775|817; Cole|Cray|7|613|685",
        "Land|Capital|GDP 2030|GDP 2031|Debt 2030|Debt 2031; Alby|Aston|12|13|402|422; Brill|Bray|31|32|775|817",
    ],
)
def test_unlike_measures_with_years_in_their_titles_stay_columns(lines):
    titles, *rows = (line.split("|") for line in lines.split("; "))
    assert wrapper.extract(html=table(titles, rows), shape="tidy")[0].columns == titles


PLAIN = "Land|2030|2031; Alby|12|13; Brill|8|9"


def under_years(text):
    header = f"<tr><th rowspan=2>Land<th>2030<th>2031<tr><th colspan=2>{text}"
    return f"<table>{header}<tr><th>Alby<td>12<td>13<tr><th>Brill<td>8<td>9</table>"


@pytest.mark.parametrize(
    ("lines", "above", "language", "unit", "scale"),
    [
        (under_years("Mill. EUR"), "", "de", "EUR", 10**6),
        (under_years("Dollars"), "", "en", "$", 1),
        (under_years("Dollars (x 1,000)"), "", "en", "$", 1000),
        (PLAIN, "Unidades: Miles Personas", "es", None, 1000),
        (PLAIN, "Combined unit of measure: US dollars, PPP converted, Millions, Current prices", "en", "$", 10**6),
        (PLAIN.replace("Land", "Jahr, Monat"), "", "de", None, 1),
        (PLAIN.replace("Brill", "GDP (constant 2025 US$)"), "", "en", "US$", 1),
        (PLAIN.replace("Brill", "Visits (per 100 USD)"), "", "en", None, 1),
        (
            "No.|Item|2030|2031; 1|Gold|12|13; 2|Loans|8|9".replace(
                "No.|Item", "Assets (EUR millions)|Assets (EUR millions)"
            ),
            "",
            "en",
            "EUR",
            10**6,
        ),
    ],
)
def test_the_unit_and_the_scale(lines, above, language, unit, scale):
    found = tidy(lines, above, language)
    cell = found.cells[-1][found.columns.index("value")]
    assert (cell.value, cell.unit, cell.scale) == (9, unit, scale)


def test_a_unit_after_a_year_is_no_part_of_the_period():
    assert tidy("Item|2031 £m|2030 £m; Sales|12|13; Costs|8|9").records()[0]["year"] == 2031


def test_a_reference_to_a_note_is_no_amount():
    markup = table(["in T€", "Anhang", "Bestand"], [["Anlagen", "(12)", "59.039"], ["Vorräte", "(15)", "3.174"]])
    [found] = wrapper.extract(html=f'<html lang="de">{markup}', kind="horizontal")
    assert [(cell.value, cell.scale) for cell in found.cells[0][1:]] == [(12, 1), (59039, 1000)]


def test_lines_about_a_download_above_its_header_are_no_header():
    lines = [
        ["Source", "Farm Indicators"],
        ["Last Updated", "2031-06-28"],
        [],
        ["Land", "Code", "Figure", "2029", "2030", "2031"],
    ]
    lines += [[name, name[:2].upper(), "Sheep", "1204", "1310", "1422"] for name in ("Alby", "Brill", "Cole", "Diss")]
    rows = ("<tr>" + "".join(f"<td>{text}" for text in [*line, *[""] * 6][:6]) for line in lines)
    assert tidy(f"<table>{''.join(rows)}</table>").columns == ["Land", "Code", "Figure", "year", "value"]


def test_the_year_after_its_months_is_a_total_whether_it_sums_or_averages_them():
    months = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"
    found = tidy(f"Month|{months}|Year; Warmth|{'5|16|' * 6}10.5; Rain|{'60|50|' * 6}660")
    assert [row[1] for row in found.rows if row[-1] == "true"] == ["Year", "Year"]


def test_a_letter_beside_another_unit_under_one_title_is_a_unit():
    header = "<tr><th rowspan=2>Tower<th colspan=2>Height<tr><th>m<th>ft"
    [found] = wrapper.extract(html=f"<table>{header}<tr><td>Alto<td>412<td>1,352<tr><td>Quay<td>301<td>988</table>")
    assert [cell.unit for cell in found.cells[0][1:]] == ["m", "ft"]
