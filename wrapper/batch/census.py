"""Count the distinct tables of a collection by kind and trait, as in section 5.2 of Lautert's thesis."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

from wrapper.batch.crew import Crew, Staffing
from wrapper.batch.found import FoundPage
from wrapper.batch.inputs import find_pages
from wrapper.batch.job import Failure, Job
from wrapper.deciding import Case
from wrapper.pipeline import Pipeline
from wrapper.reading.cell import PARTLY_READ, SPANS_COLUMNS, SPANS_ROWS, Cell
from wrapper.reading.source import Markup
from wrapper.table import KINDS, TRAITS


class Sighting(NamedTuple):
    identity: bytes
    classes: list[str]
    """The kind, the traits, and any of `data`, `relational` and `unsure`."""


@dataclass(frozen=True)
class Survey:
    tables: list[Sighting]
    warnings: list[str]


class Census:
    """The tables are told apart in a temporary database, so that memory stays flat."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE tables (identity BLOB PRIMARY KEY, page INTEGER, classes TEXT)")

    def take(
        self, inputs: Sequence[str], pipeline: Pipeline, staffing: Staffing
    ) -> Generator[tuple[FoundPage, Survey | Failure], None, None]:
        """Yields each page once it is counted."""
        with closing(Crew(Job(_survey, pipeline), staffing)) as crew:

            def step(numbered: tuple[int, FoundPage]) -> tuple[int, FoundPage, Survey | Failure]:
                markup = crew.read(numbered[1])
                return *numbered, markup if isinstance(markup, Failure) else crew.workers.run(markup)

            for number, page, result in crew.each(step, enumerate(find_pages(inputs, pipeline.settings))):
                self._add(number, result)
                yield page, result

    def figures(self) -> dict[str, Any]:
        """docs/batch.md says what each share is a share of."""
        counts = self._counts.copy()
        for classes, number in self._database.execute("SELECT classes, count(*) FROM tables GROUP BY classes"):
            counts.update(dict.fromkeys(["distinct_tables", *classes.split()], number))

        def part(name: str, whole: str) -> dict[str, float]:
            return {"count": counts[name], "share": counts[name] / max(1, counts[whole])}

        return {
            **{
                name: counts[name]
                for name in ("pages", "failed_pages", "pages_with_tables", "tables", "distinct_tables")
            },
            "kinds": {kind: part(kind, "distinct_tables") for kind in KINDS},
            "unsure": part("unsure", "distinct_tables"),
            "data": part("data", "distinct_tables"),
            "traits": {trait: part(trait, "data") for trait in TRAITS},
            "relational": part("relational", "data"),
        }

    def close(self) -> None:
        self._database.close()

    def _add(self, page: int, result: Survey | Failure) -> None:
        if isinstance(result, Failure):
            self._counts.update(pages=1, failed_pages=1)
            return
        self._counts.update(pages=1, pages_with_tables=bool(result.tables), tables=len(result.tables))
        # Copies may be judged differently. The first in the input counts, whichever worker was quicker.
        self._database.executemany(
            """INSERT INTO tables VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET page = excluded.page, classes = excluded.classes WHERE excluded.page < page""",
            [(table.identity, page, " ".join(table.classes)) for table in result.tables],
        )


def _survey(pipeline: Pipeline, markup: Markup) -> Survey:
    page = pipeline.read(markup)
    return Survey([Sighting(_identity(case), _classes(case)) for case in pipeline.decide(page)], page.warnings)


def _classes(case: Case) -> list[str]:
    relational = case.kept and case.facts.kind == "horizontal" and not case.traits
    marks = {"data": case.kept, "relational": relational, "unsure": not case.sure}
    return [case.facts.kind, *case.traits, *(name for name, holds in marks.items() if holds)]


def _identity(case: Case) -> bytes:
    """The same for tables with the same text in the same cells, however they are styled."""
    identity = hashlib.sha256()
    for row in case.facts.grid.rows:
        cells = [(_whole_text(cell), cell.marks & (SPANS_COLUMNS | SPANS_ROWS)) for cell in row.cells]
        identity.update(json.dumps(cells).encode())
    return identity.digest()[:16]


def _whole_text(cell: Cell) -> str:
    return " ".join(cell.element.text.split()) if cell.marks & PARTLY_READ and cell.element else cell.text
