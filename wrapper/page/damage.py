"""Name the causes for which a page may not have been read whole."""

import re
from collections.abc import Iterator
from itertools import islice

from turbohtml import Document, Element, Node

PARSER_DEPTH = 512
UNDECODED = "some bytes did not decode"

_DEEPEST_TABLE = PARSER_DEPTH - 4  # leaves room for tbody, tr, td and its content
_RAW_TEXT_TAGS = ("script", "title", "style", "textarea", "iframe")
_TABLE_TAG = re.compile("<(?i:table)")
_LAST_END_TAGS = re.compile(rb"(?:</[\w:.-]+\s*>\s*+)*+\Z")
_SELF_CLOSED = re.compile(rb"<(script|title|style|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
_TEXT_AFTER_TABLE_TAG = re.compile(rb"<table\b[^<>]*>\s*(?:<(?:caption|s|c|pre)>|[^<\s])", re.IGNORECASE)


def find_damage(content: bytes, document: Document, tables: list[Element]) -> Iterator[str]:
    if document.encoding:
        yield from _decoding(content, document)
    if document.encoding in ("UTF-16LE", "UTF-16BE"):
        content = content.replace(b"\0", b"")  # leaves the ASCII of tags readable
    if deep := next((table for table in tables if next(islice(table.ancestors, _DEEPEST_TABLE, None), None)), None):
        yield (
            f"elements nest past the parser's depth of {PARSER_DEPTH} at the table on line {deep.source_line}, "
            "so its cells are lost; the page probably leaves tags unclosed"
        )
    if last := _unclosed_table(content, document):
        yield f"the page ends inside the table on line {last.source_line}, so rows may be missing; is it cut short?"
    swallowers = [raw for tag in _RAW_TEXT_TAGS for raw in document.select(tag) if _TABLE_TAG.search(raw.text)]
    if swallowers and _SELF_CLOSED.search(content):
        swallower = min(swallowers, key=lambda raw: raw.source_line or 0)
        tag = swallower.tag
        yield f"a self-closed <{tag}/> on line {swallower.source_line} swallows tables after it; write <{tag}></{tag}>"
    rowless = [table for table in tables if not deep and not table.select_one("tr")]
    if rowless and _TEXT_AFTER_TABLE_TAG.search(content):
        yield f"the <table> on line {rowless[0].source_line} holds plain text and no cells, so it is not read"


def _decoding(content: bytes, document: Document) -> Iterator[str]:
    encoding, advice = document.encoding, "name the page's encoding with --encoding"
    if b"<\0" in content[:1000] and encoding not in ("UTF-16LE", "UTF-16BE"):
        yield f"the page looks like UTF-16 but was read as {encoding}; {advice}"
    elif (content.isascii() and encoding != "replacement") or (encoding == "UTF-8" and _is_utf8(content)):
        return
    elif "\ufffd" in document.text:
        yield f"{UNDECODED} as {encoding} and stand as U+FFFD; {advice}"
    elif _is_utf8(content):
        yield f"the page was read as {encoding} but its bytes look like UTF-8; {advice}"


def _is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True


def _unclosed_table(content: bytes, document: Document) -> Element | None:
    """The innermost table around the page's last node that the end tags after that node leave open."""
    node: Node = document
    tables = []
    while len(node):
        node = node[len(node) - 1]
        if isinstance(node, Element) and node.tag == "table":
            tables.append(node)
    if not tables or not (last := _LAST_END_TAGS.search(content[-8000:].lower())):
        return None
    unclosed = 0 if b"</body" in last[0] or b"</html" in last[0] else len(tables) - last[0].count(b"</table")
    return tables[unclosed - 1] if unclosed > 0 else None
