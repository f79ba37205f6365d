"""Find where on a page a given text occurs."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import accumulate, islice
from typing import NamedTuple
from urllib.parse import unquote

from turbohtml import Element, Text

from wrapper.lazy import lazy
from wrapper.model.fields import letters
from wrapper.page.fields.labels import texts_in
from wrapper.page.fields.records import Record
from wrapper.page.pieces import collapse
from wrapper.page.queries import attribute_of, common_ancestor

_MOST_OCCURRENCES = 2000
_LONGEST_ATTRIBUTE = 2000
_WORD = re.compile(r"[^\W\d_]{4,}|[A-Z][^\W\d_]{2}")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_\u0e00-\U0010ffff]+|[^\W_]")
"""A number, a word, or one letter of a script that may put no spaces between its words."""


def words_in(text: str) -> list[str]:
    """Return the words that are too long to be in two texts by chance."""
    return _WORD.findall(text)


class Occurrence(NamedTuple):
    """One occurrence of a value among the texts of a record."""

    element: Element
    """The smallest element that holds all of it."""
    texts: Sequence[Text]
    is_whole: bool
    """Whether it starts where a text node does, and ends where one does."""
    is_own: bool
    """Whether it is shown, not struck out and not in an aside. See `Record.is_own`."""

    @property
    def is_alone(self) -> bool:
        """Whether its element has no other text."""
        return len(list(islice(texts_in([self.element]), len(self.texts) + 1))) == len(self.texts)


class Places:
    """The texts of a record, to be searched by their letters and digits."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self._texts = list(texts_in(record.elements))

    def of(self, value: str, *, anywhere: bool = False) -> list[Occurrence]:
        """Return the occurrences of a value, those that are whole texts first.

        Those that are hidden or in an aside count only if there is no other, or with `anywhere`.
        """
        has_letters = letters(value).isalnum()
        places = [] if anywhere else self._own.find(value, has_letters) or self._seen.find(value, has_letters)
        places = places or self._all.find(value, has_letters)
        is_own = self.record.is_own
        found = (
            Occurrence(around := common_ancestor(own[0], own[-1]), own, whole, is_own(around)) for own, whole in places
        )
        return sorted(found, key=lambda place: not place.is_whole)

    @lazy
    def heading_words(self) -> set[str]:
        return {word for text in self._heading_texts for word in words_in(text.data)}

    def distance(self, place: Occurrence) -> int:
        """Return how many letters and digits lie between a place and the heading, or else the record's start."""
        start = self._offsets[self._heading_texts[0]] if self._heading_texts else 0
        return abs(self._offsets[place.texts[0]] - start)

    def shows(self, value: str) -> bool:
        """Tell whether a text has the value exactly as written, and not as a part of a longer number."""
        exact = re.compile(rf"(?<!\d){re.escape(value)}(?!\d)")
        return any(exact.search(text.data) for text in self._texts)

    def has(self, value: str) -> bool:
        """Tell whether the value is in a text or an attribute, or in the metadata if the record is a page."""
        if self.of(value) or any(self.attributes_with(value)):
            return True
        linked = self.record.reader.linked_data.values() if self.record.is_page else ()
        return any(letters(value) in letters(text) for texts in linked for text in texts)

    def as_link(self, value: str) -> str:
        """Return the whole address if the value is that of a link or a picture, and else the value."""
        page = self.record.reader.page
        targets = (attribute_of(page, one, name) for name in ("href", "src") for one in self.record.select(f"[{name}]"))
        is_text = " " in value or any(place.is_whole for place in self.of(value))
        wanted = unquote(page.link(value))
        return value if is_text else next((one for one in targets if unquote(one) == wanted), value)

    def attributes_with(self, value: str) -> Iterator[tuple[Element, str]]:
        """Yield each element with the name of an attribute that holds the value, the equal ones first."""
        wanted = letters(value)
        for is_equal in (True, False):
            yield from (pair for pair, own in self._attributes if wanted in own and (wanted == own) == is_equal)

    def nearest(self, value: str) -> str:
        """Return the text that is most like the value, if any is."""
        lines = self.record.reader.text_of_nodes(self.record.elements, "").split("\n")
        links = (attribute_of(self.record.reader.page, one, "href") for one in self.record.select("a[href]"))
        texts = {text.casefold(): text for text in (*links, *lines, *(collapse(one.data) for one in self._texts))}
        return next((texts[one] for one in get_close_matches(value.casefold()[:300], texts, 1, 0.4)), "")

    @lazy
    def _heading_texts(self) -> list[Text]:
        headings = (list(texts_in([one])) for one in self.record.select("h1") if self.record.is_own(one))
        return next((texts for texts in headings if texts and texts[0] in self._offsets), [])

    @lazy
    def _offsets(self) -> dict[Text, int]:
        lengths = (len(letters(text.data)) for text in self._texts)
        return dict(zip(self._texts, accumulate(lengths, initial=0), strict=False))

    @lazy
    def _own(self) -> "_Index":
        is_own = self.record.is_own
        return _Index([text for text in self._texts if type(parent := text.parent) is Element and is_own(parent)])

    @lazy
    def _seen(self) -> "_Index":
        """The own texts without those for screen readers, which may interrupt what a user sees as one value."""
        style_of = self.record.reader.page.styles.text_style
        return _Index([text for text in self._own.texts if not style_of(one := common_ancestor(text), one.tag).spoken])

    @lazy
    def _all(self) -> "_Index":
        return _Index(self._texts)

    @lazy
    def _attributes(self) -> list[tuple[tuple[Element, str], str]]:
        page, elements = self.record.reader.page, self.record.select("*")
        pairs = (
            (one, name) for one in elements for name in one.attrs if len(one.attr(name) or "") < _LONGEST_ATTRIBUTE
        )
        return [(pair, letters(attribute_of(page, *pair))) for pair in pairs if pair[1] != "style"]


class _Index:
    def __init__(self, texts: list[Text]) -> None:
        self.texts = texts
        keyed = [(text, own) for text in texts if (own := letters(text.data)).isalnum()]
        self._texts = [text for text, _ in keyed]
        self._letters = "".join([own for _, own in keyed])
        self._starts = [0, *accumulate(len(own) for _, own in keyed)]
        self._edges: dict[int, set[int]] = {}

    def find(self, value: str, has_letters: bool) -> list[tuple[Sequence[Text], bool]]:
        """Return the texts of each occurrence, and if it is whole. One inside a word or a number is a last resort."""
        wanted, starts = letters(value), self._starts
        if not has_letters:
            return [([text], letters(text.data) == wanted) for text in self.texts if value.strip() in text.data]
        found: list[tuple[Sequence[Text], bool]] = []
        anywhere = list(islice(self._occurrences(wanted), _MOST_OCCURRENCES))
        for start in [one for one in anywhere if self._is_edge(one) and self._is_edge(one + len(wanted))] or anywhere:
            first, last = bisect_right(starts, start) - 1, bisect_right(starts, start + len(wanted) - 1)
            found.append((self._texts[first:last], (starts[first], starts[last]) == (start, start + len(wanted))))
        return found

    def _is_edge(self, place: int) -> bool:
        """Tell whether a word or a number starts or ends at this place in the letters."""
        at = bisect_right(self._starts, place) - 1
        if not (inside := place - self._starts[at]):
            return True
        if at not in self._edges:
            self._edges[at] = set(accumulate(len(letters(one)) for one in _TOKEN.findall(self._texts[at].data)))
        return inside in self._edges[at]

    def _occurrences(self, wanted: str) -> Iterator[int]:
        start = -1
        while (start := self._letters.find(wanted, start + 1)) >= 0:
            yield start
