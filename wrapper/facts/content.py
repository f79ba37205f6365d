"""Bit marks for what a cell's text looks like, in any language. They extend the marks of its markup."""

import re
from collections.abc import Mapping
from functools import lru_cache

from wrapper.model.cell import MARK_COUNT
from wrapper.model.text import folded, normalised
from wrapper.settings import Settings, single_words

_STEM = 6
_STEMS = re.compile(rf"(\w{{1,{_STEM}}})\w*")
(
    FILLED,
    SIGN,
    HAS_DIGIT,
    NUMBER,
    YEAR,
    DATED,
    STARTS_WITH_DIGIT,
    FRACTION,
    ENDS_WITH_COLON,
    ENDS_WITH_COMMA,
    ENDS_WITH_STOP,
    HAS_COLON,
    HAS_COMMA,
    HAS_PARENTHESES,
    SEVERAL_LINES,
    SEVERAL_WORDS,
    LONG,
    TINY,
    CAPITALS,
    TICK,
    ATTRIBUTE_WORD,
    DIMENSION_WORD,
    ACTION_WORD,
) = (1 << bit for bit in range(MARK_COUNT, MARK_COUNT + 23))
ALL_MARK_COUNT = MARK_COUNT + 23

_MEASURED_LENGTH = 160
_REMEMBERED = 1 << 14
_ALPHANUMERIC = re.compile(r"[^\W_]")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"[\W]{0,5}(?:[A-Z]{1,2}\$ ?)?\d[\d.,' ]{0,30}(?:[eE][-+−]?\d+)?\W{0,4}(?:\^\S{1,8})?")
_YEAR = re.compile(r"(?:1[89]|20)\d\d(?:s|年|[-–/](?:19|20)?\d\d)?\W{0,2}(?:\^\S{1,8})?")
_DATED = re.compile(r"(?<![\d.])(?:1[89]|20)\d\d(?!\d)|\b\d\d?[-/.]\d\d?[-/.](?:19|20)?\d\d\b")
_DOTTED_DATE = re.compile(r"\d\d?\.\d\d?\.(?:19|20)\d\d")
_TICKS = "✓✔✅☑☐✕✖✗✘❌"
_DIGITS = re.compile(r"[-+−(]?\d[\d.,]*\)?")


class Vocabulary:
    def __init__(self, lists: Mapping[int, str]) -> None:
        """`lists` has the words for each mark. A stem that is in several lists belongs to the first."""
        self._marks = {
            word[:_STEM]: mark for mark in reversed(list(lists)) for word in single_words(lists[mark].lower())
        }

    def marks_in(self, text: str) -> int:
        stems = _STEMS.findall(normalised(text).lower())
        if not text.isascii():  # scripts without spaces put the head of a compound last
            stems += [stem[-2:] for stem in stems if stem[-1] > "\u3000"]
        marks = 0
        for stem in stems:
            marks |= self._marks.get(stem, 0)
        return marks


class TextMarks(dict[str, int]):
    """The marks of any text, by `marks[text]`. Pages repeat their values, so short texts are remembered."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def __missing__(self, text: str) -> int:
        if len(text) > _MEASURED_LENGTH:
            return self[text[: _MEASURED_LENGTH - 1] + text[-1]]
        if len(self) > _REMEMBERED:
            self.clear()
        marks = self[text] = _measure(text, self._vocabulary)
        return marks


def text_marks(settings: Settings) -> TextMarks:
    return _text_marks(settings.attribute_words, settings.dimension_words, settings.action_words)


@lru_cache(maxsize=4)
def _text_marks(attributes: str, dimensions: str, actions: str) -> TextMarks:
    return TextMarks(Vocabulary({ATTRIBUTE_WORD: attributes, DIMENSION_WORD: dimensions, ACTION_WORD: actions}))


def _measure(text: str, vocabulary: Vocabulary) -> int:
    if not text:
        return 0
    marks = FILLED | (TINY if len(text) < 4 else LONG if len(text) > 60 else 0)
    if _DIGIT.search(text):
        marks |= HAS_DIGIT | (STARTS_WITH_DIGIT if text[0].isdigit() else 0)
        if _YEAR.fullmatch(text):
            return marks | YEAR | DATED
        if _NUMBER.fullmatch(text) and not _DOTTED_DATE.fullmatch(text):
            return marks | NUMBER | (FRACTION if "." in text else 0) | (HAS_COMMA if "," in text else 0)
        marks |= DATED if _DATED.search(text) else 0
    elif not _ALPHANUMERIC.search(text):
        return marks | SIGN | (TICK if text[0] in _TICKS else 0)
    if len(text) <= 40:
        marks |= vocabulary.marks_in(text)
    last = text[-1]
    if not last.isalnum():
        marks |= ENDS_WITH_COLON if last in ":：" else ENDS_WITH_STOP if last in ".!?。" else 0
        marks |= ENDS_WITH_COMMA if last == "," else 0
    if " " in text:
        marks |= SEVERAL_WORDS | (HAS_COLON if ": " in text else 0)
    if "," in text or ";" in text or "、" in text or "，" in text:
        marks |= HAS_COMMA
    if ("(" in text and ")" in text) or "（" in text:
        marks |= HAS_PARENTHESES
    if "\n" in text:
        marks |= SEVERAL_LINES
    return marks | CAPITALS if text.isupper() else marks


@lru_cache(maxsize=1 << 14)
def unit_of(text: str) -> str:
    """What is left of a short value with digits when its numbers are taken out: `12 kg` and `7.5 kg` agree."""
    return _DIGITS.sub("0", text)


def are_alike(pieces: list[str]) -> bool:
    """Whether texts could come from one domain: all or none hold digits, and all or none are in brackets."""
    return len({(_DIGIT.search(piece) is None, piece[:1] == "(") for piece in pieces}) == 1


def share_among(texts: tuple[str, ...], folded_texts: set[str]) -> float:
    return sum(folded(text) in folded_texts for text in texts) / (len(texts) or 1)
