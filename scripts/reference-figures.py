"""Writes test/fixtures/reference-figures.json: what SciPy and statsmodels give for seeded tables.

A table is [selected, not selected] for one group and then for the other. Run it from the repository's root.
"""
import json

import numpy as np
import pandas as pd
import scipy
import statsmodels
from patsy import dmatrix
from scipy.stats import fisher_exact
from statsmodels.api import GLM, WLS, families
from statsmodels.stats.contingency_tables import StratifiedTable
from statsmodels.stats.proportion import proportions_ztest

random = np.random.default_rng(144)


def draw(most):
    sizes = random.integers(1, most + 1, 2)
    selected = random.binomial(sizes, random.choice([0, 0.03, 0.2, 0.5, 0.6, 1], 2))
    return np.column_stack([selected, sizes - selected])


def number(value):
    return float(f"{value:.12g}") if np.isfinite(value) else None


def two_groups(table):
    z, _ = proportions_ztest(table[:, 0], table.sum(axis=1))
    return [table.ravel().tolist(), number(fisher_exact(table).pvalue), number(z)]


def stratified(tables):
    # The Mantel-Haenszel difference is the group's coefficient in least squares with a term for each stratum.
    cells = [(k, group, outcome) for k in range(len(tables)) for group in (0, 1) for outcome in (0, 1)]
    design = [[1 - group, *np.eye(len(tables))[k]] for k, group, _ in cells]
    fit = WLS([1 - outcome for *_, outcome in cells], design, weights=np.ravel(tables)).fit()
    p = StratifiedTable(tables).test_null_odds(correction=False).pvalue
    return [[table.ravel().tolist() for table in tables], number(fit.params[0]), number(p)]


def staff(rows=360):
    own = np.random.default_rng(8)
    person = np.arange(rows) // 3
    race, level = own.integers(0, 3, rows // 3)[person], own.integers(0, 4, rows)
    tenure = (own.gamma(3, 2, rows) + race).round(2)
    score = np.sqrt(tenure) + 0.3 * level - 0.4 * race - 2.5 + own.normal(0, 0.5, rows // 3)[person]
    return pd.DataFrame(
        {
            "person": person,
            "race": np.array(["a", "b", "c"])[race],
            "level": level,
            "tenure": tenure,
            "n": own.integers(1, 4, rows),
            "w": own.lognormal(0, 0.5, rows).round(2),
            "promoted": (own.logistic(size=rows) < score).astype(int),
            "pay": np.exp(4 + 0.2 * score + own.normal(0, 0.2, rows)).round(1),
        }
    )


def regression(table, kind, scale, has_spline):
    """The coefficients of races b and c and of levels 1 to 3, and their sandwich errors with no correction."""
    table = table.loc[table.index.repeat(table.n)] if kind == "counted" else table
    low, *inner, high = np.percentile(table.tenure, [5, 27.5, 50, 72.5, 95]).tolist()
    spline = f" + cr(tenure, knots={inner}, lower_bound={low}, upper_bound={high}, constraints='center')"
    design = np.asarray(dmatrix("race + C(level)" + has_spline * spline, table))
    outcome = {"rate": table.promoted, "amount": table.pay, "log": np.log(table.pay)}[scale].to_numpy()
    weights = table.w.to_numpy() if kind == "weighted" else np.ones(len(table))
    errors = {"cov_type": "HC0"}
    if kind == "clustered":
        errors = {"cov_type": "cluster", "cov_kwds": {"groups": table.person.to_numpy(), "use_correction": False}}
    if scale == "rate":
        # It warns of these errors with weights. They are the sandwich of the weighted scores, as a survey needs.
        fit = GLM(outcome, design, families.Binomial(), var_weights=weights).fit(tol=1e-13, **errors)
    else:
        fit = WLS(outcome, design, weights).fit(**errors)
    as_a, as_b = design.copy(), design.copy()
    as_a[:, 1:3], as_b[:, 1:3] = [0, 0], [1, 0]
    return {
        "kind": kind,
        "scale": scale,
        "hasSpline": has_spline,
        "coefficients": [number(each) for each in fit.params[1:6]],
        "errors": [number(each) for each in fit.bse[1:6]],
        "gap": number(np.average(fit.predict(as_b) - fit.predict(as_a), weights=weights)),
    }


with np.errstate(all="ignore"):
    figures = {
        "versions": {"scipy": scipy.__version__, "statsmodels": statsmodels.__version__},
        "tableFisherZ": [two_groups(draw(most)) for most in (4, 30, 400, 50_000) for _ in range(15)],
        "tablesDifferenceP": [
            stratified([draw(most) for _ in range(strata)])
            for most, strata in ((2, 12), (6, 1), (20, 5), (900, 3))
            for _ in range(6)
        ],
        "staff": staff().to_csv(index=False),
        "regressions": [
            regression(staff(), kind, scale, has_spline)
            for kind in ("plain", "weighted", "counted", "clustered")
            for scale in ("rate", "amount", "log")
            for has_spline in (False, True)
        ],
    }
with open("test/fixtures/reference-figures.json", "w") as out:
    out.write(json.dumps(figures, separators=(",", ":")) + "\n")
