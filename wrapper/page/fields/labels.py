"""Labels such as `Price:`, and what follows each."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, dropwhile, islice, takewhile

from turbohtml import Element, Node, Text

from wrapper.model.text import folded
from wrapper.page.page import Page
from wrapper.page.queries import common_ancestor
from wrapper.page.styles.text_style import BLOCK_TAGS
from wrapper.settings import Settings, single_words
from wrapper.values.words import any_phrase

LONGEST_LABEL = 60
COLON = re.compile(r"：|:(?!//|(?<=\d:)\d)")
LATER_LABEL = re.compile(r"[|·•]\s{0,9}([^\W\d](?:[^|·•:\s]|\s++){0,30}):(?!//|(?<=\d:)\d)")

LabelNode = Text | Element
"""An element stands for a label of several texts, as in `Occurrence of <a>birth</a>`."""

_LOOKS = tuple[tuple[str, str], ...]
_SILENT_TAGS = frozenset({"script", "style", "template", "noscript", "svg", "select"})
_DEEPEST_TEXT, _LONGEST_RUN, _LONGEST_LINE = 4, 201, 400
_TERMS = "th:has(+ td), dt"
_REMARK = re.compile(r"\W{1,3}|\([^()]{1,30}\)")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PAIRED_TAGS = frozenset({"div", "span", "p", "li", "th"})


def texts_in(nodes: Iterable[Node]) -> Iterator[Text]:
    """Yield the texts that have more than white space, in the order of the page."""
    stack = [iter(nodes)]
    while stack:
        for node in stack[-1]:
            if type(node) is Text:
                if node.data.strip():
                    yield node
            elif type(node) is Element and node.tag not in _SILENT_TAGS:
                stack.append(iter(node))
                break
        else:
            stack.pop()


def label_in(node: LabelNode) -> str:
    """Return what stands before the first colon, or the whole text but for a last comma."""
    head = COLON.split(node.text.strip()[: 4 * LONGEST_LABEL], 1)[0]
    return " ".join(head.replace("\u200b", "").split()).rstrip(",;")


def labels_in(nodes: Iterable[Node]) -> Mapping[str, list[Text]]:
    """Return every short text by its folded form, since any may be a label."""
    labels = defaultdict(list)
    for text in texts_in(nodes):
        if len(label := label_in(text)) <= LONGEST_LABEL:
            labels[folded(label)].append(text)
    return labels


def inline_labels_in(nodes: Iterable[Node]) -> Mapping[str, list[Text]]:
    """Return the texts by each label with a colon in them, wherever in the line it stands."""
    labels = defaultdict(list)
    for text in (one for one in texts_in(nodes) if COLON.search(one.data)):
        for label in dict.fromkeys(map(folded, (label_in(text), *later_labels(text.data)))):
            labels[label].append(text)
    return labels


def later_labels(line: str) -> list[str]:
    """Return `Cook` for `Prep: 10 min | Cook: 1 h`."""
    found = LATER_LABEL.findall(line) if ":" in line and len(line) < _LONGEST_LINE else ()
    return list(dict.fromkeys(" ".join(label.split()) for label in found))


def after_label(line: str, label: str, settings: Settings) -> str:
    """Return what stands between this label and the next in a line such as `Prep: 10 min | Cook: 1 h`."""
    names = _spellings(folded(label), settings)
    first, *rest = COLON.split(line, 1)
    later = (one for one in LATER_LABEL.finditer(line) if folded(first) not in names and folded(one[1]) in names)
    value = line[found.end() :] if (found := next(later, None)) else (rest or [first])[0]
    return LATER_LABEL.split(value, 1)[0]


def labels_named(label: str, labels: Mapping[str, list[Text]], settings: Settings) -> Sequence[LabelNode]:
    """Return the texts that are this label, or else the smallest elements whose texts spell it together."""
    wanted = folded(label.replace("\u200b", ""))
    if texts := next(filter(None, map(labels.get, _spellings(wanted, settings))), []):
        return texts
    starts = (text for end in range(1, len(wanted)) for text in labels.get(wanted[:end], ()))
    around = (next(filter(_has_several_texts, islice(text.ancestors, _DEEPEST_TEXT)), None) for text in starts)
    return [one for one in dict.fromkeys(around) if type(one) is Element and folded(label_in(one)) == wanted]


def _has_several_texts(node: Node) -> bool:
    return any(islice(texts_in([node]), 1, 2))


def _spellings(own: str, settings: Settings) -> list[str]:
    """Return the folded label, and then its singular and plural."""
    plurals = (entry.partition("/") for entry in single_words(settings.plural_endings))
    endings = (pair for one, _, many in plurals for pair in ((one, many), (many, one)))
    others = (own.removesuffix(old) + new for old, new in endings if own.endswith(old))
    return [own, *(one for one in others if min(len(one), len(own)) > 2)]


def list_under(heading: Element) -> list[Element]:
    """Return the box with links that follows a heading, and those like it that come next."""
    written = (one for one in _elements(_holder(heading).next_siblings) if _has_text(one))
    following = dropwhile(lambda one: one.matches("a,button,span") or (one.tag == "p" and len(one.text) < 40), written)
    if (first := next(following, None)) is None or first.tag == "p":
        return []

    def is_alike(one: Element) -> bool:
        return (one.tag, one.attr("class")) == (first.tag, first.attr("class")) and one.matches("a[href],:has(a[href])")

    return list(takewhile(is_alike, chain([first], following)))


class Labelled:
    """A label, and the nodes that follow it up to the next label of the same style."""

    def __init__(self, label: LabelNode, roots: Container[Element], settings: Settings, *, alike: bool = False) -> None:
        """`roots` are the outermost elements of its record. With `alike`, labels and values may look the same."""
        self._alike = alike
        self.around = common_ancestor(label)
        self.is_inline = bool("".join(COLON.split(label.text, 1)[1:]).strip())
        """Whether its value starts in the label's own text."""
        self.holder = holder = label if self.is_inline else _holder(label, roots)
        after = holder.next_sibling
        self.has_colon = bool(COLON.search(holder.text) or (type(after) is Text and COLON.match(after.data.strip())))
        self._looks = _looks(label, holder)
        self._has_groups, self._group_leads = False, settings.group_leads
        following: Iterator[Node] = (node for node in holder.next_siblings if type(node) in (Text, Element))
        term = self.around.closest(_TERMS)
        if term is not None and term in holder.ancestors and not self.has_colon:
            following = iter(())  # the rest of a term is no value
        is_root = holder in roots
        self._following = (node for node in following if not is_root or node in roots or type(node) is Text)

    @property
    def strength(self) -> int:
        """How surely it is a label: 3 for a term or a header cell, and else 1 each for a colon and for bold type."""
        marks = [one.tag for one in (self.around, *self.around.ancestors)[: len(self._looks)] if type(one) is Element]
        return 3 if {"dt", "th"} & {*marks} else self.has_colon + bool({"b", "strong", "label"} & {*marks})

    def region(self) -> Iterator[Node]:
        """Yield the nodes after the label, up to the next label. This can be done only once."""
        if self.is_inline:
            yield self.holder
        has_value = self.is_inline
        for node in self._following:
            if self._starts_label(node, has_value):
                return
            has_value = has_value or _has_text(node)
            yield node

    def first_value(self, page: Page) -> list[Node]:
        """Return the first block after the label, or the rest of its line. An empty cell is a value too."""

        def is_inline(node: Node) -> bool:
            return type(node) is not Element or not page.styles.text_style(node, node.tag).block

        region = self.region()
        for node in region:
            if type(node) is Element and node.tag == "dd":  # a term may have several
                return [node, *takewhile(lambda one: one.tag == "dd", _elements(region))]
            if _has_text(node):
                return [node, *takewhile(is_inline, region)] if is_inline(node) else [node]
            if type(node) is Element and node.tag in BLOCK_TAGS - {"br", "hr"} and not COLON.search(node.text):
                return [node]
        return []

    def preceding(self) -> list[Node]:
        """Return what stands just before the label, if the two are all that their parent holds or an item of a list."""
        before = [node for node in self.holder.previous_siblings if _has_text(node)]
        own = list(takewhile(lambda node: not _ends_item(node), before))
        if own and (_ends_item(self.holder) or (own != before and len(own) == 1)):
            return own[::-1]
        is_pair = not self.is_inline and not any(map(_has_text, self.holder.next_siblings))
        return before[::-1] if is_pair else []

    def below(self) -> list[Node]:
        """Return the cell in the label's place in the next row, if that row is as wide."""
        if self.is_inline or type(row := self.holder.parent) is not Element:
            return []
        lower = next(_elements(row.next_siblings), None)
        if lower is None and type(group := row.parent) is Element and group.tag == "thead":
            lower = next((one.select_one("tr") for one in _elements(group.next_siblings)), None)
        titles, cells = list(_elements(row)), list(_elements(lower or ()))
        is_as_wide = len(titles) == len(cells)
        return [cell for title, cell in zip(titles, cells, strict=False) if is_as_wide and title == self.holder]

    def _starts_label(self, node: Node, has_value: bool) -> bool:
        text = next(texts_in([node]), None)
        if text is None or not _has_text(node):
            return False
        if has_value and type(node) is type(self.holder) is Element and node.tag == self.holder.tag in ("dt", "th"):
            return True
        has_colon = COLON.search(text.data.strip()[:LONGEST_LABEL]) is not None
        if _looks(text, node) != self._looks:
            if self.around.tag in _HEADINGS and self._opens_group(node, has_value):
                return False
            return has_colon and text.data.rstrip()[-1] in ":：" and len(label_in(text)) < LONGEST_LABEL / 2
        if type(node) is not Element:
            return has_colon and (not has_value or _follows_break(node))
        if self.has_colon:
            return has_colon
        # A value may look just like its label if the two are cells, or are all that their parent holds.
        is_pair = node.tag in _PAIRED_TAGS and len(self._looks) == 1 and not any(map(_has_text, node.next_siblings))
        is_title = node.tag == "th" and node.matches("thead > * > *, th + th + th")
        return has_value or is_title or not (node.tag == "td" or is_pair or (self._alike and self.takes_turns))

    @property
    def takes_turns(self) -> bool:
        """Whether it is the first of a pair in a run of alike elements, which may be alternating labels and values."""
        holder = self.holder
        if type(holder) is not Element or holder.tag not in _PAIRED_TAGS or holder.parent is None:
            return False
        run = list(islice(_elements(holder.parent), _LONGEST_RUN))
        are_alike = len({(one.tag, one.attr("class"), len(one.select("*")[:1])) for one in run}) == 1
        return are_alike and len(run) > 2 and not len(run) % 2 and holder in run[::2]

    def _opens_group(self, node: Node, has_value: bool) -> bool:
        """Tell whether a node under a heading starts a group within the value, as `For the icing:` does.

        So does `Icing:`, if the section began with `Cake:`, or if the page divides its sections by headings.
        """
        text, rank = node.text.strip(), self.around.tag
        is_led = " " in text and any_phrase(self._group_leads).match(text) is not None
        if self.has_colon or not (is_led or text[-1] in ":："):
            return False
        is_lower = type(node) is Element and node.tag in _HEADINGS and node.tag > rank
        self._has_groups |= not has_value or any(one.tag == rank for one in islice(_elements(node.next_siblings), 20))
        return self._has_groups or is_lower or is_led


