import sys
import time

import lightgbm
import pandas as pd
from answer import answer

start = time.perf_counter()
model = lightgbm.Booster(model_file=sys.argv[2])
names = model.feature_name()
categories = {names[at]: "category" for at in model.params["categorical_feature"]}
table = pd.read_csv(sys.argv[1], usecols=names, dtype=categories, keep_default_na=False)
chances = model.predict(table)

answer(ms=1000 * (time.perf_counter() - start), rows=len(table), selected=int((chances >= 0.5).sum()))
