"""One run of `batch`: name each page, convert it unless that is done, write its files, and note the outcome."""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

from wrapper.batch.conversion import (
    Converted,
    convert,
    digest,
    has_same_side_files,
    options_digest,
    page_digest,
    result_digest,
)
from wrapper.batch.folder import Folder
from wrapper.batch.found import FoundPage
from wrapper.batch.inputs import absolute, common_folder, find_files, find_pages
from wrapper.batch.job import Failure, Job
from wrapper.batch.ledger import Ledger
from wrapper.batch.manifest import MANIFEST, Entry, Manifest
from wrapper.batch.names import wished_name
from wrapper.batch.pool import PoolOptions, WorkerPool
from wrapper.errors import OutputError
from wrapper.formats.catalogue import FORMATS
from wrapper.output.destination import Output
from wrapper.output.inputs import InputFiles
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import is_address


@dataclass(frozen=True)
class Outcome:
    entry: Entry
    earlier: Entry | None
    """What the last run said of the page."""
    files: dict[str, bytes] = field(default_factory=dict)
    unchanged: bool = False
    remarks: Sequence[str] = ()


def run_batch(
    inputs: Sequence[str],
    target: Path,
    pipeline: Pipeline,
    output: Output,
    workers: PoolOptions,
    *,
    strict: bool,
    fail_on_doubt: bool,
) -> Generator[Outcome, None, None]:
    """Yields each page's outcome once it is on disk."""
    with closing(WorkerPool(Job(partial(convert, output), pipeline), workers)) as pool:
        folder = Folder(target, _inputs_at_risk(inputs, pipeline, output))
        folder.inputs.protect([target / MANIFEST])
        with folder.locked(), closing(Manifest(target)) as manifest, closing(Ledger(manifest.entries())) as ledger:
            folder.remove_drafts()
            named = _named(find_pages(inputs, pipeline.settings), common_folder(inputs), folder, ledger, output)
            options = options_digest(pipeline, output, strict=strict, fail_on_doubt=fail_on_doubt)
            step = _Step(pool, folder, options, strict, fail_on_doubt)
            for outcome in pool.each(lambda task: step(*task), named):
                if not outcome.unchanged:
                    outcome = _store(outcome, folder)
                if outcome.entry != outcome.earlier:
                    manifest.append(outcome.entry)
                    ledger.record(outcome.entry)
                yield outcome
            manifest.replace(ledger.final_entries())


def _named(
    pages: Iterable[FoundPage], root: str, folder: Folder, ledger: Ledger, output: Output
) -> Iterator[tuple[FoundPage, Entry, Entry | None]]:
    """Each page once, with a blank entry and its earlier one. A page keeps the name that it has."""
    numbers = output.split or not FORMATS[output.format].holds_several
    for page in pages:
        place = ascii([_located(name, folder) for name in (page.name, page.archive) if name])
        # An archive may hold several captures of one address, and two users may each see their own page at it.
        asked = digest(ascii(page.source).encode()) if isinstance(page.source, str) else f"once {place}"
        if not page.archive and ledger.visit(asked) > 1:
            continue
        visit = ledger.visit(place)
        id = digest(f"{place}{visit}".encode())
        earlier = ledger.entry(id)
        names = _candidates(wished_name(page, root, output.suffix), earlier, f"{page.name!a}{visit}")
        usable = (name for name in names if not _is_reserved(name + output.suffix, folder))
        name = ledger.claim(id, usable, numbers=numbers)
        yield page, Entry(source=page.name, archive=page.archive, id=id, name=name), earlier


def _is_reserved(file: str, folder: Folder) -> bool:
    return file.lower() == MANIFEST or folder.path / file in folder.inputs


def _inputs_at_risk(inputs: Sequence[str], pipeline: Pipeline, output: Output) -> InputFiles:
    """Only a file with the suffix of an output can have the name of one, so the rest need not be remembered."""
    endings = (output.suffix, MANIFEST)
    alike = (path for path in find_files(inputs) if os.path.realpath(path).lower().endswith(endings))
    return InputFiles([*alike, *pipeline.rules.files, pipeline.settings.model, *([0] if "-" in inputs else [])])


