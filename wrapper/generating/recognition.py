"""The tests by which a table is known again: what it must pass, and what speaks for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wrapper.deciding import Plan
from wrapper.facts.likeness import words_in
from wrapper.generating import clues
from wrapper.generating.expressions import compiled, compiled_text, text_list
from wrapper.language.syntax import quote

TITLES, LABELS, NAME = "pinned_titles", "pinned_labels", "pinned_name"
SAME_NAME = f"name_likeness({NAME}) == 1"
SOME_LABEL = f"label_share({LABELS}) > 0"
"""Numbers do not count in a name, so only its rows tell `Division 1` from `Division 2`."""

_MOST_TITLES = 40
_NAMES = ("caption", "heading", 'attribute("id")')
_ASKING = {NAME: "name_likeness", TITLES: "title_likeness", LABELS: "label_share"}


@dataclass(frozen=True)
class Recognition:
    titles: Sequence[str]
    labels: Sequence[str]
    name: str
    ways_in: Sequence[str]
    """A table that passes none of these is not even shaped."""
    signs: Sequence[str]
    hints: Sequence[str]
    required: Sequence[str] = ()
    needs_rows: bool = False

    @property
    def defines(self) -> dict[str, str]:
        lists = {name: text_list(texts) for name, texts in ((TITLES, self.titles), (LABELS, self.labels)) if texts}
        return ({NAME: quote(self.name)} if self.name else {}) | lists

    def spelled_out(self, test: str) -> str:
        """With the value of its define, if it uses one."""
        for name, value in self.defines.items():
            if test.startswith(f"{_ASKING[name]}({name})"):
                return test.replace(f"({name})", f"({value})", 1)
        return test


def recognise(plan: Plan, titles: list[str], labels: list[str], *, is_sheet: bool) -> Recognition:
    """From one page. A sheet describes one thing of many, so its name and its attributes differ from page to page."""
    facts, name = plan.facts, clues.name_of(plan)
    signs = [*clues.own_id(facts), *clues.own_classes(facts)[:1]]
    by_labels = [f"label_share({LABELS}) >= 0.5"] if labels else []
    hints = [*by_labels, *clues.containers(facts)[:1]]
    if name:
        names_the_thing = is_sheet and name.casefold() in facts.place.page_title.casefold()
        signs = signs if names_the_thing else [SAME_NAME, *signs]
        if labels and any(word.isdecimal() for word in words_in(name, plan.evidence.settings)):
            signs.append(SOME_LABEL)
        hints.insert(0, f"name_likeness({NAME}) >= 0.5")
    by_titles = f"title_likeness({TITLES}) >= {0.1 if is_sheet else 0.3}" if titles else f"columns == {facts.columns}"
    return Recognition(titles[:_MOST_TITLES], labels, name, [by_titles, *by_labels], signs, hints)


def steadied(recognition: Recognition, plans: Sequence[Plan]) -> Recognition:
    """Without the signs that some example lacks."""
    tests = {sign: compiled(recognition.spelled_out(sign)) for sign in recognition.signs}
    signs = [sign for sign, holds in tests.items() if all(holds(plan.evidence, None) for plan in plans)]
    return replace(recognition, signs=signs)


def closed_to_strangers(recognition: Recognition, plans: Sequence[Plan]) -> Recognition:
    """Keep a table without name or id from being confused with a named one that has its titles but none of its rows."""
    if recognition.name or any(clues.own_id(plan.facts) for plan in plans):
        return recognition
    lacked = [one for one in _NAMES if not any(compiled_text(one)(plan.evidence, None) for plan in plans)]
    by_rows = [SOME_LABEL] if recognition.labels else clues.row_labels(plans[:1], ())
    test = " or ".join([*by_rows, f'{" + ".join(lacked)} == ""'])
    return replace(recognition, required=[*recognition.required, f"({test})"]) if lacked else recognition
