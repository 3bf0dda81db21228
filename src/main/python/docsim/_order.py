"""Puts a result's rows, which docsim sorts by id as text, in the order of the input frame."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from docsim import _frames

type Positions = np.typing.NDArray[np.intp]

# The rows of score have no id, so with min_score this column is passed through to identify them.
ROW_COLUMN = "docsim_row"

_ONE_ROW_PER_DOCUMENT = ("classify", "cluster", "duplicates", "match")
_ID_COLUMNS = {"matrix": ("id_a", "id_b"), "neighbors": ("id",), "vectors": ("id",)}


def choose_ids(command: str, name: str, index: pd.Index[Any], options: Mapping[str, Any]) -> pd.Index[Any] | None:
    """What stands in for a missing id column of the input `name`: its index, or row numbers from 1.

    Repeated or missing labels are refused as ids. Row numbers take their place where the result does not refer to the
    rows of this frame from other rows, since there they would be mistaken for labels.
    """
    if command == "score" or name not in ("input", "against"):
        return None
    is_unreferenced = command in ("classify", "cluster") or (
        command == "match" and options[name] is not options["against"]
    )
    needs_labels = options.get("shared_ids") or not is_unreferenced
    if index.nlevels == 1 and (needs_labels or (index.is_unique and not index.hasnans)):
        return index.astype("string") if isinstance(index, pd.IntervalIndex) else index
    return pd.RangeIndex(1, len(index) + 1)


def restore_order(
    command: str, options: Mapping[str, Any], rows: pa.Table, frame: pd.DataFrame, table: pa.Table
) -> pd.DataFrame:
    """Converts the rows. Where each document has at most one, they get the order and the index of `frame`.

    Args:
        table: `frame` as it was passed to docsim. Its columns after those of `frame` come from the index.
    """
    if command == "score":
        if "min_score" not in options:
            return _select_on_index(rows, np.arange(rows.num_rows), frame.index)
        return _select_on_index(rows.drop_columns(ROW_COLUMN), rows[ROW_COLUMN].cast("int64").to_numpy(), frame.index)
    id_column = str(options.get("id_column", "id"))
    if command in _ONE_ROW_PER_DOCUMENT or options.get("square"):
        positions = _find_positions(rows.column(0), _get_input_ids(table, id_column))
        if options.get("square"):
            rows = rows.select([0, *(1 + np.argsort(positions)).tolist()])
        return _select_on_index(rows, positions, frame.index)
    if command in _ID_COLUMNS and (_frames.find_column(table.schema, id_column) or 0) >= frame.shape[1]:
        ids = _get_input_ids(table, id_column)
        # lexsort is stable, and its last key is the primary one.
        rows = rows.take(np.lexsort([_find_positions(rows[name], ids) for name in reversed(_ID_COLUMNS[command])]))
    return _frames.to_pandas(rows)


def _get_input_ids(table: pa.Table, id_column: str) -> pa.ChunkedArray:
    """The column of that name, or the nested field with that path."""
    while (index := _frames.find_column(table.schema, id_column)) is None:
        if not any(map(pa.types.is_struct, table.schema.types)):
            raise ValueError(f"id_column '{id_column}' is neither a column of the frame nor a field of a struct in it.")
        table = table.flatten()
    return table.column(index)


def _find_positions(result_ids: pa.ChunkedArray, input_ids: pa.ChunkedArray) -> Positions:
    if pa.types.is_nested(input_ids.type):
        raise ValueError(f"The id column has the nested type {input_ids.type}. Use strings or integers.")
    if pa.types.is_duration(input_ids.type) or getattr(input_ids.type, "storage_type", None) == pa.int64():
        # Parquet stores a duration or a period as an integer, which is all that Arrow can compare here.
        input_ids, result_ids = input_ids.cast("int64"), result_ids.cast("int64")
    positions = pc.index_in(result_ids, value_set=input_ids.cast(result_ids.type))
    if positions.null_count:
        unknown_id = result_ids.filter(positions.is_null())[0]
        raise ValueError(f"The id '{unknown_id}' matches no value of the input's id column. Use strings or integers.")
    return np.asarray(positions, dtype=np.intp)


def _select_on_index(rows: pa.Table, positions: Positions, index: pd.Index[Any]) -> pd.DataFrame:
    order = np.argsort(positions, kind="stable")
    result = _frames.to_pandas(rows.take(order))
    # pandas refuses to merge or sort by a name that is both an index level and a column.
    names = [None if name in rows.column_names else name for name in index.names]
    result.index = (index if len(positions) == len(index) else index.take(positions[order])).set_names(names)
    return result
