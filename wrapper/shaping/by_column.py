"""Apply the rules that are decided column by column: `fill` and `split`."""

import re
from collections.abc import Iterator

from wrapper.deciding import Case
from wrapper.facts import ColumnFacts
from wrapper.facts.column import split_value
from wrapper.language import Rule
from wrapper.reading.cell import Cell
from wrapper.shaping.composed import composed_into_columns
from wrapper.shaping.lists import Splitter, lists_into_rows
from wrapper.shaping.sheet import Label, Sheet


def fill_down(case: Case, sheet: Sheet) -> None:
    ruled = {column.number - 1: rule.outcome == "down" for column, rule in _rulings(case, sheet, "fill")}
    everywhere = case.facts.page.settings.fill_down
    columns = [column for column in range(len(sheet.columns) - sheet.shared) if ruled.get(column, everywhere)]
    if not columns:
        return
    for number in range(1, len(sheet.rows)):
        above, row = sheet.rows[number - 1], sheet.rows[number].copy()
        for column in columns:
            row[column] = row[column] if row[column].text else above[column]
        sheet.rows[number] = row
    case.transformations.append("filled blanks down")


def split_values(case: Case, sheet: Sheet) -> None:
    settings = case.facts.page.settings
    lists: dict[int, Splitter] = {}
    composed: dict[int, Splitter] = {}
    for column, rule in _rulings(case, sheet, "split"):
        if rule.outcome != "whole":
            chosen = lists if rule.outcome == "rows at" else composed
            chosen[column.number - 1] = _splitter(rule.values(column)[0], settings.keep_whole)
    if lists:
        lists_into_rows(sheet, lists, settings)
        case.transformations.append("split lists into rows")
    if composed:
        composed_into_columns(sheet, composed, settings)
        case.transformations.append("split composed values into columns")


def _rulings(case: Case, sheet: Sheet, stage: str) -> Iterator[tuple[ColumnFacts, Rule]]:
    for number, path in enumerate(sheet.columns if case.rules.stages[stage] else (), 1):
        column = ColumnFacts(case.facts, case.facts.page.settings.separator.join(path), number, sheet.rows)
        if rule := case.rules.first(stage, column):
            case.rule(rule, f"column {column.title or number}: {rule.outcome.removesuffix(' at')}", column)
            yield column, rule


def _splitter(separator: re.Pattern[str], keep_whole: re.Pattern[str]) -> Splitter:
    def split(cell: Cell) -> list[Cell]:
        pieces = [] if isinstance(cell, Label) else split_value(cell.text, separator, keep_whole)
        if len(pieces) < 2:
            return [cell]
        return [Cell(piece, links=tuple(link for link in cell.links if link.text in piece)) for piece in pieces]

    return split
