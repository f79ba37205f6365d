"""Pick the tables that a caller asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wrapper.choosing.planned import Planned
from wrapper.deciding.plan import Plan
from wrapper.errors import ExpectationError, OptionError, listed
from wrapper.model.draft import Arrangement
from wrapper.model.text import folded
from wrapper.page.queries import check_selector
from wrapper.shaping.editing import arrange
from wrapper.table import Table, place_named

TableNumbers = int | str | Iterable[int | str] | None

_NUMBER = re.compile(r"([1-9][0-9]{0,8})(?:\.([1-9][0-9]{0,8}))?")


class Choice:
    """Tables by number, as `3` or `3.2`, by a text that they or their titles hold, and by their columns."""

    def __init__(
        self,
        numbers: TableNumbers = None,
        match: str | None = None,
        selector: str | None = None,
        columns: str | Iterable[str] | None = None,
        title: str | Iterable[str] | None = None,
    ) -> None:
        """Check the arguments. The rules that `repaired` adds apply `selector`; here it only must leave a table."""
        if not isinstance(match, str | None):
            raise OptionError("match is a plain text that the table holds, and no pattern")
        self._match = match
        self._titles = _as_list(title, "title is a plain text that the table's title holds, or several")
        self.selector = selector
        self.columns = _as_list(columns, "columns are chosen by their titles")
        if selector is not None:
            try:
                check_selector(selector)
            except (ValueError, TypeError, RecursionError) as error:
                raise OptionError(f"'{selector}' is no CSS selector: {error}") from error
        self._parts: dict[int, set[int | None]] = {}
        for number in [numbers] if isinstance(numbers, int | str | float) else numbers or ():
            if not (found := _NUMBER.fullmatch(str(number))):
                raise OptionError(f"'{number}' is no table number; tables count from 1, and 3.2 is a part of table 3")
            self._parts.setdefault(int(found[1]), set()).add(int(found[2]) if found[2] else None)

    def allows(self, index: int) -> bool:
        return not self._parts or index in self._parts

    def shape(self, planned: Planned) -> Sequence[Table]:
        """Return a table's parts. A rule that fails on a table which was not asked for is no error."""
        if not self.allows(planned.plan.index):
            return ()
        is_idle = isinstance(planned.shaped.failure, ExpectationError) and not self._could_take(planned.plan)
        return () if is_idle else planned.shape()

    @property
    def names_a_table(self) -> bool:
        return bool(self._parts or self.selector or self.columns or self._titles) or self._match is not None

    @property
    def indexes(self) -> list[int]:
        return list(self._parts)

    @property
    def highest(self) -> int:
        """The highest table number that was asked for, or 0."""
        return max(self._parts, default=0)

    def check_count(self, count: int) -> None:
        if beyond := [index for index in self._parts if index > count]:
            raise ExpectationError(f"there is no table {beyond[0]}: the page has {count}")

    def among(self, examined: list[Planned]) -> list[Planned]:
        self.check_count(len(examined))
        return [planned for planned in examined if self.allows(planned.plan.index)]

    def tables(self, tables: list[Table], rejections: Sequence[str | None] = ()) -> list[Table]:
        """Return the chosen ones among `tables`. The page's `rejections` let an error say why a table is missing."""
        found = {(table.index, part) for table in tables for part in (None, table.part)}
        for index, part in ((index, part) for index, parts in self._parts.items() for part in parts):
            if (index, part) not in found:
                rejection = rejections[index - 1] if index <= len(rejections) else None
                why = f" among the data tables ({rejection}); --all keeps rejected ones" if rejection else ""
                raise ExpectationError(f"there is no table {index}{f'.{part}' if part else ''}{why}")
        chosen = [
            table for table in tables if not self._parts or self._parts.get(table.index, set()) & {None, table.part}
        ]
        if self.selector and not chosen:
            raise ExpectationError(f"no data table matches '{self.selector}', or lies in an element that does")
        if self._match is not None:
            text = folded(self._match)
            if not (chosen := [table for table in chosen if any(text in folded(one) for one in _texts(table))]):
                raise ExpectationError(f"no table holds the text '{self._match}'")
        if self._titles:
            titles = list(dict.fromkeys(table.title for table in chosen if table.title))
            if not (chosen := [table for table in chosen if self._is_titled(table.title or "")]):
                known = f"; the titles are {listed(titles)}" if titles else ""
                raise ExpectationError(f"no table has {' or '.join(map(repr, self._titles))} in its title{known}")
        return self._with_columns(chosen) if self.columns else chosen

    def _could_take(self, plan: Plan) -> bool:
        """Tell whether a table that could not be shaped has the texts that are asked for, or may have."""
        layout = plan.layout
        assert layout
        titles = [layout.title or "", *(part.heading for part in layout.parts)]
        texts = [*titles, *layout.notes, *plan.facts.context.headings, *(row.text for row in layout.grid.rows)]
        has_text = self._match is None or any(folded(self._match) in folded(one) for one in texts)
        return has_text and (not self._titles or any(map(self._is_titled, titles)))

    def _is_titled(self, title: str) -> bool:
        return any(folded(one) in folded(title) for one in self._titles)

    def _with_columns(self, tables: list[Table]) -> list[Table]:
        """Return the tables that have all chosen columns, cut to those. Raise if one chosen by number lacks any."""
        placed = [(table, [place_named(title, table) for title in self.columns]) for table in tables]
        whole = [(table, places) for table, places in placed if None not in places]
        lacking = {table.index for table in tables} - {table.index for table, _ in whole}
        if not tables:
            raise ExpectationError(f"no table has the column {listed(self.columns)}")
        if lacking and (self._parts or not whole):
            table, places = min((one for one in placed if one[0].index in lacking), key=lambda one: one[1].count(None))
            missing = listed([title for title, at in zip(self.columns, places, strict=True) if at is None])
            raise ExpectationError(f"table {table.index} has no column {missing}; it has {listed(table.columns, 20)}")
        return [
            arranged
            for table, places in whole
            for arranged in arrange(table, Arrangement([(at, table.columns[at]) for at in places if at is not None]))
        ]


def _texts(table: Table) -> Iterator[str]:
    yield from (table.title or "", *table.headings, *table.columns, *table.notes)
    for row in table.rows:
        yield from row


def _as_list(given: str | Iterable[str] | None, complaint: str) -> list[str]:
    """Return an argument that is one text or several as a list."""
    texts = [given] if isinstance(given, str) or not isinstance(given, Iterable | None) else list(given or ())
    if not all(isinstance(text, str) for text in texts):
        raise OptionError(complaint)
    return texts
