"""What a table that is made of several still knows of how to read its values."""

from collections.abc import Sequence
from typing import TypeVar

from wrapper.model.provenance import Provenance
from wrapper.table import Table, provenance_of

T = TypeVar("T")


def types_of(table: Table) -> Sequence[str]:
    provenance = provenance_of(table)
    return (provenance and provenance.types) or [""] * len(table.columns)


def shared_provenance(tables: Sequence[Table], types: Sequence[str]) -> Provenance | None:
    """Only what holds for all of them."""
    known = [one for one in map(provenance_of, tables) if one]
    if len(known) < len(tables):
        return None
    language, statement = agreed([one.language for one in known], ""), agreed([one.statement for one in known], "")
    is_tidy = all(one.is_tidy for one in known)
    return Provenance(known[0].settings, language, statement, known[0].is_assumed, types=types, is_tidy=is_tidy)


def agreed(values: Sequence[T], otherwise: T) -> T:
    return values[0] if len(set(values)) == 1 else otherwise
