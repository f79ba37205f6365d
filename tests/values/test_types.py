import json
import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal
from numbered import FARMS, grid, one
from tables import make, save

from wrapper import OptionError, WrapperWarning

LOCALES = ["en", "en_GB", "en_IN", "de", "fr", "es", "pt_BR", "it", "nl", "sv", "pl", "ru", "hu", "ja", "ko"]


def typed(texts, locale="en", **options):
    records = make(["a"], *([text] for text in texts)).records(types=True, locale=locale, **options)
    return [record["a"] for record in records]


@pytest.mark.parametrize(
    ("locale", "texts", "values"),
    [
        ("en", ["1,234", "-5", "+7", "0", "−2", "–3"], [1234, -5, 7, 0, -2, -3]),
        ("en", ["$(3,975)", "($12)", "(75)", "-$4", "$-4", "$ 310", "295"], [-3975, -12, -75, -4, -4, 310, 295]),
        ("en", ["1", "0.50", ".25", "1,000.5"], [1.0, 0.5, 0.25, 1000.5]),
        ("en", ["12.5%", "(3)%", "(4 %)", "0"], [12.5, -3.0, -4.0, 0.0]),
        ("en", ["US$5", "US$6"], [5, 6]),
        ("en", ["7", "—", "", "n/a"], [7, None, None, None]),
        ("en", ["9223372036854775807"], [2**63 - 1]),
        ("en", ["1.234"], [1.234]),
        ("de", ["1.234"], [1234]),
        ("de-DE", ["4,8", "-1.234,50 €"], [4.8, -1234.5]),
        ("fr_FR.UTF-8", ["1 234,5", "1\u00a0000"], [1234.5, 1000.0]),
        ("sv", ["1 200 kr"], [1200]),
        ("de_CH", ["1’234’567.50", "CHF 1'200"], [1234567.5, 1200.0]),
        ("en_IN", ["₹12,34,567", "1,234,567"], [1234567, 1234567]),
        ("en", ["2031-05-04", "May 4, 2031", "4 may 2031", "5/4/2031", "04-May-2031"], [date(2031, 5, 4)] * 5),
        ("en_GB", ["5/4/2031", "—"], [date(2031, 4, 5), None]),
        ("en", ["Sept. 4, 2031", "4 Sep 2031"], [date(2031, 9, 4)] * 2),
        ("en_GB", ["4 Sept 2031", "4 Sep 2031"], [date(2031, 9, 4)] * 2),
        ("de", ["4. März 2031", "04.03.2031"], [date(2031, 3, 4)] * 2),
    ],
)
def test_a_column_converts(locale, texts, values):
    assert list(map(repr, typed(texts, locale))) == list(map(repr, values))


@pytest.mark.parametrize(
    "texts",
    [
        *(["1", other] for other in ("00417", "01.5", "0,123", "-007", "two", "4,8", "1,23,456", "1 234", "1.", "1e5")),
        *(["1", other] for other in ("inf", "1_000", "5 km", "5^2", "2-3", "(4", "--5", "-(5)", "5U", "#5", "5%")),
        ["$5", "€5"],
        ["$5$"],
        ["(1999)", "(2004)"],
        ["+441632960000"],
        ["9223372036854775808"],
        ["9" * 5000],
        ["9" * 400 + ".5"],
        ["0.12345678901234567890"],
        ["—", ""],
        ["x", "—"],
        ["2031", "2031-05-04"],
        ["5/4/2031", "13/4/2031"],
        ["2031-02-30"],
        ["5/4/52"],
        ["04.05.2031"],
        ["May 2031"],
    ],
    ids=lambda texts: " ".join(texts)[:30],
)
@pytest.mark.filterwarnings("ignore:.*stays text")
def test_a_column_stays_text_unless_all_of_it_converts_exactly(texts):
    assert typed(texts) == texts


@pytest.mark.parametrize("locale", LOCALES)
def test_what_a_locale_writes_is_read_back(locale):
    chance = random.Random(locale)
    numbers = [Decimal(chance.randint(-(10**digits), 10**digits)) / 100 for digits in range(1, 14)]
    assert typed([format_decimal(one, locale=locale) for one in numbers], locale) == list(map(float, numbers))
    assert typed([format_currency(one, "EUR", locale=locale) for one in numbers], locale) == list(map(float, numbers))
    days = [date(1900, 1, 1) + timedelta(chance.randrange(60_000)) for _ in range(40)]
    for width in ("medium", "long"):
        assert typed([format_date(day, width, locale) for day in days], locale) == days


def test_missing_marks_can_be_given():
    assert typed(["1", "?"], missing_marks=["?"]) == [1, None]
    assert typed(["1", "—"], missing_marks=[]) == ["1", "—"]


