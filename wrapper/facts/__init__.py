"""Measurements of a table, a row, a line or a column, declared once for the rules, the networks and the docs."""

from wrapper.facts import functions
from wrapper.facts.column import ColumnFacts, PartFacts
from wrapper.facts.line import LineFacts
from wrapper.facts.registry import FACTS, FUNCTIONS, Fact, Function
from wrapper.facts.row import RowFacts
from wrapper.facts.table import TableFacts

__all__ = [
    "FACTS",
    "FUNCTIONS",
    "ColumnFacts",
    "Fact",
    "Function",
    "LineFacts",
    "PartFacts",
    "RowFacts",
    "TableFacts",
    "functions",
]
