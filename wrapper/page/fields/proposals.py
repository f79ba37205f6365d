"""Propose addresses that may lead to a given value, each with a cost. The caller tests whether they do."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile

from turbohtml import Element, Node, Text

from wrapper.model.fields import Address, letters
from wrapper.page.fields.labels import COLON, LONGEST_LABEL, LabelNode, is_remark, label_in, later_labels, texts_in
from wrapper.page.fields.metadata import Metadata
from wrapper.page.fields.places import Occurrence, Places, words_in
from wrapper.page.fields.selectors import NAMED_BONUS, STABLE_COST, SelectorWriter, share_of_words, tag_of
from wrapper.page.queries import common_ancestor

Proposal = tuple[float, Address]

_MOST_PLACES, _MOST_RANKED = 8, 200
_UNNAMED = 1.6
"""The cost of a place whose label lacks the words of the field's name, where another place has them all."""
_UNNAMED_KEY = 2.4
"""The same for a key with a small number. It is too much for a fallback, which would give another field's value."""
_FAR, _NEAR = 0.35, 300
"""The cost of each doubling of a place's distance from the heading, and the distance in letters that is near."""
_PART = 1.0
"""The cost of a place that is only a part of a text."""
_UNIQUE = 60
"""A longer text, like a list, is the same value wherever it stands."""
_MOST_WRAPPERS = 4
_LEVELS_TO_LABEL, _SIBLINGS_TO_LABEL = 5, 6
_FURTHER = 0.5
"""The cost of each nearer text that could be the label."""
_WITH_COLON = 0.7
_UNMARKED = 2.6
"""The cost of a label that nothing marks as one."""
_SHARED_WORD = 1.2
"""The cost of a marked label with a word of the page's heading."""
_WIDEST_ROW = 30
_NAMED = 1.1
_MOST_TEXTS = 5
_SHORT = 4
_VALUE_OF_LABEL = "th + td, dt + dd, tr + tr > td:nth-child(2):last-child"
_NUMBER = re.compile(r"(?<![\w-])\d")
_SMALL_NUMBER = re.compile(r"\d\d?(?: ?[^\W\d]+)?$")
_LABEL_TAGS = "th,dt,label,b,strong,h2,h3,h4,h5,h6,[class*=label i],[class*=title i],[class*=head i],[class*=key i]"


