import sys

import pandas as pd
from answer import answer

read = pd.read_excel if sys.argv[1].endswith(".xlsx") else pd.read_csv
table = read(sys.argv[1], dtype={"sex": "category", "label": "category"}).dropna(subset="score")
rates = (table.score >= 0.5).groupby([table.label, table.sex], observed=True).mean().unstack()
answer(rows=len(table), gap=(rates.max(axis=1) - rates.min(axis=1)).max())
