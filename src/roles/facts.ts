import { findField, MODEL_OUTPUT } from '../table/names';
import { laidOver } from '../options/changes';
import type { Option } from '../options/option';
import { type Facts, FACTS_BY_COLUMN, ROLE_FACTS, type Settings } from '../options/settings';
import { Column, type TableInput } from './column';

/** Every column, with the facts that the settings keep under it. */
export function describeColumns({ frame, settings }: TableInput): Column[] {
  const columns = frame.names.map((_, field) => new Column(frame, field));
  for (const [name, facts] of Object.entries(settings.columns ?? {})) {
    if (name === MODEL_OUTPUT && !frame.names.includes(name)) continue;
    const option = Object.entries(FACTS_BY_COLUMN).find(([, { fact }]) => fact in facts)?.[0] ?? 'columns';
    const answers = [{ title: 'Forget that column', settings: { columns: { [name]: null } } }];
    const column = columns[findField(frame, name, option, answers)];
    column.facts = { ...column.facts, ...facts };
  }
  const ofEach = factsAtTop(settings, ({ isAboutEach }) => isAboutEach);
  for (const column of columns) column.facts = { ...column.facts, ...ofEach };
  return columns;
}

/** The column's facts, under those that flags and the top of the settings file give for its role. */
export function factsInRole(settings: Settings, role: string, column?: Column): Facts {
  const given = factsAtTop(settings, ({ about }) => about!.includes(role));
  return laidOver(column?.facts ?? {}, given);
}

function factsAtTop(settings: Settings, applies: (declared: Option) => unknown): Facts {
  const keys = Object.entries(ROLE_FACTS).flatMap(([key, declared]) => (applies(declared) ? key : []));
  return Object.fromEntries(Object.entries(settings).filter(([key]) => keys.includes(key)));
}
