import { flagHint, type Message, quotedColumn, say } from '../common/message';
import { grouped, headcount, listed, plural } from '../common/words';
import { type Block, paragraph } from '../render/blocks';
import { strong } from '../render/rich-text';
import type { Metric } from '../tradeoff/held-out/evaluator';
import { areWithin, type Losses } from '../tradeoff/held-out/test-set';
import type { Advice } from './advice';
import { amountText, scoreText } from './figures';

const MOST_NAMED = 8;

export function describeAdvice(advice: Advice): Block {
  const { kind, label, features, dropped, tested, losses, unproven } = advice;
  const tried = features.length + dropped.length;
  const named = listed(features, MOST_NAMED);
  const tooFew = `${headcount(tested)} are too few to show`;
  const doubt = unproven
    ? ` With ${unproven.columns > 0 ? `${grouped(unproven.columns)} of them` : 'none'}, you might lose little, or as much as ${limitsText(unproven.losses)}.`
    : '';
  switch (kind) {
    case 'search-longer':
      return paragraph(
        strong('Time ran out before a smaller set of columns was found. '),
        'Keep every column, or search longer.',
      );
    case 'nothing-helps':
      return paragraph(
        strong(
          say`No column was shown to be worth collecting: even together they do not clearly predict ${quotedColumn(label)} better than asking nothing. `,
        ),
        `${features.length > 0 ? `That leaves ${named}, which must be kept. ` : ''}Check the label, or measure on more than ${headcount(tested)}, before you collect them for it.`,
      );
    case 'keep-all': {
      const [all, any] = [
        ['the one column', 'it'],
        ['both columns', 'either'],
      ][tried - 1] ?? [`all ${plural(tried, 'column')}`, 'any'];
      const reason = unproven
        ? `${tooFew} that dropping ${any} would lose under ${allowanceText(advice)}`
        : `no smaller set was shown to lose under ${allowanceText(advice)}`;
      return paragraph(strong(`Keep ${all}: ${reason}.`), say`${doubt}${rankingText(advice)}`);
    }
    case 'drop': {
      const some =
        features.length > 0 ? `${grouped(dropped.length)} of the ${plural(tried, 'column')}` : 'every column';
      const isLong = features.length > Math.max(MOST_NAMED, dropped.length);
      const kept = isLong ? `all but ${listed(dropped, MOST_NAMED)}` : named;
      return paragraph(
        strong(
          `You could stop collecting ${some} and ${promiseText(advice, losses)}${unproven ? `; ${tooFew} that more can go` : ''}.`,
        ),
        say`${kept && ` Keep ${kept}.`}${rankingText(advice)}`,
      );
    }
  }
}

function rankingText({ ranking, kind }: Advice): Message {
  if (ranking === undefined || kind !== 'drop') return '';
  return say` But the columns do rank people, with ${scoreText('auc', ranking)}: judge by that${flagHint('metric', 'auc')} before you drop any.`;
}

const inMetric = (metric: Metric, amount: number): string =>
  `${amountText(metric, amount)}${metric === 'accuracy' ? ' of accuracy' : ''}`;

export const allowanceText = ({ metrics, maxLoss }: Pick<Advice, 'metrics' | 'maxLoss'>): string =>
  listed(metrics.map((metric) => inMetric(metric, maxLoss)));

/** The upper limits that are above 0, rounded up, so that "at most" stays true. */
function limitsText(losses: Losses): string {
  return listed(
    Object.entries(losses)
      .filter(([, { high }]) => high > 0)
      .map(([metric, { high }]) => inMetric(metric as Metric, Math.ceil(1000 * high) / 1000)),
  );
}

/** The set was chosen for its low upper limit, which therefore flatters it. What was shown is that it is within the allowance. */
function promiseText(advice: Advice, losses: Losses): string {
  const isSameModel = Object.values(losses).every(({ low, high }) => low === 0 && high === 0);
  return isSameModel ? 'lose nothing' : `lose at most ${allowanceText(advice)}`;
}

/** To follow "you". */
export function lossText(losses: Losses, maxLoss: number): string {
  const limits = limitsText(losses);
  if (!limits) return 'would lose nothing';
  return areWithin(losses, maxLoss)
    ? `would lose at most ${limits}`
    : `might lose as much as ${limits}, which is more than you allow`;
}

/** Who tested the choice, and against what. */
export function methodText(advice: Advice, seed: number): string {
  const people = advice.isCrossValidated
    ? `all ${headcount(advice.tested)}, a quarter at a time, with the columns chosen afresh from the others`
    : `${headcount(advice.tested)} who had no part in the fit or the order`;
  return `Columns are added in order of their worth for their cost, until the loss against the best model found is shown to be within ${allowanceText(advice)}. That is tested on ${people} (seed ${seed}).`;
}
