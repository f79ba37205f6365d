"""A table as a reader is shown it: without made-up titles, and with its links and footnotes in their cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wrapper.model.cell import Link
from wrapper.model.columns import Column, Path, originals_of
from wrapper.model.draft import is_generated_title
from wrapper.model.result import Result
from wrapper.values.view import View

_SAFE_SCHEMES = ("http", "https", "mailto", "tel", "ftp")


class Span(NamedTuple):
    """A stretch of a cell's text."""

    text: str
    link: Link | None = None


class ShownCell(NamedTuple):
    spans: Sequence[Span]
    footnotes: Sequence[str] = ()
    """The footnotes that the cell links to, whose marks are not in its text."""


class Display:
    def __init__(self, view: View) -> None:
        self._view = view
        self._links = [_links_of(column) for column in view.columns]
        self.places = [at for at in range(len(view.columns)) if not self._is_inline(at)]
        """The indexes of the view's columns that are shown."""
        columns = [view.columns[at] for at in self.places]
        self.titles = ["" if is_generated_title(one.title) else one.title for one in columns]
        self.paths: list[Path] = [one.path if title else () for one, title in zip(columns, self.titles, strict=True)]

    @property
    def notes(self) -> list[str]:
        """A statement of scale that stands elsewhere on the page, the table's own notes, and those of its titles."""
        view, table = self._view, self._view.table
        [statement, *others] = {one.statement for one in originals_of(view.columns)} or {""}
        is_unsaid = not others and statement not in ("", "none", table.title, *table.notes, *table.columns)
        is_used = is_unsaid and any(one.key == "scale" for one in view.annotations)
        return [*[statement] * is_used, *table.notes, *self.title_notes]

    @property
    def title_notes(self) -> list[str]:
        """The footnotes that the columns' titles link to, each after its title."""
        columns = enumerate(self._view.columns)
        return list(dict.fromkeys(f"{one.title}: {note}" for at, one in columns for note in self._view.title_notes(at)))

    def rows(self) -> Iterator[list[ShownCell]]:
        view = self._view
        columns = [(view.text_columns[at], self._links[at], view.linked_notes(at)) for at in self.places]
        for row in range(view.content.height):
            yield [
                ShownCell(_spans(texts[row], links.get(row, ())), notes.get(row, ())) for texts, links, notes in columns
            ]

    def _is_inline(self, at: int) -> bool:
        """Tell whether the column only lists the addresses of one before it, and so is shown in that one."""
        columns = self._view.columns
        *path, kind = columns[at].path or ("",)
        if kind not in ("link", "image") or any(run.original for run in columns[at].runs):
            return False
        return any([*columns[one].path] == path and self._links[one] for one in range(max(0, at - 2), at))


def headings_of(table: Result) -> list[str]:
    """Return the headings above a table, and then its title."""
    return list(dict.fromkeys([*(one for one in table.headings if one != table.title), *filter(None, [table.title])]))


def _is_safe(link: Link) -> bool:
    """Tell whether following the link only opens something, unlike `javascript:`."""
    scheme, colon, _ = link.address.partition(":")
    return not colon or any(sign in scheme for sign in "/?#") or scheme.lower() in _SAFE_SCHEMES


def _links_of(column: Column) -> dict[int, list[Link]]:
    found = column.by_row(lambda original, at: original.columns[at].links)
    return {row: kept for row, own in found.items() if (kept := [one for one in own if one.kind != "reference"])}


def _spans(text: str, links: Sequence[Link]) -> list[Span]:
    """Cut a cell's text at its links. A link whose text is not in the cell, such as a picture's, comes after it."""
    spans, after, start = [], [], 0
    for link in dict.fromkeys(links):
        at = text.find(link.text, start) if link.text else -1
        if not _is_safe(link):
            after += [Span(" "), Span(f"({link.address})")]
        elif at < 0:
            after += [Span(" "), Span(link.text or link.kind, link)]
        else:
            spans += [Span(text[start:at]), Span(link.text, link)]
            start = at + len(link.text)
    return [span for span in (*spans, Span(text[start:]), *after[not text :]) if span.text]
