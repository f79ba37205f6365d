"""From the lines of a `fields` rule to its template, and from an address back to its line."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from wrapper.language.closures import Expression
from wrapper.language.compiler import Fault, check_selector_literal
from wrapper.language.stages import ADDRESS_KINDS
from wrapper.language.syntax import Clause, RuleFile, pattern_literal, quote
from wrapper.model.fields import Address, Field, Template
from wrapper.model.text import folded

_SELECTING = ("each", "within", "at", "take", "outside", "without")
_OF_ELEMENTS = ("anywhere", "outside", "without", "attribute")


def template_of(lines: Sequence[tuple[Clause, Sequence[Expression]]], file: RuleFile) -> Template:
    """Return the template of a rule's lines, each given with its compiled arguments. Raise `Fault` for a bad line."""
    clauses = [clause for clause, _ in lines]

    def fault(clause: Clause, message: str) -> Fault:
        return Fault(file.mistake(clause.start, message))

    fields: list[tuple[Clause, list[Address]]] = []
    template = Template(())
    for clause, arguments in lines:
        word, value = clause.keywords.split()[0], _argument(clause, arguments, file)
        if word in ("each", "within"):
            if clause is not clauses[0]:
                raise fault(clause, f"'{word}' is the first line of its rule")
            template = Template((), value, clause.keywords != word) if word == "each" else Template((), within=value)
        elif word in ("field", "list"):
            if not value.strip() or any(folded(value) == folded(one.arguments[0].value) for one, _ in fields):
                raise fault(clause, "each field needs a name of its own")
            fields.append((clause, []))
        elif not fields:
            raise fault(clause, 'name the field first, as in: field "price"')
        elif word in ADDRESS_KINDS:
            fields[-1][1].append(Address(word, value))
        elif not (addresses := fields[-1][1]):
            raise fault(clause, f"'{word}' follows an address: 'at', 'after', 'before', 'under' or 'key'")
        elif (word in ("inline", "alike", "take") and addresses[-1].kind in ("at", "key")) or (
            word in _OF_ELEMENTS and addresses[-1].kind == "key"
        ):
            raise fault(clause, f"'{word}' does not go with '{addresses[-1].kind}'")
        elif getattr(addresses[-1], word):
            raise fault(clause, f"this address has '{word}' already")
        else:
            addresses[-1] = addresses[-1]._replace(**{word: value})
            if word == "matching" and arguments[0].form == "define":
                addresses[-1] = addresses[-1]._replace(matching_name=clause.arguments[0].value)
    lacking = [clause for clause, addresses in fields if not addresses] if fields else clauses
    if lacking:
        raise fault(lacking[0], 'say where each field is, as in: field "price" after "Price"')
    return template._replace(fields=[Field(one.arguments[0].value, one.keywords == "list", own) for one, own in fields])


def _argument(clause: Clause, arguments: Sequence[Expression], file: RuleFile) -> Any:
    if not clause.arguments:
        return True
    (node,) = clause.arguments
    if arguments[0].scope:
        raise Fault(file.mistake(node.start, "this pattern cannot be computed from facts"))
    if clause.keywords.split()[0] in _SELECTING:
        check_selector_literal(node, file)
    return arguments[0].constant


def address_line(address: Address) -> str:
    """Return the address as a rule file writes it."""
    return " ".join(_words(address))


def _words(address: Address) -> Iterator[str]:
    yield f"{address.kind} {quote(address.target)}"
    for word, value in zip(Address._fields[2:-1], address[2:-1], strict=True):
        if word == "matching" and address.matching_name:
            yield f"{word} {address.matching_name}"
        elif isinstance(value, re.Pattern):
            yield f"{word} {pattern_literal(value)}"
        elif value:
            yield f"{word} {quote(value)}" if isinstance(value, str) else word
