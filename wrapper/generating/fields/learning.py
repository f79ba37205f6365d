"""Choose the addresses of one field: those that give every example, and that a change is least likely to break."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import NamedTuple

from wrapper.generating.fields.patterns import AMOUNT, DATE, DIGITS, NUMBER, as_typed, is_figure, patterns_for
from wrapper.model.fields import Address, Field, letters
from wrapper.model.text import folded
from wrapper.page.fields.places import Places, words_in
from wrapper.page.fields.proposals import Proposal, Proposer
from wrapper.page.fields.records import FoundText, Record
from wrapper.page.fields.selectors import NAMED_BONUS, POSITION, has_word_of, share_of_words
from wrapper.page.queries import are_nested, selector_setting

_MOST_ADDRESSES = 3
_FIRST_ITEMS = 0.85
_LABEL = 2.2
"""The highest price of a label that may be a fallback. A costlier one may be the value of another field."""
_UNNAMED = 2.0
"""From this price on, a selector has no name that tells what its element holds."""
_SHORT, _LONGEST_FIGURE = 4, 48
_MOST_TRIED = 500
_MARGIN = 2.3
"""How much more than the best address another may cost, and still be its fallback."""
_LOOSE, _FIRST, _MISS = 2.5, 1.5, 12.0
_OWN_WORD = 2.5
"""The cost of a pattern with a word of the example's value or heading, which other pages will hardly have."""
_PART_COSTS = {AMOUNT: 1.2, DATE: 0.6, NUMBER: 1.4}
_SEPARATORS = tuple(map(re.compile, (r"\n", r"\s*[,，、]\s*", r"\s*[;|•·]\s*", r"\s*/\s*", r",? (?:and|&) |, ")))
_NUMBERING = re.compile(r"(?s)^(?:\W*(?:[^\W\d]+ )?\d+[.):]?\s+)?(.+)")
_ITEM = re.compile(r"(?:^| )li(?![\w-])\S*$")
_CLASS = re.compile(r"(?!.*(?:last|odd|even|active|selected|current))[A-Za-z][\w-]*")
_BETWEEN_HEADINGS = ":is(h2, h3, h4) + p:has(+ :is(h2, h3, h4))"
_NAMES = re.compile(r"(?<=[.#])[\w-]+|\[.*?\]")


class FieldExample(NamedTuple):
    places: Places
    items: Sequence[str]
    """The value as the user gave it: one text, the texts of a list, or none if the record lacks the field."""
    values: Sequence[str] = ()
    """The first texts of all the record's fields."""


class TriedAddress(NamedTuple):
    cost: float
    address: Address
    fits: Sequence[float | None]
    """For each example, how well its value is given, up to 1. None where the address gives nothing."""
    price: float
    """Its cost before the examples are counted."""
    found: Sequence[bool]
    """For each of the other records, whether it gives a text."""


