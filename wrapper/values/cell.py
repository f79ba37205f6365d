"""A value apart from its dress."""

from dataclasses import dataclass, field
from datetime import date


@dataclass(frozen=True, slots=True)
class Cell:
    """One value of a table. The amount that it stands for is `value * scale`."""

    text: str
    row: int | None = None
    """Its place in the page's grid, from 1. None for a value that no cell of the page holds."""
    column: int | None = None
    value: int | float | date | None = None
    """As shown, with its sign. None for text, and for a bound, a range or a number with its spread."""
    unit: str | None = None
    scale: int = 1
    notes: list[str] = field(default_factory=list, hash=False)
    """The footnotes that its marks refer to, or the bare marks where the page does not explain them."""
