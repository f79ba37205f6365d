"""The headings under which `--help` and docs/cli.md show the options."""

from collections.abc import Iterable
from typing import Any

# In the order shown. `COMMAND --NAME` places an option that means something else in that command.
OPTION_GROUPS = {
    "Common options": ("--output", "--format", "--table", "--shape", "--rules"),
    "Fields": ("--example", "--examples"),
    "Later pages": ("--update", "--keep-new"),
    "Merging": ("--union", "--title-column", "--headings-column", "--keep-going"),
    "Joining": ("--on", "--right-on", "--how", "--left-table", "--right-table"),
    "What to list": ("facts --match", "facts --table", "facts --row", "facts --column"),
    "Choosing tables": ("--match", "--title", "--select", "--column", "--all"),
    "Reading the page": (
        *("--render", "--follow", "--blocks", "--hidden", "--comments"),
        *("--encoding", "--header", "--base-url", "--set"),
    ),
    "Layout": ("--kind", "--header-rows"),
    "Values": ("--types", "--type", "--locale", "--links", "--line-breaks", "--fill-down"),
    "Labels": ("--pages", "train --split", "evaluate --split", "--exclude"),
    "Networks": ("--model", "--only", "--keep-traits", "--published", "--folds", "--seed"),
    "Output": (
        *("--split", "--annotate", "--doctype", "--no-formula-guard", "--chunk-size"),
        *("--rows", "--verbose", "--curves", "--copy", "--force"),
    ),
    "Workers": ("--jobs", "--timeout", "--scheduler"),
    "Checks": ("--strict", "--fail-on-doubt", "--dtd", "--xsd"),
}
UNGROUPED = "Other options"


def grouped(command: str | None, parameters: Iterable[Any]) -> dict[str, list[Any]]:
    """The options among a command's parameters by heading, with those that no group names last."""
    options = [one for one in parameters if one.param_type_name == "option"]
    named = {name for names in OPTION_GROUPS.values() for name in names}
    left = {}
    for option in options:
        flag = max(option.opts, key=len)
        left[f"{command} {flag}" if f"{command} {flag}" in named else flag] = option
    groups = {heading: [left.pop(name) for name in names if name in left] for heading, names in OPTION_GROUPS.items()}
    groups[UNGROUPED] = list(left.values())
    return {heading: members for heading, members in groups.items() if members}
