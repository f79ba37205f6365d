"""Take footnote marks off a text, and find what the page says that they mean."""

import re
from collections.abc import Container, Iterable

from wrapper.model.readings import LONGEST_FOOTNOTE
from wrapper.model.text import shortened

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ᵃᵇᶜᵈᵉᶠᵖʳ⁽⁾", "0123456789-+abcdefpr()")
_RAISED_SIGN = "[⁰¹²³⁴-⁹⁻⁺ᵃᵇᶜᵈᵉᶠᵖʳ⁽⁾]"
_RAISED_RUN = re.compile(f"(?<!{_RAISED_SIGN}){_RAISED_SIGN}++(?![a-z])|^[⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠ]+")
_RAISED_WORD = re.compile(rf"(?<!\S)(?:{_RAISED_RUN.pattern})\S*")
_SYMBOL = r"\*{1,4}|†{1,3}|‡{1,3}|[§¶※∥‖]"
_LAST = re.compile(
    rf"""(?: \^(?P<raised>(?:[(\[]?(?:\w{{1,3}}|{_SYMBOL}|\#)[)\]]?(?:,\ ?)?){{1,5}}+)
        | (?P<sure>{_SYMBOL}|\[(?:[a-z]|\d{{1,3}})\])
        | (?P<bracketed>\((?:[a-zA-Z]|(?P<flags>[a-z]{{2,3}})|\d\d?)\))
        | (?<=[\d%)])\ ?(?P<letter>[a-z]{{2,3}}|[a-zA-Z!\#]) )$""",
    re.X,
)
_FIRST = re.compile(rf"(?:\^(\w)\ |\^([a-z])(?=\d)|\^?({_SYMBOL})\ ?|\(([a-zA-Z])\)\ ?(?=[-$]?[\d.,]+%?$))(?=[^*†‡])")
_ONE_NUMBERED = re.compile(r"※ ?\d\d?|[(（]注\d\d?[)）]")
_NUMBERED = re.compile(rf"(?:{_ONE_NUMBERED.pattern})(?:[,，、]? ?(?:{_ONE_NUMBERED.pattern}))*(?: |$)")
_UNMARKED = re.compile(r"(?!\()[^^*†‡§¶※∥‖⁰¹²³⁴-⁹ᵃ-ᶿʳ]*(?:[0-9%]|[A-Za-z]{4})")
_BEFORE_ASIDE = re.compile(rf"(?<=[\d^])(?:{_SYMBOL})(?= ?[(\[][-−]?[\d.])")
_ONE_MARK = re.compile(rf"\w+|{_SYMBOL}|[!#]")
_BASE = re.compile(r"^\d$|(?:^|[^\d.,])10$")
_SQUARED = re.compile(r"(?<![^\W\d])(?:[khcdm]?m|ft|in|mi|yd|s|[кс]?м|كم)$")
_VARIABLE = re.compile(r"(?:^|[\s(])[A-Za-zΑ-ω] ?$")
_PRICE = re.compile(r"[$€£] ?[\d,]+")
_YEAR = re.compile(r"\b(?:19|20)\d\d ?$")
_UNITS = ("[m]", "[g]", "[l]", "[s]", "[t]", "[h]")
_LONGEST_ENDING = 40
_MOST_MARKS = 8

_NAME = r"[a-zA-Z]|\d{1,3}"
_OPENING = re.compile(
    rf"""(?:^|(?<=[\s.;,:])) (?:
        \^?[(\[]?({_SYMBOL})[)\]]? | \^[(\[]?({_NAME}|\#)[)\]]? | (?:^|(?<=[.;:]\ ))[(\[]({_NAME})[)\]]
        | (?:^|(?<=[.;,:]\ ))([a-zA-Z!\#])(?=\ ?[=:]\ ?[^\W\d]) | ^([a-z!\#]|\d\d?)[.)]?(?=\ \w)
    ) \ ?[=:–—]?\ ?""",
    re.X,
)
_LISTED = re.compile(r"(?:^|(?<=[;,] ))([a-z]) (?=[a-z]{3})|(?:^|(?<= ))\(([a-z])\) (?=\w)")


def with_carets(text: str) -> str:
    """`4¹` as `4^1`, which is how a `sup` element is read."""
    return text if text.isascii() else _RAISED_RUN.sub(lambda run: "^" + run[0].translate(_RAISED), text)


