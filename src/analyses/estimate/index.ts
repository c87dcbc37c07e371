import { withoutChannelFlags } from '../../cohort/audited-groups';
import { type Groups, nonReporterNotices, readGroups } from '../../cohort/groups';
import { membershipsOf } from '../../cohort/memberships';
import { selectPeople } from '../../cohort/people';
import { privatizedFields } from '../../cohort/privatized';
import { twoRoles } from '../../cohort/roles';
import { peopleIn, wholePart } from '../../cohort/split';
import { fieldsOf, weighingFields } from '../../cohort/spread-fields';
import { refuseSums } from '../../cohort/sums';
import { readWeights, type Weighting, weightNotices } from '../../cohort/survey-weights';
import { tally } from '../../cohort/tally';
import { UserError } from '../../common/errors';
import { flagHint, hint, quotedColumn, quotedValues, say } from '../../common/message';
import { namesOf } from '../../common/names-of';
import { type Notice, noticeIf } from '../../common/notice';
import { loadColumns, readingNotices } from '../../data/columns';
import { findField, optionalField } from '../../data/names';
import { CHANNEL } from '../../settings/declaration';
import { flags } from '../../settings/flags';
import { option } from '../../settings/option';
import { plainChannel } from '../../stats/channels/channel';
import { firstReports } from '../../stats/channels/reports';
import { spanning } from '../../stats/rates/face-value';
import { singleQuantile } from '../../stats/rates/options';
import { groupRate } from '../../stats/rates/rate';
import type { Interval } from '../../stats/rates/results';
import { shareMoments } from '../../stats/rates/shares';
import { analysis, type Context } from '../analysis';
import { type GroupColumnSummary, summarizeColumns } from '../audit/summaries';
import { describeEstimate } from './describe';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  column: option(is.TEXT, '<column>', 'the answers (default: the one privatized column)'),
  groupBits: option(is.NAMES, '<a,b>', 'in place of --column: unary answers, with a column for each bit', {
    conflicts: ['column'],
  }),
  by: option(is.TEXT, '<column>', 'also within each group of this column, which may be privatized too'),
  groupProbabilities: option(
    is.NAMES,
    '<a,b>',
    'also within groups that are known only as these probabilities',
  ),
  ...CHANNEL,
  ...flags('didNotSay', 'weight', 'confidence'),
};
type Own = typeof OPTIONS;

export default analysis({
  summary: 'estimate the share of each answer in a privatized column, overall or by group',
  options: OPTIONS,
  run: estimate,
  describe: describeEstimate,
});

/** Each share of each group takes a pass over the rows. */
const MOST_ANSWERS = 200;

export interface Share extends Interval {
  name: string;
}

export interface EstimateResult {
  column: GroupColumnSummary;
  /** The people who answered. */
  rows: number;
  confidence: number;
  weighting: Weighting | null;
  shares: Share[];
  by: { columns: GroupColumnSummary[]; groups: { name: string; size: number; shares: Share[] }[] } | null;
  notices: Notice[];
}