class Proposer:
    def __init__(self, places: Places, field: str, values: Sequence[str] = ()) -> None:
        """`values` are the values of all the record's fields."""
        self._field = field
        self._values = [letters(value) for value in values]
        self._headings = [letters(heading.text) for heading in places.record.select("h1")]
        self._places, self._record = places, places.record
        self._selectors = SelectorWriter(places.record.reader.page.settings, places.record.elements, field)

    def addresses(self, items: Sequence[str], *, is_list: bool) -> Iterator[Proposal]:
        """Yield addresses for a value, or for a list by its first and last items. A single value is one item."""
        if items[1:] or len(items[0]) > _UNIQUE:
            found = (self._places.of(item)[:_MOST_PLACES] for item in dict.fromkeys([items[0], items[-1]]))
            ranked = [[(0.0, place) for place in own] for own in found]
        else:
            ranked = [self._likeliest_places(items[0])]
        ends = [[place for _, place in own] for own in ranked]
        yield from self._keys(items[0], ends[0], is_list)
        # Prefer the heading: every page has one, whereas a label before the same text may belong to an offer or a link.
        is_heading = any(place.is_whole and place.element.closest("h1") for place in ends[0])
        for price, place in chain.from_iterable(ranked):
            for cost, address in self.of_place(place, is_list=is_list):
                yield price + cost + 1.2 * (is_heading and address.kind != "at"), address
        if is_list and len(ends) > 1:
            for first, last in ((first, last) for first in ends[0][:3] for last in ends[1][:3]):
                around = common_ancestor(first.element, last.element)
                yield from self.of_place(first._replace(element=around, texts=list(texts_in([around]))), is_list=True)
        if not any(place.is_whole for place in ends[0]):
            is_chance = bool(ends[0]) and _is_small_number(items[0])  # as a width or a span is
            yield from ((cost + 2 * is_chance, address) for cost, address in self._attributes(items[0], is_list))

    def _attributes(self, value: str, is_list: bool) -> Iterator[Proposal]:
        for element, name in islice(self._places.attributes_with(value), _MOST_PLACES):
            is_aside = self._record.is_page and self._record.reader.is_aside(element)
            price = 1.5 + 2 * is_aside + (name == "class")
            for cost, address in self._of_element(element, is_list):
                yield cost + price, address._replace(attribute=name, anywhere=is_aside)

    def _likeliest_places(self, value: str) -> list[tuple[float, Occurrence]]:
        """Return the places that the user most likely means, each with what it costs more than the first.

        A number or a name also stands in menus, prose and other fields, and there too it may have a good address.
        """

        def cost(place: Occurrence) -> float:
            far = _FAR * math.log2(1 + self._places.distance(place) / _NEAR)
            return far + _PART * (not place.is_whole) - _UNNAMED * self._naming(place, value)

        priced = [(cost(place), place) for place in self._places.of(value)[:_MOST_RANKED]]
        likeliest = sorted(priced, key=lambda one: one[0])[:_MOST_PLACES]
        return [(price - likeliest[0][0], place) for price, place in likeliest]

    def _naming(self, place: Occurrence, value: str) -> float:
        """Return the share of the field's name that stands in the place's own text, or in the label before it."""
        first = place.texts[0]
        around = " ".join([first.data[: LONGEST_LABEL + 20], *map(label_in, islice(self._labels_before(first), 1))])
        return share_of_words(around.casefold().replace(value.casefold(), ""), self._field)

    def of_place(self, place: Occurrence, *, is_list: bool = False) -> Iterator[Proposal]:
        for cost, address in self._of_place(place, is_list):
            yield (cost, address) if place.is_own else (cost + 1, address._replace(anywhere=True))

    def _of_place(self, place: Occurrence, is_list: bool) -> Iterator[Proposal]:
        if COLON.search((first := place.texts[0]).data) and not place.is_whole:
            yield from self._after(first)
            for name in later_labels(first.data):
                yield _WITH_COLON - self._selectors.bonus(name), Address("after", name, inline=True)
        for at, label in enumerate(self._labels_before(first)):
            yield from ((cost + _FURTHER * at, address) for cost, address in self._after(label))
        if not is_list:  # the next item would pass for its label
            yield from self._by_other_labels(place.element)
        for at, element in enumerate(self._wrappers(place.element)):
            others = self._others_in(element, place.texts) if not at or is_list else []
            for cost, address in self._of_element(element, is_list):
                yield cost, address
                yield from ((cost + price, address._replace(without=names)) for price, names in others)
        if len(place.texts) > 1 and not is_list:  # it may be some of the element's children
            inner = takewhile(lambda one: one != place.element, first.ancestors)
            for element in [one for one in inner if type(one) is Element][-2:]:
                yield from ((cost + 1, one._replace(all=True)) for cost, one in self._of_element(element, True))

    def _keys(self, value: str, places: Sequence[Occurrence], is_list: bool) -> list[Proposal]:
        """Return the keys of the metadata that have the value. A small number needs the field's name too."""
        keys = list(self._keys_with(value, is_list))
        if not keys or not _is_small_number(value):
            return keys
        shares = [share_of_words(address.target.rpartition(".")[2], self._field) for _, address in keys]
        most = max([*shares, *(self._naming(place, value) for place in places)], default=0)
        return [(cost + _UNNAMED_KEY * (most - own), one) for (cost, one), own in zip(keys, shares, strict=True)]

    def _keys_with(self, value: str, is_list: bool) -> Iterator[Proposal]:
        reader, wanted = self._record.reader, letters(value)
        sources = ((-0.2, reader.linked_data), (1.3, reader.meta_elements), (0.1, reader.microdata))
        for cost, metadata in sources if self._record.is_page else ():
            held = Counter(kind for value in self._values for kind in _types_with(value, metadata))
            for key, texts in metadata.items():
                if any(wanted in letters(text) for text in texts):
                    steps = key.split(".")
                    # The thing that has most of the values is the record. Others describe the page, or a part.
                    is_aside = len(steps) > 1 and held[steps[0]] < max(held.values(), default=0)
                    is_of_page = reader.page.settings.page_types.fullmatch(steps[0]) is not None
                    price = cost + 0.2 * len(steps) + 1.5 * is_aside + 0.4 * is_of_page + 0.8 * (len(steps) > 3)
                    # Sites write a plain list for machines less carefully than the one that they show.
                    price += 1.5 * (is_list and f"{key}.text" not in metadata and not key.endswith(".text"))
                    yield price - self._selectors.bonus(key.partition(".")[2] or key), Address("key", key)

    def _of_element(self, element: Element, is_list: bool) -> Iterator[Proposal]:
        part = 0.2 * (is_list and element.tag != "li")  # on other pages, an item may have more than this part
        yield from ((cost + part, Address("at", selector)) for cost, selector in self._selectors.of(element))
        names = self._selectors.names(element)
        for at, label in enumerate(self._labels_before(element)):
            # A named element holds only the value, whereas other pages may add remarks to the label's line.
            price = 0.5 if is_list or names[0][0] > _NAMED else -0.1
            if is_list:
                price += 0.6
            elif not self._is_all_after(label, element):
                price += 0.8
            for cost, address in self._after(label):
                yield cost + price + _FURTHER * at, address._replace(take=names[0][1])
                yield cost + max(price, 0.5) + 0.2 + _FURTHER * at, address._replace(take=tag_of(element))

    def _is_all_after(self, label: LabelNode, element: Element) -> bool:
        """Tell whether the element has the very first text after the label."""
        region = self._record.labelled(label).region()
        first = next((text for text in texts_in(region) if letters(text.data).isalnum()), None)
        return first is not None and element in first.ancestors

    def _wrappers(self, element: Element) -> Iterator[Element]:
        """Yield the element, those around it that add no text, and the first that adds some."""
        size = len(letters(element.text))
        for one in islice((element, *element.ancestors), _MOST_WRAPPERS):
            if type(one) is not Element or one.tag == "body":
                return
            yield one
            if one in self._record.elements or len(letters(one.text)) > size:
                return

    def _others_in(self, element: Element, texts: Sequence[Text]) -> list[tuple[float, str]]:
        """Return a cost and a selector for the parts of an element that hold none of the texts, if there are any."""
        holding = {one for text in texts for one in text.ancestors}
        parts = [
            part for one in (element, *element.select("*")) if one in holding for part in one if part not in holding
        ]
        others = [part for part in parts if type(part) is Element and any(letters(t.data) for t in texts_in([part]))]
        names = dict.fromkeys(self._selectors.names(other)[0][1] for other in others[:10])
        if not 0 < len(names) < 4:
            return []
        # Only the first link or bold word may be a label, and the later ones part of the value.
        is_leading = (
            [*names] == [tag_of(others[0])] and not others[1:] and not any(texts_in(others[0].previous_siblings))
        )
        return [(0.5 + 0.3 * len(names), ", ".join(names) + ":first-child" * is_leading)]

    def _labels_before(self, start: Node) -> Iterator[LabelNode]:
        """Yield the short texts that stand just before a node, or before an element around it."""
        roots = self._record.elements
        for node in islice((start, *start.ancestors), _LEVELS_TO_LABEL):
            before = (one for one in node.previous_siblings if node not in roots or one in roots)
            written = (one for one in before if any(texts_in([one])))
            yield from chain.from_iterable(map(_as_labels, islice(written, _SIBLINGS_TO_LABEL)))
            if node in roots:
                return

    def _by_other_labels(self, element: Element) -> Iterator[Proposal]:
        """Yield the addresses by a title in the row above, and by a caption that follows."""
        for cell in islice((element, *element.ancestors), _MOST_WRAPPERS):
            following = list(islice(texts_in(cell.next_siblings), 2))
            if len(following) == 1:
                for cost, address in self._after(following[0]):
                    is_unmarked = cost >= _UNMARKED - NAMED_BONUS
                    yield cost + 0.4 - 0.8 * is_unmarked, address._replace(kind="before")
            yield from self._by_title_above(cell)

    def _by_title_above(self, cell: Node) -> Iterator[Proposal]:
        if (row := cell.parent) is None or (above := next(texts_in(_rows_above(row)), None)) is None:
            return
        groups = (row.parent, row.parent and row.parent.parent)
        title_row = [one for one in above.ancestors if one.parent in groups][:1]
        for title in islice(texts_in(title_row), _WIDEST_ROW):
            if cell in (labelled := self._record.labelled(title)).below():
                is_value = type(holder := labelled.holder) is Element and holder.matches(_VALUE_OF_LABEL)
                for cost, address in self._after(title):
                    is_unmarked = cost >= _UNMARKED - NAMED_BONUS
                    yield cost + 0.1 - 0.6 * is_unmarked + 3 * is_value, address._replace(kind="under")

    def _after(self, text: LabelNode) -> Iterator[Proposal]:
        label, parent = label_in(text), common_ancestor(text)
        if len(label) > LONGEST_LABEL or not any(map(str.isalpha, label)):
            return
        if parent.closest("h1") or letters(label) in (*self._values, *self._headings):  # it is this record's own
            return
        labelled = self._record.labelled(text)
        holder, has_colon = labelled.holder, labelled.has_colon
        is_marked = (marking := parent.closest(_LABEL_TAGS)) is not None and holder in (marking, *marking.ancestors)
        is_cell = type(holder) is Element and holder.tag == "td"
        cost = _WITH_COLON if has_colon else 1.0 if is_marked or is_cell else _UNMARKED
        alike = cost == _UNMARKED and labelled.takes_turns and bool(self._selectors.bonus(label))
        if type(holder) is not Element or holder.tag not in ("th", "dt"):
            # A long text, a link, or one with a number is more likely another value than a label.
            cost += 0.5 * max(0, len(label.split()) - 3) + parent.matches("a[href]") * (1 if has_colon else 3)
            cost += type(text) is Element
        # `By Ann Lee` changes with the author, and `Hardcover:` with the heading that has that word too.
        is_shared = not (self._places.heading_words.isdisjoint(words_in(label)) or self._selectors.bonus(label))
        if has_colon or is_marked:
            cost += _SHARED_WORD * is_shared
        elif is_shared or any(value in letters(label) for value in self._values if len(value) > _SHORT):
            cost += 3
        if (number := _NUMBER.search(label)) and not has_colon:
            cost += 1.5 if any(map(str.isalpha, label[: number.start()])) else 3
        yield cost - self._selectors.bonus(label), Address("after", label, alike=alike)

    def parts_apart(self, own: Element, others: Sequence[Element]) -> Iterator[tuple[float, str]]:
        """Yield selectors for a part of the page that holds all these other elements, but not this one."""
        around = common_ancestor(*others)
        parts = takewhile(lambda one: one != own and one not in own.ancestors, (around, *around.ancestors))
        names = (named for part in parts if type(part) is Element for named in self._selectors.names(part)[:2])
        yield from ((cost, name) for cost, name in names if cost < STABLE_COST and not own.closest(name))


