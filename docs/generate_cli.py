"""Print docs/cli.md from the help texts: python docs/generate_cli.py > docs/cli.md"""

import re
from collections.abc import Iterator
from typing import Any

from generate_facts import table
from typer.main import get_command

from wrapper.cli import build_app

INTRODUCTION = """\
# Command line

Data goes to standard output, and warnings and errors go to standard error. `-` as a page is standard input. An
output file is replaced whole or not at all, so a run that fails leaves it as it was.

| Exit status | Meaning |
| --- | --- |
| 0 | Done. A page with no data table is no error: the command says why it found none. |
| 1 | Bad input, an invalid document, a failed expectation or a failed write. With `--strict`, also a warning; \
with `--fail-on-doubt`, a doubt. |
| 2 | Wrong usage, such as an unknown option. |
| 130 | Stopped by Ctrl-C. |
| 141 | The reader of standard output closed the pipe, as `head` does. |

`wrapper COMMAND --help` prints the texts below, from which `generate_cli.py` writes this page. The names that
`--set` takes are under [Settings](facts.md#settings). A value is written as in a rule file:
`--set 'missing_marks=["—", "n/a"]'` or `--set 'keep_whole=/a, b/i'`. One that is no literal of the setting's type is
taken bare: a text without quotes, a pattern without slashes, or a list as `a,b`. `--encoding` takes the encodings that
browsers read, under their labels or Python's names."""


def commands(command: Any = None, name: str = "wrapper") -> Iterator[tuple[str, Any]]:
    """Every command and group of commands, with the words that call it."""
    command = command or get_command(build_app())
    yield name, command
    for word, member in getattr(command, "commands", {}).items():
        yield from commands(member, f"{name} {word}")


def blocks() -> Iterator[str]:
    # Read from the declarations, since the layout of --help changes with typer's version and the terminal's width.
    yield INTRODUCTION
    for name, command in commands():
        yield f"## {name}"
        yield prose(command.help)
        if members := getattr(command, "commands", None):
            links = {f"[`{word}`](#{name.replace(' ', '-')}-{word})": one for word, one in members.items()}
            yield table(["Command", "Job"], [[link, prose(one.help.split("\n\n")[0])] for link, one in links.items()])
        if command.params:
            rows = [[f"`{written(one)}`", prose(one.help), default(one)] for one in command.params]
            yield table(["Argument or option", "Meaning", "Default"], rows)


def written(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return parameter.name.upper() + "..." * (parameter.nargs == -1)
    names = ", ".join(sorted([*parameter.opts, *parameter.secondary_opts], key=len))
    if parameter.is_flag:
        return names
    choices = "|".join(getattr(parameter.type, "choices", ()))
    return f"{names} {parameter.metavar or choices or ('N' if 'int' in parameter.type.name else 'VALUE')}"


def default(parameter: Any) -> str:
    if parameter.required:
        return "required"
    if parameter.default is None or getattr(parameter, "is_flag", False):
        return "may be repeated" * parameter.multiple
    return f"`{parameter.default}`"


def prose(text: str | None) -> str:
    """The text on one line, with what Markdown would take for markup escaped outside of code."""
    return re.sub(r"(`[^`]*`)|[<*]", lambda found: found[1] or f"\\{found[0]}", " ".join((text or "").split()))


if __name__ == "__main__":
    print(*blocks(), sep="\n\n")
