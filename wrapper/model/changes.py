"""Find out what a caller has done to a result's fields, so that the values which it still has keep their meaning."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from wrapper.errors import OptionError
from wrapper.model.columns import Column, Original, OriginalColumn, Run, columns_of, originals_of
from wrapper.model.result import Content, Result

_Edits = dict[Original, dict[int, dict[int, str]]]
"""New texts, by original, column and row."""


def content_of(result: Result) -> Content:
    """Return the content that matches a result's fields, even if the caller has built, sorted, cut or edited them."""
    content: Content | None = vars(result)["_content"]
    old = content.columns if content else ()
    titles = list(zip(result.columns, result.column_paths, strict=False))
    is_titled_alike = titles == [(one.title, list(one.path)) for one in old]
    if content and is_titled_alike and len(old) == len(result.columns) and callable(vars(result)["rows"]):
        return content
    texts = _checked_texts(result)
    if content and is_titled_alike and texts == [one.texts for one in old]:
        return content
    matches = _pair_columns([one.title for one in old], result.columns)
    kept = [None if at is None else old[at] for at in matches]
    fresh = _fresh_original(result, texts, kept, originals_of(old))
    if not content or not any(kept):
        return Content(columns_of(fresh))
    old_texts = [column.texts for column in kept if column]
    new_texts = [own for column, own in zip(kept, texts, strict=True) if column]
    rows = _pair_rows(list(zip(*old_texts, strict=True)), list(zip(*new_texts, strict=True)))
    is_in_order = rows == list(range(content.height))
    moved = kept if is_in_order else [column and column.take(rows) for column in kept]
    return content._replace(columns=_with_texts(moved, columns_of(fresh)))


def _checked_texts(result: Result) -> list[tuple[str, ...]]:
    if not result.columns or not all(isinstance(title, str) for title in result.columns):
        raise OptionError(f"table {result.index} needs one column at least, and a str as the title of each")
    for number, row in enumerate(result.rows, 1):
        if len(row) != len(result.columns) or not all(map(str.__instancecheck__, row)):
            raise OptionError(f"row {number} of table {result.index} needs a str for each of its columns")
    return list(zip(*result.rows, strict=True)) or [()] * len(result.columns)


def _fresh_original(
    result: Result, texts: Sequence[Sequence[str]], kept: Sequence[Column | None], originals: Sequence[Original]
) -> Original:
    """Return an original of the table's current texts, in which new values are read.

    If the table comes from a single original, the new one keeps that one's language and statement of scale.
    """
    paths = result.column_paths if len(result.column_paths) == len(texts) else [[]] * len(texts)
    levels = {row: tuple(path) for row, path in enumerate(result.row_paths) if path[1:]}
    columns = [
        OriginalColumn(title, tuple(path or [title]), own, column.type if column else "")
        for title, path, own, column in zip(result.columns, paths, texts, kept, strict=True)
    ]
    columns[0] = columns[0]._replace(levels=levels if len(result.row_paths) == len(result.rows) else {})
    page = originals[0] if len(originals) == 1 else Original((), originals[0].settings if originals else None)
    about = () if page.is_plain else [*result.notes, result.title or ""]
    return replace(page, columns=columns, about=about, totals=frozenset(), may_have_totals=False)


def _pair_columns(old: Sequence[str], new: Sequence[str]) -> list[int | None]:
    """Return for each new column the index of the old one with the same title, or else at the same place."""
    return _paired([(old, new)])


def _pair_rows(old: Sequence[Sequence[str]], new: Sequence[Sequence[str]]) -> list[int | None]:
    """Return for each new row the index of the old one with the same texts, or else the same label or place."""
    labels = ([row[0] for row in old], [row[0] for row in new])
    return _paired([(old, new), labels])


def _paired(keys: Sequence[tuple[Sequence[Hashable], Sequence[Hashable]]]) -> list[int | None]:
    """Pair old and new things by each of their keys in turn, and last by place if there are as many of both.

    Things with equal keys are paired in their order.
    """
    old_count, new_count = map(len, keys[0])
    if old_count == new_count:
        keys = [*keys, (range(old_count), range(new_count))]
    matches: list[int | None] = [None] * new_count
    for old, new in keys:
        taken, waiting = set(matches), defaultdict[Hashable, list[int]](list)
        for at in reversed(range(len(old))):
            if at not in taken:
                waiting[old[at]].append(at)
        matches = [
            waiting[key].pop() if at is None and waiting[key] else at for at, key in zip(matches, new, strict=True)
        ]
    return matches


def _with_texts(moved: Sequence[Column | None], fresh: Sequence[Column]) -> list[Column]:
    """Return the moved columns with the texts of the fresh ones. A changed text is read in the old text's original."""
    edits: _Edits = defaultdict(lambda: defaultdict(dict))
    sources = []
    for column, new in zip(moved, fresh, strict=True):
        own = [(run.original, run.at, row, False) for run in (column or new).runs for row in run.rows]
        for number, (before, text) in enumerate(zip((column or new).texts, new.texts, strict=True)):
            original, at, row, _ = own[number]
            if text != before:
                is_free = original and edits[original][at].setdefault(row, text) == text  # a join repeats values
                own[number] = (original, at, row, True) if is_free else (*new.runs[0][:2], number, False)
        sources.append(own)
    edited = {original: _edited(original, texts) for original, texts in edits.items()}
    return [
        (column or new)._replace(
            title=new.title,
            path=new.path,
            texts=new.texts,
            runs=[
                Run(edited[original] if is_edited else original, at, [one[2] for one in run])
                for (original, at, is_edited), run in groupby(own, itemgetter(0, 1, 3))
            ],
        )
        for column, new, own in zip(moved, fresh, sources, strict=True)
    ]


def _edited(original: Original, edits: dict[int, dict[int, str]]) -> Original:
    columns = list(original.columns)
    for at, texts in edits.items():
        one = columns[at]
        columns[at] = one._replace(
            texts=[texts.get(row, text) for row, text in enumerate(one.texts)],
            levels={row: path for row, path in one.levels.items() if row not in texts},
            edited=one.edited.union(texts),
        )
    return replace(original, columns=columns)
