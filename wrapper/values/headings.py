"""What the labels of a row and the titles of a column say of their numbers."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from wrapper.model.draft import is_generated_title
from wrapper.model.readings import Measure
from wrapper.values.dates import YEAR_INSIDE, is_period
from wrapper.values.marks import split_marks
from wrapper.values.parsing import ParsedColumn
from wrapper.values.reading import TableReader
from wrapper.values.statements import ScaleStatement, could_state_scale, is_only_measure, read_statement, stems
from wrapper.values.words import Words

_SORTS = {
    "sum": "money",
    "tally": "tally",
    "count": "count",
    "percent": "percent",
    "price": "price",
    "unscaled": "unscaled",
    "money": "money",
}
"""What a label can say that its numbers are, by the setting with the words for it. The first that is found holds."""
_PERCENTILE = re.compile(r"\d(?:st|nd|rd|th) \S+|(?<![\d.,])\d{1,3}(?:[.,]\d+)? ?%\W*$")
_STATED_COUNT = re.compile(r"[:–—] ?\d{1,3}(?:,\d{3})+(?<!00)(?<!001|999)")
"""A round one is the bound of a class."""
_THOUSAND = re.compile(r"1[\s.,]?000")
_SET_APART = re.compile(r"[(\[（].*[)\]）]|, ?\S+$")
_INITIALS = re.compile("[A-Z]{1,3}")
_ABBREVIATED = re.compile(r"([A-Z][A-Za-z ]+) \(([A-Z][A-Za-z])\)")
_PACK = re.compile(r"\((1[ ,.]?000|[1-9]\d\d?)( [^()]{1,12})?\)")
_TEX = re.compile(r"(?<![^\s(])\$[^\s\d$/%][^\s$/%]{0,40}\$(?![^\s,)])")
"""A formula such as `$n$`, which a script has yet to set, holds no dollars."""
_MOST_LABELS, _RARE = 6, 5
_MOST_ROWS = 200
_LONGEST_LABEL, _LONGEST_NAME = 400, 80


class Heading(NamedTuple):
    """What all the labels of a row, or all the levels of a column, say together."""

    sort: str = ""
    """money, tally, count, percent, price or unscaled."""
    unit: str = ""
    statement: ScaleStatement | None = None
    is_own_scale: bool = False
    """The statement is in the label that gave the sort."""
    stems: frozenset[str] = frozenset()
    is_own_label: bool = False
    """The statement is in the innermost label, beside a name."""


NO_HEADING = Heading()


def _heading(texts: Iterable[str], reader: TableReader, *, titles_column: bool = False) -> Heading:
    """From the innermost label outwards."""
    heading, is_scaled = Heading(), False
    for text in texts:
        if not text or len(text) > _LONGEST_LABEL or text.isdecimal():
            continue
        bare, marks = split_marks(text, reader.footnotes)
        sort, statement, own_stems = _label(bare, reader.words)
        if statement.if_no_amount and not any(one.has_scale for one in reader.statements):
            statement = reader.settled(statement, titles_column=titles_column)
        statement = (marks and not statement.has_scale and reader.footnoted_scale(marks)) or statement
        if sort == "price" and is_scaled:  # `Net income (millions)` in the section `Earnings per share`
            continue
        if sort == "count" and statement.has_scale and not heading.statement and heading.sort == "money":
            heading = heading._replace(sort="")  # `Equity awards` in the section `Shares in millions`
        if statement.has_scale and not heading.statement:
            is_scaled = not reader.words.has("exception_words", bare)
            heading = heading._replace(
                statement=statement,
                is_own_scale=not heading.sort and bool(sort),
                is_own_label=not heading.stems and bool(own_stems),
            )
        unit = heading.unit or ("" if heading.sort in ("count", "tally", "unscaled", "percent") else statement.unit)
        heading = heading._replace(sort=heading.sort or sort, unit=unit, stems=heading.stems or own_stems)
    return heading


def column_heading(at: int, reader: TableReader, below: str = "") -> Heading:
    """`Treasury shares` counts as a title, though as a row's label it may be what was paid for them."""
    column = reader.columns[at]
    titles = [reader.parsed[at].opening, below, *reversed(column.path)]
    titles = [f"({text})" if _is_unit_title(text, at, reader) else text for text in titles]
    heading = _heading(titles, reader, titles_column=True)
    if at and reader.has_phrase["paired_titles", f"{reader.columns[at - 1].path[-1]} {column.path[-1]}"]:
        heading = _heading(reversed(column.path[:-1]), reader)
    if reader.settings.odds_titles.match("|".join([one.path[-1] for one in reader.columns[at : at + 2]])):
        return Heading("unscaled")
    if linked := not heading.statement and reader.footnoted_scale((), column.title_references):
        heading = heading._replace(statement=linked, unit=heading.unit or linked.unit)
    amounts = [one.amounts["value"] for one in reader.parsed[at].sample.values() if "value" in one.amounts]
    has_cents = heading.sort == "money" and all(one.digits[-3:-2] == "." for one in amounts)
    upper, both = (" ".join(column.path[-2:end]) for end in (-1, None))
    if has_cents and reader.has_phrase["price_labels", both] > reader.has_phrase["price_labels", upper]:
        heading = heading._replace(sort="price")  # `Exercise` over `Price`
    if heading.sort == "unscaled" and any(reader.words.is_currency(one.unit) for one in amounts):  # `Maturities`
        heading = heading._replace(sort="money")
    if heading.sort == "percent" and amounts and all(one.digits[0] == "." or one.digits == "1.000" for one in amounts):
        return NO_HEADING  # `.661` under `Win %` is a share of one
    if heading.sort or heading.unit:
        return heading
    # Under `(%)` or `(£m)`, `Employees` may be a share or a cost, which `Quantities` tells.
    is_one_measure = any(one.unit and not one.count_scale for one in reader.statements)
    last_word = "".join(column.path[-1].split()[-1:])
    is_counted = not is_one_measure and reader.words.phrases("count_words").fullmatch(last_word)
    is_bare = is_counted and not any(reading.unit for reading in reader.column(at).readings)
    return heading._replace(sort="count") if is_bare else heading