def test_to_pandas_with_types():
    one = make("abcd", ["1.200", "4,8", "4.5.1066", "007"], ["—", "—", "—", "8"])
    frame = one.to_pandas(types=True, locale="de")
    assert list(map(str, frame.dtypes[:3])) == ["Int64", "float64", "datetime64[s]"]
    assert [frame.a[0], frame.b[0], frame.c[0].date(), frame.d[0]] == [1200, 4.8, date(1066, 5, 4), "007"]
    assert frame.iloc[1].isna().tolist() == [True, True, True, False]


@pytest.mark.parametrize("name", ["xx", "", "../de", "de_"])
def test_an_unknown_locale_is_an_error(name):
    with pytest.raises(OptionError, match="unknown locale"):
        typed(["1"], name)


def test_the_command_takes_a_locale_and_the_marks_of_its_rules(run, write, tmp_path):
    save(tmp_path / "in.xml", make(["a"], ["1.234,5"], ["k. A."]))
    write("mine.rules", 'set missing_marks = ["k. A."]')
    result = run("merge", "in.xml", "--format", "json", "--types", "--locale", "de", "--rules", "mine.rules")
    assert json.loads(result.stdout)[0]["rows"] == [[1234.5, "in.xml"], [None, "in.xml"]]


def test_a_locale_that_cannot_be_used_is_wrong_usage(run):
    assert "unknown locale 'xx'" in run("extract", "absent.html", "--types", "--locale", "xx", status=2).stderr
    assert "without --types" in run("extract", "absent.html", "--locale", "de", status=2).stderr


def column_of(texts, language="", beside=None, title="Figure"):
    rows = [
        [farm, text, *beside[at : at + 1]] if beside else [farm, text]
        for at, (farm, text) in enumerate(zip(FARMS, texts, strict=False))
    ]
    return one(grid(["Farm", title, "Area"][: len(rows[0])], *rows), language=language)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("language", "texts", "beside", "values"),
    [
        ("de", ["10.000 €", "2.500 €"], None, [10000, 2500]),
        ("de-AT", ["10.000", "950"], None, [10000, 950]),
        ("en", ["10.000", "2.500"], None, [10.0, 2.5]),
        ("", ["10.000 €", "2.500 €"], ["4,8", "12,25"], [10000, 2500]),
        ("", ["10.000", "1.250.000"], None, [10000, 1250000]),
        ("", ["10,000", "2,500"], None, [10000, 2500]),
        ("", ["1 200,5", "4,8"], None, [1200.5, 4.8]),
        ("de", ["4.5", "12.25"], None, [4.5, 12.25]),
        ("x-none", ["1,200", "5"], None, [1200, 5]),
        ("en", ["(21 %)", "(79 %)"], None, [21, 79]),
        ("en", ["7.76 oz", "8 oz"], None, [7.76, 8.0]),
        ("en", ["$1.2 million", "$950,000"], None, [1200000, 950000]),
        ("en", ["48,044¹", "4**", "$—"], None, [48044, 4, None]),
        ("en", ["6.02 × 10²³", "5"], None, [6.02e23, 5.0]),
        ("en", ["15K", "1.2M"], None, [15000, 1200000]),
        ("en", ["273.15K", "77.4K"], None, ["273.15K", "77.4K"]),
        ("en", ["1980s", "1990s"], None, ["1980s", "1990s"]),
        ("en", ["192.168.100.200", "172.116.254.101"], None, ["192.168.100.200", "172.116.254.101"]),
        ("en", ["(21 %)", "(30 %)"], ["$500", "$(30)"], [21, 30]),
        ("en", ["(1999)", "2001"], ["$500", "$300"], [1999, 2001]),
        ("en", ["(128)", "(17)"], ["$5", "$6"], ["(128)", "(17)"]),
        ("de-CH", ["Fr. 9.50", "Fr. 12.–"], None, [9.5, 12.0]),
        ("en", ["3.1", "3.9", "3.10"], None, ["3.1", "3.9", "3.10"]),
        ("en", ["13/4/2031", "5/4/2031"], None, [date(2031, 4, 13), date(2031, 4, 5)]),
        ("en-GB", ["5/4/2031", "6/4/2031"], None, [date(2031, 4, 5), date(2031, 4, 6)]),
        ("th", ["15/1/2567", "2 มกราคม 2567"], None, [date(2024, 1, 15), date(2024, 1, 2)]),
        ("en", ["15/1/2567", "16/1/2567"], None, ["15/1/2567", "16/1/2567"]),
        ("", ["1402/01/15", "1402/02/20"], None, ["1402/01/15", "1402/02/20"]),
        ("fa", ["1402/05/12", "1402/05/13"], None, ["1402/05/12", "1402/05/13"]),
        ("", ["۱۴۰۲/۰۵/۱۲", "۱۴۰۲/۰۵/۱۳"], None, ["۱۴۰۲/۰۵/۱۲", "۱۴۰۲/۰۵/۱۳"]),
    ],
)
def test_without_a_locale_the_page_and_the_other_numbers_decide(language, texts, beside, values):
    records = column_of(texts, language, beside).records(types=True)
    assert [repr(record["Figure"]) for record in records] == list(map(repr, values))


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["10.000 €", "2.500 €"], "'10.000 €' is read as 10.000, but may be in another notation"),
        (["5/4/2031", "6/4/2031"], "'5/4/2031' is read as 2031-05-04, but the day may come first"),
        (["12.5", "(7.5)"], "'.7.5.' is read as negative"),
        (["1", "2", "3", "4", "about five"], "stays text because of 'about five' in row 5"),
        (["1", "<0.001", "3", "4"], "stays text because of '<0.001' in row 2"),
        (["1", "2", "3", "tbc", "4", "see text"], "stays text because of 'tbc' in row 4, 'see text' in row 6"),
        (["5 kg", "6 kg", "700 g"], "stays text because of '700 g' in row 3"),
    ],
)
def test_what_is_ambiguous_or_stands_in_the_way_is_said(texts, message):
    with pytest.warns(WrapperWarning, match=f"column 'Figure'.*{message}"):
        column_of(texts).records(types=True)


