import sys
import time

import lightgbm
import pandas as pd
from answer import answer

table = pd.read_csv(sys.argv[1], keep_default_na=False)
features = table.drop(columns="income")
features = features.astype({name: "category" for name in features.select_dtypes(exclude="number")})
rows = lightgbm.Dataset(features, table.income == ">50K")

start = time.perf_counter()
model = lightgbm.train({"objective": "binary", "verbose": -1}, rows)
ms = 1000 * (time.perf_counter() - start)

model.save_model(sys.argv[2])
answer(ms=ms, rows=len(table))
