"""Facts about a column that may be one which a rule names, and about a table that may be the expected one."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable
from statistics import median

from wrapper.facts.content import DATED, YEAR, text_marks
from wrapper.facts.likeness import WordSet, label_share_in, likeness, listed_words, weighty_words, words_in
from wrapper.facts.registry import FactSet, fact, given
from wrapper.lazy import lazy
from wrapper.model.draft import is_generated_title
from wrapper.model.text import folded
from wrapper.settings import Settings
from wrapper.values.figures import figure_in, first_number
from wrapper.values.statements import read_statement
from wrapper.values.words import words_of

_VALUES_MEASURED = 500
_LONGEST_DATE = 30
_LONGEST_FIGURE = 200
_ASIDE = re.compile(r"(?<=\d%).*|(?<=\d)[^\d(]{0,12}\(.*", re.DOTALL)
"""What may follow a number without changing its kind, as in `12 (+3)`."""


class Profile:
    """A column's title and values: on the page, or as a rule remembers them."""

    def __init__(self, title: str, values: Iterable[str], settings: Settings) -> None:
        self.title = "" if is_generated_title(title) else title
        self.written = title
        self.settings = settings
        self._values = values

    @lazy
    def words(self) -> WordSet:
        return words_in(self.title, self.settings)

    @lazy
    def weighty(self) -> WordSet:
        return weighty_words(self.title, self.settings)

    @lazy
    def values(self) -> list[str]:
        missing = self.settings.missing_marks
        values = [text for text in self._values if text not in missing and any(map(str.isalnum, text))]
        return values[:: len(values) // _VALUES_MEASURED + 1]

    @lazy
    def kinds(self) -> Counter[str]:
        return Counter(map(self.kind_of, self.values))

    @lazy
    def kind(self) -> str:
        """That of most values: number, percent, date or text. Nothing if there are no values."""
        return next((kind for kind, _ in self.kinds.most_common(1)), "")

    @lazy
    def size(self) -> float:
        """The middle one of its numbers, or of the lengths of its texts."""
        if self.kind not in ("number", "percent"):
            return median(map(len, self.values or [""]))
        return median([abs(size) for size in map(first_number, self.values) if not math.isnan(size)] or [0])

    def kind_of(self, text: str) -> str:
        if len(text) <= _LONGEST_DATE and text_marks(self.settings)[text] & (DATED | YEAR) == DATED:
            return "date"
        figure = figure_in(_ASIDE.sub("", text[:_LONGEST_FIGURE]))
        return "text" if not figure else "percent" if figure.is_percent else "number"


class MatchFacts(FactSet):
    """A line of a `columns` rule whose title the table lacks, and a column that no line names."""

    scope = "match"
    number: int = given(int, "The column's place in the table, from 1.")
    is_optional: bool = given(bool, "The line says `optional`.")
    are_labels: bool = given(bool, "Each is the first column of text: one in the rule, the other in the table.")
    has_twin: bool = given(bool, "Another title of the rule or the table differs from its own only in marks or dates.")
    same_place: bool = given(bool, "The table is as wide as the rule, and the column stands where the line does.")
    same_width: bool = given(bool, "The table has as many columns as the rule names.")

    def __init__(self, wanted: Profile, found: Profile, number: int, **circumstances: bool) -> None:
        self._wanted, self._found = wanted, found
        self.number = number
        vars(self).update(circumstances)

    @fact
    def wanted(self) -> str:
        """The title in the rule, or nothing if that is a generated one such as `attribute_1`."""
        return self._wanted.title

    @fact
    def title(self) -> str:
        """The title in the table, or nothing if the page gives none."""
        return self._found.title

    @fact
    def same_title(self) -> bool:
        """The titles are equal, as two generated ones are for columns in the same place."""
        return folded(self._wanted.written) == folded(self._found.written)

    @fact
    def same_words(self) -> bool:
        """Both have titles, which differ only in marks, dates, case, accents, plurals and the order of words."""
        return bool(self.wanted and self.title) and self._wanted.words == self._found.words

    @fact
    def likeness(self) -> float:
        """How many words the titles share, from 0 to 1. The `plain_words` do not count."""
        return likeness(self._wanted.weighty, self._found.weighty)

    @fact
    def has_all_words(self) -> bool:
        """One title has all the words of the other. The `plain_words` do not count."""
        one, other = self._wanted.weighty, self._found.weighty
        return bool(one and other) and (one <= other or other <= one)

    @fact
    def is_plain(self) -> bool:
        """One of the titles has only `plain_words`, as `Count` has."""
        plain = listed_words(self._found.settings.plain_words)
        return any(one.words and one.words <= plain for one in (self._wanted, self._found))

    @fact
    def changes_meaning(self) -> bool:
        """Only one of the titles has one of the `telling_words`, or they state other scales."""
        settings = self._found.settings
        if (self._wanted.words ^ self._found.words) & listed_words(settings.telling_words):
            return True
        one, other = (read_statement(title, words_of(settings)) for title in (self.wanted, self.title))
        return all(own.scale or own.unit for own in (one, other)) and one.scale != other.scale

    @fact
    def kind(self) -> str:
        """What most of the column's values are: number, percent, date or text. Nothing if it has none."""
        return self._found.kind

    @fact
    def wanted_kind(self) -> str:
        """As `match.kind`, for the values after `like`."""
        return self._wanted.kind

    @fact
    def kind_share(self) -> float:
        """The share of the column's values that are of the wanted kind. 1 if either has no values."""
        kinds = self._found.kinds
        return kinds[self.wanted_kind] / kinds.total() if self.wanted_kind and kinds else 1

    @fact
    def size_ratio(self) -> float:
        """How many times larger the values of one are than those of the other: their numbers, or else their texts."""
        smaller, larger = sorted([self._wanted.size + 1, self._found.size + 1])
        return larger / smaller

    @fact
    def value_share(self) -> float:
        """The share of the values after `like` that the column has, give or take a word."""
        return label_share_in(tuple(self._wanted.values), set(self._found.values), self._found.settings)


class CandidateFacts(FactSet):
    """A table that passes the condition of a rule which says `expect one`, after it is shaped."""

    scope = "candidate"
    number: int = given(int, "The table's place among those of the page, from 1.")
    signs: int = given(int, "How many of the rule's signs and hints hold.")
    failed_signs: int = given(int, "How many of its signs do not hold. Hints do not count.")
    column_share: float = given(float, "The share of the columns to keep that it has. 1 if no rule names any.")
    required: int = given(int, "How many of the columns to keep are not optional.")
    missing: int = given(int, "How many of those it lacks.")
    same_titles: int = given(int, "How many it has under a title that the `columns` rule gives.")
    changed_titles: int = given(int, "How many it has under another title, which a `match` rule has accepted.")

    def __init__(self, **measured: float) -> None:
        vars(self).update(measured)
