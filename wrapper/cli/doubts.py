"""Doubts on standard error, in a few lines however many there are."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from wrapper.choosing import PageDoubt
from wrapper.cli.messages import say
from wrapper.errors import WrapperError, counted
from wrapper.model.text import shortened

STOPPED = "stopped by --fail-on-doubt, since there are doubts"

_MOST_GROUPS = 5
_TABLES_NAMED = 3
_LONGEST_TEXT = 200


@dataclass
class _Group:
    """The tables that have one doubt."""

    first: PageDoubt
    places: list[tuple[str, int]] = field(default_factory=list)
    """The page and the table number of the first few tables."""
    count: int = 0

    def lines(self) -> Iterator[str]:
        doubt = self.first
        left_out = " (left out)" if doubt.left_out else ""
        yield f"doubt: {self._tables()}{left_out}: {shortened(doubt.text, _LONGEST_TEXT)}"
        which = "the first" if self.count > 1 else "it"
        if doubt.left_out:
            yield f"  to see {which}: --all --table {doubt.table}"
        if doubt.suggestion:
            yield f"  to read {which} the other way, add the rule: {doubt.suggestion}"

    def _tables(self) -> str:
        more = f" and {self.count - len(self.places):,} more" if self.count > len(self.places) else ""
        if any(page for page, _ in self.places):
            return ", ".join(f"table {number} of {page}" for page, number in self.places) + more
        numbers = ", ".join(str(number) for _, number in self.places)
        return f"{'tables' if self.count > 1 else 'table'} {numbers}{more}"


class DoubtSummary:
    """Collects doubts to print. It keeps only what it will print, so that a batch of any size can feed it."""

    def __init__(self, doubts: Iterable[PageDoubt] = ()) -> None:
        self._groups: dict[tuple[str, bool], _Group] = {}
        self._count = 0
        self.add(doubts)

    def add(self, doubts: Iterable[PageDoubt], page: str = "") -> None:
        for doubt in doubts:
            self._count += 1
            key = doubt.text, doubt.left_out
            if key in self._groups or len(self._groups) < _MOST_GROUPS:
                group = self._groups.setdefault(key, _Group(doubt))
                group.count += 1
                if len(group.places) < _TABLES_NAMED:
                    group.places.append((page, doubt.table))

    def tell(self, *, fail: bool = False, listing: str = "`wrapper explain`") -> None:
        """Print the doubts, and with `fail` raise if there are any. `listing` says where all of them can be seen."""
        groups = self._groups.values()
        for line in (line for group in groups for line in group.lines()):
            say(line.replace("\n", " "))  # a doubt may quote the page
        if self._count > sum(len(group.places) for group in groups):
            say(f"{counted(self._count, 'doubt')} in all; {listing} lists them")
        if self._count and fail:
            raise WrapperError(STOPPED)
