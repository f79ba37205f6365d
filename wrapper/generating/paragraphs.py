"""The paragraphs of a generated rule file."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from wrapper.deciding import Plan
from wrapper.generating import clues
from wrapper.generating.expressions import compiled, compiled_text, resembles, text_list
from wrapper.generating.recognition import TITLES, Recognition
from wrapper.language.syntax import quote

_TITLE_SOURCES = (*clues.OWN_LABELS[:2], "title_row", *clues.OWN_LABELS[2:], *clues.NEARBY_LABELS, "page_title")


def rule(head: str, tests: list[str], *actions: str, comment: str = "") -> str:
    condition = ["when " + "\n    and ".join(test.replace("\n", "\n    ") for test in tests)] if tests else []
    return (
        indent(comment, "# ") + "\n" * bool(comment) + f"{head}:\n" + indent("\n".join([*condition, *actions]), "    ")
    )


def recognition_rules(recognition: Recognition, what: str) -> Iterator[str]:
    if defines := recognition.defines:
        yield "\n".join(f"define {name} = {value}" for name, value in defines.items())
    comment = (
        "Of the tables that pass `when`, the one that the signs and hints speak for is taken, if that is sure.\n"
        "A sign that no longer holds gives a warning, and a hint none."
    )
    if recognition.needs_rows:
        comment += "\nOnly its rows tell it from another table, so it is lost if they all change."
    way_in = " or ".join(recognition.ways_in)
    yield rule(
        "validity pinned",
        [f"({way_in})" if recognition.required and recognition.ways_in[1:] else way_in, *recognition.required],
        f"expect one {quote(what)}",
        *(f"sign {test}" for test in recognition.signs),
        *(f"hint {test}" for test in recognition.hints),
        comment=comment,
    )
    yield rule("validity not-pinned", [], 'reject "not the pinned table"')


def layout_rules(plan: Plan, titles: Sequence[str]) -> Iterator[str]:
    title_source = _title_source(plan)
    yield rule("kind pinned", [], f"use {plan.kind}", comment="How it is read.")
    yield _header_rule(plan, titles)
    yield rule("title pinned", [], f"use {title_source or (quote(plan.title) if plan.title else 'none')}")
    if "splitted" in plan.trait_names:
        yield rule("trait pinned", [], "use splitted")


def _title_source(plan: Plan) -> str | None:
    """An expression that gives the table's title without the help of inherited rules."""
    if not plan.title:
        return None
    sources = (*_TITLE_SOURCES, clues.FIRST_CELL, f"text_before({resembles('line.text', plan.title)})")
    return next((source for source in sources if compiled_text(source)(plan.evidence, None) == plan.title), None)


def column_rule(name: str, tests: list[str], lines: list[str], *, is_first: bool) -> str:
    comment = (
        "The columns, in the order of the output. One whose title has changed is told by the values after `like`.\n"
        'Write `keep "A" or "B"` for a second title, `keep "A" as "B"` to rename, `drop "A"` to leave it out,\n'
        "and `keep others` for the columns that no line names."
    )
    return rule(f"columns {name}", tests, *lines, comment=comment if is_first else "")


def _header_rule(plan: Plan, titles: Sequence[str]) -> str:
    header, names = plan.evidence.header, clues.name_columns(plan)
    start, depth = header.header_start, header.header_end - header.header_start
    # Found by its titles where that works, since a site may put a row above it. If all change, the usual rules find it.
    for search in ("first_row(row.values > 1 and row.title_share({}) > 0)", "first_row(row.title_share({}) > 0)"):
        if start and compiled(f"{search.format(text_list(titles))} == {start}")(plan.evidence, None):
            place = "use rows pinned_top" + (f"..pinned_top + {depth}" if depth else "")
            return f"define pinned_top = {search.format(TITLES)}\n" + rule("header pinned", ["pinned_top > 0"], place)
    if start:
        return rule("header pinned", [], f"use rows {start}" + (f"..{header.header_end}" if depth else ""))
    if plan.kind == "vertical" and names:
        return rule("header pinned", [], f"use columns {names.start + 1}" + (f"..{names.stop}" if names[1:] else ""))
    unmarked = "count_rows(row.values > 1 and row.th_share == 1) == 0"
    return rule("header pinned", [unmarked] if compiled(unmarked)(plan.evidence, None) else [], "use none")
