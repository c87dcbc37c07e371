// A feature as a question of a form. It goes to browsers, so no value that few people hold may be in it.
import type { Examples } from '../../cohort/cohort';
import { binNames } from '../../cohort/features/bins';
import { headcountByCategory } from '../../cohort/people/by-person';
import type { Question } from '../../collect/questionnaire';
import { countUpTo, roundest } from '../../common/arithmetic';
import { cached } from '../../common/cache';
import { CROWD, isFew } from '../../common/crowd';
import type { ModelReading } from '../../cohort/model-reading';
import type { BinnedColumn } from '../../models/learners/trees/binning';
import { sorted } from '../../table/values/categories';
import type { Bins } from '../../table/values/ranges';
import { rowsByCategory } from '../../table/values/variable';
import type { TwoNumbers } from './two-numbers';

type Feature = Examples['features'][number];

export function questionOf(
  examples: Examples,
  feature: Feature,
  binned: BinnedColumn,
  reading: ModelReading['reading'],
): Question {
  const { name: column, bins } = feature;
  const { mark, unit, numbers } = feature.written();
  const own = Object.entries(reading.recode ?? {}).find(([name]) => name === column)?.[1] ?? {};
  const recoded = Object.entries(own).flatMap(([meant, olds]) =>
    olds.map((old): [string, string] => [String(old), meant]),
  );
  const forBlank = recoded.find(([given]) => given === '')?.[1] ?? '';
  const recode = [...recoded, ...reading.missing.map((given): [string, string] => [given, forBlank])];
  const how = { ...(mark === ',' && { decimal: mark }), ...(recode.length > 0 && { recode }) };
  if (binned.kind === 'number')
    return { column, kind: 'number', range: usualRange(examples, feature), ...(unit && { unit }), ...how };
  const levels = sorted(binned.levels.filter(Boolean));
  const choices = [...new Set([...(bins ? binNames(bins) : []), ...levels])].filter((choice) =>
    levels.includes(choice),
  );
  return {
    column,
    kind: 'choice',
    choices,
    ...(numbers && { isNumeric: true }),
    ...(bins && { bins: binsOf(bins, choices) }),
    ...how,
  };
}

function binsOf(bins: Bins, choices: string[]): (Question & { kind: 'choice' })['bins'] {
  const { edges, own } = bins;
  const chosen = binNames(bins).map((name) => (choices.includes(name) ? choices.indexOf(name) : null));
  return [
    ...own.map((equals, at) => ({ equals, choice: chosen[edges.length + 1 + at] })),
    ...edges.map((below, at) => ({ below, choice: chosen[at] })),
    { choice: chosen[edges.length] },
  ];
}

/** A feature's numbers in ascending order, and those of them that few people hold. */
function numbersOf(examples: Examples, feature: Feature): { ascending: Float64Array; rare: Set<number> } {
  return cached(feature, 'numbers, and the rare ones', '', () => {
    const [numbers, people] = [feature.numbers!, headcountByCategory(feature, examples)];
    return {
      ascending: numbers.filter(Number.isFinite).sort(),
      rare: new Set(numbers.filter((_, category) => isFew(people[category]))),
    };
  });
}

/** Where a feature has only two numbers, and enough people hold each for a form to name it. */
export function twoNumbersOf(examples: Examples, feature: Feature): TwoNumbers | undefined {
  const { ascending, rare } = numbersOf(examples, feature);
  if (ascending.length !== 2 || rare.has(ascending[0]) || rare.has(ascending[1]) || feature.written().unit)
    return undefined;
  const placeholders = feature.categories.filter((text, at) => text && Number.isNaN(feature.numbers![at]));
  return { numbers: [...ascending], placeholders };
}

/** A threshold that parts the table's numbers as `edge` does, and is none of the rare ones. */
export function sharedEdge(examples: Examples, feature: Feature, edge: number): number {
  const { ascending, rare } = numbersOf(examples, feature);
  if (!rare.has(edge)) return edge;
  const before = ascending[countUpTo(ascending, edge) - 2] ?? edge - 1;
  return roundest(before, edge - (edge - before) / 4);
}

/** From about the fifth person at one end to the fifth at the other, since the least and the most are often one person's. */
function usualRange(examples: Examples, feature: Feature): { low: number; high: number } {
  return cached(feature, 'usual range', '', () => {
    const { counts, persons } = examples;
    const numbers = feature.numbers!;
    const { rare } = numbersOf(examples, feature);
    const { starts, rows } = rowsByCategory(feature);
    const order = [...numbers.keys()]
      .filter((category) => Number.isFinite(numbers[category]))
      .sort((a, b) => numbers[a] - numbers[b]);
    const endOf = (inwards: number[], outwards: 1 | -1): number => {
      const seen = new Set<number>();
      let people = 0;
      const fifth = inwards.find((category) =>
        rows.subarray(starts[category], starts[category + 1]).some((row) => {
          people = persons ? seen.add(persons.codes[row]).size : people + (counts?.[row] ?? 1);
          return people >= CROWD;
        }),
      );
      let end = fifth === undefined ? 0 : numbers[fifth];
      const unit = end === 0 ? 1 : 10 ** (Math.floor(Math.log10(Math.abs(end))) - 1);
      for (let step = outwards * Math.ceil((outwards * end) / unit); rare.has(end); step += outwards)
        end = Number((step * unit).toPrecision(12));
      return end;
    };
    const ends = [endOf(order, -1), endOf(order.toReversed(), 1)];
    return { low: Math.min(...ends), high: Math.max(...ends) };
  });
}
