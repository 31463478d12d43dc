"""Writes the files that the tests read, with libraries that share no code with lsdb."""
import datetime as dt
import decimal

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq

book = openpyxl.Workbook()
book.active.title = "Cover"
book.active.append(["Read me"])
sheet = book.create_sheet("Data")
for row in [
    ["A title"],
    [],
    ["name", "x", "day", "at", "ok", "code", "mixed"],
    [" Zoé ", 1 / 3, dt.date(2024, 1, 2), dt.datetime(2024, 1, 2, 3, 4, 5), True, "007", 1.5],
    [],
    ["Al", "#N/A", None, dt.time(6, 30), False, 12, "two"],
]:
    sheet.append(row)
sheet["B4"].number_format = '0.0 "days"'
book.save("book.xlsx")

pq.write_table(pa.table({
    "n": [1, None],
    "x": pa.array([0.5, float("nan")], pa.float32()),
    "half": pa.array([1.5, -2.0], pa.float32()).cast(pa.float16()),
    "code": ["007", ""],
    "ok": [True, False],
    "day": [dt.date(2024, 1, 2), None],
    "at": [dt.datetime(1960, 1, 2, 3, 4, 5, 600000), None],
    "price": [decimal.Decimal("-12.34"), decimal.Decimal("1.00")],
    "list": [[1.5, None], []],
    "point": [{"a": 1}, None],
    "huge": pa.array([2**64 - 1, 1], pa.uint64()),
    "raw": [b"\x00\x01", None],
}), "types.parquet", compression="zstd", store_schema=False, write_statistics=False)
