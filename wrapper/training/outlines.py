"""From a labelled outline to the places that its rows could have had, each right or wrong."""

import random
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise

from wrapper.deciding.layout import with_indents
from wrapper.facts import Evidence, HeaderFacts, TableFacts
from wrapper.facts.branch import Head, with_member
from wrapper.language import RuleSet
from wrapper.networks.labels import Label
from wrapper.networks.outline import open_choices
from wrapper.networks.outline_features import Body, Item, Look, item_of
from wrapper.values.words import words_of

_RESTYLINGS, _STEP = 2, 12
_LOOKS = (
    *(Look(bold=True), Look(bold=True, capitals=True), Look(bold=True, centered=True), Look(bold=True, style="dark")),
    *(Look(bold=True, italic=True), Look(bold=True, colon=True), Look(style="light"), Look(italic=True), Look()),
)
"""Styles for a section row, roughly from the highest level to the lowest."""


def labelled_evidence(table: TableFacts, label: Label, rules: RuleSet) -> Evidence:
    """Return the evidence of a table with its labelled header and roles."""
    header, roles = label.header_rows or (), dict(label.roles)
    span = range(min(header) - 1, max(header)) if header else range(0)
    evidence = Evidence.of(table)._replace(kind=label.kinds[0], header=HeaderFacts(table, span))
    words, decided = words_of(table.settings), []
    for row in table.text_rows:
        role = roles.get(row.number, "note") or ("section" if row.values == 1 else "record")
        is_total = not label.has_totals and (row.position in table.sums or words.has("total_titles", row.label))
        decided.append("total" if role == "record" and row.values > 1 and is_total else role)
    return with_indents(evidence, rules)._replace(roles=decided)


def labelled_places(evidence: Evidence, label: Label) -> Iterator[tuple[Sequence[float], bool, bool]]:
    """Yield the features of each place, whether it is the right one, and whether it is from a restyled outline."""
    items = [item_of(row, evidence) for row in evidence.rows_of("record", "total", "section")]
    parents, depths = dict(label.parents), dict[int, int]()
    for place, is_right in _places(Body(items, evidence), evidence, parents, depths):
        yield place, is_right, False
    chance = random.Random(zlib.crc32(f"{label.page} {label.index}".encode()))
    for _ in range(_RESTYLINGS if any(item.role == "section" for item in items) else 0):
        restyled, indented = _restyled(items, evidence, depths, chance)
        yield from ((*one, True) for one in _places(Body(restyled, indented), indented, parents, {}))


def _places(
    body: Body, evidence: Evidence, parents: dict[int, tuple[int, ...]], depths: dict[int, int]
) -> Iterator[tuple[Sequence[float], bool]]:
    """Yield the features of each place that a row could take, and whether the label allows it.

    `depths` is filled with the number of rows that each row stands under.
    """
    heads: list[Head] = []
    for at, item in enumerate(body.items):
        allowed = parents[item.row.number]
        choices = open_choices(body, at, heads) if heads else [0]
        numbers = [0, *(head.row.number for head in heads)]
        right = [depth for depth in choices if numbers[depth] in allowed]
        if right and len(right) < len(choices):
            yield from ((body.measure(at, heads, depth), depth in right) for depth in choices)
        # A total stands in the group that it sums, where the label allows that.
        wanted = allowed[-1 if item.role == "total" else 0]
        depths[item.row.number] = depth = max(one for one, number in enumerate(numbers) if number <= wanted)
        heads = with_member(evidence, heads[:depth], item.row, body.items[0].row)


def _restyled(
    items: list[Item], evidence: Evidence, depths: dict[int, int], chance: random.Random
) -> tuple[list[Item], Evidence]:
    """Return the same outline as another author would style it. Most labelled ones are accounts, which look alike."""
    levels = max(depths.values()) + 1
    looks = [_LOOKS[at] for at in sorted(chance.sample(range(len(_LOOKS)), min(levels, len(_LOOKS))))]
    looks = looks[:1] * levels if chance.random() < 0.3 else [*looks, *looks[-1:] * levels]
    has_parts = any(
        one.role != "section" and depths[two.row.number] > depths[one.row.number] for one, two in pairwise(items)
    )
    indented = {"section"} if chance.random() < 0.3 else set[str]()
    if has_parts or chance.random() < 0.3:
        indented = {"section", "record", "total"}
    total, spans = Look(bold=chance.random() < 0.6), chance.random() < 0.5
    is_centered = not indented and chance.random() < 0.15
    indents, restyled = [0.0] * len(evidence.roles), []
    for item in items:
        depth = depths[item.row.number]
        if item.role == "section":
            look = looks[depth]._replace(spans=spans)
        else:
            look = total if item.role == "total" else Look()
            if is_centered:
                look = look._replace(centered=depth > 0)
        if indented:
            indents[item.row.position] = _STEP * (depth if item.role in indented else max(0, depth - 1))
        restyled.append(item._replace(look=look, after_gap=False))
    return restyled, evidence._replace(indents=indents if indented else ())