def _located(name: str, folder: Folder) -> str:
    """The same from any working directory, and when pages and output are moved together."""
    if is_address(name) or name == "-":
        return name
    try:
        return os.path.relpath(name, folder.path).replace(os.sep, "/")
    except ValueError:  # on another drive
        return absolute(name)


def _candidates(wished: str, earlier: Entry | None, seed: str) -> Iterator[str]:
    if earlier:
        yield earlier.name
    yield wished
    for attempt in count():
        yield f"{wished}~{digest(f'{seed} {attempt}'.encode())[:8]}"


@dataclass(frozen=True)
class _Step:
    """What a thread does with its page. It changes no file."""

    pool: WorkerPool[Converted]
    folder: Folder
    options: str
    strict: bool
    fail_on_doubt: bool

    def __call__(self, page: FoundPage, entry: Entry, earlier: Entry | None) -> Outcome:
        same_name = earlier if earlier and earlier.name == entry.name else None
        good = same_name if same_name and self._is_good(same_name) else None
        if good and not good.run_ended and isinstance(page.source, str):
            return Outcome(good, earlier, unchanged=True)  # fetched by the run that this one goes on with
        markup = self.pool.read(page)
        # A server that is down today must not cost what it gave yesterday.
        kept = same_name.outputs if same_name else []
        if isinstance(markup, Failure):
            return Outcome(replace(_failed(entry, markup), outputs=kept), earlier)
        content = None
        if not isinstance(markup, str) and not self.pool.pipeline.browses:
            content = page_digest(markup)
            is_same = good and good.digests.get("page") == content
            if good and is_same and has_same_side_files(markup, good.digests, self.pool.pipeline):
                return _unchanged(page, good, earlier)
        result = self.pool.run(markup)
        if isinstance(result, Failure):
            return Outcome(replace(_failed(entry, result), outputs=kept if isinstance(markup, str) else []), earlier)
        if content is None:
            content = result_digest(result)
            if good and good.digests.get("page") == content:
                return _unchanged(page, good, earlier)
        doubts = [doubt._asdict() for doubt in result.doubts]
        entry = replace(entry, warnings=[*page.warnings, *result.warnings], doubts=doubts)
        if entry.warnings and self.strict:
            return Outcome(_failed(entry, Failure("error", "refused by --strict, since it has warnings")), earlier)
        if entry.doubts and self.fail_on_doubt:
            return Outcome(_failed(entry, Failure("error", "refused by --fail-on-doubt, since it has doubts")), earlier)
        files = {entry.name + ending: data for ending, data in result.files.items()}
        digests = {"options": self.options, "page": content, "outputs": digest(*files.values())} | result.side_digests
        entry = replace(entry, tables=result.tables, outputs=list(files), digests=digests)
        return Outcome(entry, earlier, files, remarks=result.remarks)

    def _is_good(self, entry: Entry) -> bool:
        return (
            entry.status == "ok"
            and entry.digests.get("options") == self.options
            and entry.digests.get("outputs") == self.folder.digest(entry.outputs)
        )


def _unchanged(page: FoundPage, good: Entry, earlier: Entry | None) -> Outcome:
    is_fetched = isinstance(page.source, str)
    return Outcome(replace(good, run_ended=False) if is_fetched else good, earlier, unchanged=True)


def _store(outcome: Outcome, folder: Folder) -> Outcome:
    try:
        folder.write(outcome.files)
    except OutputError as error:
        outcome = Outcome(_failed(outcome.entry, Failure.of(error)), outcome.earlier)
    folder.remove(set(outcome.earlier.outputs if outcome.earlier else ()).difference(outcome.entry.outputs))
    return outcome


def _failed(entry: Entry, failure: Failure) -> Entry:
    return replace(entry, status=failure.status, error=failure.message, tables=0, outputs=[], digests={})
