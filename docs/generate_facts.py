"""Print docs/facts.md from the declarations in the code: python docs/generate_facts.py > docs/facts.md"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields

from wrapper.explaining.reference import fact_entries, function_entries
from wrapper.language.syntax import quote
from wrapper.settings import Settings

INTRODUCTION = """\
# Facts, functions and settings

These are the settings, and the facts and functions that [rules](rules.md) use most. `wrapper rules facts` lists every
fact and function with its meaning, and they all stay valid in every release. `--match TEXT` narrows the list, and
`wrapper rules facts page.html --table 2` adds the values for one table. `generate_facts.py` writes this page from the
code."""
FACTS = """\
## Facts to start with

A fact with a stage under "After" is known only to the stages that follow that one."""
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
    yield FACTS
    yield table(
        ["Fact", "Type", "After", "Meaning"],
        [[f"`{one.name}`", one.type, one.after or "", one.meaning] for one in fact_entries() if one.common],
    )
    yield CALLS
    yield table(
        ["Function", "Takes", "Gives", "Meaning"],
        [[f"`{one.name}`", ", ".join(one.takes), one.type, one.meaning] for one in function_entries() if one.common],
    )
    yield SETTINGS
    yield table(
        ["Setting", "Type", "Unless set", "Meaning"],
        [
            [f"`{one.name}`", TYPES[type(one.default)], written(one.default), one.metadata["meaning"]]
            for one in fields(Settings)
        ],
    )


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
