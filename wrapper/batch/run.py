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
from wrapper.batch.folder import OutputFolder, wished_name
from wrapper.batch.inputs import absolute, common_folder, find_files, find_pages
from wrapper.batch.job import Failure, FoundPage, Job
from wrapper.batch.manifest import MANIFEST, Entry, Ledger, Manifest, listed_outputs
from wrapper.batch.pool import PoolOptions, WorkerPool
from wrapper.errors import OutputError, listed
from wrapper.formats.catalogue import suffix_of
from wrapper.output.destination import Output
from wrapper.output.files import InputFiles
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import is_address


@dataclass(frozen=True)
class PageOutcome:
    entry: Entry
    before: Entry
    """What the last run left of the page, under its present name."""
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
) -> Generator[PageOutcome, None, None]:
    """Convert the inputs into the folder `target`, and yield each page's outcome once it is on disk."""
    with closing(WorkerPool(Job(partial(convert, output), pipeline), workers)) as pool:
        folder = OutputFolder(target, _inputs_at_risk(inputs, target, pipeline, output))
        folder.inputs.protect([target / MANIFEST])
        with folder.locked(), closing(Manifest(target)) as manifest, closing(Ledger(manifest.entries())) as ledger:
            folder.remove_drafts()
            pages = (page for page in find_pages(inputs, pipeline.settings) if not _is_own_output(page, folder, output))
            named = _named_pages(pages, common_folder(inputs), folder, ledger, output)
            options = options_digest(pipeline, output, strict=strict, fail_on_doubt=fail_on_doubt)
            step = _PageTask(pool, folder, options, strict, fail_on_doubt)
            for outcome in pool.each(lambda task: step(*task), named):
                if not outcome.unchanged and not outcome.entry.error:
                    outcome = _store(outcome, folder, manifest, output.suffix)
                if not outcome.unchanged or outcome.entry != ledger.entry(outcome.entry.id):
                    manifest.append(outcome.entry)
                    ledger.record(outcome.entry)
                yield outcome
            manifest.replace(ledger.final_entries())


def _is_own_output(page: FoundPage, folder: OutputFolder, output: Output) -> bool:
    """Tell whether a page is an HTML result of an earlier run, whose folder may lie in one that is read."""
    if output.format != "html" or not isinstance(page.source, Path) or page.source.suffix != output.suffix:
        return False
    return absolute(page.source).startswith(absolute(folder.path) + "/") and page.source not in folder.inputs


def _named_pages(
    pages: Iterable[FoundPage], root: str, folder: OutputFolder, ledger: Ledger, output: Output
) -> Iterator[tuple[FoundPage, Entry, Entry | None]]:
    """Yield each page once, with a blank entry that has its name, and its earlier entry. It keeps an earlier name."""
    for page in pages:
        place = ascii([_portable_location(name, folder) for name in (page.location, page.archive) if name])
        # An archive may hold several captures of one address, and two users may each see their own page at it.
        asked = digest(ascii(page.source).encode()) if isinstance(page.source, str) else f"once {place}"
        if not page.archive and ledger.visit(asked) > 1:
            continue
        visit = ledger.visit(place)
        id = digest(f"{place}{visit}".encode())
        earlier = ledger.entry(id)
        is_secret = earlier and page.location == earlier.source != page.name  # as releases up to 1.1 named it
        names = _candidate_names(
            wished_name(page, root, output.suffix), None if is_secret else earlier, f"{page.name!a}{visit}"
        )
        usable = (name for name in names if not _is_reserved(name + output.suffix, folder))
        name = ledger.claim(id, usable, numbers=output.is_one_per_table)
        yield page, Entry(source=page.name, archive=page.archive, id=id, name=name), earlier


def _is_reserved(file: str, folder: OutputFolder) -> bool:
    return file.lower() == MANIFEST or folder.path / file in folder.inputs


def _inputs_at_risk(inputs: Sequence[str], target: Path, pipeline: Pipeline, output: Output) -> InputFiles:
    """Return the input files that an output could overwrite. Only those with an output's suffix can be."""
    endings = (output.suffix, MANIFEST)
    alike = (path for path in find_files(inputs) if os.path.realpath(path).lower().endswith(endings))
    if output.format == "html":
        results = {absolute(target / name) for name in listed_outputs(target)}
        alike = (path for path in alike if absolute(path) not in results)
    return InputFiles([*alike, *pipeline.rules.files, pipeline.settings.model, *([0] if "-" in inputs else [])])


def _portable_location(name: str, folder: OutputFolder) -> str:
    """Return a location that is the same from any working directory, and when pages and output are moved together."""
    if is_address(name) or name == "-":
        return name
    try:
        return os.path.relpath(name, folder.path).replace(os.sep, "/")
    except ValueError:  # on another drive
        return absolute(name)


