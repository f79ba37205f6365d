"""How alike two titles are, word by word, and whether a table bears titles, labels or a name that it once had."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice

from wrapper.facts.evidence import Evidence
from wrapper.facts.registry import derived_function
from wrapper.model.text import folded, without_accents
from wrapper.settings import NEVER, Settings, single_words

WordSet = frozenset[str]

_LONGEST = 300
_TITLE_ROWS, _LABEL_ROWS, _NAMING_LINES = 12, 2000, 4
_MARKS = re.compile(r"\^[\w,*†‡]{1,5}|\[\w{1,3}\]|[¹²³⁰⁴-⁹]|[\u200b-\u200d]")
# Chinese and Japanese put no spaces between words, so each of their characters counts as one.
# Such wide classes are slow to compile, so that waits for the first use.
_WORD = r"[\u3040-\u9fff%#$€£¥<>≤≥+]|\d+(?:[.,]\d+)*|(?:[^\W\d_\u3040-\u9fff]|[\u0900-\u0e7f])+"
_PLURAL = re.compile(r"(?<=\w\w)ies$|(?<=\w\w[^s])s$")


def words_in(text: str, settings: Settings) -> WordSet:
    """Without marks, dates, case, accents and plurals."""
    return _words(text[:_LONGEST], settings.title_dates)


@lru_cache(maxsize=1 << 13)
def _words(text: str, dates: re.Pattern[str]) -> WordSet:
    plain = " ".join(without_accents(_MARKS.sub(" ", text)).split())
    return frozenset(map(_singular, re.findall(_WORD, dates.sub(" ", plain))))


@lru_cache(maxsize=8)
def listed_words(setting: str) -> WordSet:
    return frozenset(word for entry in single_words(setting) for word in _words(entry, NEVER))


def weighty_words(text: str, settings: Settings) -> WordSet:
    """Without the `plain_words`, unless it has no others."""
    words = words_in(text, settings)
    return words - listed_words(settings.plain_words) or words


def likeness(one: WordSet, other: WordSet) -> float:
    """Dice's coefficient: 1 for the same words, 0 for none in common."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def label_share_in(labels: tuple[str, ...], texts: set[str], settings: Settings) -> float:
    """The share of the labels that are among the texts, give or take a word."""
    present = {words_in(text, settings) for text in texts} - {frozenset()}
    wanted = [words_in(label, settings) for label in labels]
    found = [one in present or any(len(one ^ other) == 1 and one & other for other in present) for one in wanted]
    return sum(found) / (len(labels) or 1)


def _singular(word: str) -> str:
    return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word)


@derived_function("table")
def title_likeness(evidence: Evidence, _: None, titles: tuple[str, ...]) -> float:
    """How nearly these titles are cells of the first rows or labels of rows, from 0 to 1. Marks and dates aside."""
    rows, settings = evidence.table.text_rows, evidence.settings
    cells = [cell for row in rows[:_TITLE_ROWS] for cell in row.filled] + [row.filled[0] for row in rows[:_LABEL_ROWS]]
    holders: dict[str, set[WordSet]] = {}
    for words in {weighty_words(cell.text, settings) for cell in cells}:
        for word in words:
            holders.setdefault(word, set()).add(words)
    wanted = [weighty_words(title, settings) for title in titles]
    best = [max((likeness(one, other) for word in one for other in holders.get(word, ())), default=0) for one in wanted]
    # `Monday` and `2031` title many tables, so they count only if they are the same, and as far as the others agree.
    dates = [folded(title) for title, words in zip(titles, wanted, strict=True) if not words]
    same = len({folded(cell.text) for cell in cells}.intersection(dates)) if dates else 0
    return sum(best) * (1 + same / (len(titles) - len(dates) or 1)) / (len(titles) or 1)


@derived_function("table")
def label_share(evidence: Evidence, _: None, labels: tuple[str, ...]) -> float:
    """The share of these texts that are among the first three values of some row, give or take a word."""
    texts = {cell.text for row in evidence.table.text_rows[:_LABEL_ROWS] for cell in row.filled[:3]}
    return label_share_in(labels, texts, evidence.settings)


@derived_function("table")
def name_likeness(evidence: Evidence, _: None, name: str) -> float:
    """How nearly this is its caption, label, heading, a title row or a line above, from 0 to 1. Numbers aside."""
    wanted = _name_words(name, evidence.settings)
    return max(likeness(wanted, _name_words(text, evidence.settings)) for text in _names(evidence))


def _name_words(text: str, settings: Settings) -> WordSet:
    return frozenset(word for word in words_in(text, settings) if not word[0].isdigit())


def _names(evidence: Evidence) -> Iterator[str]:
    place = evidence.table.place
    yield from (place.caption, place.figure_caption, place.aria_label, place.attribute("summary"), place.heading)
    yield from (row.text for row in evidence.table.text_rows[:3] if row.values == 1)
    # The lines above a table right before this one may be about both. Those above any other are that table's.
    nearest = place.before.at(0)
    lines = place.before.past_tables() if nearest and nearest.tag == "table" else map(place.before.at, count())
    for line in islice(lines, _NAMING_LINES):
        if line is None or line.tag == "table":
            break
        yield line.text
        if line.heading:
            break
