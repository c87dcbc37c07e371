import type { Cohort } from '../../cohort/cohort';
import { type Groups, nonReporterNotices } from '../../cohort/groups/groups';
import { everyoneIn, peopleIn, those } from '../../cohort/people/parts';
import { knownHeads } from '../../cohort/totals/heads';
import { membershipsOf } from '../../cohort/totals/memberships';
import { tally } from '../../cohort/totals/tally';
import { UserError } from '../../common/errors';
import { flagHint, hint, quotedColumn, quotedValues, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { fewestBehind, ifFew } from '../../common/subtraction';
import { namesOf } from '../../common/words';
import { CHANNEL } from '../../options/declaration';
import { flags } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { plainChannel } from '../../stats/channels/channel';
import { firstReports } from '../../stats/channels/reports';
import { singleQuantile } from '../../stats/rates/comparisons';
import { peopleOf } from '../../stats/rates/counts';
import { groupRate, spanning } from '../../stats/rates/intervals';
import { shareMoments } from '../../stats/rates/moments';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { summarizeColumns, tallyPeople } from '../audit/summaries';
import { describeEstimate, type EstimateResult, type Share } from './describe';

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
const job = analysis({
  options: OPTIONS,
  // These three are its own, and stand in for the audit's settings of the same names.
  needs: ({ column, by = null, groupBits = null, groupProbabilities = null }) => ({
    answers: { column },
    change: { by, groupBits, groupProbabilities },
  }),
  run: estimate,
});

export default command(job, {
  summary: 'estimate the share of each answer in a privatized column, overall or by group',
  examples: [
    ['The true shares of the one privatized column', 'estimate loan-decisions.csv'],
    ['The same within each kind of job', 'estimate loan-decisions.csv --column sex --by job'],
  ],
  mainFlags: ['column', 'by', 'epsilon', 'categories', 'didNotSay', 'count', 'weight', 'confidence'],
  describe: describeEstimate,
});

/** Each share of each group takes a pass over the rows. */
const MOST_ANSWERS = 200;

function estimate(people: Cohort, { confidence }: Chosen<typeof OPTIONS>, { monitor }: Host): EstimateResult {
  const [answers, groups] = [people.groupings[0], people.groupings.at(1)];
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
  const answered = those(everyoneIn(people), (row) => reports[row] < answers.names.length);
  if (answered.rows.length === 0)
    throw new UserError(
      'no-reporters',
      say`Nobody has an answer in ${quotedColumn(column.name)}.`,
      'Choose another column.',
    );
  const z = singleQuantile(confidence);
  /** By answer, and then by group. */
  const sharesWithin = (within: Pick<Groups, 'channel' | 'reports'>): (Share & { size: number })[][] =>
    answers.names.map((name, answer) => {
      monitor({ stage: 'Estimating shares', fraction: answer / answers.names.length });
      const weights = membershipsOf(answers, answer);
      const [once, twice] = [weights, weights.map((weight) => weight ** 2)].map((chances) =>
        tally({ ...people, decisions: [{ chances }] }, within, answered),
      );
      const { faceValue } = within.channel;
      const other = faceValue && shareMoments({ ...once, channel: faceValue }, twice);
      return shareMoments(once, twice).map((moments, group) => {
        const { estimate, low, high, unresolved } = groupRate(moments, z);
        const size = peopleOf(moments);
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
  // The shares add up to one.
  const heads = knownHeads(tallyPeople(people, answers, answered));
  const fewest = fewestBehind(
    heads.map((size) => ({ sizes: [size] })),
    !!people.persons,
  );
  const misfits = shares.filter(
    ({ estimate, low, high }) => estimate !== null && low === 0 && high === 1 && estimate % 1 === 0,
  );
  return {
    column,
    rows: peopleIn(answered),
    confidence,
    weighting: people.weighting ?? null,
    shares: shares.map((share, at) => ({ ...share, ...ifFew(fewest[at]) })),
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
      ...people.notices,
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
      ...nonReporterNotices(answers, people, 'The shares are among those who did.', 'give an answer'),
      ...(groups ? nonReporterNotices(groups, people, 'They count in the overall shares alone.') : []),
    ],
  };
}
