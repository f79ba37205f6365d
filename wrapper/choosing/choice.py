"""Pick the tables that a caller asked for."""

import re
from collections.abc import Iterable, Iterator

from wrapper.deciding import Case
from wrapper.errors import ExpectationError, OptionError
from wrapper.facts.content import folded
from wrapper.table import Table

TableNumbers = int | str | Iterable[int | str] | None

_NUMBER = re.compile(r"([1-9][0-9]{0,8})(?:\.([1-9][0-9]{0,8}))?")


class Choice:
    """Tables by number, as `3` or `3.2`, and by a text that they hold."""

    def __init__(self, numbers: TableNumbers = None, match: str | None = None) -> None:
        self._match = match
        self._parts: dict[int, set[int | None]] = {}
        for number in [numbers] if isinstance(numbers, int | str | float) else numbers or ():
            if not (found := _NUMBER.fullmatch(str(number))):
                raise OptionError(f"'{number}' is no table number; tables count from 1, and 3.2 is a part of table 3")
            self._parts.setdefault(int(found[1]), set()).add(int(found[2]) if found[2] else None)

    def cases(self, cases: list[Case]) -> list[Case]:
        if beyond := [index for index in self._parts if index > len(cases)]:
            raise ExpectationError(f"there is no table {beyond[0]}: the page has {len(cases)}")
        return [case for case in cases if not self._parts or case.facts.index in self._parts]

    def tables(self, tables: list[Table], cases: Iterable[Case] = ()) -> list[Table]:
        """The chosen ones among `tables`. `cases` lets an error say why a table is missing."""
        found = {(table.index, part) for table in tables for part in (None, table.part)}
        for index, part in ((index, part) for index, parts in self._parts.items() for part in parts):
            if (index, part) not in found:
                rejection = next((case.rejection for case in cases if case.facts.index == index), None)
                why = f" among the data tables ({rejection}); --all keeps rejected ones" if rejection else ""
                raise ExpectationError(f"there is no table {index}{f'.{part}' if part else ''}{why}")
        chosen = [
            table for table in tables if not self._parts or self._parts.get(table.index, set()) & {None, table.part}
        ]
        if self._match is None:
            return chosen
        text = folded(self._match)
        if chosen := [table for table in chosen if any(text in folded(one) for one in _texts(table))]:
            return chosen
        raise ExpectationError(f"no table holds the text '{self._match}'")


def _texts(table: Table) -> Iterator[str]:
    yield from (table.title or "", *table.columns, *table.notes)
    for row in table.rows:
        yield from row
