"""The `table` element: https://html.spec.whatwg.org/multipage/tables.html"""

from turbohtml import Element

from wrapper.finders.cells import CellReader, ReadRow
from wrapper.finders.spans import read_span
from wrapper.finders.table import ElementTable, RowGroup
from wrapper.lazy import lazy
from wrapper.model.cell import HEADER, Cell
from wrapper.model.plain import PlainCells
from wrapper.page.pieces import collapse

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
        if row.select_one(self._not_plain):
            return reader.read(row, marks, rows_left)
        if not (elements := _cells_of(row)):
            return [], ()
        texts = [cell.text for cell in elements]
        if not _is_collapsed("|".join(texts)):
            texts = list(map(collapse, texts))
        first_marks = marks | HEADER if elements[0].tag == "th" else marks
        if self._is_long:
            return PlainCells(tuple(texts), first_marks, marks), _cells_of
        return [Cell(texts[0], first_marks), *[Cell(text, marks) for text in texts[1:]]], elements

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
    def _is_long(self) -> bool:
        return self.written_rows > _FEW_ROWS

    @lazy
    def _not_plain(self) -> str:
        """A selector for all that keeps the cells of a row from being read as bare text."""
        return f":not(td,th:first-child),[colspan],[rowspan],{self.page.styles.styled_cells}"

    @lazy
    def _groups(self) -> list[tuple[Element, list[Element]]]:
        if self.element.closest("template"):  # it is never shown, but keeps its number
            return []
        return [(group, _children(group, ("tr",))) for group in _children(self.element, _GROUP_TAGS)]


def _cells_of(row: Element) -> list[Element]:
    return row.select("td,th")


def _is_collapsed(texts: str) -> bool:
    """Whether none of these texts, joined by bars, has anything to clean. One look at a row is quicker than many."""
    return (
        texts.isprintable() and "  " not in texts and "| " not in texts and " |" not in texts and texts == texts.strip()
    )


def _children(parent: Element, tags: tuple[str, ...]) -> list[Element]:
    return [child for child in parent if type(child) is Element and child.tag in tags]
