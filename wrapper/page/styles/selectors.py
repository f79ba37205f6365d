"""What the cascade needs to know of a selector. Matching it is left to the HTML parser."""

import re
from functools import lru_cache

from turbohtml import Element

STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""

_ESCAPE = r"\\(?:[0-9a-fA-F]{1,6}\s?|.)"
_STRUCTURE = re.compile(rf"{STRING}|{_ESCAPE}|[()\[\]]", re.DOTALL)
_PARENT = re.compile(rf"{STRING}|{_ESCAPE}|&", re.DOTALL)
_NEVER_AT_REST = re.compile(r"::|:(?:hover|focus|active|visited|target|first-l|-)", re.IGNORECASE)
_GENERATED = re.compile(r"(?<!\\)::?(before|after)$", re.IGNORECASE)
_NAME_LETTERS = r"[^\x00-,./:-@\[-^`{-\x7f]++"  # `-`, `_` and all that is no other ASCII sign
_PLAIN_NAME = re.compile(r"[.#][\w-]+|[a-z0-9]+")
"""Most selectors end in one, and need no closer look."""
_LAST_NAME = re.compile(rf".*([.#]{_NAME_LETTERS})|({_NAME_LETTERS})", re.DOTALL)
_ANY_OF = re.compile(r":(?:is|where)\((_*)\)")
_COMPOUND = re.compile(r"([^\s>+~]++)\s*+([+~]?)")
_SIMPLE = re.compile(rf"^[-\w]++(?!\|)|[.#]{_NAME_LETTERS}|\[_*\]|:nth-(?:child|of-type)\(_*\)")
_ATTRIBUTE = re.compile(r"""\[\s*([-\w]+)\s*(?:=\s*(?:"([^"\\]*)"|'([^'\\]*)'|([-\w]+))\s*\]|[\]~^$*=])""")
_POSITION = re.compile(r"(:[-a-z]+)\(\s*([0-9]{1,9})\s*\)")
_OF_OTHER_BROWSERS = re.compile(r":-(?:moz|ms|o)-", re.IGNORECASE)
_LONGEST = 4000  # each level of nesting can multiply a selector's length
_DEEPEST = 4


def split_selectors(selectors: str) -> list[str]:
    """Empty if one of them spoils the list."""
    if "," not in selectors:
        return [selectors]
    pieces, start, outline = [], 0, _outline(selectors)
    if "<" in outline or (":-" in outline and _OF_OTHER_BROWSERS.search(outline)):
        return []
    for part in outline.split(","):
        pieces.append(selectors[start : start + len(part)].strip())
        start += len(part) + 1
    return pieces if all(pieces) else []


def nested(selectors: list[str], parents: list[str]) -> list[str]:
    """The selectors of a rule inside another: https://www.w3.org/TR/css-nesting-1/#nest-selector"""
    if len(parents) > _LONGEST or len(parent := f":is({','.join(parents)})") > _LONGEST:
        return []

    def written_out(selector: str) -> str:
        whole = _PARENT.sub(lambda found: parent if found[0] == "&" else found[0], selector)
        return f"{parent} {selector}" if whole == selector or selector[0] in ">+~" else whole

    return [written_out(selector) for selector in selectors if selector.count("&") * len(parent) <= _LONGEST]


def split_generated(selector: str) -> tuple[str, str]:
    """`a::before` gives `a` and `before`."""
    if ":" not in selector or not (found := _GENERATED.search(selector)):
        return selector, ""
    element = selector[: found.start()]
    return element + "*" if element[-1:] in " \t\n>+~" else element, found[1].lower()


def subject_keys(selector: str, depth: int = 0) -> list[str]:
    """An element that the selector picks has one of these: `.class`, `#id`, a tag or `*`. Empty if it picks none."""
    if ":" not in selector and "\\" not in selector and _PLAIN_NAME.fullmatch(last := selector.rpartition(" ")[2]):
        return [last]
    outline = _outline(selector)
    if ":" in outline and _NEVER_AT_REST.search(outline):
        return []
    subject = outline.replace(">", " ").replace("+", " ").replace("~", " ").rsplit(None, 1)[-1:] or ["*"]
    start = len(outline) - len(subject[0])
    if found := _LAST_NAME.match(subject[0]):
        first, end = found.span(found.lastindex or 0)
        name = selector[start + first : start + end]
        return [_unescaped(name) if name[0] in ".#" else name.lower()]
    if depth < _DEEPEST and (any_of := _ANY_OF.search(outline, start)):
        choices = split_selectors(selector[any_of.start(1) : any_of.end(1)].strip())
        return list({key: None for choice in choices for key in subject_keys(choice, depth + 1)})
    return ["*"]


def names_above(selector: str) -> list[str]:
    """What the element which the selector picks, or one around it, must have.

    That is a tag, `.class`, `#id`, `[name]`, `[name=value]`, `:nth-child(3)` or `:nth-of-type(3)`. After a `+`, it is
    asked of the sibling before such an element.
    """
    names: list[str] = []
    reach: str | None = ""
    for compound in reversed(list(_COMPOUND.finditer(_outline(selector)))):
        reach = "" if not compound[2] else "+" if (compound[2], reach) == ("+", "") else None
        if reach is not None:
            written = selector[slice(*compound.span(1))]
            simple = (_name_of(written[slice(*found.span())]) for found in _SIMPLE.finditer(compound[1]))
            names += [reach + name for name in simple if name]
    return names


def _name_of(simple: str) -> str:
    if simple[0] in ".#":
        return _unescaped(simple)
    if attribute := _ATTRIBUTE.match(simple):
        value = attribute[2] or attribute[3] or attribute[4]
        return (f"[{attribute[1]}={value}]" if value else f"[{attribute[1]}]").lower()
    if position := _POSITION.fullmatch(simple):
        return f"{position[1]}({int(position[2])})"
    return "" if simple[0] in "[:" or "\\" in simple else simple.lower()


def is_readable(selector: str) -> bool:
    try:
        Element("td").matches(selector)
    except (ValueError, RecursionError):
        return False
    return True


@lru_cache(maxsize=4096)
def specificity(selector: str) -> tuple[int, ...]:
    from cssselect2.parser import SelectorError, parse

    try:
        return tuple(next(parse(selector)).specificity)
    except (SelectorError, RecursionError):
        return 0, 1, 0


def _outline(selector: str) -> str:
    """The selector at the same length, with `_` for escapes and for all that stands in brackets."""
    if "(" not in selector and "[" not in selector and "\\" not in selector:
        return selector
    pieces, position, depth = [], 0, 0
    for token in _STRUCTURE.finditer(selector):
        between, sign = selector[position : token.start()], token[0]
        pieces.append("_" * len(between) if depth else between)
        depth -= sign in ")]" and depth > 0
        pieces.append(sign if sign in ("(", ")", "[", "]") and not depth else "_" * len(sign))
        depth += sign in "(["
        position = token.end()
    return "".join(pieces) + selector[position:]


def _unescaped(name: str) -> str:
    if "\\" not in name:
        return name
    import tinycss2

    return name[0] + str(getattr(tinycss2.parse_one_component_value(name[1:]), "value", ""))
