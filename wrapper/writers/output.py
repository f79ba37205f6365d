"""Where tables are written, and how."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from wrapper.errors import OptionError
from wrapper.table import Table
from wrapper.writers.files import replacing


@dataclass(frozen=True)
class Output:
    target: Path | None = None
    """None is standard output."""
    split: bool = False
    annotate: bool = False

    def write(self, tables: Sequence[Table]) -> None:
        from wrapper.writers.xml import write_one_xml, write_xml

        if self.target is None:
            if self.split and len(tables) > 1:
                raise OptionError(f"--split gives {len(tables)} documents, so it needs -o")
            if self.split and tables:
                write_one_xml(tables[0], sys.stdout.buffer, annotate=self.annotate)
            elif not self.split:
                write_xml(tables, sys.stdout.buffer, annotate=self.annotate)
        elif self.split:
            with replacing([numbered(self.target, number) for number in range(1, len(tables) + 1)]) as drafts:
                for draft, table in zip(drafts, tables, strict=True):
                    with draft.open("wb") as stream:
                        write_one_xml(table, stream, annotate=self.annotate)
        else:
            with replacing([self.target]) as (draft,), draft.open("wb") as stream:
                write_xml(tables, stream, annotate=self.annotate)


def numbered(target: Path, number: int) -> Path:
    return target.with_name(f"{target.stem}-{number}{target.suffix}")
