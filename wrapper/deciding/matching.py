"""Which column of a table each line of a `columns` rule means: by its titles, or else by the `match` rules."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from wrapper.deciding.plan import Ruling
from wrapper.facts import Evidence, MatchFacts
from wrapper.facts.matching import Profile
from wrapper.language import Action, Rule, RuleSet
from wrapper.model.columns import Column, owners_of
from wrapper.model.draft import is_generated_title
from wrapper.model.text import folded

Titles = tuple[str | re.Pattern[str], ...]

_MOST_PAIRS = 50_000
"""A table that differs from its rule in hundreds of columns is another one."""


class Line(NamedTuple):
    """One that names a column."""

    verb: str
    titles: Titles
    new_title: str | None
    is_optional: bool
    samples: Sequence[str] | None
    """The values after `like`. Only a line that has them is put to the `match` rules."""
    action: Action

    @classmethod
    def of(cls, action: Action, evidence: Evidence, part: object) -> Self:
        verb, *words = action.keywords.split()
        titles, *rest = (argument.evaluate(evidence, part) for argument in action.arguments)
        new_title, samples = rest[0] if "as" in words else None, rest[-1] if "like" in words else None
        return cls(verb, titles, new_title, verb == "drop" or "optional" in words, samples, action)

    @property
    def texts(self) -> list[str]:
        return [title for title in self.titles if isinstance(title, str)]

    @property
    def name(self) -> str | None:
        """The title in the result. None if the line has only patterns, and so takes each column that they fit."""
        return self.new_title if self.new_title is not None else next(iter(self.texts), None)


class Matching:
    """The lines of one rule, and the columns of one table. Both count from 0."""

    def __init__(
        self,
        rule: Rule,
        lines: Sequence[Line],
        columns: Sequence[Column],
        evidence: Evidence,
        rules: RuleSet,
        made: Mapping[str, str],
    ) -> None:
        """`made` has the titles that `edit` rules have made, each with that of the column that it was cut from."""
        self.rule, self.lines, self.made = rule, lines, made
        self.columns = [Profile(one.title, one.texts, evidence.settings) for one in columns]
        self.roles = [one.role for one in columns]
        self.places: list[list[int]] = [[] for _ in lines]
        self.rulings: dict[int, Ruling] = {}
        """For the lines that a `match` rule has given their column."""
        self.refusals: dict[tuple[int, Rule], Ruling] = {}
        """For each line, the first column that each rule has kept from it."""
        self.unnamed = dict.fromkeys(range(len(columns)))
        self._evidence = evidence
        self._by_titles()
        self._by_patterns()
        self.unclaimed = [at for at in self.unnamed if columns[at].role not in ("", "value")]
        """The tidy shape's own columns that no line names. They come and go with the values, and so always stay."""
        self.details: dict[int, list[int]] = {}
        """Those of them that speak of another column, by that one. They go where it goes."""
        owners = owners_of(columns)
        for at in self.unclaimed:
            del self.unnamed[at]
            if at in owners:
                self.details.setdefault(owners[at], []).append(at)
        self._by_rules(rules)

    @property
    def missing(self) -> list[int]:
        return [at for at, line in enumerate(self.lines) if not self.places[at] and line.verb != "drop"]

    @property
    def all_rulings(self) -> list[Ruling]:
        """With those that say why a line has no column."""
        return [*self.rulings.values(), *(one for (line, _), one in self.refusals.items() if not self.places[line])]

    def changed_title(self, line: int) -> str | None:
        """The title that the table has in place of the line's."""
        title = self.columns[self.places[line][0]].written if line in self.rulings else None
        return None if title in self.lines[line].texts else title

    def guesses(self, line: int) -> list[MatchFacts]:
        """The columns that no line has, and whose values could be this line's."""
        return [facts for _, _, facts in self.pairs([line]) if facts.kind_share > 0]

    def pairs(self, lines: Collection[int]) -> Iterator[tuple[int, int, MatchFacts]]:
        """Each of these lines under each of its titles, with each column that no line has."""
        if not lines or len(lines) * len(self.unnamed) > _MOST_PAIRS:
            return
        settings = self._evidence.settings
        wanted = [[Profile(text, line.samples or (), settings) for text in line.texts] for line in self.lines]
        firsts = [own[0] if own else Profile("", (), settings) for own in wanted]
        sides = (firsts, self.columns)
        labels = tuple(next((at for at, one in enumerate(side) if one.kind == "text"), None) for side in sides)
        ours, theirs = (Counter(one.words for one in side if one.title) for side in sides)
        same_width = len(self.lines) == len(self.columns) - len(self.unclaimed)
        for line, column in ((line, column) for line in lines for column in self.unnamed):
            found = self.columns[column]
            for one in wanted[line]:
                facts = MatchFacts(
                    one,
                    found,
                    column + 1,
                    is_optional=self.lines[line].is_optional,
                    are_labels=(line, column) == labels,
                    has_twin=max(ours[one.words], theirs[found.words]) > 1,
                    same_width=same_width,
                )
                yield line, column, facts

    def _take(self, line: int, columns: Sequence[int]) -> None:
        self.places[line] += columns
        for column in columns:
            del self.unnamed[column]

    def _by_titles(self) -> None:
        """Every line gets its first title before any gets its second. Equal titles are taken in their order.

        A title that is spelled as the line has it goes before one that only reads alike, as `t` and `T` do.
        """
        named = [(rank, at, text) for at, line in enumerate(self.lines) for rank, text in enumerate(line.texts)]
        forms: tuple[Callable[[str], str], ...] = (str, folded)
        waiting: dict[tuple[int, str], deque[int]] = defaultdict(deque)
        for at, column in enumerate(self.columns):
            for way, form in enumerate(forms[:1] if self.roles[at] == "total" else forms):  # it is not the page's Total
                waiting[way, form(column.written)].append(at)
        for _, way, at, text in sorted((rank, way, at, text) for rank, at, text in named for way in range(len(forms))):
            columns = waiting[way, forms[way](text)]
            while columns and columns[0] not in self.unnamed:
                columns.popleft()
            is_only_a_place = self.lines[at].samples is not None and is_generated_title(text)
            if columns and not self.places[at] and not is_only_a_place:
                self._take(at, [columns.popleft()])
        for _, at, text in named if self.made else ():
            if not self.places[at]:
                self._take(at, [one for one in self.unnamed if self.made.get(self.columns[one].written) == text])

    def _by_patterns(self) -> None:
        for at, line in enumerate(self.lines):
            patterns = [title for title in line.titles if not isinstance(title, str)]
            takes_all = line.name is None or line.verb == "drop"
            if patterns and (takes_all or not self.places[at]):
                fitting = [one for one in self.unnamed if any(p.search(self.columns[one].written) for p in patterns)]
                self._take(at, fitting if takes_all or len(fitting) == 1 else [])

    def _by_rules(self, rules: RuleSet) -> None:
        """Rule after rule. A line or a column that one rule pairs in two ways is in doubt, and stays alone."""
        by_rule: dict[Rule | None, dict[tuple[int, int], MatchFacts]] = defaultdict(dict)
        for line, column, facts in self.pairs([at for at in self.missing if self.lines[at].samples is not None]):
            if self.columns[column].written not in self.made:
                rule = rules.first("match", self._evidence, facts)
                by_rule[rule].setdefault((line, column), facts)
                if rule and rule.outcome == "different":
                    self.refusals.setdefault((line, rule), Ruling("match", rule.outcome, rule, self._evidence, facts))
        closed_lines: set[int] = set()
        closed_columns: set[int] = set()
        for rule in (rule for rule in rules.stages["match"] if rule.outcome == "same"):
            pairs = [(at, one) for at, one in by_rule[rule] if at not in closed_lines and one not in closed_columns]
            lines, columns = Counter(line for line, _ in pairs), Counter(column for _, column in pairs)
            for line, column in pairs:
                if lines[line] == columns[column] == 1:
                    self._take(line, [column])
                    self.rulings[line] = Ruling("match", "same", rule, self._evidence, by_rule[rule][line, column])
            closed_lines.update(lines)
            closed_columns.update(columns)
