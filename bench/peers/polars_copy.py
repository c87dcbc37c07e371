import sys

import polars as pl
from answer import answer

table = pl.read_csv(sys.argv[1])
table.write_csv(sys.argv[2])
answer(rows=table.height)
