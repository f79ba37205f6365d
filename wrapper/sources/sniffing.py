"""Tell from its content what a file is."""

import re
from json import detect_encoding

HEAD_SIZE = 4096
"""How many of a file's first bytes tell what it is."""
GZIP = b"\x1f\x8b"
HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?xml.*?>|<!--.*?-->)*+<(?:!doctype html|html|head|body|table)\b", re.I | re.S
)

_SIGNATURES = {
    re.compile(rb"%PDF-"): "a PDF file",
    re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}|....ftyp", re.S): "an image",
    re.compile(rb"PK\x03\x04"): "a ZIP archive (such as WACZ, which `wrapper batch` reads) or an office document",
    re.compile(rb"\xd0\xcf\x11\xe0"): "a binary office document",
    re.compile(rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x5d\x2a\x4d\x18"): "compressed by something other than gzip",
    re.compile(rb".{257}ustar(?:\x0000|  \0)|7z\xbc\xaf|Rar!\x1a", re.S): "a tar, 7z or RAR archive",
    re.compile(rb"WARC/\d"): "a WARC archive (which `wrapper batch` reads)",
    re.compile(rb"filedesc://"): "an ARC archive (which `wrapper batch` reads)",
}
# https://mimesniff.spec.whatwg.org/#binary-data-byte
_BINARY = re.compile("[\x00-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_PROLOGUE = re.compile(r"(?:[\s\ufeff]|<\?.*?>|<!--.*?-->)*+", re.S)
_ELEMENTS = (
    "!doctype\\s+html|html|head|body|frameset|title|meta|link|base|style|script|noscript|template|iframe|main|header"
    "|footer|nav|section|article|aside|div|span|center|font|form|h[1-6]|p|pre|blockquote|a|b|i|em|strong|br|hr|img"
    "|figure|ul|ol|dl|li|table|thead|tbody|tr"
)
_ELEMENT = re.compile(rf"<(?:\w+:)?(?:{_ELEMENTS})[\s/>]", re.I)
_DOCUMENT = re.compile(r"(?:^|>)[ \t]*<(?:!doctype\s+html|html|body|table)[\s>]", re.I | re.M)
_JSON = re.compile(r'\{\s*["}]|\[\s*[\[\]{"]')
_OUR_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?tableaux?[\s/>\[]", re.S)


def named_by_signature(content: bytes) -> str | None:
    """What a file is, if its first bytes say that it is no page."""
    return next((what for signature, what in _SIGNATURES.items() if signature.match(content)), None)


def unicode_encoding(head: bytes) -> str:
    """Return the name of UTF-8, 16 or 32, as the byte order mark or the zero bytes tell."""
    return detect_encoding(head)


def as_text(content: bytes) -> str:
    return content.decode(unicode_encoding(content), errors="replace")


def is_binary(content: bytes) -> bool:
    return _BINARY.search(as_text(content[:HEAD_SIZE])) is not None


def other_than_html(content: bytes | str) -> str | None:
    """Return what the content is, such as `JSON`, or None for HTML. The parser would make a page of anything."""
    text = (content if isinstance(content, str) else as_text(content)).lstrip()
    if not text:
        return "empty"
    start = prologue.end() if (prologue := _PROLOGUE.match(text)) else 0
    if _ELEMENT.match(text, start):
        return None
    if _JSON.match(text):
        return "JSON"
    if text.startswith("<?xml"):
        return "XML"
    if _DOCUMENT.search(text):  # after a server's stray message, or in the envelope of a filing
        return None
    return "binary data" if _BINARY.search(text, 0, HEAD_SIZE) else "XML" if text.startswith("<") else "plain text"


def is_our_xml(content: bytes | str) -> bool:
    return isinstance(content, bytes) and _OUR_START.match(content) is not None
