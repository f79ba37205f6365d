"""Choose the fewest and most lasting tests that tell a table from those of its pages that could pass for it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wrapper.deciding import Plan
from wrapper.errors import ExpectationError
from wrapper.generating import clues
from wrapper.generating.expressions import compiled, text_list
from wrapper.generating.recognition import SAME_NAME, SOME_LABEL, Recognition
from wrapper.language.syntax import quote

_MOST_NAMED = 2


def told_apart(recognition: Recognition, wanted: Sequence[Plan], rivals: list[Plan]) -> Recognition:
    """A few rivals are each ruled out by what is their own, so that the table itself stays free to change."""

    def lasting(tests: Iterable[str]) -> list[str]:
        return [test for test in dict.fromkeys(tests) if len(_passing([test], wanted)) == len(wanted)]

    if not rivals:
        return recognition
    telling, left = _telling(map(lasting, _tiers(wanted[0], recognition.titles, rivals)), rivals)
    by_rows = clues.row_labels(wanted, left) if left else []
    if left and not by_rows:
        raise ExpectationError(
            f"nothing but its position tells the table from table {left[0].index}: "
            "titles, attributes, nearby text and rows are alike; use `wrapper extract --table N` for it"
        )
    tests = _without_needless(telling + by_rows, rivals)
    by_name = [test for test in tests if test.endswith(f" == {quote(recognition.name)}")]
    own = list(dict.fromkeys(_own_test(rival, wanted) for rival in rivals[: _MOST_NAMED * len(wanted) + 1]))
    if len(rivals) <= _MOST_NAMED * len(wanted) and all(own) and not by_rows:
        said = by_name if SAME_NAME in recognition.signs else []
        signs = list(dict.fromkeys([*recognition.signs, *(test for test in tests if test not in said)]))
        return replace(recognition, signs=signs, required=[*recognition.required, *(f"not {test}" for test in own)])
    signs = [sign for sign in recognition.signs if sign not in tests and not (by_name and sign == SOME_LABEL)]
    return replace(recognition, signs=signs, required=[*recognition.required, *tests], needs_rows=bool(by_rows))


def _own_test(rival: Plan, wanted: Sequence[Plan]) -> str:
    """One that the rival passes and no wanted table does, if there is a lasting one."""
    tests = (test for tier in _marks(rival, ()) for test in tier)
    return next((test for test in tests if _passing([test], [rival]) and not _passing([test], wanted)), "")


def _marks(plan: Plan, rivals: Sequence[Plan]) -> Iterator[Iterable[str]]:
    """Groups of tests, from those most likely to outlast a change of the page to those least likely."""
    facts, evidence = plan.facts, plan.evidence
    yield clues.own_id(facts)
    yield clues.labels(evidence, _own_labels(plan))
    yield [*clues.own_classes(facts), *clues.own_data(facts)]
    yield clues.labels(evidence, clues.NEARBY_LABELS[:1])
    yield clues.foreign_titles(facts, rivals)
    yield clues.containers(facts)
    yield clues.labels(evidence, clues.NEARBY_LABELS[1:])


def _tiers(plan: Plan, titles: Sequence[str], rivals: Sequence[Plan]) -> Iterator[Iterable[str]]:
    """The marks, and then what tells tables apart but changes more often."""
    sources = [*_own_labels(plan), *clues.NEARBY_LABELS]
    yield from _marks(plan, rivals)
    yield clues.labels(plan.evidence, sources, exact=True)
    yield clues.words(plan.evidence, sources)
    yield [f"title_share({text_list([title])}) == 1" for title in titles]
    yield clues.labels(plan.evidence, [clues.LINE_AFTER])


def _own_labels(plan: Plan) -> list[str]:
    has_title_row = plan.evidence.roles[0] in ("title", "section")
    return [*clues.OWN_LABELS, clues.FIRST_CELL] if has_title_row else [*clues.OWN_LABELS]


def _telling(tiers: Iterable[list[str]], rivals: list[Plan]) -> tuple[list[str], list[Plan]]:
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
