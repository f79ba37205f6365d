"""Put shadow trees where a browser shows them: https://drafts.csswg.org/css-scoping/#flattening"""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from turbohtml import DocumentFragment, Element, Node, Text

_HOSTS = frozenset(
    {"article", "aside", "blockquote", "body", "div", "footer", "header", "main", "nav", "p", "section", "span"}
    | {"h1", "h2", "h3", "h4", "h5", "h6"}
)
_MODE = "shadowrootmode"
_SAVED_MODE = "shadowmode"  # as Chromium writes it into MHTML


class Shadow(NamedTuple):
    host: Element
    template: Element

    @property
    def is_declarative(self) -> bool:
        return _MODE in self.template.attrs


def find_shadows(templates: Iterable[Element]) -> list[Shadow]:
    """In document order. Only some elements can have a shadow tree, and only one; any other template is inert."""
    found: dict[Element, Element] = {}
    for template in templates:
        mode, host = template.attr(_MODE) or template.attr(_SAVED_MODE) or "", template.parent
        if mode.lower() in ("open", "closed") and isinstance(host, Element) and (host.tag in _HOSTS or "-" in host.tag):
            found.setdefault(host, template)
    return [Shadow(*pair) for pair in found.items()]


def flatten(shadows: list[Shadow]) -> dict[Element, Element]:
    """Returns the host of each element that was in a shadow tree."""
    for shadow in shadows:
        shadow.template.extract()
    members = [list(shadow.template.iter_elements()) for shadow in shadows]
    slots = [
        [element for element in elements if element.tag == "slot" and element.closest("template") == shadow.template]
        for shadow, elements in zip(shadows, members, strict=True)
    ]
    # Inner trees first: a slot of the outer tree may itself be assigned to a slot of the inner one.
    for shadow, own_slots in zip(reversed(shadows), reversed(slots), strict=True):
        _fill_host(shadow, own_slots)
    return {element: shadow.host for shadow, elements in zip(shadows, members, strict=True) for element in elements}


def drop_fallback(element: Element) -> None:
    """Make content that gives way to something else inert. It stays in the tree, so its tables keep their numbers."""
    if any(isinstance(child, Element) for child in element):
        element.wrap_children(Element("template"))
    else:
        element.clear()


def _fill_host(shadow: Shadow, slots: list[Element]) -> None:
    host, template = shadow
    light: defaultdict[str, list[Node]] = defaultdict(list)
    for node in list(host):
        light[(node.attr("slot") or "") if isinstance(node, Element) else ""].append(node.extract())
    host.extend([node for child in template for node in (child if isinstance(child, DocumentFragment) else [child])])
    for slot in slots:
        nodes = light.pop(slot.attr("name") or "", [])
        if any(isinstance(node, Element | Text) for node in nodes):
            drop_fallback(slot)
        slot.extend(nodes)
    for slot in slots:
        if {"name", "slot", "part"}.issuperset(slot.attrs):  # it makes no box, but with a class it may hide
            slot.unwrap()
    # What no slot takes is not shown. It is hidden and not dropped, like any panel of a closed tab.
    left = [node for nodes in light.values() for node in nodes if not isinstance(node, Text) or node.data.strip()]
    if left:
        host.append(hidden := Element("div", {"hidden": ""}))
        hidden.extend(left)
