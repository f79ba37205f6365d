"""The nest stage: what each row stands under. Suárez's figure 3 has the indented case."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wrapper.deciding.plan import Ruling
from wrapper.facts import Evidence, RowFacts
from wrapper.facts.branch import BranchFacts, Head, inset
from wrapper.facts.decided import has_label, own_text
from wrapper.language import RuleSet
from wrapper.model.cell import BLANK
from wrapper.model.grid import Row
from wrapper.model.layout import RowLabel

# Each record repeats these, so without a bound a long run of them would give a result of quadratic size.
_MOST_SECTIONS = 12
_MOST_PREFIXES = 32


class Outline(NamedTuple):
    """The members are those of `Part`."""

    labels: Mapping[Row, RowLabel] = {}
    sections: Mapping[Row, RowLabel] = {}
    memberships: Sequence[tuple[RowLabel, ...]] = ()
    rulings: Sequence[Ruling] = ()


class _Ancestry(NamedTuple):
    """What the members of a head get from it and from the heads above it."""

    prefix: RowLabel | None = None
    sections: tuple[RowLabel, ...] = ()


def decide_outline(body: list[RowFacts], evidence: Evidence, rules: RuleSet) -> Outline:
    """`body` has the records, totals and sections of one part.

    Each row is tried under the open heads, the nearest first, and closes those that it does not stand under. A head
    whose first member is set in becomes a prefix of labels; any other is a section of its records.
    """
    roles, step = evidence.roles, evidence.settings.indent_step
    if not any(evidence.indents) and all(roles[row.position] != "section" for row in body):
        return Outline()
    labels, sections, memberships, rulings = {}, {}, [], []
    heads: list[Head] = []
    ancestries = [_Ancestry()]  # one for the top, and one for each head that has members
    for row in body:
        role = roles[row.position]
        while heads:
            head = heads[-1]
            if roles[head.row.position] == "section" or head.members or inset(evidence, row, head.row) >= step:
                rule = rules.first("nest", evidence, branch := BranchFacts(evidence, row, heads))
                rulings.append(Ruling("nest", rule.outcome if rule else "beside", rule, evidence, branch))
                if rule and rule.outcome == "under":
                    if not head.members:
                        ancestries.append(_descend(ancestries[-1], head.row, branch.inset >= step, evidence))
                    heads[-1] = Head(
                        head.row, head.members + 1, head.first or row, row, head.sections + (role == "section")
                    )
                    break
            if heads.pop().members:
                ancestries.pop()
        prefix, around = ancestries[-1]
        if role == "section":
            sections[row.source] = _label(row, None, evidence)
        else:
            memberships.append(around)
            if has_label(evidence, row) or (prefix and heads[-1].row.start == row.start):
                if prefix or (evidence.indents and evidence.indents[row.position] and row.dashes):
                    labels[row.source] = _label(row, prefix, evidence)
            elif prefix and role == "record" and not row.source.slots[0].text:
                labels[row.source] = RowLabel(BLANK, "", prefix, prefix.depth + 1)
        if role == "section" or has_label(evidence, row) or row.start == body[0].start:
            heads.append(Head(row))
    return Outline(labels, sections, memberships if any(memberships) else (), rulings)


def _descend(ancestry: _Ancestry, head: RowFacts, is_prefix: bool, evidence: Evidence) -> _Ancestry:
    if is_prefix:
        outer = ancestry.prefix
        if outer and outer.depth + 1 >= _MOST_PREFIXES:
            outer = outer.parent
        return _Ancestry(_label(head, outer, evidence), ancestry.sections)
    return _Ancestry(ancestry.prefix, (*ancestry.sections[1 - _MOST_SECTIONS :], _label(head, None, evidence)))


def _label(row: RowFacts, parent: RowLabel | None, evidence: Evidence) -> RowLabel:
    if row.values > 1 and evidence.roles[row.position] == "section":
        text = own_text(evidence, row)
    else:
        is_indented = evidence.indents and evidence.indents[row.position]
        marks = evidence.settings.indent_marks.match(row.label) if is_indented else None
        text = (row.label[marks.end() :].strip() if marks else "") or row.label
    return RowLabel(row.filled[0], text, parent, parent.depth + 1 if parent else 0)
