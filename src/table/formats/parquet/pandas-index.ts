import type { FileMetaData, SchemaElement } from 'hyparquet';
import { isIndexName } from '../../names';

/** A column of the table. pandas stores an index that runs in even steps as its start and step alone. */
export interface Stored {
  element: SchemaElement;
  range?: { start: bigint; step: bigint };
}

const NAMED_RANGE =
  /"kind": "range", "name": "([^"\\]+)", "start": (-?\d+), "stop": (-?\d+), "step": (-?\d+)/;

/** pandas stores its index last, where it would pass for the label. Levels with no name say nothing, past the first. */
export function withIndexFirst(
  all: SchemaElement[],
  { key_value_metadata = [], num_rows }: FileMetaData,
): { columns: Stored[]; hasIndex: boolean } {
  const pandas = key_value_metadata.find(({ key }) => key === 'pandas')?.value ?? '';
  const levels = /"index_columns":\s*\[(.*?)\]/.exec(pandas)?.[1] ?? '';
  const [, name, start, stop, step] = NAMED_RANGE.exec(levels) ?? [];
  // Other programs keep pandas' note when they drop rows, and it is then untrue.
  const fits =
    name &&
    BigInt(step) !== 0n &&
    (BigInt(stop) - BigInt(start) + BigInt(step) - (BigInt(step) > 0n ? 1n : -1n)) / BigInt(step) ===
      num_rows;
  const ranges: Stored[] =
    fits && !all.some((element) => element.name === name)
      ? [{ element: { name, type: 'INT64' }, range: { start: BigInt(start), step: BigInt(step) } }]
      : [];

  const isLevel = (element: SchemaElement): boolean =>
    !levels.includes('"kind"') && levels.includes(JSON.stringify(element.name));
  const unnamed = all.filter((element) => isIndexName(element.name));
  const named = all.filter((element) => !unnamed.includes(element) && isLevel(element));
  const others = all.filter((element) => !unnamed.includes(element) && !named.includes(element));
  return {
    columns: [...ranges, ...[...unnamed.slice(0, 1), ...named, ...others].map((element) => ({ element }))],
    hasIndex: unnamed.length > 0 || ranges.length + named.length === 1,
  };
}
