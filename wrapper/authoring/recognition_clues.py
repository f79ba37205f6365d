"""What may tell a table from others, as tests in the rule language. None of them is its position."""

import re
from collections.abc import Iterable, Iterator

from wrapper.authoring.generated_expressions import compiled_text, resembles, text_list
from wrapper.deciding import Case
from wrapper.deciding.layout import RECORD_ROLES
from wrapper.facts import TableFacts
from wrapper.facts.content import folded
from wrapper.language.syntax import quote
from wrapper.reading.queries import Element

OWN_LABELS = ("caption", "figure_caption", "aria_label", 'attribute("summary")')
NEARBY_LABELS = ("heading", "text_before(true)", "text_before(line.bold)", "text_before(length(line.text) > 40)")
LINE_AFTER = "text_after(true)"
FIRST_CELL = "at_row(first_row(true), row.label)"

_LONGEST_TEXT = 300
_LONGEST_TITLE = 100
_ANCESTORS = 6
_ROW_LABELS = 15
_WORDS = 100
_PLAIN_NAME = re.compile(r"[^\W\d][\w-]*")
_GENERATED = re.compile(
    r"""
      (?<!\d)\d{1,3}$ | \d{5}                 # a counter, as in DataTables_Table_0, or a serial number
    | \d[A-Za-z]+\d | [A-Z][a-z]?[A-Z][a-z]?[A-Z][a-z][A-Z]   # a hash
    | ^(?:css|sc|jsx|svelte|astro)- | __[\w-]{5}$ | ^mw[A-Z][\w-]{0,3}$ | ^:   # made by a known tool
    """,
    re.VERBOSE,
)


def titles_of(case: Case) -> list[str]:
    """The texts that name the table's columns, as far as `title_share` sees them."""
    facts = case.facts
    if facts.kind == "vertical":
        names = slice(case.name_columns.start, case.name_columns.stop)
        cells = [cell for row in facts.text_rows if row.role in RECORD_ROLES for cell in row.source.slots[names]]
    else:
        cells = [cell for row in facts.header_rows for cell in row.filled]
    return _seen(facts, (cell.line for cell in cells))


def own_id(facts: TableFacts) -> list[str]:
    name = facts.attribute("id")
    if not _is_stable(name):
        return []
    return [f"matches({quote('#' + name)})" if _PLAIN_NAME.fullmatch(name) else f'attribute("id") == {quote(name)}']


def own_classes(facts: TableFacts) -> list[str]:
    return [f"matches({quote('.' + name)})" for name in _plain_names(facts.element, "class")]


def own_data(facts: TableFacts) -> list[str]:
    values = {name: facts.attribute(name) for name in facts.element.attrs if name.startswith("data-") or name == "name"}
    return [f"attribute({quote(name)}) == {quote(value)}" for name, value in values.items() if _is_stable(value)]


def containers(facts: TableFacts) -> list[str]:
    around = [element for element in facts.element.ancestors if isinstance(element, Element)][:_ANCESTORS]
    return [
        f"inside({quote(sign + name)})"
        for sign, attribute in (("#", "id"), (".", "class"))
        for element in around
        for name in _plain_names(element, attribute)
    ]


def labels(facts: TableFacts, sources: Iterable[str], *, exact: bool = False) -> Iterator[str]:
    for source in sources:
        text = compiled_text(source)(facts)
        if not any(map(str.isalnum if exact else str.isalpha, text)):
            continue
        if not exact:
            yield resembles(source, text)
        elif len(text) <= _LONGEST_TEXT:
            yield f"{source} == {quote(text)}"


def words(facts: TableFacts, sources: Iterable[str]) -> Iterator[str]:
    """For labels too long to be written out, a test for each of their words, the longest first."""
    for source in sources:
        if len(text := compiled_text(source)(facts)) > _LONGEST_TEXT:
            found = sorted(dict.fromkeys(re.findall(r"\w{4,40}", text)), key=len, reverse=True)
            yield from (f"{quote(word)} in {source}" for word in found[:_WORDS])


def foreign_titles(facts: TableFacts, rivals: Iterable[Case]) -> Iterator[str]:
    """For each rival with titles that this table lacks, a test that a table does not have all of a few of them."""
    for rival in rivals:
        if foreign := [title for title in titles_of(rival) if not facts.title_share((title,))]:
            yield f"title_share({text_list(foreign[:3])}) < 1"


def row_labels(examples: list[Case], rivals: Iterable[Case] = ()) -> list[str]:
    """A test for any of a few values that every example has and no rival does, words before numbers."""
    facts = examples[0].facts
    records = [row for row in facts.text_rows if row.role in RECORD_ROLES]
    cells = [row.filled[0] for row in records] + [cell for row in records[:_ROW_LABELS] for cell in row.filled]
    texts = [
        text
        for text in _seen(facts, (cell.line for cell in cells))
        if all(case.facts.title_share((text,)) for case in examples)
        and not any(rival.facts.title_share((text,)) for rival in rivals)
    ]
    chosen = [text for text in texts if sum(map(str.isalpha, text)) > 2] or texts
    return [f"title_share({text_list(chosen[:_ROW_LABELS])}) > 0.1"] if chosen else []


def _seen(facts: TableFacts, texts: Iterable[str]) -> list[str]:
    distinct = {folded(text): text for text in texts if len(text) <= _LONGEST_TITLE and any(map(str.isalnum, text))}
    return [text for text in distinct.values() if facts.title_share((text,))]


def _plain_names(element: Element, attribute: str) -> list[str]:
    names = (element.attr(attribute) or "").split()
    return [name for name in names if _PLAIN_NAME.fullmatch(name) and _is_stable(name)]


def _is_stable(name: str) -> bool:
    return 0 < len(name) <= _LONGEST_TITLE and not _GENERATED.search(name)
