"""Python's names for the encodings that browsers read: https://encoding.spec.whatwg.org/#names-and-labels"""

import codecs
from functools import lru_cache

import webencodings

_CODECS = webencodings.PYTHON_NAMES | {"big5": "cp950"}


@lru_cache
def browser_label(name: str) -> str:
    """`latin-1` gives a label of the encoding that `latin1` names. A name that has no such label stays."""
    if webencodings.lookup(name) or not (codec := _codec(name)):
        return name
    for label, encoding in webencodings.LABELS.items():
        if encoding != "replacement" and codec in (_codec(label), _codec(_CODECS.get(encoding, encoding))):
            return str(label)
    return name


def _codec(name: str) -> str | None:
    try:
        return codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError):
        return None
