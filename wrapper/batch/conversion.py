"""The job of `batch`: convert a page to the content of its files, and hash all that this content depends on."""

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from wrapper.bundled import MODEL
from wrapper.choosing import PageDoubt
from wrapper.language import RuleSet
from wrapper.output.destination import Output
from wrapper.output.notices import remarks, type_warnings
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup
from wrapper.sources.unpacking import require_html

_STEM = "page"
_SIDE_FILE = "file:"


@dataclass(frozen=True)
class Converted:
    files: dict[str, bytes]
    """The content of each file, by the end of its name, such as `.xml` or `-2.csv`."""
    tables: int
    warnings: list[str]
    doubts: list[PageDoubt]
    side_digests: dict[str, str]
    remarks: list[str]


def convert(output: Output, pipeline: Pipeline, markup: Markup | str) -> Converted:
    """Extract a page's tables, and return their files as bytes."""
    # With bytes, a worker needs no shared storage, and its death leaves nothing half written.
    page = pipeline.fetch(markup) if isinstance(markup, str) else markup
    extraction = pipeline.extract(page)
    tables = extraction.tables
    if not tables:
        require_html(page, pipeline.settings)
    with TemporaryDirectory(prefix="wrapper-") as folder:
        output = replace(output, target=Path(folder, _STEM + output.suffix))
        paths = output.write(tables)
        files = {path.name.removeprefix(_STEM): path.read_bytes() for path in paths}
    side_digests = {}
    if isinstance(markup, Markup) and markup.folder:
        side_digests = _side_digests(markup, markup.folder.files, pipeline)
    warnings = [*extraction.all_warnings, *type_warnings(tables, output)]
    return Converted(files, len(tables), warnings, extraction.all_doubts, side_digests, remarks(tables, output))


def has_same_side_files(markup: Markup, digests: dict[str, str], pipeline: Pipeline) -> bool:
    """Whether the sheets and frames that an earlier run looked for beside the page are as they were."""
    names = [key.removeprefix(_SIDE_FILE) for key in digests if key.startswith(_SIDE_FILE)]
    return _side_digests(markup, names, pipeline).items() <= digests.items()


def _side_digests(markup: Markup, names: Iterable[str], pipeline: Pipeline) -> dict[str, str]:
    if markup.folder is None:
        return {}
    contents = {name: markup.folder.read(name, pipeline.settings.max_page_bytes) for name in sorted(names)}
    return {_SIDE_FILE + name: "" if content is None else digest(content) for name, content in contents.items()}


def options_digest(pipeline: Pipeline, output: Output, *, strict: bool, fail_on_doubt: bool) -> str:
    model = Path(pipeline.settings.model or MODEL).read_bytes()
    deciding = replace(pipeline, settings=replace(pipeline.settings, model="", timeout=0, pause=0))
    options = [version("table-wrapper"), deciding, output, strict, fail_on_doubt]
    return digest(json.dumps(options, default=_jsonable, sort_keys=True).encode(), model)


def page_digest(markup: Markup) -> str:
    content = markup.content if isinstance(markup.content, bytes) else markup.content.encode()
    return digest(ascii((markup.name, markup.address, markup.charset)).encode(), content)


def result_digest(result: Converted) -> str:
    """Hash a result. It replaces `page_digest` where scripts or later pages add to what the page's bytes hold."""
    return digest(ascii((list(result.files), result.warnings, result.doubts)).encode(), *result.files.values())


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:32]


def _jsonable(value: object) -> object:
    """Return an object in a form that JSON can hold: by default all its attributes, so that no new option is missed."""
    match value:
        case RuleSet():
            return value.digest()
        case re.Pattern():
            return [value.pattern, value.flags]
        case set() | frozenset():
            return sorted(map(repr, value))
    return vars(value)
