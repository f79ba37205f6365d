"""What may tell a table from others, as tests in the rule language. None of them is its position."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from wrapper.deciding.plan import Plan
from wrapper.facts import Evidence, RowFacts, TableFacts
from wrapper.generating.expressions import compiled, compiled_text, resembles, text_list
from wrapper.language import RuleSet
from wrapper.language.syntax import quote
from wrapper.model.taxonomy import RECORD_ROLES
from wrapper.model.text import folded

OWN_LABELS = ("caption", "figure_caption", "aria_label", 'attribute("summary")')
NEARBY_LABELS = ("heading", "text_before(true)", "text_before(line.bold)", "text_before(length(line.text) > 40)")
LINE_AFTER = "text_after(true)"
FIRST_CELL = "at_row(first_row(true), row.label)"

_LONGEST_NAME = 120
_LONGEST_TEXT = 300
_LONGEST_TITLE = 100
_ANCESTORS = 6
_ROW_LABELS = 15
_WORDS = 100
_PLAIN_NAME = re.compile(r"[^\W\d][\w-]*")


def titles_of(plan: Plan) -> list[str]:
    """The texts that name the table's columns, as far as `title_share` sees them."""
    if plan.kind == "vertical":
        names = name_columns(plan)
        cells = [cell for row in _records(plan) for cell in row.source.slots[names.start : names.stop]]
    else:
        cells = [cell for row in plan.evidence.header.rows for cell in row.filled]
    return _usable_titles(plan.facts, (cell.line for cell in cells))


def name_of(plan: Plan) -> str:
    """Return the table's title or heading, if it is short and `name_likeness` would find it, or else nothing."""
    return next((name for name in (plan.title or "", plan.facts.place.heading) if is_name(name, plan)), "")


def is_name(text: str, plan: Plan) -> bool:
    return len(text) <= _LONGEST_NAME and bool(compiled(f"name_likeness({quote(text)}) == 1")(plan.evidence, None))


def is_pinned_as(how: str, plan: Plan, rules: RuleSet) -> bool:
    """Tell whether the table is vertical, and passes the define `pins_records` or `pins_optional_columns`."""
    test = rules.defines[f"pins_{how}"]
    return plan.kind == "vertical" and test.scope in (None, "table") and test.evaluate(plan.evidence, None) is True


def name_columns(plan: Plan) -> range:
    return plan.layout.name_columns if plan.layout else range(1)


def own_id(facts: TableFacts) -> list[str]:
    name = facts.place.attribute("id")
    if not _is_stable(name, facts):
        return []
    return [f"matches({quote('#' + name)})" if _PLAIN_NAME.fullmatch(name) else f'attribute("id") == {quote(name)}']


def own_classes(facts: TableFacts) -> list[str]:
    return [f"matches({quote('.' + name)})" for name in _plain_names(facts.place.attribute("class"), facts)]


def own_data(facts: TableFacts) -> list[str]:
    names = [name for name in next(facts.context.attributes_upwards()) if name.startswith("data-") or name == "name"]
    values = {name: facts.place.attribute(name) for name in names}
    return [f"attribute({quote(name)}) == {quote(value)}" for name, value in values.items() if _is_stable(value, facts)]


def containers(facts: TableFacts) -> list[str]:
    around = list(islice(facts.context.attributes_upwards(), 1, 1 + _ANCESTORS))
    return [
        f"inside({quote(sign + name)})"
        for sign, attribute in (("#", "id"), (".", "class"))
        for attributes in around
        for name in _plain_names(attributes.get(attribute, ""), facts)
    ]


def labels(evidence: Evidence, sources: Iterable[str], *, exact: bool = False) -> Iterator[str]:
    for source in sources:
        text = compiled_text(source)(evidence, None)
        if not any(map(str.isalnum if exact else str.isalpha, text)):
            continue
        if not exact:
            yield resembles(source, text)
        elif len(text) <= _LONGEST_TEXT:
            yield f"{source} == {quote(text)}"


def words(evidence: Evidence, sources: Iterable[str]) -> Iterator[str]:
    """Yield a test for each word of the labels that are too long to write out, the longest word first."""
    for source in sources:
        if len(text := compiled_text(source)(evidence, None)) > _LONGEST_TEXT:
            found = sorted(dict.fromkeys(re.findall(r"\w{4,40}", text)), key=len, reverse=True)
            yield from (f"{quote(word)} in {source}" for word in found[:_WORDS])


def foreign_titles(facts: TableFacts, rivals: Iterable[Plan]) -> Iterator[str]:
    """Yield a test against each rival with titles that this table lacks: a table must not have all of a few of them."""
    for rival in rivals:
        if foreign := [title for title in titles_of(rival) if not facts.title_share((title,))]:
            yield f"title_share({text_list(foreign[:3])}) < 1"


def row_labels(examples: Sequence[Plan], rivals: Sequence[Plan]) -> list[str]:
    """Return a test for any of a few values that every example has and no rival does. Words are preferred."""
    facts = examples[0].facts
    records = _records(examples[0])
    cells = [row.filled[0] for row in records] + [cell for row in records[:_ROW_LABELS] for cell in row.filled]
    texts = [
        text
        for text in _usable_titles(facts, (cell.line for cell in cells))
        if all(plan.facts.title_share((text,)) for plan in examples)
        and not any(rival.facts.title_share((text,)) for rival in rivals)
    ]
    chosen = [text for text in texts if sum(map(str.isalpha, text)) > 2] or texts
    return [f"title_share({text_list(chosen[:_ROW_LABELS])}) > 0.1"] if chosen else []


def _records(plan: Plan) -> list[RowFacts]:
    return plan.evidence.rows_of(*RECORD_ROLES)


def _usable_titles(facts: TableFacts, texts: Iterable[str]) -> list[str]:
    distinct = {folded(text): text for text in texts if len(text) <= _LONGEST_TITLE and any(map(str.isalnum, text))}
    return [text for text in distinct.values() if facts.title_share((text,))]


def _plain_names(names: str, facts: TableFacts) -> list[str]:
    return [name for name in names.split() if _PLAIN_NAME.fullmatch(name) and _is_stable(name, facts)]


def _is_stable(name: str, facts: TableFacts) -> bool:
    return 0 < len(name) <= _LONGEST_TITLE and not facts.settings.generated_names.search(name)
