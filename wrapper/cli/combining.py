"""The commands that make one table of several: merge and join."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Exit, Option

from wrapper.choosing import Choice, Extraction
from wrapper.cli.doubts import STOPPED, DoubtSummary
from wrapper.cli.messages import about, blaming, remark, say, warn
from wrapper.cli.options import FailOnDoubtOption, StrictOption, read_page, require_pages
from wrapper.cli.output_options import with_typing, write_tables
from wrapper.combining import join as joining
from wrapper.combining import merge as merging
from wrapper.combining.api import read_tables, stored
from wrapper.combining.mixtures import mixture_warnings
from wrapper.errors import ExpectationError, OutputError, WrapperError, counted, listed
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import is_address
from wrapper.sources.secrets import masked, redacted
from wrapper.sources.sniffing import is_our_xml
from wrapper.sources.unpacking import require_html, unpack
from wrapper.table import Table

if TYPE_CHECKING:
    from wrapper.batch.job import FoundPage

SideArgument = Annotated[str, Argument(help="A page or our XML: a file, an http(s) address, or - for standard input.")]


def merge(
    inputs: Annotated[list[str], Argument(help="Pages or our XML: files, folders, globs, addresses, lists, WARC.")],
    output: Output,
    pipeline: Pipeline,
    union: Annotated[bool, Option("--union", help="Also unite tables whose columns overlap.")] = False,
    title_column: Annotated[bool, Option("--title-column", help="Add a column with each table's title.")] = False,
    headings_column: Annotated[
        bool, Option("--headings-column", help="Add a column with the headings above each table.")
    ] = False,
    keep_going: Annotated[
        bool, Option("--keep-going", help="Report a bad input, merge the others, and end with status 1.")
    ] = False,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Unite the tables that have the same columns, with a column for the source."""
    pipeline = with_typing(pipeline, output)
    found = _MergeInputs(pipeline, strict, fail_on_doubt, keep_going)
    found.read(inputs, output)
    added = merging.asked_columns(title_column, headings_column) | found.added
    merged = merging.merge(found.tables, pipeline.settings, union=union, added=added)
    is_multiplied = pipeline.settings.multiply_scales and bool(output.typing())
    warn(list(mixture_warnings(merged, is_multiplied=is_multiplied)), strict=strict)
    write_tables(merged, output, pipeline, found.files, strict=strict)
    tables, pages = counted(len(found.tables), "table"), counted(found.pages - found.failed, "input")
    say(f"merged {tables} of {pages} into {len(merged)}" + (f"; {found.failed:,} failed" if found.failed else ""))
    if found.failed:
        raise Exit(1)


def join(
    left: SideArgument,
    right: SideArgument,
    on: Annotated[list[str], Option(metavar="TITLE", help="The key column. Repeat it for a key of several.")],
    output: Output,
    pipeline: Pipeline,
    how: Annotated[joining.How, Option(help="Keep only pairs, all left rows too, or all rows.")] = "inner",
    right_on: Annotated[list[str] | None, Option(metavar="TITLE", help="The right key, if titled otherwise.")] = None,
    left_table: Annotated[str | None, Option(metavar="N", help="The left table, or part as in 3.2.")] = None,
    right_table: Annotated[str | None, Option(metavar="N", help="The right table, or part.")] = None,
    strict: StrictOption = False,
    fail_on_doubt: FailOnDoubtOption = False,
) -> None:
    """Join two tables on a column, after shaping."""
    if right_on and len(right_on) != len(on):
        raise BadParameter("give it once for each --on", param_hint="--right-on")
    pipeline = with_typing(pipeline, output)
    wanted = [
        (name, keys, option, _choice(number, option) or pipeline.choice)
        for name, keys, option, number in (
            (left, on, "--left-table", left_table),
            (right, right_on or on, "--right-table", right_table),
        )
    ]
    names = {one: masked(one, pipeline.settings) if is_address(one) else redacted(one) for one in (left, right)}
    extractions, sides, doubts = {}, [], DoubtSummary()
    for given, keys, option, choice in wanted:
        name = names[given]
        with _naming_input(name):
            if given not in extractions:
                extractions[given] = read_tables(read_page(given, pipeline), pipeline)
                _warn_about(name, extractions[given].warnings, [], strict)
            tables = choice.tables(extractions[given].tables, extractions[given].rejections)
        sides.append(joining.find_side(tables, keys, name, option))
        _warn_about(name, [], [sides[-1].table], strict)
    for name, index in dict.fromkeys([(left, sides[0].table.index), (right, sides[1].table.index)]):
        doubts.add((doubt for doubt in extractions[name].all_doubts if doubt.table == index), names[name])
    doubts.tell(fail=fail_on_doubt)
    paired = joining.paired_keys(sides[0], sides[1], pipeline.settings)
    joined = joining.join(sides[0], sides[1], paired, how, pipeline.settings)
    remark(joining.unmatched_remarks(*paired))
    if not joined.rows:
        say("no rows: the tables have no key in common; --how outer shows the keys of both")
    write_tables([joined], output, pipeline, [left, right], strict=strict)


