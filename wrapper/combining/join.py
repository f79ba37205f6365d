"""The merge join of chapter 3 of Lautert's thesis: sort both tables by their keys, then walk them side by side."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from datetime import date
from difflib import get_close_matches
from itertools import groupby, permutations, product, starmap
from typing import Literal

from wrapper.errors import ExpectationError, counted
from wrapper.model.budget import FEW_CELLS, FEW_CHARACTERS, check_cells, check_growth, check_text
from wrapper.model.changes import content_of
from wrapper.model.columns import Column, owners_of, stacked
from wrapper.model.result import Content, made_of, origins_of
from wrapper.model.text import normalised, shortened
from wrapper.names import short_digest, unique_names
from wrapper.settings import Settings
from wrapper.table import Table, place_named, view_of
from wrapper.values.words import words_of

How = Literal["inner", "left", "outer"]
Key = tuple[str, ...]
Match = tuple[list[int], list[int]]
"""The rows of the left and of the right table that have one key."""
Keys = tuple[list[Key | None], list[Key | None]]
"""The key of each row of the left and of the right table."""

_MOST_NAMED = 3
_MOST_TRIED, _MOST_COMPARED = 30, 2000
_LONGEST_KEY = 60


class Side:
    def __init__(self, table: Table, key_columns: Sequence[int]) -> None:
        self.table, self.key_columns = table, key_columns
        self.content = content_of(table)

    def details(self, key: int) -> dict[str, Sequence[str]]:
        """Return by role the rest of a key's values, such as the units that the tidy shape has put beside them."""
        columns = self.content.columns
        own = (columns[at] for at, owner in owners_of(columns).items() if owner == key)
        return {one.role: one.texts for one in own if one.role != "note"}

    def dates(self, key: int) -> dict[str, date]:
        """Return the dates that a key's texts stand for, if the order of day and month is beyond doubt."""
        view = view_of(self.table)
        pairs = zip(view.columns[key].texts, view.readings(key), strict=True)
        found = {
            (text, one.value) for text, one in pairs if isinstance(one.value, date) and not (one.unit or one.marks)
        }
        return dict(found) if found and len(dict(found)) == len(found) and not view.ambiguities(key) else {}


def paired_keys(left: Side, right: Side, settings: Settings) -> Keys:
    ours, theirs = [], []
    for one, other in zip(left.key_columns, right.key_columns, strict=True):
        details = left.details(one), right.details(other)
        roles = [role for role in details[0] if role in details[1]]  # `5 GB` is not `5 TB`
        if "unit" in roles and _is_one_unit({*details[0]["unit"], *details[1]["unit"]} - {""}, settings):
            roles.remove("unit")
        ours.append(_joined(left.content.columns[one].texts, *map(details[0].__getitem__, roles)))
        theirs.append(_joined(_with_dates_aligned(right, other, left.dates(one)), *map(details[1].__getitem__, roles)))
    return _keys(ours, settings), _keys(theirs, settings)


def _is_one_unit(units: set[str], settings: Settings) -> bool:
    """Tell whether these are only spellings, as `lb` and `lbs` or `$` and `USD` are."""
    is_plural = len({unit.removesuffix("s") or unit for unit in units}) == 1 and "m" not in units
    return is_plural or (len(units) == 2 and any(starmap(words_of(settings).may_stand_for, permutations(units))))


def _with_dates_aligned(side: Side, key: int, others: Mapping[str, date]) -> Sequence[str]:
    """Return a key's texts, with each date as the other side writes it. `03/04/2031` may be two different days."""
    texts, spellings = side.content.columns[key].texts, {day: text for text, day in sorted(others.items())}
    changed = {
        text: spellings.get(day) or (day.isoformat() if text in others else text)
        for text, day in (side.dates(key) if others else {}).items()
        if others.get(text) != day
    }
    return [changed.get(text, text) for text in texts]


def _joined(*columns: Sequence[str]) -> list[str]:
    return list(map(" ".join, zip(*columns, strict=True)))


