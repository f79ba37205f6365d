"""The texts that could be a table's title, and what the network for titles measures of each."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wrapper.facts import LineFacts, RowFacts, TableFacts
from wrapper.perceptrons.classifier import Texts
from wrapper.perceptrons.ngrams import in_own_alphabet

GROUPS = 2

_LINES, _LEADING_ROWS, _MEASURED = 6, 3, 200
_WORDS = re.compile(r"[^\W\d_]{4,}")
_DIGIT, _YEAR = re.compile(r"\d"), re.compile(r"(?:19|20)\d\d")
_ASIDES = "nav, aside, footer, [role=navigation], [role=dialog], [class*=sidebar], [id*=sidebar], [class*=menu]"
_NUMBERED = re.compile(r"(?:\w{1,8}\.? )?\d[\d.]*\W? \S")
_ANNOUNCING = frozenset({"table", "following", "below", "follows", "list"})


class _Source(NamedTuple):
    is_caption: bool = False
    is_figure_caption: bool = False
    is_label: bool = False
    is_row: bool = False
    is_line: bool = False
    is_heading: bool = False
    is_page_title: bool = False


_SOURCES = {name: _Source(**{name: True}) for name in _Source._fields}


class _Wording(NamedTuple):
    length: int
    is_short: bool
    is_long: bool
    words: int
    digit_share: float
    ends_with_colon: bool
    ends_with_stop: bool
    in_brackets: bool
    has_colon: bool
    starts_with_sign: bool
    starts_lower: bool
    capitals: bool
    has_bars: bool
    sentences: int
    is_numbered: bool
    is_one_word: bool
    is_capitalised: bool
    is_dated: bool
    announces: bool
    long_words: set[str]


class _Place(NamedTuple):
    """Where a line or a row stands, and how it looks."""

    distance: float = 0
    is_nearest: float = 0
    text_between: float = 0
    climbs: float = 0
    level: float = 0
    is_h1: float = 0
    bold: float = 0
    italic: float = 0
    linked: float = 0
    is_control: float = 0
    centered: float = 0
    in_paragraph: float = 0
    in_item: float = 0
    in_cell: float = 0
    is_code: float = 0
    bold_between: float = 0
    short_between: float = 0
    beyond_is_bold: float = 0
    beyond_is_heading: float = 0
    beyond_length: float = 0
    is_last: float = 0
    descents: float = 0
    is_aside: float = 0
    is_deeper: float = 0
    is_climbed: float = 0
    headings_between: float = 0
    nearer_length: float = 0
    class_names: str = ""
    line: LineFacts | None = None


class _Setting(NamedTuple):
    """What else offers itself."""

    leading_rows: float
    lines: float
    has_heading: float
    heading_is_near: float
    heading_is_h1: float
    headings: float
    bold_lines: float
    follows_table: float
    nearest_has_colon: float
    page_title_words: float
    depth: float
    is_first: float
    is_pairs: float
    lone_rows: float


class TitleCandidate:
    def __init__(self, text: str, source: str, place: _Place, setting: _Setting, words: tuple[set[str], ...]) -> None:
        self.text, self.line = text, place.line
        self.texts: Texts = ([text], [in_own_alphabet(place.class_names)])
        self.source, self.place, self.setting = _SOURCES[source], place, setting
        self.wording = _wording(text if len(text) < _MEASURED else text[:_MEASURED] + text[-1])
        own = self.wording.long_words
        self.shared_with_table = len(own & words[0]) / (len(own) or 1)
        self.shared_with_page = len(own & words[1]) / (len(own) or 1)


@lru_cache(maxsize=256)
def _wording(text: str) -> _Wording:
    """The tables of a page share its title and its headings."""
    first, last, words = text[0], text[-1], _words_in([text])
    return _Wording(
        len(text),
        len(text) < 4,
        len(text) > 150,
        text.count(" ") + 1,
        len(_DIGIT.findall(text, 0, 60)) / min(len(text), 60),
        last in ":：",
        last in ".!?。",
        first in "([（",
        ": " in text,
        not first.isalnum(),
        first.islower(),
        text.isupper(),
        "|" in text or ">" in text or "»" in text,
        text.count(". ") + text.count("。"),
        _NUMBERED.match(text) is not None,
        text.isalpha(),
        text.istitle(),
        _YEAR.search(text, 0, 80) is not None,
        not words.isdisjoint(_ANNOUNCING),
        words,
    )


FEATURES = (
    *(f"source.{name}" for name in _Source._fields),
    *(f"wording.{name}" for name in _Wording._fields[:-1]),
    *(f"place.{name}" for name in _Place._fields[:-2]),
    *(f"setting.{name}" for name in _Setting._fields),
    *("shared_with_table", "shared_with_page"),
)


def leading_rows(table: TableFacts) -> list[RowFacts]:
    """Those of one value, above the first that has more."""
    rows = table.text_rows[:_LEADING_ROWS] if table.most_values > 1 else []
    return rows[: next((row.position for row in rows if row.values > 1), len(rows))]


def candidates_of(table: TableFacts, rows: list[RowFacts]) -> list[TitleCandidate]:
    """`rows` are those of the table that could be its title."""
    place = table.place
    lines: list[LineFacts] = []
    while len(lines) < _LINES and (line := place.before.at(len(lines))):
        lines.append(line)
        if line.heading and (line.text_between > 100 or any(other.heading for other in lines[:-1])):
            break
    above = table.context.heading_lines()
    heading_is_near = any(line.heading for line in lines)
    setting = _Setting(
        len(rows),
        len(lines),
        bool(above),
        heading_is_near,
        next((line.heading == 1 for line in lines if line.heading), False),
        len(above),
        sum([line.bold and not line.heading for line in lines]),
        bool(lines) and not lines[-1].text,
        bool(lines) and lines[0].text.endswith(":"),
        place.page_title.count(" "),
        place.depth,
        place.index == 1,
        table.sample.usual_values == 2,
        table.lone_rows,
    )
    near = [line.source.origin for line in lines if line.heading]
    far = [LineFacts(table.context, one, None) for one in above if one.origin not in near]
    page_words = _wording(place.page_title[:_MEASURED] or " ").long_words
    found = [
        (place.caption, "is_caption", _Place()),
        (place.figure_caption, "is_figure_caption", _Place()),
        (place.aria_label, "is_label", _Place()),
        *[(row.text, "is_row", _row_place(row, rows, table)) for row in rows],
        *[(line.text, "is_line", _line_place(line, lines, table)) for line in lines],
        *[(line.text, "is_heading", _heading_place(line, far[at + 1 :], table)) for at, line in enumerate(far)],
        (place.page_title, "is_page_title", _Place()),
    ]
    words = _words_in([value[2][:40] for row in table.sample.full[:4] for value in row[:3]]), page_words
    return [TitleCandidate(text, source, where, setting, words) for text, source, where in found if text]


def _words_in(texts: Iterable[str]) -> set[str]:
    return set(_WORDS.findall(" ".join(texts).lower()))


def _row_place(row: RowFacts, rows: list[RowFacts], table: TableFacts) -> _Place:
    return _Place(
        distance=row.position + 1,
        is_nearest=row is rows[0],
        bold=row.bold_share,
        italic=row.italic_share,
        linked=row.link_share,
        is_control=row.has_control or row.picture_share,
        centered=row.centered,
        in_cell=table.skips(row) > 0,
        is_last=row is rows[-1],
    )


def _heading_place(line: LineFacts, lower: list[LineFacts], table: TableFacts) -> _Place:
    return _Place(
        climbs=line.climbs,
        level=7 - line.heading,
        is_h1=line.heading == 1,
        linked=line.linked,
        is_control=line.is_control,
        descents=table.context.descents(line.source),
        is_aside=line.inside(_ASIDES),
        headings_between=len(lower),
        class_names=table.context.class_names(line.source),
        line=line,
    )


def _line_place(line: LineFacts, lines: list[LineFacts], table: TableFacts) -> _Place:
    nearer, beyond = lines[: line.distance - 1], lines[line.distance : line.distance + 1]
    return _Place(
        line.distance,
        line.distance == 1,
        line.text_between,
        line.climbs,
        7 - line.heading if line.heading else 0,
        line.heading == 1,
        line.bold,
        line.italic,
        line.linked,
        line.is_control,
        len(line.text) < 120 and not line.heading and line.centered,
        line.tag == "p",
        line.tag in ("li", "dd"),
        line.tag in ("td", "table"),
        line.tag == "pre",
        sum([other.bold for other in nearer]),
        sum([len(other.text) < 80 for other in nearer]),
        any(other.bold for other in beyond),
        any(other.heading for other in beyond),
        sum([len(other.text) for other in beyond]),
        not beyond,
        descents := table.context.descents(line.source),
        line.inside(_ASIDES),
        descents > 2,
        line.climbs > lines[0].climbs,
        sum([other.heading > 0 for other in nearer]),
        len(nearer[-1].text) if nearer else 0,
        table.context.class_names(line.source),
        line,
    )
