"""Find the selectors of a template from some of its values: for the records of a list, or for a part of the page.

The part that holds a page's fields identifies the template, and keeps the rest of the page out.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product, takewhile

from turbohtml import Element

from wrapper.model.fields import Template
from wrapper.page.fields.labels import texts_in
from wrapper.page.fields.places import Places
from wrapper.page.fields.records import Record, is_reply, signs_of_record
from wrapper.page.fields.selectors import STABLE_COST, SelectorWriter, by_first_child
from wrapper.page.queries import common_ancestor

_MOST_HOLDERS = 4
_MOST_COMPARED = 60
_LEVELS = 4
_NESTED = 3.0


def holders_of(values: Sequence[str], places: Places) -> list[Element]:
    """Return the smallest elements that hold all these values."""
    counts = Counter[Element]()
    for value in values:
        counts.update({up for element in _elements_with(value, places) for up in _upwards(element)})
    full = [one for one, count in counts.items() if count == len(values)]
    outer = {one.parent for one in full}
    return sorted([one for one in full if one not in outer], key=lambda one: _size(one, places))


def templates_for(records: Sequence[Sequence[str]], places: Places) -> list[tuple[float, Template]]:
    """Return ways to select the records of a list that has these ones, each with its cost, the cheapest first."""
    page = places.record
    selectors = SelectorWriter(page.reader.page.settings, page.elements)
    costs: dict[Template, float] = {}
    for price, first, with_siblings in _first_records(records, places):
        options = sorted({one for one in selectors.of(first) if "#" not in one[1].rpartition(" ")[2]})[:40]
        options += [
            (cost + 0.3, name + end) for end in _header_exclusions(first, selectors) for cost, name in options[:15]
        ]
        if with_siblings and (inner := by_first_child(first)):
            options += [(cost + 1, name + inner) for cost, name in options[:15]]
        for cost, selector in options:
            template = Template((), selector, with_siblings)
            total = price + cost + 1.2 * selector.isalnum() + _mismatch_cost(page.select(selector), first)
            costs[template] = min(total, costs.get(template, total))
    return sorted([(cost, template) for template, cost in costs.items()], key=lambda pair: (pair[0], pair[1].each))


def is_one_of_many(values: Sequence[str], places: Places) -> bool:
    """Tell whether several values lie together in an element that has alike ones beside it."""
    return len(values) > 1 and any(
        _alike_siblings(one)[2:] and not one.select_one("h1") for one in holders_of(values, places)[:1]
    )


def _size(holder: Element, places: Places) -> int:
    """Return the length of an element's text. A hidden copy, as for small screens, counts more and so sorts later."""
    return len("".join(holder.text.split())) * (1 if places.record.reader.is_shown(holder) else 4)


def _elements_with(value: str, places: Places) -> list[Element]:
    found = places.of(value, anywhere=True)
    whole = [place.element for place in found if place.is_whole]
    in_texts = [place.element for place in found] if not whole or len(value) > 3 else []
    return in_texts + (whole or [element for element, _ in islice(places.attributes_with(value), 50)])


def _first_records(records: Sequence[Sequence[str]], places: Places) -> Iterator[tuple[float, Element, bool]]:
    """Yield the elements that may be the first record, or its start, each with a cost."""
    ours, *others = (holders_of(values, places)[:_MOST_HOLDERS] for values in records[:2])
    if not others:
        listed = (next((one for one in _upwards(holder) if _alike_siblings(one)[1:]), holder) for holder in ours)
        yield from ((0.5 * at, one, False) for at, one in enumerate(listed))
    for one, other in product(ours, others[0] if others else ()):
        around = common_ancestor(one, other)
        if around == one != other and is_reply(other, one, places.record.reader.quotations):
            yield -_NESTED, one, False  # the user wants the replies too
        elif around not in (one, other):
            levels = list(takewhile(lambda up, around=around: up != around, _upwards(one)))[::-1]  # type: ignore[misc]
            unlike = 2.0 * (_likeness(one, other) < 0.3) + 0.2 * ours.index(one)
            yield from ((unlike + 0.4 * at, level, False) for at, level in enumerate(levels[:_LEVELS]))
    for holder in ours:  # the values of a record may lie side by side with those of the next
        spots = {up for value in records[0] for spot in _elements_with(value, places) for up in _upwards(spot)}
        starts = [child for child in holder if type(child) is Element and child in spots]
        yield from ((3.0 + at, start, True) for at, start in enumerate(starts[:_LEVELS] if starts[1:] else ()))


def _header_exclusions(first: Element, selectors: SelectorWriter) -> Iterator[str]:
    """Yield endings for a selector that leave out a row of titles above the records."""
    if (header := _header_above(first)) is not None:
        own = [name for _, name in selectors.names(header) if not first.matches(name)]
        yield f":not({own[0]})" if own else ":not(:first-of-type)"


def _header_above(first: Element) -> Element | None:
    """Return the only earlier sibling with a record's tag, if the record has digits or links and it has neither."""
    before = [one for one in first.previous_siblings if type(one) is Element and one.tag == first.tag]
    if len(before) != 1:
        return None
    return before[0] if any(signs_of_record(first)) and not any(signs_of_record(before[0])) else None