class Learner:
    def __init__(
        self,
        name: str,
        examples: Sequence[FieldExample],
        others: Sequence[Record],
        *,
        is_list: bool,
        patterns: Mapping[str, re.Pattern[str]],
        most_tried: int = _MOST_TRIED,
    ) -> None:
        """`others` are records whose values are not known. `patterns` are defines for common sorts of value."""
        self._name, self._is_list, self._others = name, is_list, others
        self._given = [example for example in examples if example.items]
        self._lacking = [example.places.record for example in examples if not example.items]
        self._patterns = patterns
        words = [word for one in self._given for word in one.places.heading_words]
        words += [word for one in self._given for word in words_in(one.items[0]) if word.istitle()]  # not its units
        self._own_words = {word for word in words if not has_word_of(word, name)}
        self.candidates = sorted(self._search(most_tried), key=lambda one: one.cost)

    def field(self) -> Field:
        """Return the field with its best address, those that the examples' other layouts need, and some fallbacks."""
        chosen = self.candidates[:1]
        for at in range(len(self._given)):
            if chosen and _first_fit(chosen, at) < 1:
                chosen = self._extended_for(chosen, at)
        for one in self.candidates[1:]:
            if len(chosen) < _MOST_ADDRESSES and self._may_be_fallback(one, chosen):
                chosen.append(self._without_inner_items(one))
        addresses = list(map(self._guarded, chosen))
        if addresses and addresses[0].take and self._gives_all(loose := addresses[0]._replace(take="")):
            addresses = [*(one for one in addresses if one != loose), loose]  # the last resort
        addresses = [*self._stricter_variants(addresses[:1]), *addresses]
        return Field(self._name, self._is_list, addresses[: _MOST_ADDRESSES + 1])

    def _without_inner_items(self, one: TriedAddress) -> TriedAddress:
        """Return the address without nested microdata items, such as reviews, which may have the same properties."""
        settings = self._given[0].places.record.reader.page.settings
        inner = settings.inner_items and selector_setting("inner_items", settings)
        own = one.address._replace(outside=one.address.outside or inner)
        return one._replace(address=own) if "itemprop" in own.target and self._gives_all(own) else one

    def _gives_all(self, address: Address) -> bool:
        return all(self._fit(address, one) == 1 for one in self._given)

    def _guarded(self, one: TriedAddress) -> Address:
        """Return the address, limited to texts with digits if it finds a number by little more than its position."""
        is_loose = one.address.kind == "at" and one.price >= _UNNAMED
        is_loose = is_loose and not (one.address.matching or one.address.first or self._is_list)
        if is_loose and DIGITS in self._patterns and all(is_figure(example.items[0]) for example in self._given):
            return one.address._replace(matching=self._patterns[DIGITS], matching_name=DIGITS)
        return one.address

    def _stricter_variants(self, addresses: Sequence[Address]) -> Iterator[Address]:
        """Yield the label's address held to an amount, or that of a list to links, if all examples are such.

        Elsewhere there may be remarks beside the amount, and several links where the examples have one.
        """
        is_single = self._is_list and not any(one.items[1:] for one in self._given)
        for address in (one for one in addresses if not (one.matching or one.take or one.attribute)):
            if is_single and address.kind == "at" and address.separator:
                held = address._replace(target=f"{address.target} a", separator=None)
            elif is_single and address.kind == "after":
                held = address._replace(take="a", separator=None)
            elif address.kind == "after" and AMOUNT in self._patterns:
                held = address._replace(matching=self._patterns[AMOUNT], matching_name=AMOUNT)
            else:
                continue
            if self._gives_all(held) and all(self._is_as_typed(held, one) for one in self._given):
                yield held

    def rival(self, margin: float) -> TriedAddress | None:
        """Return an address nearly as good as the best, at which another value may only happen to be the same."""
        best, (places, items, _) = self.candidates[0], self._given[0]
        if best.address.kind == "key" or self._is_list or len({tuple(one.items) for one in self._given}) > 1:
            return None
        spot = places.record.value_at(best.address).origin
        near = [one for one in self.candidates if one.cost < best.cost + margin and one.fits == best.fits]
        for one in near:
            if not self._may_be_meant(one.address, best.address):
                continue
            other = None if one.address.attribute else places.record.value_at(one.address).origin
            are_labelled = one.address.kind == best.address.kind == "after"
            is_common = len(letters(items[0])) <= _SHORT
            if spot is not None and other is not None and not are_nested(spot, other) and (are_labelled or is_common):
                return one
        return None

    def _may_be_meant(self, address: Address, best: Address) -> bool:
        """Tell whether the address has other words around it than the best one, and names the field as well."""
        if address.kind != "at" and folded(address.target) == folded(best.target):
            return False
        if best.matching and not best.matching_name and address.matching == best.matching:
            return False
        return share_of_words(address.target, self._name) >= share_of_words(best.target, self._name)

    def _extended_for(self, chosen: list[TriedAddress], at: int) -> list[TriedAddress]:
        """Return the addresses with one more, if that gives this example and spoils no other."""
        examples = range(len(self._given))
        giving = (one for one in self.candidates if (one.fits[at] or 0) >= 1)
        # A pattern that fits one example alone is more likely made of that one's words.
        general = (one for one in giving if one.address.matching_name or not one.address.matching)
        for one in sorted(general, key=lambda one: one.price):
            for order in ([*chosen, one], [one, *chosen]):
                if _first_fit(order, at) >= 1 and all(_first_fit(order, n) >= _first_fit(chosen, n) for n in examples):
                    return order
        return chosen

    def _may_be_fallback(self, one: TriedAddress, chosen: Sequence[TriedAddress]) -> bool:
        if one.cost > min(chosen[0].cost + _MARGIN, POSITION) or any(fit != 1 for fit in one.fits):
            return False
        on_page = [other.address for other in chosen if other.address.kind != "key"]
        if one.address.kind != "key" and on_page and not self._finds_same_field(one.address, on_page[0]):
            return False
        if one.address.kind not in ("at", "key") and one.price > _LABEL:
            return False
        if one.address.first and not chosen[0].address.first:  # without the field, the next text would be the first
            return False
        if one.address.separator and not chosen[0].address.separator:  # it would also take what heads a group
            return False
        is_new_kind = all(one.address.kind != other.address.kind for other in chosen)
        is_independent = not any(_break_together(one.address, other.address) for other in chosen)
        return is_independent and (is_new_kind or len(chosen) < 2)

    def _finds_same_field(self, address: Address, chosen: Address) -> bool:
        """Tell whether the address would not give another field's value on a page that lacks this one."""
        record = self._given[0].places.record
        ours, theirs = (record.value_at(one, is_list=self._is_list).origin for one in (address, chosen))
        if ours is None or theirs is None or not (self._is_list or are_nested(ours, theirs)):
            return False
        if address.matching and ours != theirs:
            return False
        return chosen.kind == "at" or has_word_of(address.target, f"{self._name} {chosen.target}")

    def _search(self, most_tried: int) -> Iterator[TriedAddress]:
        """Try the cheapest proposals first, until no further one can come near the best."""
        order = count()
        waiting = [
            (cost, next(order), address, example)
            for example in self._given
            for cost, address in self._proposals(example)
        ]
        heapq.heapify(waiting)
        seen, tried, best = set[tuple[Address, Places]](), set[Address](), math.inf
        while waiting and len(seen) < most_tried:
            cost, _, address, example = heapq.heappop(waiting)
            if cost > (limit := max(best, min(best + _MARGIN, POSITION))):
                return
            if (address, example.places) in seen:
                continue
            seen.add((address, example.places))
            for price, variant in self._variants(address, example, limit - cost):
                if price <= limit - cost and variant not in tried and self._fit(variant, example):
                    tried.add(variant)
                    yield (candidate := self._scored(cost + price, variant))
                    best = min(best, candidate.cost)

    def _proposals(self, example: FieldExample) -> Iterator[Proposal]:
        return Proposer(example.places, self._name, example.values).addresses(example.items, is_list=self._is_list)

    def _variants(self, address: Address, example: FieldExample, spare: float) -> Iterator[Proposal]:
        """Yield the address, and if it gives more than the value, ways to narrow it that cost up to `spare` more."""
        if (
            self._is_list
            and not example.items[1:]
            and address.kind != "key"
            and not _ITEM.search(address.take or address.target)
        ):
            # What holds one item here may hold several elsewhere.
            yield -0.05, address._replace(separator=_SEPARATORS[0])
        record, wanted = example.places.record, example.items[0]
        is_single = address.kind == "after" and not (self._is_list or address.take)
        if is_single and record.reader.page.settings.prose.search(wanted):
            origin = record.value_at(address).origin
            if origin is not None and origin.matches(_BETWEEN_HEADINGS):  # elsewhere it may have several paragraphs
                yield -0.05, address._replace(all=True)
        yield 0, address
        if spare < 0.5 or (self._fit(address, example) == 1 and self._is_as_typed(address, example)):
            return
        items = list(islice(record.items_at(address, is_list=self._is_list), 20))
        if self._is_list and (stranger := _class_to_exclude(items, example.items)):
            if address.take:
                yield 0.3, address._replace(take=f"{address.take}:not(.{stranger})")
            elif address.kind == "at":
                yield 0.3, address._replace(target=f"{address.target}:not(.{stranger})")
        others = [value for value in example.values if letters(wanted) not in letters(value)]
        text = next((one.text for one in items if letters(wanted) in letters(one.text)), "")
        if not text:
            if address.kind != "key" and not address.anywhere:  # a part of it may be struck out
                yield 1, address._replace(anywhere=True)
            if address.kind == "after" and not self._is_list:
                yield 0.5, address._replace(all=True)
            return
        if address.kind == "after" and not self._is_list:
            yield from self._without_rivals(address, items, example)
        is_part = as_typed(text) != as_typed(wanted)
        if self._is_list and is_part:
            yield from ((1.2 + 0.1 * n, address._replace(separator=one)) for n, one in enumerate(_SEPARATORS))
            yield 1, address._replace(matching=_NUMBERING)
            yield 2, address._replace(separator=_SEPARATORS[0], matching=_NUMBERING)
        named = [(_PART_COSTS[name], one, name) for name, one in self._patterns.items() if name in _PART_COSTS]
        named = named if len(wanted) <= _LONGEST_FIGURE and any(map(str.isdigit, wanted)) else []
        is_element = is_part and any(place.is_whole and place.is_alone for place in example.places.of(wanted)[:1])
        made = patterns_for(wanted, text, others, is_element=is_element)
        own = ((cost + self._wording_cost(one.pattern), one, "") for cost, one in made)
        # A pattern cuts the value out of its text, or tells its text from others.
        patterns = (*named, *own) if is_part or (items[1:] and not self._is_list) else ()
        narrowed = [
            (cost + self._is_list + (address.kind == "key"), address._replace(matching=one, matching_name=name))
            for cost, one, name in patterns
        ]
        yield from narrowed
        for cost, one in () if self._is_list else [(0.0, address), *narrowed]:
            if cost + _FIRST > spare:
                continue
            # If the texts include another field's value, `first` would give that on a page that lacks this field.
            texts = [letters(item.text) for item in islice(record.items_at(one), 20)]
            if texts[1:] and not any(_holds(text, letters(other)) for text in texts for other in others):
                yield cost + _FIRST * (1 + is_element), one._replace(first=True)

    def _wording_cost(self, pattern: str) -> float:
        has_own_word = not self._own_words.isdisjoint(words_in(pattern))
        return _OWN_WORD * has_own_word - NAMED_BONUS * has_word_of(pattern, self._name)

    def _without_rivals(
        self, address: Address, items: Sequence[FoundText], example: FieldExample
    ) -> Iterator[Proposal]:
        """Yield the address without the part of the page that has its label again, for something else."""
        origins = [(letters(one.text) == letters(example.items[0]), one.origin) for one in items if one.origin]
        own, rivals = ([origin for is_own, origin in origins if is_own == side] for side in (True, False))
        if own and rivals:
            parts = Proposer(example.places, self._name).parts_apart(own[0], rivals)
            yield from ((0.5 * cost, address._replace(outside=name)) for cost, name in parts)

    def _scored(self, cost: float, address: Address) -> TriedAddress:
        price, fits = cost, [self._fit(address, example) for example in self._given]
        misses = sum(_MISS / 2 if fit is None else _MISS * (1 - fit) for fit in fits) * (1 if fits[1:] else 2)
        # A label with the field's name heads the whole list, though the examples may end with its first group.
        is_whole = address.kind == "after" and has_word_of(address.target, self._name)
        if is_whole and all((fit or 0) > _FIRST_ITEMS for fit in fits):
            misses = 0.1 * misses - 0.5 * self._is_list
        cost += misses
        cost += _LOOSE * any(not self._is_as_typed(address, example) for example in self._given)
        cost += _MARGIN * any(self._text(address, record) for record in self._lacking)
        found = [bool(self._text(address, record)) for record in self._others]
        return TriedAddress(cost + _blank_cost(found), address, fits, price, found)

    def _text(self, address: Address, record: Record) -> str:
        value = record.value_at(address, is_list=self._is_list)
        return "" if value.rival else value.text

    def _is_as_typed(self, address: Address, example: FieldExample) -> bool:
        text = self._text(address, example.places.record)
        return (
            self._is_list or letters(text) != letters(example.items[0]) or as_typed(text) == as_typed(example.items[0])
        )

    def _fit(self, address: Address, example: FieldExample) -> float | None:
        record = example.places.record
        if not self._is_list:
            text = self._text(address, record)
            return float(letters(text) == letters(example.items[0])) if text else None
        most = 20 * len(example.items) + 20
        found = [item.text for item in islice(record.items_at(address, is_list=True), most)]
        return _list_fit(found, example.items) if found else None


