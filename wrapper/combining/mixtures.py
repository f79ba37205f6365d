"""Find where a merge has stacked values that are not alike: of other scales, currencies or types."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from wrapper.model.columns import Column, owners_of
from wrapper.model.readings import NO_MEASURE, TIME_TYPES, Measure
from wrapper.table import Table, view_of
from wrapper.values.view import View
from wrapper.values.words import Words


def mixture_warnings(merged: Iterable[Table], *, is_multiplied: bool = False) -> Iterator[str]:
    """Yield a warning for each table that stacks unlike values in one column, with nothing in the rows to tell."""
    for table in merged:
        view = view_of(table)
        if view.content.is_tidy:
            owners = set(owners_of(view.columns).values())
            for title in (one.title for at, one in enumerate(view.columns) if _is_half_typed(one, at in owners)):
                yield f"table {table.index} has '{title}' as text from some pages only; give it a type"
        elif view.knows_more:
            measures = [_measures_by_member(view, at) for at in range(len(view.columns))]
            if not is_multiplied and _have_several_scales(measures):
                yield f"table {table.index} has rows of different scales; --shape tidy gives each row its own"
            elif any(_has_several_currencies(own, view.words) for own in measures):
                yield f"table {table.index} has rows in different currencies; --shape tidy gives each row its own"


def _is_half_typed(column: Column, has_details: bool) -> bool:
    """Tell whether some pages have written its figures anew, as `1.5` with a scale, and others left them as text."""
    pieces = [run.original.columns[run.at] for run in column.runs if run.original]
    is_rewritten = any(one.type in TIME_TYPES or (one.type == "number" and has_details) for one in pieces)
    return is_rewritten and any(one.type == "text" and any(map(str.isdigit, "".join(one.texts))) for one in pieces)


def _measures_by_member(view: View, at: int) -> dict[int, set[Measure]]:
    members = view.content.merger.members if view.content.merger else ()
    numbers = (number for number, member in enumerate(members) for _ in range(member.rows))
    measures = defaultdict(set)
    for number, measure in zip(numbers, view.measures(at), strict=True):
        if measure != NO_MEASURE:
            measures[number].add(measure)
    return measures


def _have_several_scales(columns: Iterable[Mapping[int, set[Measure]]]) -> bool:
    largest = defaultdict[int, int](int)
    for member, own in (pair for column in columns for pair in column.items()):
        largest[member] = max(largest[member], *(one.scale for one in own))
    return len(set(largest.values())) > 1


def _has_several_currencies(column: Mapping[int, set[Measure]], words: Words) -> bool:
    """Tell whether pages that each have one currency differ in it. `$` may be any dollar, and `€` is `EUR`."""
    each = [{one.unit for one in own if words.is_currency(one.unit)} for own in column.values()]
    units = {unit for own in each if len(own) == 1 for unit in own}
    return len([sign for sign in units if not any(words.may_stand_for(sign, unit) for unit in units)]) > 1
