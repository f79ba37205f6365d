"""From a sheet of cells to a Table of text."""

from itertools import chain, count

from wrapper.deciding import Case
from wrapper.reading.cell import Cell
from wrapper.reading.damage import UNDECODED
from wrapper.shaping.sheet import Label, Sheet
from wrapper.table import Table, generated_title


def finish(case: Case, sheet: Sheet, title: str | None, part: int) -> Table:
    facts = case.facts
    page, settings = facts.page, facts.page.settings
    numbers = count(1)
    paths = [list(path) or [generated_title(next(numbers))] for path in sheet.columns]
    rows = [[cell.text for cell in row] for row in sheet.rows]
    labelled = _label_columns(sheet)
    labels = [
        (number, at, cell) for at in labelled for number, row in enumerate(sheet.rows) if type(cell := row[at]) is Label
    ]
    # Counted while repeated texts are still shared, and so take no room.
    levels = [[title or "", *sheet.notes], *paths, *(label.levels[:-1] for _, _, label in labels)]
    page.count_output(sum([sum(map(len, texts)) for texts in rows + levels]))
    for number, column, label in labels:
        rows[number][column] = settings.separator.join(label.levels)
    if settings.line_break != "\n":
        rows = [
            [text.replace("\n", settings.line_break) for text in row] if "\n" in "".join(row) else row for row in rows
        ]
    garbled = any(UNDECODED in warning for warning in page.warnings) and any(
        "\ufffd" in "".join(row) for row in rows + paths
    )
    return Table(
        title=title,
        columns=[settings.separator.join(path) for path in paths],
        rows=rows,
        column_paths=paths,
        row_paths=[_levels(cells[0], texts[0]) for cells, texts in zip(sheet.rows, rows, strict=True)],
        notes=[note for note in dict.fromkeys(sheet.notes) if note != title],
        warnings=sheet.warnings + [f"{UNDECODED} and stand as U+FFFD"] * garbled,
        kind=facts.kind,
        traits=list(case.traits),
        source=page.name,
        index=facts.index,
        part=part,
        line=facts.element.source_line,
        decided_by=dict(case.decided_by),
    )


def _label_columns(sheet: Sheet) -> list[int]:
    if Label not in set(map(type, chain.from_iterable(sheet.rows))):
        return []
    return [at for at, cells in enumerate(zip(*sheet.rows, strict=True)) if Label in set(map(type, cells))]


def _levels(cell: Cell, text: str) -> list[str]:
    return list(cell.levels) if type(cell) is Label else [text]
