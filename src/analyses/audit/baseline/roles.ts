import { lookUpGroup } from '../../../cohort/groups/crossing';
import { UserError } from '../../../common/errors';
import {
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  quotedValues,
  say,
  textOf,
} from '../../../common/message';
import { namesOf } from '../../../common/words';
import { needsLabel } from '../../../stats/rates/criteria';
import { typedNumber } from '../../../table/values/numbers';
import type { GroupAudit } from '../result';
import type { SavedReading } from './saved';

type Compared = GroupAudit | SavedReading;

const groupOf = ({ groupColumns }: Compared): Message => quotedColumns(namesOf(groupColumns), Infinity);
/** The impact ratio's gap is that of the selection rates. */
const measureOf = ({ criterion }: Compared): string =>
  criterion === 'impact-ratio' ? 'demographic-parity' : criterion;
/** One export writes the code 01, and another 1. */
const unpadded = (value: string): string => typedNumber(value) ?? value;
/** A release may move its cut-off, but not turn it round. */
const meaningOf = ({ cutOff, predictionValues: [, one] }: Compared): string =>
  cutOff ? (cutOff.below ? 'under a cut-off' : 'a cut-off or more') : unpadded(one);

const isSame = (a: Message, b: Message): boolean => textOf(a).toLowerCase() === textOf(b).toLowerCase();

/** The baseline's reading by the same columns and criterion. It must have one for the first reading. */
export function matchOf(
  reading: GroupAudit,
  saved: SavedReading[],
  isFirst: boolean,
): SavedReading | undefined {
  const isOfClass = (other: SavedReading): boolean =>
    reading.class === undefined || isSame(meaningOf(other), meaningOf(reading));
  const byColumns = saved.filter((other) => isSame(groupOf(other), groupOf(reading)) && isOfClass(other));
  const match = byColumns.find((other) => measureOf(other) === measureOf(reading));
  if (match || isFirst) rejectOtherRoles(reading, match ?? byColumns[0] ?? saved[0]);
  return match;
}

function rejectOtherRoles(reading: GroupAudit, saved: SavedReading): void {
  const shared = namesOf(reading.groups).filter((name) => lookUpGroup(namesOf(saved.groups), name) >= 0);
  const compared = ({ groups }: Compared): string[] =>
    shared.filter((name) => groups[lookUpGroup(namesOf(groups), name)].compared);
  const roles: Record<string, (of: Compared) => Message> = {
    group: groupOf,
    prediction: ({ prediction }) => quotedColumn(prediction),
    'choice of controls': ({ adjusted }) =>
      adjusted?.verdict ? quotedColumns(adjusted.controls.toSorted(), Infinity) : 'none',
    criterion: measureOf,
    weight: ({ weighting }) => (weighting ? quotedColumn(weighting.column) : 'none'),
    ...(needsLabel(reading.criterion) && {
      label: ({ label }) => quotedColumn(label ?? ''),
      'positive label': ({ labelValues }) => quotedValue(unpadded(labelValues?.[1] ?? '')),
    }),
    'prediction that counts as 1': (of) => quotedValue(meaningOf(of)),
    confidence: ({ confidence }) => String(confidence),
    'choice of groups': (of) => quotedValues(shared.length > 1 ? compared(of) : namesOf(of.groups), Infinity),
  };
  const [role = '', said] = Object.entries(roles).find(([, of]) => !isSame(of(reading), of(saved))) ?? [];
  if (!said) return;
  throw new UserError(
    'other-roles',
    say`The baseline answers another question: its ${role!} is ${said(saved)}, and this audit’s is ${said(reading)}.`,
    'Audit both tables with the same roles.',
  );
}
