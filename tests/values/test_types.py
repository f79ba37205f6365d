import json
import random
from datetime import date, timedelta
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal
from tables import make, save

from wrapper import OptionError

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
        *(
            ["1", other]
            for other in ("NaN", "inf", "1_000", "5 km", "5^2", "2-3", "(4", "--5", "-(5)", "5U", "#5", "5%")
        ),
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
        ["5/4/31"],
        ["04.05.2031"],
        ["May 2031"],
    ],
    ids=lambda texts: " ".join(texts)[:30],
)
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
