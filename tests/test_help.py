"""The help of each command shows its options by purpose."""

import re
import subprocess
import sys

import pytest
import typer
from typer.main import get_command
from typer.testing import CliRunner

from wrapper.cli import build_app
from wrapper.cli.commands import add_command
from wrapper.cli.option_groups import OPTION_GROUPS, UNGROUPED, grouped


def commands(group, words=()):
    for word, member in group.commands.items():
        if hasattr(member, "commands"):
            yield from commands(member, (*words, word))
        else:
            yield " ".join((*words, word)), member


COMMANDS = dict(commands(get_command(build_app())))


def sections(text):
    found = re.findall(r"^(\w[\w ]*):\n((?: .*\n)+)", text, re.MULTILINE)
    return {heading: re.findall(r"^  (?:-\w, )?(--[\w-]+)", body, re.MULTILINE) for heading, body in found}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_has_a_group(name):
    command = COMMANDS[name]
    ungrouped = [one.opts for one in grouped(command.name, command.params).get(UNGROUPED, [])]
    assert ungrouped == [], "name them in wrapper/cli/option_groups.py"


def test_the_groups_name_only_options_and_each_once():
    flags = [(command.name, flag) for command in COMMANDS.values() for one in command.params for flag in one.opts]
    known = {name for command, flag in flags for name in (flag, f"{command} {flag}")}
    named = [name for names in OPTION_GROUPS.values() for name in names]
    assert [name for name in named if name not in known or named.count(name) > 1] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_the_help_shows_each_option_once(run, name):
    shown = [flag for flags in sections(run(*name.split(), "--help").stdout).values() for flag in flags]
    declared = [flag for one in COMMANDS[name].params for flag in one.opts if flag.startswith("--")]
    assert sorted(shown) == sorted([*declared, "--help"])


def test_the_common_options_come_first(run):
    assert list(sections(run("extract", "--help").stdout).items())[:2] == [
        ("Arguments", []),
        ("Common options", ["--output", "--format", "--table", "--shape", "--rules"]),
    ]


def test_a_name_with_two_meanings_is_grouped_by_its_command(run):
    assert "--split" in sections(run("extract", "--help").stdout)["Output"]
    assert "--split" in sections(run("train", "--help").stdout)["Labels"]


def test_an_option_without_a_group_is_shown():
    def command(novel: str = "") -> None:
        """Do nothing."""

    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    add_command(app, command)
    assert sections(CliRunner().invoke(app, ["--help"]).output) == {UNGROUPED: ["--novel", "--help"]}


def test_the_help_does_not_import_rich():
    script = (
        "import atexit, sys, wrapper.cli; atexit.register(lambda: print('rich' in sys.modules)); wrapper.cli.main()"
    )
    output = subprocess.run([sys.executable, "-c", script, "extract", "--help"], capture_output=True, check=True).stdout
    assert output.split()[-1] == b"False"
