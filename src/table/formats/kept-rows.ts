import { type Categorical, numericColumn, type StoredColumn } from '../stored-columns';

type Test = (value: number, row: number) => boolean;

/** Values that only the other rows hold are no categories any more. */
export function keptRows(column: StoredColumn, isKept: Test): StoredColumn {
  return column.kind === 'categorical'
    ? keptText(column, isKept)
    : numericColumn(column.values.filter(isKept), () => keptText(column.asWritten(), isKept), column.isWhole);
}

function keptText({ spellings, codes, isDistinct }: Categorical, isKept: Test): Categorical {
  const kept = codes.filter(isKept);
  const newCodes = new Map<number, number>();
  kept.forEach((code, row) => {
    if (!newCodes.has(code)) newCodes.set(code, newCodes.size);
    kept[row] = newCodes.get(code)!;
  });
  const used = Array.from(newCodes.keys(), (code) => spellings[code]);
  return { kind: 'categorical', spellings: used, codes: kept, isDistinct };
}
