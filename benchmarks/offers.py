"""Apply a seeded sample of the rules that the report offers for real pages, and count the unsound ones.

python benchmarks/offers.py CORPUS [--pages N] [--each N] [--seed N]

An offer is sound if it loads, changes its decision for all that it names, leaves every other table's result as it was,
and makes no junk. A sound one is idle if later steps come to the same result, as when a row that is made a record is
still found to be a total. The pages are of the train split, and take the shapes in turn.
Each gives at most one offer of a kind, so that rare kinds are tried as often as common ones.
"""

import argparse
import gzip
import json
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wrapper.errors import RuleError
from wrapper.explaining.inspection import Account, Inspection, inspect_page
from wrapper.explaining.report.offers import Offer
from wrapper.explaining.report.overruling import Overruler
from wrapper.explaining.steps import Step, steps_of
from wrapper.language import RuleSet, load_rules
from wrapper.language.loader import compile_rules
from wrapper.language.syntax import RuleFile
from wrapper.model.changes import content_of
from wrapper.model.columns import originals_of
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup, Source

FILE = "offer.rules"
SHAPES = ("flat", "relational", "flat", "tidy")
MOST_PACKED_BYTES = 100_000
"""A page is read again for each offer."""
IDLE = "gives the same result"
REDIVIDING = ("grid", "join", "validity", "kind")
"""After these a table is read afresh, and may rightly have more parts."""


def inspect(source: Source | Markup, rules: RuleSet, shape: str) -> Inspection:
    return inspect_page(Pipeline(rules, rules.settings, shape), source)


def offers_of(inspection: Inspection) -> Iterator[tuple[Account, Step, Offer]]:
    overruler = Overruler(inspection)
    for account in inspection.accounts:
        for step in steps_of(account):
            yield from ((account, step, one) for one in overruler.offers(step, account.plan) if not step.is_routine)


def fault_of(source: Source | Markup, before: Inspection, old: Account, step: Step, offer: Offer) -> str | None:
    try:
        rules = compile_rules(RuleFile(FILE, offer.text))
    except RuleError:
        return "does not load"
    after = {one.plan.index: one for one in inspect(source, rules, old.plan.evidence.shape).accounts}
    new = after.get(old.plan.index)
    stage = offer.text.split()[0] if step.stage == "doubt" else step.stage
    is_rejection = stage == "validity" and old.plan.kept
    if new is None:  # blocks are listed only while one of them is kept
        return None if is_rejection else "loses the table"
    if not is_overruled(step, stage, offer, new):
        return "leaves the decision"
    exempt = {old.plan.index, *named_tables(before, old, step)}
    if any(result(one) != result(after.get(one.plan.index)) for one in before.accounts if one.plan.index not in exempt):
        return "touches another table"
    if fault := None if is_rejection else junk(stage, old, new):
        return fault
    return IDLE if result(new) == result(old) else None


def is_overruled(step: Step, stage: str, offer: Offer, new: Account) -> bool:
    steps = [one for one in steps_of(new) if one.stage == stage]
    if offer.text.startswith("disable"):
        return all(one.outcome != step.outcome for one in steps)
    if stage == "join":  # a join that is refused leaves no ruling
        return all(one.rule is None or one.evidence.table.context.index != new.plan.index for one in steps)
    own = [one for one in steps if one.rule and one.rule.file == FILE]
    if step.stage == "doubt":
        return bool(own) and all(doubt.text != step.outcome for doubt in new.plan.doubts)
    if not step.numbers:
        return bool(own) and all(one.outcome != step.outcome for one in own)
    # A change can spare later rows or columns the question.
    left = {number for one in steps if one not in own for number in one.numbers}
    changed = {number for one in own if one.outcome != step.outcome for number in one.numbers}
    return bool(changed) and changed <= set(offer.numbers) and left.isdisjoint(offer.numbers)


def result(account: Account | None) -> list[object]:
    """All that a user can get of a table."""
    return [
        (one.title, one.kind, one.traits, one.columns, one.rows, one.roles, one.notes, read_by)
        for one in (account.tables if account else ())
        for columns in [content_of(one).columns]
        for read_by in [
            [(own.statement, own.is_assumed, own.footnotes) for own in originals_of(columns)]
            + [own.type for own in columns]
        ]
    ]


def named_tables(before: Inspection, old: Account, step: Step) -> set[int]:
    """The other tables that an offer says it is about: those of a rule that it disables, or the pieces of this one."""
    if step.stage in ("note", "footnote"):
        return {one.plan.index for one in before.accounts if any(r.stage == step.stage for r in one.plan.rulings)}
    if step.stage not in ("grid", "join"):
        return set()
    wholes = {one.plan.index: whole_of(one) for one in before.accounts}
    return {index for index, whole in wholes.items() if whole == wholes[old.plan.index]}


def whole_of(account: Account) -> int:
    plan = account.plan
    return int(re.findall(r"\d+", plan.rejection or "")[-1]) if plan.is_absorbed else plan.index


def junk(stage: str, old: Account, new: Account) -> str | None:
    if stage not in ("grid", "join") and not new.tables:
        return "gives no table"
    if stage not in REDIVIDING and len(new.tables) > len(old.tables):
        return "cuts off a junk table"
    return None


def kind_of(step: Step, offer: Offer) -> str:
    if step.stage == "doubt" and step.rule:
        return f"doubt: {step.rule.name}"
    return f"{step.stage}: {'any' if step.stage == 'trait' else re.sub(r'[0-9][0-9,]*', 'N', offer.purpose)}"


def sample(corpus: Path, count: int, chance: random.Random) -> list[Path]:
    with gzip.open(corpus / "labels.jsonl.gz", "rt") as lines:
        names = sorted({label["page"] for label in map(json.loads, lines) if label["split"] == "train"})
    paths = [corpus / "pages" / f"{name}.html.gz" for name in names]
    small = [path for path in paths if path.stat().st_size <= MOST_PACKED_BYTES]
    return chance.sample(small, min(count, len(small)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--pages", type=int, default=70)
    parser.add_argument("--each", type=int, default=3, help="the most offers of one kind")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    chance = random.Random(options.seed)
    tried, idle, unsound = Counter[str](), Counter[str](), Counter[str]()
    for position, path in enumerate(sample(options.corpus, options.pages, chance)):
        shape = SHAPES[position % len(SHAPES)]
        before = inspect(path, load_rules(), shape)
        offers = list(offers_of(before))
        by_kind = {kind_of(step, offer): (old, step, offer) for old, step, offer in chance.sample(offers, len(offers))}
        for kind, (old, step, offer) in by_kind.items():
            if tried[kind] == options.each:
                continue
            tried[kind] += 1
            if fault := fault_of(path, before, old, step, offer):
                (idle if fault == IDLE else unsound)[kind] += 1
                print(f"{fault}: {kind}: {path.name} {shape} table {old.plan.index}: {' '.join(offer.text.split())}")
    print(f"{'offer':56}{'tried':>7}{'idle':>6}{'unsound':>9}")
    for kind, count in sorted(tried.items()):
        print(f"{kind:56}{count:7,}{idle[kind]:6,}{unsound[kind]:9,}")
    print(f"{'all':56}{tried.total():7,}{idle.total():6,}{unsound.total():9,}")
    sys.exit(bool(unsound))


if __name__ == "__main__":
    main()
