"""Algorithm 3: section rows become a last column. Its other half, repeating a merged value, the grid has done."""

from itertools import groupby

from wrapper.facts import RowFacts
from wrapper.reading.cell import BLANK, Cell
from wrapper.shaping.hierarchy import is_parent
from wrapper.shaping.sheet import Label, Sheet, without_colon


def add_section_column(sheet: Sheet, body: list[RowFacts], step: float) -> bool:
    """Sections whose members are indented are left out: they are in the labels. Says whether a column was added."""
    if len(body) == len(sheet.rows):
        return False
    cells: list[Cell] = []
    sections: list[RowFacts | None] = []  # None stands for a level that is in the labels
    position = 0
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
        cell = _cell(sections)
        for row in run:
            if any(section and row.has_label and is_parent(row, section, step) for section in sections):
                sections = [one for one in sections if not (one and is_parent(row, one, step))]
                cell = _cell(sections)
            cells.append(cell)
    if not any(cell.text for cell in cells):
        return False
    sheet.columns = [*sheet.columns, ()]
    sheet.rows = [[*row, cell] for row, cell in zip(sheet.rows, cells, strict=True)]
    sheet.shared = 1
    return True


def _cell(sections: list[RowFacts | None]) -> Cell:
    rows = [row for row in sections if row]
    return Label(tuple(without_colon(row.own_text) for row in rows), rows[-1].filled[0]) if rows else BLANK
