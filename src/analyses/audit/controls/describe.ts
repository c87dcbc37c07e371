import { type Message, quotedValue, resting, say, type Subject } from '../../../common/message';
import { listed } from '../../../common/words';
import { aside, type Block, chart, paragraph, present } from '../../../render/blocks';
import type { BarChart } from '../../../render/chart';
import { decimalsFor, type Format, FORMATS, type Style } from '../../../render/formats';
import { restingOn } from '../../../render/resting';
import { intervalFigure, tableOf, unknown } from '../../../render/table';
import type { Adjusted, Step } from './result';
import { MANY_UNMATCHED, MOST_NAMED, unmatchedSentence } from './words';

// The picture and the notes that decisions and amounts share.

/** More would push the next step off a panel's first screen. */
const MOST_STEPS = 6;

const stepName = ({ control }: Step): string => (control === null ? 'No controls' : `+ ${control}`);

const pairWords = ([first, second]: string[]): Message =>
  say`${quotedValue(first)} minus ${quotedValue(second)}`;

/** A bar for each step. Past the first few, one stands for all the other controls. */
export function stepsChart(
  { pair, steps }: Adjusted,
  x: BarChart['x'],
  format: Format,
  restsOn: Subject[],
): Block[] {
  const more = steps.length - MOST_STEPS + 1;
  const shown =
    more > 1 ? [...steps.slice(0, MOST_STEPS - 1), { ...steps.at(-1)!, control: `${more} more` }] : steps;
  const known = shown.flatMap((step) => {
    const value = step.gap?.estimate ?? null;
    if (value === null) return [];
    const { low, high } = 'low' in step.gap! ? step.gap : { low: value, high: value };
    return [{ name: stepName(step), value, low, high }];
  });
  if (!pair || known.length === 0) return [];
  const style: Style = FORMATS[format];
  const decimals = decimalsFor(known.map(({ value }) => value));
  const bars = known.map((bar) => ({ ...bar, text: style.show(bar.value, decimals) }));
  const description = say`${pairWords(pair)}, as each control is added`;
  return restingOn(restsOn, chart({ kind: 'bars', description, series: [], x, bars }));
}

/** `title` heads the figures, and names their unit. */
export function stepsTable(
  { pair, steps }: Adjusted,
  title: string,
  format: Format,
  restsOn: Subject[],
): Block[] {
  if (!pair) return [];
  const table = tableOf(say`${pairWords(pair)}, as each control is added`, steps, [
    ['Controls', 'text', stepName],
    [title, format, ({ gap }) => (!gap ? unknown() : 'low' in gap ? intervalFigure(gap) : gap.estimate)],
  ]);
  return restingOn(restsOn, table);
}

/** Where a headline does not name them all. */
export const controlsList = (controls: string[] = []): Block[] =>
  present(controls.length > MOST_NAMED && paragraph(`The controls are ${listed(controls, Infinity)}.`));

/** Where many have nobody alike, or may have, the headline says so. */
export function controlNotes({ unmatched, pair }: Adjusted): Block[] {
  const areFew = unmatched && unmatched.share <= MANY_UNMATCHED;
  const alike = areFew ? say` ${resting([], unmatchedSentence(unmatched), '')}` : '';
  return present(
    pair &&
      aside(say`A control can itself carry discrimination, and then hides that part of the gap.${alike}`),
  );
}
