"""Which of a page's tables were asked for, by the caller or by the rules."""

from wrapper.choosing.choice import Choice, TableNumbers
from wrapper.choosing.expectations import check_expected, keep_best_matches
from wrapper.choosing.extraction import Extraction, PageDoubt, choose
from wrapper.choosing.repairs import HeaderRows, repaired

__all__ = [
    "Choice",
    "Extraction",
    "HeaderRows",
    "PageDoubt",
    "TableNumbers",
    "check_expected",
    "choose",
    "keep_best_matches",
    "repaired",
]
