"""Print docs/facts.md from the declarations in the code: python docs/generate_facts.py > docs/facts.md"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import Field, fields
from typing import Any

from wrapper.explaining.reference import fact_entries, function_entries
from wrapper.language import load_rules
from wrapper.language.syntax import quote
from wrapper.settings import WORD_LISTS, Settings

INTRODUCTION = """\
# Facts and settings

These are the facts and functions that [rules](rules.md) use most, and all the settings. `wrapper rules facts` lists
every fact and function, with its type and the stage from which it is known. They all stay valid in every release.
`generate_facts.py` writes this page from the code."""
CALLS = """\
## Functions

A `test` or a `value` is an expression about the row or line that the function picks. A `selector` is CSS in quotes."""
SETTINGS = """\
## Settings

Change one with `set NAME = VALUE` in a rule file, `--set NAME=VALUE` on the command line, or a keyword of
`wrapper.extract`. The defaults are those of the default rules, and the long ones stand in `rules/`."""
WORDS = """\
### Lists of words

Add to one with [`+=`](rules.md#lists-of-phrases)."""
LONGEST_DEFAULT = 20


def blocks() -> Iterator[str]:
    yield INTRODUCTION
    yield "## Facts"
    yield table(["Fact", "Meaning"], [[f"`{one.name}`", one.meaning] for one in fact_entries() if one.common])
    yield CALLS
    yield table(["Function", "Meaning"], [[f"`{one.name}`", one.meaning] for one in function_entries() if one.common])
    words = [one for one in fields(Settings) if one.name in WORD_LISTS]
    patterns = [one for one in fields(Settings) if isinstance(one.default, re.Pattern)]
    defaults = load_rules().settings
    yield SETTINGS
    yield table(
        ["Setting", "Default", "Meaning"],
        [
            [f"`{one.name}`", written(getattr(defaults, one.name)), one.metadata["meaning"]]
            for one in fields(Settings)
            if one not in words + patterns
        ],
    )
    yield WORDS
    yield meanings(words)
    yield "### Patterns"
    yield meanings(patterns)


def meanings(settings: Iterable[Field[Any]]) -> str:
    return table(["Setting", "Meaning"], [[f"`{one.name}`", one.metadata["meaning"]] for one in settings])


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
