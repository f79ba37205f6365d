"""Pick the tables that a caller asked for."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wrapper.errors import ExpectationError, OptionError
from wrapper.finding import Finding
from wrapper.model.text import folded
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

    def wants(self, finding: Finding) -> bool:
        return self.allows(finding.plan.index)

    def allows(self, index: int) -> bool:
        return not self._parts or index in self._parts

    @property
    def highest(self) -> int:
        """Of the numbers that were asked for, or 0."""
        return max(self._parts, default=0)

    def check_count(self, count: int) -> None:
        if beyond := [index for index in self._parts if index > count]:
            raise ExpectationError(f"there is no table {beyond[0]}: the page has {count}")

    def findings(self, findings: list[Finding]) -> list[Finding]:
        self.check_count(len(findings))
        return list(filter(self.wants, findings))

    def tables(self, tables: list[Table], rejections: Sequence[str | None] = ()) -> list[Table]:
        """The chosen ones among `tables`. The page's `rejections` let an error say why a table is missing."""
        found = {(table.index, part) for table in tables for part in (None, table.part)}
        for index, part in ((index, part) for index, parts in self._parts.items() for part in parts):
            if (index, part) not in found:
                rejection = rejections[index - 1] if index <= len(rejections) else None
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
    yield from (table.title or "", *table.headings, *table.columns, *table.notes)
    for row in table.rows:
        yield from row
