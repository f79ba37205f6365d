"""The networks' scores, as facts. A network runs when a rule first asks for one, and NumPy is not loaded before."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from wrapper.facts import FACTS, BranchFacts, Evidence, Fact, RowFacts
from wrapper.facts.registry import LineTest, derived_fact, derived_function
from wrapper.model.taxonomy import BLOCK_MARKUPS, DATA_KINDS, SCORED_ROLES
from wrapper.settings import Settings

if TYPE_CHECKING:
    from wrapper.networks.model import Model
    from wrapper.networks.title_features import TitleCandidate

KIND_SCORES, _ROLE_SCORES, _TITLE_SCORES = "kind scores", "role scores", "title scores"
_TOTAL_SCORES, _OUTLINE, _PLACES = "total scores", "outline", "places"
"""Their keys in the evidence's memo."""
_ROWS_AHEAD, _PLAIN_ROWS_AHEAD = 50, 1


def kind_scores(evidence: Evidence) -> dict[str, float]:
    if KIND_SCORES not in evidence.memo:
        score_kinds([evidence])
    known: dict[str, float] = evidence.memo[KIND_SCORES]
    return known


def score_kinds(tables: Iterable[Evidence]) -> None:
    """Have `kind_scores` ready for tables of one page. The network takes little longer for many than for one."""
    waiting = (evidence for evidence in tables if KIND_SCORES not in evidence.memo)
    for are_blocks, run in groupby(waiting, lambda evidence: evidence.table.markup in BLOCK_MARKUPS):
        model = _model((group := list(run))[0])
        ask = model.kinds_of_blocks if are_blocks else model.kinds_of
        for evidence, scores in zip(group, ask([one.table for one in group]), strict=True):
            if evidence.table.most_values < 2:  # the other two data kinds have a value beside a label
                scores |= {"horizontal": sum(map(scores.__getitem__, DATA_KINDS)), "vertical": 0, "matrix": 0}
            evidence.memo[KIND_SCORES] = scores


@derived_fact("table")
def data_score(evidence: Evidence, _: None) -> float:
    """The network's probability that the table holds data."""
    return sum(map(kind_scores(evidence).__getitem__, DATA_KINDS))


@derived_fact("row")
def likeliest_role(evidence: Evidence, row: RowFacts) -> str:
    """The role with the highest score: title, header, section, record or note."""
    scores = _role_scores(evidence, row)
    return SCORED_ROLES[scores.index(max(scores))]


@derived_function("table")
def best_title(evidence: Evidence, _: None, test: LineTest) -> str:
    """What the network would take as the title: a title row, a line or heading that passes the test, or a label."""
    ranked = (one for _, one in _titles(evidence) if one.line is None or test(evidence, one.line))
    return next((one.text for one in ranked), "")


@derived_function("table")
def title_score(evidence: Evidence, _: None, text: str) -> float:
    """The network's probability that this text would do as the title, or 0 if it stands nowhere near."""
    return next((score for score, one in _titles(evidence) if one.text == text), 0.0)


@derived_function("table")
def name_score(evidence: Evidence, _: None, text: str) -> float:
    """How much the text reads like the name of an attribute, from 0 to 1, in any language."""
    return _model(evidence).name_score(text)


@derived_fact("row", after="indent")
def total_score(evidence: Evidence, row: RowFacts) -> float:
    """The network's probability that the row is a total or a subtotal, by its arithmetic, its look and its label."""
    known: dict[RowFacts, float] = evidence.memo.setdefault(_TOTAL_SCORES, {})
    if row not in known:
        ahead = evidence.table.text_rows[row.position : row.position + _ROWS_AHEAD]
        known |= dict.fromkeys(ahead, 0.0)
        if rows := [one for one in ahead if one.values > 1 and _could_be_total(evidence, one)]:
            known.update(zip(rows, _model(evidence).totals_of(evidence, rows), strict=True))
    return known[row]


def _could_be_total(evidence: Evidence, row: RowFacts) -> bool:
    """One that is near no sum, ends no run and is set like the row above spares the network."""
    rows, at, indents = evidence.table.text_rows, row.position, evidence.indents
    if not at or rows[at - 1].number <= evidence.header.header_end:
        return False
    below = rows[at + 1] if at + 1 < len(rows) else None
    # The numbers rule out most gaps, which spares a comparison for each row.
    has_gap = below is not None and below.number > row.number + 1 and evidence.table.compare(below).after_gap
    ends_run = below is None or below.values == 1 or has_gap
    is_apart = row.has_bold_label > rows[at - 1].has_bold_label or bool(indents and indents[at] != indents[at - 1])
    return ends_run or is_apart or not evidence.table.sums.keys().isdisjoint(range(at - 2, at + 1))


