"""What a `fields` rule says: the values to take from a page, and the addresses at which each is found."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from wrapper.model.text import without_accents

FIELDS = "fields"
"""The markup of the table that such a rule gives."""

_NO_LETTER = re.compile(r"(?<=\d)[.,]00?(?![.,]?\d)|[\W_]")
_SIGNS = str.maketrans("×", "x", "™℠")


class Address(NamedTuple):
    """One way to find a value. The attributes are named after the words of a rule file, and apply in this order."""

    kind: str
    """`at` a selector, `after`, `before` or `under` a label, or at a `key` of the page's metadata."""
    target: str
    inline: bool = False
    alike: bool = False
    take: str = ""
    anywhere: bool = False
    outside: str = ""
    without: str = ""
    attribute: str = ""
    separator: re.Pattern[str] | None = None
    matching: re.Pattern[str] | None = None
    first: bool = False
    all: bool = False
    matching_name: str = ""
    """The name of the define that `matching` was given as, if any."""


class Field(NamedTuple):
    name: str
    is_list: bool
    addresses: Sequence[Address]


class Template(NamedTuple):
    """The fields of a page, or of each record on it."""

    fields: Sequence[Field]
    each: str = ""
    """The selector of the records. Without one, the page is the only record."""
    with_siblings: bool = False
    """A record goes on through the elements after its first, up to the next record."""
    within: str = ""
    """The selector of the part of the page that holds its fields. A page without it is searched whole."""


class Value(NamedTuple):
    """What one address gives."""

    text: str = ""
    """The items of a list stand on lines of their own."""
    origin: Any = None
    rival: str = ""
    """The second text, if the address fits several that differ. `text` is then set only if the two are siblings."""
    near_label: str = ""
    """If the label is missing, a label on the page with one more word, such as `Sale price` for `Price`."""
    misfit: str = ""
    """If a named pattern is not found, the text at the address, such as `Sold out` for an amount."""


class Finding(NamedTuple):
    """One field of one record: what each of its addresses gives."""

    field: Field
    values: Sequence[Value]

    @property
    def source(self) -> int | None:
        """The index of the first address that gives a text. An address that fits several texts is the last choice."""
        given = [(bool(value.rival), at) for at, value in enumerate(self.values) if value.text]
        return min(given)[1] if given else None

    @property
    def value(self) -> Value:
        return Value() if (source := self.source) is None else self.values[source]


class Findings(NamedTuple):
    """What one `fields` rule has found on a page."""

    records: Sequence[Sequence[Finding]]
    left_out: str = ""
    """The first value of an element that stands among the records and has all their fields, but `each` misses."""


@lru_cache(maxsize=1 << 12)
def letters(text: str) -> str:
    """Return the text as values are compared: its bare letters and digits (`$1,299.00` is `1299`), or its signs."""
    plain = text.lower()
    if not plain.isascii():
        plain = without_accents(plain.translate(_SIGNS))
    return _NO_LETTER.sub("", plain) or "".join(plain.split())
