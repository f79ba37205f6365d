"""The page in a mail or an MHTML file, and the other parts that belong to it: RFC 2046 and RFC 2557."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.errors import InvalidBase64LengthDefect
from email.message import Message
from email.parser import BytesParser
from functools import partial
from typing import Any, cast
from urllib.parse import urljoin

from wrapper.errors import SourceError, past_limit
from wrapper.settings import Settings
from wrapper.sources.addresses import without_credentials
from wrapper.sources.source import XHTML, Attachment, Markup, page_type

_NEVER_READ = ("image", "font", "audio", "video")
_DEEPEST_PART = 50  # each line is compared with the boundary of every level
_LONGEST_HEAD = 200_000
_LONGEST_VALUE = 4096
_BYTES_OF_A_LINE = _ELEMENTS_OF_A_PART = 10


class _MailParser:
    """Parses a mail within `max_elements`. Lines, headers and parts cost as much as elements, and count as such."""

    def __init__(self, settings: Settings) -> None:
        self._most = self._left = settings.max_elements

    def parse(self, content: bytes, depth: int = 0) -> "_Message":
        lines = content.count(b"\n") + content.count(b"\r") - content.count(b"\r\n")
        self.spend(max(0, lines - len(content) // _BYTES_OF_A_LINE))
        return BytesParser(partial(_Message, self, depth)).parsebytes(content)

    def spend(self, elements: int) -> None:
        self._left -= elements
        if self._left < 0:
            raise past_limit("the number of parts, headers and short lines in the file", "max_elements", self._most)


class _Message(Message):
    def __init__(self, parser: _MailParser, depth: int, **options: Any) -> None:
        super().__init__(**options)
        self.parser, self.depth = parser, depth

    def attach(self, payload: Message | str) -> None:
        self.parser.spend(_ELEMENTS_OF_A_PART)
        if self.depth >= _DEEPEST_PART:
            raise RecursionError
        cast(_Message, payload).depth = self.depth + 1
        super().attach(payload)

    def set_raw(self, name: str, value: str) -> None:
        if name.lower() in ("content-type", "content-disposition"):  # parsing their parameters takes quadratic time
            value = value[:_LONGEST_VALUE]
            self.parser.spend(value.count(";"))
        self.parser.spend(1)
        super().set_raw(name, value)


def page_in_mail(content: bytes, markup: Markup, settings: Settings) -> Markup:
    """Return the HTML page of a mail or an MHTML file, or `markup` unchanged if the content is neither."""
    name = markup.name or "the input"
    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")  # the decoder of quoted-printable knows no lone CR
    if not _is_mail(content):
        return markup
    try:
        message = _MailParser(settings).parse(content)
        parts = list(_parts(message, ""))
    except RecursionError as error:
        raise SourceError(f"{name} is a mail or an MHTML file whose parts nest too deeply") from error
    except (TypeError, ValueError) as error:  # a parameter in the form of RFC 2231 that makes no sense
        raise SourceError(f"{name} is a mail or an MHTML file with a damaged header") from error
    pages = [part for part in parts if part.is_page]
    if not pages:
        what = "an MHTML file" if message.get_content_type() == "multipart/related" else "a mail"
        raise SourceError(f"{name} is {what} with no HTML part")
    # A spreadsheet saved as MHTML starts with a frame set; its cells are in a later part.
    page = next((part for part in pages if b"<frameset" not in part.content.lower()), pages[0])
    return replace(
        markup,
        content=page.content,
        address=page.address or markup.address,
        charset=page.charset,
        is_xhtml=page.media_type == XHTML,
        parts=(page, *[part for part in parts if part is not page]),
        folder=None,
    )


def _is_mail(content: bytes) -> bool:
    """Tell whether the content is a mail. A page too may start with a word and a colon, or a stray HTTP header."""
    message = BytesParser().parsebytes(content[:_LONGEST_HEAD], headersonly=True)
    if "Content-Type" not in message:
        return "From" in message and b"<table" not in content.lower()
    headers = ("From", "MIME-Version", "Content-Transfer-Encoding")
    return message.get_content_maintype() == "multipart" or any(header in message for header in headers)


def _parts(message: _Message, base: str) -> Iterator[Attachment]:
    address = _address(message, "Content-Location")
    with suppress(ValueError):
        base = urljoin(base, _address(message, "Content-Base"))
        address = address and urljoin(base, address)
    if message.is_multipart():
        base = (address or base)[:_LONGEST_VALUE]  # every part would repeat it
        groups = [list(_parts(inner, base)) for inner in _inner_messages(message)]
        if message.get_content_subtype() == "alternative":  # the same content each time, the best form last
            groups = [group for group in groups if any(part.is_page for part in group)][-1:] or groups
        for group in groups:
            yield from group
    elif message.get_content_maintype() not in _NEVER_READ and isinstance(content := _decoded(message), bytes):
        media_type = message.get_content_type()
        if media_type == "application/octet-stream":
            media_type = page_type(message.get_filename("")) or media_type
        content_id = _address(message, "Content-ID").strip("<>")
        yield Attachment(content, media_type, message.get_content_charset(), address, content_id)


def _inner_messages(message: _Message) -> Iterator[_Message]:
    transfer = str(message.get("Content-Transfer-Encoding", "")).strip().lower()
    for inner in message.get_payload():
        if not isinstance(inner, _Message):
            continue
        # RFC 2046 forbids it, so the parser does not expect it, but programs do forward mail in base64.
        if message.get_content_maintype() == "message" and transfer == "base64" and not inner.keys():
            inner["Content-Transfer-Encoding"] = transfer
            if isinstance(content := _decoded(inner), bytes):
                inner = message.parser.parse(content, inner.depth)
        yield inner


def _decoded(message: Message) -> object:
    # The library compares this header as it stands, and would hand back base64 undecoded after a trailing space.
    if transfer := message.get("Content-Transfer-Encoding"):
        message.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    content = message.get_payload(decode=True)
    if any(isinstance(defect, InvalidBase64LengthDefect) for defect in message.defects):
        # It also leaves base64 undecoded if the file is cut one letter into a group of four.
        message.set_payload(str(message.get_payload()).rstrip()[:-1])
        return message.get_payload(decode=True)
    return content


def _address(message: Message, header: str) -> str:
    """Return the address in a header, unfolded and without credentials."""
    return without_credentials("".join(map(str.strip, str(message.get(header, "")).splitlines())))
