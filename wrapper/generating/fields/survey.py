"""The fields that some pages of a site have, found with no example: what varies, and has a lasting address."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from wrapper.errors import OptionError
from wrapper.generating.fields.learning import FieldExample, Learner
from wrapper.model.fields import Address, Field, letters
from wrapper.names import unique_names
from wrapper.page.fields.places import Places
from wrapper.page.fields.records import PageReader, Record
from wrapper.page.fields.varying import varying_values
from wrapper.page.page import Page

_MOST_VALUES = 120
_MOST_TRIED = 30
_LASTING, _LABEL = 2.4, 1.5
_SEEDS = 2
_NAME = re.compile(r"[^\W\d_]{3,}(?:[-_ ]+[^\W\d_]{2,})*")
_TAG_NAMES = {"h1": "heading", "a": "link", "p": "text", "li": "items"}


class Surveyed(NamedTuple):
    field: Field
    values: Sequence[str]
    """The field's value on each page."""


def survey(pages: Sequence[Page]) -> list[Surveyed]:
    """Return the heading, what the metadata says of the page's subject, and then the rest in the order of the page."""
    if len(pages) < 2:
        raise OptionError("give two pages or more, since a field is told by how it varies")
    records = [PageReader(page).records()[0] for page in pages]
    found: list[Surveyed] = []
    for at, record in enumerate(records[:_SEEDS]):
        others, places = [one for one in records if one is not record], Places(record)
        known = {letters(line) for one in found for line in one.values[at].split("\n")}
        fresh = (pair for pair in varying_values(record, others) if letters(pair[0][0]) not in known)
        for items, is_list in islice(fresh, _MOST_VALUES // (at + 1)):
            known.update(map(letters, items))
            learner = Learner(
                "", [FieldExample(places, items)], others, is_list=is_list, patterns={}, most_tried=_MOST_TRIED
            )
            if (one := _surveyed(learner, records)) and all(one.values != other.values for other in found):
                found.append(one)
    names = unique_names([one.field.name for one in found])
    return [one._replace(field=one.field._replace(name=name)) for one, name in zip(found, names, strict=True)]


def _surveyed(learner: Learner, records: Sequence[Record]) -> Surveyed | None:
    """Return the field if it varies, and has a label or an address that most pages answer."""
    near = [one for one in learner.candidates if one.price < _LASTING and one.fits == [1]]
    if not near or near[0] is not learner.candidates[0]:
        return None
    field = learner.field()
    values = [record.find(field).value.text for record in records]
    labels = (one.address for one in near if one.address.kind not in ("at", "key") and one.price < _LABEL)
    agreeing = (one for one in labels if values == [own.value_at(one, is_list=field.is_list).text for own in records])
    label = next(agreeing, None)
    # A label that no other page has may be a bold word of the text.
    if len(set(map(letters, values))) < 2 or sum(map(bool, values)) < (2 if label else max(2, len(values) / 2)):
        return None
    return Surveyed(field._replace(name=_name_of(label or field.addresses[0])), values)


def _name_of(address: Address) -> str:
    if address.kind not in ("at", "key"):
        return address.target
    if address.kind == "key":
        return address.target.partition(".")[2] or address.target
    last = address.target.rpartition(" ")[2]
    names = _NAME.findall(re.sub(r"\[[\w-]+\*?=|:[\w-]+\(", " ", address.target))
    return _TAG_NAMES[last] if last == "h1" else names[-1] if names else _TAG_NAMES.get(last, "field")
