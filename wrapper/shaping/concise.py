"""Algorithm 3: section rows become a last column. Its other half, repeating a merged value, the grid has done."""

from wrapper.model.cell import BLANK
from wrapper.model.draft import Draft, PathCell
from wrapper.model.layout import Part


def add_section_column(draft: Draft, part: Part) -> Draft:
    if not part.memberships:
        return draft
    cells = {
        sections: PathCell(tuple([one.name for one in sections]), sections[-1].cell) if sections else BLANK
        for sections in set(part.memberships)
    }
    rows = [[*row, cells[sections]] for row, sections in zip(draft.rows, part.memberships, strict=True)]
    return draft.after("made sections a column", [*draft.columns, ()], rows)._replace(shared=1)


def stray_sections(draft: Draft, part: Part) -> list[str]:
    """The texts of the sections that no record turned out to belong to."""
    if not part.sections:
        return []
    labels = {cell for row in draft.rows for cell in row if type(cell) is PathCell}
    placed = {level for path in (*draft.columns, *(label.levels for label in labels)) for level in path}
    return [row.text for row, label in part.sections.items() if label.name not in placed]
