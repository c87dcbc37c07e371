import { UserError } from '../../../common/errors';
import { namesOf } from '../../../common/names-of';
import { quoted, quotedList } from '../../../common/words';
import { needsLabel } from '../../../stats/rates/criteria';
import type { GroupAudit } from '../reading';
import type { SavedReading } from './saved';

type Reading = GroupAudit | SavedReading;

const groupOf = ({ groupColumns }: Reading): string => quotedList(namesOf(groupColumns), Infinity);
/** The impact ratio's gap is that of the selection rates. */
const measureOf = ({ criterion }: Reading): string =>
  criterion === 'impact-ratio' ? 'demographic-parity' : criterion;
/** A release may move its cut-off, but not turn it round. */
const meaningOf = ({ predictionValues: [, one] }: Reading): string =>
  one.replace(/^under [-\d.e+]+$/, 'under a cut-off').replace(/^[-\d.e+]+ or more$/, 'a cut-off or more');

/** The baseline's reading by the same columns and criterion. It must have one for the first reading. */
export function matchOf(
  reading: GroupAudit,
  saved: SavedReading[],
  isFirst: boolean,
): SavedReading | undefined {
  const byColumns = saved.filter((other) => groupOf(other).toLowerCase() === groupOf(reading).toLowerCase());
  const match = byColumns.find((other) => measureOf(other) === measureOf(reading));
  if (match || isFirst) rejectOtherRoles(reading, match ?? byColumns[0] ?? saved[0]);
  return match;
}

function rejectOtherRoles(reading: GroupAudit, saved: SavedReading): void {
  const shared = reading.groups
    .map(({ name }) => name)
    .filter((name) => saved.groups.some((group) => group.name === name));
  const compared = ({ groups }: Reading): string[] =>
    shared.filter((name) => groups.some((group) => group.name === name && group.compared));
  const roles: Record<string, (of: Reading) => string> = {
    group: groupOf,
    prediction: ({ prediction }) => quoted(prediction),
    criterion: measureOf,
    weight: ({ weighting }) => (weighting ? quoted(weighting.column) : 'none'),
    ...(needsLabel(reading.criterion) && {
      label: ({ label }) => quoted(label ?? ''),
      'positive label': ({ labelValues }) => quoted(labelValues?.[1] ?? ''),
    }),
    'prediction that counts as 1': (of) => quoted(meaningOf(of)),
    confidence: ({ confidence }) => String(confidence),
    'choice of groups': (of) => quotedList(shared.length > 1 ? compared(of) : namesOf(of.groups), Infinity),
  };
  const [role, said] =
    Object.entries(roles).find(([, of]) => of(reading).toLowerCase() !== of(saved).toLowerCase()) ?? [];
  if (!said) return;
  throw new UserError(
    'other-roles',
    `The baseline answers another question: its ${role} is ${said(saved)}, and this audit’s is ${said(reading)}.`,
    'Audit both tables with the same roles.',
  );
}
