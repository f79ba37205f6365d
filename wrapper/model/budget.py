"""What a page may still use of its limits."""

from wrapper.errors import past_limit
from wrapper.settings import Settings


class Budget:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._cells = self._characters = 0

    def spend_cells(self, cells: int) -> None:
        """Charge the slots of a grid."""
        self._cells += cells
        check_cells(self._cells, "the number of cells on the page", self._settings)

    def spend_characters(self, characters: int) -> None:
        """Charge shaped text."""
        self.check_characters(characters)
        self._characters += characters

    def check_characters(self, characters: int) -> None:
        if self._characters + characters > (limit := self._settings.max_output_characters):
            raise past_limit("the number of characters in the page's tables", "max_output_characters", limit)


def check_cells(cells: int, what: str, settings: Settings) -> None:
    if cells > settings.max_cells:
        raise past_limit(what, "max_cells", settings.max_cells)
