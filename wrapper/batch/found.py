"""One page of a collection, before it is read."""

import os
from dataclasses import dataclass
from pathlib import Path

from wrapper.errors import WrapperError
from wrapper.pipeline import Pipeline
from wrapper.sources.addresses import without_credentials
from wrapper.sources.source import Markup


@dataclass(frozen=True)
class FoundPage:
    name: str
    source: Path | str | Markup | WrapperError
    """A file, an address, the page itself, or why an input gave no page. A bad input must not end the search."""
    archive: str | None = None
    """The archive that holds the page."""
    warnings: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", without_credentials(self.name))  # only `source` may hold a password

    def read(self, pipeline: Pipeline) -> Markup:
        if isinstance(self.source, WrapperError):
            raise self.source
        return pipeline.fetch(self.source)


def name_of(path: Path | str) -> str:
    """A path as text that can be written anywhere, even if it holds bytes that are no text."""
    return os.fsencode(path).decode(errors="backslashreplace")