def _keys(columns: Sequence[Sequence[str]], settings: Settings) -> list[Key | None]:
    """Return each row's key. A blank key is None and matches nothing, like SQL's NULL. So is a repeated dash or `…`."""
    aliases = _aliases_in(settings.key_aliases)
    keys = list(zip(*([aliases.get(text, text) for text in map(normalised, own)] for own in columns), strict=True))
    signs = " ".join([normalised(mark) for mark in settings.missing_marks if not any(map(str.isalnum, mark))])
    dashes = {key for key, count in Counter(keys).items() if count > 1 and not "".join(key).strip(signs)}
    return [key if all(map(str.strip, key)) and key not in dashes else None for key in keys]


def join(left: Side, right: Side, keys: Keys, how: How, settings: Settings) -> Table:
    """Return the left table's columns, then the right one's but for its keys. Rows are in the order of their keys."""
    matches = [
        (ours, theirs) for ours, theirs in _matches(*keys) if how == "outer" or (ours and (theirs or how == "left"))
    ]
    added = [one for at, one in enumerate(right.content.columns) if at not in right.key_columns]
    _check_size(matches, left.content.columns, right.content.columns, added, settings)
    alone: list[int | None] = [None]
    pairs = [pair for ours, theirs in matches for pair in product(ours or alone, theirs or alone)]
    lefts, rights = [one for one, _ in pairs], [other for _, other in pairs]
    columns = [one.take(lefts) for one in left.content.columns] + [one.take(rights) for one in added]
    # A right row without a partner gives the key.
    key_rows = [left.content.height + (other or 0) if one is None else one for one, other in pairs]
    for ours, theirs in zip(left.key_columns, right.key_columns, strict=True):
        columns[ours] = stacked([left.content.columns[ours], right.content.columns[theirs]]).take(key_rows)
    both = (left.table, right.table)
    totals = [{row for row, role in enumerate(table.roles) if role == "total"} for table in both]
    origin = short_digest(
        [how, *((origins_of(one.table, one.content), list(one.key_columns)) for one in (left, right))]
    )
    return made_of(
        Table,
        Content(columns, left.content.is_tidy and right.content.is_tidy, origins=(origin,)),
        title=" + ".join(dict.fromkeys(table.title for table in both if table.title)) or None,
        row_paths=[[text] for text in columns[0].texts],
        roles=["total" if one in totals[0] or other in totals[1] else "record" for one, other in pairs],
        notes=list(dict.fromkeys(note for table in both for note in table.notes)),
        warnings=[warning for table in both for warning in table.warnings],
        doubts=list(dict.fromkeys(doubt for table in both for doubt in table.doubts)),
        headings=[heading for heading in left.table.headings if heading in right.table.headings],
    )


def _check_size(
    matches: Sequence[Match],
    left: Sequence[Column],
    right: Sequence[Column],
    added: Sequence[Column],
    settings: Settings,
) -> None:
    """Raise if the join would be too large. Only keys that repeat on both sides count as growth; a look-up does not."""
    left_lengths, added_lengths = _lengths(left), _lengths(added) or [0] * len(right[0].texts)
    cells = characters = multiplied_cells = multiplied_characters = 0
    for ours, theirs in matches:
        own_cells = (len(left) + len(added)) * max(1, len(ours)) * max(1, len(theirs))
        own_characters = max(1, len(theirs)) * sum([left_lengths[row] for row in ours])
        own_characters += max(1, len(ours)) * sum([added_lengths[row] for row in theirs])
        cells += own_cells
        characters += own_characters
        if len(ours) > 1 and len(theirs) > 1:
            multiplied_cells += own_cells
            multiplied_characters += own_characters
    check_cells(cells, f"the number of cells in the join, {cells:,},", settings)
    check_text(characters, f"the number of characters in the join, {characters:,},", settings)
    if multiplied_cells > FEW_CELLS:
        given = sum(len(one.texts) for one in (*left, *right))
        check_growth(multiplied_cells, given, "repeated keys multiply the cells", settings)
    if multiplied_characters > FEW_CHARACTERS:
        given = sum(left_lengths) + sum(_lengths(right))
        check_growth(multiplied_characters, given, "repeated keys multiply the characters", settings)


def _lengths(columns: Sequence[Column]) -> list[int]:
    """Return the number of characters in each row."""
    return list(map(sum, zip(*(map(len, one.texts) for one in columns), strict=True)))


