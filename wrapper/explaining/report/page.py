"""One self-contained HTML page that shows each table beside its result, its XML and its explanation."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from itertools import groupby, takewhile
from pathlib import Path
from xml.etree.ElementTree import tostring

from wrapper.bundled import RULE_SETS
from wrapper.deciding.plan import Plan
from wrapper.errors import counted
from wrapper.explaining import explanation
from wrapper.explaining.inspection import Account, Inspection
from wrapper.explaining.report.drawings import CELL_ROLES, MOST_ROWS, draw_grid, draw_result
from wrapper.explaining.report.elements import KIND_WORDS, Child, Element, offer, plain_traits, tag
from wrapper.explaining.report.overruling import Overruler
from wrapper.explaining.report.reasons import draw_steps, kept_inside, numbers_of, relatives
from wrapper.facts.line import LineFacts
from wrapper.model.fields import FIELDS
from wrapper.model.grid import Context, Origin
from wrapper.model.text import shortened
from wrapper.output.destination import Output
from wrapper.table import Table

_POINTING = "Point at a value, or use the arrow keys, to see its cell on the page."
_XML_TEXT = re.compile(r"(?<=>)([^<]+)(?=</(?:case|titre-|nb-col))")
_LONGEST_HEADING = 300
"""The most characters to show of a heading. One that is never closed can hold the rest of the page."""
_COLUMNS_NAMED = 6
_FIRST_WORDS = 80
_MOST_LINES = 200
_LONGEST_BOLD_LINE = 150


def render_report(inspection: Inspection) -> bytes:
    style, script = (
        (files("wrapper.explaining.report") / name).read_text("utf-8") for name in ("report.css", "report.js")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    # A second guard: the browser is told to load nothing, and to run only the report's own script.
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    name = inspection.name or "Standard input"
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"The tables of {name}"),
        tag("style", style),
    )
    body = tag("body", _page_header(inspection, name), tag("main", _cards(inspection)), tag("script", script))
    html = tostring(tag("html", head, body, lang="en"), "unicode", method="html")
    return f"<!DOCTYPE html>\n{html}\n".encode()


def _page_header(inspection: Inspection, name: str) -> Element:
    kept = [account for account in inspection.accounts if account.plan.kept]
    rejected = len(inspection.accounts) - len(kept)
    counts = (
        counted(len(kept), "data table"),
        ", ",
        tag("a", f"{rejected:,} rejected", href="#rejected" if rejected else None),
    )
    return tag(
        "header",
        tag("p.eyebrow", "wrapper report"),
        tag("h1", name),
        tag("p.quiet", counts, ". ", _advice(inspection)) if inspection.accounts else None,
        (tag("p.alert", tag("b", "Extraction fails: "), failure) for failure in inspection.failures),
        (tag("p.alert", tag("b", "Warning: "), warning) for warning in inspection.warnings),
        _table_index(inspection.accounts) if len(inspection.accounts) > 1 else None,
        _doubt_index(account.plan for account in inspection.accounts),
    )


def _advice(inspection: Inspection) -> Child:
    if all(_fields_rule(account.plan) for account in inspection.accounts):
        return "To correct a field, edit its addresses or run ", tag("code", "wrapper generate --update"), "."
    file = Path(inspection.rules.files[-1])
    start = "To overrule a decision, open it and copy its rule "
    if file not in RULE_SETS.values():
        return start, "to the top of ", tag("code", str(file)), "."
    extends = None if file.stem == "default" else (" that says ", tag("code", f'extends "{file.stem}"'))
    return start, "into a file", extends, ", then run again with ", tag("code", "--rules FILE"), "."


def _cards(inspection: Inspection) -> Iterator[Element]:
    if not inspection.accounts:
        yield tag("p", explanation.NO_TABLES)
        return
    overruler, plans = Overruler(inspection), [account.plan for account in inspection.accounts]
    shown, inner = {plan.index for plan in plans}, kept_inside(plans)
    above = _card_headings(plan.facts.context for plan in plans)
    for one in inspection.accounts:
        if one.plan.kept:
            yield _kept_card(one, overruler, shown, above[one.plan.index])
    rejected = [
        _rejected_card(one, overruler, shown, above[one.plan.index], inner[one.plan.index])
        for one in inspection.accounts
        if not one.plan.kept
    ]
    if rejected:
        yield tag("section", tag("h2.divider", "Rejected"), rejected, id="rejected")


def _kept_card(account: Account, overruler: Overruler, shown: Set[int], headings: Sequence[str]) -> Element:
    plan = account.plan
    legend = tag("ul.legend", (tag(f"li.{role}", name) for role, name in CELL_ROLES.items()), aria_label="Cell roles")
    kind = tag("span.kind", f"{plan.kind}: {KIND_WORDS[plan.kind]}")
    return tag(
        "article",
        tag(
            "div.heading",
            _breadcrumb(headings[:-1] if headings and headings[-1] == plan.title else headings),
            tag("h2", tag("span.quiet", explanation.heading(account)), " ", plan.title or _fields_title(plan)),
            _shortcuts(plan, shown),
            tag("p.badges", kind, (tag("span", plain_traits(trait)) for trait in plan.trait_names)),
        ),
        _doubts(plan, overruler),
        tag(
            "div.panes",
            _pane("On the page", draw_grid(plan), legend),
            _pane("Result", _results(account)),
        ),
        tag(
            "div.panes",
            _pane("Why", draw_steps(account, overruler)),
            _pane("XML", _xml(account.tables)) if account.tables else None,
        ),
        id=f"table-{plan.index}",
    )


def _rejected_card(
    account: Account, overruler: Overruler, shown: Set[int], headings: Sequence[str], inner: Sequence[Plan]
) -> Element:
    plan = account.plan
    return tag(
        "details.rejected",
        tag(
            "summary",
            tag("b", explanation.heading(account)),
            tag("span", plan.rejection),
            tag("span.holds", f"holds {numbers_of(inner)}") if inner else None,
            tag("span.quiet", _first_words(plan, 120)),
        ),
        tag("div.heading", _breadcrumb(headings), relatives(plan, inner, shown), _shortcuts(plan, shown)),
        _doubts(plan, overruler),
        tag(
            "div.panes",
            _pane("On the page", draw_grid(plan)),
            _pane("Why", draw_steps(account, overruler)),
            [_pane("Result", _results(account)), _pane("XML", _xml(account.tables))] if account.tables else None,
        ),
        id=f"table-{plan.index}",
        open="" if plan.doubts else None,
    )


def _card_headings(tables: Iterable[Context]) -> dict[int, list[str]]:
    """Return each table's headings by its number, outermost first. Without `h1` to `h6`, a bold line stands in."""
    headings: dict[int, list[str]] = {}
    known: dict[Origin, list[str]] = {}
    for table in tables:
        headings[table.index] = known[next(table.origins_upwards())] = table.headings or _bold_line(table, known)
    return headings


