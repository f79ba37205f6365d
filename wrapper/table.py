"""The result: one titled, rectangular table of text."""

from dataclasses import dataclass, field

DATA_KINDS = ("horizontal", "vertical", "matrix")
KINDS = (*DATA_KINDS, "formatting", "navigational")
TRAITS = ("concise", "nested", "splitted", "simple-multivalued", "composed-multivalued")


def generated_title(number: int) -> str:
    """The title of the `number`th column that the page left without one."""
    return f"attribute_{number}"


@dataclass(frozen=True, kw_only=True)
class Table:
    """One table of a page. Every value is text, and every row is as long as `columns`."""

    title: str | None = None
    columns: list[str]
    rows: list[list[str]] = field(repr=False)
    column_paths: list[list[str]] = field(default_factory=list, repr=False)
    """The levels of each column title, unjoined."""
    row_paths: list[list[str]] = field(default_factory=list, repr=False)
    """The levels of each row's label, unjoined."""
    notes: list[str] = field(default_factory=list, repr=False)
    warnings: list[str] = field(default_factory=list, repr=False)
    kind: str = "horizontal"
    traits: list[str] = field(default_factory=list)
    source: str | None = None
    index: int = 1
    """The place of the element among the page's tables, rejected ones too, from 1."""
    part: int = 1
    line: int | None = None
    decided_by: dict[str, str] = field(default_factory=dict, repr=False)
    """For each stage, the name of the rule that decided it, or `network`."""
