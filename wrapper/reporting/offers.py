"""An offer, and how its rules are written: for one table alone, to stand first in the user's rule file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wrapper.explaining.steps import runs_of
from wrapper.language import RuleSet
from wrapper.language.stages import STAGES
from wrapper.language.syntax import quote
from wrapper.model.grid import Context

_PLAIN_NAME = re.compile(r"[A-Za-z_][\w-]*", re.ASCII)
_LONGEST_NAME = 60
_MOST_RUNS = 4


class Change(NamedTuple):
    """What one rule says."""

    stage: str
    action: str
    numbers: Sequence[int] = ()
    """The rows, columns or parts that it is about, in order."""
    comment: str = ""


Reading = tuple[str, Sequence[Change]]
"""A purpose in words, and the changes that serve it. The first overrules the decision."""


class Offer(NamedTuple):
    purpose: str
    text: str
    numbers: Sequence[int] = ()
    """Those of the decision that it changes."""


class RuleWriter:
    """Writes the rules for the tables of one page."""

    def __init__(self, contexts: Iterable[Context], rules: RuleSet) -> None:
        self._taken = {(rule.stage, rule.name) for own in rules.stages.values() for rule in own}
        # Old pages match ids and classes without regard to case.
        self._uses = Counter(selector.lower() for table in contexts for selector in _selectors(table))

    def write(self, change: Change, table: Context) -> str:
        stage, action, numbers, comment = change
        condition, name = self._condition(table), f"table-{table.index}"
        # Rules that can stand together have different names.
        if numbers or stage == "trait":
            name = "-".join([name, *re.findall(r"[a-z-]+", action)[1:], *map(str, [*numbers[:1], *numbers[1:][-1:]])])
        if numbers:
            condition += f" and {_among(f'{STAGES[stage].scope}.number', numbers)}"
        while (stage, name) in self._taken:
            name += "-again"
        remark = f"    # {comment}\n" if comment else ""
        return f"{stage} {name}:\n    when {condition}\n{remark}    {action}"

    def _condition(self, table: Context) -> str:
        own = (selector for selector in _selectors(table) if self._uses[selector.lower()] == 1)
        return f"matches({quote(selector)})" if (selector := next(own, None)) else f"index == {table.index}"


def _among(fact: str, numbers: Sequence[int]) -> str:
    runs = runs_of(numbers)
    if len(runs) > _MOST_RUNS:
        return f"digits({fact}) in [{', '.join(quote(str(number)) for number in numbers)}]"
    tests = [f"{fact} >= {run[0]} and {fact} <= {run[-1]}" if run[1:] else f"{fact} == {run[0]}" for run in runs]
    return f"({' or '.join(tests)})" if tests[1:] else tests[0]


def _selectors(table: Context) -> list[str]:
    names = [("#", "id=", table.attribute("id") or "")]
    names += [
        (".", "class~=", name) for name in dict.fromkeys(re.split(r"[ \t\n\f\r]", table.attribute("class") or ""))
    ]
    return [
        sign + name if _PLAIN_NAME.fullmatch(name) else f"[{test}'{_css_text(name)}']"
        for sign, test, name in names
        if 0 < len(name) <= _LONGEST_NAME
    ]


def _css_text(text: str) -> str:
    """https://www.w3.org/TR/cssom-1/#serialize-a-string"""
    return "".join(one if one.isprintable() and one not in "'\\" else f"\\{ord(one):x} " for one in text)