def test_a_fixed_type_makes_the_rest_null_with_a_count():
    table = column_of(["007", "ask", "12", "—"])
    with pytest.warns(WrapperWarning, match="1 of 3 values do not fit and become null: 'ask' in row 2"):
        assert [record["Figure"] for record in table.records(types={"figure": "number"})] == [7, None, 12, None]
    assert column_of(["1", "2"]).records(types={"Figure": "text"})[0]["Figure"] == "1"
    with pytest.raises(OptionError, match=r"no column 'Figur'.*did you mean 'Figure'"):
        table.records(types={"Figur": "number"})
    with pytest.raises(OptionError, match="unknown type 'money'"):
        table.records(types={"Figure": "money"})


def test_a_fixed_type_mixes_no_units():
    with pytest.warns(WrapperWarning, match="become null: '500 g' in row 2"):
        records = column_of(["1 kg", "500 g", "2 kg"]).records(types={"Figure": "number"})
    assert [record["Figure"] for record in records] == [1, None, 2]


def test_an_option_or_a_rule_fixes_a_type_and_strict_ignores_the_count(run, write):
    page = write(
        "page.html",
        grid(["Farm", "Crop", "Price"], ["Alby", "Oats", "4"], ["Brill", "Rye", "5"], ["Corve", "Hay", "ask"]),
    )
    rules = write("my.rules", 'type prices: when column.title == "Price" use number')
    assert "stays text" in run("extract", page, "--types", "--strict", status=1).stderr
    for options in (["--type", "Price=number"], ["--types", "--rules", rules]):
        result = run("extract", page, "--format", "jsonl", "--strict", *options)
        assert [json.loads(line)["Price"] for line in result.stdout.splitlines()] == [4, 5, None]
        assert "remark: table 1: column 'Price': 1 of 3 values do not fit" in result.stderr
    assert "warning: there is no column 'Cost'" in run("extract", page, "--type", "Cost=number").stderr
    assert "COLUMN=TYPE" in run("extract", page, "--type", "Price", status=2).stderr


def test_a_table_remembers_the_missing_marks_of_its_rules():
    table = one(grid(["Farm", "Price"], ["Alby", "4"], ["Brill", "k. A."]), missing_marks=["k. A."])
    assert [record["Price"] for record in table.records(types=True)] == [4, None]


def test_a_type_goes_to_the_column_that_is_spelled_just_so():
    markup = grid(["Farm", "t", "T", "Qty", "Qty"], *([farm, "1", "2", "3", "4"] for farm in FARMS))
    wanted = {"t": "1", "T": 2, "Qty": 3, "Qty_2": "4"}
    given = one(markup, "horizontal").records(types={"t": "text", "Qty_2": "text"})
    ruled = one(markup, "horizontal", column_types=["t=text", "Qty_2=text"]).records(types=True)
    assert given[0] == ruled[0] == {"Farm": FARMS[0], **wanted}


def test_one_text_is_no_list_of_missing_marks():
    with pytest.raises(OptionError, match="takes a list"):
        typed(["1", "n/a"], missing_marks="n/a")
