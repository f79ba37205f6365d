"""Take the texts of a column apart, and tell its amounts from what only looks like them.

A text's shape has a 1 for each of its digits but 0. Most questions have the same answer for all texts of one shape, and
a long column has few shapes, so they are put to the shapes first.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Container, Set
from itertools import accumulate, compress, filterfalse, pairwise

from wrapper.lazy import lazy
from wrapper.model.columns import OriginalColumn
from wrapper.values.amounts import Amount, Written, take_apart
from wrapper.values.dates import could_be_date, is_month, is_year
from wrapper.values.marks import could_have_marks, split_marks, with_carets
from wrapper.values.notation import points_in, with_point
from wrapper.values.statements import is_only_measure
from wrapper.values.units import names_measured
from wrapper.values.words import Words

_ONES = bytes.maketrans(b"23456789", b"1" * 8)
_BARE_NUMBER = re.compile(r"-?[01][01.,]{0,40}(?<![.,])")
_FLAGGED = re.compile(r"[A-Zepr] -?[01][01.,]{0,40}")
_COMPARED = re.compile(r"([-−]?\d+(?:[.,]\d+(?: ?± ?[\d.,]+)?| ?± ?[\d.,]+)) ?([a-h]{1,4}|[A-H]{1,4})")
_LEADING = re.compile(r"(\d+)[.,]?(\d*).*")
_MILLIONS = re.compile(r"\d[\d.,]*m")
_RACE = re.compile(r"[\d,]*00m")
_OPENING = re.compile(r"([%％\u2e80-\ud7af]{1,5}) [△▲-]?[\d,.]+")
_TRAILING_PLUS, _TRAILING_MINUS = (re.compile(rf"[01.,' ]+[.,][01]{{2}} ?[{sign}](?! ?[01])") for sign in "+-")
_CREDIT, _DEBIT = re.compile(r"[\d ][Cc][Rr]\.?$"), re.compile(r"[\d ][Dd][Rr]\.?$")
_RUPEES = re.compile(r"^[^A-Za-z$€£]*\d|[₹৳]|Rs|Tk|INR|BDT|[NP][PK]R")
_NAME_END = re.compile(r" (?:\(.*|\d{4})$")
_MONTH = re.compile(r"(?:19|20)\d\d\.(?:0[1-9]|1[0-2])")
_LETTERED = re.compile(r"[01]{1,4} ?[A-Z]")
_SPACED_LETTER = re.compile(r"[-−+]?[01][01.,]{0,12}\s[A-Za-z]")
_SPACED = re.compile(r"[01]{1,3}(?: [01]{3})+")
_TWO_NUMBERS = re.compile(r"[01]+ (?:[01]{1,2}|[01]{4,})")
_RAISED_CENTS = re.compile(r"(\d{1,6})[.,]?\^(\d\d)")
_LONG_CODE = re.compile(r"\d{7,}|\d{3} \d{3} \d{3}")
_ROUND_COUNT = re.compile(r"\d{3} \d{3} \d00")
_DIGITS = re.compile(r"[01 ]+")
_BARE_BOUND = re.compile(r"\D+10|10[+ ]\D*")
_RANK = re.compile(r"1[01]{0,3}\.")
_PADDED = re.compile(r"0[01]+")
_LISTED = re.compile(r"[01]{1,3}(?:([.,])[01]{1,2}\1[01.,]*[01])")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+")
_VERSION = re.compile(r"(\d{1,3})\.(\d\d?)")
_CODE = re.compile(r"[\d.]+")
_IP_ADDRESS = re.compile(r"(?:10|1\d\d|2[0-4]\d|25[0-5])(?:\.(?:1\d\d|2[0-4]\d|25[0-5])){3}")


class ParsedColumn:
    """The distinct texts of a column. `explained` has the marks of the footnotes; with None, no text has one."""

    def __init__(
        self,
        column: OriginalColumn,
        words: Words,
        missing: Set[str],
        explained: Container[str] | None,
        *,
        may_hold_amounts: bool,
    ) -> None:
        self._column, self._words, self._missing, self._explained = column, words, missing, explained
        self._may_hold_amounts = may_hold_amounts
        self.texts = dict.fromkeys(column.texts)
        self.absent = self.texts.keys() & missing
        self._present = [text for text in self.texts if text not in missing] if self.absent else list(self.texts)
        shapes = "\0".join(self._present).encode(errors="replace").translate(_ONES).decode().split("\0")
        self._shapes = shapes if len(shapes) == len(self._present) else self._present  # a text may hold a NUL
        self._shape_counts = Counter(self._shapes)
        self.is_plain = (
            may_hold_amounts and bool(self._present) and all(map(_BARE_NUMBER.fullmatch, self._shape_counts))
        )
        """It holds only bare numbers, and missing values."""

    def of_shapes(self, test: Callable[[str], object]) -> list[str]:
        """Return the texts whose shapes pass the test."""
        passing = set(filter(test, self._shape_counts))
        return list(compress(self._present, map(passing.__contains__, self._shapes))) if passing else []

    def _count(self, test: Callable[[str], object]) -> int:
        return sum([count for shape, count in self._shape_counts.items() if test(shape)])

    def has_shape(self, test: Callable[[str], object]) -> bool:
        return any(map(test, self._shape_counts))

    @lazy
    def firsts(self) -> list[str]:
        """The first text of each shape."""
        # The shapes were counted in the order in which they first stand, so each search goes on from the last.
        places = accumulate(self._shape_counts, lambda start, shape: self._shapes.index(shape, start), initial=0)
        return [self._present[at] for at in places][1:] if self._present else []

    @lazy
    def marked(self) -> dict[str, tuple[str, tuple[str, ...]]]:
        """The texts that have footnote marks, each without them, and those."""
        if self._explained is None or self.is_plain or self._with_cents:
            return {}
        split = ((text, split_marks(text, self._explained)) for text in self.of_shapes(could_have_marks))
        marked = {text: one for text, one in split if one[1]}
        # Among bare numbers, `E 76.6` has a flag. Elsewhere it is a name, as `A 380` is.
        flagged = self.of_shapes(_FLAGGED.fullmatch)
        if flagged and self._count(_BARE_NUMBER.fullmatch) >= max(1, sum(text[0].isupper() for text in flagged)):
            marked |= {text: (text[2:], (text[0],)) for text in flagged if not self._words.is_currency(text[0])}
        if len(self._present) > 2 and all(map(_RANK.fullmatch, self._shape_counts)):
            return {text: (text[:-1], ()) for text in self._present}
        marked |= _with_letters(self.of_shapes(_COMPARED.fullmatch), len(self._present))
        if self.opening:
            marked[self._present[0]] = self._present[0][len(self.opening) :].lstrip(), ()
        return marked

    @lazy
    def _with_cents(self) -> dict[str, Written]:
        """Under a title such as `Price`, the raised digits of `12^99` are cents, unless a footnote has them."""
        if not all(_RAISED_CENTS.fullmatch(with_carets(shape)) for shape in self._shape_counts):
            return {}
        digits = {text: _RAISED_CENTS.sub(r"\1\2", with_carets(text)) for text in self._present}
        if not self._is_of_money or any(one[-2:] in (self._explained or ()) for one in digits.values()):
            return {}
        return {text: Written({"value": Amount(str(int(one)), power=-2)}) for text, one in digits.items()}

    @property
    def _is_of_money(self) -> bool:
        title, words = self._column.path[-1], self._words
        return (
            words.has("money_labels", title) or words.has("price_titles", title) or bool(words.currency.search(title))
        )

    @lazy
    def opening(self) -> str:
        """The unit or scale over the first number, in its cell, which holds for the column: `百万円 3,400`."""
        first = self._present[0] if self._present and not self.is_plain else ""
        found = _OPENING.fullmatch(first) if not first.isascii() else None
        return found[1] if found and is_only_measure(found[1], self._words) else ""

    def bare(self, text: str) -> str:
        """Return a text without its marks."""
        return self.marked[text][0] if text in self.marked else text

    @lazy
    def written(self) -> dict[str, Written]:
        """The texts that are written as amounts."""
        if not self._may_hold_amounts:
            return {}
        if self._with_cents:
            return self._with_cents
        words, texts = self._words, self._present
        if len(self._shape_counts) * 2 < len(texts):
            # Whether `1/2` or `(2031)` is part of an amount depends on its digits.
            shaped = self.of_shapes(lambda shape: "/" in shape or could_have_marks(shape) or take_apart(shape, words))
            likely = {*self.marked, *shaped}
            texts = [text for text in texts if text in likely]
        absent = {text for text, (bare, _) in self.marked.items() if bare in self._missing}
        found = {text: one for text in texts if text not in absent and (one := take_apart(self.bare(text), words))}
        found = self._without_credits(self._with_millions(found | self._with_spaced_letters(found) | self._with_plus()))
        return self._without_lettered(_vouched_for(found, len(self._present) - len(absent), words.locale or ""))

    def _with_spaced_letters(self, found: dict[str, Written]) -> dict[str, Written]:
        """`315.00 K` beside `1.20 M` or `2 million` is no temperature."""
        if not (texts := self.of_shapes(_SPACED_LETTER.fullmatch)):
            return {}
        letters = {text[-1] for text in texts}
        amounts = (amount for one in found.values() for amount in one.amounts.values() if not amount.is_tentative)
        are_scales = len(letters) > 1 or any(amount.scale > 1 and not amount.unit for amount in amounts)
        has_bytes = any(text[-1] == "B" and text[:-2].isdecimal() for text in texts)
        if not are_scales or has_bytes or not letters <= self._words.scale_letters.keys():
            return {}
        return {text: one for text in texts if (one := take_apart(text[:-2] + text[-1], self._words))}

    def _with_plus(self) -> dict[str, Written]:
        """`2.410,55+` beside `850,00-` is a credit, and no bound."""
        credits = self.of_shapes(_TRAILING_PLUS.fullmatch) if self.has_shape(_TRAILING_MINUS.match) else []
        return {text: one for text in credits if (one := take_apart(text[:-1].rstrip(), self._words))}

    def _without_lettered(self, found: dict[str, Written]) -> dict[str, Written]:
        """`5A` beside `6B` or `7` is a class or a route, unless other amounts of the column have units."""
        lettered = set(self.of_shapes(_LETTERED.fullmatch))
        lettered -= {text for text in lettered & found.keys() if found[text].amounts["value"].scale > 1}
        is_column = lettered <= found.keys() and 2 * len(lettered) >= len(self._present)
        if not lettered or is_column or names_measured(self._column.path[-1], self._words):
            return found
        others = {text: one for text, one in found.items() if text not in lettered}
        has_units = any(amount.unit or amount.scale > 1 for one in others.values() for amount in one.amounts.values())
        return found if has_units or 3 * len(lettered & found.keys()) > 2 * len(self._present) else others

    def _with_millions(self, found: dict[str, Written]) -> dict[str, Written]:
        """Under a title such as `Viewers`, `6.8m` is no length."""
        millions = list(filter(_MILLIONS.fullmatch, found))
        title = _NAME_END.sub("", self._column.path[-1])
        if not millions or self._words.has("prepositions", title) or not self._words.ends_with("million_labels", title):
            return found
        return found | {text: _in_millions(found[text], is_tentative=False) for text in millions}

    def _without_credits(self, found: dict[str, Written]) -> dict[str, Written]:
        """`Cr` is a crore only after rupees, and in a column that is no account's."""
        debits = self.of_shapes(_DEBIT.search)
        if not (marked := {*filter(_CREDIT.search, found), *debits}):
            return found
        is_account = debits or self._words.has("balance_titles", self._column.title)
        are_crores = not is_account and all(map(_RUPEES.search, marked))
        return found if are_crores else {text: one for text, one in found.items() if text not in marked}

    @lazy
    def sample(self) -> dict[str, Written]:
        """The same, but of bare numbers only the first of each shape."""
        if not self.is_plain:
            return self.written
        return {text: one for text in self.firsts if (one := take_apart(text, self._words))}

    @property
    def amounts(self) -> Collection[str]:
        return self._present if self.is_plain else self.written.keys()

    def amount(self, text: str) -> Amount | None:
        """Return the number that one of the texts is, if it is a single one."""
        written = take_apart(text, self._words) if self.is_plain else self.written.get(text)
        return written.amounts.get("value") if written else None

    def digits(self, point: str) -> list[str]:
        """Return each of the bare numbers as `-1234.5`, and nothing for a missing one."""
        texts = self._column.texts
        if self.absent - {""}:
            texts = ["" if text in self.absent else text for text in texts]
        joined = "\0".join(texts).replace("," if point == "." else ".", "")
        return joined.replace(point, ".").split("\0")

    @lazy
    def points(self) -> Counter[str]:
        if self.is_plain:
            return points_in((shape.lstrip("-"), count) for shape, count in self._shape_counts.items())
        return points_in((amount.digits, 1) for one in self.written.values() for amount in one.amounts.values())

    @lazy
    def holds_codes(self) -> bool:
        title, words = self._column.path[-1], self._words
        if self.has_shape(_PADDED.fullmatch) and all(map(str.isdecimal, self._shape_counts)):  # ZIP codes
            return True
        numbers = self.of_shapes(_DIGITS.fullmatch) if words.has("code_titles", title) else []
        if numbers and all(map(_LONG_CODE.fullmatch, numbers)) and not _are_round_counts(numbers):
            return True
        if self._count(_TWO_NUMBERS.fullmatch) > self._count(_SPACED.fullmatch) > 0:  # `957 117` beside `131 25`
            return True
        if self._shape_counts["10s"] > 2 and self.has_shape(_BARE_BOUND.fullmatch):  # ages: `<20`, `20s`, `30s`
            return True
        lettered = self.of_shapes(_LETTERED.fullmatch)
        letters = {text[-1] for text in lettered} - self._words.scale_letters.keys()
        if 2 * len(lettered) > len(self._present) and len(letters) > 2:  # `5A` beside `5B` and `6C`
            return True
        are_labels = len(lettered) == len(self._present) > 1 and letters == {"A"}  # flats, seats and sizes
        if are_labels and not names_measured(title, words):
            sizes = sorted(int(text[:-1]) for text in lettered)
            step = 1 if " " in lettered[0] else 2
            is_run = len(sizes) + step > 3 and all(after - before <= step for before, after in pairwise(sizes))
            return is_run or words.has("code_titles", title)
        if self._present[1:] and all(map(_MONTH.fullmatch, self._present)) and not self._is_of_money:
            return True  # as a number, October would be `2031.1`
        # `6,4` beside `6,31,24` is a list, and `2.1` beside `2.1.3` a section.
        if 5 * self._count(_is_list) > self._count(_has_separator):
            return True
        # Plain amounts are many, and their shapes mostly show that they are none.
        if (
            self.is_plain
            and not words.has("version_titles", title)
            and not all(map(_CODE.fullmatch, self._shape_counts))
        ):
            return False
        return _are_codes(self.amounts, title, words)


