"""Whether brackets around a number are a minus sign, as in accounts, or only set it aside."""

from collections.abc import Mapping, Sequence

from wrapper.lazy import lazy
from wrapper.model.provenance import Texts
from wrapper.values.amounts import Written
from wrapper.values.periods import is_year
from wrapper.values.words import Words

_LABELS_READ = 50


class Brackets:
    def __init__(
        self, texts: Texts, written: Sequence[Mapping[str, Written]], words: Words, *, is_scaled: bool
    ) -> None:
        self._texts = texts
        self._words = words
        self._is_scaled = is_scaled
        self._amounts = [
            {text: one.amounts["value"] for text, one in column.items() if "value" in one.amounts} for column in written
        ]
        self._is_aside_row: dict[int, bool] = {}

    def mean_minus(self, row: int, column: int) -> bool:
        amount = self._amounts[column][self._texts.rows[row][column]]
        signs = self._signs[column]
        if is_year(amount.digits) and not amount.unit and not (self._is_accounts and signs == {"", "brackets"}):
            return False
        if column == 0 and not signs & {"", "accounting"}:
            return False
        if "accounting" in self._all_signs:
            return amount.unit != "%" or "" in signs or self._is_change(row, column) or not self._is_share(column)
        if "minus" in signs or self.is_aside_row(row):
            return False
        if amount.unit == "%":
            return self._is_change(row, column) or (self._is_accounts and "%" in self._plain_units[column])
        return self._is_accounts or ("" in signs and "minus" not in self._all_signs)

    def are_sure(self, column: int) -> bool:
        """Whether anything speaks of accounts but the brackets themselves."""
        is_dressed = any(not one.digits.isdecimal() for one in self._amounts[column].values())
        labels = "\n".join([self._texts.columns[column], *(row[0] for row in self._texts.rows[:_LABELS_READ])])
        is_named = any(self._words.phrases(name).search(labels) for name in ("money_labels", "change_labels"))
        return self._is_accounts or "accounting" in self._all_signs or is_dressed or is_named

    def is_aside_row(self, row: int) -> bool:
        """A row of standard errors: it has no label of its own, and all of it is in brackets."""
        if row not in self._is_aside_row:
            rows = self._texts.rows
            own = [amounts.get(text) for amounts, text in zip(self._amounts[1:], rows[row][1:], strict=True)]
            is_unlabelled = row > 0 and rows[row][0] in ("", rows[row - 1][0]) and not self._is_accounts
            self._is_aside_row[row] = is_unlabelled and all(one.sign == "brackets" for one in own if one)
        return self._is_aside_row[row]

    def _is_share(self, column: int) -> bool:
        """Its percents make a whole."""
        digits = [one.digits for one in self._amounts[column].values() if one.unit == "%"]
        return len(digits) > 1 and abs(sum(_roughly(one) for one in digits if one != "100") - 100) <= 2

    def _is_change(self, row: int, column: int) -> bool:
        changes = self._words.phrases("change_labels")
        return bool(changes.search(self._texts.columns[column]) or changes.search(self._texts.rows[row][0]))

    @lazy
    def _signs(self) -> list[set[str]]:
        return [{one.sign for one in column.values()} for column in self._amounts]

    @lazy
    def _all_signs(self) -> set[str]:
        return set().union(*self._signs)

    @lazy
    def _plain_units(self) -> list[set[str]]:
        return [{one.unit for one in column.values() if not one.sign} for column in self._amounts]

    @lazy
    def _is_accounts(self) -> bool:
        """It has a currency or a scale, and no minus signs."""
        has_currency = any(map(self._words.is_currency, set().union(*self._plain_units)))
        return (self._is_scaled or has_currency) and "minus" not in self._all_signs


def _roughly(digits: str) -> float:
    whole, _, fraction = digits.replace(",", ".").partition(".")
    return float(f"{whole or 0}.{fraction or 0}") if (whole + fraction).isdecimal() else 0
