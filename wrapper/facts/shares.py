"""Facts of the form "the share of these cells that are so", for every pair of a region and a property."""

from functools import lru_cache
from typing import Any, NamedTuple

from wrapper.facts import content
from wrapper.facts.registry import FACTS, Fact
from wrapper.model import cell as markup

REGIONS = {
    "": "the sampled cells",
    "top.": "the values of the first row that has two or more",
    "second.": "the values of the next such row",
    "left.": "the first values of the rows below the top one",
    "body.": "the other values of those rows",
    "lone.": "the values that are alone in their row",
}
PROPERTIES = {
    "th": (markup.HEADER, "are `th` cells"),
    "bold": (markup.BOLD, "are wholly bold"),
    "italic": (markup.ITALIC, "are wholly italic"),
    "linked": (markup.LINKED, "are wholly links"),
    "link": (markup.HAS_LINK, "hold a link"),
    "links": (markup.SEVERAL_LINKS, "hold three links or more"),
    "mostly_linked": (markup.MOSTLY_LINKED, "have half their text or more in links"),
    "image": (markup.HAS_IMAGE, "hold a picture"),
    "input": (markup.HAS_INPUT, "hold an `input`, `button` or `textarea`"),
    "select": (markup.HAS_SELECT, "hold a `select`"),
    "font": (markup.HAS_FONT, "hold `b`, `i`, `u`, `font`, `strong` or `em`"),
    "br": (markup.HAS_BR, "hold a `br`"),
    "ordered_list": (markup.HAS_ORDERED_LIST, "hold an `ol`"),
    "unordered_list": (markup.HAS_UNORDERED_LIST, "hold a `ul`"),
    "table": (markup.HAS_TABLE, "hold a table"),
    "heading": (markup.HAS_HEADING, "hold `h1` to `h6`"),
    "block": (markup.HAS_BLOCK, "hold a paragraph, `div` or list item"),
    "tag": (markup.HAS_ELEMENT, "hold any element"),
    "colspan": (markup.SPANS_COLUMNS, "span columns"),
    "rowspan": (markup.SPANS_ROWS, "span rows"),
    "stand_in": (markup.STAND_IN, "show only a picture's `alt` or a tick box"),
    "huge": (markup.HUGE, "hold over 60 elements, or tables within tables"),
    "filled": (content.FILLED, "have text"),
    "sign": (content.SIGN, "have text without letters or digits"),
    "digit": (content.HAS_DIGIT, "hold a digit"),
    "number": (content.NUMBER, "are a number other than a year"),
    "year": (content.YEAR, "are a year, a decade or a season"),
    "date": (content.DATED, "hold a year or a date"),
    "leading_digit": (content.STARTS_WITH_DIGIT, "start with a digit"),
    "fraction": (content.FRACTION, "are a number with a point"),
    "final_colon": (content.ENDS_WITH_COLON, "end with a colon"),
    "final_comma": (content.ENDS_WITH_COMMA, "end with a comma"),
    "final_stop": (content.ENDS_WITH_STOP, "end as a sentence does"),
    "colon": (content.HAS_COLON, "hold a colon between words"),
    "comma": (content.HAS_COMMA, "hold a comma or a semicolon"),
    "parentheses": (content.HAS_PARENTHESES, "hold a pair of parentheses"),
    "lines": (content.SEVERAL_LINES, "have several lines"),
    "words": (content.SEVERAL_WORDS, "have several words"),
    "long": (content.LONG, "have over 60 characters"),
    "tiny": (content.TINY, "have one to three characters"),
    "capitals": (content.CAPITALS, "are in capitals"),
    "attribute_word": (content.ATTRIBUTE_WORD, "are short and hold a word such as name, price or weight"),
    "dimension_word": (content.DIMENSION_WORD, "are short and hold a word such as May, total or female"),
    "action_word": (content.ACTION_WORD, "are short and hold a word such as home, next or search"),
    "tick": (content.TICK, "are a tick or a cross"),
}

SHARE_POSITIONS = {
    f"{region}{name}_share": row * content.ALL_MARK_COUNT + bit.bit_length() - 1
    for row, region in enumerate(REGIONS)
    for name, (bit, _) in PROPERTIES.items()
}
"""Where each share stands in a tally's counts."""


class Tally(NamedTuple):
    counts: bytes
    """For each region and each bit, how many of the region's cells have it."""
    sizes: list[int]


def tally(*regions: list[int]) -> Tally:
    """Count the marks of up to 255 cells a region. One sum counts all the bits, each in a byte of its own."""
    counts = [sum(map(_one_byte_a_bit, marks)).to_bytes(content.ALL_MARK_COUNT, "little") for marks in regions]
    return Tally(b"".join(counts), [len(marks) or 1 for marks in regions])


@lru_cache(maxsize=1 << 14)
def _one_byte_a_bit(marks: int) -> int:
    return int("0".join(f"{marks:b}"), 16)


def _declare(region: str, name: str) -> None:
    position = SHARE_POSITIONS[qualified := f"{region}{name}_share"]
    meaning = f"The share of {REGIONS[region]} that {PROPERTIES[name][1]}."
    size = position // content.ALL_MARK_COUNT

    def read(evidence: Any, _: object) -> float:
        counted: Tally = evidence.table.sample.tally
        return counted.counts[position] / counted.sizes[size]

    FACTS[qualified] = Fact(qualified, "number", "table", meaning, read)


for _region in REGIONS:
    for _name in PROPERTIES:
        _declare(_region, _name)