def _holder(node: Node, roots: Container[Element] = ()) -> Node:
    """Return the outermost node that has no other text, but none outside `roots`."""
    while node not in roots and _is_alone(node):
        node = node.parent or node
    return node


def _is_alone(node: Node) -> bool:
    """Tell whether a node has all its parent's text, apart from remarks.

    A cell or term with another element after it does not count, since that may be its empty value.
    """
    if type(node.parent) is not Element or node.parent.tag == "body":
        return False
    if type(node) is Element and node.tag in ("td", "th", "dt") and any(type(n) is Element for n in node.next_siblings):
        return False
    following = (one for one in node.next_siblings if type(one) is not Element or not is_remark(one))
    return not any(map(_has_text, following)) and not any(map(_has_text, node.previous_siblings))


def is_remark(element: Element) -> bool:
    """Tell whether an element only annotates a label: a footnote's mark, or in a term `?`, `(kg)` or `(12)`."""
    is_in_term = element.tag not in BLOCK_TAGS and element.closest(_TERMS) is not None
    return element.tag == "sup" or (is_in_term and _REMARK.fullmatch(element.text.strip()) is not None)


def _elements(nodes: Iterable[Node]) -> Iterator[Element]:
    return (node for node in nodes if type(node) is Element)


def _has_text(node: Node) -> bool:
    return any(text.data.strip().strip(":：") for text in texts_in([node]))


def _ends_item(node: Node) -> bool:
    return type(node) is Text and node.data.rstrip().endswith((",", ";"))


def _follows_break(node: Node) -> bool:
    return type(before := node.previous_sibling) is Element and before.tag == "br"


def _looks(label: LabelNode, top: Node) -> _LOOKS:
    """Return the tag and the classes of each element from a label up to `top`."""
    around = [*takewhile(lambda one: one != top, chain([label], label.ancestors)), top]
    return tuple([(one.tag, one.attr("class") or "") for one in around if type(one) is Element])
