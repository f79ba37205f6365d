"""Add the addresses of links and images as columns beside the values that carry them."""

from wrapper.model.cell import Cell
from wrapper.model.draft import Draft, Path, generated_title


def add_link_columns(draft: Draft) -> tuple[Draft, list[int | None]]:
    """With the place that each column had before, or None for an added one."""
    columns: list[tuple[Path, list[Cell]]] = []
    origins: list[int | None] = []
    untitled = 0
    for at, path in enumerate(draft.columns):
        cells = [row[at] for row in draft.rows]
        untitled += not path
        columns.append((path, cells))
        origins.append(at)
        for kind in ("link", "image"):
            addresses = [dict.fromkeys(link.address for link in cell.links if link.kind == kind) for cell in cells]
            if any(addresses):
                title = (*(path or [generated_title(untitled)]), kind)
                columns.append((title, [Cell(" ".join(own)) for own in addresses]))
                origins.append(None)
    rows = list(zip(*(cells for _, cells in columns), strict=True))
    return draft._replace(columns=[path for path, _ in columns], rows=rows), origins
