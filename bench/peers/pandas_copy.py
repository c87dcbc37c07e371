import sys

import pandas as pd
from answer import answer

table = pd.read_csv(sys.argv[1])
table.to_csv(sys.argv[2], index=False)
answer(rows=len(table))
