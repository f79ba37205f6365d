"""One self-contained HTML page that shows each table beside its result, its XML and its explanation."""

import re
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from xml.etree.ElementTree import tostring

from wrapper.authoring import explanation
from wrapper.authoring.elements import Content, Element, tag
from wrapper.authoring.inspection import Finding, Inspection
from wrapper.authoring.overruling import Overruler
from wrapper.authoring.report_tables import CELL_ROLES, MOST_ROWS, draw_grid, draw_result
from wrapper.authoring.steps import Step, steps_of
from wrapper.authoring.trace import shortened, statements
from wrapper.bundled import RULE_SETS
from wrapper.errors import counted
from wrapper.language import RuleSet
from wrapper.table import Table
from wrapper.writers.style import Style
from wrapper.writers.xml import write_xml

_XML_TEXT = re.compile(r"(?<=>)([^<]+)(?=</(?:case|titre-|nb-col))")


def render_report(inspection: Inspection) -> bytes:
    style, script = ((files("wrapper.authoring") / name).read_text("utf-8") for name in ("report.css", "report.js"))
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
    body = tag("body", _masthead(inspection, name), tag("main", _findings(inspection)), tag("script", script))
    return (
        b"<!DOCTYPE html>\n" + tostring(tag("html", head, body, lang="en"), "unicode", method="html").encode() + b"\n"
    )


def _masthead(inspection: Inspection, name: str) -> Element:
    kept = [finding for finding in inspection.findings if finding.case.kept]
    counts = f"{counted(len(kept), 'data table')}, {len(inspection.findings) - len(kept):,} rejected"
    links = [
        tag(
            "a",
            tag("b", str(index := one.case.facts.index)),
            shortened(one.case.title or "", 32),
            href=f"#table-{index}",
        )
        for one in kept
    ]
    return tag(
        "header",
        tag("p.eyebrow", "wrapper report"),
        tag("h1", name),
        tag("p.quiet", f"{counts}. ", _advice(inspection.rules)) if inspection.findings else None,
        (tag("p.alert", tag("b", "Extraction fails: "), failure) for failure in inspection.failures),
        (tag("p.alert", tag("b", "Warning: "), warning) for warning in inspection.warnings),
        tag("nav", links, aria_label="Data tables") if len(links) > 1 else None,
    )


def _advice(rules: RuleSet) -> Content:
    file = Path(next(layer[0].file.name for layer in reversed(rules.layers) if layer))
    start = "To overrule a decision, open it and copy its rule "
    if file not in RULE_SETS.values():
        return start, "to the top of ", tag("code", str(file)), "."
    extends = file.stem != "default" and (" that says ", tag("code", f'extends "{file.stem}"'))
    return start, "into a file", extends or None, ", then run again with ", tag("code", "--rules FILE"), "."


def _findings(inspection: Inspection) -> Iterator[Element]:
    if not inspection.findings:
        yield tag("p", explanation.NO_TABLES)
        return
    overruler = Overruler(inspection.findings[0].case.facts.page, inspection.rules)
    yield from (_kept(one, overruler) for one in inspection.findings if one.case.kept)
    if rejected := [_rejected(one, overruler) for one in inspection.findings if not one.case.kept]:
        yield tag("section", tag("h2.divider", "Rejected"), rejected)


def _kept(finding: Finding, overruler: Overruler) -> Element:
    case = finding.case
    legend = tag("ul.legend", (tag(f"li.{role}", name) for role, name in CELL_ROLES.items()), aria_label="Cell roles")
    return tag(
        "article",
        tag(
            "div.heading",
            tag("h2", tag("span.quiet", explanation.heading(finding)), " ", case.title),
            tag("p.badges", tag("span.kind", case.facts.kind), (tag("span", trait) for trait in case.traits)),
        ),
        tag(
            "div.panes",
            _pane("On the page", draw_grid(case), legend),
            _pane("Result", _results(finding)),
            _pane("Why", _steps(finding, overruler)),
            _pane("XML", _xml(finding.tables)) if finding.tables else None,
        ),
        id=f"table-{case.facts.index}",
    )


def _rejected(finding: Finding, overruler: Overruler) -> Element:
    case = finding.case
    glimpse = shortened(" ".join(row.text for row in case.facts.text_rows[:5]), 120)
    return tag(
        "details.rejected",
        tag("summary", tag("b", explanation.heading(finding)), tag("span", case.rejection), tag("span.quiet", glimpse)),
        tag(
            "div.panes",
            _pane("On the page", draw_grid(case)),
            _pane("Why", _steps(finding, overruler)),
            [_pane("Result", _results(finding)), _pane("XML", _xml(finding.tables))] if finding.tables else None,
        ),
        id=f"table-{case.facts.index}",
    )


def _pane(title: str, *content: Content) -> Element:
    return tag("div.pane", tag("h3", title), content)


def _results(finding: Finding) -> Iterator[Element]:
    if not finding.tables:
        yield tag("p.alert", finding.failure) if finding.failure else tag("p.quiet", "A columns rule skips this table.")
    for table in finding.tables:
        if len(finding.tables) > 1 or table.title != finding.case.title:
            yield tag("h4", tag("span.quiet", f"{table.index}.{table.part}"), " ", table.title)
        yield draw_result(table)
        yield from (tag("p.note", note) for note in table.notes)
        yield from (tag("p.alert", warning) for warning in table.warnings)
    if transformations := explanation.transformations(finding):
        yield tag("p.quiet", f"Shaping: {'; '.join(transformations)}.")


def _xml(tables: list[Table]) -> Iterator[Element]:
    stream = BytesIO()
    write_xml([replace(table, rows=table.rows[:MOST_ROWS]) for table in tables], stream, Style())
    pieces = _XML_TEXT.split(stream.getvalue().decode())
    coloured = [tag("b", piece) if position % 2 else piece for position, piece in enumerate(pieces)]
    yield tag("div.xml", tag("pre.frame", coloured, tabindex=0, role="group", aria_label="XML"))
    if any(len(table.rows) > MOST_ROWS for table in tables):
        yield tag("p.quiet", f"Only the first {MOST_ROWS} rows are shown.")


def _steps(finding: Finding, overruler: Overruler) -> Element:
    return tag("div.steps", (_step(step, finding, overruler) for step in steps_of(finding) if not step.is_routine))


def _step(step: Step, finding: Finding, overruler: Overruler) -> Element:
    decider = explanation.decider(step, finding)
    odds = [
        tag("li", name, tag("span.bar", style=f"--share:{share:.3f}"), tag("span", f"{share:.2f}"))
        for name, share in step.odds
    ]
    checks = [
        tag("p.checks", tag("span.quiet", about) if about else None, (tag("code", text) for text in texts))
        for about, texts in statements(step.checks(brief=True))
    ]
    if rule := overruler.rule_against(step, finding.case):
        copy = tag("button", "Copy", type="button", aria_live="polite")
        offer = tag("div.offer", tag("p", "To overrule this", copy), tag("pre", rule))
    else:
        offer = tag("p.quiet", "No rule about this table overrules this.")
    return tag(
        "details",
        tag("summary", tag("span.stage", step.stage), tag("b", step.summary), tag("span.quiet", decider)),
        tag("div.reasons", tag("ul.odds", odds) if odds else None, checks, offer),
        open="" if step.stage == "header" and finding.case.kept else None,
    )
