"""What XML has no element for, as processing instructions: what a table's columns are, and where they come from."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, get_args, get_origin

from wrapper.formats.xml.sides import SideInstruction, sides_of
from wrapper.formats.xml.values import json_text
from wrapper.model.columns import COLUMN_ROLES, DETAILS, Path
from wrapper.model.merger import ADDED, Member, Merger
from wrapper.model.readings import COLUMN_TYPES
from wrapper.values.view import View


class ColumnsInstruction(NamedTuple):
    """A `columns` instruction. Its lists have an entry for each column."""

    tidy: bool
    types: list[str]
    roles: list[str]
    levels: list[list[str]]


def instructions_of(view: View, *, annotate: bool) -> Iterator[tuple[str, str]]:
    """Yield the target and the text of each processing instruction for a table."""
    columns, merger = view.columns, view.content.merger
    types, roles, paths = [one.type for one in columns], [one.role for one in columns], [one.path for one in columns]
    is_fixed = any(types[: len(types) - len(merger.added) if merger else None])
    if view.content.is_tidy or any(roles) or (annotate and is_fixed) or looks_tidy(paths):
        description = ColumnsInstruction(view.content.is_tidy, types, roles, list(map(list, paths)))
        yield "columns", json_text(description._asdict())
    if merger:
        yield "merged", json_text({"added": merger.added})
        for member in merger.members:
            yield "member", json_text(member._replace(language="" if view.is_typed else member.language)._asdict())
    if not (annotate or view.content.is_tidy):  # otherwise each value has its reading beside it
        for side in sides_of(view.content):
            yield "side", json_text(side._replace(language="" if view.is_typed else side.language)._asdict())


def sides_in(texts: Sequence[str]) -> list[SideInstruction]:
    """Parse `side` instructions. Raise a `ValueError` if they are damaged."""
    return [SideInstruction(**_fields(text, SideInstruction)) for text in texts]


def looks_tidy(paths: Sequence[Path]) -> bool:
    """Tell whether the titles are those of a tidy table. Release 1.1 wrote no instruction to say so."""
    return {("value",), ("scale",)} <= {*paths} or any(".".join(path).endswith(".scale") for path in paths)


def description_in(described: Sequence[str], merged: Sequence[str], titles: Sequence[str]) -> ColumnsInstruction | None:
    """Return what the instructions say of the columns, if they still fit them. Raise a `ValueError` if damaged."""
    if described:
        (text,) = described
        description = ColumnsInstruction(**_fields(text, ColumnsInstruction))
    elif merged and "types" in json.loads(merged[0]):
        description = _migrated(merged[0], titles)
    else:
        return None
    _, types, roles, levels = description
    if not (len(types) == len(roles) == len(levels) and all(levels) and {*roles} <= {*COLUMN_ROLES}):
        raise ValueError(description)
    if not {*types} <= {"", "flag", *COLUMN_TYPES}:
        raise ValueError(types)
    return description if len(types) == len(titles) else None


def _migrated(merged: str, titles: Sequence[str]) -> ColumnsInstruction:
    """Read the types and levels that release 1.1 put in a tidy table's `merged` instruction, and infer the roles."""
    stated = _fields(merged, ColumnsInstruction, tidy=True, roles=[])
    types, levels = stated["types"], stated["levels"]
    if not types and not levels:
        return ColumnsInstruction(False, [], [], [])
    is_long, roles = ["value"] in levels, []
    for type, (*owner, name) in zip(types, levels, strict=True):
        is_own = (name in DETAILS and (is_long or owner)) or (name == "value" and not owner)
        roles.append(
            "total" if type == "flag" else name if is_own else "group" if name.split("_")[0] == "group" else ""
        )
    added = titles[len(titles) - len(json.loads(merged)["added"]) :]
    return ColumnsInstruction(
        True, [*types, *["text"] * len(added)], [*roles, *[""] * len(added)], [*levels, *([one] for one in added)]
    )


def merger_in(merged: Sequence[str], members: Sequence[str]) -> Merger | None:
    """Parse the `merged` and `member` instructions. Raise a `ValueError` if they are not those of one merge."""
    if not merged:
        return None
    (whole,) = merged
    merger = Merger(**_fields(whole, Merger, members=[Member(**_fields(text, Member)) for text in members]))
    if list(merger.added) != [name for name in ADDED if name in merger.added or name == "source"]:
        raise ValueError(merger.added)
    return merger


def _fields(text: str, record: Any, **given: object) -> dict[str, Any]:
    """Parse and check an instruction's fields. Unknown ones are ignored, so that a later release can add some."""
    stated = json.loads(text)
    stated = record._field_defaults | stated if isinstance(stated, dict) else {}
    wanted = {name: hint for name, hint in record.__annotations__.items() if name not in given}
    if not all(_has_type(stated.get(name), hint) for name, hint in wanted.items()):
        raise ValueError(text)
    return {name: stated[name] for name in wanted} | given


def _has_type(value: Any, hint: Any) -> bool:
    if type(value) is not (get_origin(hint) or hint):
        return False
    if isinstance(value, list | dict):
        return all(_has_type(one, get_args(hint)[-1]) for one in (value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int) or value >= 0
