"""From the examples of some pages to a template: which elements are the records, and the addresses of each field."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wrapper.errors import ExpectationError
from wrapper.generating.fields.given import GivenExamples
from wrapper.generating.fields.learning import FieldExample, Learner, gives, record_cost
from wrapper.generating.fields.patterns import as_typed, named_patterns
from wrapper.language import RuleSet
from wrapper.language.fields import address_line
from wrapper.model.fields import Field, Template
from wrapper.model.text import quoted
from wrapper.page.fields.places import Places
from wrapper.page.fields.records import PageReader, Record
from wrapper.page.fields.templates import cousins_of, is_one_of_many, part_around, templates_for
from wrapper.page.page import Page
from wrapper.sources.addresses import is_address
from wrapper.sources.secrets import masked

_MOST_TEMPLATES = 4
_MOST_OTHERS = 12
_UNLEARNED = 100
_NUMBERED = re.compile(r"^\d\d?[.)] (?=\w)")
_TENTHS = re.compile(r"^\d+[.,]\d$")
_TIE, _CLOSE = 0.25, 1.0

FieldValues = dict[str, list[str]]


class FieldLesson(NamedTuple):
    """The records that the user has given values for, and some that show only what the site is like."""

    examples: Sequence[tuple[Places, FieldValues]]
    others: Sequence[Record]

    def examples_of(self, name: str) -> list[FieldExample]:
        return [FieldExample(places, values.get(name, []), _first_items(values)) for places, values in self.examples]


class Learned(NamedTuple):
    template: Template
    lesson: FieldLesson
    warnings: Sequence[str]


class Teacher:
    def __init__(self, pages: Sequence[Page], given: GivenExamples, rules: RuleSet) -> None:
        self._patterns = named_patterns(rules)
        self.given = given
        self._readers = list(map(PageReader, pages))
        self._whole = [Places(reader.records()[0]) for reader in self._readers]
        for places, records in zip(self._whole, given.pages, strict=True):
            for record in records:
                for name, items in record.items():
                    record[name] = [found for item in items if (found := self._normalised_item(name, item, places))]

    def learn(self) -> Learned:
        self.given.check_filled()
        tried = []
        for cost, template, lesson in islice(self._lessons(), _MOST_TEMPLATES):
            learners = {name: self.learner(name, lesson) for name in self.given.names}
            best = [one.candidates[0] for one in learners.values() if one.candidates]
            cost += _UNLEARNED * (len(learners) - len(best)) + (record_cost(best) if best else 0)
            tried.append((cost, template, lesson, learners))
        if not tried:
            raise ExpectationError(
                "the example records are no items of one list; give the values of two records that look alike"
            )
        _, template, lesson, learners = min(tried, key=lambda one: one[0])
        fields = [learner.field() for learner in learners.values()]
        warnings = [one for field in fields for one in self.check(field, learners[field.name], lesson)]
        places, values = lesson.examples[0]
        if not template.each and len(lesson.examples) == 1 and is_one_of_many(_first_items(values), places):
            warnings.append("the example looks like one record of a list; to take them all, give a second one")
        record = places.record
        taken = set(record.reader.page.document.select(template.each)) if template.each else set()
        if left := taken and [one for one in cousins_of(record.elements[0]) if one not in taken]:
            text = quoted(record.reader.text_of(left[0]))
            warnings.append(f"{text} looks like the records, but is in another group; to take it too, give it as one")
        return Learned(self._narrowed(template._replace(fields=fields), lesson), lesson, warnings)

    def _narrowed(self, template: Template, lesson: FieldLesson) -> Template:
        """Return the template held to the part of the page that has its fields, if that changes no example."""
        records = [places.record for places, _ in lesson.examples]
        values = (value for field in template.fields for value in records[0].find(field).values)
        narrow = template._replace(within="" if template.each else part_around([one.origin for one in values], records))
        is_same = all(
            record.find(field) == record.reader.records(narrow)[0].find(field)
            for record in (*records, *lesson.others)
            if narrow.within
            for field in template.fields
        )
        return narrow if is_same else template

    def learner(self, name: str, lesson: FieldLesson, *, is_list: bool | None = None) -> Learner:
        is_list = name in self.given.lists if is_list is None else is_list
        return Learner(name, lesson.examples_of(name), lesson.others, is_list=is_list, patterns=self._patterns)

    def lesson(self, template: Template) -> FieldLesson | None:
        """Match the examples to a template's records. Return None unless each example is a record of its own."""
        examples, others = [], []
        for whole, given in zip(self._whole, self.given.pages, strict=True):
            records = whole.record.reader.records(template._replace(within=""))
            left = list(map(Places, records)) if template.each else [whole]
            for values in given:
                texts = _first_items(values)
                holding = (one for one in left if not template.each or all(one.has(text) for text in texts))
                if (places := next(holding, None)) is None:
                    return None
                left.remove(places)
                examples.append((places, values))
            others += [places.record for places in left]
        return FieldLesson(examples, others[:: len(others) // _MOST_OTHERS + 1])

    def check(self, field: Field, learner: Learner, lesson: FieldLesson) -> Iterator[str]:
        """Raise if the field is not learned, or is ambiguous. Yield warnings about what the user should look at."""
        examples = lesson.examples_of(field.name)
        places, items, _ = next(example for example in examples if example.items)
        what = f"{quoted(items[0])}, the example of '{field.name}',"
        if not field.addresses:
            raise ExpectationError(
                f"{what} is on {self._page_name(places)}, but no address gives just that; "
                + ("give the items whole and in their order" if field.is_list else "give a whole word, line or block")
            )
        if rival := learner.rival(_CLOSE):
            both = " and ".join(address_line(one.address) for one in (learner.candidates[0], rival))
            message = f"{what} stands in two places ({both}); give a second page or record, on which they differ"
            # A price or a name is often repeated, as for small screens, but a bare number is as likely another one.
            is_other = rival.address.kind != "at" or as_typed(items[0]).isdecimal()
            if is_other and rival.cost - learner.candidates[0].cost < _TIE:
                raise ExpectationError(message)
            yield f"{message}, unless the first is meant"
        for places, items, _ in examples:
            found = places.record.find(field).value.text
            if items and not gives(found, items, is_list=field.is_list):
                got = f"{len(found.splitlines())} items, but not just" if field.is_list else f"{quoted(found)}, not"
                yield f"on {self._page_name(places)}, the field '{field.name}' gives {got} the example"
            elif found and not items and not self.given.has_many:
                yield f"{self._page_name(places)} has no example of '{field.name}', but gives {quoted(found)} for it"

    def _page_name(self, places: Places) -> str:
        reader = places.record.reader
        return reader.page.name or (f"page {self._readers.index(reader) + 1}" if self._readers[1:] else "the page")

    def _lessons(self) -> Iterator[tuple[float, Template, FieldLesson]]:
        templates = [(0.0, Template(()))]
        if self.given.has_many:
            places, records = max(zip(self._whole, self.given.pages, strict=True), key=lambda pair: len(pair[1]))
            templates = templates_for(list(map(_first_items, records)), places)
        seen = set()
        for cost, template in templates:
            found = (reader.records(template) for reader in self._readers)
            if (key := tuple(tuple(one.elements) for own in found for one in own)) not in seen:
                seen.add(key)
                if lesson := self.lesson(template):
                    yield cost, template, lesson

    def _normalised_item(self, name: str, item: str, places: Places) -> str:
        """Return the item as an address would give it, or nothing for a mark such as `N/A`. Raise if it is absent."""
        # A spreadsheet saves `18.50` without its 0, and a browser draws the numbers of a list.
        spellings = dict.fromkeys([item, _TENTHS.sub(r"\g<0>0", item), _NUMBERED.sub("", item)])
        if len(spellings) > 1 and not places.shows(item):
            item = next((one for one in spellings if any(place.is_whole for place in places.of(one))), item)
        if not places.has(item := places.as_link(item)):
            if item in places.record.reader.page.settings.missing_marks:
                return ""
            item = masked(item, places.record.reader.page.settings)
            nearest = places.nearest(item)
            advice = f"the nearest text is {quoted(nearest, 200)}" if nearest else "if scripts write it, try --render"
            if is_address(item) and not places.record.reader.page.address:
                advice = "for the links of a saved page, give its address with --base-url"
            raise ExpectationError(
                f"{quoted(item)}, the example of '{name}', is not on {self._page_name(places)}; {advice}"
            )
        return item


def _first_items(values: FieldValues) -> list[str]:
    return [items[0] for items in values.values() if items]
