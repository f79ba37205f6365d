"""Find the words of the rules' lists in short texts."""

import re
from collections.abc import Mapping

from wrapper.model.text import normalised
from wrapper.settings import single_words

_STEM = 6
_STEMS = re.compile(rf"(\w{{1,{_STEM}}})\w*")


class Vocabulary:
    def __init__(self, lists: Mapping[int, str]) -> None:
        """`lists` has the words for each mark. A stem that is in several lists belongs to the first."""
        self._marks = {
            word[:_STEM]: mark for mark in reversed(list(lists)) for word in single_words(lists[mark].lower())
        }

    def marks_in(self, text: str) -> int:
        stems = _STEMS.findall(normalised(text).lower())
        if not text.isascii():  # scripts without spaces put the head of a compound last
            stems += [stem[-2:] for stem in stems if stem[-1] > "\u3000"]
        marks = 0
        for stem in stems:
            marks |= self._marks.get(stem, 0)
        return marks
