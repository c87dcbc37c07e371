"""Copies a CSV file to Parquet with one library's defaults."""

import sys

from answer import answer

library, source, target = sys.argv[1:]
if library == "Polars":
    import polars

    polars.read_csv(source).write_parquet(target)
else:
    from pyarrow import csv, parquet

    parquet.write_table(csv.read_csv(source), target)
answer()
