"""Decorators that turn a documented method into a name of the rule language.

A fact's type and a function's parameters are read from the annotations, so modules that declare them import
`annotations` from `__future__` and spell types as in `_TYPES`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeVar, cast

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

Selector = str
XPath = str

_TYPES = {
    **dict.fromkeys(("int", "float"), "number"),
    "bool": "truth",
    "str": "text",
    "re.Pattern[str]": "pattern",
    "tuple[str, ...]": "list",
    "Selector": "selector",
    "XPath": "xpath",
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
    read: Callable[[Any], Any]
    after: str | None = None
    """The stage that must be decided before the fact is known."""


@dataclass(frozen=True)
class Function:
    name: str
    type: str
    scope: str | None
    """What the first argument of `call` describes, or None if it takes only the rule's arguments."""
    meaning: str
    call: Callable[..., Any]
    parameters: dict[str, str]


FACTS: dict[str, Fact] = {}
FUNCTIONS: dict[str, Function] = {}


class Subject:
    """What a rule can be about. Its facts are named `scope.fact`, those of a table just `fact`."""

    scope: ClassVar[str]

    def __init_subclass__(cls) -> None:
        for name, member in vars(cls).items():
            if getattr(member, "is_rule_function", False):
                _declare_function(_qualified(cls.scope, name), member, cls.scope)


class lazy(Generic[T]):
    """A property computed on first use. Unlike `cached_property` in Python 3.11, it takes no lock."""

    def __init__(self, measure: Callable[[Any], T]) -> None:
        self._measure = measure
        self._name = measure.__name__

    def __get__(self, subject: object, owner: type | None = None) -> T:
        if subject is None:
            return self  # type: ignore[return-value]
        value = self._measure(subject)
        setattr(subject, self._name, value)
        return value


class fact(lazy[T]):
    """A lazy property that rules can name."""

    after: str | None = None

    def __set_name__(self, owner: type[Subject], name: str) -> None:
        self._name = name
        qualified = _qualified(owner.scope, name)
        kind = _TYPES[self._measure.__annotations__["return"]]
        FACTS[qualified] = Fact(qualified, kind, owner.scope, _meaning(self._measure), attrgetter(name), self.after)


def fact_after(stage: str) -> Callable[[Callable[[Any], T]], fact[T]]:
    def declare(measure: Callable[[Any], T]) -> fact[T]:
        declared = fact(measure)
        declared.after = stage
        return declared

    return declare


def given(kind: type[T], meaning: str, *, after: str | None = None) -> T:
    """A fact that is assigned, not measured: by the subject's constructor, or by the stage that decides it."""

    def measure(_: object) -> T:
        return kind()

    measure.__doc__, measure.__annotations__["return"] = meaning, kind.__name__
    declared = fact(measure)
    declared.after = after
    return cast(T, declared)


def function(method: F) -> F:
    """A method that rules can call."""
    method.is_rule_function = True  # type: ignore[attr-defined]
    return method


def pure_function(call: F) -> F:
    """A function of its arguments alone that rules can call."""
    _declare_function(call.__name__.rstrip("_"), call, None)
    return call


def _declare_function(name: str, call: Callable[..., Any], scope: str | None) -> None:
    parameters = {parameter: _TYPES[annotation] for parameter, annotation in call.__annotations__.items()}
    FUNCTIONS[name] = Function(name, parameters.pop("return"), scope, _meaning(call), call, parameters)


def _qualified(scope: str, name: str) -> str:
    return name if scope == "table" else f"{scope}.{name}"


def _meaning(measure: Callable[..., Any]) -> str:
    return " ".join((measure.__doc__ or "").split())
