"""Work something out once for each element on the way from the root."""

from collections.abc import Callable
from typing import TypeVar

from turbohtml import Element, Node

T = TypeVar("T")


def inherit(element: Node | None, known: dict[Element, T], initial: T, derive: Callable[[Element, T], T]) -> T:
    """Derive a value from the root down, as far as it is not `known` yet."""
    path = []
    node: object = element
    while isinstance(node, Element) and node not in known:
        path.append(node)
        node = node.parent
    value = known[node] if isinstance(node, Element) else initial
    for below in reversed(path):
        value = known[below] = derive(below, value)
    return value
