import type { Cohort } from '../../cohort/cohort';
import { type Groups, nonReporterNotices } from '../../cohort/groups/groups';
import { knownHeads } from '../../cohort/totals/heads';
import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { fewestOf } from '../../common/subtraction';
import { namesOf } from '../../common/words';
import { conditionsOf, type Criterion } from '../../stats/rates/criteria';
import { UNLABELLED } from '../../stats/rates/tally';
import { auditOptions, type Comparison } from './options';
import { tallyPeople } from './summaries';

/** The groups of these columns, for a view that goes on from an audit. `view` begins a sentence. */
export function groupsBehind(
  { groupings, shares, decisions, isSummed }: Cohort,
  columns: string[],
  view: string,
): Groups {
  if (shares) {
    throw new UserError(
      'no-group',
      `${view} needs to know something of each person’s group, which known shares do not tell.`,
      say`Choose a column of groups${flagHint('group')}.`,
    );
  }
  if (decisions.at(0)?.postProcessing) {
    throw new UserError(
      'reads-group',
      `${view} cannot be had for a two-step model on the privatized column that it reads.`,
      'Choose another group column, or a one-step model.',
    );
  }
  if (isSummed) {
    throw new UserError(
      'table-of-sums',
      `${view} needs each person’s own weight and probabilities, and this table holds only their sums.`,
      'Use the table that the query was run on.',
    );
  }
  return groupings.find((groups) => String(namesOf(groups.columns)) === String(columns)) ?? groupings[0];
}

/** Each takes a pass over the people, and each pair of them a share of the confidence. */
const MOST_GROUPS = 50;

/** The groups that a view compares. */
export function comparedIn(options: Comparison, groups: Groups): number[] {
  const compared = auditOptions(options, groups).compared ?? [...groups.names.keys()];
  if (compared.length <= MOST_GROUPS) return compared;
  throw new UserError(
    'too-many-groups',
    `There are ${compared.length} groups, and this view takes ${MOST_GROUPS} at most.`,
    say`Choose some to compare${flagHint('compare')}.`,
  );
}

/** The fewest people whom each group's rates tell of, and whom a figure of everyone does beside them. */
export function fewestIn(
  cohort: Cohort,
  groups: Groups,
  criterion: Criterion,
): { each: number[]; everyone: number } {
  const counted = tallyPeople(cohort, groups);
  const [all, negative, positive, unlabelled] = [undefined, [0], [1], [UNLABELLED]].map((labels) =>
    knownHeads(counted, labels),
  );
  const byLabel = conditionsOf(criterion).flatMap((condition) =>
    condition === 'positive' ? [positive] : condition === 'negative' ? [negative] : [],
  );
  return {
    each: all.map((people, group) => fewestOf([people, ...byLabel.map((sizes) => sizes[group])])),
    everyone: fewestOf([...all, ...(byLabel.length > 0 ? [...negative, ...positive, sum(unlabelled)] : [])]),
  };
}

/** What a view's reader must know of its groups. */
export function groupsNotices(cohort: Cohort, groups: Groups): Notice[] {
  return [
    ...nonReporterNotices(groups, cohort, 'The groups’ figures are for those who did.'),
    ...groups.notices,
  ];
}

/** The same, and of the protected columns that it does not show. */
export function viewNotices(cohort: Cohort, groups: Groups): Notice[] {
  const all = new Set(cohort.groupings.flatMap(({ columns }) => namesOf(columns)));
  const others = [...all].filter((name) => !namesOf(groups.columns).includes(name));
  const unread = cohort.unread.map(({ column }) => column);
  return [
    ...noticeIf(cohort.subgroup && cohort.decisions.length === 0, 'subgroup', cohort.subgroup ?? ''),
    ...noticeIf(
      others.length + unread.length > 0,
      'other-groups',
      say`This is by ${quotedColumns(namesOf(groups.columns))}. You can choose ${quotedColumns([...others, ...unread])} as the group${flagHint('group')}.`,
    ),
    ...groupsNotices(cohort, groups),
  ];
}
