"""The record of a merge as the texts of XML's instructions: one `merged`, and a `member` for each table in it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

from wrapper.model.merger import ADDED, Member, Merger


def instructions_of(merger: Merger) -> Iterator[tuple[str, str]]:
    """Targets and texts."""
    whole = {name: value for name, value in merger._asdict().items() if name != "members"}
    yield "merged", json.dumps(whole, ensure_ascii=False)
    for member in merger.members:
        yield "member", json.dumps(member._asdict(), ensure_ascii=False)


def merger_in(merged: Sequence[str], members: Sequence[str]) -> Merger:
    """Raises a `ValueError` if the texts are not those of one merge."""
    (whole,) = merged
    merger = Merger(**_fields(whole, Merger, members=[Member(**_fields(text, Member)) for text in members]))
    if list(merger.added) != [name for name in ADDED if name in merger.added or name == "source"]:
        raise ValueError(merger.added)
    if len(merger.types) != len(merger.levels) or not all(merger.levels):
        raise ValueError(merger.levels)
    return merger


def _fields(text: str, record: type, **given: object) -> dict[str, Any]:
    """Unknown ones are passed over, so that a later release can add some."""
    stated = json.loads(text)
    wanted = {name: hint for name, hint in record.__annotations__.items() if name not in given}
    if not isinstance(stated, dict) or not all(_is_of(stated.get(name), hint) for name, hint in wanted.items()):
        raise ValueError(text)
    return {name: stated[name] for name in wanted} | given


def _is_of(value: Any, hint: Any) -> bool:
    if type(value) is not (get_origin(hint) or hint):
        return False
    if isinstance(value, list | dict):
        return all(_is_of(one, get_args(hint)[-1]) for one in (value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int) or value >= 0
