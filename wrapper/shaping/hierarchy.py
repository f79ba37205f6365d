"""Indented labels take their ancestors as a prefix (Suárez, figure 3)."""

from wrapper.errors import past_limit
from wrapper.facts import RowFacts
from wrapper.settings import Settings
from wrapper.shaping.sheet import Path, without_colon


def label_paths(body: list[RowFacts], settings: Settings) -> dict[RowFacts, Path]:
    """The levels of each record that has ancestors, or that is indented by leading marks."""
    paths: dict[RowFacts, Path] = {}
    if not any(row.indent for row in body):
        return paths
    step, levels = settings.indent_step, 0
    ancestors: list[tuple[float, str]] = []
    above: RowFacts | None = None
    for row in body:
        if row.role != "section" and not row.has_label:
            continue
        if row.role == "total" and above and above.role != "section" and row.indent >= above.indent + step:
            path = (*paths.get(above, ("",))[:-1], _label(row, settings))  # a total is no child of the line above
        else:
            while ancestors and row.indent < ancestors[-1][0] + step:
                ancestors.pop()
            path = (*(text for _, text in ancestors), _label(row, settings))
            ancestors.append((row.indent, level_name(row, settings)))
            above = row
        if len(path) > 1 or path[0] != row.label:
            paths[row] = path
        if (levels := levels + len(path)) > settings.max_cells:
            raise past_limit("the number of levels in a table's labels", "max_cells", settings.max_cells)
    return paths


def level_name(row: RowFacts, settings: Settings) -> str:
    """What a parent or a section is called in the labels of its members."""
    return without_colon(row.own_text if row.role == "section" and row.values > 1 else _label(row, settings))


def is_parent(row: RowFacts, below: RowFacts | None, step: float) -> bool:
    return below is not None and below.indent >= row.indent + step


def _label(row: RowFacts, settings: Settings) -> str:
    marks = settings.indent_marks.match(row.label) if row.indent else None
    return (row.label[marks.end() :].strip() if marks else "") or row.label
