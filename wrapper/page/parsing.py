"""From the markup of one document, be it the page or a frame, to its tree."""

import codecs
import re
from contextlib import suppress
from functools import lru_cache
from html import unescape
from itertools import islice

import turbohtml
import webencodings
from turbohtml import Document

from wrapper.errors import OptionError, page_too_large, past_limit
from wrapper.model.budget import check_cells, check_growth
from wrapper.page.damage import find_damage
from wrapper.settings import Settings
from wrapper.sources.source import Markup
from wrapper.sources.xhtml import claims_xhtml, declared_encoding, xhtml_as_html

_FEW_COPIED = 30_000_000
# A long text that opens the body, after nothing but a doctype, comments and the start tags of `html` and `head`.
_BEFORE_LONG_TEXT = re.compile(
    rb"(?:\xef\xbb\xbf)?+(?:\s|<(?:!doctype|html|head)\b[^<>]*>|<!--[^<>]*-->)*+(?=[^<\0\xfe\xff][^<\0]{100000})", re.I
)
_CODECS = webencodings.PYTHON_NAMES | {"big5": "cp950"}
_ELEMENTS_OF_A_CELL = 10
_CELLS_OF_A_TEXT = 25
"""A sparse sheet may have this many cells for each that has text, and still count as a full one."""
_CELL_TAGS = (b"<td", b"<th>", b"<th ")
_ARIA_CELLS = (b'"cell"', b'"gridcell"')
_TEXT = re.compile(rb">\s*+[^<]")


class Parser:
    """One for a page, since all its documents and sheets count against the same limits."""

    def __init__(self, settings: Settings, encoding: str | None) -> None:
        self._settings = settings
        self._encoding = encoding
        self._bytes = self._given = self._copied = 0
        self._census = TagCensus(settings)

    def parse(self, markup: Markup) -> tuple[Document, list[str]]:
        """The tree, and the causes for which it may not be whole."""
        given = markup.content
        content = given if isinstance(given, bytes) else given.encode(errors="replace")
        rewritten = xhtml_as_html(content, self._settings) if markup.is_xhtml or claims_xhtml(content) else None
        self.spend_bytes(len(given))
        content = rewritten or content
        self._census.add(content)
        # The parser copies such a text again for each element that it implies, which takes twenty times its size.
        if opening := _BEFORE_LONG_TEXT.match(content):
            content = opening[0] + b"<body>" + content[opening.end() :]
        if isinstance(given, str):
            document = _parse(content.decode() if rewritten or opening else given)
        else:
            document = self._decode_and_parse(content, markup)
        for style in document.select("style") if rewritten else ():
            if "&" in (text := style.text):
                style.text = unescape(text)
        return document, list(find_damage(content, document, document.select("table")))

    def spend_bytes(self, size: int, *, is_copy: bool = False) -> None:
        self._bytes += size
        if self._bytes > self._settings.max_page_bytes:
            raise page_too_large(self._settings.max_page_bytes)
        if is_copy:
            self.spend_copy(size)
        else:
            self._given += size

    def spend_copy(self, size: int) -> None:
        """Charge what the page has once and uses again: a sheet, or the text that a style generates."""
        self._copied += size
        if self._copied > _FEW_COPIED:
            check_growth(self._copied, self._given, "its styles multiply the page's characters", self._settings)

    def _decode_and_parse(self, content: bytes, markup: Markup) -> Document:
        if self._encoding:
            try:
                return _parse(content, browser_label(self._encoding))
            except LookupError as error:
                raise OptionError(
                    f"unknown encoding '{self._encoding}'; "
                    "use one that browsers read, such as utf-8, latin-1 or shift_jis"
                ) from error
        declared = declared_encoding(content)
        for label in filter(None, (markup.charset, declared if markup.is_xhtml else None)):
            with suppress(LookupError):  # as a browser does, pass over a label that names no encoding
                return _parse(content, label)
        document = _parse(content)
        # In HTML the declaration yields to a `meta`. Whether bytes are UTF-8 is surer than either.
        if declared and document.encoding_confidence == "tentative" and document.encoding != "UTF-8":
            with suppress(LookupError):
                if not declared.lower().startswith("utf") and (not content.isascii() or b"\x1b" in content):
                    return _parse(content, declared)
        return document


def _parse(content: bytes | str, encoding: str | None = None) -> Document:
    # The parser's own shadow roots are out of reach of `select`, and the closed ones of `shadow_root` too.
    return turbohtml.parse(content, encoding=encoding, detect_encoding=True, allow_declarative_shadow_roots=False)


def decoded(content: bytes) -> str:
    """Return the text of a file that is no page, in whichever encoding it was saved."""
    from turbohtml.detect import detect

    return content.decode(detect(content).codec or "utf-8", "replace").removeprefix("\ufeff")


@lru_cache
def browser_label(name: str) -> str:
    """`latin-1` gives a label of the encoding that `latin1` names. A name that has no such label stays."""
    if webencodings.lookup(name) or not (codec := _codec(name)):
        return name
    for label, encoding in webencodings.LABELS.items():
        if encoding != "replacement" and codec in (_codec(label), _codec(_CODECS.get(encoding, encoding))):
            return str(label)
    return name


def _codec(name: str) -> str | None:
    try:
        return codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError):
        return None


class TagCensus:
    """One for all the documents of a page. Nothing is counted while they have too few tags to pass a limit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._tags = self._cells = self._elements = 0
        self._uncounted: list[bytes] = []

    def add(self, content: bytes) -> None:
        settings = self._settings
        self._tags += (tags := content.count(b"<"))
        if tags > settings.max_elements:  # half of a long table's tags are end tags, which make no element
            self._tags -= content.count(b"</t")
        self._uncounted.append(content)
        while self._uncounted and self._tags > min(settings.max_cells, settings.max_elements):
            self._count(self._uncounted.pop())
        if self._elements > settings.max_elements:
            raise past_limit("the number of elements on the page", "max_elements", settings.max_elements)

    def _count(self, content: bytes) -> None:
        if b"\0" in content:  # UTF-16
            content = content.replace(b"\0", b"")
        count = content.lower().count
        cells = sum(map(count, _CELL_TAGS))
        self._cells += cells
        check_cells(self._cells, "the number of cells on the page", self._settings)
        # A parser makes an element of </br>, and of a </p> that closes nothing.
        elements = count(b"<") - count(b"</") + count(b"</br")
        if closed := count(b"</p>"):
            elements += max(0, closed - count(b"<p"))
        # No more cells are sought than would cover all elements.
        sought = elements // _ELEMENTS_OF_A_CELL
        if cells < sought:
            sought = min(sought, cells + sum(map(count, _ARIA_CELLS)))
        texts = sum(1 for _ in islice(_TEXT.finditer(content), sought // _CELLS_OF_A_TEXT + 1))
        self._elements += elements - _ELEMENTS_OF_A_CELL * min(sought, texts * _CELLS_OF_A_TEXT)
