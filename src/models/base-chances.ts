// What a saved model's base classifier makes of a table's people, before any step that reads their group.
import { withBins } from '../cohort/features/bins';
import { cutScores } from '../cohort/outcomes/decisions';
import { bitsOf } from '../cohort/outcomes/label';
import { wholePart } from '../cohort/people/parts';
import type { People } from '../cohort/people/people';
import { UserError } from '../common/errors';
import { quotedColumn, quotedColumns, quotedValue, say } from '../common/message';
import type { Notice } from '../common/notice';
import type { Monitor } from '../common/progress';
import type { Column } from '../roles/column';
import type { Roles } from '../roles/roles';
import { attributeOf, type Categories, foldCase } from '../table/values/categories';
import { quantityKey, isPlaceholder, ZERO_PADDED } from '../table/values/numbers';
import { type Bins, readRange } from '../table/values/ranges';
import { rejectDoubt } from '../table/values/number-columns';
import { renamed } from '../table/values/recode';
import type { Attribute } from '../table/values/variable';
import { probabilities, treeInputs } from './classifiers/mixture';
import type { Base } from './files/model';
import type { Fit } from './fit';
import type { Design } from './learners/design';
import { encoder } from './learners/encoding';
import type { KeyOf } from './learners/learner';
import { treeScorer } from './learners/trees/scoring';
import { BLOCK_ROWS } from './learners/trees/sums';

export function baseChances(
  base: Base,
  roles: Roles,
  people: People,
  monitor: Monitor,
): Pick<Fit, 'chances' | 'scores'> & { notices: Notice[] } {
  const sourceOf = ({ column }: { column: string }): Column => roles.find(column, 'model');
  if ('column' in base) {
    const source = sourceOf(base);
    if (base.kind === 'values') {
      const column = source.outcomes();
      // Those with no decision are not among the people.
      const sides = column.values.map((value) =>
        value === ''
          ? 0
          : [base.zeros, base.ones].findIndex((some) => some.map(column.keyOf).includes(column.keyOf(value))),
      );
      rejectValue(source, column, sides.indexOf(-1), 'a prediction that the model knows');
      return { chances: bitsOf({ column, sides: Uint8Array.from(sides) }, people), notices: [] };
    }
    const { chances, scores } = cutScores(source, people, base);
    return { chances, scores: Float64Array.from(people.rows, (row) => scores![row]), notices: [] };
  }

  const columns = base.encoding.map(sourceOf);
  const levels = base.encoding.flatMap((feature) => ('levels' in feature ? feature.levels : []));
  const codes = new Set(levels.filter((level) => ZERO_PADDED.test(level)));
  const keyOf = (text: string): string =>
    (codes.has(text) ? text : quantityKey(text)) ?? foldCase(text, roles.settings.caseSensitive);
  const unseen: string[] = [];
  const features = base.encoding.map((feature, at) => {
    const column = inTrainedRanges(columns[at].values(), feature);
    const bins = feature.kind === 'category' ? feature.bins : undefined;
    if (feature.kind === 'number' || bins) rejectDoubt(column);
    if ((feature.kind === 'number' || bins) && !column.numbers) {
      const isText = (value: string): boolean => !isPlaceholder(value) && !quantityKey(value);
      rejectValue(columns[at], column, column.values.findIndex(isText), 'a number');
    }
    const attribute = inBins(column, people, bins);
    // Trees have a side for every blank in a column of numbers.
    if (!('levels' in feature)) return attribute;
    const known = new Set(feature.levels.map(keyOf));
    const isNew = (value: string, category: number): boolean =>
      !(feature.kind === 'number' && Number.isFinite(attribute.numbers?.[category])) &&
      !known.has(keyOf(value));
    if (attribute.categories.some(isNew)) unseen.push(feature.column);
    return attribute;
  });
  const inputsOf =
    base.kind === 'trees' ? treeEncoder(base, features, keyOf) : encoder(base.encoding, features, keyOf);
  const { rows } = wholePart(people.rows.length);
  const chances = new Float64Array(rows.length);
  for (let from = 0; from < rows.length; from += BLOCK_ROWS) {
    monitor({ stage: 'Applying the model', fraction: from / rows.length });
    chances.set(probabilities(base.mixture, inputsOf(rows.subarray(from, from + BLOCK_ROWS))), from);
  }
  const message =
    base.kind === 'trees'
      ? say`The model does not know some values of ${quotedColumns(unseen)}, so it treats them as rare ones.`
      : say`The model has no weight for some values of ${quotedColumns(unseen)}, so they count for nothing.`;
  return {
    chances,
    notices: unseen.length > 0 ? [{ code: 'unseen-values', message }] : [],
  };
}

/** A model of a minimized table knows ranges, such as "30 to <40", where new rows hold the numbers themselves. */
function inTrainedRanges(
  column: Categories,
  feature: { kind: string; levels?: string[]; bins?: Bins },
): Categories {
  const levels = feature.kind === 'category' && !feature.bins ? (feature.levels ?? []) : [];
  const ranges = levels.flatMap((level) => (readRange(level) ? [{ level, ...readRange(level)! }] : []));
  if (!column.numbers || ranges.length === 0) return column;
  rejectDoubt(column);
  const numberOf = new Map(column.values.map((value, category) => [value, column.numbers![category]]));
  return renamed(column, (value) => {
    const number = levels.includes(value) ? NaN : numberOf.get(value)!;
    return ranges.find(({ from, under }) => from <= number && number < under)?.level ?? value;
  });
}

function treeEncoder(
  { label, reports, correction }: Extract<Base, { kind: 'trees' }>,
  features: Attribute[],
  keyOf: KeyOf,
): (rows: Uint32Array) => Design {
  const score = treeScorer([label, ...reports], features, keyOf);
  return (rows) => {
    const [labels, ...others] = score(rows);
    return treeInputs(labels, others, correction);
  };
}

export function inBins(column: Categories, people: People, bins?: Bins): Attribute {
  return bins ? withBins(attributeOf(column, people), bins) : attributeOf(column, people);
}

function rejectValue(source: Column, column: Categories, category: number, wanted: string): void {
  if (category < 0) return;
  throw new UserError(
    'bad-value',
    say`${quotedValue(column.values[category])} in ${quotedColumn(column.name)} is not ${wanted}.`,
    'Correct it, or remove the row.',
    source.placeOfValue(column, category),
  );
}
