import sys
import time

import pandas as pd
from answer import answer
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from threadpoolctl import threadpool_limits

is_fair = sys.argv[2] == "fair"
if is_fair:
    from fairlearn.reductions import EqualizedOdds, ExponentiatedGradient

table = pd.read_csv(sys.argv[1], keep_default_na=False)
reports, labels = table.iloc[:, 0], (table.income == ">50K").astype(int)
features = table.iloc[:, 1:-1]
numbers = list(features.select_dtypes("number"))
training = table.index % 4 != 3

# Idle BLAS threads spin, which would be charged as CPU time.
with threadpool_limits(1):
    start = time.process_time()
    encoding = make_column_transformer(
        (StandardScaler(), numbers), remainder=OneHotEncoder(handle_unknown="ignore"), sparse_threshold=0
    )
    design = encoding.fit(features[training]).transform(features)
    model = LogisticRegression(max_iter=1000)
    if is_fair:
        model = ExponentiatedGradient(model, EqualizedOdds(difference_bound=0.01))
        model.fit(design[training], labels[training], sensitive_features=reports[training])
        mixture = [(weight, model.predictors_[at]) for at, weight in model.weights_.items() if weight > 0]
    else:
        mixture = [(1, model.fit(design[training], labels[training]))]
    chances = sum(weight * member.predict(design) for weight, member in mixture)
    ms = 1000 * (time.process_time() - start)

answer(ms=ms, chances=chances.tolist())
