"""The paper's search, with each Phi computed once, on integer codes."""
import sys
from collections import deque
from functools import cache

import numpy as np
import pandas as pd
from answer import answer

table = pd.read_csv(sys.argv[1], keep_default_na=False)
*columns, (label, labels) = (pd.factorize(table[name]) for name in table)
features = [(codes, len(values)) for codes, values in columns if len(values) > 1]


@cache
def phi_range(chosen):
    # Equal fractions of counts this small divide to equal doubles, and unequal ones do not.
    cells = np.zeros(len(table), dtype=np.int64)
    for codes, width in (features[at] for at in chosen):
        cells = pd.factorize(cells * width + codes)[0]
    size = (cells.max() + 1) * len(labels)
    counts = np.bincount(cells * len(labels) + label, minlength=size).reshape(-1, len(labels))
    phi = counts.max(axis=1) / counts.sum(axis=1)
    return phi.min(), phi.max()


candidates, has_witness, queue = 0, False, deque([()])
while queue:
    parent = queue.popleft()
    for feature in range(parent[-1] + 1 if parent else 0, len(features)):
        chosen = (*parent, feature)
        candidates += 1
        low, high = phi_range(chosen)
        subsets = (chosen[:at] + chosen[at + 1 :] for at in range(len(chosen)))
        if low == high and all(phi_range(subset)[1] < low for subset in subsets):
            has_witness = True
        if high < 1:
            queue.append(chosen)

answer(verdict="no-trade-off" if has_witness else "trade-off", rows=len(table), candidates=candidates)
