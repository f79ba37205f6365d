"""A page's metadata from JSON-LD, microdata and `meta` elements, by keys such as `Product.name`."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html import unescape
from itertools import islice
from typing import Any

from wrapper.model.fields import letters
from wrapper.page.page import Page
from wrapper.page.pieces import BREAK, lines_of

Metadata = Mapping[str, list[str]]

_DEEPEST = 6
_MOST_VALUES = 50_000  # references can make a small graph a huge tree
_WRAPPERS = ("itemListElement", "item", "@list", "@value")
"""Members that only group values. Keys leave them out, since a site may use them on only some of its pages."""
_LINE_TAG = re.compile(r"</?(?:br|p|li|div|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)


def linked_data(page: Page) -> Metadata:
    things: list[Any] = []
    for script in page.document.select("script[type='application/ld+json' i]"):
        with suppress(ValueError, RecursionError):
            # The parser's own `json_ld` would give 1.5 for 1.50, and pass over a text with a line break.
            data = json.loads(script.text, strict=False, parse_float=str, parse_int=str)
            for thing in _listed(data):
                if isinstance(thing, dict):
                    things += [thing, *_listed(thing.get("@graph", []))]
    return _by_key([thing for thing in things if isinstance(thing, dict)], page.title)


def microdata(page: Page) -> Metadata:
    with suppress(RecursionError):
        return _by_key([_as_object(item) for item in page.document.microdata()], page.title)
    return {}


def meta_elements(page: Page) -> Metadata:
    values = defaultdict(list)
    for meta in page.document.select("meta[content]:is([name],[property])"):
        values[meta.attr("property") or meta.attr("name") or ""].append(_plain(meta.attr("content") or ""))
    return values


def _as_object(item: Any) -> Any:
    if isinstance(item, str):
        return item
    members = {name: list(map(_as_object, values)) for name, values in item.properties.items()}
    return members | {"@type": (item.type or "").split()}


def _by_key(things: list[dict[str, Any]], title: str) -> Metadata:
    by_id = {thing["@id"]: thing for thing in things if isinstance(thing.get("@id"), str)}
    kinds = [
        (kind.rpartition("/")[2], one) for one in things for kind in _listed(one.get("@type")) if isinstance(kind, str)
    ]
    # Of several things of one type, the page is about the one in its title, or else the first.
    kinds.sort(key=lambda pair: not (name := _name_of(pair[1])) or name not in letters(title))
    names = {kind: _name_of(thing) for kind, thing in reversed(kinds)}
    steps = (
        (at, key, text)
        for at, (kind, thing) in enumerate(kinds)
        if _name_of(thing) in ("", names[kind])
        for key, text in _walk(thing, kind, by_id, _DEEPEST)
    )
    values, owners = defaultdict(list), dict[str, int]()
    for at, key, text in islice(steps, _MOST_VALUES):
        if text and owners.setdefault(key, at) == at:
            values[key].append(text)
    return values


def _name_of(thing: Mapping[str, Any]) -> str:
    return "".join([letters(_plain(name)) for name in _listed(thing.get("name"))[:1] if isinstance(name, str)])


def _walk(value: Any, key: str, by_id: Mapping[str, Any], depth: int) -> Iterator[tuple[str, str]]:
    """Yield a key and a text for every step of the walk. Most texts are empty, and serve only to count the steps."""
    for one in _listed(value):
        yield key, _plain(one) if isinstance(one, str) else ""
        if isinstance(one, dict) and depth:
            is_reference = isinstance(one.get("@id"), str) and one.keys() <= {"@id", "@type"}
            members = by_id.get(one["@id"], one) if is_reference and depth > _DEEPEST - 3 else one
            # A thing stands for its text or its name, since sites write an author or a step either way.
            own = members.get("text") or members.get("name")
            yield key, _plain(own) if isinstance(own, str) and depth < _DEEPEST else ""
            for name, member in members.items():
                if name in _WRAPPERS or not name.startswith("@"):
                    yield from _walk(member, key if name in _WRAPPERS else f"{key}.{name}", by_id, depth - 1)
        elif isinstance(one, list) and depth:
            yield from _walk(one, key, by_id, depth - 1)


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _plain(text: str) -> str:
    """Return the text without tags and entities. Sites leave markup in metadata, and often escape it twice."""
    text = unescape(text).encode(errors="replace").decode().replace(BREAK, "")
    return lines_of(unescape(_TAG.sub("", _LINE_TAG.sub(BREAK, text))).replace("\n", BREAK))
