"""CSS selectors that reach an element, each with a cost: how likely it is to fail on another page of the site."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from turbohtml import Element

from wrapper.model.fields import letters
from wrapper.page.queries import selector_setting
from wrapper.settings import Settings

Priced = tuple[float, str]

POSITION = 3.0
"""The cost of counting elements, which gives a neighbour's value as soon as one is missing."""
STABLE_COST = 1.8
"""A name that costs less than this is likely to be on the site's other pages too."""
NAMED_BONUS = 0.6
"""The cost taken off a name or a label that has a word of the field's name."""

_NAME = re.compile(r"-?[^\W\d][\w-]*")
_PLAIN_VALUE = re.compile(r"[\w .:/-]{1,60}")
_WORDS = re.compile(r"[^\W\d_]{3,}")
_NAMING_ATTRIBUTES = re.compile(
    r"itemprop|itemtype|property|role|headers|data-(?:test|qa|cy|auto|label|field|th).*|rel"
)
# What stays of a name such as `Recipe_title__3xYz9` or `post-1234` when the tool that made it runs again.
_STEM = re.compile(
    r"(?![a-z]{2,3}-)[A-Za-z][A-Za-z_-]{4,}?(?:(?:__|--|[_-])(?=[\w-]{5,8}$)(?=.*[\dA-Z])|[_-](?=\d{3}))"
)
_TAG_COSTS = {"h1": 1.0, "title": 2.0, "address": 1.5, "time": 1.8, "main": 1.8, "article": 1.8, "ol": 2.2}
_ANCESTORS = 8
_FEW = 6
_LONGEST_ID = 200


