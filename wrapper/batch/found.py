"""One page of a collection, before it is read."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from wrapper.errors import WrapperError
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup

HTML_START = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:\s|<\?xml.*?>|<!--.*?-->)*+<(?:!doctype html|html|head|body|table)\b", re.I | re.S
)
HEAD_SIZE = 4096
"""How many of a file's first bytes tell what it is."""


@dataclass(frozen=True)
class FoundPage:
    name: str
    source: Path | str | Markup | WrapperError
    """A file, an address, the page itself, or why an input gave no page. A bad input must not end the search."""
    archive: str | None = None
    """The WARC file that holds the page."""
    warnings: tuple[str, ...] = ()

    def read(self, pipeline: Pipeline) -> Markup:
        if isinstance(self.source, WrapperError):
            raise self.source
        return pipeline.fetch(self.source)


def name_of(path: Path | str) -> str:
    """A path as text that can be written anywhere, even if it holds bytes that are no text."""
    return os.fsencode(path).decode(errors="backslashreplace")
