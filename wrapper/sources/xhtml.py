"""Write XHTML as the HTML that means the same, with everything on the line where it was.

No XML tree is built. The HTML parser alone records lines, and gives the rows their `tbody`. Once expat has found
a page well-formed, a `<` outside comments, CDATA and instructions always starts a tag, so patterns are exact.
"""

import codecs
import re
from html import escape
from xml.parsers import expat

from wrapper.errors import page_too_large
from wrapper.settings import Settings

_DECLARATION = re.compile(rb"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""")
_CLAIM = re.compile(rb"""<\?xml\s|xmlns(?::[\w.-]+)?\s*=\s*["']http://www\.w3\.org/1999/xhtml["']""")
_HEAD_SIZE = 4096
_KNOWN_TO_HTML = ("http://www.w3.org/1999/xhtml", "http://www.w3.org/2000/svg", "http://www.w3.org/1998/Math/MathML")
_VOID = rb"(?:area|base|br|col|embed|frame|hr|img|input|link|meta|param|source|track|wbr)"
_LITERAL = rb"<!--.*?-->|<!\[CDATA\[(?P<data>.*?)\]\]>|<\?.*?\?>"
_DOCTYPE = (
    rb"""<!DOCTYPE(?:[^>\["']|"[^"]*"|'[^']*')*+(?P<subset>\[(?:<!--.*?-->|<\?.*?\?>|"[^"]*"|'[^']*'|[^\]])*+\])"""
)
_EMPTY_ELEMENT = rb"""<(?!%s[\s/])(?P<empty>[^\s<>/!?]++)(?:[^<>"']++|"[^"]*+"|'[^']*+')*+(?<=/)>""" % _VOID
_MISREAD = re.compile(b"|".join([_LITERAL, _DOCTYPE, _EMPTY_ELEMENT, rb"</(?P<void>br\s*)>"]), re.S)
_REFERENCE = re.compile(_LITERAL + rb"|&(?P<name>[^\s&;<#]+);", re.S)
_DEEPEST_ENTITY = 16


def declared_encoding(content: bytes) -> str | None:
    declaration = _DECLARATION.match(content[:_HEAD_SIZE])
    return declaration[1].decode() if declaration else None


def claims_xhtml(content: bytes) -> bool:
    return _CLAIM.search(content[:_HEAD_SIZE].replace(b"\0", b"")) is not None


def xhtml_as_html(content: bytes, settings: Settings) -> bytes | None:
    """None if it is not well-formed. The text of `style` stays escaped, as it is in XML."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        content = content.decode("utf-16", errors="replace").encode("utf-8-sig")
    try:
        prefixes, entities = _declarations(content)
    except expat.ExpatError:
        return None
    if entities:
        start = subset.end() if (subset := re.search(_DOCTYPE, content, re.S)) else 0
        content = content[:start] + _expanded(content[start:], entities, settings)
    if prefixes:
        prefixed = re.compile(_LITERAL + rb"|(?P<start></?)(?:%s):" % b"|".join(map(re.escape, prefixes)), re.S)
        content = prefixed.sub(lambda match: match["start"] or match[0], content)
    return _MISREAD.sub(_in_html, content)


def _declarations(content: bytes) -> tuple[set[bytes], dict[bytes, bytes]]:
    """The prefixes of the elements that HTML knows, and the entities that the page itself spells out."""
    prefixes, entities = set(), {}

    def declare_prefix(prefix: str | None, namespace: str | None) -> None:
        if prefix and namespace in _KNOWN_TO_HTML:
            prefixes.add(prefix.encode())

    def declare_entity(name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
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
    if content.isascii():
        return content
    try:
        return content.decode(declared_encoding(content) or "utf-8", errors="replace").encode()
    except (LookupError, ValueError):
        return content.decode(errors="replace").encode()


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