def _is_small_number(value: str) -> bool:
    """Tell whether the value is one that other fields and attributes often have too."""
    return _SMALL_NUMBER.match(value) is not None


def _as_labels(node: Node) -> Iterator[LabelNode]:
    """Yield what in a node may be a label: its only text with words, and the element around a few marked texts.

    Remarks do not count as texts with words.
    """
    texts = list(islice(texts_in([node]), _MOST_TEXTS + 1))
    if texts[_MOST_TEXTS:]:
        return
    worded = [text for text in texts if letters(text.data).isalnum()]
    if len(own := [text for text in worded if text == texts[0] or not is_remark(common_ancestor(text))]) == 1:
        yield own[0]
    around = common_ancestor(texts[0], texts[-1])
    if worded[1:] and around.matches(f"{_LABEL_TAGS},td:first-child") and not COLON.search(around.text.strip()[:-1]):
        yield around


def _rows_above(row: Node) -> list[Node]:
    """Return what comes before a row, the nearest first: its siblings, or else the head of its table."""
    return [*row.previous_siblings, *(row.parent.previous_siblings if row.parent else ())][:6]


def _types_with(value: str, metadata: Metadata) -> set[str]:
    return {key.partition(".")[0] for key, texts in metadata.items() if value in map(letters, texts)}
