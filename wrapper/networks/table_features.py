"""What only the network for kinds measures of a table. None of it is part of the rule language."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, zip_longest

from wrapper.facts import TableFacts
from wrapper.facts.sample import Value
from wrapper.model.cell import EMPHASIS, HEADER
from wrapper.networks.labels import Label, LabelledText
from wrapper.perceptrons.classifier import Texts
from wrapper.perceptrons.ngrams import Lesson, in_own_alphabet
from wrapper.settings import Settings, single_words

_DIRECTIONS = ("across", "down", "left", "top", "top_to_second", "left_to_second")
_ATTRIBUTES = ("cellpadding", "width", "summary", "class", "id", "align", "style")
FEATURES = (
    *(f"~{way}.{what}" for way in _DIRECTIONS for what in ("outline", "pattern", "start", "end", "length_change")),
    *("~left_length", "~body_length", "~pairs_only", "~marked_top", "~marked_left", "~th_top"),
    *(f"~has_{name}" for name in _ATTRIBUTES),
)
GROUPS = 6

SORTS = 9
COLUMN_TITLE, ATTRIBUTE, KEY, VALUE, ATTRIBUTE_VALUE, DIMENSION, LINE_ITEM, FORMATTING, NAVIGATION = range(SORTS)
NAMES = [COLUMN_TITLE, ATTRIBUTE]
# For each kind, the sort of its titles, of the first value of a row, of other values, and of its class names.
_SORTS = {
    "horizontal": (COLUMN_TITLE, KEY, VALUE, KEY),
    "vertical": (None, ATTRIBUTE, ATTRIBUTE_VALUE, ATTRIBUTE_VALUE),
    "matrix": (DIMENSION, LINE_ITEM, VALUE, LINE_ITEM),
    "formatting": (None, FORMATTING, FORMATTING, FORMATTING),
    "navigational": (None, NAVIGATION, NAVIGATION, NAVIGATION),
}
_LESSON_ROWS, _LESSON_COLUMNS, _FULL_WEIGHT_LESSONS = 16, 8, 6
_RUNS = re.compile(r"(\d+)|[^\W\d_]+(?: [^\W\d_]+)*")


def measure(table: TableFacts) -> list[float]:
    """In the order of FEATURES."""
    full = table.sample.full
    top, body = full[:1], full[1:]
    columns = [list(filter(None, column)) for column in zip_longest(*body)]
    return [
        *_likeness([row[1:] for row in body]),
        *_likeness(columns[1:]),
        *_likeness(columns[:1]),
        *_likeness([row[1:] for row in top]),
        *_likeness(zip(*full[:2], strict=False)),
        *_likeness([row[:2] for row in full]),
        _mean_length(columns[:1]),
        _mean_length(columns[1:]),
        max(map(len, full), default=0) == 2,
        _all_marked(top, EMPHASIS) and not any(row[-1][0] & EMPHASIS for row in body),
        bool(full) and all(row[0][0] & EMPHASIS and not row[-1][0] & EMPHASIS for row in full),
        _all_marked(top, HEADER),
        *[table.place.raw_attribute(name) is not None for name in _ATTRIBUTES],
    ]


def texts_of(table: TableFacts) -> Texts:
    """The corner, the rest of the top row, the left column, the body, lone values, and the table's class names."""
    top, body = table.sample.full[:1], table.sample.full[1:]
    return (
        [row[0][2] for row in top],
        [value[2] for row in top for value in row[1:]],
        [row[0][2] for row in body],
        [row[1 + place % (len(row) - 1)][2] for place, row in enumerate(body)],
        [row[0][2] for row in table.sample.values if len(row) == 1],
        [_class_names(table)],
    )


def lessons_in(table: TableFacts, label: Label) -> list[Lesson]:
    """What sort each text of a labelled table is. A large table says little more than a small one."""
    title, first, other, markup = _SORTS[label.kinds[0]]
    texts: dict[int, dict[str, None]] = {}
    rows = [row for row in table.text_rows if row.values > 1 or first == other][:_LESSON_ROWS]
    for row in rows:
        is_marked = row is rows[0] and row.filled[-1].marks & EMPHASIS
        in_header = is_marked if label.header_rows is None else row.number in label.header_rows
        for place, cell in enumerate(row.filled[:_LESSON_COLUMNS]):
            sort = (title if place else COLUMN_TITLE) if in_header and title is not None else other if place else first
            texts.setdefault(sort, {})[cell.text] = None
    lessons = [
        Lesson(text, sort, min(1, (_FULL_WEIGHT_LESSONS / len(own)) ** 0.7))
        for sort, own in texts.items()
        for text in own
    ]
    return [*lessons, Lesson(_class_names(table), markup, 2)]


def lessons_in_words(settings: Settings, texts: Iterable[LabelledText]) -> Iterator[Lesson]:
    """The rules' word lists, and texts that are labelled on their own, know languages that the pages may lack."""
    for text, is_name in texts:
        yield from (Lesson(text, sort, 0.5) for sort in (NAMES if is_name else [KEY, VALUE]))
    for words, sort in (
        (settings.attribute_words, COLUMN_TITLE),
        (settings.attribute_words, ATTRIBUTE),
        (settings.dimension_words, DIMENSION),
        (settings.action_words, NAVIGATION),
    ):
        yield from (Lesson(word, sort, 0.7) for word in single_words(words))


def _class_names(table: TableFacts) -> str:
    return in_own_alphabet(f"{table.place.raw_attribute('class') or ''} {table.place.raw_attribute('id') or ''}")


def _likeness(runs: Iterable[Iterable[Value]]) -> list[float]:
    """How often neighbours have the same outline, one with digits or signs, start and end; and their lengths."""
    pairs = outlines = patterns = starts = ends = 0
    change = 0.0
    for run in runs:
        for (_, length, text), (_, next_length, next_text) in pairwise(run):
            pairs += 1
            if (outline := _outline(text[:40])) == _outline(next_text[:40]):
                outlines += 1
                patterns += outline != "a"
            starts += text[:2] == next_text[:2]
            ends += text[-1] == next_text[-1]
            change += abs(length - next_length) / (length + next_length)
    pairs = pairs or 1
    return [outlines / pairs, patterns / pairs, starts / pairs, ends / pairs, change / pairs]


@lru_cache(maxsize=1 << 12)
def _outline(text: str) -> str:
    """`0 a` for `12 sea miles`."""
    return "a" if text.isalpha() else _RUNS.sub(lambda run: "0" if run[1] else "a", text)


def _mean_length(columns: list[list[Value]]) -> float:
    lengths = [value[1] for column in columns for value in column]
    return sum(lengths) / (len(lengths) or 1)


def _all_marked(rows: list[list[Value]], marks: int) -> bool:
    return bool(rows) and all(value[0] & marks for value in rows[0])
