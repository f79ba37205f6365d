"""A table's values for pandas and for Arrow."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from wrapper.extras import import_extra
from wrapper.names import unique_names
from wrapper.values.view import View

_PANDAS_TYPES = {str: str, int: "Int64", float: "float64", date: "datetime64[s]", bool: "bool"}
_ARROW_TYPES = {str: "string", int: "int64", float: "float64", date: "date32", bool: "bool"}


def pandas_frame(view: View, about: Mapping[str, object], *, levels: bool) -> Any:
    pandas, reader = import_extra("pandas", "pandas"), view.reader
    titles = reader.texts.columns
    series = (pandas.Series(one.values, dtype=_PANDAS_TYPES[one.type]) for one in view.columns)
    frame = pandas.DataFrame(dict(enumerate(series))).set_axis(titles, axis="columns")
    if levels:
        paths = [reader.path(at) for at in range(len(titles))]
        if labels := _padded([reader.label(row) for row in range(len(frame))]):
            names = [*[None] * (len(labels[0]) - 1), titles[0]]
            frame, paths = frame.iloc[:, 1:].set_axis(pandas.MultiIndex.from_tuples(labels, names=names)), paths[1:]
        if padded := _padded(paths):
            frame = frame.set_axis(pandas.MultiIndex.from_tuples(padded), axis="columns")
    frame.attrs.update(about)
    # pandas copies `attrs` at every step, so they hold nothing for single rows.
    if view.is_typed and (units := {title: own for at, title in enumerate(titles) if (own := view.of_column(at))}):
        frame.attrs["units"] = units
    return frame


def arrow_table(view: View, about: Mapping[str, object]) -> Any:
    pyarrow, titles = import_extra("pyarrow", "parquet"), view.texts.columns
    names = unique_names(titles)
    fields = [
        pyarrow.field(name, _ARROW_TYPES[one.type], metadata={k: str(v) for k, v in view.of_column(at).items()} or None)
        for at, (name, one) in enumerate(zip(names, view.columns, strict=True))
    ]
    described = {**about, "columns": titles, **({"values": view.described(names)} if view.annotations else {})}
    schema = pyarrow.schema(fields, metadata={"wrapper": json.dumps(described)})
    arrays = [pyarrow.array(one.values, field.type) for one, field in zip(view.columns, fields, strict=True)]
    return pyarrow.Table.from_arrays(arrays, schema=schema)


def _padded(paths: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """Nothing unless some have several levels."""
    depth = max(map(len, paths), default=0)
    return [(*path, *[""] * (depth - len(path))) for path in paths] if depth > 1 else []