class SelectorWriter:
    def __init__(self, settings: Settings, roots: Sequence[Element], field: str = "") -> None:
        """`roots` are the outermost elements of the record. A name that has a word of the `field`'s is cheaper."""
        self._settings = settings
        self._icons = selector_setting("label_icons", settings)
        self._roots = roots
        self._field = field
        self._tag_cost = 2.6 if roots[0].tag == "html" else 1.8  # a small record has few elements of a tag

    def of(self, element: Element) -> Iterator[Priced]:
        """Yield the selectors that reach an element, each with its cost."""
        # An id that spells the element's text, as a heading's anchor does, changes with it.
        is_anchor = (name := element.attr("id")) is not None and letters(name) == letters(element.text[:_LONGEST_ID])
        own = [one for one in self.names(element) if not (is_anchor and one[1].startswith(("#", "[id")))]
        if element in self._roots and len(self._roots) == 1:
            yield 0.3, ":scope"
            return
        yield from own
        yield from self._by_neighbour(element)
        yield from self._by_icon(element)
        if element in self._roots:
            return
        path, counted, counts = tag_of(element), _counted(element, is_last=True), 1.0
        for step, ancestor in enumerate(islice(self._ancestors(element), _ANCESTORS)):
            for cost, anchor in self._anchors(ancestor):
                for price, name in own[:3] + own[3:][-1:]:
                    # The better name tells which element is meant, and the other only narrows it.
                    both = min(cost, price) + 0.3 * max(cost, price) + 0.1 * step
                    if anchor == ":scope":
                        both = price
                    else:
                        yield both, f"{anchor} {name}"
                    if not step:
                        yield both + (-0.05 if name == element.tag else 0.1), f"{anchor} > {name}"
                if step:
                    yield cost + 0.9 + 0.3 * step, f"{anchor} > {path}"
                if counted != path:
                    yield cost + POSITION + 0.5 * counts + 0.3 * step, f"{anchor} > {counted}"
            if ancestor not in self._roots:
                counts += _counted(ancestor) != tag_of(ancestor)
                path, counted = f"{tag_of(ancestor)} > {path}", f"{_counted(ancestor)} > {counted}"
        if self._roots[0].tag == "html":
            yield 3 * POSITION, counted

    def names(self, element: Element) -> list[Priced]:
        """Return the selectors that use only the element's own tag and attributes, the cheapest first."""
        tag, classes = tag_of(element), (element.attr("class") or "").split()
        shown = tag if tag in _TAG_COSTS or tag in ("a", "img", "li", "ul") else ""
        names = [(_TAG_COSTS.get(tag, 1.2 if "-" in tag else self._tag_cost), tag)]
        for at, name in enumerate(classes):
            names += self._named("class", name, shown, 1 + 0.05 * min(len(classes) - 1, 10) + 0.02 * at)
        if name := element.attr("id") or "":
            names += self._named("id", name, "", 1.0)
        for attribute in filter(_NAMING_ATTRIBUTES.fullmatch, element.attrs):
            value = element.attr(attribute) or ""
            if _NAME.fullmatch(attribute) and _PLAIN_VALUE.fullmatch(value):
                cost = 2.0 if attribute in ("role", "rel") or re.search(r"\d", value) else 0.8
                names.append((cost - self.bonus(value), f"[{attribute}='{value}']"))
        if (scheme := (element.attr("href") or "").partition(":")[0]) in ("mailto", "tel"):
            names.append((1.0, f"a[href^='{scheme}:']"))
        plain = [name for name in classes if _NAME.fullmatch(name)]
        if len(plain) > 1:
            names.append((2.4, ".".join([tag, *plain[:4]])))
        return sorted(names)

    def bonus(self, text: str) -> float:
        return NAMED_BONUS if has_word_of(text, self._field) else 0.0

    def _named(self, attribute: str, name: str, tag: str, cost: float) -> Iterator[Priced]:
        if not _NAME.fullmatch(name):
            return
        sign, cost = "." if attribute == "class" else "#", cost - self.bonus(name)
        if stem := _STEM.match(name):
            yield cost + 0.5, f"{tag}[{attribute}*='{stem[0]}']"
        if re.search(r"\d{3}", name) and attribute == "id":
            return
        if self._settings.generated_names.search(name) or stem:
            cost += 1.2
        elif self._settings.styling_names.search(name):
            cost += 1.0
        yield cost, tag + sign + name

    def _anchors(self, ancestor: Element) -> list[Priced]:
        if ancestor in self._roots and len(self._roots) == 1:
            return [(1.0, ":scope")]
        names = self.names(ancestor)
        # The many classes of a body or an article name its topics, which differ from page to page.
        is_topical = len((ancestor.attr("class") or "").split()) > 5
        return [(cost + is_topical, name) for cost, name in names[:3]]

    def _ancestors(self, element: Element) -> Iterator[Element]:
        for ancestor in takewhile(lambda one: type(one) is Element and one.tag != "html", element.ancestors):
            assert isinstance(ancestor, Element)
            yield ancestor
            if ancestor in self._roots:
                return

    def _by_icon(self, element: Element) -> Iterator[Priced]:
        """Yield selectors by a leading icon. A pin before a town, or a clock before a time, works as a label."""
        first = next((one for one in element if type(one) is Element or one.text.strip()), None)
        if type(first) is Element and first.matches(self._icons) and not letters(first.text).isalnum():
            for cost, name in self.names(first):
                if name != tag_of(first):
                    yield cost + 1.0, f"{tag_of(element)}:has(> {name})"

    def _by_neighbour(self, element: Element) -> Iterator[Priced]:
        before = next((one for one in element.previous_siblings if type(one) is Element), None)
        for cost, name in self.names(before)[:2] if before else ():
            yield cost + 1.8 + 2 * element.matches(f":has(+ {tag_of(element)})"), f"{name} + {tag_of(element)}"
            if before is not None and before == self._roots[0] and (inner := by_first_child(before)):
                yield cost + 0.5, f"{name}{inner} + {tag_of(element)}"


def by_first_child(element: Element) -> str:
    """Return an ending for a selector that tells `<p><b>Name</b></p>` from the plain paragraphs after it."""
    inner = next((one for one in element if type(one) is Element), None)
    return "" if inner is None else f":has(> {tag_of(inner)}:first-child)"


def has_word_of(text: str, words: str) -> bool:
    return share_of_words(text, words) > 0


def share_of_words(text: str, words: str) -> float:
    """Return the share of the words that the text has. Their first six letters are enough."""
    wanted = _WORDS.findall(words.casefold())
    return sum(word[:6] in text.casefold() for word in wanted) / (len(wanted) or 1)


def tag_of(element: Element) -> str:
    """Return its tag as a selector has it, where `o:p` would be read as a pseudo-class."""
    return re.sub(r"[^\w-]", r"\\\g<0>", element.tag)


def _counted(element: Element, *, is_last: bool = False) -> str:
    """Return its tag, with its number among the siblings that have this tag if there are any."""
    sides = (element.previous_siblings, element.next_siblings)
    before, after = (sum(type(one) is Element and one.tag == element.tag for one in side) for side in sides)
    counted = f"{tag_of(element)}:nth-of-type({before + 1})" if before or after else tag_of(element)
    # Of a few values that look alike, any may be missing, and the others then move up.
    is_guarded = is_last and 0 < before + after < _FEW and element.tag not in ("td", "th")
    return f"{counted}:nth-last-of-type({after + 1})" if is_guarded else counted
