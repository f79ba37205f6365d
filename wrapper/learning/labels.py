"""Read files of labelled tables: one JSON object a line, plain or gzipped."""

import gzip
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from wrapper.errors import ModelError
from wrapper.model.taxonomy import KINDS, TRAITS

_PAGE_SUFFIXES = ("", ".html", ".html.gz", ".htm")


@dataclass(frozen=True)
class Label:
    page: str
    index: int
    kinds: tuple[str, ...]
    """The best first, then any other that is defensible."""
    traits: tuple[str, ...]
    site: str


def read_labels(files: Iterable[Path], split: str | None = None, exclude: Iterable[str] = ()) -> list[Label]:
    """The labels of one split, without pages whose name matches a pattern of `exclude`. A later label wins."""
    labels = {}
    for file in files:
        for record, label in _labels_in(file):
            if split in (None, record.get("split")) and not any(fnmatch(label.page, one) for one in exclude):
                labels[label.page, label.index] = label
    if not labels:
        raise ModelError(f"there are no labels{f' of the split {split!r}' if split else ''}")
    return [labels[key] for key in sorted(labels)]


def find_page(folder: Path, name: str) -> Path:
    paths = (folder / f"{name}{suffix}" for suffix in _PAGE_SUFFIXES)
    if path := next((path for path in paths if path.is_file()), None):
        return path
    raise ModelError(f"the labelled page {name} is not in {folder}")


def _labels_in(file: Path) -> Iterator[tuple[dict[str, Any], Label]]:
    try:
        content = file.read_bytes()
        lines = (gzip.decompress(content) if file.suffix == ".gz" else content).decode("utf-8-sig").split("\n")
    except (OSError, EOFError, UnicodeDecodeError) as error:
        raise ModelError(f"cannot read the labels {file}: {getattr(error, 'strerror', None) or error}") from error
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield (record := json.loads(line)), _label(record)
        except KeyError as error:
            raise ModelError(f"{file}:{number}: the label has no {error}") from error
        except (ValueError, TypeError) as error:
            raise ModelError(f"{file}:{number}: {error}") from error


def _label(record: dict[str, Any]) -> Label:
    page, index = str(record["page"]), int(record["index"])
    kinds, traits = tuple(record.get("kinds") or [record["kind"]]), tuple(record.get("traits") or ())
    for names, known in ((kinds, KINDS), (traits, TRAITS)):
        if unknown := set(names).difference(known):
            raise ValueError(f"'{unknown.pop()}' is none of {', '.join(known)}")
    return Label(page, index, kinds, traits, str(record.get("site") or page))
