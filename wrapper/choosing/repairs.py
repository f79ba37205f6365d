"""The commonest repairs, given as options, and the rules that they stand for."""

import re
from collections.abc import Iterator
from functools import lru_cache

from wrapper.choosing.choice import Choice
from wrapper.choosing.expectations import expecting_rules
from wrapper.errors import OptionError
from wrapper.language import RuleSet
from wrapper.language.syntax import quote
from wrapper.model.taxonomy import DATA_KINDS

HeaderRows = int | str | tuple[int, int] | None

_OPTIONS = "the options"
"""The file name of the rules that options stand for."""
_RANGE = re.compile(r"([0-9]{1,9})(?:(?:\.\.|-)([0-9]{1,9}))?")


def repaired(rules: RuleSet, choice: Choice, kind: str | None, header_rows: HeaderRows) -> RuleSet:
    """Return the rules with those for `--select`, `--kind` and `--header-rows` in front."""
    # The added rules apply to the tables chosen by number, or else to all.
    # A wrapper has its own way to accept a table, which the options only narrow.
    accepts = not expecting_rules(rules)
    lines = [*_selection(choice.selector, accepts)] if choice.selector else []
    numbered = " or ".join(f"index == {index}" for index in choice.indexes)
    when = f"when {numbered} " if numbered else ""
    if accepts and numbered and (kind or header_rows is not None):  # a table that is to be read so holds data
        lines.append(f"validity option-table: {when}accept")
    if kind is not None:
        if kind not in DATA_KINDS:
            raise OptionError(f"unknown kind '{kind}'; use one of {', '.join(DATA_KINDS)}")
        lines.append(f"kind option-kind: {when}prefer {kind}")
    if header_rows is not None:
        lines += _header(*_rows(header_rows), f"({numbered or 'true'})")
    return _with_options(rules, "\n".join(lines)) if lines else rules


@lru_cache(maxsize=16)
def _with_options(rules: RuleSet, text: str) -> RuleSet:
    """Return the rules extended by `text`. It is cached, since compiling takes longer than a page does."""
    return rules.extended(_OPTIONS, text)


def without_repairs(rules: RuleSet) -> RuleSet:
    return RuleSet(rules.layers[:-1]) if rules.files[-1] == _OPTIONS else rules


def changes_reading(rules: RuleSet) -> bool:
    return any(rule.file == _OPTIONS for stage in ("kind", "header") for rule in rules.stages[stage])


def _header(first: int, last: int, chosen: str) -> Iterator[str]:
    yield f"header option-header-rows: when {chosen} use rows {first}..{last}"
    yield f'doubt option-header-rows: when {chosen} and rows < {first} warn "it has no row {first} to be its header"'


def _selection(selector: str, accepts: bool) -> Iterator[str]:
    """Yield the rules for a selector. A table that matches it is kept, and one inside a match is judged as usual."""
    in_table = quote(f"table:is({selector})")
    yield f"validity option-not-selected: when not matches({quote(selector)})"
    yield f"    and (not inside({quote(selector)}) or inside({in_table})) reject {quote(f'not at {selector}')}"
    if accepts:
        yield f"validity option-select: when matches({quote(selector)}) accept"


def _rows(rows: HeaderRows) -> tuple[int, int]:
    written = "..".join(map(str, rows)) if isinstance(rows, tuple) else str(rows).strip().lower()
    if written in ("0", "none"):
        return 0, 0  # an empty range
    found = _RANGE.fullmatch(written)
    if not found or not 0 < int(found[1]) <= int(found[2] or found[1]):
        raise OptionError(f"'{written}' names no header rows; write 1, 1..2 or none")
    return int(found[1]), int(found[2] or found[1])
