"""One self-contained HTML page that shows each table beside its result, its XML and its explanation."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import tostring

from wrapper.bundled import RULE_SETS
from wrapper.errors import counted
from wrapper.explaining import explanation
from wrapper.explaining.inspection import Account, Inspection
from wrapper.explaining.steps import Step, steps_of
from wrapper.explaining.trace import statements
from wrapper.formats.options import FormatOptions
from wrapper.formats.xml import write_xml
from wrapper.language import RuleSet
from wrapper.model.text import shortened
from wrapper.reporting.doubts import doubt_index, doubts_of
from wrapper.reporting.drawings import CELL_ROLES, MOST_ROWS, draw_grid, draw_result
from wrapper.reporting.elements import Content, Element, offer, tag
from wrapper.reporting.overruling import Overruler
from wrapper.table import Table

_XML_TEXT = re.compile(r"(?<=>)([^<]+)(?=</(?:plan|titre-|nb-col))")


def render_report(inspection: Inspection) -> bytes:
    style, script = ((files("wrapper.reporting") / name).read_text("utf-8") for name in ("report.css", "report.js"))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    # A second guard: the browser is told to load nothing, and to run only the script of the copy buttons.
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
    body = tag("body", _masthead(inspection, name), tag("main", _accounts(inspection)), tag("script", script))
    return (
        b"<!DOCTYPE html>\n" + tostring(tag("html", head, body, lang="en"), "unicode", method="html").encode() + b"\n"
    )


def _masthead(inspection: Inspection, name: str) -> Element:
    kept = [account for account in inspection.accounts if account.plan.kept]
    counts = f"{counted(len(kept), 'data table')}, {len(inspection.accounts) - len(kept):,} rejected"
    links = [
        tag(
            "a",
            tag("b", str(index := one.plan.index)),
            shortened(one.plan.title or "", 32),
            tag("span.doubted", "?", title="In doubt") if one.plan.doubts else None,
            href=f"#table-{index}",
        )
        for one in kept
    ]
    return tag(
        "header",
        tag("p.eyebrow", "wrapper report"),
        tag("h1", name),
        tag("p.quiet", f"{counts}. ", _advice(inspection.rules)) if inspection.accounts else None,
        (tag("p.alert", tag("b", "Extraction fails: "), failure) for failure in inspection.failures),
        (tag("p.alert", tag("b", "Warning: "), warning) for warning in inspection.warnings),
        tag("nav", links, aria_label="Data tables") if len(links) > 1 else None,
        doubt_index(account.plan for account in inspection.accounts),
    )


def _advice(rules: RuleSet) -> Content:
    file = Path(rules.files[-1])
    start = "To overrule a decision, open it and copy its rule "
    if file not in RULE_SETS.values():
        return start, "to the top of ", tag("code", str(file)), "."
    extends = file.stem != "default" and (" that says ", tag("code", f'extends "{file.stem}"'))
    return start, "into a file", extends or None, ", then run again with ", tag("code", "--rules FILE"), "."


def _accounts(inspection: Inspection) -> Iterator[Element]:
    if not inspection.accounts:
        yield tag("p", explanation.NO_TABLES)
        return
    overruler = Overruler(inspection.contexts, inspection.rules)
    yield from (_kept(one, overruler) for one in inspection.accounts if one.plan.kept)
    if rejected := [_rejected(one, overruler) for one in inspection.accounts if not one.plan.kept]:
        yield tag("section", tag("h2.divider", "Rejected"), rejected)


def _kept(account: Account, overruler: Overruler) -> Element:
    plan = account.plan
    legend = tag("ul.legend", (tag(f"li.{role}", name) for role, name in CELL_ROLES.items()), aria_label="Cell roles")
    return tag(
        "article",
        tag(
            "div.heading",
            tag("h2", tag("span.quiet", explanation.heading(account)), " ", plan.title),
            tag("p.badges", tag("span.kind", plan.kind), (tag("span", trait) for trait in plan.trait_names)),
        ),
        doubts_of(plan),
        tag(
            "div.panes",
            _pane("On the page", draw_grid(plan), legend),
            _pane("Result", _results(account)),
            _pane("Why", _steps(account, overruler)),
            _pane("XML", _xml(account.tables)) if account.tables else None,
        ),
        id=f"table-{plan.index}",
    )


def _rejected(account: Account, overruler: Overruler) -> Element:
    plan = account.plan
    glimpse = shortened(" ".join(row.text for row in plan.facts.text_rows[:5]), 120)
    return tag(
        "details.rejected",
        tag("summary", tag("b", explanation.heading(account)), tag("span", plan.rejection), tag("span.quiet", glimpse)),
        doubts_of(plan),
        tag(
            "div.panes",
            _pane("On the page", draw_grid(plan)),
            _pane("Why", _steps(account, overruler)),
            [_pane("Result", _results(account)), _pane("XML", _xml(account.tables))] if account.tables else None,
        ),
        id=f"table-{plan.index}",
        open="" if plan.doubts else None,
    )


def _pane(title: str, *content: Content) -> Element:
    return tag("div.pane", tag("h3", title), content)


def _results(account: Account) -> Iterator[Element]:
    if not account.tables:
        yield tag("p.alert", account.failure) if account.failure else tag("p.quiet", "A columns rule skips this table.")
    for table in account.tables:
        if len(account.tables) > 1 or table.title != account.plan.title:
            yield tag("h4", tag("span.quiet", f"{table.index}.{table.part}"), " ", table.title)
        yield draw_result(table)
        yield from (tag("p.note", note) for note in table.notes)
        yield from (tag("p.alert", warning) for warning in table.warnings)
    if transformations := account.transformations:
        yield tag("p.quiet", f"Shaping: {'; '.join(transformations)}.")


def _xml(tables: Sequence[Table]) -> Iterator[Element]:
    stream = BytesIO()
    write_xml([replace(table, rows=table.rows[:MOST_ROWS]) for table in tables], stream, FormatOptions())
    pieces = _XML_TEXT.split(stream.getvalue().decode())
    coloured = [tag("b", piece) if position % 2 else piece for position, piece in enumerate(pieces)]
    yield tag("div.xml", tag("pre.frame", coloured, tabindex=0, role="group", aria_label="XML"))
    if any(len(table.rows) > MOST_ROWS for table in tables):
        yield tag("p.quiet", f"Only the first {MOST_ROWS} rows are shown.")


def _steps(account: Account, overruler: Overruler) -> Element:
    return tag("div.steps", (_step(step, account, overruler) for step in steps_of(account) if not step.is_routine))


def _step(step: Step, account: Account, overruler: Overruler) -> Element:
    decider = explanation.decider(step, account)
    odds = [
        tag("li", name, tag("span.bar", style=f"--share:{share:.3f}"), tag("span", f"{share:.2f}"))
        for name, share in step.odds
    ]
    checks = [
        tag("p.checks", tag("span.quiet", about) if about else None, (tag("code", text) for text in texts))
        for about, texts in statements(step.checks(brief=True))
    ]
    if rule := overruler.rule_against(step, account.plan):
        remedy = offer("To overrule this", rule)
    else:
        remedy = tag("p.quiet", "No rule about this table overrules this.")
    return tag(
        "details",
        tag("summary", tag("span.stage", step.stage), tag("b", step.summary), tag("span.quiet", decider)),
        tag("div.reasons", tag("ul.odds", odds) if odds else None, checks, remedy),
        open="" if step.stage == "header" and account.plan.kept else None,
    )
