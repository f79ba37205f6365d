"""What each row of a kept table is, and what the table is called."""

from wrapper.deciding.case import Case
from wrapper.reading.grid import read_whole

RECORD_ROLES = ("record", "total")


def decide_layout(case: Case) -> None:
    """Decide the stages header, indent, row, title and note."""
    facts = case.facts
    if read_whole(facts.page, facts.grid):
        facts.forget_rows()
    if case.kept:
        _decide_header(case)
        _decide_indents(case)
        _decide_roles(case)
    _decide_title(case)
    _decide_notes(case)


def span_of(first: float, last: float, size: int) -> range:
    """The positions from 0 that a rule's `first..last` names among `size`."""
    return range(int(min(size, max(0, first - 1))), int(max(0, min(size, last))))


def _decide_header(case: Case) -> None:
    facts = case.facts
    rule = case.rules.first("header", facts)
    if rule is None:
        return
    if rule.outcome == "none":
        case.name_columns = range(0)
        case.rule(rule)
        return
    first, last = rule.values(facts)
    span = span_of(first, last, facts.rows if rule.outcome == "rows" else facts.columns)
    case.rule(rule, f"{rule.outcome} {span.start + 1}..{span.stop}" if span else "none")
    if rule.outcome == "columns":
        case.name_columns = span
    elif span:
        facts.header_start, facts.header_end = span.start + 1, span.stop


def _decide_indents(case: Case) -> None:
    rule = case.rules.first("indent", case.facts)
    if rule is None:
        return
    case.rule(rule, "none" if rule.outcome == "none" else "measured")
    for measure in rule.actions[0].arguments:
        for row in case.facts.text_rows:
            row.indent = measure.evaluate(row)


def _decide_roles(case: Case) -> None:
    facts, first_rule = case.facts, case.rules.first
    start, end = facts.header_start, facts.header_end
    for row in facts.text_rows:
        if start <= row.number <= end:
            rule, row.role = None, "header"
        else:
            rule = first_rule("row", row)
            row.role = rule.outcome if rule else "record"
        case.row_rules.append(rule)
    if not any(row.role in RECORD_ROLES for row in facts.text_rows):
        case.rejection = "no records"


def _decide_title(case: Case) -> None:
    for rule in case.rules.stages["title"]:
        if not rule.holds(case.facts):
            continue
        title = "".join(rule.values(case.facts))
        if title or rule.outcome == "none":
            case.title = title or None
            case.rule(rule, title or "none")
            return


def _decide_notes(case: Case) -> None:
    for rule in case.rules.stages["note"]:
        if rule.holds(case.facts) and (note := rule.values(case.facts)[0]) and note not in (case.title, *case.notes):
            case.notes.append(note)
            case.rule(rule, note)
