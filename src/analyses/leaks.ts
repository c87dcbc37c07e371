import type { Labelled } from '../cohort/cohort';
import { wantsBins } from '../cohort/features/bins';
import type { Classes, Features } from '../cohort/features/features';
import { sum } from '../common/arithmetic';
import { cached, remembered } from '../common/cache';
import type { Answer, Question } from '../common/errors';
import { figure, flagHint, type Message, quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { percent } from '../common/words';
import { isMeasure } from '../roles/features';
import { attributeOf } from '../table/values/categories';
import { isPlaceholder } from '../table/values/numbers';
import {
  type Attribute,
  peopleByCategory,
  rowsByCategory,
  type Sample,
  type Variable,
} from '../table/values/variable';
import { accuracy, Refiner } from '../tradeoff/exact/cells';

/** In a smaller table, columns match each other and the label by chance. */
export const ENOUGH_PEOPLE = 20;
/** A leak leaves at most this share of the mistakes made by asking nothing. */
const LEAK_MISTAKES = 0.1;
/** Or this share, where the column is filled in for one label only: it may be missing for some who have that label. */
const ONE_SIDED_MISTAKES = 0.5;
/** More rows never make fewer mistakes, so this share of them is enough to clear most features. */
const FIRST_ROWS = 0.2;

export interface Leak {
  /** Its position among the features. */
  feature: number;
  accuracy: number;
  /** Whether its being blank or not is enough. */
  isByBlanks: boolean;
}

/** The features that alone all but give the label, as one that is recorded after the outcome does. */
export function findLeaks(sample: Sample): Leak[] {
  const byLabel = peopleByCategory(sample.label, sample.counts);
  const people = sum(byLabel);
  if (people < ENOUGH_PEOPLE) return [];
  const allowed = LEAK_MISTAKES * mistakesAmong(byLabel);
  const firstMistakes = mistakeCounter(headOf(sample, Math.ceil(FIRST_ROWS * sample.label.codes.length)));
  const allMistakes = remembered(() => mistakeCounter(sample));

  function mistakesByValue(
    variable: Variable & Pick<Attribute, 'numbers'>,
    feature: number,
  ): number | undefined {
    const { categories, numbers } = variable;
    // One person in each cell is charged as a mistake, so that mere memory does not count as a leak.
    const charge = categories.length - 1;
    if ((charge > allowed && !numbers) || firstMistakes(feature) > allowed) return undefined;
    const made = allMistakes()(feature);
    if (made + charge <= allowed) return made;
    const atCut = numbers && made <= allowed ? mistakesAtBestCut(sample, variable, numbers) : Infinity;
    return atCut + 1 <= allowed ? atCut : undefined;
  }

  return sample.features.flatMap((variable, feature) => {
    const byBlanks = mistakesByBlanks(sample, variable, byLabel);
    const made = byBlanks ?? mistakesByValue(variable, feature);
    return made === undefined
      ? []
      : { feature, accuracy: 1 - made / people, isByBlanks: byBlanks !== undefined };
  });
}

/** Of giving all these people their commonest label. */
const mistakesAmong = (byLabel: Float64Array): number =>
  sum(byLabel) - byLabel.reduce((most, count) => Math.max(most, count));

/** Nothing, unless they are few enough for a leak. */
function mistakesByBlanks(
  { label, counts }: Sample,
  { categories, codes }: Variable,
  byLabel: Float64Array,
): number | undefined {
  if (!categories.some(isPlaceholder)) return undefined;
  const isBlank = categories.map(isPlaceholder);
  const filled = new Float64Array(byLabel.length);
  for (let row = 0; row < codes.length; row++)
    if (!isBlank[codes[row]]) filled[label.codes[row]] += counts ? counts[row] : 1;
  const made = mistakesAmong(filled) + mistakesAmong(byLabel.map((all, at) => all - filled[at]));
  const isOneSided = mistakesAmong(filled) === 0 && sum(filled) >= ENOUGH_PEOPLE;
  const allowed = (isOneSided ? ONE_SIDED_MISTAKES : LEAK_MISTAKES) * mistakesAmong(byLabel);
  return made + 1 <= allowed ? made : undefined;
}

/** Many different numbers are charged too much for their cells, though one cut between them is no memory. */
function mistakesAtBestCut({ label, counts }: Sample, variable: Variable, numbers: Float64Array): number {
  const { starts, rows } = rowsByCategory(variable);
  const [under, over, blank] = [0, 1, 2].map(() => new Float64Array(label.categories.length));
  const add = (category: number, to: Float64Array, sign: number): void => {
    for (let at = starts[category]; at < starts[category + 1]; at++)
      to[label.codes[rows[at]]] += sign * (counts ? counts[rows[at]] : 1);
  };
  numbers.forEach((number, category) => add(category, Number.isNaN(number) ? blank : over, 1));
  const ascending = Uint32Array.from(numbers.keys())
    .filter((category) => !Number.isNaN(numbers[category]))
    .sort((a, b) => numbers[a] - numbers[b]);
  let fewest = mistakesAmong(over);
  for (const category of ascending) {
    add(category, over, -1);
    add(category, under, 1);
    fewest = Math.min(fewest, mistakesAmong(under) + mistakesAmong(over));
  }
  return fewest + mistakesAmong(blank);
}

function mistakeCounter(sample: Sample): (feature: number) => number {
  const refiner = new Refiner(sample);
  const buffer = refiner.allocate();
  return (feature) => {
    const { correct, people } = accuracy(refiner.cellsOf([feature], buffer));
    return people - correct;
  };
}

function headOf({ features, label, counts }: Sample, rows: number): Sample {
  const head = (variable: Variable): Variable => ({ ...variable, codes: variable.codes.subarray(0, rows) });
  return { features: features.map(head), label: head(label), counts: counts?.subarray(0, rows) };
}

/** What follows the column's name. */
export function leakText(leak: Omit<Leak, 'feature'>): Message {
  return say`${leakClaim(leak)} Is it known before the outcome is?`;
}

function leakClaim({ accuracy, isByBlanks }: Omit<Leak, 'feature'>): Message {
  return say`alone gives the label for ${figure(percent(accuracy))} of people${isByBlanks ? ', just by being blank or not' : ''}.`;
}

/** What leaks are looked for in. */
export type Suspects = Pick<Labelled<Classes>, 'rows' | 'counts'> &
  Pick<Features, 'features' | 'identifiers' | 'choices'> & { label: Variable & Pick<Classes, 'decidedBy'> };

interface OpenLeak extends Omit<Leak, 'feature'> {
  name: string;
  isOutcomeLike: boolean;
  /** Whether it has more numbers than the label has values, so that decisions may simply follow it. */
  mayBeRule: boolean;
  /** Whether it holds many numbers, and is nearly right. A rule would be exactly so. */
  isAmount: boolean;
  /** Such a column is known beforehand, and to say so would make it an input. */
  isProtected: boolean;
}

/** Those that the user has not said are known beforehand. */
export function openLeaks(examples: Suspects): OpenLeak[] {
  return cached(examples, 'leaks', '', () => {
    const { label, counts, identifiers, choices } = examples;
    // A model's inputs are known before it decides, however well one of them tells its decision.
    if (label.decidedBy !== undefined) return [];
    // The exact search takes all different numbers for an identifier, but a learner reads them.
    const measures = identifiers
      .filter(
        (column) => !choices.confirmed.includes(column.field) && isMeasure(column, column.values().numbers),
      )
      .map((column) => ({
        ...attributeOf(column.values(), examples),
        isOutcomeLike: false,
        sensitivity: undefined,
      }))
      .filter(({ categories }) => categories.some(isPlaceholder));
    const features = [
      ...examples.features.filter(({ field }) => !choices.confirmed.includes(field)),
      ...measures,
    ];
    return findLeaks({ features, label, counts }).map(({ feature, ...leak }) => {
      const { name, isOutcomeLike, sensitivity, numbers } = features[feature];
      const mayBeRule = !!numbers && numbers.length > label.categories.length;
      return {
        ...leak,
        name,
        isOutcomeLike,
        mayBeRule,
        isAmount: wantsBins(features[feature]) && leak.accuracy < 1,
        isProtected: sensitivity === 'protected',
      };
    });
  });
}

function answersAbout(name: string, { exclude = [], keep = [] }: Features['choices']): Answer[] {
  const answer = (title: string, key: 'exclude' | 'keep', names: string[]): Answer => ({
    title: say`${title}${flagHint(key, names.join(','))}`,
    settings: { [key]: names },
  });
  return [
    answer('No, leave it out', 'exclude', [...exclude, name]),
    answer('Yes, it is known beforehand', 'keep', [...keep, name]),
  ];
}

export function leakQuestion(leak: OpenLeak, { choices }: Suspects): Question {
  const { name } = leak;
  return {
    about: 'feature',
    text: say`Is ${quotedColumn(name)} known before the outcome is? It ${leakClaim(leak)}`,
    candidates: [name],
    answers: answersAbout(name, choices),
  };
}

export const leaksToAskOf = (examples: Suspects): OpenLeak[] =>
  openLeaks(examples).filter(({ isProtected }) => !isProtected);

export function leakQuestions(examples: Suspects): Question[] {
  return leaksToAskOf(examples).map((leak) => leakQuestion(leak, examples));
}

export function leakNotices(examples: Suspects): Notice[] {
  return openLeaks(examples).map((leak) => ({
    code: 'label-leak',
    message: say`${quotedColumn(leak.name)} ${leakText(leak)} If not, leave it out${flagHint('exclude')}.`,
    ...(!leak.isProtected && { answers: answersAbout(leak.name, examples.choices) }),
  }));
}
