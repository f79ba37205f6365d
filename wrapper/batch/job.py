"""What is done to each page, and how it can fail."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup

T = TypeVar("T")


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
