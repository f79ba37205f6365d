"""One page of a collection, before it is read."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path

from wrapper.errors import WrapperError
from wrapper.pipeline import Pipeline
from wrapper.settings import Settings
from wrapper.sources.addresses import is_address, without_credentials
from wrapper.sources.secrets import masked
from wrapper.sources.source import Markup


@dataclass(frozen=True)
class FoundPage:
    name: str
    source: Path | str | Markup | WrapperError
    """A file, an address, the page itself, or why an input gave no page. A bad input must not end the search."""
    archive: str | None = None
    """The archive that holds the page."""
    warnings: tuple[str, ...] = ()
    location: str = field(default="", repr=False)
    """Its name before masking, which only the hash that identifies the page is made from."""

    def masked(self, settings: Settings) -> "FoundPage":
        """Return the page with a name that may be shown."""
        if not is_address(self.name) and not self.archive:
            return replace(self, location=self.name)
        name = masked(self.name, settings)
        source = replace(self.source, name=name) if isinstance(self.source, Markup) else self.source
        return replace(self, name=name, source=source, location=without_credentials(self.name))

    def read(self, pipeline: Pipeline) -> Markup:
        if isinstance(self.source, WrapperError):
            raise self.source
        return pipeline.fetch(self.source)


def name_of(path: Path | str) -> str:
    """A path as text that can be written anywhere, even if it holds bytes that are no text."""
    return os.fsencode(path).decode(errors="backslashreplace")
