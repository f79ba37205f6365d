"""The fields that some pages of a site have, found with no example: what varies, and has a lasting address."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wrapper.errors import OptionError
from wrapper.generating.fields.learning import Example, Learner
from wrapper.model.fields import Address, Field, letters
from wrapper.names import unique_names
from wrapper.page.fields.places import Places
from wrapper.page.fields.records import PageReader, Record
from wrapper.page.fields.selectors import POSITION
from wrapper.page.fields.varying import varying_values
from wrapper.page.page import Page

_MOST_VALUES = 150
_SEEDS = 2
_NAME = re.compile(r"[^\W\d_]{3,}(?:[-_ ]+[^\W\d_]{2,})*")
_TAG_NAMES = {"h1": "heading", "a": "link", "p": "text", "li": "items"}


class Surveyed(NamedTuple):
    field: Field
    values: Sequence[str]
    """One for each page."""


def survey(pages: Sequence[Page]) -> list[Surveyed]:
    """Return the fields in the order of the page, and then those that only its metadata has."""
    if len(pages) < 2:
        raise OptionError("give two pages or more, since a field is told by how it varies")
    records = [PageReader(page).records()[0] for page in pages]
    found: list[Surveyed] = []
    for at, record in enumerate(records[:_SEEDS]):
        others, places = [one for one in records if one is not record], Places(record)
        for items, is_list in islice(varying_values(record, others), _MOST_VALUES):
            if not any(letters(items[0]) in map(letters, one.values[at].split("\n")) for one in found):
                found += islice(_field_of(Example(places, items), others, records, is_list), 1)
    names = unique_names([one.field.name for one in found])
    return [one._replace(field=one.field._replace(name=name)) for one, name in zip(found, names, strict=True)]


def _field_of(
    example: Example, others: Sequence[Record], records: Sequence[Record], is_list: bool
) -> Iterator[Surveyed]:
    learner = Learner("", [example], others, is_list=is_list, limit=POSITION)
    if learner.candidates and learner.candidates[0].cost < POSITION + 1:
        field = learner.field()
        values = [record.find(field).value.text for record in records]
        if len(set(map(letters, values))) > 1:
            labelled = (one.address for one in learner.candidates if one.address.kind == "after" and one.cost < 2)
            yield Surveyed(field._replace(name=_name_of(next(labelled, field.addresses[0]))), values)


def _name_of(address: Address) -> str:
    if address.kind == "after":
        return address.target
    if address.kind == "key":
        return address.target.partition(".")[2] or address.target
    last = address.target.rpartition(" ")[2]
    names = _NAME.findall(re.sub(r"\[[\w-]+\*?=|:[\w-]+\(", " ", address.target))
    return _TAG_NAMES[last] if last == "h1" else names[-1] if names else _TAG_NAMES.get(last, "field")