def _matches(left_keys: Sequence[Key | None], right_keys: Sequence[Key | None]) -> Iterator[Match]:
    lefts, rights = _groups(left_keys), _groups(right_keys)
    ours, theirs = next(lefts, None), next(rights, None)
    while ours or theirs:
        key = min(group[0] for group in (ours, theirs) if group)
        match: Match = ([], [])
        if ours and ours[0] == key:
            match[0].extend(ours[1])
            ours = next(lefts, None)
        if theirs and theirs[0] == key:
            match[1].extend(theirs[1])
            theirs = next(rights, None)
        yield match
    yield from (([row], []) for row, key in enumerate(left_keys) if key is None)
    yield from (([], [row]) for row, key in enumerate(right_keys) if key is None)


def _groups(keys: Sequence[Key | None]) -> Iterator[tuple[Key, Iterator[int]]]:
    """Yield each key in order, with its rows."""
    keyed = {row: key for row, key in enumerate(keys) if key}
    return groupby(sorted(keyed, key=keyed.__getitem__), keyed.__getitem__)


def find_side(tables: Sequence[Table], keys: Sequence[str], name: str, option: str) -> Side:
    """Return the only table that has all the keys. For errors, `name` is the page and `option` chooses in it."""
    if not tables:
        raise ExpectationError(f"{name} has no data table; `wrapper explain` says why")
    places = [[place_named(key, table) for key in keys] for table in tables]
    sides = [
        Side(table, [at for at in own if at is not None])
        for table, own in zip(tables, places, strict=True)
        if None not in own
    ]
    if len(sides) == 1:
        return sides[0]
    if sides:
        listed = "".join(f"\n  {_label(side.table, tables)}" for side in sides)
        raise ExpectationError(f"{len(sides)} tables of {name} have {_named(keys)}; choose one with {option}:{listed}")
    nowhere = [key for at, key in enumerate(keys) if all(own[at] is None for own in places)]
    listed = "".join(f"\n  {_label(table, tables)}: {', '.join(unique_names(table.columns))}" for table in tables)
    raise ExpectationError(f"no table of {name} has {_named(nowhere or keys)}; the columns are{listed}")


def _named(keys: Sequence[str]) -> str:
    return f"the column{'s' * (len(keys) > 1)} " + " and ".join(f"'{key}'" for key in keys)


def _label(table: Table, tables: Sequence[Table]) -> str:
    has_parts = any(other.index == table.index and other.part > 1 for other in tables)
    return f"table {table.index}" + f".{table.part}" * has_parts + f" ({table.title})" * bool(table.title)


def _aliases_in(setting: str) -> dict[str, str]:
    """Return the name that each alias stands for, from lines such as `Alby = Alby Farm = Albey`."""
    lines = ([normalised(name.strip()) for name in line.split(" = ")] for line in setting.splitlines())
    return {alias: name for name, *others in lines for alias in others}


def unmatched_remarks(left: Sequence[Key | None], right: Sequence[Key | None]) -> list[str]:
    """Return a sentence for each side that has keys without a partner, with the nearest such keys of the other."""
    ours, theirs = (dict.fromkeys(filter(None, side)) for side in (left, right))
    remarks = []
    for side, keys, others in (("left", ours, theirs), ("right", theirs, ours)):
        if count := len(keys.keys() - others.keys()):
            examples = _examples(_unmatched(keys, others), _unmatched(others, keys))
            remarks.append(f"{count:,} of {counted(len(keys), f'{side} key')} found no partner: {examples}")
    return remarks


def _unmatched(keys: Iterable[Key], others: Container[Key]) -> dict[str, str]:
    """Return the texts of the keys that are not among the others, by their case-folded form."""
    texts = (shortened(" | ".join(key), _LONGEST_KEY) for key in keys if key not in others)
    return {text.casefold(): text for text in texts}


def _examples(own: dict[str, str], other: dict[str, str]) -> str:
    """Name a few unmatched keys. Those that nearly have a partner come first, since an alias would fix them."""
    candidates = list(other)[:_MOST_COMPARED]
    near = [(text, get_close_matches(key, candidates, 1)) for key, text in list(own.items())[:_MOST_TRIED]]
    near.sort(key=lambda pair: not pair[1])
    named = (
        f"'{text}'" + "".join(f" (nearest: '{other[one]}')" for one in found) for text, found in near[:_MOST_NAMED]
    )
    return ", ".join(named) + ", …" * (len(own) > _MOST_NAMED)