def _with_letters(texts: list[str], count: int) -> dict[str, tuple[str, tuple[str, ...]]]:
    """Take off the letters by which papers group the means that do not differ: `4.1a`, `3.8ab`, `3.2b`."""
    found = {text: (one[1], one[2]) for text in texts if (one := _COMPARED.fullmatch(text))}
    groups = {letters.lower() for _, letters in found.values()}
    are_groups = all(one in "abcdefgh" for one in groups) and {"a", "b"} <= set("".join(groups))
    if not are_groups or len(found) < 2 or 2 * len(found) < count + (len(found) == 2):
        return {}
    # The letters follow the sizes, as those of versions such as `1.4b` and `2.0a` do not.
    sizes = {text: float(_LEADING.sub(r"\1.\2", bare.replace("−", "-"))) for text, (bare, _) in found.items()}
    order = [found[text][1].lower() for text in sorted(found, key=sizes.__getitem__)]
    is_ranked = order in (sorted(order), sorted(order, reverse=True)) and len(set(sizes.values())) >= len(groups)
    are_means = is_ranked or any(len(letters) > 1 or "±" in bare for bare, letters in found.values())
    return {text: (bare, (letters,)) for text, (bare, letters) in found.items()} if are_means else {}


def _are_round_counts(texts: list[str]) -> bool:
    """Counts of `Telephone lines` are mostly whole thousands, where a switchboard's number is at most in hundreds."""
    return all(map(_ROUND_COUNT.fullmatch, texts)) and 2 * sum(text.endswith("000") for text in texts) > len(texts)


