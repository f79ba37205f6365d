"""Make a page independent of the disk that it was read from."""

from contextlib import suppress
from dataclasses import replace

from wrapper.errors import WrapperError
from wrapper.page.assembly import Assembly
from wrapper.page.sheets import inline_sheets
from wrapper.settings import Settings
from wrapper.sources.source import Markup
from wrapper.sources.unpacking import unpack


def with_side_files(markup: Markup, settings: Settings, encoding: str | None) -> Markup:
    """The page with its saved sheets and frames, for another machine. Only parsing it tells which those are."""
    if markup.folder is None:
        return markup
    with suppress(WrapperError):  # whoever reads the page will meet it again
        if (page := unpack(markup, settings)).folder:
            inline_sheets(Assembly(page, settings, encoding))
    return replace(markup, folder=replace(markup.folder, on_disk=False))
