import { flagHint, listOf, type Message, quotedColumn, quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { hasPrivatizedHeader } from '../../table/names';
import type { Settings } from '../../options/settings';
import { cutsToBits } from './cases';
import { storedName } from './names';
import type { Plan, PlannedColumn } from './plan';
import type { Target } from './query';

/** Of what reading the sample found, these still hold for the result. */
const CARRIED = ['label-guessed', 'label-unique', 'identifier', 'index', 'wants-bins'];

export function queryNotices(plan: Plan, settings: Settings, target: Target): Notice[] {
  const spark =
    target.dialect === 'spark'
      ? ` Write it with the option escape set to '"', and read the whole folder of parts.`
      : '';
  return [
    {
      code: 'sql-read',
      message: say`Save the result as CSV with a header, and read it with ${quotedColumn(target.countColumn)} as the count of people${flagHint('count', target.countColumn)} and the roles that you set here.${spark}`,
    },
    ...noticeIf(
      plan.summed.weight ?? plan.summed.probabilities.length > 0,
      'sql-sums',
      'The result holds each cell’s mean weight or probabilities, and the means of their products. Keep those columns, and audit it with the same weight and probabilities.',
    ),
    ...plan.notices.filter(({ code }) => CARRIED.includes(code)),
    ...columnNotices(plan, settings),
    ...namingNotices(plan, target),
  ];
}

function columnNotices({ columns, leftOut, prediction }: Plan, settings: Settings): Notice[] {
  const treated = (kind: string) => (column: PlannedColumn) => column.read?.treatment.kind === kind;
  const cases: [string, (column: PlannedColumn) => boolean, (names: Message) => Message][] = [
    [
      'sql-quantiles',
      treated('quantiles'),
      (names) =>
        say`The bins of ${names} are this file’s quantiles. The result holds their names, and needs no bins of its own${flagHint('bins')}.`,
    ],
    [
      'sql-edges',
      treated('edges'),
      (names) => say`In ${names}, one number from each bin stands for the bin.`,
    ],
    [
      'sql-cut-off',
      treated('cut-off'),
      (names) =>
        cutsToBits({ ...settings, missing: columns.find(treated('cut-off'))?.read?.missing })
          ? say`In ${names}, 1 stands for a score of ${settings.threshold!} or more, and 0 for the rest.`
          : say`In ${names}, one score stands for each side of the cut-off. Audit the result with the same cut-off${flagHint('threshold', `${settings.threshold}${settings.below ? ' --below' : ''}`)}.`,
    ],
    [
      'sql-all-values',
      ({ read }) => read?.isDisputed === true,
      (names) =>
        say`Every value of ${names} is kept, because verify and audit would group them differently. Give the same bins and cut-off again.`,
    ],
    [
      'sql-recoded',
      ({ read }) => read?.isRecoded === true,
      (names) =>
        say`Every value of ${names} is kept, because it is recoded before it is cut. Read the result with the same settings.`,
    ],
    [
      'sql-empty-column',
      ({ read }) => !read,
      (names) =>
        say`The result has ${names} with no values, so that the settings that name them still apply. Keep them out of the features${flagHint('exclude')}.`,
    ],
    [
      'sql-not-a-feature',
      ({ field, read }) => !!read && leftOut.includes(field),
      (names) =>
        say`The result has ${names} for the group audit alone. For verify, leave them out${flagHint('exclude')}.`,
    ],
    [
      'sql-no-cut-off',
      ({ field, read }) =>
        field === prediction?.field && settings.threshold === undefined && read!.sample.values.length > 20,
      (names) =>
        say`Every value of ${names} is kept. A cut-off${flagHint('threshold')} would make the result far smaller.`,
    ],
  ];
  return cases.flatMap(([code, applies, word]) => {
    const names = columns.filter(applies).map(({ name }) => name);
    return names.length > 0 ? [{ code, message: word(quotedColumns(names)) }] : [];
  });
}

function namingNotices({ columns }: Plan, { dialect }: Target): Notice[] {
  const changed = columns.map(({ name }) => name).filter((name) => storedName(dialect, name) !== name);
  if (changed.length === 0) return [];
  const limit =
    dialect === 'postgres'
      ? 'PostgreSQL cuts names at 63 bytes'
      : 'BigQuery allows no brackets, dots and most other punctuation in a column’s name';
  const renamed = listOf(
    changed.map((name) => say`${quotedColumn(storedName(dialect, name))} for ${quotedColumn(name)}`),
  );
  const stake = changed.some(hasPrivatizedHeader)
    ? ' Until then the header declares no ε, and the privatized column is not read as one.'
    : '';
  return [
    {
      code: 'sql-renamed',
      message: say`${limit}, so the query reads and writes ${renamed}. Put the full names back in the result’s header.${stake}`,
    },
  ];
}
