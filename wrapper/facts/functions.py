"""The rule language's functions on texts and numbers."""

from __future__ import annotations

import re

from wrapper.facts.registry import pure_function


@pure_function
def length(text: str) -> int:
    """The number of characters."""
    return len(text)


@pure_function
def lower(text: str) -> str:
    """The text in lower case."""
    return text.lower()


@pure_function
def replace(text: str, pattern: re.Pattern[str], by: str) -> str:
    """The text with each match of the pattern replaced, and its ends trimmed."""
    return pattern.sub(lambda _: by, text).strip()


@pure_function
def min_(a: float, b: float) -> float:
    """The smaller number."""
    return min(a, b)


@pure_function
def max_(a: float, b: float) -> float:
    """The larger number."""
    return max(a, b)
