"""Print docs/facts.md from the declarations in the code: python docs/generate_facts.py > docs/facts.md"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

from wrapper.explaining.reference import NameEntry, fact_entries, function_entries
from wrapper.language import load_rules
from wrapper.language.syntax import quote
from wrapper.settings import WORD_LISTS, Settings

INTRODUCTION = """\
# Facts and settings

These are the facts, functions and settings that [rules](rules.md) use most. `wrapper rules facts` lists every fact and
function. They all stay valid in every release. `generate_facts.py` writes this page from the code."""
CALLS = """\
## Functions

A `test` or a `value` is an expression about the row or line that the function picks. A `selector` is CSS in quotes."""
SETTINGS = """\
## Settings

Change one with `set NAME = VALUE` in a rule file, `--set NAME=VALUE` on the command line, or a keyword of
`wrapper.extract`."""
OTHERS = """\
### Further settings

[`wrapper/settings.py`](../wrapper/settings.py) says in a line what each of these means. Their defaults are there
too, unless a file under `rules/` sets them."""
FACTS = (
    *("rows", "columns", "index", "kind", "shape", "caption", "heading", "page_title", "address", "file_name"),
    *("row.number", "row.label", "row.text", "row.values", "row.role", "line.text", "column.title", "cell.text"),
    "part.title",
)
FUNCTIONS = (
    *("matches", "inside", "holds", "title_share", "text_at", "attribute_at", "xpath", "text_before", "text_after"),
    *("at_row", "first_row", "capture", "replace", "number", "row.matches", "cell.attribute", "cell.under"),
)
LIKE_OPTIONS = ("links", "fill_down", "hidden", "comments", "blocks", "locale")
MAIN_SETTINGS = (
    *("separator", "line_break", "hide", "superscripts", "missing_marks", "multiply_scales", "max_list_rows"),
    *("timeout", "scroll_timeout", "patience", "pause", "browser"),
    *("max_page_bytes", "max_cells", "max_elements", "max_growth", "max_output_characters", "max_nesting"),
)
LONGEST_DEFAULT = 20


def blocks() -> Iterator[str]:
    yield INTRODUCTION
    yield "## Facts"
    yield described("Fact", FACTS, fact_entries())
    yield CALLS
    yield described("Function", FUNCTIONS, function_entries())
    meanings = {one.name: one.metadata["meaning"] for one in fields(Settings)}
    defaults = vars(load_rules().settings)
    yield SETTINGS
    yield table(
        ["Setting", "Default", "Meaning"],
        [[f"`{name}`", written(defaults[name]), meanings[name]] for name in MAIN_SETTINGS],
    )
    yield f"These do what the [options](cli.md#shared-options) of the same names do: {listed(LIKE_OPTIONS)}."
    others = [name for name in meanings if name not in (*MAIN_SETTINGS, *LIKE_OPTIONS, *WORD_LISTS)]
    patterns = [name for name in others if isinstance(defaults[name], re.Pattern)]
    yield OTHERS
    yield f"**Lists of words**, which [`+=`](rules.md#lists-of-phrases) adds to: {listed(WORD_LISTS)}."
    yield f"**Patterns:** {listed(patterns)}."
    yield f"**Others:** {listed(name for name in others if name not in patterns)}."


def described(heading: str, names: Iterable[str], entries: Iterable[NameEntry]) -> str:
    rows = {one.name.partition("(")[0]: [f"`{one.name}`", one.meaning] for one in entries}
    return table([heading, "Meaning"], [rows[name] for name in names])


def listed(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names))


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join("| " + " | ".join(text.replace("|", "\\|") for text in line) + " |" for line in lines)


def written(value: object) -> str:
    match value:
        case str():
            return f"`{quote(value)}`" if len(value) <= LONGEST_DEFAULT else "a text"
        case tuple():
            return "a list" if value else "`[]`"
    return f"`{str(value).lower().removesuffix('.0')}`"


if __name__ == "__main__":
    print(*blocks(), sep="\n\n")
