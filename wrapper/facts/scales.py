"""Facts about what a table and its page say of the scale of its numbers."""

from __future__ import annotations

import re

from wrapper.facts.evidence import Evidence
from wrapper.facts.registry import derived_fact, derived_function
from wrapper.values.notation import locale_of
from wrapper.values.statements import STARTS_WITH_MARK, could_state_scale, read_statement
from wrapper.values.words import Words, words_of

_LONGEST_LINE, _MOST_LINES = 60, 16
_SET_APART = re.compile(r"^[(（\[]|[:：] ?\S")


@derived_function("table")
def scale_in(evidence: Evidence, _: None, text: str) -> int:
    """The scale that the text states, such as 1000 for `(in thousands)`, or 0."""
    return next(iter(_scales(evidence, text)), 0)


@derived_function("table")
def scales_only_counts(evidence: Evidence, _: None, text: str) -> bool:
    """The text states a scale for counted things alone, as `(shares in millions)` does."""
    said = read_statement(text, words_of(evidence.settings)) if _scales(evidence, text) else None
    return bool(said and said.count_scale and not said.scale)


def _scales(evidence: Evidence, text: str) -> list[int]:
    """The general one, and any further one of which it is not said what it is for."""
    known: dict[str, list[int]] = evidence.memo.setdefault(_scales, {"": []})
    if text not in known:
        # The words of the page's language take time to load, so only what looks like a line of units gets them.
        language = evidence.settings.locale or evidence.table.context.language
        is_own = language and len(text) < _LONGEST_LINE and (_SET_APART.search(text) or text[0].islower())
        known[text] = _read_scales(text, words_of(evidence.settings))
        if is_own and not known[text]:
            known[text] = _read_scales(text, words_of(evidence.settings, locale_of(language)))
    return known[text]


def _read_scales(text: str, words: Words) -> list[int]:
    if not could_state_scale(text, words):
        return []
    said = read_statement(text, words)
    said = said.if_no_amount if said.if_no_amount and not said.if_no_amount.rest else said
    rivals = [scale for subject, scale in said.others if scale > 1 and not subject]
    rivals += [one.scale for one in said.listed if one.unit != "%"]
    return [said.scale or said.count_scale or 1, *rivals] if said.has_scale else []


def _noted(evidence: Evidence) -> dict[str, list[int]]:
    """The notes and the title that state scales, with those. A footnote speaks only for what has its mark."""
    texts = [*(row.text for row in evidence.rows_of("note", "title")), *evidence.captions]
    return {text: scales for text in texts if not STARTS_WITH_MARK.match(text) and (scales := _scales(evidence, text))}


@derived_fact("table", after="note")
def noted_measure(evidence: Evidence, _: None) -> str:
    """The first of the table's notes, or else its title, that states a scale."""
    return next(iter(_noted(evidence)), "")


@derived_fact("table", after="note")
def noted_scales(evidence: Evidence, _: None) -> int:
    """How many different scales they state."""
    return len({scale for scales in _noted(evidence).values() for scale in scales})


@derived_fact("table")
def scale_of_earlier(evidence: Evidence, _: None) -> str:
    """The text in the first rows of the table before this one, or right above that, which states a scale."""
    return next((text for text in evidence.seam.opening_texts() if _scales(evidence, text)), "")


@derived_function("table")
def table_follows(evidence: Evidence, _: None, within: float) -> bool:
    """Another table is among that many lines after this one."""
    lines = (evidence.table.place.behind.at(position) for position in range(_MOST_LINES) if position < within)
    return any(line and line.tag == "table" for line in lines)


@derived_fact("table", after="measure")
def assumed_measure(evidence: Evidence, _: None) -> str:
    """The text that a `measure` rule has assumed."""
    return evidence.assumption


@derived_function("table")
def passage_before(evidence: Evidence, _: None, pattern: re.Pattern[str]) -> str:
    """The last short block of text before the table, however far and in other tables too, that has the pattern."""
    texts, preceding = evidence.table.context.passages(pattern)
    return texts[preceding - 1] if preceding else ""


@derived_function("table")
def count_passages(evidence: Evidence, _: None, pattern: re.Pattern[str]) -> int:
    """How many short blocks of text on the whole page have the pattern."""
    return len(evidence.table.context.passages(pattern)[0])
