"""The flat shape: one header, one record a row, and nothing that is there only for the eye."""

from wrapper.deciding import Case
from wrapper.facts import RowFacts
from wrapper.reading.cell import BLANK, Cell
from wrapper.shaping.concise import add_section_column
from wrapper.shaping.hierarchy import label_paths, level_name
from wrapper.shaping.nested import Part, parts_by_header, parts_by_section
from wrapper.shaping.sheet import Label, Sheet, column_paths, levels_of
from wrapper.shaping.signs import rejoin_signs
from wrapper.shaping.spacers import drop_blank_columns, merge_columns
from wrapper.shaping.splitted import stack_blocks, stack_pairs
from wrapper.shaping.vertical import transpose


def flatten(case: Case, rows: list[RowFacts]) -> list[Sheet]:
    step = case.facts.page.settings.indent_step
    is_vertical = case.facts.kind == "vertical"
    parts = parts_by_section(rows, step) if is_vertical else parts_by_header(rows)
    if len(parts) > 1:
        case.transformations.append(f"divided into {len(parts)} parts")
    sheets = []
    for part in parts:
        sheet = _flatten_vertical(case, part) if is_vertical else _flatten_horizontal(case, part)
        sheet.heading, sheet.notes = part.heading, _stray_sections(case, part, sheet) + part.notes
        sheets.append(sheet)
    return sheets


def _flatten_horizontal(case: Case, part: Part) -> Sheet:
    header, records = _cleaned(case, part, case.facts.label_columns)
    sheet = Sheet(column_paths(header, len(records[0])), records)
    if len(header) > 1:
        case.transformations.append("joined header levels")
    if add_section_column(sheet, part.body, case.facts.page.settings):
        case.transformations.append("made sections a column")
    if "splitted" in case.traits and stack_blocks(sheet):
        case.transformations.append("stacked side-by-side blocks")
    return sheet


def _flatten_vertical(case: Case, part: Part) -> Sheet:
    case.transformations.append("transposed")
    if "splitted" in case.traits and case.facts.label_pairs > 1:
        case.transformations.append("stacked side-by-side blocks")
        cells = [row.source.slots for row in (*part.header, *part.records)]
        return transpose(stack_pairs(drop_blank_columns(cells)), range(1))
    header, records = _cleaned(case, part, 1)
    # A header over the things compared is their first attribute.
    titles = [
        [Label(levels, cells[0]) if (levels := levels_of(cells)) else BLANK for cells in zip(*header, strict=True)]
    ]
    return transpose([*titles, *records] if header else records, case.name_columns)


def _stray_sections(case: Case, part: Part, sheet: Sheet) -> list[str]:
    """The sections that no record turned out to belong to."""
    sections = [row for row in part.body if row.role == "section"]
    labels = {cell for row in sheet.rows for cell in row if type(cell) is Label} if sections else ()
    placed = {level for path in (*sheet.columns, *(label.levels for label in labels)) for level in path}
    return [row.text for row in sections if level_name(row, case.facts.page.settings) not in placed]


def _cleaned(case: Case, part: Part, label_columns: int) -> tuple[list[list[Cell]], list[list[Cell]]]:
    """The part's header and records, with labels prefixed, signs rejoined and spacer columns gone."""
    facts, settings = case.facts, case.facts.page.settings
    header = [row.source.slots for row in part.header]
    records = [row.source.slots for row in part.records]
    if paths := label_paths(part.body, settings):
        case.transformations.append("prefixed indented labels with their ancestors")
        for number, row in enumerate(part.records):
            if row in paths:
                label = Label(paths[row], row.filled[0])
                records[number] = [label if cell is row.filled[0] else cell for cell in records[number]]
    if rejoined := rejoin_signs(records, header, settings):
        case.transformations.append("rejoined signs with their numbers")
    if rejoined or facts.grid.has_spans or label_columns > 1:
        rows = merge_columns(header + records, len(header), label_columns)
    else:
        rows = drop_blank_columns(header + records)
    if len(rows[0]) < facts.columns:
        case.transformations.append("dropped spacer columns")
    return rows[: len(header)], rows[len(header) :]
