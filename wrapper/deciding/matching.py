"""Find the column that each line of a `columns` rule means, and arrange the result's columns by them."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from wrapper.deciding.plan import Ruling
from wrapper.errors import counted, listed
from wrapper.facts import Evidence, MatchFacts
from wrapper.facts.matching import Profile
from wrapper.language import Action, Rule, RuleSet
from wrapper.language.syntax import quote
from wrapper.model.columns import Column, owners_of
from wrapper.model.draft import Arrangement, is_generated_title
from wrapper.model.text import folded

Titles = tuple[str | re.Pattern[str], ...]

_MOST_PAIRS = 50_000
"""The most pairs of a line and a column to compare. A table that differs in hundreds of columns is another table."""


class ColumnLine(NamedTuple):
    """A line of a `columns` rule that names a column."""

    verb: str
    titles: Titles
    new_title: str | None
    is_optional: bool
    samples: Sequence[str] | None
    """The values after `like`. The `match` rules are asked only about a line that has them."""
    action: Action

    @classmethod
    def of(cls, action: Action, evidence: Evidence, part: object) -> Self:
        verb, *words = action.keywords.split()
        titles, *rest = (argument.evaluate(evidence, part) for argument in action.arguments)
        new_title = rest[0] if "as" in words else None
        samples = rest[-1] if "like" in words else None
        return cls(verb, titles, new_title, verb == "drop" or "optional" in words, samples, action)

    @property
    def texts(self) -> list[str]:
        return [title for title in self.titles if isinstance(title, str)]

    @property
    def name(self) -> str | None:
        """The title in the result. None if the line has only patterns, and so takes each column that they fit."""
        return self.new_title if self.new_title is not None else next(iter(self.texts), None)


class Matching:
    """The pairing of one `columns` rule's lines with one table's columns. Both count from 0."""

    def __init__(
        self,
        rule: Rule,
        lines: Sequence[ColumnLine],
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
        """The ruling for each line that got its column from a `match` rule."""
        self.refusals: dict[tuple[int, Rule], Ruling] = {}
        """By line and `match` rule, the ruling on the first column that the rule refused for that line."""
        self.unnamed = dict.fromkeys(range(len(columns)))
        self._evidence = evidence
        self._by_neighbours()
        self._by_titles()
        self._by_patterns()
        self.unclaimed = [at for at in self.unnamed if columns[at].role not in ("", "value")]
        """The tidy shape's own columns that no line names. They come and go with the values, so none is dropped."""
        self.details: dict[int, list[int]] = {}
        """The unclaimed detail columns, by the column that they describe. They move with that column."""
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
        """The rulings that gave a line its column, and the refusals for the lines that have none."""
        return [*self.rulings.values(), *(one for (line, _), one in self.refusals.items() if not self.places[line])]

    def changed_title(self, line: int) -> str | None:
        """Return the title of a line's column, if a `match` rule found it under a title that the line does not have."""
        title = self.columns[self.places[line][0]].written if line in self.rulings else None
        return None if title in self.lines[line].texts else title

    def guesses(self, line: int) -> list[MatchFacts]:
        """Return the facts of each unnamed column whose values could be this line's."""
        return [facts for _, _, facts in self.pairs([line]) if facts.kind_share > 0]

    def pairs(self, lines: Collection[int]) -> Iterator[tuple[int, int, MatchFacts]]:
        """Yield a line, a column and their facts, for each title of these lines and each unnamed column."""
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
                    same_place=same_width and line == column,
                )
                yield line, column, facts

    def _take(self, line: int, columns: Sequence[int]) -> None:
        self.places[line] += columns
        for column in columns:
            del self.unnamed[column]

    def _by_neighbours(self) -> None:
        """Match generated lines that share a title, such as `%`, by the title that comes just before each."""
        ours = [folded(line.texts[0]) if line.texts and line.samples is not None else "" for line in self.lines]
        theirs = [folded(column.written) for column in self.columns]
        counts, pairs = Counter(ours), Counter(pairwise(theirs))
        places = {pair: at for at, pair in enumerate(pairwise(theirs), 1) if pairs[pair] == 1}
        repeated = defaultdict[str, dict[int, int | None]](dict)
        for at, (before, title) in enumerate(pairwise(["", *ours])):
            if title and counts[title] > 1:
                repeated[title][at] = places.get((before, title)) if before and counts[before] == 1 else None
        for own in (own for own in repeated.values() if None not in own.values()):
            for line, column in own.items():
                self._take(line, [column or 0])

    def _by_titles(self) -> None:
        """Match lines by title. All first titles are tried before any second one, and equal titles are taken in order.

        An exact spelling goes before one that is equal only when folded, as `t` and `T` are.
        """
        named = [(rank, at, text) for at, line in enumerate(self.lines) for rank, text in enumerate(line.texts)]
        forms: tuple[Callable[[str], str], ...] = (str, folded)
        waiting: dict[tuple[int, str], deque[int]] = defaultdict(deque)
        for at, column in enumerate(self.columns):
            # The tidy shape's `total` must be spelled exactly, since it is not the page's `Total`.
            for way, form in enumerate(forms[:1] if self.roles[at] == "total" else forms):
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
        """Match the remaining lines by the `match` rules, one rule after another.

        A line or a column that one rule pairs in two ways is ambiguous, and stays unmatched.
        """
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


