"""Spreadsheets and word processors pad their tables with empty rows and columns, which change no result."""

import copy

import pytest
from lxml import html
from pages import ROOT

import wrapper

pytestmark = pytest.mark.filterwarnings("ignore::wrapper.WrapperWarning")

# Padding still bears on these: on a `grid` rule, on the kind where it is close, or on a meaning that gaps have.
SENSITIVE = {
    *("record-over-two-rows", "spreadsheet-gutters", "recycled-rows-by-top"),
    *("frame-with-one-column", "numbered-columns"),
    *("section-runs-on", "stargazer-regression"),
}
FOLDERS = [ROOT / "tests" / "cases" / name for name in ("structure", "reports", "meaning")]
CASES = [path for folder in FOLDERS for path in sorted(folder.glob("*.html")) if path.stem not in SENSITIVE]


def with_left_margin(rows):
    for row in rows:
        row.insert(0, html.Element("td"))


def with_right_margin(rows):
    for row in rows:
        row.append(html.Element("td"))


def with_spacer_rows(rows):
    for row in rows[:-1] if not any(row.xpath("*[@rowspan]") for row in rows) else ():
        row.addnext(html.Element("tr"))


def results(document):
    tables = wrapper.extract(html=html.tostring(document, encoding="unicode"))
    return [(table.title, table.columns, table.rows, table.roles, table.notes) for table in tables]


@pytest.mark.parametrize("pad", [with_left_margin, with_right_margin, with_spacer_rows])
@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_padding_changes_nothing(path, pad):
    plain = html.document_fromstring(path.read_text(encoding="utf-8"))
    padded = copy.deepcopy(plain)
    for table in padded.iter("table"):
        pad(table.xpath("tr|*/tr"))
    assert results(padded) == results(plain)


def extract(*rows, **options):
    [table] = wrapper.extract(html="<table>" + "".join(f"<tr>{row}" for row in rows) + "</table>", **options)
    return table


def test_a_column_of_colons_is_known_beside_empty_cells():
    pairs = {"Tested": "15", "Cured": "3", "Watched": "256"}
    table = extract(*(f"<td><td>{name}<td>:<td>{count}<td>" for name, count in pairs.items()), "<td>")
    assert table.records() == [pairs]


def test_values_that_start_with_a_colon_are_no_such_column():
    table = extract("<td>Stop<td>First<td>Second", "<td>Mill Lane<td>:05<td>:35", "<td>Station<td>:20<td>:50")
    assert table.columns == ["Stop", "First", "Second"]


def test_a_record_without_a_label_keeps_its_section_in_the_first_column_with_text():
    rows = [
        "<th>Region<th>Side<th>Size",
        "<td>Front<td><td>",
        "<td style='padding-left:2em'>Upper<td>L<td>24",
        "<td><td>R<td>31",
        "<td>Back<td><td>",
        "<td style='padding-left:2em'>Lower<td>L<td>12",
    ]
    assert extract(*(f"<td>{row}" for row in rows)).rows == extract(*rows).rows


def test_ranks_under_an_empty_row_are_no_gutter():
    ranks = (f"<th>{rank}<td>{team}<td>{40 - rank}" for rank, team in enumerate(["Alby", "Brill", "Corve", "Dale"], 1))
    assert extract("<td><td><td>", "<th><th>Team<th>Points", *ranks).rows[0] == ["1", "Alby", "39"]


def test_the_numbers_of_columns_are_no_record_after_a_gap():
    records = "<td>Sales<td>2110<td>9 323", "<td>Interest<td>2320<td>80"
    table = extract("<th>Item<th>Code<th>Sum", "", "<td>1<td>2<td>3", *records, kind="horizontal")
    assert [row[0] for row in table.rows] == ["Sales", "Interest"]


def test_spacer_rows_hide_no_unlabelled_total():
    amounts = [(1000 + 137 * at, 2000 + 59 * at * at) for at in range(25)]
    rows = [f"<td>Farm {chr(65 + at)}<td>{one}<td>{other}" for at, (one, other) in enumerate(amounts)]
    last = "<td><td>{}<td>{}".format(*map(sum, zip(*amounts, strict=True)))
    spaced = (row for one in ("<th>Farm<th>2030<th>2031", *rows, last) for row in (one, ""))
    assert extract(*spaced, shape="relational").roles[-1] == "total"
