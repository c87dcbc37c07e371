"""Writes test/fixtures/models/onnx*: a generated table, models that skl2onnx exported, and scikit-learn's own predictions.

Needs pandas, scikit-learn and skl2onnx.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
from skl2onnx import to_onnx
from sklearn.compose import make_column_transformer
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor, RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler
from sklearn.svm import SVC, LinearSVC

FOLDER = Path(__file__).parent.parent / "test" / "fixtures" / "models"
ROWS = 120

random = np.random.default_rng(1)
people = pd.DataFrame(
    {
        "age": random.integers(18, 70, ROWS),
        "monthly-income": random.normal(3, 1, ROWS).round(3),
        "debt": random.normal(0, 1, ROWS).round(3),
        "region": random.choice(["north", "south", "Zürich"], ROWS),
        "sex": random.choice(["female", "male"], ROWS),
        "branch": random.choice([10, 20, 35], ROWS),
        "owner": random.random(ROWS) < 0.5,
    }
)
merit = (
    people["monthly-income"] - 3 - people["debt"] + (people["region"] == "north") + 0.5 * people["owner"]
) + random.normal(0, 0.7, ROWS)
people.loc[random.random(ROWS) < 0.15, "monthly-income"] = np.nan
people.loc[random.random(ROWS) < 0.15, "region"] = np.nan
people["repaid"] = (merit > 0.5).astype(int)
people["grade"] = np.select([merit < 0, merit < 1.2], ["low", "middle"], "high")
people["limit"] = merit.round(2)
people.to_csv(FOLDER / "onnx.csv", index=False)

table = pd.read_csv(FOLDER / "onnx.csv")
X = table.drop(columns=["repaid", "grade", "limit"])
predictions = {}


def sample_row(X):
    """As the message that refuses a pickle has it."""
    numbers = X.select_dtypes(["number", "bool"])
    return X[:1].astype({c: "float32" if c in numbers else object for c in X})


def save(name, model, X, label, row=None, **options):
    model.fit(X, table[label])
    method = next(each for each in ["predict_proba", "decision_function", "predict"] if hasattr(model, each))
    scores = getattr(model, method)(X)
    if scores.ndim == 2 and scores.shape[1] == 2:
        scores = scores[:, 1]
    predictions[name] = {"scores": scores.ravel().astype(float).round(7).tolist()}
    if hasattr(model, "classes_"):
        predictions[name]["classes"] = model.predict(X).astype(str).tolist()
    exported = to_onnx(model, sample_row(X) if row is None else row, name, **options)
    (FOLDER / f"onnx-{name}.onnx").write_bytes(exported.SerializeToString())


def prepared():
    return make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), ["monthly-income", "age"]),
        (OneHotEncoder(handle_unknown="ignore"), ["region", "sex"]),
        (OneHotEncoder(), ["branch"]),
        remainder="passthrough",
    )


# Four trees grown in full, so that some votes are tied.
save("forest", make_pipeline(prepared(), RandomForestClassifier(4, random_state=0)), X, "repaid")
save("grades", make_pipeline(prepared(), LogisticRegression(max_iter=1000)), X, "grade")
save("limit", make_pipeline(prepared(), GradientBoostingRegressor(n_estimators=5, random_state=0)), X, "limit")

# Each column in its own type, one left unread, text imputed, and no ZipMap.
typed = X.drop(columns="monthly-income").fillna({"region": "?"}).astype({"region": object, "sex": object})
encoded = make_column_transformer(
    (make_pipeline(SimpleImputer(missing_values="?", strategy="most_frequent"), OneHotEncoder()), ["region"]),
    (OrdinalEncoder(), ["branch"]),
    ("passthrough", ["age", "debt", "owner"]),
)
boosted = make_pipeline(encoded, GradientBoostingClassifier(n_estimators=3, max_depth=2, random_state=0))
save("typed", boosted, typed, "grade", typed[:1], options={"zipmap": False})

# One matrix, with no names.
matrix = X[["debt", "monthly-income"]].to_numpy("float32")
filled = make_column_transformer(("passthrough", [0]), (SimpleImputer(), [1]))
network = MLPClassifier([4], solver="lbfgs", alpha=1, max_iter=2000, random_state=0)
save("network", make_pipeline(filled, network), matrix, "repaid", matrix[:1])
save("neighbours", make_pipeline(filled, KNeighborsClassifier(3)), matrix, "repaid", matrix[:1])
whole = X[["debt", "owner"]].to_numpy("float32")
save("linear-margin", LinearSVC(), whole, "repaid", whole[:1])
save("kernel-margin", SVC(), whole, "repaid", whole[:1])
save("kernel-chances", SVC(probability=True, random_state=0), whole, "repaid", whole[:1])

(FOLDER / "onnx-predictions.json").write_text(json.dumps(predictions, separators=(",", ":")) + "\n")