async function estimate(context: Context<Own>): Promise<EstimateResult> {
  const { frame, settings, monitor } = context;
  refuseSums(frame, settings, 'An estimate');
  const [count, by] = [optionalField(frame, settings, 'count'), optionalField(frame, settings, 'by')];
  const answerFields = answersOf(context, by);
  const byFields = [...(by === undefined ? [] : [by]), ...fieldsOf(frame, settings, 'groupProbabilities')];
  const columns = await loadColumns(context, [
    ...answerFields,
    ...byFields,
    count,
    ...weighingFields(frame, settings),
  ]);
  const everyone = selectPeople(frame, columns, count);
  const people = { ...everyone, ...readWeights(context, columns, everyone) };
  const only = { ...settings, groupProbabilities: undefined };
  const answers = readGroups({ ...context, settings: only }, columns, answerFields, people);
  const others = { ...withoutChannelFlags(settings), groupBits: undefined };
  const groups =
    byFields.length > 0 ? readGroups({ ...context, settings: others }, columns, byFields, people) : undefined;
  const [column] = summarizeColumns(answers);
  if (answers.names.length > MOST_ANSWERS) {
    const message = say`${quotedColumn(column.name)} has more than ${MOST_ANSWERS} different answers.`;
    throw new UserError(
      'too-many-groups',
      message,
      say`Bin the column${flagHint('bins')}, or choose one with fewer values.`,
    );
  }

  const reports = firstReports(answers.reports);
  const rows = wholePart(reports.length).rows.filter((row) => reports[row] < answers.names.length);
  const answered = { rows, counts: people.counts && Float64Array.from(rows, (row) => people.counts![row]) };
  if (rows.length === 0)
    throw new UserError(
      'no-reporters',
      say`Nobody has an answer in ${quotedColumn(column.name)}.`,
      'Choose another column.',
    );
  const z = singleQuantile(settings.confidence);
  /** By answer, and then by group. */
  const sharesWithin = (within: Pick<Groups, 'channel' | 'reports'>): (Share & { size: number })[][] =>
    answers.names.map((name, answer) => {
      monitor({ stage: 'Estimating shares', fraction: answer / answers.names.length });
      const weights = membershipsOf(answers, answer);
      const [once, twice] = [weights, weights.map((weight) => weight ** 2)].map((chances) =>
        tally({ ...people, models: [{ chances }] }, within, answered),
      );
      const { faceValue } = within.channel;
      const other = faceValue && shareMoments({ ...once, channel: faceValue }, twice);
      return shareMoments(once, twice).map((moments, group) => {
        const { estimate, low, high, size, unresolved } = groupRate(moments, z);
        const share = { name, estimate: unresolved === 'size' ? null : estimate, low, high, size };
        return other ? spanning(share, groupRate(other[group], z)) : share;
      });
    });
  const ofGroup = (all: Share[][], group: number): Share[] =>
    all.map(({ [group]: { name, estimate, low, high } }) => ({ name, estimate, low, high }));
  const shares = ofGroup(
    sharesWithin({ channel: plainChannel(1), reports: new Uint8Array(reports.length) }),
    0,
  );
  const within = groups && sharesWithin(groups);
  const misfits = shares.filter(
    ({ estimate, low, high }) => estimate !== null && low === 0 && high === 1 && estimate % 1 === 0,
  );
  return {
    column,
    rows: peopleIn(answered),
    confidence: settings.confidence,
    weighting: people.weighting ?? null,
    shares,
    by: within
      ? {
          columns: summarizeColumns(groups),
          groups: groups.names.map((name, group) => ({
            name,
            size: Math.max(0, within[0][group].size),
            shares: ofGroup(within, group),
          })),
        }
      : null,
    notices: [
      ...readingNotices(frame, [...answerFields, ...(by === undefined ? [] : [by])].map(columns.categories)),
      ...noticeIf(
        answers.channel.isPlain,
        'not-privatized',
        say`${quotedColumn(column.name)} is read as true values. If it was privatized, declare how${hint('--epsilon or --design')}.`,
      ),
      ...noticeIf(
        misfits.length > 0,
        'no-rate-fits',
        say`No share fits the reports of ${quotedValues(namesOf(misfits))}. That is chance, too few answers, or a design that was declared wrongly or not followed.`,
      ),
      ...answers.notices,
      ...(groups?.notices ?? []),
      ...nonReporterNotices(answers, people.counts, 'The shares are among those who did.', 'give an answer'),
      ...(groups ? nonReporterNotices(groups, people.counts, 'They count in the overall shares alone.') : []),
      ...weightNotices(people),
    ],
  };
}

function answersOf({ frame, settings }: Context<Own>, by?: number): number[] {
  if (settings.groupBits) return fieldsOf(frame, settings, 'groupBits');
  const fields =
    settings.column === undefined
      ? privatizedFields(frame, settings).filter((field) => field !== by)
      : [findField(frame, settings.column, 'column')];
  if (fields.length !== 1) {
    const message =
      fields.length > 1 ? 'Several columns are privatized.' : 'No column is declared to be privatized.';
    throw new UserError('no-column', message, say`Choose the one with the answers${flagHint('column')}.`);
  }
  if (fields[0] !== by) return fields;
  throw twoRoles(frame.names[by], 'Group the answers by another column.');
}
