"""Count a page's tags before it is parsed, because the tree of too many would itself fill the memory."""

import re
from itertools import islice

from wrapper.errors import past_limit
from wrapper.model.budget import check_cells
from wrapper.settings import Settings

_ELEMENTS_OF_A_CELL = 10
_CELLS_OF_A_TEXT = 25
"""A sparse sheet may have this many cells for each that has text, and still count as a full one."""
_CELL_TAGS = (b"<td", b"<th>", b"<th ")
_ARIA_CELLS = (b'"cell"', b'"gridcell"')
_TEXT = re.compile(rb">\s*+[^<]")


class TagCensus:
    """One for all the documents of a page. Nothing is counted while they have too few tags to pass a limit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tags = self._cells = self._elements = 0
        self._uncounted: list[bytes] = []

    def add(self, content: bytes) -> None:
        settings = self._settings
        self._tags += content.count(b"<")
        self._uncounted.append(content)
        while self._uncounted and self._tags > min(settings.max_cells, settings.max_elements):
            self._count(self._uncounted.pop())
        if self._elements > settings.max_elements:
            raise past_limit("the number of elements on the page", "max_elements", settings.max_elements)

    def _count(self, content: bytes) -> None:
        if b"\0" in content:  # UTF-16
            content = content.replace(b"\0", b"")
        count = content.lower().count
        cells = sum(map(count, _CELL_TAGS))
        self._cells += cells
        check_cells(self._cells, "the number of cells on the page", self._settings)
        # A parser makes an element of </br>, and of a </p> that closes nothing.
        elements = count(b"<") - count(b"</") + count(b"</br")
        if closed := count(b"</p>"):
            elements += max(0, closed - count(b"<p"))
        # No more cells are sought than would cover all elements.
        sought = elements // _ELEMENTS_OF_A_CELL
        if cells < sought:
            sought = min(sought, cells + sum(map(count, _ARIA_CELLS)))
        texts = sum(1 for _ in islice(_TEXT.finditer(content), sought // _CELLS_OF_A_TEXT + 1))
        self._elements += elements - _ELEMENTS_OF_A_CELL * min(sought, texts * _CELLS_OF_A_TEXT)
