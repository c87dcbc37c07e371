import sys

import duckdb
from answer import answer

path = sys.argv[1].replace("'", "''")
counts = duckdb.sql(
    f"SELECT label, count(*), count_if(score >= 0.5) FROM read_csv('{path}', header = true) GROUP BY label, sex"
).fetchall()
rates = {}
for label, people, chosen in counts:
    rates.setdefault(label, []).append(chosen / people)
answer(rows=sum(people for _, people, _ in counts), gap=max(max(each) - min(each) for each in rates.values()))
