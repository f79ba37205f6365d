"""The page in a mail or an MHTML file, and the other parts that belong to it: RFC 2046 and RFC 2557."""

import email
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from email.errors import InvalidBase64LengthDefect
from email.message import Message
from urllib.parse import urljoin

from wrapper.errors import SourceError
from wrapper.sources.addresses import without_credentials
from wrapper.sources.source import XHTML, Markup, Part, page_type

_NEVER_READ = ("image", "font", "audio", "video")


def page_in_mail(content: bytes, markup: Markup) -> Markup:
    """The markup as it is, if what starts like headers is no mail after all."""
    name = markup.name or "the input"
    if b"\n" not in content:
        content = content.replace(b"\r", b"\n")  # the decoder of quoted-printable knows no lone CR
    try:
        message = email.message_from_bytes(content)
        if not _is_mail(message, content):
            return markup
        parts = list(_parts(message, ""))
    except RecursionError as error:
        raise SourceError(f"{name} is a mail or an MHTML file whose parts nest too deeply") from error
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


def _is_mail(message: Message, content: bytes) -> bool:
    """A page too may start with a word and a colon, or with a stray header of its server's."""
    if "Content-Type" not in message:
        return "From" in message and b"<table" not in content.lower()
    headers = ("From", "MIME-Version", "Content-Transfer-Encoding")
    return message.get_content_maintype() == "multipart" or any(header in message for header in headers)


def _parts(message: Message, base: str) -> Iterator[Part]:
    address = _address(message, "Content-Location")
    with suppress(ValueError):
        base = urljoin(base, _address(message, "Content-Base"))
        address = address and urljoin(base, address)
    if message.is_multipart():
        groups = [list(_parts(inner, address or base)) for inner in _inner_messages(message)]
        if message.get_content_subtype() == "alternative":  # the same content each time, the best form last
            groups = [group for group in groups if any(part.is_page for part in group)][-1:] or groups
        for group in groups:
            yield from group
    elif message.get_content_maintype() not in _NEVER_READ and isinstance(content := _decoded(message), bytes):
        media_type = message.get_content_type()
        if media_type == "application/octet-stream":
            media_type = page_type(message.get_filename("")) or media_type
        content_id = _address(message, "Content-ID").strip("<>")
        yield Part(content, media_type, message.get_content_charset(), address, content_id)


def _inner_messages(message: Message) -> Iterator[Message]:
    transfer = str(message.get("Content-Transfer-Encoding", "")).strip().lower()
    for inner in message.get_payload():
        if not isinstance(inner, Message):
            continue
        # RFC 2046 forbids it, so the parser does not expect it, but programs do forward mail in base64.
        if message.get_content_maintype() == "message" and transfer == "base64" and not inner.keys():
            inner["Content-Transfer-Encoding"] = transfer
            if isinstance(content := _decoded(inner), bytes):
                inner = email.message_from_bytes(content)
        yield inner


def _decoded(message: Message) -> object:
    # The library compares this header as it stands, and would hand back base64 undecoded after a trailing space.
    if transfer := message.get("Content-Transfer-Encoding"):
        message.replace_header("Content-Transfer-Encoding", str(transfer).strip())
    content = message.get_payload(decode=True)
    if any(isinstance(defect, InvalidBase64LengthDefect) for defect in message.defects):
        # So too where the file is cut one letter into a group of four.
        message.set_payload(str(message.get_payload()).rstrip()[:-1])
        return message.get_payload(decode=True)
    return content


def _address(message: Message, header: str) -> str:
    """A long one is folded over several lines."""
    return without_credentials("".join(map(str.strip, str(message.get(header, "")).splitlines())))
