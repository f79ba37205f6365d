"""The paragraphs of a generated rule file."""

from collections import Counter
from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from textwrap import indent

from wrapper.deciding import Plan
from wrapper.generating import clues
from wrapper.generating.expressions import compiled, compiled_text, resembles, text_list
from wrapper.generating.recognition import ENOUGH_TITLES, TITLES, Recognition
from wrapper.language.syntax import quote
from wrapper.model.text import folded
from wrapper.table import Table

PAGE_TITLE = "page_title"
_TITLE_SOURCES = (*clues.OWN_LABELS[:2], "title_row", *clues.OWN_LABELS[2:], *clues.NEARBY_LABELS, PAGE_TITLE)


def rule(head: str, tests: list[str], *actions: str, comment: str = "") -> str:
    condition = ["when " + "\n    and ".join(test.replace("\n", "\n    ") for test in tests)] if tests else []
    return (
        indent(comment, "# ") + "\n" * bool(comment) + f"{head}:\n" + indent("\n".join([*condition, *actions]), "    ")
    )


def recognition_rules(recognition: Recognition, name: str) -> Iterator[str]:
    titles, required, usual = recognition.titles, recognition.required, recognition.usual
    expect = f"expect {quote(name)}"
    if titles:
        yield f"define {TITLES} = {text_list(titles)}"
    comment = "How the table is recognised. If no table passes, extraction fails and says what changed."
    if recognition.needs_rows:
        comment += "\nOnly its rows tell it from another table, so it is lost if they all change."
    yield rule(
        "validity pinned",
        ([f"title_share({TITLES}) == 1"] if titles else []) + required + usual,
        expect,
        comment=comment,
    )
    enough = [f"title_share({TITLES}) >= {ENOUGH_TITLES}"] if titles else []
    if loose := enough + (required if titles or usual else []):
        comment = "Failing that, this will do, with a warning. Delete this rule to get an error instead."
        yield rule("validity pinned-changed", loose, expect, comment=comment)
    yield rule("validity not-pinned", [], 'reject "not the pinned table"')


def layout_rules(plan: Plan, titles: list[str], title_source: str | None) -> Iterator[str]:
    yield rule("kind pinned", [], f"use {plan.kind}", comment="How it is read.")
    yield _header_rule(plan, titles)
    start = plan.evidence.header.header_start
    above = [row for row in plan.facts.text_rows if row.number < start]
    if start and all(row.values == 1 for row in above):
        yield rule("row pinned-above-header", ["row.number < header_start and row.values > 1"], "use note")
    yield rule("title pinned", [], f"use {title_source or (quote(plan.title) if plan.title else 'none')}")
    if "splitted" in plan.trait_names:
        yield rule("trait pinned", [], "use splitted")


def find_title_source(plan: Plan) -> str | None:
    """An expression that gives the table's title without the help of inherited rules."""
    if not plan.title:
        return None
    sources = (*_TITLE_SOURCES, clues.FIRST_CELL, f"text_before({resembles('line.text', plan.title)})")
    return next((source for source in sources if compiled_text(source)(plan.evidence, None) == plan.title), None)


def column_rule(name: str, tests: list[str], versions: list[Table], *, explained: bool) -> str:
    """`versions` are one table as each page has it. Columns that only some of them have are dropped."""
    counts = [Counter(map(folded, table.columns)) for table in versions]
    everywhere, anywhere = Counter(reduce(and_, counts)), Counter(reduce(or_, counts))
    lines = []
    for title in (title for table in versions for title in table.columns):
        if anywhere[key := folded(title)] > 0:
            lines.append(f"keep {quote(title)}" if everywhere[key] > 0 else f"drop {quote(title)}  # not on every page")
            anywhere[key] -= 1
            everywhere[key] -= 1
    comment = (
        "The columns, in the order of the output. A missing one is an error, a new one a warning.\n"
        'Move a line to reorder, write `keep "A" as "B"` to rename, or `drop "A"` in place of `keep "A"`.'
    )
    return rule(f"columns {name}", tests, *lines, comment=comment * explained)


def _header_rule(plan: Plan, titles: list[str]) -> str:
    header, names = plan.evidence.header, clues.name_columns(plan)
    start, depth = header.header_start, header.header_end - header.header_start
    search = "first_row(row.title_share({}) > 0)"
    define, place = "", "none"
    # Found by its titles where that works, since a site may put a row above it.
    if start and compiled(f"{search.format(text_list(titles))} == {start}")(plan.evidence, None):
        define = f"define pinned_top = {search.format(TITLES)}\n"
        place = "rows pinned_top" + f"..pinned_top + {depth}" * bool(depth)
    elif start:
        place = f"rows {start}" + f"..{header.header_end}" * bool(depth)
    elif plan.kind == "vertical" and names:
        place = f"columns {names.start + 1}" + (f"..{names.stop}" if len(names) > 1 else "")
    return define + rule("header pinned", [], f"use {place}")
