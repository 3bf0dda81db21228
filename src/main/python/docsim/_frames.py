"""Between pandas and Arrow, so that ids and kept columns keep their types."""

from contextlib import suppress
from typing import Any

import pandas as pd
import pyarrow as pa

_CANNOT_CONVERT = (pa.ArrowInvalid, pa.ArrowTypeError, pa.ArrowNotImplementedError, OverflowError)


def to_frame(data: Any, name: str) -> pd.DataFrame:
    """A list or a Series is a column of texts."""
    if not isinstance(data, pd.DataFrame):
        if not pd.api.types.is_list_like(data, allow_sets=False) or pd.api.types.is_dict_like(data) != isinstance(
            data, pd.Series
        ):
            raise ValueError(f"{name} must be a DataFrame, a list of strings or a path, not a {type(data).__name__}.")
        return pd.Series(data).to_frame("text")
    return data


def to_arrow(data: pd.DataFrame, ids: pd.Index[Any] | None) -> pa.Table:
    """The ids are added as the column id and under their own name, unless the frame has those columns."""
    columns = [(str(title), column) for title, column in data.items()]
    titles = {title.lower() for title, _ in columns}
    for title in () if ids is None else (ids.name, "id"):
        if title is not None and str(title).lower() not in titles:
            columns.append((str(title), pd.Series(ids)))
            titles.add(str(title).lower())
    return pa.Table.from_arrays([_array(column) for _, column in columns], [title for title, _ in columns])


def _array(column: pd.Series[Any]) -> pa.Array:
    try:
        array = pa.array(column, from_pandas=True)
    except _CANNOT_CONVERT:
        return pa.array(column.astype("string"), from_pandas=True)
    return array.dictionary_decode() if isinstance(array, pa.DictionaryArray) else array


def find_column(schema: pa.Schema, name: str) -> int | None:
    """The column's index. As in docsim, an exact name wins over one that differs in case or outer spaces."""
    names: list[str] = schema.names
    if name in names:
        return names.index(name)
    return next((index for index, other in enumerate(names) if other.strip().lower() == name.strip().lower()), None)


def with_types(table: pa.Table, origins: dict[str, tuple[pa.Schema | None, str]]) -> pa.Table:
    """Gives each column that comes from an input the type that it has in that input's schema."""
    for name, (schema, column) in origins.items():
        if schema is not None and (index := find_column(schema, column)) is not None:
            # A nested value has become text, and stays so.
            with suppress(*_CANNOT_CONVERT):
                table = table.set_column(table.column_names.index(name), name, table[name].cast(schema.types[index]))
    return table


def to_pandas(table: pa.Table) -> pd.DataFrame:
    """Whole numbers with gaps, such as the ids of matches, would otherwise become floats."""
    frame: pd.DataFrame = table.to_pandas()
    for position, column in enumerate(table.columns):
        if column.null_count and pa.types.is_integer(column.type):
            frame.isetitem(position, pd.array(column.to_pylist()))
    return frame
