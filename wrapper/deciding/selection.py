"""Which tables of a page hold data, and of what kind and with what traits."""

from wrapper.deciding.case import Case, Ruling
from wrapper.deciding.layout import span_of
from wrapper.facts import TableFacts
from wrapper.language import RuleSet
from wrapper.reading import regrid
from wrapper.reading.page import Page
from wrapper.table import DATA_KINDS, KINDS, TRAITS
from wrapper.taxonomy.choice import choose_kind


def select_tables(page: Page, rules: RuleSet, *, classify_rejected: bool) -> list[Case]:
    """Decide the stages grid, validity and kind for every table of a page."""
    cases: list[Case] = []
    for index in range(1, len(page.tables) + 1):
        previous = cases[-1] if cases else None
        case = Case(TableFacts(page, index, previous.facts if previous else None), rules)
        _decide_grid(case, previous)
        accepted = _decide_validity(case)
        if case.kept or classify_rejected:
            _decide_kind(case, accepted=accepted)
        cases.append(case)
    return cases


def decide_traits(case: Case) -> None:
    """Each trait is decided by the first rule that names it and holds, or else by the second network."""
    decided: dict[str, bool] = {}
    for rule in case.rules.stages["trait"]:
        trait = rule.outcome.removeprefix("not ")
        if trait not in decided and rule.holds(case.facts):
            decided[trait] = trait == rule.outcome
            case.rule(rule)
    if len(decided) < len(TRAITS):
        outputs = case.model.trait_probabilities(
            case.model.traits.read(case.facts), KINDS.index(case.facts.kind)
        ).tolist()
        probabilities = {trait: output for trait, output in zip(TRAITS, outputs, strict=True) if trait not in decided}
        likely = [
            trait for trait, output in probabilities.items() if output >= case.facts.page.settings.trait_threshold
        ]
        case.rulings.append(Ruling("trait", ", ".join(likely) or "no other", None, case.facts, probabilities))
        decided |= dict.fromkeys(likely, True)
    case.traits = [trait for trait in TRAITS if decided.get(trait)]


def _decide_grid(case: Case, previous: Case | None) -> None:
    facts = case.facts
    rule = case.rules.first("grid", facts)
    if rule is None:
        return
    if rule.outcome == "paragraphs":
        grid = regrid.paragraphs_as_rows(facts.page, facts.grid)
    elif rule.outcome == "rows columns":
        top, bottom, left, right = rule.values(facts)
        grid = regrid.crop(facts.grid, span_of(top, bottom, facts.rows), span_of(left, right, facts.columns))
    elif previous and previous.facts.columns == facts.columns:
        grid = regrid.stack(previous.facts.grid, facts.grid)
        previous.rejection = f"the header of table {facts.index}"
    else:
        return
    case.rule(rule)
    case.facts = TableFacts(facts.page, facts.index, facts.previous, grid)


def _decide_validity(case: Case) -> bool:
    """Whether a rule accepted the table."""
    rule = case.rules.first("validity", case.facts)
    if rule is None:
        return False
    case.rule(rule)
    if rule.outcome == "reject":
        case.rejection = next(iter(rule.values(case.facts)), f"rejected by the rule {rule.name}")
    return case.kept


def _decide_kind(case: Case, *, accepted: bool) -> None:
    facts = case.facts
    usable = (rule for rule in case.rules.stages["kind"] if not accepted or rule.outcome in DATA_KINDS)
    if rule := next((rule for rule in usable if rule.holds(facts)), None):
        facts.kind = rule.outcome
        case.rule(rule)
    else:
        outputs = case.model.kind_probabilities(case.model.kinds.read(facts))
        probabilities = dict(zip(KINDS, outputs.tolist(), strict=True))
        if facts.most_values < 2:  # by their definitions, the other two data kinds have a value beside a label
            probabilities |= {"horizontal": sum(map(probabilities.__getitem__, DATA_KINDS)), "vertical": 0, "matrix": 0}
        facts.kind, case.sure = choose_kind(probabilities, facts.page.settings, accepted=accepted)
        case.rulings.append(Ruling("kind", facts.kind, None, facts, probabilities))
    if case.kept and facts.kind not in DATA_KINDS:
        case.rejection = f"a {facts.kind} table"