def _choice(number: str | None, option: str) -> Choice | None:
    with blaming(option):
        return None if number is None else Choice(number)


@dataclass
class _MergeInputs:
    """Reads the inputs of `merge`, collects their tables, and reports what is wrong with each."""

    pipeline: Pipeline
    strict: bool
    fail_on_doubt: bool
    keep_going: bool
    tables: list[Table] = field(default_factory=list)
    added: set[str] = field(default_factory=set)
    """The columns that an earlier merge has added to some of the inputs."""
    files: list[str | Path] = field(default_factory=list)
    pages: int = 0
    failed: int = 0
    _unmet: list[str] = field(default_factory=list)
    _empty: list[str] = field(default_factory=list)
    _sources: Counter[str | None] = field(default_factory=Counter)
    """For each source, how many inputs have rows from it."""
    _doubts: DoubtSummary = field(default_factory=DoubtSummary)

    def read(self, inputs: list[str], output: Output) -> None:
        """Read all inputs. Raise if there is nothing to write."""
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
            is_xml = isinstance(page.source, Path) and page.source.suffix.lower() == ".xml"
            try:
                self._take(page, may_be_other=is_xml and page.source not in named)
            except WrapperError as error:
                if not self.keep_going:
                    raise
                say(f"error: {about(page.name, error)}")
                self.failed += 1
        self._finish()

    def _take(self, page: "FoundPage", *, may_be_other: bool) -> None:
        with _naming_input(page.name):
            markup = page.read(self.pipeline)
            extraction = read_tables(markup, self.pipeline)
            if not (extraction.tables or may_be_other or is_our_xml(unpack(markup, self.pipeline.settings).content)):
                require_html(markup, self.pipeline.settings)
        added = merging.added_columns(extraction.tables)
        if added:  # --table and --match choose among its pages' tables, as they would have in the pages
            extraction = stored(merging.taken_apart(extraction.tables, self.pipeline.settings))
        unmet = []
        try:
            chosen = extraction.narrowed(self.pipeline.choice)
        except ExpectationError as error:
            if self.keep_going and self.strict:
                raise
            chosen, unmet = Extraction([], [], []), [f"{page.name}: {error}"]
        _warn_about(page.name, [*page.warnings, *extraction.warnings], chosen.tables, self.strict)
        self._doubts.add(chosen.all_doubts, page.name)
        if self.keep_going and self.fail_on_doubt and chosen.doubts:
            raise WrapperError(STOPPED)
        self._unmet += unmet
        self.added |= added
        self._sources.update({table.source for table in chosen.tables})
        if not (extraction.tables or unmet or may_be_other):
            self._empty.append(page.name)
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
    """Raise if the output would replace this input. It may be the only copy of rows that --match or --types change."""
    if output.target and file.resolve() == output.target.resolve() and not output.split and file.exists():
        other = file.with_name(f"{file.stem}-new{file.suffix}")
        raise OutputError(f"cannot write {file}: it is one of the inputs; give -o {other}, and then rename that")


@contextmanager
def _naming_input(name: str) -> Iterator[None]:
    """Put the input's name into any error that the block raises."""
    try:
        yield
    except WrapperError as error:
        raise WrapperError(about(name, error)) from error


def _warn_about(name: str, warnings: list[str], tables: list[Table], strict: bool) -> None:
    warn([f"{name}: {warning}" for warning in Extraction(tables, [], warnings).all_warnings], strict=strict)
