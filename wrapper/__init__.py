"""Turn the tables of any web page into clean, titled, validated data."""

from wrapper.api import classify, extract, read_html
from wrapper.documents.reading import read_xml
from wrapper.errors import (
    ExpectationError,
    LimitError,
    ModelError,
    OptionError,
    OutputError,
    RuleError,
    SourceError,
    WrapperError,
    WrapperWarning,
)
from wrapper.language import RuleSet, load_rules
from wrapper.model.verdict import Decision, Verdict
from wrapper.table import Table
from wrapper.values.cell import Cell

__all__ = [
    "Cell",
    "Decision",
    "ExpectationError",
    "LimitError",
    "ModelError",
    "OptionError",
    "OutputError",
    "RuleError",
    "RuleSet",
    "SourceError",
    "Table",
    "Verdict",
    "WrapperError",
    "WrapperWarning",
    "classify",
    "extract",
    "load_rules",
    "read_html",
    "read_xml",
]
