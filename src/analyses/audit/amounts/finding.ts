import { type Category, type Message, quotedValue, resting, say } from '../../../common/message';
import { listed, percent } from '../../../common/words';
import { amount } from '../../../render/formats';
import type { Interval } from '../../../stats/rates/results';
import { bareName, MODEL_OUTPUT } from '../../../table/names';
import type { Finding } from '../findings';
import { peopleOf } from '../sentence';
import { sizedGroup } from '../subjects';
import { exactPercent } from '../wording';
import type { AmountVerdict } from './result';

export const amountName = ({ column }: Pick<AmountVerdict, 'column'>): string =>
  column === MODEL_OUTPUT ? 'the model’s output' : bareName(column);

export const withRange = ({ estimate, low, high }: Interval, shown = amount): string =>
  `${shown(estimate!)} (${shown(low)} to ${shown(high)})`;

/** What rounds to nothing has no sign. */
const share = (value: number): string => percent(Math.abs(value) < 5e-4 ? 0 : value);

const turned = ({ estimate, low, high }: Interval): Interval => ({
  estimate: -estimate!,
  low: -high,
  high: -low,
});

/** Those of the groups that have these names. */
export const groupsCalled = (reading: AmountVerdict, ...names: (string | null)[]): Category[] =>
  reading.groups.filter(({ name }) => names.includes(name)).map((group) => sizedGroup(reading, group));

export function amountFinding(reading: AmountVerdict): Finding {
  const { verdict, named, groups, columns, tolerance } = reading;
  const name = amountName(reading);
  const judged = {
    verdict,
    limit: `You allow ${exactPercent(tolerance)}%.`,
    measure: `gap in ${name} by ${listed(columns)}`,
    excess: (reading.gap?.low ?? 0) - tolerance,
  };
  if (!named) {
    const sentence: Message = reading.hasPercent
      ? `These rows are too few to tell the gap in ${name} by ${listed(columns)} as a percentage.`
      : say`A gap in ${name} cannot be put as a percentage, since its average for ${quotedValue(reading.reference)} is at or near 0.`;
    return {
      ...judged,
      sentence,
      figure: 'unknown',
      restsOn: [],
      standing: `There is no verdict on ${name}`,
    };
  }

  const isLower = named.percent.estimate < 0;
  const sized = (figure: Interval): Interval => (isLower ? turned(figure) : figure);
  const size = sized(named.percent);
  const pair = [named.group, named.other].map((wanted) => groups.findIndex(({ name }) => name === wanted));
  const [group, other] = peopleOf(reading, pair, false);
  const restsOn = groupsCalled(reading, named.group, named.other);
  const range = `(${share(size.low)} to ${share(size.high)})`;
  return {
    ...judged,
    sentence: say`On average, ${name} ${size.low > 0 ? 'is' : 'may be'} ${share(size.estimate!)} ${isLower ? 'lower' : 'higher'} for ${group} than for ${other} ${range}.`,
    figure: withRange(size, share),
    restsOn,
    standing: {
      within: `The gap in ${name} is within the tolerance`,
      exceeds: `The gap in ${name} exceeds the tolerance`,
      inconclusive: `Inconclusive: the gap in ${name} may exceed the tolerance`,
    }[verdict],
    more: named.difference ? resting(restsOn, `It comes to ${withRange(sized(named.difference))}.`, '') : '',
  };
}