def _has_separator(shape: str) -> bool:
    return not shape.isdecimal()


def _is_list(shape: str) -> bool:
    return _LISTED.fullmatch(shape) is not None and with_point(".").read(shape) is None and not could_be_date(shape)


def _are_codes(texts: Collection[str], title: str, words: Words) -> bool:
    """Tell addresses, versions and the numbers of sections: as numbers, 3.1 and 3.10 would be one."""
    if not (dotted := list(filterfalse(str.isdecimal, texts))):
        return False
    if words.has("version_titles", title):
        return any("." in text for text in dotted)
    if all(map(_IP_ADDRESS.fullmatch, dotted)):
        return True
    if not all(map(_VERSION.fullmatch, dotted)) or words.has("money_labels", title):
        return False
    versions = [text.split(".") for text in dotted]
    short = {major for major, minor in versions if len(minor) == 1}
    is_counted = all("10" <= minor < "40" for _, minor in versions if len(minor) == 2)
    are_twins = not {f"{text}0" for text in dotted}.isdisjoint(dotted) and _are_in_order(versions)
    return are_twins or (is_counted and any(major in short and minor[1:] == "0" for major, minor in versions))


def _are_in_order(versions: list[list[str]]) -> bool:
    numbers = [tuple(map(int, one)) for one in versions]
    return numbers in (sorted(numbers), sorted(numbers, reverse=True)) and all(
        one[1][0] != "0" or one[1] == "0" for one in versions
    )


