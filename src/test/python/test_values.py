"""What --kept and --keep-columns write, as pyarrow and pandas read it."""

import base64
import datetime as dt
import json
import uuid
from decimal import Decimal
from pathlib import Path

import docsim
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

NOTES = ['says "hi"', '"quoted"', "  padded, cell  "]
VALUES = {
    "note": pa.array(["", None, "N/A"]),
    "bytes": pa.array([b"\xff\x00", None, b""]),
    "fixed": pa.array([b"\xff\x00", None, b"ab"], pa.binary(2)),
    "price": pa.array([Decimal("12345678901234567890.12"), None, Decimal("-0.10")], pa.decimal128(24, 2)),
    "half": pa.array(np.array([0.1, -6e-8, np.inf], np.float16)),
    "single": pa.array([0.1, None, -0.0], pa.float32()),
    "unsigned": pa.array([2**64 - 1, None, 0], pa.uint64()),
    "small": pa.array([2**32 - 1, None, 0], pa.uint32()),
    "day": pa.array([dt.date.min, None, dt.date.max]),
    "time": pa.array([dt.time(1, 2, 3, 4), None, dt.time.min]),
    "nanos": pa.array([1_700_000_000_123_456_789, None, -1], pa.timestamp("ns")),
    "instant": pa.array([1, None, -1], pa.timestamp("ms", "UTC")),
    "key": pa.array([uuid.UUID(int=7).bytes, None, uuid.UUID(int=2**127).bytes], pa.uuid()),
    "lists": pa.array([[[1, None], []], None, [None]]),
    "counts": pa.array([[(1, "a")], None, []], pa.map_(pa.int32(), pa.string())),
    "meta": pa.array([{"tags": ["a, b"], "raw": b"\xff"}, None, {"tags": None, "raw": None}]),
    "nothing": pa.nulls(3),
}
TABLE = pa.table({"id": ["a", "b", "c"], "text": ["red", "fox", "hen"], **VALUES})


def assert_values_equal(actual: pa.Table) -> None:
    for name, expected in VALUES.items():
        assert actual[name].combine_chunks().equals(expected), f"{name}: {actual[name]!r}"


@pytest.fixture
def typed_file(tmp_path: Path) -> Path:
    pq.write_table(TABLE, tmp_path / "input.parquet")
    return tmp_path / "input.parquet"


def test_keep_columns_keeps_every_parquet_type(typed_file: Path, tmp_path: Path) -> None:
    docsim.vectors(typed_file, keep_columns=list(VALUES), output=tmp_path / "result.parquet")
    assert_values_equal(pq.read_table(tmp_path / "result.parquet"))


def test_kept_merges_parts_with_different_required_columns(tmp_path: Path) -> None:
    parts = tmp_path / "parts"
    parts.mkdir()
    pq.write_table(TABLE.slice(0, 2).append_column(pa.field("first", pa.int64(), False), [[1, 2]]), parts / "0.parquet")
    pq.write_table(TABLE.slice(2).append_column(pa.field("second", pa.string(), False), [["x"]]), parts / "1.parquet")
    docsim.duplicates(parts, kept=tmp_path / "kept.parquet")
    kept = pq.read_table(tmp_path / "kept.parquet")
    assert_values_equal(kept)
    assert kept.select(["first", "second"]).to_pydict() == {"first": [1, 2, None], "second": [None, None, "x"]}


def test_json_has_exact_numbers_nulls_and_base64(typed_file: Path, tmp_path: Path) -> None:
    docsim.duplicates(typed_file, kept=tmp_path / "kept.jsonl")
    rows = [json.loads(line, parse_float=Decimal) for line in (tmp_path / "kept.jsonl").read_text().splitlines()]
    for name in ("note", "price", "unsigned", "lists"):
        assert [row[name] for row in rows] == VALUES[name].to_pylist()
    assert base64.b64decode(rows[0]["bytes"]) == b"\xff\x00"
    assert np.float16(rows[0]["half"]) == np.float16(0.1)


def test_strings_without_a_string_type_stay_text(tmp_path: Path) -> None:
    pq.write_table(pa.table({"id": [b"a", b"b"], "text": [b"red", "café".encode()]}), tmp_path / "input.parquet")
    docsim.duplicates(tmp_path / "input.parquet", kept=tmp_path / "kept.csv")
    assert pd.read_csv(tmp_path / "kept.csv").to_dict("list") == {"id": ["a", "b"], "text": ["red", "café"]}


@pytest.mark.parametrize(("extension", "separator"), [("csv", ","), ("tsv", "\t")])
def test_pandas_reads_back_its_own_quoting(tmp_path: Path, extension: str, separator: str) -> None:
    frame = pd.DataFrame({"id": ["a", "b", "c"], "text": ["red", "fox", "hen"], "City, State": NOTES})
    frame.to_csv(tmp_path / f"input.{extension}", sep=separator, index=False)
    docsim.duplicates(tmp_path / f"input.{extension}", kept=tmp_path / "kept.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "kept.parquet"), frame)
    docsim.duplicates(tmp_path / "kept.parquet", kept=tmp_path / f"kept.{extension}")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / f"kept.{extension}", sep=separator), frame)


def test_a_frame_gets_its_nulls_and_lists_back() -> None:
    frame = pd.DataFrame({"text": ["red", "fox"], "note": ["", None], "tags": [["a, b"], []]})
    result = docsim.vectors(frame, keep_columns=["note", "tags"])
    assert result["note"].isna().tolist() == [False, True]
    assert [list(tags) for tags in result["tags"]] == [["a, b"], []]