@derived_fact("branch")
def is_likeliest(evidence: Evidence, branch: BranchFacts) -> bool:
    """The row stands under the head in the outline that the network finds likeliest as a whole."""
    from wrapper.networks.outline import best_places
    from wrapper.networks.outline_features import Body, item_of

    if (key := (_OUTLINE, branch.body[0])) not in evidence.memo:
        evidence.memo[key] = Body([item_of(row, evidence) for row in branch.body], evidence), {}
    body, planned = evidence.memo[key]
    place, heads = planned.get(branch.subject), [head.row for head in branch.heads]
    if place is None or place.ancestors != heads[: len(place.ancestors)]:  # or a rule has placed a row otherwise
        planned |= best_places(
            body, body.places[branch.subject], branch.heads, evidence, _model(evidence).odds_of_places
        )
    place = evidence.memo.setdefault(_PLACES, {})[branch.subject] = planned[branch.subject]
    return branch.above in place.ancestors


@derived_fact("row", after="nest")
def place_score(evidence: Evidence, row: RowFacts) -> float:
    """The network's probability of the row's place in the outline. 1 if the network was not asked."""
    place = evidence.memo.get(_PLACES, {}).get(row)
    return float(place.score) if place else 1.0


@derived_fact("row", after="nest")
def other_head(evidence: Evidence, row: RowFacts) -> int:
    """The number of the row that it would stand under in the next likeliest place, or 0 for none."""
    place = evidence.memo.get(_PLACES, {}).get(row)
    return int(place.other) if place else 0


@derived_fact("row", after="nest")
def likeliest_head(evidence: Evidence, row: RowFacts) -> int:
    """The number of the row that it stands under in the likeliest place, or 0 for none."""
    place = evidence.memo.get(_PLACES, {}).get(row)
    return int(place.ancestors[-1].number) if place and place.ancestors else 0


def _model(evidence: Evidence) -> Model:
    return _loader()(evidence.settings.model)


@cache
def _loader() -> Callable[[str], Model]:
    from wrapper.networks.model import load_model

    return load_model


def _role_scores(evidence: Evidence, row: RowFacts) -> list[float]:
    """Several rows cost little more than one, so those that will probably be asked about are scored with it."""
    known: dict[RowFacts, list[float]] = evidence.memo.setdefault(_ROLE_SCORES, {})
    if row not in known:
        table = evidence.table
        ahead = table.text_rows[row.position : row.position + _ROWS_AHEAD]
        first_full = next((one.position for one in ahead if one.values > 1), 0) if not known else row.position - 1
        rows = [
            one
            for one in ahead
            if one not in known
            and (one is row or one.position <= first_full + _PLAIN_ROWS_AHEAD or _is_lone(one, table.most_values))
        ]
        known.update(zip(rows, _model(evidence).roles_of(table, rows), strict=True))
    return known[row]


def _is_lone(row: RowFacts, most_values: int) -> bool:
    return row.values == 1 < most_values and not row.inherited


def _titles(evidence: Evidence) -> list[tuple[float, TitleCandidate]]:
    """The best first. Before the row stage, no row is among them."""
    key = _TITLE_SCORES, bool(evidence.roles)
    if key not in evidence.memo:
        from wrapper.networks.title_features import candidates_of, leading_rows

        roles = zip(leading_rows(evidence.table), evidence.roles, strict=False)
        candidates = candidates_of(evidence.table, [row for row, role in roles if role == "title"])
        scored = zip(_model(evidence).titles_of(candidates) if candidates else [], candidates, strict=True)
        evidence.memo[key] = sorted(scored, key=lambda pair: -pair[0])
    ranked: list[tuple[float, TitleCandidate]] = evidence.memo[key]
    return ranked


def _declare_kind(kind: str) -> None:
    def read(evidence: Evidence, _: None) -> float:
        return kind_scores(evidence)[kind] / (data_score(evidence, None) or 1)

    meaning = f"The network's probability that the table is {kind}, if it holds data."
    FACTS[f"{kind}_score"] = Fact(f"{kind}_score", "number", "table", meaning, read)


def _declare_role(place: int, role: str) -> None:
    def read(evidence: Evidence, row: RowFacts) -> float:
        return _role_scores(evidence, row)[place]

    meaning = f"The network's probability that the row is a {role}, if the table is not vertical."
    FACTS[f"row.{role}_score"] = Fact(f"row.{role}_score", "number", "row", meaning, read)


for _kind in DATA_KINDS:
    _declare_kind(_kind)
for _place, _role in enumerate(SCORED_ROLES):
    _declare_role(_place, _role)


def choose_kind(probabilities: Mapping[str, float], settings: Settings, *, accepted: bool = False) -> tuple[str, bool]:
    """The kind, and whether the network is sure of it. `accepted` rules out the layout kinds.

    When unsure, take what loses least: keep a likely data table, and neither transpose nor un-pivot on a guess.
    """
    data = sum(probabilities[kind] for kind in DATA_KINDS)
    if data < settings.keep_threshold and not accepted:
        best = max(("formatting", "navigational"), key=probabilities.__getitem__)
        return best, probabilities[best] >= settings.threshold
    best = max(DATA_KINDS, key=probabilities.__getitem__)
    if probabilities[best] < settings.threshold * data:
        return "horizontal", False
    return best, accepted or probabilities[best] >= settings.threshold
