"""The errors that the library raises and the warning that it gives."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches


class WrapperError(Exception):
    """The base of every error of this library."""


class SourceError(WrapperError):
    """A page or a document cannot be read."""


class LimitError(WrapperError):
    """The input is past one of the stated limits."""


class OptionError(WrapperError, ValueError):
    """An argument or a setting has a value that cannot be used."""


class ModelError(WrapperError):
    """A model file is unreadable or does not fit, or there is nothing to train one on."""


class ExpectationError(WrapperError):
    """A table or a column that was asked for is not on the page."""


class OutputError(WrapperError):
    """The result cannot be written."""


@dataclass(frozen=True)
class Mistake:
    """One fault in a rule file, and where it stands."""

    file: str
    line: int
    column: int
    message: str
    source_line: str

    def __str__(self) -> str:
        start = max(0, self.column - 80)
        shown = self.source_line[start : self.column + 80].replace("\t", " ")
        caret = " " * (self.column - 1 - start) + "^"
        return f"{self.file}:{self.line}:{self.column}: {self.message}\n    {shown}\n    {caret}"


class RuleError(WrapperError):
    """A rule file cannot be used. `mistakes` lists all the faults that were found in it."""

    def __init__(self, mistakes: Sequence[Mistake]) -> None:
        super().__init__(mistakes)
        self.mistakes = list(mistakes)

    def __str__(self) -> str:
        return "\n".join(map(str, self.mistakes))


class WrapperWarning(UserWarning):
    """A page was read, but perhaps not whole."""


def warn_caller(messages: Iterable[str]) -> None:
    """For a public function, whose caller's line the warnings then name."""
    for message in messages:
        warnings.warn(message, WrapperWarning, stacklevel=3)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """The end of a message that names the nearest known word, if one is near."""
    nearest = get_close_matches(name.lower(), list(known), n=1)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def listed(texts: Sequence[str], most: int = 8) -> str:
    more = len(texts) - most
    return ", ".join(f"'{text}'" for text in texts[:most]) + (f" and {more} more" if more > 0 else "")


def past_limit(what: str, setting: str, limit: int) -> LimitError:
    return LimitError(f"{what} is past the limit of {limit:,}; raise it with the setting {setting}")


def page_too_large(limit: int) -> LimitError:
    return past_limit("the page's size in bytes", "max_page_bytes", limit)
