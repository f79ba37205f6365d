"""Whether brackets around a number are a minus sign, as in accounts, or only set it aside."""

import re
from collections.abc import Iterable, Sequence

from wrapper.lazy import lazy
from wrapper.model.columns import OriginalColumn
from wrapper.model.text import is_found
from wrapper.values.dates import YEAR_INSIDE, is_year
from wrapper.values.parsing import ParsedColumn
from wrapper.values.statements import ScaleStatement
from wrapper.values.words import Searches, Words

_LABELS_READ = 50
_EMPTY = re.compile(r"\( ?\)")
_GROUPED = re.compile(r"[1-9],\d{3}")


class Brackets:
    def __init__(
        self,
        columns: Sequence[OriginalColumn],
        parsed: Sequence[ParsedColumn],
        words: Words,
        notes: Sequence[str],
        scales: Sequence[ScaleStatement],
        part_labels: re.Pattern[str],
    ) -> None:
        self._columns, self._parsed = columns, parsed
        self._labels, self._part_labels = columns[0].texts, part_labels
        self._words = words
        self._has_phrase = Searches(words)
        self._is_scaled, self._stated_units = bool(scales), {one.unit for one in scales}

        def on_brackets(texts: Iterable[str]) -> list[str]:
            return [text for text in texts if _EMPTY.match(text) or words.has("bracket_words", text)]

        explaining = on_brackets(notes)
        self._are_explained = bool(explaining) and not any(words.has("negative_words", note) for note in explaining)
        """A note says that they mean something else, such as that a value is uncertain."""
        said = on_brackets(sentence for note in explaining for sentence in note.split(". "))
        self.are_uncertain = self._are_explained and any(words.has("uncertain_words", one) for one in said)
        """It says just that, which holds even beside a currency."""
        self._amounts = [
            [one.amounts["value"] for one in column.sample.values() if "value" in one.amounts] for column in parsed
        ]
        self._is_aside_row: dict[int, bool] = {}

    def mean_minus(self, row: int, column: int) -> bool:
        amount = self._parsed[column].amount(self._columns[column].texts[row])
        assert amount
        signs = self._signs[column]
        if (self._are_explained and (self.are_uncertain or "accounting" not in signs)) or "hollow" in self._all_signs:
            return False
        if not amount.unit and is_year(amount.digits) and not self._holds_amounts[column]:
            return False
        has_minus = "minus" in signs and "accounting" not in signs and ("minus" in self._all_signs or bool(amount.unit))
        if self.is_aside_row(row) or has_minus or (column == 0 and not signs & {"", "accounting"}):
            return False
        if amount.unit == "%":
            is_beside_plain = "%" in self._plain_units[column] and (self._is_accounts or "accounting" in signs)
            return is_beside_plain or "accounting" in signs or self._is_change(row, column)
        if signs == {"brackets"}:  # ranks and numbers of reviews stand beside prices too
            is_one_of_several = len(self._labels) == 1 and self._signs.count({"brackets"}) > 1
            is_one_of_several = is_one_of_several and _GROUPED.search(amount.digits) is not None
            is_sum = self._is_scaled or is_one_of_several or self._is_named(self._columns[column].title)
            return self._is_plain_accounts and is_sum
        return self._is_accounts or "accounting" in signs or "minus" not in self._all_signs

    @lazy
    def _holds_amounts(self) -> list[bool]:
        """For each column, whether `(1999)` in it is an amount rather than a year."""
        return [
            bool(self._is_scaled or YEAR_INSIDE.search(column.title))
            and not all(is_year(one.digits) for one in amounts[:_LABELS_READ])
            for column, amounts in zip(self._columns, self._amounts, strict=True)
        ]

    def are_sure(self, column: int) -> bool:
        """Whether anything speaks of accounts but the brackets themselves."""
        is_grouped = any(_GROUPED.search(one.digits) for one in self._amounts[column])
        names = [self._columns[column].title, *self._labels[:_LABELS_READ]]
        return self._is_accounts or is_grouped or any(map(self._is_named, names))

    @lazy
    def are_sure_anywhere(self) -> bool:
        return any(map(self.are_sure, range(len(self._columns))))

    def _is_named(self, text: str) -> bool:
        """It speaks of money or of a change."""
        return self._has_phrase["money_labels", text] or self._has_phrase["change_labels", text]

    def is_aside_row(self, row: int) -> bool:
        """A row of standard errors: it is labelled so or not at all, and all of it is in brackets."""
        if row not in self._is_aside_row:
            is_named = row > 0 and self._has_phrase["aside_labels", self._labels[row]]
            may_be = is_named or (self._is_unlabelled(row) and not self._is_plain_accounts)
            is_bracketed = may_be and self._signs_of(row) <= {"brackets"}
            self._is_aside_row[row] = is_bracketed and (is_named or not self._labels_losses)
        return self._is_aside_row[row]

    def _is_unlabelled(self, row: int) -> bool:
        return row > 0 and self._labels[row] in ("", self._labels[row - 1])

    def _signs_of(self, row: int) -> set[str]:
        pairs = zip(self._parsed[1:], self._columns[1:], strict=True)
        return {one.sign for parsed, column in pairs if (one := parsed.amount(column.texts[row]))}

    @lazy
    def _labels_losses(self) -> bool:
        """Brackets are its only sign, and stand mostly in rows with a label: those without are subtotals."""
        if "minus" in self._all_signs:
            return False
        rows = [row for row in range(len(self._labels)) if "brackets" in self._signs_of(row)]
        unlabelled = sum(map(self._is_unlabelled, rows))
        labelled = len(rows) - unlabelled
        if labelled == unlabelled > 0:
            return any(self._words.has("money_labels", label) for label in self._labels)
        return labelled > unlabelled

    def _is_change(self, row: int, column: int) -> bool:
        names = (self._columns[column].title, self._labels[row])
        return any(self._has_phrase["change_labels", text] for text in names)

    @lazy
    def _signs(self) -> list[set[str]]:
        return [{one.sign for one in column} for column in self._amounts]

    @lazy
    def _all_signs(self) -> set[str]:
        """A change in percent or a ratio may have a minus where the sums beside it have brackets."""
        amounts = [
            one._replace(unit="%") if self._has_phrase["percent_labels", column.path[-1]] else one
            for column, own in zip(self._columns, self._amounts, strict=True)
            for one in own
        ]
        units = {one.unit for one in amounts if one.unit}
        is_money = self._is_scaled and any(map(self._words.is_currency, units | self._stated_units))
        others = {unit for unit in units if is_money and not self._words.is_currency(unit)}
        if "%" in units and any(self._has_phrase["money_labels", label] for label in self._labels[:_LABELS_READ]):
            others.add("%")
        if any(one.sign == "minus" and one.unit in others for one in amounts) and self._sets_only_parts_aside:
            others.clear()
        return {one.sign for one in amounts if one.sign != "minus" or one.unit not in others}

    @lazy
    def _sets_only_parts_aside(self) -> bool:
        """Its sums are in brackets just where they stand in rows such as `of which exports`."""
        are_parts = [is_found(self._part_labels, label) for label in self._labels]
        columns = zip(self._parsed[1:], self._columns[1:], self._signs[1:], strict=True)
        sums = (map(parsed.amount, column.texts) for parsed, column, signs in columns if "minus" not in signs)
        amounts = [(one, is_part) for own in sums for one, is_part in zip(own, are_parts, strict=True) if one]
        return any(are_parts) and all(
            (one.sign == "brackets") == is_part for one, is_part in amounts if one.unit != "%"
        )

    @lazy
    def _plain_units(self) -> list[set[str]]:
        return [{one.unit for one in column if not one.sign} for column in self._amounts]

    @lazy
    def _is_plain_accounts(self) -> bool:
        """Not even a percent has a minus sign, or else a unit stands beside brackets."""
        return self._is_accounts and ("accounting" in self._all_signs or not any("minus" in own for own in self._signs))

    @lazy
    def _is_accounts(self) -> bool:
        """It has a unit beside brackets, or else a currency or a scale and no minus signs."""
        has_currency = any(map(self._words.is_currency, set().union(*self._plain_units)))
        return "accounting" in self._all_signs or ((self._is_scaled or has_currency) and "minus" not in self._all_signs)
