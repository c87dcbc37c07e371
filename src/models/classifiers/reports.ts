import type { Groups } from '../../cohort/groups/groups';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import type { Random } from '../../common/random';
import { isSpread, type SingleReports } from '../../stats/channels/reports';

export const treesCanLearn = ({ reports, channel }: Groups): boolean =>
  !isSpread(reports) || channel.responses.every(({ design }) => design !== 'unary');

/** Trees learn one class for each row. One that is drawn by the row's probabilities has those as its mean. */
export function reportsToLearn(groups: Groups, random: Random): SingleReports {
  const { reports, channel } = groups;
  if (!isSpread(reports)) return reports;
  if (!treesCanLearn(groups))
    throw new UserError(
      'needs-one-group',
      'Trees cannot learn a group from unary encoding.',
      say`Train a linear model${flagHint('learner', 'linear')}.`,
    );
  const { first, width, shares } = reports;
  return Uint32Array.from(first, (report, row) => {
    if (report === channel.groups) return report;
    let [at, left] = [0, random()];
    while (at < width - 1 && (left -= shares[row * width + at]) > 0) at++;
    return report + at;
  });
}
