import sys

import polars as pl
from answer import answer

counts = pl.scan_parquet(sys.argv[1]).group_by("label", "sex").agg(n=pl.len(), rate=(pl.col("score") >= 0.5).mean())
gaps = counts.group_by("label").agg(pl.col("n").sum(), gap=pl.col("rate").max() - pl.col("rate").min()).collect()
answer(rows=gaps["n"].sum(), gap=gaps["gap"].max())
