"""Which of a page's tables were asked for, by the caller or by the rules."""

from wrapper.choosing.choice import Choice, TableNumbers
from wrapper.choosing.expectations import check_expected, pass_over_runners_up

__all__ = ["Choice", "TableNumbers", "check_expected", "pass_over_runners_up"]
