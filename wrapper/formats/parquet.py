"""Write one table as Parquet, with its title, notes, units and source in the file's metadata."""

from collections.abc import Sequence
from typing import BinaryIO

from wrapper.extras import import_extra
from wrapper.formats.catalogue import FormatOptions
from wrapper.values.frames import arrow_table
from wrapper.values.view import View

parquet = import_extra("pyarrow.parquet", "parquet")


def write_parquet(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    (view,) = views
    parquet.write_table(arrow_table(view), stream)
