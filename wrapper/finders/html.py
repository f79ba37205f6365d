"""The `table` element: https://html.spec.whatwg.org/multipage/tables.html"""

from turbohtml import Element

from wrapper.finders.cells import CellReader, ReadRow
from wrapper.finders.patterns import PatternReader
from wrapper.finders.spans import read_span
from wrapper.finders.table import ElementTable, RowGroup
from wrapper.lazy import lazy

_MOST_STYLED_COLUMNS = 20_000
_FEW_ROWS = 60  # in a short table nearly every cell is asked for
_GROUP_TAGS = ("thead", "tbody", "tfoot")


class HtmlTable(ElementTable[Element]):
    @property
    def written_rows(self) -> int:
        return sum([len(rows) for _, rows in self._groups])

    def row_groups(self) -> list[RowGroup[Element]]:
        groups = self._groups
        if len(groups) > 1:
            shown = [one for one in groups if not self.page.styles.text_style(one[0], one[0].tag).removed]
            groups = shown if any(group.tag == "tbody" for group, _ in shown) else groups
        named: list[RowGroup[Element]] = [(group.tag, rows, rows) for group, rows in groups]
        if len(named) < 2:
            return named
        # As in CSS, only the first thead and the first tfoot move: https://www.w3.org/TR/CSS22/tables.html#table-display
        head = next((group for group in named if group[0] == "thead"), None)
        foot = next((group for group in named if group[0] == "tfoot"), None)
        return sorted(named, key=lambda group: (group is foot) - (group is head))

    def read_row(self, reader: CellReader, row: Element, marks: int, rows_left: int) -> ReadRow:
        if self._patterns:
            return self._patterns.read(reader, row, marks, rows_left)
        return reader.read(row, marks, rows_left)

    def collapsed_columns(self) -> set[int]:
        groups = _children(self.element, ("colgroup",))
        shown: list[bool] = []
        for group in groups:
            for column in _children(group, ("col",)) or [group]:
                visibility = [self.page.styles.text_style(one, one.tag).visibility for one in (column, group)]
                shown += [(visibility[0] or visibility[1]) != "collapse"] * read_span(column.attr("span"), None, 1)[0]
                if len(shown) > _MOST_STYLED_COLUMNS:
                    return set()
        return {column for column, is_shown in enumerate(shown) if not is_shown}

    @lazy
    def _patterns(self) -> PatternReader | None:
        """The markup of a row that holds a table would be written out again for each table around it."""
        if self.written_rows <= _FEW_ROWS or self.element.select_one("table"):
            return None
        return PatternReader(self.page)

    @lazy
    def _groups(self) -> list[tuple[Element, list[Element]]]:
        if self.element.closest("template"):  # it is never shown, but keeps its number
            return []
        return [(group, _children(group, ("tr",))) for group in _children(self.element, _GROUP_TAGS)]


def _children(parent: Element, tags: tuple[str, ...]) -> list[Element]:
    return [child for child in parent if type(child) is Element and child.tag in tags]
