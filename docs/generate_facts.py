"""Print docs/facts.md from the declarations in the code: python docs/generate_facts.py > docs/facts.md"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

from wrapper.explaining.reference import NameEntry, fact_entries, function_entries
from wrapper.language import load_rules
from wrapper.language.syntax import quote
from wrapper.settings import Settings

INTRODUCTION = """\
# Facts and settings

These are the facts, functions and settings that [rules](rules.md) use most. `wrapper rules facts` lists them all, and
`--match` searches them. They stay valid in every release. `generate_facts.py` writes this page from the code."""
CALLS = """\
## Functions

A `test` or a `value` is an expression about the row or line that the function picks. A `selector` is CSS in quotes."""
SETTINGS = """\
## Settings

Change one with `set NAME = VALUE` in a rule file, `--set NAME=VALUE` on the command line, or a keyword of
`wrapper.extract`."""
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
    yield described("Fact", fact_entries())
    yield CALLS
    yield described("Function", function_entries())
    meanings = {one.name: one.metadata["meaning"] for one in fields(Settings)}
    defaults = vars(load_rules().settings)
    yield SETTINGS
    yield table(
        ["Setting", "Default", "Meaning"],
        [[f"`{name}`", written(defaults[name]), meanings[name]] for name in MAIN_SETTINGS],
    )
    names = ", ".join(f"`{name}`" for name in LIKE_OPTIONS)
    yield f"These do what the [options](cli.md#shared-options) of the same names do: {names}."


def described(heading: str, entries: Iterable[NameEntry]) -> str:
    return table([heading, "Meaning"], [[f"`{one.name}`", one.meaning] for one in entries if one.common])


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
