"""Reads a table file with pandas: `read FILE`, or `store FILE DATABASE` to put it in SQLite too."""
import sqlite3
import sys

import pandas as pd

from timing import timed

job, path = sys.argv[1:3]


def read():
    if path.endswith(".jsonl"):
        return pd.read_json(path, lines=True)
    return pd.read_parquet(path) if path.endswith(".parquet") else pd.read_csv(path)


def store():
    with sqlite3.connect(sys.argv[3]) as db:
        read().to_sql("t", db, if_exists="replace", index=False)


timed(read if job == "read" else store)
