import { type Category, type Message, quotedValue, resting, say } from '../../../common/message';
import { capitalized, listed, namesOf, percent } from '../../../common/words';
import { decimalsFor, FORMATS } from '../../../render/formats';
import { turned } from '../../../stats/rates/intervals';
import type { Interval } from '../../../stats/rates/results';
import { bareName, MODEL_OUTPUT } from '../../../table/names';
import { sameControls } from '../controls/words';
import type { Finding } from '../findings';
import { peopleOf } from '../sentence';
import { sizedGroup } from '../subjects';
import { againstTolerance, exactPercent } from '../wording';
import type { AmountVerdict, NamedAmounts } from './result';

export const amountName = ({ column }: Pick<AmountVerdict, 'column'>): string =>
  column === MODEL_OUTPUT ? 'the model’s output' : bareName(column);

/** Three digits of the largest, and as many decimals for the rest. */
function inUnitsOf({ low, high }: Interval): (value: number) => string {
  const decimals = Math.max(0, decimalsFor([low, high]) - 1);
  return (value) => FORMATS.amount.show(value, decimals);
}

export function withRange(figure: Interval, shown = inUnitsOf(figure)): string {
  return `${shown(figure.estimate!)} (${shown(figure.low)} to ${shown(figure.high)})`;
}

/** Whether anything is known of the gap's size. Where two groups cannot be compared, it has no upper limit. */
export const isSized = ({ gap }: AmountVerdict): boolean => !!gap && (gap.estimate !== null || gap.low > 0);

/** A smaller share rounds to nothing, and has no sign or direction. */
const SHOWN = 5e-4;

export const share = (value: number): string => percent(Math.abs(value) < SHOWN ? 0 : value);

/** Those of the groups that have these names. */
export const groupsCalled = (reading: AmountVerdict, ...names: (string | null)[]): Category[] =>
  reading.groups.filter(({ name }) => names.includes(name)).map((group) => sizedGroup(reading, group));

export function amountFinding(reading: AmountVerdict): Finding {
  const { verdict, named, gap, columns, controls, tolerance } = reading;
  const name = amountName(reading);
  const [kind, by] = [`${controls.length > 0 ? 'adjusted ' : ''}gap in ${name}`, `by ${listed(columns)}`];
  const judged = {
    verdict,
    standing: againstTolerance(kind, verdict),
    limit: `You allow ${exactPercent(tolerance)}%.`,
    measure: `${kind} ${by}`,
    excess: (gap?.low ?? 0) - tolerance,
  };
  if (named) return { ...judged, ...namedFinding(reading, named) };

  const subject = `gap in ${name} ${by}${controls.length > 0 ? ` ${sameControls(controls)}` : ''}`;
  if (gap && isSized(reading)) {
    const figure =
      gap.estimate === null ? `at least ${share(gap.low)}` : `${share(gap.low)} to ${share(gap.high)}`;
    const sentence = `The largest ${subject} is ${gap.estimate === null ? '' : 'somewhere from '}${figure}.`;
    const restsOn = groupsCalled(
      reading,
      ...namesOf(reading.groups).filter((own) => !reading.tooSmall.includes(own)),
    );
    return { ...judged, sentence, figure, restsOn, more: rawSentence(reading) };
  }
  const sentence = reading.hasPercent
    ? `These rows cannot tell the ${subject} as a percentage.`
    : say`A gap in ${name} cannot be put as a percentage, since the average for ${quotedValue(reading.reference)} is at or near 0.`;
  return {
    ...judged,
    sentence,
    figure: 'of unknown size',
    restsOn: [],
    standing: `There is no verdict on ${name}`,
  };
}

/** With controls, the clearest gap that there is without them. */
export function rawSentence(reading: AmountVerdict): Message {
  if (!reading.raw) return '';
  const { group, other, percent: own } = reading.raw;
  const size = `${share(Math.abs(own.estimate))} ${own.estimate < 0 ? 'lower' : 'higher'}`;
  const text = say`With no controls, ${amountName(reading)} is ${size} for ${quotedValue(group)} than for ${quotedValue(other)}.`;
  return resting(groupsCalled(reading, group, other), text, '');
}

function namedFinding(
  reading: AmountVerdict,
  named: NamedAmounts,
): Pick<Finding, 'sentence' | 'figure' | 'restsOn' | 'more'> {
  const { groups, controls } = reading;
  const isLower = named.percent.estimate <= 0;
  const sized = (figure: Interval<number>): Interval<number> => (isLower ? turned(figure) : figure);
  const size = sized(named.percent);
  const pair = [named.group, named.other].map((wanted) => namesOf(groups).indexOf(wanted));
  const [group, other] = peopleOf(reading, pair, false);
  const restsOn = [...groupsCalled(reading, named.group, named.other), reading.fewest ?? 0];
  const among = controls.length > 0 ? capitalized(sameControls(controls)) : 'On average';
  const raw = controls.length > 0 && named.raw ? sized(named.raw).estimate : undefined;
  const beside =
    raw === undefined
      ? ''
      : `, against ${inUnitsOf(named.difference ?? named.raw!)(Math.abs(raw))}${raw < 0 ? ' the other way' : ''} with no controls`;
  return {
    sentence:
      size.estimate < SHOWN
        ? say`${among}, ${amountName(reading)} is about the same for ${group} as for ${other}: a gap of ${withRange(size, share)}.`
        : say`${among}, ${amountName(reading)} ${size.low > 0 ? 'is' : 'may be'} ${share(size.estimate)} ${isLower ? 'lower' : 'higher'} for ${group} than for ${other} (${share(size.low)} to ${share(size.high)}).`,
    figure: withRange(size, share),
    restsOn,
    more: named.difference
      ? resting(restsOn, `The difference is ${withRange(sized(named.difference))}${beside}.`, '')
      : '',
  };
}
