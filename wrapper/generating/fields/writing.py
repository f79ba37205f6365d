"""The rules of a wrapper for fields."""

from collections.abc import Iterator

from wrapper.generating.fields.teaching import Learned
from wrapper.generating.writing import pinning_rules, rule
from wrapper.language.fields import address_line
from wrapper.language.syntax import quote
from wrapper.model.fields import Field, Template, letters
from wrapper.page.fields.templates import container_of

JOINING = "pinned-fields"
"""The name of the rules that join the fields to a table."""

_MOST_HINTS = 3


def fields_rule(template: Template) -> str:
    each = [f"each {quote(template.each)}{' with siblings' * template.with_siblings}"] if template.each else []
    each += [f"within {quote(template.within)}"] if template.within else []
    comment = "Of the addresses of a field, the first that gives a value counts. If another gives a different one,\n"
    lines = [line for field in template.fields for line in field_lines(field)]
    return rule("fields pinned", [], *each, *lines, comment=comment + "there is a doubt.")


def field_lines(field: Field) -> Iterator[str]:
    yield f"{'list' if field.is_list else 'field'} {quote(field.name)}"
    yield from (f"    {address_line(address)}" for address in field.addresses)


def recognising_rules(learned: Learned, source: str) -> Iterator[str]:
    """Yield the rules that take the fields alone, and only from a page that is like the examples."""
    template, lesson, _ = learned
    pages = [places.record for places, _ in lesson.examples] + list(lesson.others)
    # Any page has a title and a description, so other fields tell more.
    reader = pages[0].reader
    headings = map(reader.text_of, pages[0].select("h1"))
    metadata = (text for own in reader.meta_elements.values() for text in own)
    common = letters(" ".join([reader.page.title, *headings, *metadata]))
    values = {field.name: pages[0].find(field).value.text for field in template.fields}
    telling = [name for name, text in values.items() if text and (template.each or letters(text) not in common)]
    telling = sorted(telling or [name for name, text in values.items() if text], key=lambda name: -len(values[name]))
    container = "" if template.each else container_of(list(values.values()), lesson.examples[0][0], pages[1:])
    yield from pinning_rules(
        ["is_fields"],
        f"the {'records' if template.each else 'fields'} of a page like {source}",
        [f"contains({quote(container)})"] if container else [],
        list(map(has_value, telling[:_MOST_HINTS])),
        "A page is refused if it has few of the fields, or if too little else speaks for it.\n"
        "A sign that no longer holds gives a warning, and a hint none.",
    )


def joining_rules(template: Template) -> Iterator[str]:
    """Yield the rules that put the fields into the rows of a pinned table."""
    yield rule(f"validity {JOINING}", ["is_fields"], 'reject "its fields go into the pinned table"')
    yield rule(f"edit {JOINING}", [], *map(adding_line, template.fields))
    yield rule(f"doubt {JOINING}", [], "use field_doubt")


def adding_line(field: Field) -> str:
    return f"add {quote(field.name)} as field({quote(field.name)})"


def has_value(name: str) -> str:
    return f'field({quote(name)}) != ""'
