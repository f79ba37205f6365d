"""Do generated wrappers find their table on a changed page, and say so when it is gone?

    python benchmarks/generated_wrappers.py [CORPUS] [--seed N] [--misses]

A wrapper is generated for each table that the corpus labels as data on a `train` page. The method and the figures
are in docs/generate.md. The exit status is 1 if a target is missed.
"""

import argparse
import gzip
import json
import random
import re
import string
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from turbohtml import Element, Text, parse_fragment

from wrapper import WrapperError, load_rules
from wrapper.choosing import Choice
from wrapper.facts import TableFacts
from wrapper.finders.html import HtmlTable
from wrapper.generating.generator import generate_wrapper
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile
from wrapper.model.cell import HEADER, SPANS_ROWS, Cell
from wrapper.model.grid import Row
from wrapper.model.taxonomy import DATA_KINDS
from wrapper.page.page import Page
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup, read_source

Label = dict[str, Any]

LEAST_FOUND, MOST_SILENT = 0.95, 0.01
SAME_TITLES, ONE_OTHER_TITLE = "same titles, at the top", "one other title, right before"
INSERTIONS = ("unrelated, at the top", "unrelated, right before", SAME_TITLES, ONE_OTHER_TITLE)
MARK = "data-benchmark-target"
DEFAULT = Pipeline(load_rules(), load_rules().settings)


@dataclass(frozen=True)
class Trial:
    label: Label
    insertion: str
    changed: str
    """`found`, `found with a warning`, or what went wrong."""
    removed: tuple[str, ...] = ()
    """The outcome on the original page and on the changed one, each without the table."""


def rewrite(element: Element, chance: random.Random, *, words: bool) -> None:
    """Give every digit another value, and with `words` every letter too."""

    def other(character: str) -> str:
        if character.isdigit():
            return chance.choice(string.digits)
        if words and character.isalpha():
            return chance.choice(string.ascii_uppercase if character.isupper() else string.ascii_lowercase)
        return character

    for node in [node for node in element.descendants if isinstance(node, Text)]:
        node.replace_with(Text("".join(map(other, node.data))))


def filled(row: Row) -> dict[Cell, Element]:
    return {cell: element for cell, element in zip(row.cells, row.cell_origins, strict=True) if cell.text}


def text_rows(page: Page, table: Element) -> list[Row]:
    return [row for row in HtmlTable(page, table, 1).glance().rows if filled(row)]


def header_rows(label: Label) -> list[int]:
    """The labels do not say whether a vertical table has a header, so its first row is taken for one."""
    return [1] if label["header_rows"] is None else label["header_rows"]


def change_rows(page: Page, table: Element, label: Label, chance: random.Random, *, wholly: bool = False) -> None:
    """Alter all numbers and half the other values, remove a quarter of the records and add as many new ones."""
    has_gutters = TableFacts(HtmlTable(page, table, 1), page.settings).has_gutters
    rows = text_rows(page, table)[max(header_rows(label), default=0) :]
    is_vertical = label["kinds"][0] == "vertical"
    records = [row for row in rows if len(filled(row)) > 1 or len(row.slots) == 1] or rows
    records = [row for row in records if not all(cell.marks & HEADER for cell in filled(row))]
    for row in records:
        for element in list(filled(row).values())[is_vertical:]:
            rewrite(element, chance, words=wholly or chance.random() < 0.5)
    if not is_vertical:  # its rows are the result's columns
        exchange_rows([row for row in records if not any(cell.marks & SPANS_ROWS for cell in row.slots)], chance)
    for number, row in enumerate(HtmlTable(page, table, 1).glance().rows[1:] if has_gutters else (), 1):
        if row.cells:  # a spreadsheet goes on numbering its rows
            row.cell_origins[0].set_text(str(number))


def exchange_rows(loose: list[Row], chance: random.Random) -> None:
    chance.shuffle(loose)
    quarter = (len(loose) + 3) // 4
    for row in loose[:quarter]:
        row.origin.insert_adjacent_html("afterend", row.origin.html)
        rewrite(row.origin.next_sibling, chance, words=True)
    for row in loose[-quarter:] if quarter else ():
        row.origin.extract()


def look_alike(markup: Markup, label: Label, chance: random.Random, other_than: str | None) -> str:
    """A copy of the table with its classes and titles, but for `other_than`. It has no id, and its own text."""
    page = DEFAULT.read(markup)
    table = page.html_tables[label["index"] - 1]
    rows = text_rows(page, table)
    banners = [row.origin for row in rows[: min(header_rows(label), default=1)] if len(filled(row)) == 1]
    renamed = next(
        (
            element
            for row in rows
            for cell, element in filled(row).items()
            if other_than in (cell.line, cell.line.rstrip(": "))
        ),
        None,
    )
    for element in [*table.select("caption"), *banners]:
        rewrite(element, chance, words=True)
    if other_than and renamed:
        renamed.set_text("Remarks")
    change_rows(page, table, label, chance, wholly=True)
    table.attrs.pop("id", None)
    return table.html


def insert(page: Page, table: Element, html: str, insertion: str) -> None:
    if insertion.endswith("right before"):
        table.insert_before(*parse_fragment(html).children)
    else:
        page.document.select_one("body").insert(0, parse_fragment(f"<h2>Just added</h2>{html}"))


