import { type Groups, readGroups } from '../../../cohort/groups';
import { wordsOf } from '../../../cohort/guesses';
import type { TableInput } from '../../../cohort/input';
import type { People } from '../../../cohort/people';
import { declaredBy } from '../../../cohort/privatized';
import { groupFields } from '../../../cohort/roles';
import { spreadFields } from '../../../cohort/spread-fields';
import { UserError } from '../../../common/errors';
import { flagHint, quotedColumns, say } from '../../../common/message';
import { loadColumns } from '../../../data/columns';
import { lookUpField } from '../../../data/names';
import { originNote, withHispanicOrigin } from './hispanic-origin';

/** The columns of each table but the intersections'. Probabilities take several, and race may come with Hispanic origin. */
export type TableFields = { fields: number[]; origin?: number }[];

const SEX = /\b(sex|gender)\b/;
const RACE = /\brace\b/;
const ETHNICITY = /\b(ethnic\w*|hispanic)\b/;

/** Undefined, where the audit's own guesses serve. */
export function tableFields({ frame, settings }: TableInput): TableFields | undefined {
  const spread = spreadFields(frame, settings);
  const chosen =
    settings.group === undefined
      ? []
      : groupFields(frame, settings).filter((field) => !spread.includes(field));
  const each = (fields: number[]): TableFields =>
    [...fields.map((field) => [field]), ...(spread.length > 0 ? [spread] : [])].map((own) => ({
      fields: own,
    }));
  const named = (pattern: RegExp, among: number[]): number[] =>
    among.filter((field) => pattern.test(wordsOf(frame.names[field]).join(' ')));
  const taken = [settings.prediction, settings.label, settings.count].map((name) =>
    lookUpField(frame, name ?? ''),
  );
  const free = [...frame.names.keys()].filter((field) => !taken.includes(field));
  if (settings.standard === 'eeoc') return chosen.length > 0 ? each(chosen) : undefined;

  if (each(chosen).length === 2)
    return each(named(SEX, chosen)[0] === chosen.at(-1) ? chosen.toReversed() : chosen);
  // A column that was chosen for the audit settles which of its kind is meant.
  const ofKind = (pattern: RegExp): number[] => {
    const own = named(pattern, chosen);
    return own.length > 0 ? own : named(pattern, free);
  };
  const [sexes, races] = [ofKind(SEX), ofKind(RACE)];
  if (sexes.length === 1 && spread.length > 0) return each(sexes);
  const ethnicities = ofKind(ETHNICITY).filter((field) => !races.includes(field));
  const [race, origin] = [...races, ...ethnicities];
  if (sexes.length === 1 && race !== undefined && races.length < 2 && ethnicities.length < 2)
    return [{ fields: sexes }, { fields: [race], origin }];
  const found = [...sexes, ...races, ...ethnicities].map((field) => frame.names[field]);
  throw new UserError(
    'no-group',
    say`Local Law 144 needs one column of sex and one of race or ethnicity, and ${found.length > 0 ? say`the columns named so are ${quotedColumns(found)}` : 'none is named so'}.`,
    say`Choose those two as the groups${flagHint('group')}.`,
  );
}

/** A grouping for each table. */
export async function readTableGroups(
  input: TableInput,
  tables: TableFields,
  people: People,
): Promise<Groups[]> {
  const { frame, settings } = input;
  const fields = tables.flatMap((table) => table.fields);
  const loaded = await loadColumns(input, [...fields, ...tables.map(({ origin }) => origin)]);
  if (tables.length > 1 && declaredBy(settings)) {
    throw new UserError(
      'bad-epsilon',
      'There are several group columns, so it is not clear which one is declared.',
      'Declare each privatized column in its header, or in the settings file.',
    );
  }
  const {
    fields: [field],
    origin,
  } = tables.at(-1)!;
  const columns = origin === undefined ? loaded : withHispanicOrigin(input, loaded, field, origin);
  const sets = [...tables.map((table) => table.fields), ...(settings.standard === 'll144' ? [fields] : [])];
  const groupings = sets.map((set) => readGroups(input, columns, set, people));
  if (origin !== undefined)
    groupings[1].notices.push({ code: 'hispanic-origin', message: originNote(frame.names[origin]) });
  return groupings;
}
