"""The keys of a join: other names for one key, and what to say of those that find no partner."""

from collections.abc import Sequence
from difflib import get_close_matches

from wrapper.errors import counted
from wrapper.model.text import normalised, shortened

Key = tuple[str, ...]

_MOST_NAMED = 3
_MOST_TRIED, _MOST_COMPARED = 30, 2000
_LONGEST = 60


def aliases_in(setting: str) -> dict[str, str]:
    """Return the name that each alias stands for, from lines such as `Alby = Alby Farm = Albey`."""
    lines = ([normalised(name.strip()) for name in line.split(" = ")] for line in setting.splitlines())
    return {alias: name for name, *others in lines for alias in others}


def unmatched_remarks(left: Sequence[Key | None], right: Sequence[Key | None]) -> list[str]:
    """Return a sentence for each side that has keys without a partner, with the nearest such keys of the other."""
    ours, theirs = (dict.fromkeys(filter(None, side)) for side in (left, right))
    lone = [
        {_text(key).casefold(): _text(key) for key in one if key not in other}
        for one, other in ((ours, theirs), (theirs, ours))
    ]
    counts = (sum(key not in theirs for key in ours), sum(key not in ours for key in theirs))
    sides = zip(("left", "right"), counts, (ours, theirs), lone, lone[::-1], strict=True)
    return [
        f"{count:,} of {counted(len(keys), f'{side} key')} found no partner: {_examples(own, other)}"
        for side, count, keys, own, other in sides
        if count
    ]


def _examples(own: dict[str, str], other: dict[str, str]) -> str:
    """Those that nearly have a partner come first, since an alias would mend them."""
    candidates = list(other)[:_MOST_COMPARED]
    near = [(text, get_close_matches(key, candidates, 1)) for key, text in list(own.items())[:_MOST_TRIED]]
    near.sort(key=lambda pair: not pair[1])
    named = (
        f"'{text}'" + "".join(f" (nearest: '{other[one]}')" for one in found) for text, found in near[:_MOST_NAMED]
    )
    return ", ".join(named) + ", …" * (len(own) > _MOST_NAMED)


def _text(key: Key) -> str:
    return shortened(" | ".join(key), _LONGEST)
