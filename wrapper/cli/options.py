"""The options that say how pages are read and shaped, which several commands share."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, NewType

import typer
from typer import Argument, Option

from wrapper.browsing import with_browsing
from wrapper.choosing import Choice, repaired
from wrapper.cli.messages import blaming
from wrapper.errors import OptionError, SourceError
from wrapper.language import load_rules
from wrapper.output.files import InputFiles
from wrapper.pipeline import Pipeline
from wrapper.settings import DEFAULTS, SettingValue
from wrapper.sources.addresses import check_headers
from wrapper.sources.source import Markup, read_source

ReadingPipeline = NewType("ReadingPipeline", Pipeline)
"""A pipeline for a command that decides but does not shape."""

PageArgument = Annotated[str, Argument(help="A file, an http(s) address, or - for standard input.")]
RulesOption = Annotated[str, Option(metavar="NAME|FILE", help="A rule file, or a bundled set: default, published.")]
StrictOption = Annotated[bool, Option("--strict", help="Treat warnings as errors.")]
FailOnDoubtOption = Annotated[bool, Option("--fail-on-doubt", help="Treat doubts as errors.")]
TextOrJson = Annotated[Literal["text", "json"], Option("--format", help="For people or for scripts.")]

# A malformed list of quoted items. Split at its commas, it would keep its quotes and match nothing.
_QUOTED_ITEMS = re.compile(r"""\s*(?:\[\s*["']|"[^",]+")""")
_STANDARD_INPUT = 0
_SAMPLE_OF_A_FOLDER = 10


def reading_options(
    rules: RulesOption = "default",
    encoding: Annotated[str | None, Option(metavar="NAME", help="Override the page's encoding.")] = None,
    header: Annotated[list[str] | None, Option(metavar="'NAME: VALUE'", help="Send an HTTP header.")] = None,
    base_url: Annotated[str | None, Option(metavar="URL", help="The address that a saved page came from.")] = None,
    hidden: Annotated[bool, Option("--hidden", help="Read hidden content too.")] = False,
    comments: Annotated[bool, Option("--comments", help="Read tables inside HTML comments too.")] = False,
    blocks: Annotated[bool, Option("--blocks", help="Give tables of divs and lists beside the others.")] = False,
    render: Annotated[bool, Option("--render", help="Read the page in a browser, and scroll its grids.")] = False,
    changes: Annotated[list[str] | None, Option("--set", metavar="NAME=VALUE", help="Change a setting.")] = None,
) -> Pipeline:
    loaded = load_rules(rules)
    values = {name: _setting_value(name, text) for name, text in _pairs(changes, "=", "--set").items()}
    values |= {name: True for name, is_on in (("hidden", hidden), ("comments", comments), ("blocks", blocks)) if is_on}
    with blaming("--set"):
        settings = loaded.settings.changed(values)
    headers = {name: value.strip() for name, value in _pairs(header, ":", "--header").items()}
    with blaming("--header"):
        if any(text.partition(":")[2] == "" for text in header or ()):  # its value would be taken for an input
            raise OptionError("one of them has no value; put 'NAME: VALUE' in quotes")
        check_headers(headers)
    with blaming("--base-url"):
        pipeline = Pipeline(loaded, settings, encoding=encoding, headers=headers, base_url=base_url)
    return with_browsing(pipeline, render)


def pipeline_options(
    reading: ReadingPipeline,
    shape: Annotated[
        Literal["grid", "flat", "relational", "tidy"], Option(help="How far tables are reshaped.")
    ] = "flat",
    table: Annotated[list[str] | None, Option(metavar="N", help="Only this table, or part as in 3.2.")] = None,
    match: Annotated[str | None, Option(metavar="TEXT", help="Only tables that hold this text.")] = None,
    title: Annotated[
        list[str] | None, Option(metavar="TEXT", help="Only tables whose title holds this text. Repeat it for others.")
    ] = None,
    select: Annotated[str | None, Option(metavar="CSS", help="Only tables that match, or lie in a match.")] = None,
    column: Annotated[
        list[str] | None, Option(metavar="TITLE", help="Only this column, of the tables that have it. Repeatable.")
    ] = None,
    kind: Annotated[Literal["horizontal", "vertical", "matrix"] | None, Option(help="Read the tables so.")] = None,
    header_rows: Annotated[str | None, Option(metavar="A..B|none", help="The rows that hold the titles.")] = None,
    keep_rejected: Annotated[bool, Option("--all", help="Keep rejected tables too.")] = False,
    links: Annotated[bool, Option("--links", help="Add columns for link and image addresses.")] = False,
    line_breaks: Annotated[bool, Option("--line-breaks", help="Keep line breaks in values.")] = False,
    fill_down: Annotated[bool, Option("--fill-down", help="Fill blank values from the row above.")] = False,
    follow: Annotated[int, Option(min=1, metavar="N", help="Read up to N pages of a paged table, as one table.")] = 1,
) -> Pipeline:
    reading = ReadingPipeline(with_browsing(reading, follow=follow))
    values: dict[str, SettingValue] = {"line_break": "\n"} if line_breaks else {}
    values |= {name: True for name, is_on in (("links", links), ("fill_down", fill_down)) if is_on}
    with blaming("--table"):
        Choice(table)
    with blaming("--select"):
        choice = Choice(table, match, select, column, title)
    with blaming("--header-rows"):
        rules = repaired(reading.rules, choice, kind, header_rows)
    settings = reading.settings.changed(values)
    return replace(reading, rules=rules, settings=settings, shape=shape, choice=choice, keep_rejected=keep_rejected)


def _pairs(texts: list[str] | None, sign: str, option: str) -> dict[str, str]:
    if faulty := [text for text in texts or () if sign not in text]:
        shown = "one of them" if option == "--header" else f"'{faulty[0]}'"  # a header may be a secret
        raise typer.BadParameter(f"{shown} is not NAME{sign}VALUE", param_hint=option)
    return {name.strip(): value for name, _, value in (text.partition(sign) for text in texts or ())}


def _setting_value(name: str, text: str) -> SettingValue:
    """Parse the value of `--set` as the setting's type. Return it as text if that fails, for `Settings` to refuse."""
    from wrapper.language.tokens import read_literal

    default = DEFAULTS.get(name)
    if (literal := read_literal(text, type(default))) is not None:
        return literal
    try:
        match default:
            case bool():
                return {"true": True, "false": False}.get(text.lower(), text)
            case int() | float():
                return float(text)
            case re.Pattern():
                return re.compile(text)
            case tuple() if not _QUOTED_ITEMS.match(text):
                return text.split(",")
    except (ValueError, OverflowError, RecursionError, re.error):
        pass
    return text


def read_page(page: str, pipeline: Pipeline) -> Markup:
    if page == "-":
        return pipeline.fetch(replace(read_source(sys.stdin.buffer, pipeline.settings), name=None))
    return pipeline.fetch(page)


def site_pages(inputs: list[str], most: int | None = _SAMPLE_OF_A_FOLDER) -> list[str]:
    """Return the inputs, with each folder replaced by up to `most` of its pages, evenly spread."""
    from wrapper.batch.inputs import find_files, is_page

    pages = []
    for given in inputs:
        is_folder = os.path.isdir(given)  # noqa: PTH112 - `Path` would raise for a name that is too long
        own = [str(file) for file in find_files([given]) if is_page(file)] if is_folder else [given]
        pages += own[:: (len(own) - 1) // most + 1] if most and own else own
    require_pages(len(pages))
    return pages


def input_files(pipeline: Pipeline, pages: Iterable[str | Path]) -> InputFiles:
    """The pages, and the rule files and the model that they are read with."""
    files = (_STANDARD_INPUT if page == "-" else page for page in pages)
    return InputFiles([*files, *pipeline.rules.files, pipeline.settings.model])


def require_pages(number: int) -> None:
    if not number:
        raise SourceError("the inputs hold no pages")
