"""Add the addresses of links and images as columns beside the values that carry them."""

from wrapper.reading.cell import Cell
from wrapper.shaping.sheet import Path, Sheet
from wrapper.table import generated_title


def add_link_columns(sheet: Sheet) -> None:
    columns: list[tuple[Path, list[Cell]]] = []
    untitled = 0
    for path, cells in zip(sheet.columns, zip(*sheet.rows, strict=True), strict=True):
        untitled += not path
        columns.append((path, list(cells)))
        for kind in ("link", "image"):
            addresses = [dict.fromkeys(link.address for link in cell.links if link.kind == kind) for cell in cells]
            if any(addresses):
                title = (*(path or [generated_title(untitled)]), kind)
                columns.append((title, [Cell(" ".join(own)) for own in addresses]))
    sheet.columns = [path for path, _ in columns]
    sheet.rows = [list(row) for row in zip(*(cells for _, cells in columns), strict=True)]
