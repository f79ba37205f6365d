"""Import a library that comes with an extra, or say how to install it."""

from importlib import import_module
from typing import Any

from wrapper.errors import WrapperError


class MissingExtraError(WrapperError, ImportError):
    """An optional library is not installed."""


def import_extra(module: str, extra: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        library = module.partition(".")[0]
        raise MissingExtraError(f"this needs {library} ({error}): pip install 'table-wrapper[{extra}]'") from error