def record_cost(best: Sequence[TriedAddress]) -> float:
    """Return the cost of a record with these fields. One that is optional is no sign of a wrong selector."""
    is_record = [2 * sum(own) >= len(own) for own in zip(*(one.found for one in best), strict=True)]
    return sum(one.cost - _blank_cost(one.found) for one in best) / len(best) + _blank_cost(is_record)


def _blank_cost(found: Sequence[bool]) -> float:
    return POSITION * found.count(False) / len(found) if found else 0


def gives(text: str, items: Sequence[str], *, is_list: bool) -> bool:
    """Tell whether the text is the example. Of a list, the user may have given only the first items."""
    return letters(text).startswith(letters("".join(items))) if is_list else letters(text) == letters(items[0])


def _list_fit(found: Sequence[str], given: Sequence[str]) -> float:
    """Return 1 for the same items, nearly 1 if the user gave only the first, and 0 for another list."""
    ours, theirs = list(map(letters, found)), list(map(letters, given))
    if ours == theirs:
        return 1
    if ours[: len(theirs)] == theirs:
        return 0.9 - 0.0002 * len(ours)
    if "".join(ours) == "".join(theirs) and len(ours) > 1:
        return 0.8
    share = 2 * (Counter(ours) & Counter(theirs)).total() / (len(ours) + len(theirs))
    return 0.85 * share if share >= 0.6 else 0


