import sys

import pandas as pd
from answer import answer

table = pd.read_csv(sys.argv[1], usecols=["sex", "prediction", "income"], dtype="category")
rates = (table.prediction == ">50K").groupby([table.income, table.sex], observed=True).mean().unstack()
answer(rows=len(table), gap=(rates.max(axis=1) - rates.min(axis=1)).max())
