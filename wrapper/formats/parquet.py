"""Write one table as Parquet, with its title, notes and source in the file's metadata."""

import json
from collections.abc import Sequence
from datetime import date
from typing import BinaryIO

from wrapper.extras import import_extra
from wrapper.formats.options import FormatOptions
from wrapper.names import unique_names
from wrapper.table import Table

pyarrow = import_extra("pyarrow", "parquet")
parquet = import_extra("pyarrow.parquet", "parquet")

_TYPES = {str: pyarrow.string(), int: pyarrow.int64(), float: pyarrow.float64(), date: pyarrow.date32()}


def write_parquet(tables: Sequence[Table], stream: BinaryIO, options: FormatOptions) -> None:
    (table,) = tables
    arrays = [pyarrow.array(column.values, _TYPES[column.type]) for column in options.view(table).columns]
    about = {"title": table.title, "columns": table.columns, "notes": table.notes, "source": table.source}
    metadata = {"wrapper": json.dumps(about)}
    parquet.write_table(pyarrow.table(arrays, unique_names(table.columns), metadata=metadata), stream)
