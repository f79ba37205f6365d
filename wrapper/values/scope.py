"""Which columns and rows a table's statement of scale, or its column of units, is about."""

from collections.abc import Sequence

from wrapper.values.arithmetic import sums_across, sums_down
from wrapper.values.headings import Heading
from wrapper.values.reading import TableReader
from wrapper.values.statements import ScaleStatement, stems

_LONGEST_SUBJECT = 5
_MOST_ROWS = 16


def named_columns(reader: TableReader) -> set[int]:
    """Return those that the statement names, as `Population in millions` does. It is then about them alone.

    A heading such as `Banks by assets ($ billion)` is about their deposits too.
    """
    said, subject = _subject(reader)
    is_money = reader.words.is_currency(said.unit) or reader.words.has("money_labels", said.rest)
    if is_money and not reader.words.scale_word.search(said.rest):  # the scale stood in brackets
        return set()
    titles = {at: stems(reader.columns[at].path[-1]) for at in reader.amount_columns} if subject else {}
    named = {at for at, own in titles.items() if own and (own <= said.subject or subject <= own)}
    if not named:
        return named
    # Parts are on the scale of their sum.
    tied = (own for own in sums_across(reader, list(titles)) if not named.isdisjoint(own))
    excepted = {at for at, own in titles.items() for words, _ in said.others if words and words <= own}
    return named.union(excepted, *tied)


def named_rows(reader: TableReader, headings: Sequence[Heading]) -> set[int]:
    """Return the row that a sentence such as `Revenue is in millions` names, its parts, and other sums of money.

    A title such as `Revenue (in millions)` names none, since its scale is that of all that stands below it.
    """
    said, subject = _subject(reader)
    if not subject or reader.height > _MOST_ROWS or not reader.words.has("statement_cues", said.rest):
        return set()
    named = {row for row in range(reader.height) if stems(reader.label(row)[0]) == subject}
    if not named:
        return named
    readings = (pair for at in reader.amount_columns for pair in enumerate(reader.column(at).readings))
    money = {row for row, one in readings if headings[row].sort == "money" or reader.words.is_currency(one.unit)}
    named |= money if named & money else set()
    return named.union(*(run for run in sums_down(reader) if not named.isdisjoint(run)))


def _subject(reader: TableReader) -> tuple[ScaleStatement, frozenset[str]]:
    """Return the statement of scale, and the stems of what it is about if it names that briefly."""
    said = next((one for one in reader.statements if one.has_scale), ScaleStatement())
    if not 0 < len(said.subject) <= _LONGEST_SUBJECT:
        return said, frozenset()
    return said, (said.subject & stems(reader.words.phrases("statement_cues").sub("", said.rest))) or said.subject


def last_quantity(reader: TableReader) -> int:
    """Return the last column that a column of units is about. In `Quantity, Unit, Price` the price has another."""
    width = len(reader.columns)

    def titled(*settings: str) -> list[int]:
        columns = enumerate(reader.columns)
        return [at for at, one in columns if any(reader.has_phrase[name, one.title] for name in settings)]

    units = next((at for at in titled("unit_titles") if at not in reader.amount_columns), width)
    if units == width or any(map(reader.words.currency.search, reader.parsed[units].texts)):  # `USD/t`
        return width
    if quantities := titled("quantity_titles"):
        last = max(units, quantities[-1])
        return last if max(titled("price_titles", "money_labels"), default=0) > last else width
    first_price = min(titled("price_titles"), default=0)
    return first_price - 1 if first_price > units and units - 1 in reader.amount_columns else width
