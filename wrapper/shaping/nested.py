"""Algorithm 4: a table that is made of several tables gives each on its own."""

from dataclasses import dataclass, field
from itertools import groupby

from wrapper.deciding.layout import RECORD_ROLES
from wrapper.facts import RowFacts
from wrapper.facts.content import folded
from wrapper.shaping.hierarchy import is_parent


@dataclass(eq=False)
class Part:
    header: list[RowFacts] = field(default_factory=list)
    body: list[RowFacts] = field(default_factory=list)
    """Records, totals and the sections among them."""
    header_texts: set[tuple[str, ...]] = field(default_factory=set)
    heading: str = ""
    notes: list[str] = field(default_factory=list)

    @property
    def records(self) -> list[RowFacts]:
        return [row for row in self.body if row.role != "section"]


def parts_by_header(rows: list[RowFacts]) -> list[Part]:
    """A header unlike the last one starts a part, headed by the section row above it. A repeated header goes."""
    parts = [Part()]
    for role, run in groupby(rows, lambda row: row.role):
        part = parts[-1]
        if role in RECORD_ROLES or role == "section":
            part.body += run
        elif role in ("note", "title"):
            part.notes += [row.text for row in run]
        elif role == "header" and not _repeats(header := list(run), part):
            heading = part.body.pop().text if part.body and part.body[-1].role == "section" else ""
            if part.body or part.header:
                parts.append(part := Part())
            part.header, part.heading, part.header_texts = header, heading, set(map(_texts, header))
    return _with_records(parts)


def parts_by_section(rows: list[RowFacts], step: float) -> list[Part]:
    """In a vertical table a section starts a part, unless its members are indented under it."""
    parts = [Part()]
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        part = parts[-1]
        if row.role == "section" and not is_parent(row, below, step):
            parts.append(Part(heading=row.text))
        elif row.role in ("note", "title"):
            part.notes.append(row.text)
        elif row.role == "header" and not part.body:
            part.header.append(row)
        elif row.role != "dropped":
            part.body.append(row)
    return _with_records(parts)


def _repeats(rows: list[RowFacts], part: Part) -> bool:
    return all(_texts(row) in part.header_texts for row in rows)


def _texts(row: RowFacts) -> tuple[str, ...]:
    return tuple([folded(cell.text) for cell in row.filled])


def _with_records(parts: list[Part]) -> list[Part]:
    """The text of a part without records is kept as notes of its neighbour."""
    kept: list[Part] = []
    loose: list[str] = []
    for part in parts:
        end = max((place for place, row in enumerate(part.body, 1) if row.role != "section"), default=0)
        part.body, part.notes = part.body[:end], [row.text for row in part.body[end:]] + part.notes
        if part.body:
            part.notes[:0], loose = loose, []
            kept.append(part)
        else:
            texts = filter(None, [part.heading, *(row.text for row in part.header), *part.notes])
            (kept[-1].notes if kept else loose).extend(texts)
    return kept