def _is_unit_title(text: str, at: int, reader: TableReader) -> bool:
    """`kg` and `Inches` are units. `Days` is a title, `GW` beside `GP` games won, and `min` beside `max` the least."""
    words, path = reader.words, reader.columns[at].path
    beside = (one.path[-1] for one in reader.columns if path[1:] and one.path[:-1] == path[:-1] and one.path != path)
    if text == reader.parsed[at].opening or (text.istitle() and text.isalpha()):
        is_money = text in path[1:] and text.endswith("s") and words.is_currency(text)
        is_money = is_money and all(is_only_measure(one, words) or words.is_currency(one) for one in beside)
        return bool(text) and (text == reader.parsed[at].opening or is_money or words.is_unit_name(text))
    if _THOUSAND.fullmatch(text):  # in a row of units, and not one quantity among others
        others = [one.path[-1] for one in reader.columns[1:]]
        return others.count(text) > 1 or any(is_only_measure(one, reader.words) for one in others if one != text)
    if text == "min" and any(one.path[-1] == "max" for one in reader.columns):
        return False
    is_word = not text.isascii() or (len(text) > len("min") and not text.endswith("s"))
    if (text,) == path and is_word and words.is_time_unit(text):  # `month`
        return False
    if text == path[-1] and _INITIALS.fullmatch(text.upper()) and _is_among_initials(path, reader):
        return False
    is_clear = (
        len(text) > 1
        or not text.isalpha()
        or (text.islower() and any(one[1:] and words.is_unit(one) for one in beside))
    )
    return is_clear and (words.is_unit(text) or words.is_rate(text))