def _candidate_names(preferred: str, earlier: Entry | None, seed: str) -> Iterator[str]:
    if earlier:
        yield earlier.name
    yield preferred
    for attempt in count():
        yield f"{preferred}~{digest(f'{seed} {attempt}'.encode())[:8]}"


@dataclass(frozen=True)
class _PageTask:
    """Reads and converts one page in a thread, unless its files are up to date. It changes no file."""

    pool: WorkerPool[Converted]
    folder: OutputFolder
    options: str
    strict: bool
    fail_on_doubt: bool

    def __call__(self, page: FoundPage, blank: Entry, earlier: Entry | None) -> PageOutcome:
        before = blank
        if earlier:
            written = self.folder.written_for(earlier)
            before = replace(blank, tables=earlier.tables, outputs=earlier.outputs, written=written)
        good = earlier if earlier and earlier.name == blank.name and self._is_reusable(earlier) else None
        if good and not good.run_ended and isinstance(page.source, str):
            return self._unchanged(page, good, before)  # the interrupted run that this one resumes fetched it
        markup = self.pool.read(page)
        if isinstance(markup, Failure):
            return _failed(before, markup)
        content = None
        if not isinstance(markup, str) and not self.pool.pipeline.browses:
            content = page_digest(markup)
            is_same = good and good.digests.get("page") == content
            if good and is_same and has_same_side_files(markup, good.digests, self.pool.pipeline):
                return self._unchanged(page, good, before)
        result = self.pool.run(markup)
        if isinstance(result, Failure):
            return _failed(before, result)
        if content is None:
            content = result_digest(result)
            if good and good.digests.get("page") == content:
                return self._unchanged(page, good, before)
        doubts = [doubt._asdict() for doubt in result.doubts]
        entry = replace(before, warnings=[*page.warnings, *result.warnings], doubts=doubts)
        is_new_page = not earlier or earlier.digests.get("page") != content
        if refusal := self._refusal(entry, has_emptied=is_new_page and not result.tables):
            return _failed(entry, Failure("error", refusal))
        files = {entry.name + ending: data for ending, data in result.files.items()}
        digests = {"options": self.options, "page": content} | result.side_digests
        entry = replace(entry, tables=result.tables, outputs=list(files), digests=digests)
        return PageOutcome(entry, before, files, remarks=result.remarks)

    def _is_reusable(self, entry: Entry) -> bool:
        is_current = entry.status == "ok" and entry.digests.get("options") == self.options
        # A crash of the machine may leave a file empty. Only a page without tables may rightly have an empty one.
        is_there = self.folder.has if entry.tables else lambda name: os.path.lexists(self.folder.path / name)
        return is_current and all(map(is_there, entry.outputs))

    def _unchanged(self, page: FoundPage, good: Entry, before: Entry) -> PageOutcome:
        changed = self.folder.foreign(good.outputs, before.written)
        remarks = [f"{name} was changed since it was written, and is left as it is" for name in changed]
        entry = replace(good, run_ended=False) if isinstance(page.source, str) else good
        return PageOutcome(entry, before, unchanged=True, remarks=remarks)

    def _refusal(self, entry: Entry, *, has_emptied: bool) -> str | None:
        """Say why a result must not take the place of the files that `entry` still lists."""
        # A maintenance notice or a login form comes with the status 200 too.
        if has_emptied and entry.tables and (kept := list(filter(self.folder.has, entry.written))):
            return f"the page has no data table any more; to accept that, remove {listed(kept, 3)}"
        if entry.warnings and self.strict:
            return "refused by --strict, since it has warnings"
        if entry.doubts and self.fail_on_doubt:
            return "refused by --fail-on-doubt, since it has doubts"
        return None


def _store(outcome: PageOutcome, folder: OutputFolder, manifest: Manifest, suffix: str) -> PageOutcome:
    """Write a page's files, and then remove those of this format that it no longer needs."""
    entry, before = outcome.entry, outcome.before
    new = {name: [digest(content)] for name, content in outcome.files.items()}
    either = before.written | {name: list(dict.fromkeys(before.written.get(name, []) + new[name])) for name in new}
    # Record both old and new files first, so that the next run knows them as ours even if this one is killed.
    stopped = Failure("error", "the run was stopped while the page's files were written")
    manifest.append(_failed(replace(before, tables=max(before.tables, entry.tables), written=either), stopped).entry)
    try:
        folder.write(outcome.files, either)
    except OutputError as error:
        return _failed(replace(before, written=folder.intact(either)), Failure.of(error))
    others = folder.intact({name: digests for name, digests in either.items() if name not in new})
    left = {name: digests for name, digests in others.items() if suffix_of(name) != suffix}
    folder.remove(others.keys() - left.keys())
    return replace(outcome, entry=replace(entry, written=left | new))


def _failed(before: Entry, failure: Failure) -> PageOutcome:
    """Return the outcome of a page that failed, which keeps the files that it has."""
    return PageOutcome(replace(before, status=failure.status, error=failure.message), before)
