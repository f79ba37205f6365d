"""Read the inputs of `merge` and `join`, and say what is wrong with each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from wrapper.choosing import Extraction
from wrapper.cli.doubts import STOPPED, DoubtSummary
from wrapper.cli.messages import about, remark, say, warn
from wrapper.cli.options import require_pages
from wrapper.combining.api import read_tables, stored
from wrapper.combining.merge import added_columns, taken_apart
from wrapper.errors import ExpectationError, OutputError, WrapperError, listed
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline
from wrapper.sources.sniffing import is_our_xml
from wrapper.sources.unpacking import require_html, unpack
from wrapper.table import Table

if TYPE_CHECKING:
    from wrapper.batch.job import FoundPage


@dataclass
class Gathering:
    """The tables of many inputs."""

    pipeline: Pipeline
    strict: bool
    fail_on_doubt: bool
    keep_going: bool
    tables: list[Table] = field(default_factory=list)
    added: set[str] = field(default_factory=set)
    """The columns that an earlier merge has added to some."""
    files: list[str | Path] = field(default_factory=list)
    pages: int = 0
    failed: int = 0
    _unmet: list[str] = field(default_factory=list)
    _empty: list[str] = field(default_factory=list)
    _sources: Counter[str | None] = field(default_factory=Counter)
    """How many inputs have rows of each."""
    _doubts: DoubtSummary = field(default_factory=DoubtSummary)

    def read(self, inputs: list[str], output: Output) -> None:
        """Raises if there is nothing to write."""
        from wrapper.batch.inputs import find_pages, is_page

        self.files += inputs
        named = set(map(Path, inputs))
        for page in find_pages(inputs, self.pipeline.settings, xml=True):
            if isinstance(page.source, Path):
                if output.writes_to(page.source) and not is_page(page.source):
                    if page.source not in named:
                        continue  # the result of an earlier run, in a folder that is read
                    _refuse_as_output(page.source, output)
                self.files.append(page.source)
            elif page.archive:
                self.files.append(page.archive)
            self.pages += 1
            # A folder may hold XML files of any sort beside ours.
            is_found_xml = isinstance(page.source, Path) and page.source.suffix == ".xml" and page.source not in named
            try:
                self._take(page, may_be_other=is_found_xml)
            except WrapperError as error:
                if not self.keep_going:
                    raise
                say(f"error: {about(page.name, error)}")
                self.failed += 1
        self._finish()

    def _take(self, page: "FoundPage", *, may_be_other: bool) -> None:
        with naming(page.name):
            markup = page.read(self.pipeline)
            extraction = read_tables(markup, self.pipeline)
            if not (extraction.tables or may_be_other or is_our_xml(unpack(markup, self.pipeline.settings).content)):
                require_html(markup, self.pipeline.settings)
        added = added_columns(extraction.tables)
        if added:  # --table and --match choose among its pages' tables, as they would have in the pages
            extraction = stored(taken_apart(extraction.tables, self.pipeline.settings))
        unmet = []
        try:
            chosen = extraction.narrowed(self.pipeline.choice)
        except ExpectationError as error:
            if self.keep_going and self.strict:
                raise
            chosen, unmet = Extraction([], [], []), [f"{page.name}: {error}"]
        warn_of(page.name, [*page.warnings, *extraction.warnings], chosen.tables, self.strict)
        self._doubts.add(chosen.all_doubts, page.name)
        if self.keep_going and self.fail_on_doubt and chosen.doubts:
            raise WrapperError(STOPPED)
        self._unmet += unmet
        self.added |= added
        self._sources.update({table.source for table in chosen.tables})
        self._empty += [page.name] * (not extraction.tables and not unmet and not may_be_other)
        self.tables += chosen.tables

    def _finish(self) -> None:
        require_pages(self.pages)
        if len(self._unmet) + self.failed == self.pages:
            raise ExpectationError(self._unmet[0] if self._unmet else "every input failed, so nothing is written")
        warn(self._unmet, strict=self.strict)
        if again := sorted(source for source, count in self._sources.items() if source and source != "-" and count > 1):
            remark([f"several inputs have rows of {listed(again, 3)}; all are kept"])
        if self._empty and self.tables:
            remark([f"no data table is in {listed(self._empty, 3)}"])
        self._doubts.tell(fail=self.fail_on_doubt and not self.keep_going)


def _refuse_as_output(file: Path, output: Output) -> None:
    """It may be the only copy of its rows, and options such as --match or --types would take from them."""
    if output.target and file.resolve() == output.target.resolve() and not output.split and file.exists():
        other = file.with_name(f"{file.stem}-new{file.suffix}")
        raise OutputError(f"cannot write {file}: it is one of the inputs; give -o {other}, and then rename that")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Says which of several inputs an error is about."""
    try:
        yield
    except WrapperError as error:
        raise WrapperError(about(name, error)) from error


def warn_of(name: str, warnings: list[str], tables: list[Table], strict: bool) -> None:
    warn([f"{name}: {warning}" for warning in Extraction(tables, [], warnings).all_warnings], strict=strict)
