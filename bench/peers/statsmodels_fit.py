"""The adjusted gap of a table's `approved` by `sex`, with robust errors. Every other column is a control."""
import sys

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from answer import answer

table = pd.read_csv(sys.argv[1])
has_splines = sys.argv[2] == "splines"


def term(name):
    if not has_splines or not pd.api.types.is_numeric_dtype(table[name]):
        return name
    low, *inner, high = np.percentile(table[name], [5, 27.5, 50, 72.5, 95]).tolist()
    return f"cr({name}, knots={inner}, lower_bound={low}, upper_bound={high}, constraints='center')"


controls = [term(name) for name in table.columns.drop(["sex", "approved"])]
fit = smf.logit(f"approved ~ sex + {' + '.join(controls)}", table).fit(cov_type="HC0", disp=False)
coefficient = fit.params["sex[T.M]"]
as_woman = fit.fittedvalues - coefficient * (table.sex == "M")
gap = (1 / (1 + np.exp(-as_woman)) - 1 / (1 + np.exp(-as_woman - coefficient))).mean()
answer(gap=gap, oddsRatio=np.exp(-coefficient))
