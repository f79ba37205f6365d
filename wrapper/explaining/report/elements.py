"""Build HTML as a tree, so that a page's text can only ever be text in it."""

import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

__all__ = ["Child", "Element", "offer", "tag"]

Child = Element | str | None | Iterable["Child"]

_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
KIND_WORDS = {
    "horizontal": "a record in each row",
    "vertical": "an attribute in each row",
    "matrix": "values by row and column",
}
TRAIT_WORDS = {
    "concise": "merged cells",
    "nested": "several tables in one",
    "splitted": "blocks side by side",
    "simple-multivalued": "lists in cells",
    "composed-multivalued": "several values in a cell",
}

_TRAIT = re.compile(f"(not )?({'|'.join(TRAIT_WORDS)})")


def tag(name: str, /, *content: Child, **attributes: object) -> Element:
    """Build an element. `name` can carry classes, as in `p.note`. An attribute that is None is left out."""
    name, *classes = name.split(".")
    values = {"class": " ".join(classes) or None, **attributes}
    element = Element(name, {key.replace("_", "-"): str(value) for key, value in values.items() if value is not None})
    _append(element, content)
    return element


def offer(purpose: str, rule: str) -> Element:
    """Draw a rule with a button that copies it."""
    copy = tag("button", "Copy", type="button", aria_live="polite")
    return tag("div.offer", tag("p", purpose, copy), tag("pre", rule))


def _append(parent: Element, content: Child) -> None:
    if isinstance(content, Element):
        parent.append(content)
    elif isinstance(content, str):
        text = _UNPRINTABLE.sub("\ufffd", content)
        if len(parent):
            parent[-1].tail = (parent[-1].tail or "") + text
        else:
            parent.text = (parent.text or "") + text
    elif content is not None:
        for item in content:
            _append(parent, item)


def plain_traits(text: str) -> str:
    return _TRAIT.sub(lambda found: ("without " if found[1] else "") + TRAIT_WORDS[found[2]], text)