def _is_among_initials(path: Sequence[str], reader: TableReader) -> bool:
    """Tell whether the titles beside this one show it to be initials, as `W` and `L` do `GB`, and `rbi` does `hr`."""
    text, titles = path[-1], {one.path[-1] for one in reader.columns if one.path[:-1] == path[:-1]}
    alike = [
        one
        for one in titles
        if _INITIALS.fullmatch(one.upper()) and one.isupper() == text.isupper() and not one.istitle()
    ]
    units = [one for one in alike if reader.words.is_unit(one)]
    if text.islower():
        return text in reader.words.seconds and 2 * len(units) < len(alike)
    letters = sum(len(one) == 1 and one.isupper() for one in titles)
    is_sure = reader.words.is_currency(text) or reader.words.is_unit(text.lower())  # `CM` beside `UK` and `EU`
    return text.isupper() and not is_sure and (len(units) < len(alike) or letters > 1)


def row_headings(reader: TableReader) -> list[Heading]:
    """A row is named by its label, and by the texts of any further columns that hold no amounts.

    Equal headings are one object, so that what follows from them is worked out once.
    """
    columns, words = reader.columns, reader.words
    is_record = reader.height == 1 and reader.original.is_turned  # its other values are no labels
    named = [at for at in range(1, len(columns)) if holds_names(at, reader)][:_MOST_LABELS]
    units = [at for at in named if words.has("unit_titles", columns[at].title)]
    # A text after the first numbers is a value, such as a film's name, unless it is a section or a measure.
    numeric = (at for at, one in enumerate(reader.parsed) if 2 * len(one.amounts) > len(one.texts))
    start = next(filterfalse(reader.refers_to_notes, numeric), len(columns))
    untitled = (at for at in named if at < start and is_generated_title(columns[at].title))
    units += [at for at in untitled if _holds_measures(reader.parsed[at], words)]
    named = [at for at in named if at < start or at in units or columns[at].levels or _is_measure_of_row(at, reader)]
    if is_record and not units:
        return [NO_HEADING]
    titled = (_heading(column.path, reader).statement for column in columns)
    has_exceptions = any(one and one.others for one in (*reader.statements, *titled))
    if not (
        has_exceptions
        or units
        or columns[0].references
        or any(columns[at].levels or _says_something(reader.parsed[at], words) for at in (0, *named))
    ):
        return [NO_HEADING] * reader.height
    sections = [at for at in named if is_generated_title(columns[at].title)]
    headings, alike = [], {NO_HEADING: NO_HEADING}
    for row in range(reader.height):
        texts = ((at, text) for at in named for text in columns[at].levels.get(row, (columns[at].texts[row],))[::-1])
        stated = ((text, at in units or _is_thousand_of_currency(text, words)) for at, text in texts)
        further = [f"({text})" if is_unit else text for text, is_unit in stated if is_unit or _is_name(text)]
        further += [text for at in sections if len(text := columns[at].texts[row]) > _LONGEST_NAME and text[-1] == ")"]
        own, *ancestors = reversed(reader.label(row))
        measures = [text for text in further if ancestors and is_only_measure(text, words)]
        heading = _heading([own, *measures, *ancestors, *further], reader)
        if linked := not heading.statement and reader.footnoted_scale((), columns[0].references.get(row, ())):
            heading = heading._replace(statement=linked)
        heading = heading if has_exceptions or heading.statement else heading._replace(stems=frozenset())
        headings.append(alike.setdefault(heading, heading))
    for correct in (_without_names, _without_stray_units, _without_classes):
        headings = correct(headings, reader)
    return headings


def _without_classes(headings: list[Heading], reader: TableReader) -> list[Heading]:
    """The unit of `Age (years)` over `18–29` is that of the class, and not of the people who are counted in it."""
    if not any(reader.settings.frequency_titles.search(column.title) for column in reader.columns[1:]):
        return headings
    return [
        one._replace(unit="") if one.unit not in ("", "%") and not one.statement and _is_class(row, reader) else one
        for row, one in enumerate(headings)
    ]