def _holds(text: str, value: str) -> bool:
    return text == value or (len(value) >= _SHORT and value in text and len(text) < 6 * len(value))


def _class_to_exclude(found: Sequence[FoundText], given: Sequence[str]) -> str:
    """Return a class that only the one item has which the user left out, as the link `more` may."""
    wanted = set(map(letters, given))
    classes = [set((one.origin.attr("class") or "").split()) if one.origin else set() for one in found]
    extra = [own for one, own in zip(found, classes, strict=True) if letters(one.text) not in wanted]
    if len(extra) != 1:
        return ""
    own = extra[0].difference(*(one for one in classes if one is not extra[0]))
    return min(filter(_CLASS.fullmatch, own), default="")


def _first_fit(candidates: Sequence[TriedAddress], at: int) -> float:
    return next((fit for one in candidates if (fit := one.fits[at]) is not None), 0)


def _break_together(one: Address, other: Address) -> bool:
    """Tell whether two addresses would likely break together."""
    names, others = ({*_NAMES.findall(own.target if own.kind == "at" else own.take)} for own in (one, other))
    if one.kind != other.kind or one.kind == "key":
        return one.kind == other.kind or (one.kind != "at" and bool(names & others))
    if one.kind != "at":
        return bool(one.take) or not other.take or one.target != other.target
    return bool(names & others) or not names
