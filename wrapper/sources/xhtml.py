"""Write XHTML as the HTML that means the same, with everything on the line where it was.

No XML tree is built. The HTML parser alone records lines, and gives the rows their `tbody`. Once expat has found
a page well-formed, a `<` outside comments, CDATA and instructions always starts a tag, so patterns are exact.
"""

import codecs
import re
from html import escape
from itertools import count
from xml.parsers import expat

from wrapper.errors import page_too_large
from wrapper.settings import Settings
from wrapper.sources.css import decode_text
from wrapper.sources.sniffing import HEAD_SIZE

_DECLARATION = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""")
_KNOWN_TO_HTML = ("http://www.w3.org/1999/xhtml", "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML")
_VOID = rb"(?:area|base|br|col|embed|frame|hr|img|input|link|meta|param|source|track|wbr)"
_LITERAL = rb"<!--.*?-->|<!\[CDATA\[(?P<data>.*?)\]\]>|<\?.*?\?>"
_DOCTYPE = (
    rb"""<!DOCTYPE(?:[^>\["']|"[^"]*"|'[^']*')*+(?P<subset>\[(?:<!--.*?-->|<\?.*?\?>|"[^"]*"|'[^']*'|[^\]])*+\])"""
)
_EMPTY_ELEMENT = rb"""<(?!%s[\s/])(?P<empty>[^\s<>/!?]++)(?:[^<>"']++|"[^"]*+"|'[^']*+')*+(?<=/)>""" % _VOID
_MISREAD = re.compile(b"|".join([_LITERAL, _DOCTYPE, _EMPTY_ELEMENT, rb"</(?P<void>br\s*)>"]), re.S)
_REFERENCE = re.compile(_LITERAL + rb"|&(?P<name>[^\s&;<#]+);", re.S)
_PROLOGUE_ITEM = re.compile(_LITERAL + b"|" + _DOCTYPE, re.S)
_DEEPEST_ENTITY = 16
_MOST_REFERRING_ENTITIES = 500  # expat before 2.7 follows a chain of them until the stack overflows
_REFERRING = re.compile("&(?!#)")
_ONLY_IN_XML = re.compile(rb"<(?:!\[CDATA\[|!ENTITY|/br|style[^<>]*+>[^<&]*+&)")
_PREFIX = re.compile(rb"""xmlns:[\w.-]+\s*=\s*["'](?:%s)""" % "|".join(map(re.escape, _KNOWN_TO_HTML)).encode())
_TAG_END = re.compile(rb"/>[^<]*+")
# Empty tags that HTML may leave open: the next cell closes a cell, and an open `<ix:tag/>` changes no text.
_HARMLESS_IF_OPEN = re.compile(rb"<(?:(?:td|th|%s)[\s/]|[\w-]+:)" % _VOID)


def declared_encoding(content: bytes) -> str | None:
    declaration = _DECLARATION.match(content[:HEAD_SIZE])
    # A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    return declaration[1].decode() if declaration and b"utf-16" not in declaration[1].lower() else None


def claims_xhtml(content: bytes) -> bool:
    head = content[:HEAD_SIZE].replace(b"\0", b"")
    return b"<?xml " in head or b"//www.w3.org/1999/xhtml" in head


def xhtml_as_html(content: bytes, settings: Settings) -> bytes | None:
    """Return XHTML rewritten as HTML, or None if it is not well-formed or needs no change."""
    # The text of `style` stays escaped, as in XML.
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", errors="replace").encode("utf-8-sig")
    if not _differs_from_html(content):
        return None
    try:
        prefixes, entities = _declarations(content)
    except expat.ExpatError:
        return None
    if entities:
        start = next((match.end() for match in _PROLOGUE_ITEM.finditer(content) if match["subset"]), 0)
        content = content[:start] + _expanded(content[start:], entities, settings)
    if prefixes:
        prefixed = re.compile(_LITERAL + rb"|(?P<start></?)(?:%s):" % b"|".join(map(re.escape, prefixes)), re.S)
        content = prefixed.sub(lambda match: match["start"] or match[0], content)
    return _MISREAD.sub(_in_html, content)


def _differs_from_html(content: bytes) -> bool:
    """Tell whether an HTML parser would misread the XHTML. Most is written for one, and needs no second parser."""
    starts = (content.rfind(b"<", 0, end.start()) for end in _TAG_END.finditer(content))
    has_empty_element = not all(_HARMLESS_IF_OPEN.match(content, start) for start in starts)
    return has_empty_element or bool(_ONLY_IN_XML.search(content) or _PREFIX.search(content))


def _declarations(content: bytes) -> tuple[set[bytes], dict[bytes, bytes]]:
    """The prefixes of the elements that HTML knows, and the entities that the page itself spells out."""
    prefixes, entities, referring = set(), {}, count(1)

    def declare_prefix(prefix: str | None, namespace: str | None) -> None:
        if prefix and namespace in _KNOWN_TO_HTML:
            prefixes.add(prefix.encode())

    def declare_entity(name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value and _REFERRING.search(value) and next(referring) > _MOST_REFERRING_ENTITIES:
            raise expat.ExpatError
        if value is not None and not is_parameter:
            entities[name.encode()] = value.replace("\n", " ").encode("ascii", errors="xmlcharrefreplace")

    # With no handler for them, expat opens no external entity. It refuses those that multiply.
    parser = expat.ParserCreate("UTF-8", namespace_separator=" ")
    parser.UseForeignDTD(True)  # lets `&nbsp;` and its like pass, which the HTML parser knows
    parser.StartNamespaceDeclHandler = declare_prefix
    parser.EntityDeclHandler = declare_entity
    parser.Parse(_as_utf8(content.lstrip()), True)
    return prefixes, entities


def _as_utf8(content: bytes) -> bytes:
    """Return the content in UTF-8 for expat. Only the text of entities needs the page's true encoding."""
    if b"<!ENTITY" in content:
        return decode_text(content, declared_encoding(content), None)[0].encode()
    return content if content.isascii() else content.decode(errors="replace").encode()


def _expanded(content: bytes, entities: dict[bytes, bytes], settings: Settings) -> bytes:
    for _ in range(_DEEPEST_ENTITY):
        sizes = [len(entities[match["name"]]) for match in _REFERENCE.finditer(content) if match["name"] in entities]
        if not sizes:
            break
        if len(content) + sum(sizes) > settings.max_page_bytes:
            raise page_too_large(settings.max_page_bytes)
        content = _REFERENCE.sub(lambda match: entities.get(match["name"], match[0]), content)
    return content


def _in_html(match: re.Match[bytes]) -> bytes:
    whole = match[0]
    if match["empty"]:
        return b"%s></%s>" % (whole[:-2], match["empty"])
    if match["data"] is not None:
        return escape(match["data"].decode("latin-1"), quote=False).encode("latin-1")
    if match["subset"]:
        return whole.removesuffix(match["subset"]) + b"\n" * match["subset"].count(b"\n")
    if match["void"]:  # HTML takes </br> for a second line break
        return b"<!--%s-->" % match["void"]
    return whole[:-1].replace(b">", b" ") + b">" if whole.startswith(b"<?") else whole