def _mismatch_cost(matches: Sequence[Element], first: Element) -> float:
    """Return the cost of the matches that are unlike the record, and of its like siblings that are not matched."""
    sample = matches[:: len(matches) // _MOST_COMPARED + 1]
    outliers = sum(_likeness(first, one) < 0.3 or _is_elsewhere(one, first) for one in sample)
    header, matched = _header_above(first), set(matches)
    siblings = [one for one in _alike_siblings(first) if one != header]
    missed = sum(one not in matched for one in siblings)
    is_nested = any(one != first and one in matched for one in (*_upwards(first), *first.select("*")))
    shares = outliers / (len(sample) or 1) + missed / len(siblings)
    return 1.5 * (bool(outliers) + bool(missed) + (header in matched)) + 4 * shares + _NESTED * is_nested


def _is_elsewhere(one: Element, first: Element) -> bool:
    """Tell whether a match lies in a side column: a smaller box of another sort, which alone has its own heading."""
    around = common_ancestor(one, first)
    ours, theirs = (list(takewhile(lambda up: up != around, _upwards(own)))[1:] for own in (first, one))
    if not ours or not theirs or _first_name(ours[-1]) in map(_first_name, theirs):
        return False
    is_smaller = len(theirs[-1].text) < len(ours[-1].text)
    return is_smaller and _is_headed(theirs[-1], one) and not _is_headed(ours[-1], first)


def _is_headed(box: Element, record: Element) -> bool:
    opening = next(texts_in([box]), None)
    heading = common_ancestor(opening).closest("h2,h3,h4") if opening else None
    return heading is not None and not heading.matches("a *,:has(a)") and record not in heading.ancestors


def _first_name(element: Element) -> tuple[str, list[str]]:
    return element.tag, (element.attr("class") or "").split()[:1]


def _alike_siblings(element: Element) -> list[Element]:
    siblings = [one for one in element.parent or () if type(one) is Element and one.tag == element.tag]
    return [one for one in siblings[:_MOST_COMPARED] if one != element and _likeness(element, one) >= 0.5] + [element]


def cousins_of(record: Element) -> list[Element]:
    """Return the alike elements in the same place of the next groups, as under each letter of an index."""
    for depth, group in enumerate(_upwards(record)[1:_LEVELS], 1):
        kin = [one for one in _alike_siblings(group)[:-1] if one.attr("class") == group.attr("class")]
        for _ in range(depth):
            kin = [child for one in kin for child in one if type(child) is Element][:_MOST_COMPARED]
        if alike := [one for one in kin if _first_name(one) == _first_name(record) and _likeness(record, one) > 0.8]:
            return alike
    return []


def _likeness(one: Element, other: Element) -> float:
    """Return the share of the tags and first classes in either that both have."""
    ours, theirs = (
        {name for part in (top, *top.select("*")[:200]) for name in _names(part, top)} for top in (one, other)
    )
    return len(ours & theirs) / len(ours | theirs)


def _names(part: Element, top: Element) -> Iterator[str]:
    yield part.tag + "!" * (part == top)
    yield from (f".{name}" for name in (part.attr("class") or "").split()[:1])


def _upwards(element: Element) -> list[Element]:
    return [one for one in (element, *element.ancestors) if type(one) is Element]


def part_around(origins: Sequence[Element | None], pages: Sequence[Record]) -> str:
    """Return a selector for the smallest element around the origins that occurs once on each page.

    For a single origin, the element must hold the page's heading too.
    """
    elements = {one for one in origins if one is not None}
    if len(elements) == 1:
        elements.update(pages[0].select("h1")[:1])
    if len(elements) < 2:
        return ""
    selectors, inner = SelectorWriter(pages[0].reader.page.settings, pages[0].elements), common_ancestor(*elements)
    around = (one for one in (inner, *inner.ancestors) if type(one) is Element and not one.matches("html,body"))
    names = (name for one in around for cost, name in selectors.names(one)[:1] if _is_stable(cost, name))
    return next((name for name in names if all(len(page.select(name)) == 1 for page in pages)), "")


def container_of(values: Sequence[str], places: Places, others: Sequence[Record]) -> str:
    """Return a selector for a small element that holds most of the values, and that the other pages have too."""
    around = (
        {up for one in places.of(value.split("\n")[0]) for up in (one.element, *one.element.ancestors)}
        for value in values
        if value
    )
    counts = Counter(one for own in around for one in own if type(one) is Element and not one.matches("html,body"))
    most = [one for one, count in counts.items() if count >= min(max(counts.values()), len(values) * 2 / 3)]
    selectors = SelectorWriter(places.record.reader.page.settings, places.record.elements)
    for element in sorted(most, key=lambda one: (len(one.text), -len(list(one.ancestors)))):
        cost, name = selectors.names(element)[0]
        if _is_stable(cost, name) and 2 * sum(bool(one.select(name)) for one in others) >= len(others):
            return name
    return ""


def _is_stable(cost: float, name: str) -> bool:
    """Tell whether a selector is cheap enough to rely on, and more than a bare tag."""
    return cost < STABLE_COST and not name.isalnum()
