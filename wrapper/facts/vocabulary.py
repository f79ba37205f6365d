"""Find the words of vocabulary.toml in short texts."""

import re
import tomllib
from functools import cache
from pathlib import Path

_STEM = 6
_STEMS = re.compile(rf"(\w{{1,{_STEM}}})\w*")


def word_classes(text: str) -> set[str]:
    """The lists that have a word of this text."""
    classes = _classes_by_stem()
    stems = _STEMS.findall(text.lower())
    if not text.isascii():  # scripts without spaces put the head of a compound last
        stems += [stem[-2:] for stem in stems if stem[-1] > "\u3000"]
    return {classes[stem] for stem in stems if stem in classes}


@cache
def _classes_by_stem() -> dict[str, str]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {word[:_STEM]: name for name, words in reversed(lists.items()) for word in words.split()}
