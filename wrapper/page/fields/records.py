"""A record, be it a whole page or one of many on it, and the values that addresses give in it."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice, takewhile
from typing import NamedTuple, TypeVar

from turbohtml import Element, Node, Text

from wrapper.lazy import lazy
from wrapper.model.fields import Address, Field, Finding, Template, Value, letters
from wrapper.model.text import folded
from wrapper.page.fields.labels import (
    COLON,
    LONGEST_LABEL,
    Labelled,
    LabelNode,
    after_label,
    inline_labels_in,
    label_in,
    labels_in,
    labels_named,
    list_under,
    texts_in,
)
from wrapper.page.fields.metadata import Metadata, linked_data, meta_elements, microdata
from wrapper.page.page import Page
from wrapper.page.pieces import collapse
from wrapper.page.queries import attribute_of, common_ancestor, outermost, selector_setting
from wrapper.page.text import read_text
from wrapper.values.words import any_phrase

_WHOLE_PAGE = Template(())
_MOST_ASIDES = 10
_WEB = ("http:", "https:")
_FROM_THE_END = re.compile(r"(?<=\)):nth-last-of-type\(\d+\)$")
_ADDRESS_KEYS = ("url", "image", "contentUrl", "thumbnailUrl")
N = TypeVar("N", bound=Node)


class FoundText(NamedTuple):
    text: str
    origin: Element | None = None


class PageReader:
    """Reads one page, and caches what all its records share."""

    def __init__(self, page: Page, unfolded: Iterable[Node | None] = ()) -> None:
        """`unfolded` elements count as shown."""
        self.page = page
        self._asides, self._fillers, self.struck_out, self.badges = (
            selector_setting(one, page.settings) for one in ("asides", "fillers", "struck_out", "badges")
        )
        self.quotations = selector_setting("quotations", page.settings)
        self._texts: dict[tuple[Element, str], str] = {}
        self._shown: dict[Node | None, bool] = dict.fromkeys([page.document, None, *unfolded], True)

    def records(self, template: Template = _WHOLE_PAGE) -> list["Record"]:
        """Return the page as one record, or a record for each match of `each`.

        Matches in asides count only if all the shown ones are in asides, and hidden matches only if none is shown.
        """
        document = self.page.document
        if not template.each:
            parts = list(outermost(filter(self.is_shown, document.select(template.within)))) if template.within else []
            parts = parts if len(parts) == 1 else [one for one in parts if one.select_one("h1")][:1]
            return [Record(self, parts or document.select(":root"), is_page=True)]
        matches = document.select(template.each)
        matches = [one for one in matches if not one.closest(self._fillers)] or matches
        shown = list(filter(self.is_shown, matches))
        firsts = with_replies([one for one in shown if not self.is_aside(one)] or shown or matches, self.quotations)
        reader = self if shown else PageReader(self.page, {one.parent for one in firsts} | {*firsts})
        return [
            Record(reader, [one, *(_run_after(one, firsts) if template.with_siblings else ())], replies)
            for one, replies in firsts.items()
        ]

    @lazy
    def linked_data(self) -> Metadata:
        return linked_data(self.page)

    @lazy
    def microdata(self) -> Metadata:
        return microdata(self.page)

    @lazy
    def meta_elements(self) -> Metadata:
        return meta_elements(self.page)

    def at_key(self, key: str) -> list[str]:
        linked = self.linked_data.get(key) or self.linked_data.get(f"{key}.url")  # a picture may be an object
        texts = linked or self.meta_elements.get(key) or self.microdata.get(key, [])
        is_address = key.replace(":", ".").rpartition(".")[2] in _ADDRESS_KEYS
        return [self.page.link(one) if is_address or one.startswith(_WEB) else one for one in texts]

    def is_shown(self, element: Element) -> bool:
        unknown = list(takewhile(lambda one: one not in self._shown, (element, *element.ancestors)))
        for one in reversed(unknown):
            style = self.page.styles.text_style(one, one.tag) if type(one) is Element else None
            # Pages hide their whole body until a script has run.
            is_hidden = style is not None and style.removed and not one.matches("html,body")
            self._shown[one] = self._shown[one.parent] and not is_hidden
        return self._shown[element]

    def is_aside(self, element: Element) -> bool:
        aside = element.closest(f"{self._asides},{self._fillers}")
        if aside is not None and aside not in self._around_heading:
            return True
        return bool(self._headed_aside) and not self._headed_aside.isdisjoint((element, *element.ancestors))

    @lazy
    def _headed_aside(self) -> set[Node]:
        """The lists under headings such as `Similar jobs`."""
        is_aside = any_phrase(self.page.settings.aside_headings).search
        headings = self.page.document.select("h2,h3,h4")
        named = (one for one in headings if is_aside(collapse(one.text)[:LONGEST_LABEL]))
        plain = islice((one for one in named if not one.matches("a *,:has(a[href])")), _MOST_ASIDES)
        return set[Node]().union(*map(list_under, plain)) - self._around_heading

    @lazy
    def _around_heading(self) -> set[Node]:
        """The elements that are never asides, since a class such as `has-related` may be set around all the content."""
        return {one for top in self.page.document.select("body,main,h1") for one in (top, *top.ancestors)}

    def text_of(self, element: Element, without: str = "") -> str:
        if (element, without) not in self._texts:
            self._texts[element, without] = self.text_of_nodes(element, without)
        return self._texts[element, without]

    def text_of_nodes(self, nodes: Iterable[Node], without: str) -> str:
        text = read_text(self.page, _pruned(nodes, without) if without else nodes).text
        self.page.budget.spend_nested(len(text))
        return text


class Record:
    def __init__(
        self,
        reader: PageReader,
        elements: Sequence[Element],
        replies: Set[Element] = frozenset(),
        *,
        is_page: bool = False,
    ) -> None:
        """`replies` are the records inside it, whose values are not its own."""
        self.reader = reader
        self.elements = elements
        self.is_page = is_page
        self._replies = replies
        self._own: dict[Element, bool] = {}
        self._selected: dict[str, list[Element]] = {}

    def find(self, field: Field) -> Finding:
        values = ((address, self.value_at(address, is_list=field.is_list)) for address in field.addresses)
        return Finding(
            field, [value if value.text or value.rival else self._near_miss(address) for address, value in values]
        )

    def _near_miss(self, address: Address) -> Value:
        is_label = address.kind in ("after", "before")
        # A label that stands in several of the parts that are left out may be the record's own in one of them.
        rival = self.value_at(address._replace(outside="")).rival if is_label and address.outside else ""
        near_label = self._near_label(address.target) if is_label else ""
        return Value(rival=rival, near_label=near_label, misfit=self._misfit(address))

    def value_at(self, address: Address, *, is_list: bool = False) -> Value:
        """Return the value at an address.

        If a single value is wanted and the address fits several that differ, any may belong to something else. The
        second is then the `rival`, and the first is given only if the two are siblings.
        """
        items = self.items_at(address, is_list=is_list)
        if (first := next(items, None)) is None:
            return Value()
        if address.first:
            return Value(*first)
        if is_list or address.all:
            texts = [first.text, *(item.text for item in items)]
            return Value("\n".join([one.replace("\n", " ") for one in texts] if is_list else texts), first.origin)
        own = letters(first.text)
        other = next((item for item in items if letters(item.text) != own), None)
        if other is None:
            return Value(*first)
        parents = {one.origin and one.origin.parent for one in (first, other)}
        is_row = not address.matching and len(parents) == 1
        return Value(*first, other.text) if is_row else Value(rival=other.text)

    def items_at(self, address: Address, *, is_list: bool = False) -> Iterator[FoundText]:
        for text, origin in self._matches(address, is_whole=is_list or address.all):
            if address.outside and origin is not None and origin.closest(address.outside):
                continue
            for piece in address.separator.split(text) if address.separator else [text]:
                pattern = address.matching
                parts = (one[min(1, pattern.groups)] for one in pattern.finditer(piece or "")) if pattern else [piece]
                yield from (FoundText(part.strip(), origin) for part in parts if part and part.strip())

    def is_own(self, element: Element) -> bool:
        """Tell whether the element is shown, not struck out, and in no part of the page about other things."""
        if element not in self._own:
            reader = self.reader
            is_apart = (self.is_page and reader.is_aside(element)) or element.closest(reader.struck_out) is not None
            self._own[element] = not is_apart and reader.is_shown(element)
        return self._own[element]

    def select(self, selector: str) -> list[Element]:
        if selector not in self._selected:
            self._selected[selector] = self._outside_replies(_select(self.elements, selector))
        return self._selected[selector]

    @lazy
    def labels(self) -> Mapping[str, list[Text]]:
        return self._own_labels(labels_in(self.elements))

    @lazy
    def _inline_labels(self) -> Mapping[str, list[Text]]:
        return self._own_labels(inline_labels_in(self.elements))

    def _own_labels(self, labels: Mapping[str, list[Text]]) -> Mapping[str, list[Text]]:
        return {name: self._outside_replies(own) for name, own in labels.items()} if self._replies else labels

    def labelled(self, label: LabelNode, *, alike: bool = False) -> Labelled:
        return Labelled(label, self.elements, self.reader.page.settings, alike=alike)

    def _outside_replies(self, nodes: list[N]) -> list[N]:
        return [one for one in nodes if self._replies.isdisjoint((one, *one.ancestors))] if self._replies else nodes

    def _misfit(self, address: Address) -> str:
        """Return the text at an address that would fit but for its pattern, `take`, its siblings or `struck_out`."""
        if address.matching_name or (address.matching and address.matching.pattern.startswith("^")):
            return self.value_at(address._replace(matching=None, matching_name="")).text
        if address.take and not address.attribute:
            return self.value_at(address._replace(take="", matching=None)).text
        place = _FROM_THE_END.sub("", address.target)
        if place != address.target:
            return self.value_at(address._replace(target=place)).text
        matches = self.select(place)[:1] if address.kind == "at" and not address.matching else ()
        return next((collapse(one.text) for one in matches if one.closest(self.reader.struck_out)), "")

    def _near_label(self, label: str) -> str:
        if (wanted := folded(label)) in self.labels:
            return ""
        texts = (own[0] for name, own in self.labels.items() if name.startswith(wanted) or name.endswith(wanted))
        near = (one for one in texts if wanted in map(folded, _without_a_word(label_in(one))))
        labels = ((one, self.labelled(one)) for one in near)
        found = (one for one, own in labels if (own.strength or own.preceding()) and self.is_own(own.around))
        return next(map(label_in, found), "")

    def _matches(self, address: Address, *, is_whole: bool) -> Iterator[FoundText]:
        reader = self.reader
        if address.kind == "key":
            yield from map(FoundText, reader.at_key(address.target))
        elif address.kind == "at":
            yield from self._read(self.select(address.target), address)
        else:
            texts = self._inline_labels if address.inline else self.labels
            nodes = labels_named(address.target, texts, reader.page.settings)
            named = (self.labelled(node, alike=address.alike) for node in nodes)
            seen = [label for label in named if address.anywhere or self.is_own(label.around)]
            # The same word may also stand in a sentence, a heading or a link.
            for strength in sorted({label.strength for label in seen} - {0}, reverse=True) or [0]:
                labels = (label for label in seen if label.strength == strength)
                items = (item for label in labels for item in self._beside(label, address, is_whole) if item.text)
                if first := next(items, None):
                    yield first
                    yield from items
                    return

    def _beside(self, label: Labelled, address: Address, is_whole: bool) -> Iterator[FoundText]:
        if address.kind == "after":
            nodes = list(label.region()) if is_whole or address.take else label.first_value(self.reader.page)
        else:
            nodes = label.below() if address.kind == "under" else label.preceding()
        elements = [node for node in nodes if type(node) is Element]
        if address.take or address.attribute:
            yield from self._read(_select(elements, address.take) if address.take else elements, address)
        elif not is_whole and elements[1:] and all(one.tag == "dd" for one in elements):
            yield from self._read(elements, address)
        elif text := self.reader.text_of_nodes(nodes, self._left_out(address)):
            if not label.is_inline or address.kind != "after":
                text = text.lstrip(":： \n")
            elif address.inline:
                text = after_label(text, address.target, self.reader.page.settings)
            else:
                text = COLON.split(text, 1)[-1]
            yield FoundText(text, elements[0] if len(nodes) == len(elements) == 1 else label.around)

    def _left_out(self, address: Address, *further: str) -> str:
        unread = () if address.anywhere else (self.reader.struck_out, *further)
        return ",".join(filter(None, [address.without, *unread]))

    def _read(self, elements: list[Element], address: Address) -> Iterator[FoundText]:
        reader = self.reader
        if address.attribute:
            for element in elements:
                text = attribute_of(reader.page, element, address.attribute)
                if address.anywhere or not (self.is_page and reader.is_aside(element)):
                    yield FoundText(reader.page.link(text) if text.startswith(_WEB) else text, element)
            return
        for element in outermost(elements if address.anywhere else filter(self.is_own, elements)):
            text = reader.text_of(element, self._left_out(address, reader.badges))
            text = text or reader.text_of(element, self._left_out(address))  # a badge is never all of a heading
            yield FoundText(
                text or (collapse(element.text) if address.anywhere and not address.without else ""), element
            )


def signs_of_record(element: Element) -> tuple[bool, bool]:
    """Tell whether an element has a digit, and whether it has a link. A row of titles seldom has either."""
    return any(map(str.isdigit, element.text)), element.select_one("a[href]") is not None


def _without_a_word(label: str) -> tuple[str, str]:
    return label.partition(" ")[2], label.rpartition(" ")[0]


def _select(elements: Iterable[Element], selector: str) -> list[Element]:
    """Return the matches among the elements and their descendants."""
    matches = []
    for top in elements:
        if top.matches(selector):
            matches.append(top)
        matches += top.select(selector)
    return matches


def _run_after(first: Element, firsts: Container[Element]) -> Iterator[Element]:
    siblings = (one for one in first.next_siblings if type(one) is Element)
    return takewhile(lambda one: one not in firsts, siblings)


def _pruned(nodes: Iterable[Node], without: str) -> Iterator[Node]:
    """Yield the nodes without those that match `without`. A node that holds a match is replaced by its children."""
    waiting = list(nodes)[::-1]
    while waiting:
        node = waiting.pop()
        if type(node) is not Element or not (node.matches(without) or node.select_one(without)):
            yield node
        else:
            children = [] if node.matches(without) else list(node)[::-1]
            waiting += [Text(" "), *children, Text(" ")]


def with_replies(matches: Iterable[Element], quotations: str) -> dict[Element, set[Element]]:
    """Return the matches that are records, in the order of the page, each with the records right inside it.

    Records are nested as replies are in the comment that they answer.
    """
    replies: dict[Element, set[Element]] = {}
    around: list[Element] = []
    for one in matches:
        while around and around[-1] not in one.ancestors:
            around.pop()
        if around and not is_reply(one, around[-1], quotations):
            continue
        if around:
            replies[around[-1]].add(one)
        replies[one] = set()
        around.append(one)
    return replies


def is_reply(inner: Element, outer: Element, quotations: str) -> bool:
    """Tell whether `inner` begins as `outer` does: with two texts of different classes, such as a name and a date."""
    if inner.tag != outer.tag or inner.closest(quotations) != outer.closest(quotations):
        return False
    texts = list(islice(texts_in([outer]), 2))
    sorts = [_nearest_class(text, outer) for text in texts]
    if len(set(sorts)) < 2 or inner in texts[-1].ancestors:
        return False
    return sorts == [_nearest_class(text, inner) for text in islice(texts_in([inner]), 2)]


def _nearest_class(text: Text, record: Element) -> str:
    """Return the nearest class around a text, or else its tag."""
    around = takewhile(lambda one: one != record, text.ancestors)
    classes = (name for one in around if type(one) is Element for name in (one.attr("class") or "").split())
    return next(classes, common_ancestor(text).tag)