def without_leader(text: str) -> str:
    """Return a label without the row of dots that leads the eye to its figures."""
    bare = text.rstrip(". ")
    if not bare or text.count(".", len(bare)) <= len("..."):
        return text
    return bare + "." * (bare[-2:-1] == ".")  # `U.S.`


def could_have_marks(text: str) -> bool:
    """A quick test, whose answer does not depend on which digits the text has."""
    return not _UNMARKED.fullmatch(text)


def split_marks(text: str, explained: Container[str]) -> tuple[str, tuple[str, ...]]:
    """The text and its marks. A plain letter, or a number in brackets, is one only if a footnote explains it."""
    if text.isdecimal() or not could_have_marks(text):
        return text, ()
    bare, marks = with_carets(text), list[str]()
    while len(marks) < _MOST_MARKS and (found := _LAST.search(bare, max(0, len(bare) - _LONGEST_ENDING))):
        before, own = bare[: found.start()], list(found["letter"] or found["flags"] or _ONE_MARK.findall(found[0]))
        if not before.strip() or not _is_mark(found, before, all(mark in explained for mark in own), explained):
            break
        bare, marks = before.rstrip(" ,"), own + marks
    if found := _BEFORE_ASIDE.search(bare[:_LONGEST_ENDING]):
        bare, marks = bare[: found.start()].removesuffix("^") + bare[found.end() :], [found[0], *marks]
    if found := _NUMBERED.match(bare):
        return (bare[found.end() :], (*_ONE_NUMBERED.findall(found[0]), *marks)) if bare[found.end() :] else (text, ())
    if found := _FIRST.match(bare):
        bare, marks = bare[found.end() :], [found[found.lastindex or 0], *marks]
    return (bare, tuple(marks)) if marks else (text, ())


def _is_mark(found: re.Match[str], before: str, is_explained: bool, explained: Container[str]) -> bool:
    if not any(map(str.isalnum, before)):  # `$(1)` is an amount
        return before.strip() == ":" or (not (found["bracketed"] or found["letter"]) and before[-1] in "-–—")
    if not is_explained and _VARIABLE.search(before[-4:]):  # `R^2`, `A*`
        return False
    if found["raised"]:
        if before.count("(") > before.count(")"):  # `(4 km^2)`
            return False
        if not found["raised"].isdecimal():
            return True
        is_cents = len(found["raised"]) == 2 and _PRICE.fullmatch(before)  # `$19^99`
        return is_explained if is_cents or _BASE.search(before[-8:]) else not _SQUARED.search(before[-8:])
    if found["bracketed"]:
        is_number = not any(map(str.isalpha, before))
        if found[0][1].isdigit():  # `12 (3)` is two numbers
            is_attached = is_explained and not (is_number and before.endswith(" "))
            return is_attached or found[0] in explained or (not is_number and _YEAR.search(before) is not None)
        return (
            (is_explained or (is_number and found[0].islower())) if not found["flags"] else is_explained and is_number
        )
    is_unit = found[0] in _UNITS and before.endswith(" ") and before[-2].isalpha()  # `Length [m]`
    return (bool(found["sure"]) and not is_unit) or is_explained


def footnotes_in(lines: Iterable[str]) -> dict[str, str]:
    """By mark. A line may explain several, as `* p < 0.05, ** p < 0.01` does."""
    footnotes: dict[str, str] = {}
    for line in map(_with_raised_openings, lines):
        openings = list(_OPENING.finditer(line))
        listed = list(_LISTED.finditer(line))
        openings = listed if len(listed) > max(1, len(openings)) and len(line) < 60 * len(listed) else openings
        for opening, following in zip(openings, [*openings[1:], None], strict=False):
            if text := line[opening.end() : following.start() if following else None].strip(" ,;"):
                text = shortened(text, LONGEST_FOOTNOTE)
                footnotes.setdefault(mark := opening[opening.lastindex or 0], text)
                if opening[0].startswith("("):  # as it is written too, since `12 (1)` then has a mark
                    footnotes.setdefault(f"({mark})", text)
    return footnotes


def _with_raised_openings(line: str) -> str:
    """The `²` of `km²` stays as it is."""
    return _RAISED_WORD.sub(lambda word: with_carets(word[0]), line.replace("\n", " "))
