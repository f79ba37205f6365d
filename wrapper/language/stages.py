"""The stages, in the order in which they are decided, and what the rules of each can say."""

from dataclasses import dataclass

from wrapper.model.provenance import COLUMN_TYPES
from wrapper.model.taxonomy import KINDS, ROLES, TRAITS


@dataclass(frozen=True)
class Stage:
    scope: str
    """What each decision is about."""
    actions: tuple[str, ...]
    """Keywords, with the type of each argument in angle brackets. The first form that fits is read."""
    repeats: bool = False
    """A rule may have several actions."""


STAGES = {
    "find": Stage("table", ("use table <string> rows <string> cells <string>", "use rows <string> cells <string>")),
    "grid": Stage("table", ("use rows <range> columns <range>", "use paragraphs", "use table above")),
    "join": Stage("table", ("use below", "use beside", "use over", "use copy", "use none")),
    "validity": Stage("table", ("accept", "reject <string>", "reject", "expect <string>")),
    "kind": Stage("table", tuple(f"use {kind}" for kind in KINDS)),
    "header": Stage("table", ("use rows <range>", "use columns <range>", "use none")),
    "indent": Stage("table", ("use none", "use <row-number>")),
    "row": Stage("row", tuple(f"use {role}" for role in ROLES)),
    "nest": Stage("branch", ("use under", "use beside")),
    "title": Stage("table", ("use none", "use <text>")),
    "note": Stage("table", ("use <text>",)),
    "measure": Stage("table", ("use none", "use <text>", "assume <text>")),
    "footnote": Stage("table", ("use <text>",)),
    "trait": Stage("table", tuple(f"use {no}{trait}" for no in ("", "not ") for trait in TRAITS)),
    "doubt": Stage("table", ("use <text> suggest <text>", "use <text>", "warn <text>")),
    "combine": Stage("pair", ("use together", "use apart")),
    "transpose": Stage("attributes", ("use one-record", "use many-records", "use none")),
    "fill": Stage("column", ("use down", "use none")),
    "unpivot": Stage("column", ("use label", "use value")),
    "split": Stage("column", ("use rows at <pattern>", "use columns at <pattern>", "use whole")),
    "type": Stage("column", tuple(f"use {type}" for type in COLUMN_TYPES)),
    "columns": Stage(
        "part",
        ("keep <string> as <string>", "keep <string>", "rename <string> as <string>", "drop <string>", "skip"),
        repeats=True,
    ),
}

EXAMPLE_CLAUSES = (
    "html <string>",
    "page <string>",
    "shape <word>",
    "table <count>",
    "expect tables <count>",
    "expect title none",
    "expect title <string>",
    "expect kind <word>",
    "expect traits <list>",
    "expect columns <list>",
    "expect row <list>",
    "expect notes <list>",
    "expect doubts <list>",
    "expect warnings <list>",
)
