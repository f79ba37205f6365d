"""The tests that recognise a table on later pages: those that it must pass, and those that speak for it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from wrapper.deciding.plan import Plan
from wrapper.errors import ExpectationError
from wrapper.facts.likeness import words_in
from wrapper.generating import clues
from wrapper.generating.expressions import compiled, compiled_text, text_list
from wrapper.language.syntax import quote

TITLES, LABELS, NAME = "pinned_titles", "pinned_labels", "pinned_name"
SAME_NAME = f"name_likeness({NAME}) == 1"
SOME_LABEL = f"label_share({LABELS}) > 0"
"""A test for any row label. Numbers do not count in a name, so only its rows tell `Division 1` from `Division 2`."""

ALL_LABELS = f"label_share({LABELS}) == 1"

_TELLING_LABELS = 4
_MOST_TITLES = 40
_NAMES = ("caption", "heading", 'attribute("id")')
_FUNCTION_OF_DEFINE = {NAME: "name_likeness", TITLES: "title_likeness", LABELS: "label_share"}
_MOST_NAMED = 2


@dataclass(frozen=True)
class Recognition:
    titles: Sequence[str]
    labels: Sequence[str]
    name: str
    entry_tests: Sequence[str]
    """The tests of which a table must pass one to be shaped at all."""
    signs: Sequence[str]
    hints: Sequence[str]
    required: Sequence[str] = ()
    needs_rows: bool = False

    @property
    def defines(self) -> dict[str, str]:
        lists = {name: text_list(texts) for name, texts in ((TITLES, self.titles), (LABELS, self.labels)) if texts}
        return ({NAME: quote(self.name)} if self.name else {}) | lists

    def spelled_out(self, test: str) -> str:
        """Return the test with the value of its define written out, if it uses one."""
        for name, value in self.defines.items():
            if test.startswith(f"{_FUNCTION_OF_DEFINE[name]}({name})"):
                return test.replace(f"({name})", f"({value})", 1)
        return test


def recognise(plan: Plan, titles: list[str], labels: list[str], *, is_sheet: bool) -> Recognition:
    """Derive the tests from one page. A sheet describes one thing, so its name and attributes vary by page."""
    facts, name = plan.facts, clues.name_of(plan)
    signs = [*clues.own_id(facts), *clues.own_classes(facts)[:1]]
    by_labels = [f"label_share({LABELS}) >= 0.5"] if labels else []
    hints = [*by_labels, *[ALL_LABELS] * (len(labels) >= _TELLING_LABELS), *clues.containers(facts)[:1]]
    if name:
        sole_heading = facts.context.text_at_xpath("//h1[count(//h1) = 1]") if is_sheet else ""
        names_the_thing = is_sheet and (name.casefold() in facts.place.page_title.casefold() or name == sole_heading)
        signs = signs if names_the_thing else [SAME_NAME, *signs]
        words = words_in(name, plan.evidence.settings)  # dates aside
        is_numbered = not is_sheet and any(word.isdecimal() for word in words)
        if labels and is_numbered:
            signs.append(SOME_LABEL)
        hints.insert(0, f"name_likeness({NAME}) >= 0.5")
        if is_numbered:  # `Zone 1` is as like `Zone 2` as itself
            exact = clues.labels(plan.evidence, [*clues.OWN_LABELS, "heading"], exact=True)
            hints += [test for test in exact if test.endswith(f" == {quote(name)}")][:1]
        outer = facts.place.heading
        if labels and not is_sheet and outer not in ("", name) and clues.is_name(outer, plan):
            signs.append(f"{SOME_LABEL} or name_likeness({quote(outer)}) > 0")  # `South` in the place of `North`
    by_titles = f"title_likeness({TITLES}) >= {0.1 if is_sheet else 0.3}" if titles else f"columns == {facts.columns}"
    if titles and not any(words_in(title, plan.evidence.settings) for title in titles):
        by_titles = f"title_share({TITLES}) >= 0.5"  # they are only dates, as the days of opening hours are
    return Recognition(titles[:_MOST_TITLES], labels, name, [by_titles, *by_labels], signs, hints)


def with_common_signs(recognition: Recognition, plans: Sequence[Plan]) -> Recognition:
    """Return the recognition without the signs that some example lacks."""
    tests = {sign: compiled(recognition.spelled_out(sign)) for sign in recognition.signs}
    signs = [sign for sign, holds in tests.items() if all(holds(plan.evidence, None) for plan in plans)]
    return replace(recognition, signs=signs)


def excluding_lookalikes(recognition: Recognition, plans: Sequence[Plan]) -> Recognition:
    """Keep a table without name or id from being confused with a named one that has its titles but none of its rows."""
    if recognition.name or any(clues.own_id(plan.facts) for plan in plans):
        return recognition
    lacked = [one for one in _NAMES if not any(compiled_text(one)(plan.evidence, None) for plan in plans)]
    by_rows = [SOME_LABEL] if recognition.labels else clues.row_labels(plans[:1], ())
    test = " or ".join([*by_rows, f'{" + ".join(lacked)} == ""'])
    return replace(recognition, required=[*recognition.required, f"({test})"]) if lacked else recognition


def excluding_rivals(recognition: Recognition, wanted: Sequence[Plan], rivals: list[Plan]) -> Recognition:
    """Return the recognition with tests that rule out the rivals.

    If the rivals are few, each is ruled out by a mark of its own, so that the wanted table stays free to change.
    """

    def lasting(tests: Iterable[str]) -> list[str]:
        return [test for test in dict.fromkeys(tests) if len(_passing([test], wanted)) == len(wanted)]

    if not rivals:
        return recognition
    telling, left = _distinguishing_tests(map(lasting, _tiers(wanted[0], recognition.titles, rivals)), rivals)
    by_rows = clues.row_labels(wanted, left) if left else []
    if left and not by_rows:
        raise ExpectationError(
            f"nothing but its position tells the table from table {left[0].index}: "
            "titles, attributes, nearby text and rows are alike; use `wrapper extract --table N` for it"
        )
    tests = _without_needless(telling + by_rows, rivals)
    by_name = [test for test in tests if test.endswith(f" == {quote(recognition.name)}")]
    own = list(dict.fromkeys(_test_for_rival(rival, wanted) for rival in rivals[: _MOST_NAMED * len(wanted) + 1]))
    if len(rivals) <= _MOST_NAMED * len(wanted) and all(own) and not by_rows:
        said = by_name if SAME_NAME in recognition.signs else []
        signs = list(dict.fromkeys([*recognition.signs, *(test for test in tests if test not in said)]))
        return replace(recognition, signs=signs, required=[*recognition.required, *(f"not {test}" for test in own)])
    signs = [sign for sign in recognition.signs if sign not in tests and not (by_name and sign == SOME_LABEL)]
    if ALL_LABELS in recognition.hints and not by_rows and not _passing([recognition.spelled_out(SOME_LABEL)], rivals):
        tests = [f"({' and '.join(tests)} or {ALL_LABELS})"]  # its own rows tell it too, so it may be renamed
    return replace(recognition, signs=signs, required=[*recognition.required, *tests], needs_rows=bool(by_rows))


def _test_for_rival(rival: Plan, wanted: Sequence[Plan]) -> str:
    """Return a stable test that the rival passes and no wanted table does, or nothing."""
    tests = (test for tier in _stable_tiers(rival, ()) for test in tier)
    return next((test for test in tests if _passing([test], [rival]) and not _passing([test], wanted)), "")


def _stable_tiers(plan: Plan, rivals: Sequence[Plan]) -> Iterator[Iterable[str]]:
    """Yield groups of tests, from the most likely to outlast a change of the page to the least likely."""
    facts, evidence = plan.facts, plan.evidence
    yield clues.own_id(facts)
    yield clues.labels(evidence, _own_labels(plan))
    yield [*clues.own_classes(facts), *clues.own_data(facts)]
    yield clues.labels(evidence, clues.NEARBY_LABELS[:1])
    yield clues.foreign_titles(facts, rivals)
    yield clues.containers(facts)
    yield clues.labels(evidence, clues.NEARBY_LABELS[1:])


def _tiers(plan: Plan, titles: Sequence[str], rivals: Sequence[Plan]) -> Iterator[Iterable[str]]:
    """Yield the stable groups of tests, and then those that tell tables apart but change more often."""
    sources = [*_own_labels(plan), *clues.NEARBY_LABELS]
    yield from _stable_tiers(plan, rivals)
    yield clues.labels(plan.evidence, sources, exact=True)
    yield clues.words(plan.evidence, sources)
    yield [f"title_share({text_list([title])}) == 1" for title in titles]
    yield clues.labels(plan.evidence, [clues.LINE_AFTER])


def _own_labels(plan: Plan) -> list[str]:
    has_title_row = plan.evidence.roles[0] in ("title", "section")
    return [*clues.OWN_LABELS, clues.FIRST_CELL] if has_title_row else [*clues.OWN_LABELS]


def _distinguishing_tests(tiers: Iterable[list[str]], rivals: list[Plan]) -> tuple[list[str], list[Plan]]:
    """Tests that rule rivals out, and the rivals that none does."""
    chosen: list[str] = []
    for tests in tiers:
        while tests and rivals:
            best = min(tests, key=lambda test: len(_passing([test], rivals)))
            if len(left := _passing([best], rivals)) == len(rivals):
                break
            chosen.append(best)
            rivals = left
        if not rivals:
            break
    return chosen, rivals


def _without_needless(tests: list[str], rivals: list[Plan]) -> list[str]:
    for test in reversed(tests):
        if not _passing(others := [other for other in tests if other != test], rivals):
            tests = others
    return tests


def _passing(tests: list[str], plans: Sequence[Plan]) -> list[Plan]:
    return [plan for plan in plans if all(compiled(test)(plan.evidence, None) for test in tests)]
