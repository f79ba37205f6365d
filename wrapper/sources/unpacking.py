"""Take a page out of the gzip file, MHTML file or mail that it is stored in."""

import re
from dataclasses import replace

from wrapper.errors import SourceError, page_too_large
from wrapper.settings import Settings
from wrapper.sources.codings import decoded
from wrapper.sources.sniffing import GZIP, named_by_signature, other_than_html
from wrapper.sources.source import Markup

_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?\s*+((?:From [^\r\n]*+[\r\n]++)?[\w.-]++:)")


def unpack(markup: Markup, settings: Settings) -> Markup:
    """The page inside a gzip file, an MHTML file or a mail. Refuses what is too large or is no page at all."""
    content, name = markup.content, markup.name or "the input"
    if len(content) > settings.max_page_bytes:
        raise page_too_large(settings.max_page_bytes)
    if isinstance(content, str) or markup.parts:
        return markup
    if content.startswith(GZIP):
        content = decoded(content, ["gzip"], name, settings.max_page_bytes)
    if what := named_by_signature(content):
        raise SourceError(f"{name} is {what}, not a web page")
    markup = replace(markup, content=content)
    if header := _HEADER.match(content):
        from wrapper.sources.mail import page_in_mail

        return page_in_mail(content[header.start(1) :], markup, settings)
    return markup


def other_than_page(markup: Markup, settings: Settings) -> str | None:
    """What an input is, such as JSON, if it is no page."""
    markup = unpack(markup, settings)
    return None if markup.parts else other_than_html(markup.content)


def require_html(markup: Markup, settings: Settings) -> None:
    """Raise if the input is no web page. Among many inputs, it would otherwise pass for a page without tables."""
    if what := other_than_page(markup, settings):
        raise SourceError(f"{markup.name or 'the input'} is {what}, not a web page")
