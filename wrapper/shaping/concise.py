"""Algorithm 3: section rows become a last column. Its other half, repeating a merged value, the grid has done."""

from itertools import groupby

from wrapper.facts import RowFacts
from wrapper.reading.cell import BLANK, Cell
from wrapper.settings import Settings
from wrapper.shaping.hierarchy import is_parent, level_name
from wrapper.shaping.sheet import Label, Sheet


def add_section_column(sheet: Sheet, body: list[RowFacts], settings: Settings) -> bool:
    """Sections whose members are indented are left out: they are in the labels. Says whether a column was added."""
    if len(body) == len(sheet.rows):
        return False
    cells: list[Cell] = []
    sections: list[RowFacts | None] = []  # None stands for a level that is in the labels
    position, step = 0, settings.indent_step
    for is_section, group in groupby(body, lambda row: row.role == "section"):
        run = list(group)
        position += len(run)
        if is_section:
            # A run of sections replaces as many of the innermost levels.
            following = [*run[1:], body[position]]
            sections[-len(run) :] = [
                None if is_parent(*pair, step) else pair[0] for pair in zip(run, following, strict=True)
            ]
            continue
        cell, deepest = _cell(sections, settings), _deepest(sections)
        for row in run:
            if row.indent + step <= deepest and row.has_label:  # a record less indented than a section closes it
                sections = [one for one in sections if not (one and is_parent(row, one, step))]
                cell, deepest = _cell(sections, settings), _deepest(sections)
            cells.append(cell)
    if not any(cell.text for cell in cells):
        return False
    sheet.columns = [*sheet.columns, ()]
    sheet.rows = [[*row, cell] for row, cell in zip(sheet.rows, cells, strict=True)]
    sheet.shared = 1
    return True


def _deepest(sections: list[RowFacts | None]) -> float:
    return max((row.indent for row in sections if row), default=float("-inf"))


def _cell(sections: list[RowFacts | None], settings: Settings) -> Cell:
    rows = [row for row in sections if row]
    return Label(tuple(level_name(row, settings) for row in rows), rows[-1].filled[0]) if rows else BLANK
