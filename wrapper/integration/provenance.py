"""What a table that is made of several still knows of how to read its values."""

from array import array
from collections.abc import Iterable, Sequence
from typing import TypeVar

from wrapper.model.provenance import Measure, Provenance, Reference, Slots, Trace
from wrapper.settings import Settings
from wrapper.table import Table, is_tidy, provenance_of, view_of
from wrapper.values.cell import Cell

T = TypeVar("T")


def types_of(table: Table) -> Sequence[str]:
    provenance = provenance_of(table)
    types = provenance.types if provenance else ()
    return types if len(types) == len(table.columns) else [""] * len(table.columns)


def shared_provenance(
    tables: Sequence[Table],
    types: Sequence[str],
    rows: list[list[str]],
    cells: Iterable[Sequence[Cell | None]],
    settings: Settings,
    origins: Iterable[str],
) -> Provenance:
    """`cells` are those that `rows` came from. They are read only if the tables know more than their texts say."""
    readers = [view_of(table, settings=settings).reader for table in tables]
    language = agreed([reader.provenance.language for reader in readers], "")
    shared = Provenance(settings, language, types=types, is_tidy=all(map(is_tidy, tables)), origins=tuple(origins))
    if shared.is_tidy or not any(reader.knows_more for reader in readers):
        return shared._replace(is_measured=shared.is_tidy)
    return with_measures(shared, rows, cells)


def with_measures(provenance: Provenance, rows: list[list[str]], cells: Iterable[Sequence[Cell | None]]) -> Provenance:
    """With the units, scales and footnotes of the cells that `rows` came from."""
    values = [(position, cell) for position, cell in enumerate(cell for row in cells for cell in row) if cell]
    measures = {
        position: Measure(cell.unit or "", cell.scale) for position, cell in values if cell.unit or cell.scale > 1
    }
    references = {position: [Reference("", note) for note in cell.notes] for position, cell in values if cell.notes}
    width = len(provenance.types)
    nowhere = array("Q", [0]) * (width * len(rows))
    trace = Trace(
        Slots(1, array("Q")), Slots(width, nowhere), [*rows], range(width), references, measures, frozenset(), False, 0
    )
    return provenance._replace(trace=trace, is_measured=True)


def agreed(values: Sequence[T], otherwise: T) -> T:
    return values[0] if len(set(values)) == 1 else otherwise
