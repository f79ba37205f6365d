"""Earnings reports in Japanese set their units, indents and headings in ways of their own."""

import pytest
from pages import page, table

import wrapper


def measures(markup, row=0):
    cells = wrapper.extract(html=page(markup), kind="matrix")[-1].cells[row]
    return [(cell.unit, cell.scale) for cell in cells[1:]]


def test_a_note_of_units_over_the_last_columns_is_for_all():
    header = "<tr><th colspan=3>今年の実績<th colspan=2>（単位：百万円）<tr><th><th>北部<th>南部<th>東部<th>西部"
    rows = "<tr><td>売上<td>4,210<td>1,380<td>2,745<td>655<tr><td>費用<td>3,050<td>1,120<td>2,010<td>590"
    assert measures(f"<table><thead>{header}<tbody>{rows}</table>") == [("円", 10**6)] * 4


def test_the_scale_of_a_difference_is_that_of_its_terms():
    rows = [["株式", "80", "430", "350", "△20"], ["債券", "△850", "600", "1,450", "△900"]]
    markup = table(["", "評価損益", "評価益", "評価損", "前年比"], rows, "評価損益（単位：百万円）")
    assert measures(markup)[:3] == [("円", 10**6)] * 3


@pytest.mark.parametrize(("sign", "unit"), [("％", "%"), ("倍", "倍")])
def test_a_unit_in_a_cell_of_its_own_is_that_of_the_number_before_it(sign, unit):
    rows = f"<tr><td>農地<td>4,210<td>1.5<td>{sign}<tr><td>倉庫<td>1,380<td>2.5<td>{sign}"
    markup = f"<table><caption>（単位：億円）</caption><tr><th><th>金額<th colspan=2>変化{rows}</table>"
    assert measures(markup) == [("円", 10**8), (unit, 1)]


def test_a_unit_after_a_label_is_not_joined_to_it():
    rows = [["１株の元の数", "千株", "10,114", "10,103"], ["２期の平均の数", "千株", "10,020", "10,011"]]
    [found] = wrapper.extract(html=table(["", "", "2030年", "2031年"], rows), kind="horizontal")
    assert list(found.rows[0]) == rows[0]


def test_an_amount_that_spells_its_currency_takes_no_scale():
    rows = [["売上高", "4,630", "4,210"], ["軽油", "148円", "141円"]]
    assert measures(table(["", "2031年", "2030年"], rows, "（単位：億円）"), 1) == [("円", 1)] * 2


def test_shares_may_be_counted_in_hundreds():
    rows = [["利益（百万円）", "4,210", "4,630"], ["株式数（百株）", "204,100", "203,800"]]
    assert measures(table(["", "2030年", "2031年"], rows), 1) == [("株", 100)] * 2


def test_the_last_part_of_a_whole_is_no_total_for_the_frame_below_it():
    def row(label, *figures, frame=1):
        style = f'style="border-top: 1px solid; border-bottom: {frame}px solid"'
        return f"<tr>{label}" + "".join(f"<td {style}>{one}" for one in figures)

    whole = row("<td colspan=2>預かり品", "8,927", "8,314")
    parts = row("<td><td>米", "561", "633") + row("<td><td>麦", "3,634", "3,270")
    markup = (
        f"<table><tr><th colspan=2><th>2031年<th>2030年{whole}{parts}{row('<td><td>豆', '4,732', '4,411', frame=3)}"
    )
    assert list(wrapper.extract(html=page(f"{markup}</table>"))[0].roles) == ["total", "record", "record", "record"]


def test_a_numbered_line_is_nearer_than_a_heading_behind_other_tables():
    figures = table(["", "2030年", "2031年"], [["りんご", "4,210", "4,630"], ["みかん", "1,380", "1,295"]])
    markup = page("<h2>（１）持分の変動</h2>", figures, "<p>２．出荷の内訳</p><p>（単位：百万円）</p>", figures)
    assert wrapper.extract(html=markup)[-1].title == "２．出荷の内訳"


