"""Trains media/samples/loans.lightgbm.txt on generated loans, none of them a row of loans.csv.

Needs lightgbm and pandas: python scripts/sample-model.py
"""
import io
import subprocess
from pathlib import Path

import lightgbm
import pandas

ROOT = Path(__file__).resolve().parent.parent

rows = subprocess.check_output(["node", ROOT / "scripts" / "samples.mjs", "--past-loans"])
loans = pandas.read_csv(io.BytesIO(rows))
repaid = loans.pop("repaid") == "yes"
inputs = loans.astype({name: "category" for name in loans if name != "age"})
settings = {"objective": "binary", "num_leaves": 8, "learning_rate": 0.2, "deterministic": True, "num_threads": 1, "verbose": -1}
model = lightgbm.train(settings, lightgbm.Dataset(inputs, repaid), num_boost_round=40)
model.save_model(ROOT / "media" / "samples" / "loans.lightgbm.txt")
