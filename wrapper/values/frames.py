"""A table's values for pandas and for Arrow."""

import json
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Any

from wrapper.extras import import_extra
from wrapper.names import unique_names
from wrapper.values.types import Typed
from wrapper.values.view import View

_PANDAS_TYPES = {str: str, int: "Int64", float: "float64", date: "datetime64[s]", bool: "bool"}
_PANDAS_TYPES |= {datetime: "datetime64[us]", time: object, timedelta: "timedelta64[us]"}
_ARROW_TYPES = {str: "string", int: "int64", float: "float64", date: "date32", bool: "bool"}
_ARROW_TYPES |= {datetime: "timestamp[us]", time: "time64[us]", timedelta: "duration[us]"}


def pandas_frame(view: View, *, levels: bool) -> Any:
    pandas, titles = import_extra("pandas", "pandas"), view.table.columns
    frame = pandas.DataFrame({at: _series(pandas, one) for at, one in enumerate(view.typed)}, copy=False)
    frame = frame.set_axis(titles, axis="columns")
    if levels:
        paths = [column.path for column in view.columns]
        if labels := _padded(_labels(view)):
            names = [*[None] * (len(labels[0]) - 1), titles[0]]
            frame, paths = frame.iloc[:, 1:].set_axis(pandas.MultiIndex.from_tuples(labels, names=names)), paths[1:]
        if padded := _padded(paths):
            frame = frame.set_axis(pandas.MultiIndex.from_tuples(padded), axis="columns")
    frame.attrs.update(_about(view))
    # pandas copies `attrs` at every step, so they hold nothing for single rows.
    if view.is_typed and (units := {title: own for at, title in enumerate(titles) if (own := view.of_column(at))}):
        frame.attrs["units"] = units
    return frame


def arrow_table(view: View) -> Any:
    pyarrow, titles = import_extra("pyarrow", "parquet"), view.table.columns
    names = unique_names(titles)
    fields = [
        pyarrow.field(name, _ARROW_TYPES[one.type], metadata={k: str(v) for k, v in view.of_column(at).items()} or None)
        for at, (name, one) in enumerate(zip(names, view.typed, strict=True))
    ]
    described = {**_about(view), "columns": titles, **({"values": view.described(names)} if view.annotations else {})}
    schema = pyarrow.schema(fields, metadata={"wrapper": json.dumps(described)})
    arrays = [pyarrow.array(one.values, field.type) for one, field in zip(view.typed, fields, strict=True)]
    return pyarrow.Table.from_arrays(arrays, schema=schema)


def _series(pandas: Any, column: Typed) -> Any:
    """NumPy converts floats several times as fast as pandas, which first looks at each."""
    import numpy

    values = numpy.array(column.values, float) if column.type is float else column.values
    return pandas.Series(values, dtype=_PANDAS_TYPES[column.type])


def _about(view: View) -> dict[str, object]:
    return {"title": view.table.title, "notes": list(view.table.notes), "source": view.table.source}


def _labels(view: View) -> list[Sequence[str]]:
    """Return the levels of the first column's values. A rule may have put another there than the labels."""
    paths, texts = view.table.row_paths, view.columns[0].texts
    if len(paths) != len(texts):
        return []
    return [path if text.endswith(path[-1]) else [text] for path, text in zip(paths, texts, strict=True)]


def _padded(paths: Sequence[Sequence[str]]) -> list[tuple[str, ...]]:
    """Nothing unless some have several levels."""
    depth = max(map(len, paths), default=0)
    return [(*path, *[""] * (depth - len(path))) for path in paths] if depth > 1 else []
