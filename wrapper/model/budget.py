"""The limits on a page's cells and characters, and the count of how much of them it has used."""

from wrapper.errors import past_limit
from wrapper.settings import Settings

FEW_CELLS = 300_000
FEW_CHARACTERS = 50_000_000
"""Up to these sizes `max_growth` is not checked: such a result is quick to make, however small its input was."""


class Budget:
    """Counts the cells and characters made from one page, and raises `LimitError` when they pass a limit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._cells = self._written = self._characters = self._nested = 0

    def count_written(self, cells: int) -> None:
        """Count the cells that a grid's markup has. Call this before `spend_cells`, which compares the two counts."""
        self._written += cells

    def spend_cells(self, cells: int) -> None:
        """Count the slots of a grid against `max_cells` and `max_growth`."""
        self._cells += cells
        check_cells(self._cells, "the number of cells on the page", self._settings)
        if self._cells > FEW_CELLS:
            check_growth(self._cells, self._written, "spans and short rows multiply the page's cells", self._settings)

    def spend_characters(self, characters: int) -> None:
        """Count the text of a shaped table against `max_output_characters`."""
        self.check_characters(characters)
        self._characters += characters

    def spend_nested(self, characters: int) -> None:
        """Count the text of a nested table. It has a count of its own, since it is read before any table is shaped."""
        self._nested += characters
        check_text(self._nested, "the number of characters in the page's nested tables", self._settings)

    def check_characters(self, characters: int) -> None:
        check_text(self._characters + characters, "the number of characters in the page's tables", self._settings)


def check_text(characters: int, what: str, settings: Settings) -> None:
    if characters > settings.max_output_characters:
        raise past_limit(what, "max_output_characters", settings.max_output_characters)


def check_cells(cells: int, what: str, settings: Settings) -> None:
    if cells > settings.max_cells:
        raise past_limit(what, "max_cells", settings.max_cells)


def check_growth(made: int, given: int, how: str, settings: Settings) -> None:
    if made > settings.max_growth * max(1, given):
        raise past_limit(f"{how} from {given:,} to {made:,} or more, a factor that", "max_growth", settings.max_growth)
