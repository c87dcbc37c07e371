import { UserError } from '../common/errors';
import { say, settingHint } from '../common/message';
import type { Columns } from '../data/columns';
import type { Frame } from '../data/frame';
import { bareName, byField } from '../data/names';
import type { Settings } from '../settings/options';
import { isSpread } from '../stats/channels/reports';
import { binned, type Feature } from './bins';
import { readBitColumns, readBitStrings } from './bits';
import { namesTheGroups } from './calibration';
import type { GroupPart } from './crossing';
import { designOf } from './designs';
import { readGroupColumn } from './group-column';
import type { GroupColumn } from './groups';
import type { TableInput } from './input';
import { attributeOf, type People } from './people';
import { declaredBy, declaredEpsilons, isNoisy, privatizationOf, privatizedFields } from './privatized';
import { readProbabilities } from './probabilities';
import { fieldsOf } from './spread-fields';
import type { Weighted } from './survey-weights';

type NamedPart = GroupPart & Pick<GroupColumn, 'name' | 'bins' | 'declared' | 'setting'>;

/** The groupings that these fields hold, with those that spread a row over several groups last. */
export function readParts(
  input: TableInput,
  loaded: Columns,
  fields: number[],
  people: People & Weighted,
): NamedPart[] {
  const { frame, settings } = input;
  const [bits, chances] = (['groupBits', 'groupProbabilities'] as const).map((setting) =>
    fieldsOf(frame, settings, setting).filter((field) => fields.includes(field)),
  );
  const estimated = chances.map((field) => frame.names[field]);
  // The column that the probabilities estimate is for checking them: crossing the two would mean nothing.
  const singles = fields.filter(
    (field) =>
      ![...bits, ...chances].includes(field) &&
      !(chances.length > 0 && namesTheGroups(loaded.categories(field), estimated)),
  );
  const declaredBit = privatizedFields(frame, settings).find((field) => bits.includes(field)) ?? bits.at(0);
  const flagged = flaggedField(frame, settings, singles, declaredBit);
  const declared = (field: number, part: GroupPart): Pick<NamedPart, 'declared'> => ({
    declared: declaredEpsilons(frame, settings, field, field === flagged, part.response),
  });
  const parts = singles.map((field): NamedPart => {
    const part = readSingle(input, loaded, field, field === flagged, people);
    return { ...part, ...declared(field, part), name: bareName(frame.names[field]) };
  });
  if (declaredBit !== undefined) {
    const declaration = privatizationOf(frame, settings, declaredBit, declaredBit === flagged);
    const part = readBitColumns(frame, bits.map(loaded.categories), declaration, people);
    parts.push({
      ...part,
      ...declared(declaredBit, part),
      name: 'the encoded category',
      setting: 'groupBits',
    });
  }
  if (chances.length > 0) {
    const part = readProbabilities(input, loaded, people);
    parts.push({ ...part, declared: [], name: 'the estimated group', setting: 'groupProbabilities' });
  }
  return parts.sort((a, b) => Number(isSpread(a.reports)) - Number(isSpread(b.reports)));
}

function readSingle(
  { frame, settings }: TableInput,
  loaded: Columns,
  field: number,
  isFlagged: boolean,
  people: People,
): GroupPart & Pick<GroupColumn, 'bins'> {
  const column = loaded.categories(field);
  const privatization = privatizationOf(frame, settings, field, isFlagged);
  if (isNoisy(privatization) && designOf(privatization) === 'unary')
    return readBitStrings(frame, column, privatization, people);
  const request = isNoisy(privatization) ? undefined : byField(frame, settings.bins, 'bins').get(field);
  const attribute = attributeOf(column, people);
  const variable: Feature = request === undefined ? attribute : binned(attribute, request, people.counts);
  const source = { variable, keyOf: column.keyOf, privatization, didNotSay: settings.didNotSay };
  return { ...readGroupColumn(frame, source, people), bins: variable.bins };
}

/** The column that --epsilon, --design and --categories are about. */
function flaggedField(frame: Frame, settings: Settings, fields: number[], bit?: number): number | undefined {
  if (bit !== undefined) return bit;
  if (fields.length === 1 || !declaredBy(settings)) return fields[0];
  const privatized = privatizedFields(frame, settings).filter((field) => fields.includes(field));
  if (privatized.length === 1) return privatized[0];
  if (fields.length === 0) {
    const message = 'Probabilities are not privatized reports, so no ε or design applies to them.';
    throw new UserError('bad-epsilon', message, 'Leave that declaration out.');
  }
  throw new UserError(
    'bad-epsilon',
    'There are several group columns, so it is not clear which one the flags declare.',
    say`Declare each privatized column in its header, or one by one${settingHint('privatized')}.`,
  );
}
