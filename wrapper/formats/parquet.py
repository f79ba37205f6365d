"""Write one table as Parquet, with its title, notes, units and source in the file's metadata."""

from collections.abc import Sequence
from typing import BinaryIO

from wrapper.extras import import_extra
from wrapper.formats.options import FormatOptions
from wrapper.table import Table, about
from wrapper.values.frames import arrow_table

parquet = import_extra("pyarrow.parquet", "parquet")


def write_parquet(tables: Sequence[Table], stream: BinaryIO, options: FormatOptions) -> None:
    (table,) = tables
    parquet.write_table(arrow_table(options.view(table), about(table)), stream)
