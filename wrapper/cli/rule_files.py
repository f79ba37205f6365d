"""The commands under `wrapper rules`: init, check, facts and test."""

import json
from collections import Counter
from dataclasses import asdict, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

from wrapper.choosing import Choice
from wrapper.cli.commands import add_command
from wrapper.cli.messages import printable, say, warn
from wrapper.cli.options import ReadingPipeline, StrictOption, TextOrJson, read_page
from wrapper.cli.output_options import write_file
from wrapper.errors import ExpectationError, OutputError, counted

if TYPE_CHECKING:
    from wrapper.explaining.reference import NameEntry

FileArgument = Annotated[str, Argument(help="A rule file, or a bundled set: default, published.")]


def init(
    file: Annotated[str, Argument(help="The file to write, or - for standard output.")] = "-",
    copy: Annotated[
        Literal["default", "published", "base"] | None,
        Option(help="Write a full copy of this bundled file, with its examples."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a commented starter file, or a full copy of a bundled set."""
    from wrapper.language.starting import full_copy, starter

    target = None if file == "-" else Path(file)
    if target and target.is_file() and not force:
        raise OutputError(f"{file} exists; give another name, or --force to replace it")
    write_file(target, (full_copy(copy) if copy else starter()).encode())
    if target:
        say(f"wrote {file}; use it with --rules {file}")


def check(file: FileArgument, strict: StrictOption = False) -> None:
    """Find all the mistakes in a rule file, and the rules that can never be reached."""
    from wrapper.explaining.examples import load_suite
    from wrapper.explaining.explanation import file_name, place
    from wrapper.language.reachability import unreachable_rules

    suite = load_suite(file)
    unreachable = list(unreachable_rules(suite.rules))
    # To hide inherited rules is often the very purpose of a rule, so that is no warning.
    hiding = Counter(rival for rule, rival in unreachable if rival and suite.has(rival) and not suite.has(rule))
    for rival, count in hiding.items():
        say(f"note: {place(rival)}: {rival.stage} {rival.name} hides {counted(count, 'inherited rule')}")
    warnings = [
        f"{place(rule)}: {rule.stage} {rule.name} can never be reached: "
        + (f"{rival.name} ({place(rival)}) always decides first" if rival else "its condition never holds")
        for rule, rival in unreachable
        if suite.has(rule)
    ]
    warnings += suite.rules.warnings
    warn(warnings, strict=strict)
    contents = f"{counted(len(suite.own_rules), 'rule')} and {counted(len(suite.examples), 'example')}"
    verdict = counted(len(warnings), "warning") if warnings else "no mistakes"
    print(printable(f"{file_name(suite.file)}: {contents}, {verdict}"))


def facts(
    reading: ReadingPipeline,
    page: Annotated[str | None, Argument(help="A page whose values to show: a file, an address, or -.")] = None,
    table: Annotated[int | None, Option(metavar="N", min=1, help="The table, if not the first data table.")] = None,
    row: Annotated[int | None, Option(metavar="N", min=1, help="The row, if not the first.")] = None,
    column: Annotated[int | None, Option(metavar="N", min=1, help="The column, if not the first.")] = None,
    match: Annotated[str, Option(metavar="TEXT", help="Only those with this text in their name or meaning.")] = "",
    format: TextOrJson = "text",
) -> None:
    """List the facts, functions and settings that rules can use, with the facts' values for a table."""
    from wrapper.explaining.inspection import inspect_page
    from wrapper.explaining.reference import ABOUT, fact_entries, function_entries, setting_entries, subjects_of

    subjects, title = None, "a table"
    if page is not None:
        # Of the shapes, only this one puts every column to the rules.
        pipeline = replace(reading, shape="relational", choice=Choice(table))
        inspection = inspect_page(pipeline, read_page(page, reading))
        warn(inspection.warnings)
        if not inspection.accounts:
            raise ExpectationError("the page has no tables")
        account = max(inspection.accounts, key=lambda one: one.plan.kept)
        subjects, title = subjects_of(account, row, column), f"table {account.plan.index}"
    elif table or row or column:
        raise typer.BadParameter("--table, --row and --column need a page")
    known, functions, settings = (
        [entry for entry in entries if match.casefold() in f"{entry.name} {entry.meaning}".casefold()]
        for entries in (fact_entries(subjects), function_entries(), setting_entries())
    )
    if format == "json":
        listed = {"facts": known, "functions": functions, "settings": settings}
        print(json.dumps({name: list(map(asdict, entries)) for name, entries in listed.items()}, indent=2))
        return
    if not (known or functions or settings):
        say(f"no fact, function or setting has '{match}' in its name or meaning")
    for (is_common, scope), run in groupby(known, lambda entry: (entry.common, entry.scope)):
        own = list(run)
        about = title if scope == "table" else next((one.about for one in own if one.about), ABOUT[scope or ""])
        _print_entries(f"{'Facts' if is_common else 'Further facts'} about {about}", own)
    _print_entries("Functions", [one for one in functions if one.common])
    _print_entries("Further functions", [one for one in functions if not one.common])
    _print_entries("Settings", settings)


def test(file: FileArgument, strict: StrictOption = False) -> None:
    """Run the examples of a rule file, and list the rules that none of them reaches."""
    from wrapper.explaining.examples import load_suite, run_example
    from wrapper.explaining.explanation import file_name, place

    suite = load_suite(file)
    unreached, failed = suite.own_rules, 0
    for example in suite.examples:
        outcome = run_example(example, suite.rules)
        unreached = [rule for rule in unreached if rule not in outcome.reached]
        if outcome.differences:
            failed += 1
            print(printable(f"FAIL {file_name(example.file)}:{example.line}: {example.name}"))
            print(*(printable(f"    {line}") for line in outcome.differences), sep="\n", flush=True)
    print(
        f"{counted(len(suite.examples), 'example')}: {len(suite.examples) - failed} passed, {failed} failed", flush=True
    )
    warn([f"{place(rule)}: no example reaches {rule.stage} {rule.name}" for rule in unreached], strict=strict)
    raise typer.Exit(1 if failed else 0)


def _print_entries(heading: str, entries: "list[NameEntry]") -> None:
    """Print one line for each entry, never wrapped, so that the list can be searched."""
    from wrapper.explaining.trace import literal

    rows = [[one.name, one.type, "" if one.value is None else literal(one.value), _described(one)] for one in entries]
    if not rows:
        return
    print(printable(heading))
    widths = [min(max(len(row[at]) for row in rows), most) for at, most in enumerate((40, 8, 12, 0))]
    for row in rows:
        print(printable("  " + "  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True))))


def _described(entry: "NameEntry") -> str:
    if entry.after:
        return f"{entry.meaning} Known after the {entry.after} stage."
    return f"{entry.meaning} Takes: {', '.join(entry.takes)}." if entry.takes else entry.meaning


rules = typer.Typer(no_args_is_help=True, help="Write, check and test rule files.")
for _command in (init, check, facts, test):
    add_command(rules, _command)