def outcome(wrapper: Pipeline, page: Page, columns: list[list[str]] | None) -> str:
    """What the wrapper does on the page. `columns` are those of each part that it should give, if any."""
    markup = Markup(page.document.html)
    try:
        extraction = wrapper.extract(markup)
    except WrapperError as error:
        return f"error: {error}"
    tables, read = extraction.tables, wrapper.read(markup)
    warned = any(table.warnings for table in tables) or len(extraction.warnings) > len(read.warnings)
    marked = {number for number, table in enumerate(read.html_tables, 1) if table.attr(MARK) is not None}
    if any(table.index not in marked for table in tables):
        return "another table, with a warning" if warned else "another table, silently"
    if [table.columns for table in tables] != columns:
        return "other parts or none"
    return "found with a warning" if warned else "found"


def run_trial(corpus: Path, seed: int, label: Label, donor: Label) -> Trial:
    chance = random.Random(f"{seed} {label['page']} {label['index']}")
    insertion = chance.choice(INSERTIONS)
    markup = read_source(corpus / "pages" / f"{label['page']}.html.gz", DEFAULT.settings)
    try:
        text = generate_wrapper([markup], replace(DEFAULT, choice=Choice(label["index"]))).text
    except WrapperError as error:
        return Trial(label, insertion, f"not generated: {error}")
    wrapper = replace(DEFAULT, rules=compile_rules(RuleFile("wrapper.rules", text)))
    parts = wrapper.extract(markup).tables
    columns = [part.columns for part in parts]
    titles = [path[-1] for path in parts[0].column_paths if not re.fullmatch(r"attribute_\d+", path[-1])]
    if insertion == ONE_OTHER_TITLE and not titles:
        insertion = SAME_TITLES

    page = DEFAULT.read(markup)
    page.html_tables[label["index"] - 1].extract()
    removed = outcome(wrapper, page, None)

    if insertion.startswith("unrelated"):
        html = DEFAULT.read(corpus / "pages" / f"{donor['page']}.html.gz").html_tables[donor["index"] - 1].html
    else:
        html = look_alike(markup, label, chance, chance.choice(titles) if insertion == ONE_OTHER_TITLE else None)
    page = DEFAULT.read(markup)
    table = page.html_tables[label["index"] - 1]
    change_rows(page, table, label, chance)
    table.attrs[MARK] = ""
    insert(page, table, html, insertion)
    changed = outcome(wrapper, page, columns)
    table.extract()
    return Trial(label, insertion, changed, (removed, outcome(wrapper, page, None)))


def is_silent(trial: Trial, which: int) -> bool:
    return bool(trial.removed) and trial.removed[which] == "another table, silently"


def print_figures(trials: list[Trial]) -> None:
    groups = defaultdict(list)
    for trial in trials:
        groups[trial.insertion].append(trial)
    print(
        "| Inserted table | Tables | Found again | With a warning | Gone: another, warned | Gone: another, silently |"
    )
    print("|---|--:|--:|--:|--:|--:|")
    for name, group in [*((name, groups[name]) for name in INSERTIONS), ("all", trials)]:
        counts = [
            sum(trial.changed.startswith("found") for trial in group),
            sum(trial.changed == "found with a warning" for trial in group),
            sum(trial.removed[1:] == ("another table, with a warning",) for trial in group),
            sum(is_silent(trial, 1) for trial in group),
        ]
        print(
            f"| {name} | {len(group)} |",
            " | ".join(f"{count} ({count / (len(group) or 1):.1%})" for count in counts),
            "|",
        )
    print("\nOn the changed page:", dict(Counter(trial.changed.partition(":")[0] for trial in trials)))
    print(
        "Removed from the unchanged page:", dict(Counter(t.removed[0].partition(":")[0] for t in trials if t.removed))
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, nargs="?", default=Path("../shared/corpus"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="processes to use; by default one for each core")
    parser.add_argument("--misses", action="store_true", help="list each failure")
    arguments = parser.parse_args()
    with gzip.open(arguments.corpus / "labels.jsonl.gz", "rt", encoding="utf-8") as lines:
        labels = [one for one in map(json.loads, lines) if one["split"] == "train" and one["kinds"][0] in DATA_KINDS]
    chance = random.Random(arguments.seed)
    donors = [chance.choice([other for other in labels if other["site"] != label["site"]]) for label in labels]
    with ProcessPoolExecutor(arguments.jobs) as pool:
        trials = list(pool.map(partial(run_trial, arguments.corpus, arguments.seed), labels, donors, chunksize=8))
    for trial in trials if arguments.misses else ():
        if not trial.changed.startswith("found") or is_silent(trial, 0) or is_silent(trial, 1):
            outcomes = chain([trial.changed], (one.partition(":")[0] for one in trial.removed))
            print(trial.label["page"], trial.label["index"], f"[{trial.insertion}]", " | ".join(outcomes))
    print_figures(trials)
    found = sum(trial.changed.startswith("found") for trial in trials)
    silent = sum(is_silent(trial, 0) or is_silent(trial, 1) for trial in trials)
    return int(found < LEAST_FOUND * len(trials) or silent >= MOST_SILENT * len(trials))


if __name__ == "__main__":
    sys.exit(main())