def _is_class(row: int, reader: TableReader) -> bool:
    """Tell whether a row's label ends in a range, or has one beside it and heads several rows."""
    names = reader.columns[0].texts
    above, below = names[max(0, row - 1) : row], names[row + 1 : row + 2]
    heads_several = names[row] in (*above, *below) or "" in below
    labels = (reader.label(row)[-1], reader.columns[1].texts[row] if heads_several else "")
    return any(map(reader.settings.class_labels.fullmatch, labels))


def _without_names(headings: list[Heading], reader: TableReader) -> list[Heading]:
    """Take back what only names a row: `(1000)` beside `(500)`, `Euro (EUR)` among currencies, and `Hong Kong SAR`."""
    labels, words = reader.columns[0].texts[:_MOST_ROWS], reader.words
    packs = {row: found for row, text in enumerate(labels) if (found := _PACK.search(text))}
    smaller = {found[2] for found in packs.values() if len(found[1]) <= len("500")}
    named = {row for row, found in packs.items() if len(found[1]) > len("500") and found[2] in smaller}
    plain = {row: one.unit for row, one in enumerate(headings[:_MOST_ROWS]) if not (one.sort or one.statement)}
    codes = {row: unit for row, unit in plain.items() if unit.isalpha() and words.is_currency(unit)}
    names = [labels[row].replace(unit, "") for row, unit in codes.items()]
    are_currencies = len(set(codes.values())) == len(codes) > 2 and any(map(words.currency.search, names))
    is_stated = any(one.has_scale and words.is_currency(one.unit) for one in reader.statements)
    if are_currencies or (is_stated and all(name.istitle() and name.endswith(" ") for name in names)):
        named |= codes.keys()
    return [NO_HEADING if row in named else one for row, one in enumerate(headings)] if named else headings


def _without_stray_units(headings: list[Heading], reader: TableReader) -> list[Heading]:
    """In a list whose columns are unlike things, the odd name such as `Off-shore CNY` gives its row no unit."""
    stating = {row for row, one in enumerate(headings) if one.unit and one.sort != "percent" and not one.statement}
    if not stating or _RARE * len(stating) > len(headings) or reader.statements:
        return headings
    titles = [reader.columns[at].title for at in reader.amount_columns]
    if len(titles) < 2 or any(names_period(one, reader) for one in titles):
        return headings
    strays = {row for row in stating if not _SET_APART.search(reader.label(row)[-1])}
    return [one._replace(unit="") if row in strays else one for row, one in enumerate(headings)]


def with_listed(headings: Sequence[Heading], measures: Sequence[Measure], words: Words) -> list[Heading] | None:
    """Give the headings the listed measures in turn. Return nothing if one of them says otherwise."""
    sorts = ["percent" if one.unit == "%" else "money" if words.is_currency(one.unit) else "count" for one in measures]
    own = ["count" if one.sort == "tally" else one.sort for one in headings]
    if len(own) != len(sorts) or any(one not in ("", sort) for one, sort in zip(own, sorts, strict=True)):
        return None
    return [
        one if one.unit or one.statement else Heading(sort, unit, ScaleStatement(scale, unit), True, one.stems)
        for one, sort, (unit, scale) in zip(headings, sorts, measures, strict=True)
    ]


def names_period(text: str, reader: TableReader) -> bool:
    return is_period(text, reader.locale, reader.words) or YEAR_INSIDE.search(text) is not None


def is_dated(at: int, reader: TableReader) -> bool:
    """Tell whether a column's title names a period."""
    return any(names_period(text, reader) for text in reader.columns[at].path)


def holds_names(at: int, reader: TableReader) -> bool:
    """Tell whether a column holds no amounts. Among units, an odd one such as `1 000 euro` only reads as one."""
    column = reader.parsed[at]
    if not column.amounts or (at == 1 and 3 * len(column.amounts) < len(column.texts) - len(column.absent)):
        return True
    amounts = (amount for one in column.sample.values() for amount in one.amounts.values())
    return reader.has_phrase["unit_titles", reader.columns[at].title] and all(one.unit for one in amounts)


