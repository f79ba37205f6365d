"""Print docs/cli.md from the help texts: python docs/generate_cli.py > docs/cli.md"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from typer.main import get_command

from wrapper.cli import build_app
from wrapper.cli.option_groups import OPTION_GROUPS, UNGROUPED, grouped

INTRODUCTION = """\
# Command line

Data goes to standard output, and [messages](repair.md#messages) go to standard error.

| Exit status | Meaning |
| --- | --- |
| 0 | Done. A page with no data table is no error: the command says why it found none. |
| 1 | Bad input, an invalid document, a failed expectation or a failed write. With `--strict`, also a warning; \
with `--fail-on-doubt`, a doubt. |
| 2 | Wrong usage, such as an unknown option. |
| 130 | Stopped by Ctrl-C. |
| 141 | The reader of standard output closed the pipe, as `head` does. |

`wrapper COMMAND --help` prints the texts below, from which `generate_cli.py` writes this page.

`--set` takes a [setting](facts.md#settings) as a rule file writes it, as in `--set 'missing_marks=["—", "n/a"]'`.
You can also leave out the quotes of a text or the slashes of a pattern, and write a list as `a,b`. `--encoding` takes
the encodings that browsers read, under their labels or Python's names."""
SHARED = """\
## Shared options

Each command names the groups that it takes, and then its own options, which replace shared ones of the same name.
Two forms of `--format` follow. A command has the first, unless it names the second."""


class Row(NamedTuple):
    written: str
    meaning: str
    default: str
    flag: str


def commands(command: Any = None, name: str = "wrapper") -> Iterator[tuple[str, Any]]:
    """Every command and group of commands, with the words that call it."""
    command = command or get_command(build_app())
    yield name, command
    for word, member in getattr(command, "commands", {}).items():
        yield from commands(member, f"{name} {word}")


def blocks() -> Iterator[str]:
    # Read from the declarations, since the layout of --help changes with typer's version and the terminal's width.
    root, *others = commands()
    shared = shared_rows(command for _, command in others)
    yield INTRODUCTION
    yield from command_blocks(*root, shared)
    yield SHARED
    for heading, rows in shared.items():
        yield f"### {heading}"
        yield row_list(rows)
    for name, command in others:
        yield from command_blocks(name, command, shared)


def command_blocks(name: str, command: Any, shared: dict[str, list[Row]]) -> Iterator[str]:
    yield f"## {name}"
    yield prose(command.help)
    if members := getattr(command, "commands", None):
        yield f"Its commands are {', '.join(f'[`{word}`](#{anchor(name)}-{word})' for word in members)}."
    own = [row_of(one) for one in command.params if one.param_type_name == "argument"]
    taken = []
    for heading, rows in rows_by_group(command).items():
        offered = shared.get(heading, [])
        own += [row for row in rows if row not in offered]
        if part := [row for row in rows if row in offered]:
            replaced = {row.flag for row in rows if row not in offered}
            rest = [row for row in offered if row.flag not in replaced]
            taken.append(f"[{heading.lower()}](#{anchor(heading)}){extent(part, rest)}")
    if taken:
        yield f"Takes {', '.join(taken)}."
    if own:
        yield row_list(own)


def anchor(heading: str) -> str:
    return heading.lower().replace(" ", "-")


def shared_rows(every: Iterable[Any]) -> dict[str, list[Row]]:
    """By group, the options that several commands declare alike."""
    uses: dict[str, Counter[Row]] = {heading: Counter() for heading in (*OPTION_GROUPS, UNGROUPED)}
    for command in every:
        for heading, rows in rows_by_group(command).items():
            uses[heading].update(rows)
    shared = {heading: [row for row, count in rows.items() if count > 1] for heading, rows in uses.items()}
    return {heading: rows for heading, rows in shared.items() if rows}


def extent(taken: list[Row], offered: list[Row]) -> str:
    """Which of a group's options a command takes, if not all. A flag alone stands for its first row."""
    first = {row.flag: row for row in reversed(offered)}
    usual = [row for row in offered if row == first[row.flag]]
    missing = [f"`{row.flag}`" for row in usual if row not in taken]
    if len(missing) < len(taken) and all(row in usual for row in taken):
        return f" (without {', '.join(missing)})" if missing else ""
    return f" (only {', '.join(f'`{row.flag if row in usual else row.written}`' for row in taken)})"


def rows_by_group(command: Any) -> dict[str, list[Row]]:
    return {heading: list(map(row_of, options)) for heading, options in grouped(command.name, command.params).items()}


def row_of(parameter: Any) -> Row:
    return Row(written(parameter), prose(parameter.help), default(parameter), max(parameter.opts, key=len))


def row_list(rows: list[Row]) -> str:
    return "\n".join(f"- `{row.written}`: {row.meaning} {row.default}".rstrip() for row in rows)


def written(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        name = parameter.name.upper() + "..." * (parameter.nargs == -1)
        return name if parameter.required else f"[{name}]"
    names = ", ".join(sorted([*parameter.opts, *parameter.secondary_opts], key=len))
    if parameter.is_flag:
        return names
    choices = "|".join(getattr(parameter.type, "choices", ()))
    return f"{names} {parameter.metavar or choices or ('N' if 'int' in parameter.type.name else 'VALUE')}"


def default(parameter: Any) -> str:
    if parameter.required:
        return "Required." * (parameter.param_type_name == "option")
    if parameter.default in (None, "") or getattr(parameter, "is_flag", False):
        return "Repeatable." * (parameter.multiple and "Repeat" not in parameter.help)
    return f"Default: `{parameter.default}`."


def prose(text: str | None) -> str:
    """The text on one line, with what Markdown would take for markup escaped outside of code."""
    return re.sub(r"(`[^`]*`)|[<*]", lambda found: found[1] or f"\\{found[0]}", " ".join((text or "").split()))


if __name__ == "__main__":
    print(*blocks(), sep="\n\n")
