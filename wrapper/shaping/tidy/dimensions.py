"""The levels of a matrix's header as named columns: the dimensions of its values."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wrapper.model.columns import Path
from wrapper.values.dates import is_period, is_year
from wrapper.values.reading import TableReader
from wrapper.values.statements import is_only_measure, read_statement

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_DIAGONAL = re.compile(r" ?[\\＼] ?")
_WORDS_IN_DATE = (1, 3, 5)
_WHOLE_NUMBER = re.compile(r"0|[1-9]\d{0,14}")


class Dimension(NamedTuple):
    name: str
    type: str
    texts: Sequence[str]
    """The level's text for each column of values."""


class Header(NamedTuple):
    label_title: str
    """The name of the first label column, or nothing."""
    dimensions: Sequence[Dimension]
    notes: Sequence[str]
    """The texts that hold for all values, and so are no dimension."""


def read_header(corner: Path, titles: Sequence[Path], reader: TableReader) -> Header:
    """Return the dimensions that a matrix's titles name. The texts must already be without footnote marks."""
    notes: list[str] = []
    corner, *paths = (_without_statements(path, reader, notes, is_corner=path is corner) for path in (corner, *titles))
    if len(lowest := {path[-1] if path[1:] else "" for path in paths}) == 1 and reader.words.is_currency(*lowest):
        paths = [path[:-1] for path in paths]  # it is the values' unit
    years = [next((at for at, text in enumerate(path) if is_year(text)), -1) for path in paths]
    if corner and min(years) >= 0 and _split_date(f"{corner[-1]} {paths[0][years[0]]}", reader):  # `December 31,`
        paths = [(*path[:at], corner[-1], *path[at:]) for path, at in zip(paths, years, strict=True)]
        corner = corner[:-1]
    dated = [_with_dates(path, reader) for path in paths]
    levels = _aligned(dated)
    names = [""] * len(levels)
    corner = (*corner[:-1], *reversed(_DIAGONAL.split(corner[-1], 1))) if corner else corner
    if len(corner) == len(levels) + 1 and dated == paths:
        names, corner = list(corner[:-1]), corner[-1:]
    dimensions, above = [], ""
    for depth, (name, texts) in enumerate(zip(names, levels, strict=True), 1):
        if not name and depth < len(levels) and len(set(texts)) == 1 and not _is_time(texts[0]) and len(texts) > 1:
            if above:
                notes.append(above)
            above = texts[0]
            continue
        content, type = _content(texts, reader)
        is_named_above = not name and (content != "date" or dated == paths)
        dimensions.append(Dimension(name or (above if is_named_above else "") or content, type, texts))
        if above and not is_named_above:
            notes.append(above)
        above = ""
    return Header(reader.settings.separator.join(corner), dimensions, notes)


def _without_statements(path: Path, reader: TableReader, notes: list[str], *, is_corner: bool) -> Path:
    """Return the path without its statements of scale, which are added to `notes`.

    A statement stays if it is part of a title that names something.
    """
    kept = []
    for text in path:
        said = read_statement(text, reader.words)
        is_bracketed = bool(said.rest) and "(" in text and "(" not in said.rest
        if not said.has_scale:
            kept.append(text)
        elif is_bracketed and (is_corner or _is_time(said.rest) or _split_date(said.rest, reader)):
            kept.append(said.rest)
            notes.append(text)
        elif is_year(year := text.partition(" ")[0]) and is_only_measure(text[len(year) + 1 :], reader.words):
            kept.append(year)  # `2031 £m`
            notes.append(text[len(year) + 1 :])
        elif is_corner or is_only_measure(text, reader.words):
            notes.append(text)
        else:
            kept.append(text)
    return tuple(kept)


def _with_dates(path: Path, reader: TableReader) -> Path:
    """`Year ended December 31,` over `2031` becomes `Year ended` over `2031-12-31`."""
    for at, text in enumerate(path):
        if at and is_year(text) and (found := _split_date(f"{path[at - 1]} {text}", reader)):
            return (*path[: at - 1], *found, *path[at + 1 :])
        if found := _split_date(text, reader):
            return (*path[:at], *found, *path[at + 1 :])
    return path


def _split_date(text: str, reader: TableReader) -> Path:
    """Return the words before the date that ends the text, if any, and the ISO date. Without a date, return ()."""
    words = text.split()
    for count in _WORDS_IN_DATE:
        ending = " ".join(words[-count:])
        if day := reader.date_of(ending):
            return tuple(filter(None, [" ".join(words[:-count]).rstrip(",:"), day.isoformat()]))
    return ()


def _aligned(paths: Sequence[Path]) -> list[tuple[str, ...]]:
    """Return the texts of each level.

    A short path starts at the top. If it ends in a time and the lowest level has times, that time goes there.
    """
    depth = max(map(len, paths))
    ends_in_time = depth and all(_is_time(path[-1]) for path in paths if len(path) == depth)
    padded = []
    for path in paths:
        gap = [""] * (depth - len(path))
        padded.append((*path[:-1], *gap, path[-1]) if ends_in_time and path and _is_time(path[-1]) else (*path, *gap))
    return list(zip(*padded, strict=True))


def _is_time(text: str) -> bool:
    return is_year(text) or _ISO_DATE.fullmatch(text) is not None


def _content(texts: Sequence[str], reader: TableReader) -> tuple[str, str]:
    """Return the column name that the texts suggest, and their type."""
    filled = [text for text in texts if text]
    if all(map(is_year, filled)):
        return "year", "number"
    if all(_ISO_DATE.fullmatch(text) and str(reader.date_of(text)) == text for text in filled):
        return "date", "date"
    if 2 * sum([is_period(text, reader.locale, reader.words) for text in filled]) > len(filled):
        return "period", "text"
    return "column", "number" if all(map(_WHOLE_NUMBER.fullmatch, filled)) else "text"
