"""What a further example changes in a wrapper's `fields` rule."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wrapper.errors import ExpectationError, OptionError
from wrapper.generating.fields.learning import FieldExample, gives
from wrapper.generating.fields.teaching import FieldLesson, Teacher
from wrapper.generating.fields.writing import field_lines
from wrapper.generating.writing import Patch, end_of_line
from wrapper.language import Action, Rule
from wrapper.language.fields import address_line
from wrapper.language.stages import ADDRESS_KINDS
from wrapper.language.syntax import quote
from wrapper.model.fields import Address, Field, Template
from wrapper.model.text import folded
from wrapper.page.fields.places import Places


def record_patches(rule: Rule, template: Template, teacher: Teacher) -> Iterator[Patch]:
    """Yield a second selector for the records, if the examples are none of those that the rule finds."""
    if template.each and not teacher.lesson(template):
        each, node = teacher.learn().template.each, rule.actions[0].clause.arguments[0]
        both = quote(f"{template.each}, {each}")
        yield Patch(node.start, both, f"a record may also be at {quote(each)}", node.end - node.start)


def part_patches(rule: Rule, template: Template, teacher: Teacher) -> Iterator[Patch]:
    """Yield the patches that comment out `within`, if an example lies outside that part of its page."""
    lesson = teacher.lesson(template)
    for places, values in lesson.examples if lesson and template.within else ():
        part = Places(places.record.reader.records(template)[0])
        if not all(part.of(items[0]) or not places.of(items[0]) for items in values.values() if items):
            yield Patch(rule.actions[0].clause.start, "# ", f"the fields may also lie outside {quote(template.within)}")
            yield Patch(rule.actions[0].clause.end, "\n", "")
            return


def field_patches(rule: Rule, template: Template, teacher: Teacher, lesson: FieldLesson, text: str) -> Iterator[Patch]:
    """Yield the patches that make each field give its examples. `text` is the text of the rule's file."""
    known = {folded(field.name): (field, lines) for field, lines in _address_actions(rule, template)}
    for name in teacher.given.names:
        field, lines = known.get(folded(name), (None, []))
        examples = [example for example in lesson.examples_of(name) if example.items]
        if field and not field.is_list and name in teacher.given.lists:
            raise OptionError(
                f"'{field.name}' is one value in the wrapper; write `list` for its `field`, and try again"
            )
        lacking = [FieldExample(places, []) for places, values in lesson.examples if values.get(name) == []]
        stray = _giving_other(field, lacking) if field else []
        wrong = sorted({*stray, *_giving_other(field, examples)}) if field else []
        if field and _others_suffice(field, wrong, examples):
            yield from (_commented_out(lines[at], field.addresses[at], field, text) for at in wrong)
            continue
        if not examples:
            raise ExpectationError(
                f"every address of '{name}' gives a value on this page; give also a page that has the field"
            )
        learner = teacher.learner(name, lesson, is_list=field.is_list if field else None)
        new = learner.field()
        yield from (Patch(0, "", warning, is_doubtful=True) for warning in teacher.check(new, learner, lesson))
        if field is None:
            added = "".join(f"\n    {line}" for line in field_lines(new))
            yield Patch(end_of_line(text, rule.actions[-1]), added, f"the field '{name}' is new")
            continue
        if further := [one for one in new.addresses[: 1 if wrong else 2] if one not in field.addresses]:
            yield _with_addresses(field, lines, further, [at for at in wrong if at not in stray], text)
            yield from (_commented_out(lines[at], field.addresses[at], field, text) for at in stray)


def _with_addresses(
    field: Field, lines: Sequence[Sequence[Action]], added: Sequence[Address], wrong: Sequence[int], text: str
) -> Patch:
    """Return the patch that adds addresses to a field: before the first `wrong` one, which old pages may still need."""
    written = list(map(address_line, added))
    message = f"the field '{field.name}' may also be {' or '.join(written)}"
    if not wrong:
        return Patch(end_of_line(text, lines[-1][-1]), "".join(f"\n        {one}" for one in written), message)
    old = address_line(field.addresses[wrong[0]])
    message += f". Next comes {old}, which gives another value here, and so a doubt; delete it if no page needs it"
    return Patch(
        lines[wrong[0]][0].clause.start, "".join(f"{one}\n        " for one in written), message, is_doubtful=True
    )


def _address_actions(rule: Rule, template: Template) -> Iterator[tuple[Field, list[list[Action]]]]:
    """Yield each field with the actions that make each of its addresses."""
    runs = groupby(
        rule.actions[bool(template.each or template.within) :], lambda action: action.keywords in ("field", "list")
    )
    for field, actions in zip(template.fields, (list(run) for is_name, run in runs if not is_name), strict=True):
        lines: list[list[Action]] = []
        for action in actions:
            if action.keywords in ADDRESS_KINDS:
                lines.append([])
            lines[-1].append(action)
        yield field, lines


def _giving_other(field: Field, examples: Sequence[FieldExample]) -> list[int]:
    """Return the indexes of the addresses that give a value other than the example on some page."""

    def gives_other(address: Address) -> bool:
        texts = ((one.places.record.value_at(address, is_list=field.is_list).text, one.items) for one in examples)
        return any(text and not (items and gives(text, items, is_list=field.is_list)) for text, items in texts)

    return [at for at, address in enumerate(field.addresses) if gives_other(address)]


def _others_suffice(field: Field, wrong: Sequence[int], examples: Sequence[FieldExample]) -> bool:
    """Tell whether the field's other addresses give every example."""
    rest = field._replace(addresses=[one for at, one in enumerate(field.addresses) if at not in wrong])
    texts = ((one.places.record.find(rest).value.text, one.items) for one in examples)
    return bool(rest.addresses) and all(gives(text, items, is_list=field.is_list) for text, items in texts)


def _commented_out(line: Sequence[Action], address: Address, field: Field, text: str) -> Patch:
    start, end, written = line[0].clause.start, line[-1].clause.end, address_line(address)
    is_last_on_line = text[end:].lstrip(" \t")[:1] in ("", "\n", "#")
    message = f"the field '{field.name}' is no longer {written}, which gives another value here"
    return Patch(start, f"# {written}" + ("" if is_last_on_line else "\n       "), message, end - start)
