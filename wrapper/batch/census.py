"""Count the distinct tables of a collection by kind and trait, as in section 5.2 of Lautert's thesis."""

import hashlib
import json
import sqlite3
from collections import Counter
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

from wrapper.batch.inputs import find_pages
from wrapper.batch.job import Failure, FoundPage, Job
from wrapper.batch.pool import PoolOptions, WorkerPool
from wrapper.deciding.plan import Plan
from wrapper.model.cell import SPANS
from wrapper.model.regrid import whole
from wrapper.model.taxonomy import KINDS, TRAITS
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup
from wrapper.sources.unpacking import require_html


class CountedTable(NamedTuple):
    identity: bytes
    classes: list[str]
    """The kind, the traits, and any of `data`, `relational` and `unsure`."""


@dataclass(frozen=True)
class PageCount:
    tables: list[CountedTable]
    warnings: list[str]


class Census:
    """Counts tables. Duplicates are found in a temporary database, so that memory stays flat."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._database = sqlite3.connect("")
        self._database.execute("CREATE TABLE tables (identity BLOB PRIMARY KEY, page INTEGER, classes TEXT)")

    def take(
        self, inputs: Sequence[str], pipeline: Pipeline, workers: PoolOptions
    ) -> Generator[tuple[FoundPage, PageCount | Failure], None, None]:
        """Count the tables of the inputs, and yield each page once it is counted."""
        with closing(WorkerPool(Job(_count_page, pipeline), workers)) as pool:

            def step(numbered: tuple[int, FoundPage]) -> tuple[int, FoundPage, PageCount | Failure]:
                markup = pool.read(numbered[1])
                return *numbered, markup if isinstance(markup, Failure) else pool.run(markup)

            for number, page, result in pool.each(step, enumerate(find_pages(inputs, pipeline.settings))):
                self._add(number, result)
                yield page, result

    def figures(self) -> dict[str, Any]:
        """Return the counts and shares. docs/batch.md says what each share is a share of."""
        counts = self._counts.copy()
        for classes, number in self._database.execute("SELECT classes, count(*) FROM tables GROUP BY classes"):
            counts.update(dict.fromkeys(["distinct_tables", *classes.split()], number))

        def part(name: str, total: str) -> dict[str, float]:
            return {"count": counts[name], "share": counts[name] / max(1, counts[total])}

        totals = ("pages", "failed_pages", "pages_with_tables", "tables", "distinct_tables")
        return {
            **{name: counts[name] for name in totals},
            "kinds": {kind: part(kind, "distinct_tables") for kind in KINDS},
            "unsure": part("unsure", "distinct_tables"),
            "data": part("data", "distinct_tables"),
            "traits": {trait: part(trait, "data") for trait in TRAITS},
            "relational": part("relational", "data"),
        }

    def close(self) -> None:
        self._database.close()

    def _add(self, page: int, result: PageCount | Failure) -> None:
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


def _count_page(pipeline: Pipeline, markup: Markup | str) -> PageCount:
    markup = pipeline.fetch(markup) if isinstance(markup, str) else markup
    page = pipeline.read(markup)
    plans = [planned.plan for planned in pipeline.examine(page)]
    if not plans:
        require_html(markup, pipeline.settings)
    return PageCount([CountedTable(_identity(plan), _classes(plan)) for plan in plans], page.warnings)


def _classes(plan: Plan) -> list[str]:
    traits = plan.trait_names
    marks = {
        "data": plan.kept,
        "relational": plan.kept and plan.kind == "horizontal" and not traits,
        "unsure": not plan.sure,
    }
    return [plan.kind, *traits, *(name for name, holds in marks.items() if holds)]


def _identity(plan: Plan) -> bytes:
    """Return a hash that is the same for tables with the same text in the same cells, however they are styled."""
    identity = hashlib.sha256()
    for row in whole(plan.facts.grid).rows:
        identity.update(json.dumps([(cell.text, cell.marks & SPANS) for cell in row.cells]).encode())
    return identity.digest()[:16]
