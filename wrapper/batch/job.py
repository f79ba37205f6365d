"""What is done to each page, how it can fail, and how both reach another process."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Generic, Literal, Self, TypeVar

from wrapper.errors import WrapperError
from wrapper.pipeline import Pipeline
from wrapper.sources.download import is_timeout
from wrapper.sources.source import Markup

T = TypeVar("T")

READY = b"wrapper worker\n"
"""A worker's first words. Anything before them was printed while its Python started."""


@dataclass(frozen=True)
class Job(Generic[T]):
    """It is sent to other processes, and so is the result of `work`."""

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
