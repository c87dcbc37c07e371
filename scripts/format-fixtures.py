"""Writes test/fixtures/formats: one made-up table, as other programs save it. Needs pandas, pyarrow and openpyxl."""

import datetime
import decimal
from pathlib import Path

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

FOLDER = Path(__file__).parent.parent / "test" / "fixtures" / "formats"
ROWS = range(24)

people = pd.DataFrame(
    {
        "applicant": [2**53 + row for row in ROWS],
        "sex": [None if row == 5 else "fm"[row % 2] for row in ROWS],
        "zip": [["0401", "401", "Zoë"][row % 3] for row in ROWS],
        "applied": [datetime.date(2024, 2, 1 + row) for row in ROWS],
        "score": [(row * 7 % 9 + 1) / 10 for row in ROWS],
        "label": [row % 3 == 0 for row in ROWS],
    }
)
people.to_csv(FOLDER / "pandas.csv", index=False)
people.astype({"applied": str}).to_json(FOLDER / "pandas.jsonl.gz", orient="records", lines=True, compression={"method": "gzip", "mtime": 0})
people.astype({"sex": "category", "score": "float32"}).to_parquet(FOLDER / "pandas.parquet")
people.set_axis([row * row for row in ROWS]).to_parquet(FOLDER / "pandas-index.parquet")
people.set_index("applicant").to_parquet(FOLDER / "pandas-range-index.parquet")
people.astype({"applicant": str}).set_index("applicant").to_parquet(FOLDER / "pandas-named-index.parquet")

table = pa.Table.from_pandas(people).replace_schema_metadata()
for codec in ["none", "gzip", "brotli", "lz4", "zstd"]:
    plain = {"use_dictionary": False, "data_page_version": "2.0"} if codec in ["none", "zstd"] else {}
    pq.write_table(table, FOLDER / f"pyarrow-{codec}.parquet", compression=codec, store_schema=False, write_statistics=False, **plain)

moments = [datetime.datetime(2024, 2, 1, 9, 30, 0, 123456), None, datetime.datetime(1969, 12, 31, 23, 59, 59, 500000)]
types = {
    "id": pa.array([decimal.Decimal(10**20 + 1), None, decimal.Decimal(-7)], pa.decimal128(38, 0)),
    "amount": pa.array([decimal.Decimal("-0.05"), decimal.Decimal("12.50"), None], pa.decimal128(9, 2)),
    "tags": [["a"], [], None],
    "at": pa.array(moments, pa.timestamp("us")),
    "small": pa.array([1, None, -3], pa.int8()),
    "large": pa.array([2**64 - 1, 0, None], pa.uint64()),
    "ratio": [float("nan"), 1.0, None],
    "code": ["1", "2", None],
    "sex": ["f", "m", "f"],
}
pq.write_table(pa.table(types), FOLDER / "pyarrow-types.parquet", store_schema=False)
pq.write_table(pa.table({"at": types["at"]}), FOLDER / "pyarrow-int96.parquet", use_deprecated_int96_timestamps=True)

# Types that DuckDB cannot write, and what only Arrow's and pandas' notes say of them.
cycle = lambda values, kind=None: pa.array([values[row // 2 % len(values)] for row in ROWS], kind)
noted = pd.DataFrame(
    {
        "sex": pd.Categorical(["female", "male"] * 12, ["female", "male", "withheld"]),
        "grade": pd.Categorical(["high", "high", "low", "low"] * 6, ["low", "unused", "high"], ordered=True),
        "zoned": cycle([0, None, 1], pa.timestamp("ns", "America/New_York")).to_pandas(),
        "wait": cycle([5, None], pa.duration("s")).to_pandas(),
        "visits": pd.array([1, 1, None, None] * 6, "Int8"),
        "score": pd.Series([0.1, 0.1, 0.05, 0.05] * 6, dtype="float16"),
        "pair": cycle([b"\x00\xff", b"ab"]).to_pandas(),
    }
).set_axis(pd.Index([f"p{row}" for row in ROWS], name="id"))
noted.to_parquet(FOLDER / "pandas-notes.parquet")
spark = {"sex": ["f", "m"] * 12, "until": cycle([datetime.datetime(9999, 12, 31), datetime.datetime(1, 1, 1), None], pa.timestamp("us"))}
pq.write_table(pa.table(spark), FOLDER / "spark-int96.parquet", use_deprecated_int96_timestamps=True, store_schema=False)

# Every encoding, for the tests that damage files.
mixed = table.append_column("tags", cycle([["a", None], [], None]))
encodings = {"applicant": "DELTA_BINARY_PACKED", "sex": "DELTA_LENGTH_BYTE_ARRAY", "zip": "DELTA_BYTE_ARRAY", "applied": "DELTA_BINARY_PACKED", "score": "BYTE_STREAM_SPLIT", "label": "RLE"}
bare = {"store_schema": False, "write_statistics": False}
pq.write_table(mixed, FOLDER / "pyarrow-encodings.parquet", compression="none", use_dictionary=False, column_encoding=encodings, **bare)
pq.write_table(mixed, FOLDER / "pyarrow-checksums.parquet", write_page_checksum=True, **bare)

# As a person would lay it out: a cover sheet, a title, a margin and an empty row. Excel holds long ids only as text.
book = openpyxl.Workbook()
book.active.title = "About"
book.active.append(["Made-up applicants"])
sheet = book.create_sheet("People")
sheet["A1"] = "Applicants, February"
rows = [list(people.columns), *people.astype({"applicant": str}).values.tolist()]
for at, row in enumerate(rows):
    for column, value in enumerate(row):
        sheet.cell(3 + at + (at > 10), 2 + column, None if pd.isna(value) else value)
counts = book.create_sheet("Counts")
for row in [["sex", "prediction", "n"], ["f", 1, 30], ["f", 0, "many"], ["m", 1, 20]]:
    counts.append(row)
book.save(FOLDER / "openpyxl.xlsx")
