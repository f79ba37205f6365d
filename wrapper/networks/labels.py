"""Read files of labelled tables: one JSON object a line, plain or gzipped."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from wrapper.errors import ModelError
from wrapper.model.taxonomy import KINDS, TRAITS

_PAGE_SUFFIXES = ("", ".html", ".html.gz", ".htm")
_TEXTS = ("names", "keys")
_ROLES = {"record": "record", "heading": "section", "note": "note", "total": "total", "header": "header"}


@dataclass(frozen=True)
class Label:
    page: str
    index: int
    kinds: tuple[str, ...]
    """The best first, then any other that is defensible."""
    traits: tuple[str, ...] | None
    """None if they are not labelled."""
    site: str
    header_rows: tuple[int, ...] | None = None
    """None if they are not labelled."""
    roles: tuple[tuple[int, str], ...] = ()
    """The numbers of rows, with what each is."""
    parents: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """The numbers of rows, with those that each may stand right under, the best first. 0 is none."""
    is_plain: bool = False
    """Every row below the header is a record."""
    titles: tuple[str, ...] = ()
    """Every acceptable title."""
    block: tuple[int, ...] = ()
    """In place of `index`, the line and column at which the first row of a run of blocks starts."""
    has_totals: bool = False
    """Its outline tells totals from records."""


class LabelledText(NamedTuple):
    text: str
    is_name: bool
    """It names an attribute. Otherwise it could stand first in a record."""


def read_texts(files: Iterable[Path]) -> list[LabelledText]:
    """Those of the lines that have `names` or `keys` in place of a page."""
    return [
        LabelledText(str(text), key == "names")
        for file in files
        for record, label in _labels_in(file)
        for key in _TEXTS
        if label is None
        for text in record.get(key, ())
    ]


def read_labels(files: Iterable[Path], split: str | None = None, exclude: Iterable[str] = ()) -> list[Label]:
    """The labels of one split, without pages whose name matches a pattern of `exclude`. A later label wins."""
    labels = {}
    for file in files:
        for record, label in _labels_in(file):
            if label and split in (None, record.get("split")) and not any(fnmatch(label.page, one) for one in exclude):
                labels[label.page, label.index, label.block] = label
    if not labels:
        raise ModelError(f"there are no labels{f' of the split {split!r}' if split else ''}")
    return [labels[key] for key in sorted(labels)]


def find_page(folder: Path, name: str) -> Path:
    paths = (folder / f"{name}{suffix}" for suffix in _PAGE_SUFFIXES)
    if path := next((path for path in paths if path.is_file()), None):
        return path
    raise ModelError(f"the labelled page {name} is not in {folder}")


def _labels_in(file: Path) -> Iterator[tuple[dict[str, Any], Label | None]]:
    try:
        content = file.read_bytes()
        lines = (gzip.decompress(content) if file.suffix == ".gz" else content).decode("utf-8-sig").split("\n")
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise ModelError(f"cannot read the labels {file}: {getattr(error, 'strerror', None) or error}") from error
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                record = json.loads(line)
                is_texts = "page" not in record and any(
                    isinstance(record[key], list) for key in _TEXTS if key in record
                )
                if is_texts and not all(isinstance(record.get(key, []), list) for key in _TEXTS):
                    raise ValueError("'names' and 'keys' take a list of texts")
                yield record, None if is_texts else _label(record)
        except KeyError as error:
            raise ModelError(f"{file}:{number}: the label has no {error}") from error
        except (ValueError, TypeError) as error:
            raise ModelError(f"{file}:{number}: {error}") from error


def _label(record: dict[str, Any]) -> Label:
    page, block = str(record["page"]), tuple(map(int, record.get("block", ())))
    index = 0 if block else int(record["index"])
    kinds, traits = tuple(record.get("kinds") or [record["kind"]]), tuple(record.get("traits") or ())
    for names, known in ((kinds, KINDS), (traits, TRAITS)):
        if unknown := set(names).difference(known):
            raise ValueError(f"'{unknown.pop()}' is none of {', '.join(known)}")
    header = record.get("header_rows")
    return Label(
        page,
        index,
        kinds,
        None if record.get("traits", ()) is None else traits,
        str(record.get("site") or page),
        None if header is None else tuple(map(int, header)),
        tuple(_roles(record.get("outline") or [])),
        tuple(map(_parents, record.get("outline") or [])),
        bool(record.get("rows")),
        tuple(map(str, record.get("titles") or ())),
        block,
        bool(record.get("totals")),
    )


def _roles(outline: list[dict[str, Any]]) -> Iterator[tuple[int, str]]:
    """A row that could be either a record or a heading is a remark if nothing may stand under it."""
    heads = {head for row in outline for head in (*row.get("under", ()), *row.get("maybe_under", ()))}
    for row in outline:
        is_remark = row["role"] == "either" and row["row"] not in heads
        yield int(row["row"]), "remark" if is_remark else _ROLES.get(row["role"], "")


def _parents(row: dict[str, Any]) -> tuple[int, tuple[int, ...]]:
    sure = max(map(int, row.get("under", ())), default=0)
    return int(row["row"]), (sure, *sorted(head for head in map(int, row.get("maybe_under", ())) if head > sure))