def test_a_label_in_brackets_has_its_scale():
    rows = [["控除する額（百万円）", "4,210", "4,630"], ["（うち予約権（百万円））", "(1,422)", "(1,340)"]]
    assert measures(table(["", "2030年", "2031年"], rows), 1) == [("円", 10**6)] * 2


def test_the_default_of_a_report_holds_beside_a_row_with_its_own_scale():
    rows = [["売上高", "4,210", "4,630"], ["面積（千㎡）", "2,633", "2,928"]]
    markup = "<p>特に記載のない場合、単位は百万円です。</p>" + "<p>文。</p>" * 4 + table(["", "2030年", "2031年"], rows)
    assert [measures(markup, row)[0] for row in (0, 1)] == [("円", 10**6), ("㎡", 1000)]


def test_the_total_of_the_segments_with_its_adjustments_is_a_total():
    rows = [["外部", "300", "200", "500", "－", "500"], ["利益", "40", "25", "65", "△5", "60"]]
    rows.append(["資産", "900", "700", "1,600", "150", "1,750"])
    markup = table(["", "果樹", "酪農", "計", "調整額", "連結"], rows)
    [found] = wrapper.extract(html=markup, kind="matrix", shape="tidy")
    assert {row[1] for row in found.rows if row[found.columns.index("total")] == "true"} == {"計", "連結"}


def test_an_opening_balance_is_no_total_for_the_columns_that_did_not_move():
    rows = [["期首", "2,013", "2,147", "9,105"], ["配当", "", "", "△120"], ["利得", "", "", "735"]]
    rows.append(["期末", "2,013", "2,147", "9,720"])
    assert wrapper.extract(html=table(["", "元手", "積立", "繰越"], rows), kind="matrix")[0].roles[0] == "record"


def test_the_numbers_of_lines_take_no_scale_and_a_mark_may_lead_an_amount():
    rows = [[name, str(line), "(注１) 5,400"] for line, name in enumerate(["粗利", "経費", "臨時", "税金"], 1)]
    assert measures(table(["", "", "2031年度"], rows, "（単位：百万円）")) == [(None, 1), ("円", 10**6)]


def test_labels_of_two_characters_may_be_set_in():
    parts = "<tr><td rowspan=2><td>国債<td>520<td>500<tr><td>社債<td>870<td>910"
    rows = f"<tr><td colspan=2>株式<td>380<td>410<tr><td colspan=2>債券<td>1,390<td>1,410{parts}"
    [found] = wrapper.extract(html=f"<table><tr><th colspan=2><th>2031年<th>2030年{rows}</table>")
    assert found.rows[-1][0] == "債券.社債"


def test_an_untitled_column_of_units_is_about_the_whole_row():
    rows = [["相談", "120", "135", "件"], ["参加", "2,300", "2,450", "人"], ["費用", "850", "910", "千円"]]
    assert measures(table(["指標", "2030年度", "2031年度", ""], rows), 2)[:2] == [("円", 1000)] * 2


@pytest.mark.parametrize(
    ("labels", "last"),
    [
        (["関東", "　東京", "　千葉", "近畿", "　大阪", "　京都"], ["近畿", "京都"]),
        (["北海道", "　青森", "　岩手", "神奈川", "　新潟", "　富山"], ["富山"]),
    ],
)
def test_spaces_indent_short_names_unless_they_pad_them_to_one_width(labels, last):
    rows = zip(labels, ["300", "100", "200", "150", "90", "60"], strict=True)
    [found] = wrapper.extract(html=table(["区分", "人数"], rows), kind="horizontal")
    assert found.row_paths[-1] == last


def test_a_scale_in_the_last_cell_needs_no_header():
    rows = "<tr><td>資本金<td>1,200<td>百万円<tr><td>売上高<td>8,100<td>百万円<tr><td>利益<td>440<td>百万円"
    [found] = wrapper.extract(html=f"<table>{rows}</table>")
    assert [cell.value * cell.scale for cell in found.cells[0]] == [1200 * 10**6, 8100 * 10**6, 440 * 10**6]