def _bold_line(table: Context, known: Mapping[Origin, list[str]]) -> list[str]:
    lines = table.lines(before=True)
    for _ in range(_MOST_LINES):
        if (line := next(lines, None)) is None:
            break
        if line.tag == "table" and not line.content.text:
            if line.origin in known:
                return known[line.origin]
            lines = table.lines(before=True, beyond=line)
        elif _is_heading(facts := LineFacts(table, line, None)):
            return [facts.text]
    return []


def _is_heading(line: LineFacts) -> bool:
    text = line.text
    # One in brackets only qualifies the heading above it, as `(Unaudited)` does.
    is_name = len(text) <= _LONGEST_BOLD_LINE and any(map(str.isalpha, text)) and text[0] + text[-1] != "()"
    # Capitals count too, since a heading's colon or number may lie outside its bold type.
    return is_name and (line.bold or (text.isupper() and " " in text)) and not line.linked and not line.is_running


def _breadcrumb(headings: Sequence[str]) -> Element | None:
    return tag("p.under", " › ".join(shortened(one, _LONGEST_HEADING) for one in headings)) if headings else None


def _first_words(plan: Plan, length: int) -> str:
    # Each row adds at least one letter, so `length` rows are enough.
    words = " ".join(row.text[: length + 1] for row in plan.facts.text_rows[:length])
    return _fields_title(plan) or shortened(words, length)


def _fields_rule(plan: Plan) -> str:
    kind, _, name = plan.facts.markup.partition(" ")
    return name if kind == FIELDS else ""


def _fields_title(plan: Plan) -> str:
    return f"Fields of the rule {name}" if (name := _fields_rule(plan)) else ""


def _shortcuts(plan: Plan, shown: Set[int]) -> Element:
    """Draw the option that extracts the table, and a link back to the index."""
    option = f"--table {plan.index}" if plan.kept else f"--all --table {plan.index}"
    back = tag("a", "Back to the index", href=f"#entry-{plan.index}")
    return tag("p.ways", tag("code", option) if plan.facts.text_rows else None, back if len(shown) > 1 else None)


def _pane(title: str, *content: Child) -> Element:
    return tag("div.pane", tag("h3", title), content)


