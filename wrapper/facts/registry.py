"""Decorators that turn a documented method or function into a name of the rule language.

A fact's type and a function's parameters are read from the annotations, so modules that declare them import
`annotations` from `__future__` and spell types as in `_TYPES`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, cast

from wrapper.lazy import lazy

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

Evaluate = Callable[[Any, Any], Any]
"""Takes the evidence of a table, and the row, line, column or other subject that is asked about, if any."""
Selector = str
XPath = str
Template = str
RowTest = Evaluate
LineTest = Evaluate
RowValue = Evaluate

_TYPES = {
    **dict.fromkeys(("int", "float"), "number"),
    "bool": "truth",
    "str": "text",
    "re.Pattern[str]": "pattern",
    "tuple[str, ...]": "list",
    "Selector": "selector",
    "XPath": "xpath",
    "Template": "template",
    "RowTest": "row test",
    "LineTest": "line test",
    "RowValue": "row value",
    "object": "same",
}


@dataclass(frozen=True)
class Fact:
    name: str
    type: str
    scope: str
    meaning: str
    read: Evaluate
    path: str | None = None
    """The attributes that lead to it, from the evidence if it is about a table and else from the subject."""
    after: str | None = None
    """The stage that must be decided before the fact is known."""
    is_feature: bool = False
    """Only a network reads it. It is no part of the language, though a stored rule file may still name it."""


@dataclass(frozen=True)
class Function:
    name: str
    type: str
    scope: str | None
    """None if its result depends on its arguments alone."""
    meaning: str
    call: Callable[..., Any]
    """Takes the evidence and the subject, then the rule's arguments."""
    parameters: dict[str, str]


FACTS: dict[str, Fact] = {}
FUNCTIONS: dict[str, Function] = {}


class FactSet:
    """Some measurements of one subject. Its facts are named `scope.fact`, those of a table just `fact`."""

    scope: ClassVar[str]
    path: ClassVar[str] = ""
    """The attributes that lead to it, as in `Fact`."""
    after: ClassVar[str | None] = None
    prefix: ClassVar[str] = ""
    """Of its names, beside that of its scope."""
    finder: ClassVar[str] = ""
    """The method of a table's facts that gives it for a subject, if no path leads to it."""

    def __init_subclass__(cls) -> None:
        for name, member in vars(cls).items():
            if getattr(member, "is_rule_function", False):
                call = _on(attribute_reader(cls.scope, cls.path), member)
                _declare_function(_qualified(cls.scope, cls.prefix + name), cls.scope, member, call)


class fact(lazy[T]):
    """A lazy property that rules can name."""

    def __set_name__(self, owner: type[FactSet], name: str) -> None:
        _declare_attribute(owner, name, _TYPES[self._compute.__annotations__["return"]], _meaning(self._compute))


class quick_fact(fact[T]):
    """A fact that is computed each time, since that takes less than to remember it."""

    def __set_name__(self, owner: type[FactSet], name: str) -> None:
        super().__set_name__(owner, name)
        setattr(owner, name, property(self._compute))


class feature(fact[T]):
    """A lazy property that a model file can name."""

    def __set_name__(self, owner: type[FactSet], name: str) -> None:
        super().__set_name__(owner, name)
        qualified = _qualified(owner.scope, owner.prefix + name)
        FACTS[qualified] = replace(FACTS[qualified], is_feature=True)


def listed_facts() -> dict[str, Fact]:
    return {name: one for name, one in FACTS.items() if not one.is_feature}


@dataclass(frozen=True)
class _Given:
    type: str
    meaning: str

    def __set_name__(self, owner: Any, name: str) -> None:
        _declare_attribute(owner, name, self.type, self.meaning)
        delattr(owner, name)  # an attribute that its class does not know is read faster


def given(kind: type[T], meaning: str) -> T:
    """A fact that the constructor assigns."""
    return cast(T, _Given(_TYPES[kind.__name__], meaning))


def function(method: F) -> F:
    """A method that rules can call."""
    method.is_rule_function = True  # type: ignore[attr-defined]
    return method


def derived_fact(scope: str, *, after: str | None = None) -> Callable[[F], F]:
    """A fact that is a function of the evidence and the subject. It is computed each time that it is asked."""

    def declare(read: F) -> F:
        name = _qualified(scope, read.__name__)
        FACTS[name] = Fact(name, _TYPES[read.__annotations__["return"]], scope, _meaning(read), read, after=after)
        return read

    return declare


def derived_function(scope: str | None) -> Callable[[F], F]:
    """Declare a function that rules can call. Its first two parameters may be `evidence` and the subject."""

    def declare(declared: F) -> F:
        takes_evidence = "evidence" in declared.__annotations__
        call = declared if takes_evidence else lambda _, __, *arguments: declared(*arguments)
        _declare_function(_qualified(scope or "table", declared.__name__.rstrip("_")), scope, declared, call)
        return declared

    return declare


def attribute_reader(scope: str, path: str) -> Evaluate:
    if not path:
        return lambda _, subject: subject
    get = attrgetter(path)
    return (lambda evidence, _: get(evidence)) if scope == "table" else (lambda _, subject: get(subject))


def _found_reader(finder: str, name: str) -> Evaluate:
    return lambda evidence, subject: getattr(getattr(evidence.table, finder)(subject), name)


def _on(locate: Evaluate, method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda evidence, subject, *arguments: method(locate(evidence, subject), *arguments)


def _declare_attribute(owner: type[FactSet], name: str, type: str, meaning: str) -> None:
    qualified = _qualified(owner.scope, owner.prefix + name)
    path = None if owner.finder else f"{owner.path}.{name}".lstrip(".")
    read = attribute_reader(owner.scope, path) if path else _found_reader(owner.finder, name)
    FACTS[qualified] = Fact(qualified, type, owner.scope, meaning, read, path, owner.after)


def _declare_function(name: str, scope: str | None, declared: Callable[..., Any], call: Callable[..., Any]) -> None:
    types = {parameter: _TYPES[type] for parameter, type in declared.__annotations__.items() if type in _TYPES}
    FUNCTIONS[name] = Function(name, types.pop("return"), scope, _meaning(declared), call, types)


def _qualified(scope: str, name: str) -> str:
    return name if scope == "table" else f"{scope}.{name}"


def _meaning(declared: Callable[..., Any]) -> str:
    return " ".join((declared.__doc__ or "").split())
