"""Dates, times and durations: a column is read as a whole, and every format gives each its own type."""

import io
import json
import random
import sqlite3
import zipfile
from datetime import date, datetime, time, timedelta

import pytest
from pages import table

import wrapper


def read(title, texts, language="", **options):
    markup = table(["Boat", title], [[f"Boat {chr(65 + row)}", text] for row, text in enumerate(texts)])
    return wrapper.extract(
        html=f'<html lang="{language}">{markup}', table=1, kind="horizontal", header_rows=1, **options
    )[0]


def seconds(*counts):
    return [timedelta(seconds=count) for count in counts]


@pytest.mark.parametrize(
    ("title", "texts", "language", "values"),
    [
        ("Day", ["Saturday, May 3, 2031", "Sun 4 May 2031"], "en", [date(2031, 5, 3), date(2031, 5, 4)]),
        ("Tag", ["Sa., 03.05.2031", "4. Mai 2031"], "de", [date(2031, 5, 3), date(2031, 5, 4)]),
        ("Day", ["15. Oktober 1939", "4 janvier 2010"], "", [date(1939, 10, 15), date(2010, 1, 4)]),
        ("日付", ["２０３１年５月３日（土）", "令和元年5月7日"], "", [date(2031, 5, 3), date(2019, 5, 7)]),
        ("Day", ["05/04/2031", "06/07/2031"], "ko", [date(2031, 5, 4), date(2031, 6, 7)]),
        ("Day", ["05/04/2031", "06/07/2031"], "ar", [date(2031, 4, 5), date(2031, 7, 6)]),
        ("Day", ["12/15/20", "1/2/97"], "", [date(2020, 12, 15), date(1997, 1, 2)]),
        ("Day", ["31/05/04", "31/06/07"], "ja", [date(2031, 5, 4), date(2031, 6, 7)]),
        ("Day", ["03-Sep-25", "28-Aug-99"], "", [date(2025, 9, 3), date(1999, 8, 28)]),
        ("Born", ["5 February 1969 (age 45)", "12 Feb 04"], "", [date(1969, 2, 5), date(2004, 2, 12)]),
        ("Day", ["05/04/31", "06/07/31"], "en", [None, None]),
        ("Born", ["12/15/52", "1/22/28"], "en-US", [None, None]),
        ("日期", ["2031年11月18日星期二"], "zh", [date(2031, 11, 18)]),
        ("Day", ["السبت، 5 أبريل 2031"], "ar", [date(2031, 4, 5)]),
        ("Aika", ["11.6.2031 18.47"], "fi", [datetime(2031, 6, 11, 18, 47)]),
        ("Record", ["9-2-11", "7-4-10"], "en-US", [None, None]),
        ("Build", ["1.2.13", "1.4.10"], "de", [None, None]),
        (
            "At",
            ["May 4, 2031 - 5:30pm", "2031-05-04T12:00:01"],
            "",
            [datetime(2031, 5, 4, 17, 30), datetime(2031, 5, 4, 12, 0, 1)],
        ),
        ("At", ["12:10 am", "12:10 P.M.", "9am", "1:30"], "", [time(0, 10), time(12, 10), time(9), None]),
        ("At", ["7:30", "18h45", "24:00"], "", [time(7, 30), time(18, 45), None]),
        ("At", ["12:23", "12:06", "11:54"], "", [time(12, 23), time(12, 6), time(11, 54)]),
        ("Departs", ["10.30", "11.07"], "", [time(10, 30), time(11, 7)]),
        ("At", ["07.48", "10.02"], "", [time(7, 48), time(10, 2)]),
        ("Posted", ["05.15", "05.16"], "", [None, None]),
        ("Rate", ["10.30", "11.07"], "", [10.3, 11.07]),
        ("Open", ["08:30-18:00", "09:00-12:00"], "", [None, None]),
        ("Tag", ["Freitag, 13.02.2015", "May 10, 2017 (Special)"], "", [date(2015, 2, 13), date(2017, 5, 10)]),
        ("At", ["09:55 hrs.", "21:10 hrs."], "", [time(9, 55), time(21, 10)]),
        ("일시", ["2031년 09월 01일 00시 15분"] * 2, "", [datetime(2031, 9, 1, 0, 15)] * 2),
        ("Sets", ["21:19", "21:8"], "", [None, None]),
        ("Time", ["12:23", "12:46", "13:11"], "", [None, None, None]),
        ("Time", ["11:59", "08:48", "15:48", "09:07"], "", [None] * 4),
        ("Length", ["3:53", "12:05"], "", seconds(233, 725)),
        ("Duration", ["2:35", "1:10"], "", [None, None]),
        ("Best", ["1:46.38", "1:47.00"], "", seconds(106.38, 107)),
        ("Finish", ["58:12", "1:02:33"], "", seconds(3492, 3753)),
        ("Passage", ["1 h 20 min", "45 min"], "", seconds(4800, 2700)),
        ("Passage", ["20 min", "45 min"], "", [20, 45]),
    ],
)
def test_a_column_shows_what_its_texts_are(title, texts, language, values):
    assert [row[1].value for row in read(title, texts, language).cells] == values


