"""The example values that a user gives: in Python, as options, or in a CSV file."""

from collections.abc import Mapping, Sequence

from wrapper.errors import OptionError, counted
from wrapper.model.text import folded

ExampleRecord = Mapping[str, str | Sequence[str] | None]
Examples = Sequence[ExampleRecord | Sequence[ExampleRecord] | None]


class Given:
    """The examples, checked. A value is a list of texts, which is empty where the record lacks the field."""

    def __init__(self, examples: Examples | ExampleRecord, pages: int) -> None:
        entries = [examples] if isinstance(examples, Mapping) else examples
        if not isinstance(entries, list | tuple):
            raise OptionError("examples is a list with an entry for each of the first pages")
        if len(entries) > pages:
            raise OptionError(
                f"there are {len(entries)} examples for {counted(pages, 'page')}; "
                "the records of one page go in a list of their own"
            )
        self.has_many = any(isinstance(entry, list | tuple) and entry for entry in entries)
        """A page holds many records."""
        self.lists: set[str] = set()
        self._names: dict[str, str] = {}
        self.pages = [
            [self._record(record) for record in (entry if isinstance(entry, list | tuple) else [entry]) if record]
            for entry in (*entries, *[None] * (pages - len(entries)))
        ]
        self.names = list(self._names.values())
        self.check_filled()

    def check_filled(self) -> None:
        filled = {name for page in self.pages for record in page for name, items in record.items() if items}
        if blank := [name for name in self.names if name not in filled]:
            raise OptionError(f"no example gives a value for '{blank[0]}'")
        if not filled:
            raise OptionError("the examples hold no value")

    def _record(self, record: object) -> dict[str, list[str]]:
        if not isinstance(record, Mapping) or not all(isinstance(name, str) and name.strip() for name in record):
            raise OptionError("an example maps the name of each field to its value, as in {'price': '$42'}")
        values = {}
        for written, value in record.items():
            name = self._names.setdefault(folded(written), " ".join(written.split()))
            items = value if isinstance(value, list | tuple) else [] if value is None else [value]
            if not all(isinstance(item, str | int | float) for item in items):
                raise OptionError(f"the example of '{name}' is neither a text nor a list of texts")
            self.lists |= {name} if items is value else set()
            values[name] = [text for item in items if (text := str(item).strip())]
        return values
