import type { Monitor } from '../../common/progress';
import type { StoredColumn, Frame } from '../frame';

/** A frame's `load`, from a function that reads the columns which have not been read before. */
export function keptColumns(
  read: (
    fields: number[],
    monitor: Monitor | undefined,
    scores: number[],
  ) => StoredColumn[] | Promise<StoredColumn[]>,
): Frame['load'] {
  const kept = new Map<number, StoredColumn>();
  return async (fields, monitor, ...scores) => {
    const absent = [...new Set(fields)].filter((field) => !kept.has(field));
    if (absent.length > 0)
      (await read(absent, monitor, scores)).forEach((column, at) => kept.set(absent[at], column));
    return fields.map((field) => kept.get(field)!);
  };
}
