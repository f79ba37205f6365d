"""Choose the fewest and most lasting tests that tell a table from the others on its pages."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wrapper.deciding import Plan
from wrapper.errors import ExpectationError
from wrapper.generating import clues
from wrapper.generating.expressions import compiled, text_list

TITLES = "pinned_titles"
ENOUGH_TITLES = 0.5
"""A table that lost a column or two is still found, so that the error can name them."""

_MOST_TITLES = 40


@dataclass(frozen=True)
class ExamplePage:
    """A page, and on it the table that is wanted."""

    plan: Plan
    plans: list[Plan]
    name: str
    warnings: list[str]


@dataclass(frozen=True)
class Recognition:
    titles: list[str]
    required: list[str]
    """What a table must pass, besides having enough of the titles."""
    usual: list[str]
    """What the table passes today. It decides between tables that pass the rest."""
    needs_rows: bool


def recognise(
    examples: list[ExamplePage], titles: list[str], title_source: str | None, parts: list[str]
) -> Recognition:
    """`parts` are tests that the table has the parts that are wanted of it."""
    wanted = [example.plan for example in examples]
    facts, evidence = wanted[0].facts, wanted[0].evidence

    def lasting(tests: Iterable[str]) -> list[str]:
        return [test for test in dict.fromkeys(tests) if all(compiled(test)(plan.evidence, None) for plan in wanted)]

    titles = [title for title in titles if all(plan.facts.title_share((title,)) for plan in wanted)][:_MOST_TITLES]
    required = lasting([*clues.own_id(facts), *parts])
    usual = lasting(clues.labels(evidence, filter(None, [title_source, *clues.NEARBY_LABELS[:2]])))[:1]
    usual += lasting(clues.own_classes(facts))[:1]
    if not titles:
        required, usual = lasting([f"columns == {facts.columns}"]) + required + usual, []
    rivals = [plan for example in examples for plan in example.plans if plan is not example.plan]
    rivals = [plan for plan in rivals if not plan.is_absorbed]
    titled = [f"title_share({text_list(titles)}) >= {ENOUGH_TITLES}"] if titles else []
    rivals = _passing(titled + required, rivals)

    telling, left = _telling(map(lasting, _tiers(wanted[0], titles, rivals)), rivals)
    by_rows = clues.row_labels(wanted, left) if left else []
    if left and not by_rows:
        twin = left[0]
        page = next(example.name for example in examples if twin in example.plans)
        raise ExpectationError(
            f"nothing but its position tells the table from table {twin.index} of {page}: "
            "titles, attributes, nearby text and rows are alike; use `wrapper extract --table N` for it"
        )
    required += _without_needless(telling + by_rows, rivals)
    if not titles and not by_rows and not clues.own_id(facts):
        usual = clues.row_labels(wanted)
    return Recognition(titles, required, [test for test in usual if test not in required], bool(by_rows))


def find_again(model: Plan, titles: list[str], plans: list[Plan]) -> list[Plan]:
    """The tables of another page that are most like the model: one, unless there is none or a tie."""
    facts, evidence = model.facts, model.evidence
    sources = (*clues.OWN_LABELS, *clues.NEARBY_LABELS)
    marks = [*clues.own_classes(facts), *clues.containers(facts), *clues.labels(evidence, sources)]
    marks += [*clues.labels(evidence, sources, exact=True), *clues.row_labels([model])]

    def likeness(plan: Plan) -> tuple[float, ...]:
        passed = (sum(compiled(test)(plan.evidence, None) for test in tests) for tests in (clues.own_id(facts), marks))
        return next(passed), plan.facts.title_share(tuple(titles)), next(passed)

    alike = f"title_share({text_list(titles)}) >= {ENOUGH_TITLES}" if titles else f"columns == {facts.columns}"
    scores = {plan: likeness(plan) for plan in _passing([alike], plans) if not plan.is_absorbed}
    best = max(scores.values(), default=None)
    return [plan for plan, score in scores.items() if score == best]


def _tiers(plan: Plan, titles: list[str], rivals: list[Plan]) -> Iterator[Iterable[str]]:
    """Groups of tests, from those most likely to outlast a change of the page to those least likely."""
    facts, evidence = plan.facts, plan.evidence
    own = [*clues.OWN_LABELS, clues.FIRST_CELL] if evidence.roles[0] in ("title", "section") else [*clues.OWN_LABELS]
    yield clues.labels(evidence, own)
    yield [*clues.own_classes(facts), *clues.own_data(facts)]
    yield clues.foreign_titles(facts, rivals)
    yield clues.labels(evidence, clues.NEARBY_LABELS[:1])
    yield clues.containers(facts)
    yield clues.labels(evidence, clues.NEARBY_LABELS[1:])
    yield clues.labels(evidence, [*own, *clues.NEARBY_LABELS], exact=True)
    yield clues.words(evidence, [*own, *clues.NEARBY_LABELS])
    yield [f"title_share({text_list([title])}) == 1" for title in titles]
    yield clues.labels(evidence, [clues.LINE_AFTER])


def _telling(tiers: Iterable[list[str]], rivals: list[Plan]) -> tuple[list[str], list[Plan]]:
    """Tests that rule rivals out, and the rivals that none does."""
    chosen: list[str] = []
    for tests in tiers if rivals else ():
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


def _passing(tests: list[str], plans: list[Plan]) -> list[Plan]:
    return [plan for plan in plans if all(compiled(test)(plan.evidence, None) for test in tests)]
