"""Hands a call's inputs and options to the Java library, and its rows back."""

import logging
import os
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame

from docsim import _frames, _order
from docsim._session import checked, get_working_directory, renamed, session, user_errors

type Local = pd.DataFrame | pd.Series[Any] | Sequence[str] | str | os.PathLike[str]

_log = logging.getLogger("docsim")

# Small enough that all cores share the reading.
_ROW_GROUP = 10_000


def call(command: str, keywords: dict[str, Any], inputs: tuple[str, ...]) -> DataFrame | pd.DataFrame:
    """The keywords that are named in inputs may be data. On one machine, pandas goes by way of Parquet files,
    since Spark SQL takes seconds to start."""
    given = {name: value for name, value in keywords.items() if value is not None}
    frames = [value for value in given.values() if isinstance(value, DataFrame)]
    spark = checked(frames[0].sparkSession) if frames else session()
    on_one_machine = spark.sparkContext._jsc.sc().isLocal()
    with tempfile.TemporaryDirectory(prefix="docsim-") as scratch:
        options: dict[str, Any] = {}
        names: dict[str, str] = {}
        schemas: dict[str, pa.Schema] = {}
        converted: dict[int, Any] = {}
        input_frame = input_table = None
        for name, value in given.items():
            if isinstance(value, DataFrame):
                options[name] = value._jdf
            elif name not in inputs or isinstance(value, str | os.PathLike):
                options[name] = _plain(value)
            elif id(value) in converted:
                options[name] = converted[id(value)]
            else:
                frame = _frames.to_frame(value, name)
                table = _frames.to_arrow(frame, _order.choose_ids(command, name, frame.index, given))
                if name == "input":
                    if command == "score" and "min_score" in given:
                        table = table.append_column(_order.ROW_COLUMN, pa.array(np.arange(len(frame))))
                    input_frame, input_table = frame, table
                if on_one_machine and not isinstance(given["input"], DataFrame):
                    file = Path(scratch, f"{name}.parquet")
                    pq.write_table(table, file, row_group_size=_ROW_GROUP, compression="none", use_dictionary=False)
                    options[name] = f"file:{file}"
                    names[options[name]], schemas[options[name]] = f"<{name}>", table.schema
                else:
                    options[name] = spark.createDataFrame(table)._jdf
                converted[id(value)] = options[name]
        with user_errors(names):
            library = getattr(spark._jvm, "dev.docsim.ml.Docsim")
            outcome = library.runWithKeywords(command, options, get_working_directory())
            summary = renamed(outcome.summary(), names)
            _log.log(logging.WARNING if outcome.isPartial() else logging.INFO, summary)
            if isinstance(given["input"], DataFrame):
                return DataFrame(outcome.rows(), spark)
            try:
                rows = (
                    _read(outcome, scratch, schemas) if on_one_machine else DataFrame(outcome.rows(), spark).toArrow()
                )
            finally:
                outcome.close()
    if input_frame is None:
        result = _frames.to_pandas(rows)
    else:
        result = _order.restore_order(command, given, rows, input_frame, input_table)
    result.attrs["summary"] = summary
    return result


def _plain(value: Any) -> str | list[str]:
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    return [str(item) for item in value] if isinstance(value, Iterable) and not isinstance(value, str) else str(value)


def _read(outcome: Any, scratch: str, schemas: dict[str, pa.Schema]) -> pa.Table:
    file = Path(scratch, "result.parquet")
    outcome.writeParquet(f"file:{file}")
    origins = {name: (schemas.get(location), column) for name, (location, column) in outcome.origins().items()}
    return _frames.with_types(pq.ParquetFile(file).read(), origins)
