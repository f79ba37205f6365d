"""From the columns that a rule's lines have found to the result's columns, and what is to be said of them."""

from collections import Counter
from collections.abc import Iterator

from wrapper.deciding.matching import Line, Matching
from wrapper.errors import counted, listed
from wrapper.language.syntax import quote
from wrapper.model.arrangement import Arrangement
from wrapper.model.text import folded


def arrangement_of(matching: Matching, index: int) -> Arrangement:
    """`index` is the table's number, for messages."""
    keywords = {action.keywords for action in matching.rule.actions}
    if "skip" in keywords:
        return Arrangement(())
    if missing := [at for at in matching.missing if not matching.lines[at].is_optional]:
        return Arrangement((), failure=_failure(matching, missing, index))
    titles = [column.written for column in matching.columns]
    named = [column for at in range(len(matching.lines)) for column in _columns_of(matching, at, titles)]
    warnings = list(_warnings(matching, titles))
    details = {column for columns in matching.details.values() for column in columns}
    groups, totals = (
        [(at, titles[at]) for at in matching.unclaimed if matching.roles[at] == role] for role in ("group", "total")
    )
    others = [(at, titles[at]) for at in matching.unnamed]
    is_choice = bool(keywords - {"rename as", "drop", "keep others"})
    if is_choice and "keep others" not in keywords:
        if "drop others" not in keywords:
            warnings += [f"the column '{one}' is new, and is left out" for _, one in others if one not in matching.made]
        others = [(at, title) for at, title in others if title in matching.made]
    columns = [*groups, *_with_details([*named, *others], matching), *totals] if named or others else []
    return Arrangement(columns if is_choice else sorted(columns, key=lambda one: one[0] or 0), warnings, "", details)


def advice(matching: Matching, line: int) -> str:
    """How to mend a line whose column is missing."""
    own = matching.lines[line]
    if own.samples is not None and (same := [one for _, _, one in matching.pairs([line]) if one.same_title]):
        return (
            f"if the untitled column {same[0].number} is still it, delete `like` and its list on line {own.action.line}"
        )
    start = f"{own.verb} {own.action.arguments[0].source}"
    guesses = matching.guesses(line)
    if not (best := max(guesses, key=lambda facts: facts.likeness, default=None)):
        return f"if it may be absent, add `optional` on line {own.action.line}" if own.verb == "keep" else ""
    if best.has_twin and best.same_words:
        return f"to take whichever such columns the page has, give a pattern on line {own.action.line}"
    is_a_guess = best.changes_meaning or (best.likeness == 0 and len(matching.missing) + len(matching.unnamed) > 2)
    title = "NEW TITLE" if is_a_guess else matching.columns[best.number - 1].written
    return f"if it has a new title, begin line {own.action.line} with: {start} or {quote(title)}"


def _columns_of(matching: Matching, at: int, titles: list[str]) -> list[tuple[int | None, str]]:
    line, places = matching.lines[at], matching.places[at]
    if line.verb == "drop":
        return []
    if line.name is None or any(matching.made.get(titles[place]) in line.texts for place in places):
        return [(place, titles[place]) for place in places]
    return [(places[0] if places else None, line.name)]


def _with_details(columns: list[tuple[int | None, str]], matching: Matching) -> Iterator[tuple[int | None, str]]:
    """Follow each column by its details. If `Weight` has become `Mass`, `Weight.unit` becomes `Mass.unit`."""
    for at, title in columns:
        yield at, title
        for detail in () if at is None else matching.details.get(at, ()):
            old, own = matching.columns[at or 0].written, matching.columns[detail].written
            yield detail, title + own.removeprefix(old) if own.startswith(old) else own


def changed_titles(matching: Matching) -> Iterator[str]:
    for at, line in enumerate(matching.lines):
        if title := matching.changed_title(at):
            yield f"the column '{line.texts[0]}' is now titled '{title}'"


def _warnings(matching: Matching, titles: list[str]) -> Iterator[str]:
    yield from changed_titles(matching)
    present = Counter(map(folded, titles))
    lines = zip(matching.lines, matching.places, strict=True)
    named = Counter(folded(line.texts[0]) for line, places in lines if line.texts and (places or line.verb != "drop"))
    for text in dict.fromkeys(line.texts[0] for line in matching.lines if line.texts and line.samples is not None):
        if (count := present[folded(text)]) not in (0, named[folded(text)]):
            has = f"the table has {counted(count, 'column')} titled '{text}' and the rule names {named[folded(text)]}"
            yield f"{has}; they are taken in order, and may be mixed up"
    for line, places in zip(matching.lines, matching.places, strict=True):
        if line.verb == "drop" and not places and any(folded(text) in present for text in line.texts):
            yield f"drop '{line.texts[0]}' has no effect, since an earlier line of the rule names that column"


def _failure(matching: Matching, missing: list[int], index: int) -> str:
    wanted = [_called(matching.lines[at]) for at in missing]
    present = {folded(column.written) for column in matching.columns if column.title}
    second = "further " if all(folded(title) in present for title in wanted) else ""
    text = f"table {index} has no {second}column {listed(wanted)}, which {matching.rule.place} expects"
    if others := [matching.columns[at].written for at in matching.unnamed]:
        text += f"; it has {listed(others)}, which that rule does not name"
    advised = ((title, advice(matching, at)) for title, at in zip(wanted[:3], missing, strict=False))
    return text + "".join(f"\n  '{title}': {how}" for title, how in advised if how)


def _called(line: Line) -> str:
    return line.texts[0] if line.texts else line.action.arguments[0].source