def _is_measure_of_row(at: int, reader: TableReader) -> bool:
    """Under the title of one number, a `%` beside it says nothing of the others."""
    is_of_one = reader.columns[at].path == reader.columns[at - 1].path and len(reader.amount_columns) > 1
    return not is_of_one and _holds_measures(reader.parsed[at], reader.words)


def _holds_measures(column: ParsedColumn, words: Words) -> bool:
    texts = [text for text in column.firsts[:_MOST_LABELS] if len(text) <= _LONGEST_NAME]
    return 2 * sum(is_only_measure(text, words) for text in texts) > len(column.firsts[:_MOST_LABELS])


def _says_something(labels: ParsedColumn, words: Words) -> bool:
    """Ask one text of each shape, which spares a long column of names such as `Station 12` the reading of each."""
    said = (_label(text, words) for text in labels.firsts if len(text) <= _LONGEST_LABEL and not text.isdecimal())
    return bool(labels.marked) or any(
        sort or statement.has_scale or statement.unit or statement.if_no_amount for sort, statement, _ in said
    )


def _is_thousand_of_currency(text: str, words: Words) -> bool:
    return (found := _THOUSAND.match(text)) is not None and words.is_currency(text[found.end() :].strip())


def _is_name(text: str) -> bool:
    """Not a description, nor a measure such as `3 ft 3 in (1,000 mm)`."""
    return 0 < len(text) <= _LONGEST_NAME and not text[0].isdigit()


def _without_abbreviation(text: str, words: Words) -> str:
    """Leave out the brackets of `Manganese (Mn)` and `Great Britain (GB)`, which hold no scale and no unit."""
    if not (found := _ABBREVIATED.fullmatch(text)) or words.is_currency(found[2]) or words.has("money_labels", text):
        return text
    name, letters = found.groups()
    is_symbol = name.isalpha() and re.match(".*".join(letters), name, re.I) and not words.has("million_labels", name)
    is_initials = name.istitle() and "".join([word[0] for word in name.split()]) == letters
    return name if (is_symbol or is_initials) and not words.is_unit(name.lower()) else text


@lru_cache(maxsize=1 << 12)
def _label(text: str, words: Words) -> tuple[str, ScaleStatement, frozenset[str]]:
    text = text.replace("_", " ") if text.isidentifier() else _TEX.sub("", text)  # `weight_kg`
    statement = read_statement(_without_abbreviation(text, words), words)
    rest = statement.rest
    for found in words.currency.finditer(rest) if "$" in rest or could_state_scale(rest, words) else ():
        if rest[found.end() : found.end() + 2].strip(" .")[:1].isdigit():
            if words.has("count_labels", rest) and not words.has("count_words", rest):  # `Number of loans of $500`
                break
            # `Dividends ($0.24 per share)` gives the sum, but not so `Earnings per share (of $1 each)`.
            is_price = rest[found.end() :].rstrip(") ").endswith(" each") and words.phrases("price_labels").search(rest)
            return "price" if is_price else "money", statement, frozenset()
    rest = _PERCENTILE.sub("", rest)
    if statement.unit == "m" and words.has("million_labels", rest):
        statement = statement._replace(unit="", scale=words.scale_letters.get("m"))  # `Viewers (m)`
    if statement.unit == "%":
        sort = "percent"
    elif statement.unit == "pp":
        sort = "unscaled"
    elif statement.count_scale and not statement.scale:
        sort = "count"
    else:
        sort = next((sort for name, sort in _SORTS.items() if words.phrases(f"{name}_labels").search(rest)), "")
    if sort == "count" and _STATED_COUNT.search(rest):  # `Shares issued: 1,741` has what was paid for them beside it
        sort = ""
    return sort, statement, stems(rest)
