"""Writes small LightGBM and XGBoost models of a generated table, and the libraries' own scores for it.

python scripts/tree-fixtures.py   (needs lightgbm, xgboost 3.1 or later, scikit-learn and pandas)
"""

from pathlib import Path

import lightgbm
import numpy as np
import pandas as pd
import xgboost

FOLDER = Path(__file__).parent.parent / "test" / "fixtures" / "models"
INPUTS = ["age", "income", "debt", "region", "sex", "noise", "branch"]
GRADES = ["low", "middle", "high"]


def people(rows, seed):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "age": random.integers(18, 80, rows),
            "income": random.lognormal(3.5, 0.5, rows).round(1),
            "debt": (random.normal(2, 4, rows) * (random.random(rows) < 0.7)).round(2) + 0.0,
            "region": random.choice(["north", "south", "east", "west", "coast"], rows),
            "sex": random.choice(["female", "male"], rows),
            "noise": random.random(rows).round(3),
            "branch": "main",
            "grade": random.choice(GRADES, rows),
            "plan": random.choice([10, 20, 35], rows),
            "owner": random.random(rows) < 0.4,
        }
    )
    table.loc[random.random(rows) < 0.1, "income"] = np.nan
    table.loc[random.random(rows) < 0.08, "region"] = None
    merit = (
        (table.income.fillna(70) - 38) / 15
        + (table.age - 48) / 25
        - table.debt / 4
        + 0.8 * (table.debt == 0)
        + table.region.map({"north": 1, "south": -1, "east": 0, "west": -1.2, "coast": 0.8}).fillna(0.9)
        + 1.2 * (table.sex == "male")
        + table.grade.map({"low": -0.6, "middle": 0, "high": 0.6})
        + 0.9 * (table.plan == 20)
        + 0.8 * table.owner
        + random.normal(-1.5, 0.6, rows)
    )
    return table.assign(
        approved=(merit > 0).astype(int),
        tier=np.digitize(merit, [-0.8, 1]),
        limit=(1000 * np.exp(merit / 4)).round(),
    )


TRAINING, TABLE = people(3000, 1), people(400, 2)
# The libraries score what a reader of the CSV would get: here a missing value that training never met.
TABLE.loc[::40, "debt"] = np.nan


def typed(table, inputs):
    kinds = {name: pd.CategoricalDtype(sorted(TRAINING[name].dropna().unique())) for name in ["region", "sex", "branch", "plan", "owner"]}
    kinds["grade"] = pd.CategoricalDtype(GRADES, ordered=True)
    return table.astype(kinds)[inputs]


def unnamed(table, inputs):
    return table[inputs].to_numpy(float)


def light(kind=lightgbm.LGBMClassifier, **options):
    return kind(**{"n_estimators": 12, "num_leaves": 8, "learning_rate": 0.3, "verbose": -1, "n_jobs": 1, "random_state": 0, **options})


def extreme(kind=xgboost.XGBClassifier, **options):
    return kind(**{"n_estimators": 12, "max_depth": 3, "enable_categorical": True, "n_jobs": 1, "random_state": 0, **options})


scores = {}


def save(name, model, label, inputs=INPUTS, prepare=typed, **fitting):
    model.fit(prepare(TRAINING, inputs), TRAINING[label], **fitting)
    getattr(model, "booster_", model).save_model(FOLDER / name)
    rows = prepare(TABLE, inputs)
    if not hasattr(model, "predict_proba"):
        scores[name] = model.predict(rows).astype(float)
        return
    chances = model.predict_proba(rows).astype(float)
    if chances.shape[1] == 2:
        scores[name] = chances[:, 1]
    else:
        scores.update({f"{name} {index}": own for index, own in enumerate(chances.T)})


NUMBERS = ["age", "income", "debt", "plan"]
FEW = {"n_estimators": 4}
FOREST = {"boosting_type": "rf", "subsample": 0.6, "subsample_freq": 1}

save("lightgbm-binary.txt", light(), "approved")
save("lightgbm-classes.txt", light(**FEW), "tier")
save("lightgbm-regression.txt", light(lightgbm.LGBMRegressor, **FEW), "limit")
save("lightgbm-kinds.txt", light(), "approved", ["income", "grade", "plan", "owner", "region"])
save("lightgbm-unnamed.txt", light(), "approved", NUMBERS, unnamed, categorical_feature=[3])
save("lightgbm-zeros.txt", light(zero_as_missing=True, sigmoid=0.7, **FEW), "approved")
save("lightgbm-forest.txt", light(objective="multiclassova", n_estimators=2, **FOREST), "tier")
save("lightgbm-poisson.txt", light(lightgbm.LGBMRegressor, objective="poisson", boosting_type="dart", **FEW), "limit")

save("xgboost-binary.json", extreme(), "approved")
save("xgboost-classes.json", extreme(**FEW), "tier")
save("xgboost-regression.json", extreme(xgboost.XGBRegressor, **FEW), "limit")
save("xgboost-kinds.json", extreme(), "approved", ["income", "grade", "plan", "region"])
save("xgboost-unnamed.json", extreme(**FEW), "approved", NUMBERS, unnamed)
save("xgboost-dart.json", extreme(booster="dart", rate_drop=0.5, **FEW), "approved")
save("xgboost-gamma.json", extreme(xgboost.XGBRegressor, objective="reg:gamma", **FEW), "limit")
save(
    "xgboost-stopped.json",
    extreme(learning_rate=2, num_parallel_tree=2, subsample=0.5, max_depth=2, early_stopping_rounds=2),
    "tier",
    eval_set=[(typed(TABLE, INPUTS), TABLE.tier)],
    verbose=False,
)

TABLE.to_csv(FOLDER / "trees-table.csv", index=False)
pd.DataFrame(scores).to_csv(FOLDER / "trees-scores.csv", index=False, float_format="%.11g")
