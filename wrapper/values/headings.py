"""What the labels of a row and the titles of a column say of their numbers."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wrapper.values.marks import split_marks
from wrapper.values.reading import TableReader
from wrapper.values.statements import Statement, could_state_scale, is_only_measure, read_statement, stems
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
_MOST_LABELS = 6
_LONGEST_LABEL, _LONGEST_NAME = 400, 80


class Heading(NamedTuple):
    """What all the labels of a row, or all the levels of a column, say together."""

    sort: str = ""
    """money, tally, count, percent, price or unscaled."""
    unit: str = ""
    statement: Statement | None = None
    is_own_scale: bool = False
    """The statement is in the label that gave the sort."""
    stems: frozenset[str] = frozenset()


def _heading(texts: Iterable[str], reader: TableReader) -> Heading:
    """From the innermost label outwards."""
    heading, is_scaled = Heading(), False
    for text in texts:
        if not text or len(text) > _LONGEST_LABEL or text.isdecimal():
            continue
        bare, marks = split_marks(text, reader.footnotes)
        sort, statement, own_stems = _label(bare, reader.words)
        statement = (marks and not statement.has_scale and reader.footnoted_scale(marks)) or statement
        if sort == "price" and is_scaled:  # `Net income (millions)` in the section `Earnings per share`
            continue
        if statement.has_scale and not heading.statement:
            is_scaled = not reader.words.has("exception_words", bare)
            heading = heading._replace(statement=statement, is_own_scale=not heading.sort and bool(sort))
        unit = heading.unit or ("" if heading.sort in ("count", "tally", "unscaled", "percent") else statement.unit)
        heading = heading._replace(sort=heading.sort or sort, unit=unit, stems=heading.stems or own_stems)
    return heading


def column_heading(at: int, reader: TableReader, below: str = "") -> Heading:
    """`Treasury shares` counts as a title, though as a row's label it may be what was paid for them."""
    titles = [below, *reversed(reader.path(at))]
    # `kg` alone under a title is its unit. `Days` alone is a title.
    titles = [
        f"({text})" if not text.istitle() and len(text) > 1 and reader.words.is_unit(text) else text for text in titles
    ]
    heading = _heading(titles, reader)
    last_word = "".join("".join(reader.path(at)[-1:]).split()[-1:])
    is_counted = not heading.sort and not heading.unit and reader.words.phrases("count_words").fullmatch(last_word)
    is_bare = not any(reading.unit for reading in reader.column(at).readings) if is_counted else False
    return heading._replace(sort="count") if is_bare else heading


def row_headings(reader: TableReader) -> list[Heading]:
    """A row is named by its label, and by the texts of any further columns that hold no amounts.

    Equal headings are one object, so that what follows from them is worked out once.
    """
    titles = reader.texts.columns
    named = [at for at in range(1, len(titles)) if not reader.written[at]][:_MOST_LABELS]
    units = [at for at in named if reader.words.has("unit_titles", titles[at])]
    headings, alike = [], dict[Heading, Heading]()
    titled = (_heading(reader.path(at), reader).statement for at in range(len(titles)))
    has_exceptions = any(one and one.others for one in (*reader.statements, *titled))
    for number, row in enumerate(reader.texts.rows):
        further = [f"({row[at]})" if at in units else row[at] for at in named if at in units or _is_name(row[at])]
        own, *ancestors = reversed(reader.label(number))
        measures = [text for text in further if ancestors and is_only_measure(text, reader.words)]
        heading = _heading([own, *measures, *ancestors, *further], reader)
        heading = heading if has_exceptions or heading.statement else heading._replace(stems=frozenset())
        headings.append(alike.setdefault(heading, heading))
    return headings


def _is_name(text: str) -> bool:
    """Not a description, nor a measure such as `3 ft 3 in (1,000 mm)`."""
    return 0 < len(text) <= _LONGEST_NAME and not text[0].isdigit()


@lru_cache(maxsize=1 << 12)
def _label(text: str, words: Words) -> tuple[str, Statement, frozenset[str]]:
    statement = read_statement(text, words)
    rest = statement.rest
    for found in words.currency.finditer(rest) if "$" in rest or could_state_scale(rest, words) else ():
        if rest[found.end() : found.end() + 2].strip(" .")[:1].isdigit():
            # `Dividends ($0.24 per share)` gives the sum, but not so `Earnings per share (of $1 each)`.
            is_price = rest[found.end() :].rstrip(") ").endswith(" each") and words.phrases("price_labels").search(rest)
            return "price" if is_price else "money", statement, frozenset()
    if statement.unit == "%":
        sort = "percent"
    elif statement.count_scale and not statement.scale:
        sort = "count"
    else:
        sort = next((sort for name, sort in _SORTS.items() if words.phrases(f"{name}_labels").search(rest)), "")
    return sort, statement, stems(rest)
