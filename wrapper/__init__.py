"""Turn the tables of any web page into clean, titled, validated data."""

from importlib import import_module
from typing import TYPE_CHECKING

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

# Imported on first use, so that a program which only extracts does not wait for them.
_LATER = {"generate": "generating.api", "join": "integration.api", "merge": "integration.api", "write": "output.api"}

if TYPE_CHECKING:
    from wrapper.generating.api import generate
    from wrapper.integration.api import join, merge
    from wrapper.output.api import write
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'wrapper' has no attribute '{name}'")
        return getattr(import_module(f"wrapper.{_LATER[name]}"), name)

    def __dir__() -> list[str]:
        return [*globals(), *_LATER]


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
    "generate",
    "join",
    "load_rules",
    "merge",
    "read_html",
    "read_xml",
    "write",
]
