import sys
import time

# LightGBM would import these wherever it finds them, and this work needs none.
sys.modules.update(dict.fromkeys(["pandas", "sklearn", "pyarrow", "matplotlib"]))

import lightgbm
import numpy as np
import polars as pl
from answer import answer

# The protected columns, which are no input of our model either.
LEFT_OUT = ["sex", "race", "native-country"]
TEXT = ["workclass", "education", "marital-status", "occupation", "relationship"]
HELD_OUT = 0.25
# Polars keeps its codes for categories only while some column has them, and a second file needs the same.
KEEPS_CODES = pl.Series([""], dtype=pl.Categorical)


def read(path):
    table = pl.scan_csv(path, schema_overrides=dict.fromkeys(TEXT, pl.Categorical)).drop(LEFT_OUT)
    table = table.with_columns(pl.col(TEXT).to_physical(), pl.col("income") == ">50K")
    return table.cast(pl.Float32).collect()


def inputs(table):
    return table.drop("income").to_numpy()


table = read(sys.argv[1])
is_held = np.random.default_rng(1).random(len(table)) < HELD_OUT
training, held = table.filter(~is_held), table.filter(is_held)
text = [table.columns.index(name) for name in TEXT]
rows = lightgbm.Dataset(inputs(training), training["income"].to_numpy(), categorical_feature=text)

start = time.perf_counter()
model = lightgbm.train({"objective": "binary", "verbose": -1}, rows)
ms = 1000 * (time.perf_counter() - start)

model.save_model(sys.argv[2])
wrong = (model.predict(inputs(held)) > 0.5) != held["income"].to_numpy()
# Only the run that is not timed is given other people to score.
chances = [model.predict(inputs(read(path))).tolist() for path in sys.argv[3:]]
answer(ms=ms, error=wrong.mean(), trees=model.num_trees(), chances=chances)
