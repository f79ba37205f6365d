"""Measurements of a grid and of what is shaped from it, declared once for the rules, the networks and the docs."""

from wrapper.facts import decided, fields, functions, likeness, paging, scales
from wrapper.facts.branch import BranchFacts
from wrapper.facts.cell import CellFacts
from wrapper.facts.evidence import SETTING_FACTS, Evidence, HeaderFacts
from wrapper.facts.line import LineFacts
from wrapper.facts.matching import CandidateFacts, MatchFacts
from wrapper.facts.registry import FACTS, FUNCTIONS, Evaluate, Fact, Function, listed_facts
from wrapper.facts.row import RowFacts
from wrapper.facts.shaped import AttributesFacts, ColumnFacts, PairFacts, PartFacts
from wrapper.facts.table import TableFacts

__all__ = [
    "FACTS",
    "FUNCTIONS",
    "SETTING_FACTS",
    "AttributesFacts",
    "BranchFacts",
    "CandidateFacts",
    "CellFacts",
    "ColumnFacts",
    "Evaluate",
    "Evidence",
    "Fact",
    "Function",
    "HeaderFacts",
    "LineFacts",
    "MatchFacts",
    "PairFacts",
    "PartFacts",
    "RowFacts",
    "TableFacts",
    "decided",
    "fields",
    "functions",
    "likeness",
    "listed_facts",
    "paging",
    "scales",
]
