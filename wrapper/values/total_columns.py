"""Which columns of a cross-tab are totals."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import islice

from wrapper.values.arithmetic import (
    FEWEST_TERMS,
    MOST_ACROSS,
    MOST_TERMS,
    adds_up,
    alike_runs,
    is_mean,
    is_mostly,
    is_mostly_sum_across,
    is_sum_across,
)
from wrapper.values.dates import is_month
from wrapper.values.reading import TableReader
from wrapper.values.statements import stems
from wrapper.values.totals import bare_label

_MONTHS = 12


def total_columns(reader: TableReader, valued: Sequence[int]) -> set[int]:
    """Those that are titled so, and those that are in every row the sum or the average of the ones beside them."""
    paths = {at: reader.columns[at].path for at in valued}
    titled = {at for at, path in paths.items() if any(reader.has_phrase["total_titles", title] for title in path)}
    bare = {at for at in titled if any(_is_word_for_total(bare_label(title), reader) for title in paths[at])}
    totals, run, last_run = set[int](), list[int](), list[int]()
    for at in valued if len(valued) > max(1, len(bare)) else ():
        is_titled = at in bare or (at in titled and _has_parts(reader, at, valued))
        is_sum = is_titled or (2 < len(run) <= MOST_TERMS and is_sum_across(reader, at, run))
        is_sum = is_sum or (at == valued[-1] and bool(totals) and _is_adjusted_total(reader, at, max(totals), run))
        if is_sum or _is_mean_across(reader, at, run or last_run):
            totals.add(at)
            run, last_run = [], run or last_run
        else:
            run.append(at)
    return totals | set(_first_sums_across(reader, [at for at in valued if at not in totals]))


def _first_sums_across(reader: TableReader, valued: Sequence[int]) -> Iterator[int]:
    """Yield each column that sums the three or more after it whose titles differ from its own in one level."""
    paths = [reader.columns[at].path for at in valued]
    for level in range(max(map(len, paths), default=0)):
        for first, *others in alike_runs(valued, [path[:level] + path[level + 1 :] for path in paths]):
            ends = range(FEWEST_TERMS, min(len(others), MOST_TERMS) + 1)
            if any(is_sum_across(reader, first, others[:end]) for end in ends):
                yield first


def _is_word_for_total(title: str, reader: TableReader) -> bool:
    """Tell whether a title is a listed phrase, and not one such as `TotalEnergies` that a `*` lets in."""
    is_sure, is_listed = (reader.words.phrases(name).fullmatch for name in ("total_labels", "total_titles"))
    return bool(is_sure(title) or (is_listed(title) and not is_listed(title + "x")))


def _has_parts(reader: TableReader, at: int, valued: Sequence[int]) -> bool:
    """Tell whether a column such as `Total sales` totals some beside it, as it does not `Total costs`."""
    place, words, path = valued.index(at), reader.words, reader.columns[at].path
    siblings = [own[-1] for one in valued if one != at and (own := reader.columns[one].path)[:-1] == path[:-1]]
    is_alone = not any(reader.has_phrase["total_titles", title] for title in siblings)
    ends_in_word = any(" " in title and words.has("total_labels", title.rpartition(" ")[2]) for title in path)
    if ends_in_word or (is_alone and any(words.has("total_labels", title) for title in path)):
        return True

    def subject(column: int) -> frozenset[str]:
        return stems(words.phrases("total_labels").sub("", reader.columns[column].path[-1]))

    for side in (valued[:place][::-1][:MOST_ACROSS], valued[place + 1 :][:MOST_ACROSS]):
        plain = [one for one in side if not reader.has_phrase["total_titles", reader.columns[one].path[-1]]]
        runs = (run[:end] for run in (side, plain) for end in range(2, len(run) + 1))
        if any(is_mostly_sum_across(reader, at, run) for run in runs):
            return True
        # `Urban population` is a part of `Total population`, though the rest is not shown.
        if side and side[0] in plain and subject(at) and subject(at) < subject(side[0]):
            return True
    return False


def _is_adjusted_total(reader: TableReader, at: int, total: int, adjustments: Sequence[int]) -> bool:
    """A group's figure is the total of its segments with the adjustments after it, in the rows that have any."""
    if any(reader.has_phrase["change_labels", reader.columns[one].path[-1]] for one in adjustments):
        return False  # the last is then a budget, or another year
    rows = zip(*(reader.column(one).readings for one in (at, total, *adjustments)), strict=True)
    adjusted = (row for row in islice(rows, MOST_TERMS) if any(one.value for one in row[2:]))
    sums = [adds_up(own, terms) for own, *terms in adjusted]
    return is_mostly(sums) and is_mostly_sum_across(reader, at, [total, *adjustments])


def _is_mean_across(reader: TableReader, at: int, terms: Sequence[int]) -> bool:
    """A year after its months needs no such title, and sums the rows of which it is not the average."""
    titles = [reader.columns[one].path[-1] for one in (*terms, at)]
    is_annual = len(terms) == _MONTHS and [is_month(one, reader.locale) for one in titles] == [*[True] * _MONTHS, False]
    if not is_annual and not any(reader.has_phrase["mean_labels", title] for title in reader.columns[at].path):
        return False
    rows = islice(zip(*(reader.column(one).readings for one in (at, *terms)), strict=True), MOST_TERMS)
    values = ([one.value for one in row if isinstance(one.value, Decimal)] for row in rows if row[0].value)
    pairs = ((own[0], own[1:]) for own in values if own)
    return is_mostly([is_mean(one, own) or (is_annual and abs(sum(own) - one) < abs(one) / 50) for one, own in pairs])
