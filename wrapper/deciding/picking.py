"""The pick stage: whether a shaped table is surely the one that a rule expects, and how it ranks among others."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from wrapper.deciding.matching import Matching
from wrapper.deciding.plan import Plan, Ruling
from wrapper.facts import CandidateFacts
from wrapper.language import Action, Rule, RuleSet
from wrapper.model.fields import FIELDS


class Candidacy(NamedTuple):
    """How well one table fits an `expect` rule."""

    ruling: Ruling
    failed: Sequence[Action]
    """The signs and hints that do not hold."""
    matchings: Sequence[Matching]
    """One for each of the table's parts that a `columns` rule applies to."""
    failure: str
    """The message of the error that shaping the table raised, or empty."""

    @property
    def facts(self) -> CandidateFacts:
        return cast(CandidateFacts, self.ruling.subject)

    @property
    def objection(self) -> str | None:
        rule = self.ruling.rule
        return rule.values(None)[0] if rule and rule.outcome == "reject" else None

    @property
    def rank(self) -> tuple[float, ...]:
        """The sort key, highest for the best table.

        Signs count before columns, so that a table which has lost a column is not passed over for a lookalike.
        """
        facts = self.facts
        return self.objection is None, -facts.failed_signs, facts.signs, facts.column_share, facts.same_titles

    def outranks(self, other: "Candidacy") -> bool:
        """Tell whether this table is clearly a better fit than the other.

        A narrow lead is not enough: once the page has changed, one hint or an old title may have gone to a new table.
        """
        ours, theirs = self.facts, other.facts
        is_close = (
            ours.failed_signs == theirs.failed_signs > 0
            and ours.signs - theirs.signs < 2
            and ours.column_share <= theirs.column_share
        )
        # The page may have moved the `id` to a new table, while the old table still has the exact name.
        lacked = (test.arguments[0] for test in self.failed if test.keywords == "hint" and test not in other.failed)
        is_close |= any(one.form == "==" and one.operands[0].type == "text" for one in lacked)
        return self.rank > other.rank and not (is_close and other.objection is None and not other.failure)


def candidacy_of(plan: Plan, expecting: Rule, matchings: Sequence[Matching], failure: str, rules: RuleSet) -> Candidacy:
    evidence, tests = plan.evidence, expecting.actions[1:]
    failed = [test for test in tests if not test.arguments[0].evaluate(evidence, None)]
    kept = [(one, at, line) for one in matchings for at, line in enumerate(one.lines) if line.verb != "drop"]
    kept = [(one, at, line) for one, at, line in kept if one.made.get(line.name or "") != ""]  # not added
    found = [(one, at) for one, at, _ in kept if one.places[at]]
    titled = [at in one.rulings for one, at in found if one.columns[one.places[at][0]].title]
    facts = CandidateFacts(
        number=plan.index,
        signs=len(tests) - len(failed),
        failed_signs=[test.keywords for test in failed].count("sign"),
        column_share=len(found) / len(kept) if kept else float(not failure and not matchings),
        required=[line.is_optional for _, _, line in kept].count(False),
        missing=[one.lines[at].is_optional for one in matchings for at in one.missing].count(False),
        same_titles=titled.count(False),
        changed_titles=titled.count(True),
    )
    if plan.facts.markup.startswith(FIELDS):
        # Its titles are the rule's own, so only values show that a column is there.
        columns = zip(*(row.slots for row in plan.facts.grid.rows), strict=True)
        filled = [any(cell.text for cell in column[1:]) for column in columns]
        vars(facts).update(column_share=sum(filled) / len(filled), required=len(filled), same_titles=0)
    rule = rules.first("pick", evidence, facts)
    return Candidacy(Ruling("pick", rule.outcome if rule else "", rule, evidence, facts), failed, matchings, failure)
