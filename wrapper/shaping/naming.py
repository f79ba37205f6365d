"""The title and the notes of each part of a table."""

from collections.abc import Sequence

from wrapper.model.layout import Layout
from wrapper.model.text import without_colon


def name_parts(layout: Layout, headings: Sequence[str], separator: str) -> list[tuple[str | None, list[str]]]:
    """For each part's heading, its title and the notes that stand before its own."""
    if layout.title_rows and len(headings) > 1 and not headings[0]:
        headings = [layout.title or "", *headings[1:]]  # the title row stands right above the first part
    return [
        (title, [*layout.notes] if without_colon(heading) in (title or "") else [*layout.notes, heading])
        for heading, title in zip(headings, _titles(layout.title, headings, separator), strict=True)
    ]


def _titles(title: str | None, headings: Sequence[str], separator: str) -> list[str | None]:
    names = list(map(without_colon, headings))
    if len(names) < 2:
        return [title or name or None for name in names]
    if not title or headings[0] == title:
        return [name or title for name in names]
    return [f"{title}{separator}{name}" if name else title for name in names]
