"""Turn the tables of any web page into clean, titled, validated data."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` is slow to import

# Each name is imported on first use, so that the command can answer Ctrl-C from its start.
_MODULES = {
    **dict.fromkeys(("classify", "extract", "read_html", "read_xml"), "api"),
    **dict.fromkeys(("RuleSet", "load_rules"), "language"),
    **dict.fromkeys(("Decision", "Verdict"), "model.verdict"),
    **dict.fromkeys(("join", "merge"), "combining.api"),
    "Cell": "model.result",
    "Table": "table",
    **dict.fromkeys(("find_fields", "generate"), "generating.api"),
    "write": "output.api",
}

if TYPE_CHECKING:
    from wrapper.api import classify, extract, read_html, read_xml
    from wrapper.combining.api import join, merge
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
    from wrapper.generating.api import find_fields, generate
    from wrapper.language import RuleSet, load_rules
    from wrapper.model.result import Cell
    from wrapper.model.verdict import Decision, Verdict
    from wrapper.output.api import write
    from wrapper.table import Table
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'wrapper' has no attribute '{name}'")
        module = import_module(f"wrapper.{_MODULES.get(name, 'errors')}")
        return globals().setdefault(name, getattr(module, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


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
    "find_fields",
    "generate",
    "join",
    "load_rules",
    "merge",
    "read_html",
    "read_xml",
    "write",
]