def _in_millions(written: Written, *, is_tentative: bool = True) -> Written:
    """Read `1.2m` beside `340k` or under `Viewers`, where it is no length."""
    return Written({"value": written.amounts["value"]._replace(unit="", scale=10**6, is_tentative=is_tentative)})


def _vouched_for(column: dict[str, Written], count: int, locale: str) -> dict[str, Written]:
    """Leave out the tentative amounts that the column's `count` texts do not bear out.

    A word in lower case is a unit where most texts are amounts, and any other where most have it. A bare letter is a
    scale where the column has several, as `15K` beside `1.2M`; one alone may be kelvins or moles.
    """
    has_letters = any(one.is_tentative and one.scale > 1 for own in column.values() for one in own.amounts.values())
    if has_letters and not any(map(_RACE.fullmatch, column)):
        column = {text: _in_millions(one) if _MILLIONS.fullmatch(text) else one for text, one in column.items()}
    tentative = {text: a for text, one in column.items() for a in one.amounts.values() if a.is_tentative}
    if not tentative:
        return column
    units = Counter(amount.unit for amount in tentative.values())
    scales = {amount.scale for one in column.values() for amount in one.amounts.values() if not amount.unit}
    has_fraction = any(not amount.unit and not amount.digits.isdecimal() for amount in tentative.values())

    are_years = all(is_year(amount.digits) for amount in tentative.values())

    def is_vouched_for(text: str, amount: Amount) -> bool:
        if not (unit := amount.unit):
            is_clear = text.endswith("k") or (text.islower() and 2 * len(column) > count)  # not `1.4b` beside `1.4a`
            are_several = len(scales - {1}) > 1 or (1 in scales and amount.scale <= 10**6)  # not `2.0T` beside `3.2`
            return (has_fraction and (are_several or is_clear)) or scales == {1, 10**3, 10**6}
        is_word = unit == unit.lower() and (len(unit) > 2) != (unit > "\u2e80") and len(units) <= 2
        if _GROUPED.fullmatch(amount.digits) and unit < "\u2e80":  # no name starts so
            return True
        if are_years or not (units[unit] > max(1, count / 2) or (is_word and 2 * len(column) > count)):
            return False
        return len(amount.digits) > 2 or not is_month(unit, locale)

    return {text: one for text, one in column.items() if text not in tentative or is_vouched_for(text, tentative[text])}