def arrangement_of(matching: Matching, index: int) -> Arrangement:
    """Return the columns of the result, or the failure if one is missing. `index` numbers the table in messages."""
    keywords = {action.keywords for action in matching.rule.actions}
    if "skip" in keywords:
        return Arrangement(())
    if missing := [at for at in matching.missing if not matching.lines[at].is_optional]:
        return Arrangement((), failure=_failure(matching, missing, index))
    titles = [column.written for column in matching.columns]
    named = [column for at in range(len(matching.lines)) for column in _columns_of(matching, at, titles)]
    warnings = list(_warnings(matching, titles))
    details = {column for columns in matching.details.values() for column in columns}
    groups = [(at, titles[at]) for at in matching.unclaimed if matching.roles[at] == "group"]
    totals = [(at, titles[at]) for at in matching.unclaimed if matching.roles[at] == "total"]
    others = [(at, titles[at]) for at in matching.unnamed]
    is_choice = bool(keywords - {"rename as", "drop", "keep others"})
    if is_choice and "keep others" not in keywords:
        if "drop others" not in keywords:
            warnings += [f"the column '{one}' is new, and is left out" for _, one in others if one not in matching.made]
        others = [(at, title) for at, title in others if title in matching.made]
    columns = [*groups, *_with_details([*named, *others], matching), *totals] if named or others else []
    return Arrangement(columns if is_choice else sorted(columns, key=lambda one: one[0] or 0), warnings, "", details)


def advice(matching: Matching, line: int) -> str:
    """Return advice on how to fix a line whose column is missing, or an empty text."""
    own = matching.lines[line]
    if own.samples is not None and (same := [one for _, _, one in matching.pairs([line]) if one.same_title]):
        return (
            f"if the untitled column {same[0].number} is still it, delete `like` and its list on line {own.action.line}"
        )
    start = f"{own.verb} {own.action.arguments[0].source}"
    guesses = matching.guesses(line)
    if not (best := max(guesses, key=lambda facts: facts.likeness, default=None)):
        return f"if it may be absent, add `optional` on line {own.action.line}" if own.verb == "keep" else ""
    if best.has_twin and best.same_words:
        return f"to take whichever such columns the page has, give a pattern on line {own.action.line}"
    is_a_guess = best.changes_meaning or (best.likeness == 0 and len(matching.missing) + len(matching.unnamed) > 2)
    title = "NEW TITLE" if is_a_guess else matching.columns[best.number - 1].written
    return f"if it has a new title, begin line {own.action.line} with: {start} or {quote(title)}"


def _columns_of(matching: Matching, at: int, titles: list[str]) -> list[tuple[int | None, str]]:
    line, places = matching.lines[at], matching.places[at]
    if line.verb == "drop":
        return []
    if line.name is None or any(matching.made.get(titles[place]) in line.texts for place in places):
        return [(place, titles[place]) for place in places]
    return [(places[0] if places else None, line.name)]


def _with_details(columns: list[tuple[int | None, str]], matching: Matching) -> Iterator[tuple[int | None, str]]:
    """Follow each column by its details. If `Weight` has become `Mass`, `Weight.unit` becomes `Mass.unit`."""
    for at, title in columns:
        yield at, title
        for detail in () if at is None else matching.details.get(at, ()):
            old, own = matching.columns[at or 0].written, matching.columns[detail].written
            yield detail, title + own.removeprefix(old) if own.startswith(old) else own


def changed_titles(matching: Matching) -> Iterator[str]:
    for at, line in enumerate(matching.lines):
        if title := matching.changed_title(at):
            yield f"the column '{line.texts[0]}' is now titled '{title}'"


def _warnings(matching: Matching, titles: list[str]) -> Iterator[str]:
    yield from changed_titles(matching)
    taken = {place for places in matching.places for place in places}
    present = Counter(folded(one) for at, one in enumerate(titles) if matching.roles[at] != "total" or at in taken)
    lines = zip(matching.lines, matching.places, strict=True)
    named = Counter(folded(line.texts[0]) for line, places in lines if line.texts and (places or line.verb != "drop"))
    for text in dict.fromkeys(line.texts[0] for line in matching.lines if line.texts and line.samples is not None):
        if (count := present[folded(text)]) not in (0, named[folded(text)]):
            has = f"the table has {counted(count, 'column')} titled '{text}' and the rule names {named[folded(text)]}"
            yield f"{has}; they are taken in order, and may be mixed up"
    for line, places in zip(matching.lines, matching.places, strict=True):
        if line.verb == "drop" and not places and any(folded(text) in present for text in line.texts):
            yield f"drop '{line.texts[0]}' has no effect, since an earlier line of the rule names that column"


def _failure(matching: Matching, missing: list[int], index: int) -> str:
    wanted = [_title_of(matching.lines[at]) for at in missing]
    present = {folded(column.written) for column in matching.columns if column.title}
    second = "further " if all(folded(title) in present for title in wanted) else ""
    text = f"table {index} has no {second}column {listed(wanted)}, which {matching.rule.place} expects"
    if others := [matching.columns[at].written for at in matching.unnamed]:
        text += f"; it has {listed(others)}, which that rule does not name"
    advised = ((title, advice(matching, at)) for title, at in zip(wanted[:3], missing, strict=False))
    return text + "".join(f"\n  '{title}': {how}" for title, how in advised if how)


def _title_of(line: ColumnLine) -> str:
    return line.texts[0] if line.texts else line.action.arguments[0].source
