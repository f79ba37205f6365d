"""Print docs/facts.md from the declarations in the code: python docs/generate_facts.py > docs/facts.md"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

from wrapper.explaining.reference import ABOUT, SCOPES, NameEntry, fact_entries, function_entries
from wrapper.facts import FACTS, FUNCTIONS
from wrapper.facts.shares import PROPERTIES, REGIONS, SHARE_POSITIONS
from wrapper.language.syntax import quote
from wrapper.settings import Settings

INTRODUCTION = """\
# Facts, functions and settings

These are the names that [rules](rules.md) can use. `wrapper rules facts page.html --table 2` lists the facts with
their values for one table, and `--match TEXT` narrows the list. `generate_facts.py` writes this page from the code.

A fact with a stage under "After" is known only to the stages that follow that one."""
FURTHER = """\
## Further facts

These serve the bundled rules and the networks. They stay valid in every release."""
SHARES = """\
### Shares of cells

Each region and each property together name a fact about a table: `bold_share`, `top.bold_share`, `left.number_share`.
Its value runs from 0 to 1, and is measured on a sample of the rows."""
CALLS = """\
## Functions

A `row test` or `line test` is a condition on `row.` or `line.` facts, and a `row value` is any expression on `row.`
facts. The function picks the rows or lines that it is asked of. A `selector` or an `xpath` is text in quotes."""
SETTINGS = """\
## Settings

Change one with `set NAME = VALUE` in a rule file, `--set NAME=VALUE` on the command line, or a keyword of
`wrapper.extract`. "Unless set" is the value without any rules; the bundled rule files
set their own. A rule reads one as `setting.NAME`."""
TYPES = {bool: "truth", int: "number", float: "number", str: "text", tuple: "list", re.Pattern: "pattern"}


def blocks() -> Iterator[str]:
    yield INTRODUCTION
    yield "## Facts to start with"
    yield fact_table(one for one in fact_entries() if one.common)
    yield CALLS
    yield table(
        ["Function", "Takes", "Gives", "Meaning"],
        [
            [f"`{one.name}`", ", ".join(FUNCTIONS[one.name.split("(")[0]].parameters.values()), one.type, one.meaning]
            for one in function_entries()
        ],
    )
    yield SETTINGS
    yield table(
        ["Setting", "Type", "Unless set", "Meaning"],
        [
            [f"`{one.name}`", TYPES[type(one.default)], written(one.default), one.metadata["meaning"]]
            for one in fields(Settings)
        ],
    )
    yield FURTHER
    further = [one for one in fact_entries() if not one.common and one.name not in SHARE_POSITIONS]
    for scope in SCOPES:
        if own := [one for one in further if one.scope == scope]:
            yield f"### About {ABOUT[scope]}"
            yield fact_table(own)
    yield SHARES
    yield table(["Region", "The share of"], [[f"`{name}`" if name else "none", text] for name, text in REGIONS.items()])
    yield table(["Property", "that"], [[f"`{name}_share`", text] for name, (_, text) in PROPERTIES.items()])


def fact_table(entries: Iterable[NameEntry]) -> str:
    rows = [[f"`{one.name}`", one.type, FACTS[one.name].after or "", one.meaning] for one in entries]
    return table(["Fact", "Type", "After", "Meaning"], rows)


def table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join("| " + " | ".join(text.replace("|", "\\|") for text in line) + " |" for line in lines)


def written(value: object) -> str:
    match value:
        case re.Pattern():
            return "matches nothing"
        case str():
            return f"`{quote(value)}`"
        case tuple():
            return f"`[{', '.join(map(quote, value))}]`"
    return f"`{str(value).lower().removesuffix('.0')}`"


if __name__ == "__main__":
    print(*blocks(), sep="\n\n")
