"""The stages, in the order in which they are decided, and what the rules of each can say."""

from dataclasses import dataclass
from itertools import product

from wrapper.model.readings import COLUMN_TYPES
from wrapper.model.taxonomy import DATA_KINDS, KINDS, ROLES, SHAPES, TRAITS

EXPRESSIONS = {
    "<text>": ("text", None),
    "<test>": ("truth", None),
    "<texts>": ("list", None),
    "<pattern>": ("pattern", None),
    "<range>": ("number", None),
    "<row-number>": ("number", "row"),
    "<cell-text>": ("text", "cell"),
    "<cell-test>": ("truth", "cell"),
}
"""The arguments that are computed: the type of each, and its scope if that is not the stage's."""


@dataclass(frozen=True)
class Stage:
    scope: str
    """What each decision is about."""
    actions: tuple[str, ...]
    """Keywords, with the type of each argument in angle brackets. The first form that fits is read."""
    unruled: str = "none"
    """The outcome if no rule holds, in the words that `explain` prints."""
    is_cumulative: bool = False
    """Whether later rules are still tried after one has held."""
    shapes: tuple[str, ...] = SHAPES
    """The shapes that follow its decisions."""
    repeats: bool = False
    """Whether a rule may have several actions."""
    further: tuple[str, ...] = ()
    """Lines that may follow a rule's action."""

    def placeholders(self, keywords: str) -> list[str]:
        """Return the placeholder of each argument of the longest form with these keywords. A range counts as two."""
        forms = (form.replace("<range>", "<range> <range>").split() for form in (*self.actions, *self.further))
        words = next(form for form in forms if [word for word in form if word[0] != "<"] == keywords.split())
        return [word for word in words if word[0] == "<"]


_KEEPING = tuple(
    " ".join(filter(None, ("keep <titles>", *endings)))
    for endings in product(("as <string>", ""), ("optional", ""), ("like <texts>", ""))
)
_EDITING = (
    "change <titles> to <cell-text> where <cell-test>",
    "change <titles> to <cell-text>",
    "cut <titles> at <pattern> into <texts>",
    "add <string> from <titles> as <cell-text>",
    "add <string> as <cell-text>",
    "keep rows where <cell-test>",
    "drop rows where <cell-test>",
)
ADDRESS_KINDS = ("at", "after", "before", "under", "key")
_FIELD_LINES = (
    "each <string> with siblings",
    *(f"{word} <string>" for word in ("each", "within", "field", "list", "take", "outside", "without", "attribute")),
    *(f"{word} <string>" for word in ADDRESS_KINDS),
    *("separator <pattern>", "matching <pattern>", "inline", "alike", "anywhere", "first", "all"),
)
_RESHAPED = ("flat", "relational", "tidy")

STAGES = {
    "fields": Stage("table", _FIELD_LINES, repeats=True),
    "find": Stage("table", ("use table <string> rows <string> cells <string>", "use rows <string> cells <string>")),
    "grid": Stage(
        "table",
        ("use rows <range> columns <range>", "use paragraphs", "use table above", "use pairs", "use halves"),
        "as on the page",
    ),
    "join": Stage(
        "table", ("use below", "use beside", "use left", "use over", "use copy", "use none"), "a table of its own"
    ),
    "validity": Stage(
        "table",
        ("accept", "reject <string>", "reject", "expect one <string>", "expect <string>"),
        "left to the kind",
        further=("sign <test>", "hint <test>"),
    ),
    "kind": Stage("table", (*(f"use {kind}" for kind in KINDS), *(f"prefer {kind}" for kind in DATA_KINDS))),
    "header": Stage("table", ("use rows <range>", "use columns <range>", "use none")),
    "indent": Stage("table", ("use none", "use <row-number>")),
    "row": Stage("row", tuple(f"use {role}" for role in ROLES), "record", shapes=_RESHAPED),
    "nest": Stage("branch", ("use under", "use beside"), "beside", shapes=_RESHAPED),
    "title": Stage("table", ("use none", "use <text>")),
    "note": Stage("table", ("use <text>",), is_cumulative=True),
    "measure": Stage("table", ("use none", "use <text>", "assume <text>"), "as the table says"),
    "footnote": Stage("table", ("use <text>",), is_cumulative=True),
    "trait": Stage("table", tuple(f"use {no}{trait}" for no in ("", "not ") for trait in TRAITS), is_cumulative=True),
    "doubt": Stage("table", ("use <text> suggest <text>", "use <text>", "warn <text>"), is_cumulative=True),
    "combine": Stage("pair", ("use together", "use apart"), "apart", shapes=_RESHAPED),
    "transpose": Stage(
        "attributes", ("use one-record", "use many-records", "use none"), "many-records", shapes=_RESHAPED
    ),
    "fill": Stage("column", ("use down", "use start <pattern>", "use none")),
    "edit": Stage("part", _EDITING, repeats=True),
    "unpivot": Stage("column", ("use label", "use value"), "value", shapes=("relational", "tidy")),
    "split": Stage(
        "column", ("use rows at <pattern>", "use columns at <pattern>", "use whole"), "whole", shapes=("relational",)
    ),
    "type": Stage("column", tuple(f"use {type}" for type in COLUMN_TYPES), "by its values"),
    "columns": Stage(
        "part",
        (*_KEEPING, "keep others", "rename <titles> as <string>", "drop <titles>", "drop others", "skip"),
        "all kept",
        repeats=True,
    ),
    "match": Stage("match", ("use same", "use different")),
    "pick": Stage("candidate", ("accept", "reject <string>"), "accept"),
}

EXAMPLE_CLAUSES = (
    "html <string>",
    "page <string>",
    "rules <string>",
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
