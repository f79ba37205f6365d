"""A page of a collection, what is done to it, how that can fail, and how both reach another process."""

import os
import pickle
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO, Generic, Literal, Self, TypeVar

from wrapper.errors import SourceError, WrapperError
from wrapper.pipeline import Pipeline
from wrapper.settings import Settings
from wrapper.sources.addresses import is_address, without_credentials
from wrapper.sources.download import is_timeout
from wrapper.sources.secrets import masked
from wrapper.sources.source import Markup

T = TypeVar("T")

READY = b"wrapper worker\n"
"""The first line that a worker writes. Anything before it was printed while its Python started."""


@dataclass(frozen=True)
class FoundPage:
    name: str
    source: Path | str | Markup | WrapperError
    """A file, an address, the page itself, or why an input gave no page. A bad input must not end the search."""
    archive: str | None = None
    """The archive that holds the page."""
    warnings: tuple[str, ...] = ()
    location: str = field(default="", repr=False)
    """The name before masking. It is used only for the hash that identifies the page."""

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


def unreadable(path: Path, error: OSError) -> FoundPage:
    return FoundPage(name_of(path), SourceError(f"cannot read {name_of(path)}: {error.strerror}"))


@dataclass(frozen=True)
class Job(Generic[T]):
    """The work to do on each page. Both the job and the result of `work` are pickled between processes."""

    work: Callable[[Pipeline, Markup | str], T]
    """Takes a page, or its address if the pipeline browses."""
    pipeline: Pipeline


@dataclass(frozen=True)
class Failure:
    """Why one page has no result. The run goes on."""

    status: Literal["error", "timeout", "crashed"]
    message: str

    @classmethod
    def of(cls, error: WrapperError) -> Self:
        return cls("timeout" if is_timeout(error) else "error", str(error))


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