def test_a_fixed_type_settles_what_the_column_leaves_open():
    found = read("Time", ["12:23", "12:46"])
    assert found.records(types={"Time": "time"})[0]["Time"] == time(12, 23)
    assert found.records(types={"Time": "duration"})[0]["Time"] == timedelta(minutes=12, seconds=23)


def test_a_zone_is_the_unit_and_two_zones_keep_a_column_text():
    assert read("At", ["10:40 PM PST", "7:47 PM PST"]).cells[0][1].unit == "PST"
    assert read("At", ["10:40 PM PST", "7:47 PM PST"], shape="tidy").rows[0] == ["Boat A", "22:40:00", "PST"]
    with pytest.warns(wrapper.WrapperWarning, match="stays text"):
        assert read("At", ["10:40 PM PST", "7:47 PM EST"]).records(types=True)[0]["At"] == "10:40 PM PST"


def test_a_date_among_dates_with_times_is_the_start_of_its_day():
    found = read("At", ["2031-05-04", "2031-05-05 10:30"]).records(types=True)
    assert [row["At"] for row in found] == [datetime(2031, 5, 4), datetime(2031, 5, 5, 10, 30)]


def test_a_column_of_dates_may_end_in_a_total():
    markup = table(["Day", "Catch"], [["2031-05-04", "4"], ["2031-05-05", "5"], ["Total", "9"]])
    [found] = wrapper.extract(html=markup, shape="tidy", kind="horizontal")
    assert [(row["Day"], row["total"]) for row in found.records()][1:] == [(date(2031, 5, 5), False), (None, True)]


CROSSINGS = table(
    ["Boat", "Booked", "Leaves", "Passage"],
    [["Curlew", "2 May 2031 18:21", "12:00 am", "1 h 20 min"], ["Dunlin", "-", "6:45 pm", "26 h 5 min"]],
)
FIRST = [datetime(2031, 5, 2, 18, 21), time(0), timedelta(minutes=80)]


@pytest.mark.parametrize("shape", ["flat", "tidy"])
def test_each_format_and_frame_has_a_type_for_each(shape, tmp_path):
    import openpyxl
    import pyarrow.parquet

    [found] = wrapper.extract(html=CROSSINGS, shape=shape)
    for name in ("json", "csv", "xlsx", "parquet", "db", "zip"):
        wrapper.write(found, tmp_path / f"out.{name}", types=True)
    plain = ["2031-05-02T18:21:00", "00:00:00", "PT1H20M0S"]
    assert json.loads((tmp_path / "out.json").read_text())[0]["rows"][0][1:] == plain
    assert (tmp_path / "out.csv").read_text().splitlines()[1:] == [
        ",".join(["Curlew", *plain]),
        "Dunlin,,18:45:00,PT26H5M0S",
    ]
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]][1:] == FIRST
    assert list(pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()[0].values())[1:] == FIRST
    assert list(found.to_pandas(types=True).iloc[0])[1:] == FIRST
    database = sqlite3.connect(tmp_path / "out.db")
    stored = database.execute("SELECT datetime(Booked), Leaves, Passage FROM table_1").fetchone()
    database.close()
    assert stored == ("2031-05-02 18:21:00", "00:00:00", 4800)
    with zipfile.ZipFile(tmp_path / "out.zip") as package:
        fields = json.loads(package.read("datapackage.json"))["resources"][0]["schema"]["fields"]
    assert [one["type"] for one in fields] == ["string", "datetime", "time", "duration"]


@pytest.mark.parametrize("shape", ["flat", "tidy"])
@pytest.mark.parametrize("types", [None, True])
def test_they_come_back_from_annotated_xml(shape, types):
    wrapper.write(wrapper.extract(html=CROSSINGS, shape=shape), stream := io.BytesIO(), annotate=True, types=types)
    [found] = wrapper.read_xml(stream.getvalue())
    assert [cell.value for cell in found.cells[0][1:]] == FIRST


@pytest.mark.parametrize("seed", range(20))
def test_any_moment_is_read_as_its_locale_writes_it(seed):
    from babel.dates import format_date

    chance = random.Random(seed)
    locale, width = (
        chance.choice(["en_US", "en_GB", "de", "fr", "es", "ja", "ko", "pl"]),
        chance.choice(["medium", "long"]),
    )
    moments = [datetime(1990, 1, 1) + timedelta(minutes=chance.randrange(10**7 * 2)) for _ in range(5)]
    texts = [f"{format_date(one, width, locale)} {one:%H:%M}" for one in moments]
    assert [row[1].value for row in read("At", texts, locale).cells] == moments, texts