def _results(account: Account) -> Iterator[Element]:
    if not account.tables:
        yield tag("p.alert", account.failure) if account.failure else tag("p.quiet", "A columns rule skips this table.")
    for table in account.tables:
        if len(account.tables) > 1 or table.part > 1 or table.title != account.plan.title:
            number = f"{table.index}.{table.part}"
            yield tag("h4", tag("span.quiet", number), " ", table.title, id=f"table-{number}")
        yield draw_result(table)
        yield from (tag("p.note", note) for note in table.notes)
        yield from (tag("p.alert", warning) for warning in table.warnings)
    if account.tables:
        yield tag("p.quiet.source", _POINTING, aria_live="polite")
    if transformations := account.transformations:
        yield tag("p.quiet", f"Shaping: {'; '.join(transformations)}.")


def _xml(tables: Sequence[Table]) -> Iterator[Element]:
    document = Output().content([replace(table, rows=table.rows[:MOST_ROWS]) for table in tables])
    pieces = _XML_TEXT.split(document.decode())
    coloured = [tag("b", piece) if position % 2 else piece for position, piece in enumerate(pieces)]
    yield tag("div.xml", tag("pre.frame", coloured, tabindex=0, role="group", aria_label="XML"))
    if any(len(table.rows) > MOST_ROWS for table in tables):
        yield tag("p.quiet", f"Only the first {MOST_ROWS} rows are shown.")


def _table_index(accounts: Sequence[Account]) -> Element:
    content: list[Child] = []
    above: list[str] = []
    for headings, group in groupby(accounts, lambda account: account.plan.facts.context.headings):
        shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(above, headings, strict=False))))
        # A table that follows a subsection has its own heading said again.
        for depth in range(max(0, min(shared, len(headings) - 1)), len(headings)):
            heading = shortened(headings[depth], _LONGEST_HEADING)
            content.append(tag("h2", heading, aria_level=depth + 2, style=f"--depth:{depth}"))
        content.append(tag("ul", _entries(list(group)), style=f"--depth:{max(0, len(headings) - 1)}"))
        above = headings
    return tag("nav", content, aria_label="Tables")


def _entries(accounts: Sequence[Account]) -> Iterator[Element]:
    for account in accounts:
        plan = account.plan
        if plan.kept:
            yield from _kept_entries(account)
        else:
            link = _link(account, _first_words(plan, _FIRST_WORDS) or "No text")
            yield tag(
                "li.left-out", tag("span", f"table {plan.index}"), tag("span.size", "rejected"), tag("span.name", link)
            )


def _kept_entries(account: Account) -> Iterator[Element]:
    plan, tables = account.plan, account.tables
    is_whole = len(tables) == 1 and tables[0].part == 1
    if is_whole:
        size = explanation.size(tables[0])
    else:
        size = counted(len(tables), "part") if tables else explanation.fate(account)
    title = (tables[0].title if is_whole else plan.title) or _fields_title(plan) or _untitled(tables)
    yield _entry("li", str(plan.index), _link(account, title), size)
    for table in () if is_whole else tables:
        number = f"{plan.index}.{table.part}"
        link = tag("a", table.title or _untitled([table]), href=f"#table-{number}")
        yield _entry("li.part", number, link, explanation.size(table))


def _entry(name: str, number: str, link: Child, size: str) -> Element:
    return tag(name, tag("code", f"--table {number}"), tag("span.size", size), tag("span.name", link))


def _link(account: Account, text: str) -> Child:
    index = account.plan.index
    doubted = tag("span.doubted", "in doubt") if account.plan.doubts else None
    return tag("a", text, href=f"#table-{index}", id=f"entry-{index}"), doubted


def _untitled(tables: Sequence[Table]) -> str:
    titles = [shortened(title, 40) for table in tables[:1] for title in table.columns[:_COLUMNS_NAMED]]
    return f"Untitled: {' | '.join(titles)}" if titles else "Untitled"


def _doubt_index(plans: Iterable[Plan]) -> Iterator[Element]:
    """Yield each doubt once, with links to the tables that have it."""
    links: dict[str, list[Child]] = defaultdict(list)
    for plan in plans:
        name = f"table {plan.index}" if plan.kept else f"table {plan.index} (rejected)"
        for text in dict.fromkeys(doubt.text for doubt in plan.doubts):
            links[text].append([", " if links[text] else " — ", tag("a", name, href=f"#table-{plan.index}")])
    for text, own in links.items():
        yield _doubt(text, own)


def _doubts(plan: Plan, overruler: Overruler) -> Element | None:
    content = []
    for doubt in plan.doubts:
        content.append(_doubt(doubt.text))
        if doubt.suggestion:
            other = overruler.other_reading(doubt.suggestion, plan)
            content.append(offer(other.purpose, other.text))
    return tag("div.doubts", content) if content else None


def _doubt(*content: Child) -> Element:
    return tag("p.doubt", tag("b", "Doubt: "), content)
