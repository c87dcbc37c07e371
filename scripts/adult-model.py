"""Trains a small LightGBM model on Adult, changes its inputs by hand, and records how many decisions change.

npm run build && python scripts/adult-model.py ADULT.csv   (needs lightgbm and pandas)
"""

import json
import subprocess
import sys
from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd

ROOT = Path(__file__).parent.parent
MODEL = ROOT / "test" / "fixtures" / "models" / "adult.lightgbm.txt"
COUNTS = MODEL.with_name("adult-changes.json")
CROWD = 5

table = pd.read_csv(sys.argv[1])
people = table.drop(columns=["fnlwgt", "income"])
words = [name for name in people if not pd.api.types.is_numeric_dtype(people[name])]
people = people.astype({name: "category" for name in words})
earns = (table.income == ">50K").to_numpy()

options = {"objective": "binary", "learning_rate": 0.25, "num_leaves": 16, "deterministic": True, "verbose": -1}
model = lightgbm.train({**options, "num_threads": 1}, lightgbm.Dataset(people, earns), 40)
model.save_model(MODEL)


def decide(some, fills):
    filled = some.copy()
    for name, fill in fills.items():
        value = np.nan if fill == "" else fill if name in words else float(fill)
        filled[name] = pd.Series(value, index=some.index, dtype=some[name].dtype if name in words else float)
    return model.predict(filled, num_threads=1) >= 0.5


def held_out(rows, seed=1):
    """The half that `minimize` measures on: a Mersenne Twister's draws, each made of 26 and 27 bits."""
    high, low = np.random.RandomState(seed).randint(0, 2**32, (rows, 2), dtype=np.uint32).T
    return (high & (2**26 - 1)) / 2**26 + (low & (2**27 - 1)) / 2**53 < 0.5


is_held = held_out(len(people))
held = people[is_held]
before = decide(held, {})


def constants(name):
    holders = people[name].value_counts()
    return sorted(str(value) for value in holders[holders >= CROWD].index) + [""]


def depending(name):
    decisions = np.array([decide(people, {name: value}) for value in people[name].cat.categories])
    return int((decisions.any(axis=0) != decisions.all(axis=0)).sum())


def changes(fills):
    after = decide(held, fills)
    by_sex = pd.Series(after != before).groupby(held.sex.to_numpy()).mean()
    return {
        "fills": fills,
        "changed": int((after != before).sum()),
        "right": int((after == earns[is_held]).sum()),
        "bySex": by_sex.round(10).to_dict(),
    }


# Only the choice of the set is taken from Fair Audit. Every count is LightGBM's own.
command = ["node", ROOT / "dist" / "cli.js", "minimize", sys.argv[1], "--model", MODEL, "--json", "--no-settings"]
advice = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
going = {own["column"]: own["fill"] for own in advice["register"] if own["column"] in advice["together"]["columns"]}

counts = {
    "lightgbm": lightgbm.__version__,
    "heldOut": len(held),
    "right": int((before == earns[is_held]).sum()),
    "depend": {name: depending(name) for name in ["race", "sex"]},
    "together": changes(going),
    "alone": {
        name: {fill: int((decide(held, {name: fill}) != before).sum()) for fill in constants(name)} for name in people
    },
}
COUNTS.write_text(json.dumps(counts) + "\n")
