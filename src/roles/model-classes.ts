// LightGBM and XGBoost number their classes, and keep no word of which outcome each was.
import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import {
  flagHint,
  listOf,
  type Message,
  quotedColumn,
  quotedValue,
  quotedValues,
  say,
} from '../common/message';
import type { Notice } from '../common/notice';
import type { ModelOutput } from '../table/frame';
import type { Value } from '../table/reading';
import { type Categories, categoryAt, findCategory, sorted } from '../table/values/categories';
import type { Column } from './column';
import { distinctWords, filled } from './outcome-values';
import { shapeOf } from './shapes';
import { isSameWord, plainTruthOf } from './vocabulary';

/** With the column that says how many people each row stands for. */
type Scores = ModelOutput & { count?: Column };

export interface ClassNames {
  /** What each class stands for. Of an amount, what lies under and over its cut-off. */
  names: string[];
  /** Whether they are an outcome's own values. */
  areNamed: boolean;
  notices: Notice[];
}

/** Numbers, and a yes and a no, fit many columns. */
export const namesInWords = ({ names = [] }: ModelOutput): boolean =>
  names.some((name) => plainTruthOf(name) === undefined && !/^-?[\d.]+$/.test(name));

export function holdsItsWords(model: ModelOutput, column: Column): boolean {
  const isNamed = (value: string): boolean => model.names!.some((name) => isSameWord(name, value));
  // A questionnaire leaves out the classes that few people have.
  if (column.field === model.label) return filled(column.outcomes()).filter(isNamed).length > 1;
  if (!namesInWords(model) || shapeOf(column).distinct > model.classes) return false;
  const values = filled(column.outcomes());
  return values.length > 1 && values.every(isNamed);
}

/** The one that its file names, or else those that hold its classes' own words, if any do. None is an input, and of several classes none has only two values, or more than it has. */
export function possibleLabels(model: ModelOutput, among: Column[]): Column[] {
  const others = among.filter(({ field }) => !model.inputs.includes(field));
  const worded = others.filter((column) => holdsItsWords(model, column));
  const own = worded.find(({ field }) => field === model.label);
  if (own) return [own];
  const fits = (values: number): boolean => model.classes <= 2 || (values > 2 && values <= model.classes);
  return worded.length > 0 ? worded : others.filter((column) => fits(shapeOf(column).distinct));
}

/** In standard errors. Each of several values picks its best class, so two would often be reached by chance. */
const CLEARLY = 3;

/** As the user says; else as the file does, if the label is in its words; else as the scores go with the label. */
export function classNames(model: Scores, label: Column | undefined, declared?: Value[]): ClassNames {
  const count = Math.max(2, model.classes);
  const numbered = Array.from({ length: count }, (_, at) => String(at));
  const column = label?.outcomes();
  const values = column ? sorted(distinctWords(filled(column))) : [];
  const inLabel = (name: string): string | undefined =>
    column && (column.values[findCategory(column, name)] ?? values.find((value) => isSameWord(value, name)));
  const fits = (names: string[]): boolean =>
    names.filter(inLabel).length >= Math.min(values.length, count) - Number(values.length > 2 && count === 2);
  const named = (names: string[]): ClassNames => ({
    names: names.map((name) => inLabel(name) ?? name),
    areNamed: true,
    notices: [],
  });

  if (declared) {
    const names = declared.map(String);
    if (model.classes === 0 || new Set(names).size !== count || names.length !== count)
      throw unnamed(
        model.classes === 0
          ? `${model.name} gives an amount, and has no classes.`
          : `${model.name} has ${count} classes, and ${new Set(names).size} different outcomes are listed.`,
      );
    if (fits(names)) return named(names);
    throw unnamed(
      say`${quotedColumn(label!.name)} holds ${quotedValues(values)}, and the classes are said to be ${quotedValues(names)}.`,
    );
  }
  const hasWords = namesInWords(model);
  if (!column || values.length === 0 || model.classes === 0)
    return { names: model.names ?? numbered, areNamed: hasWords, notices: [] };
  if ((hasWords || label!.field === model.label) && fits(model.names!)) return named(model.names!);

  const usual = [model.names ?? numbered, count === 2 ? yesAndNo(values) : undefined].find(
    (names) => names && fits(names),
  );
  const isTelling = !label!.isPrivatized && (count === 2 || values.length > 2);
  const found = isTelling ? byScores(model, column, values) : undefined;
  if (usual && (!found || found.every((name, at) => name === undefined || name === inLabel(usual[at]))))
    return named(usual);
  if (found) {
    const pairs = found.flatMap((name, at) =>
      name === undefined || (count === 2 && at === 0) ? [] : [say`class ${at} for ${quotedValue(name)}`],
    );
    const message = say`By how its scores go with ${quotedColumn(column.name)}, ${model.name} has ${listOf(pairs)}. If not, say what its classes stand for${flagHint('classes')}.`;
    const names = found.map((name, at) => name ?? (count === 2 ? `not ${found[1 - at]}` : `class ${at}`));
    return { names, areNamed: true, notices: [{ code: 'classes-guessed', message }] };
  }
  // A column that is only a guess at the label stops nothing, where two sides can be set beside it either way round.
  if (label!.basis === 'open' && count === 2) return { names: numbered, areNamed: false, notices: [] };
  const orders = count === 2 && values.length === 2 ? [values, values.toReversed()] : [];
  throw new UserError(
    'unnamed-classes',
    say`${model.name} does not say which value of ${quotedColumn(column.name)} each of its ${count} classes stands for, and its scores do not show it.`,
    say`List them in its order${flagHint('classes')}, or do without that label${flagHint('unlabelled')}.`,
    undefined,
    [
      ...orders.map((classes) => ({
        title: say`Its score is the chance of ${quotedValue(classes[1])}`,
        settings: { classes },
      })),
      { title: 'Do without a label', settings: { unlabelled: true } },
    ],
  );
}

const unnamed = (message: Message): UserError =>
  new UserError(
    'unnamed-classes',
    message,
    say`List one outcome for each class, in its order${flagHint('classes')}.`,
  );

function yesAndNo(values: string[]): string[] | undefined {
  const [no, yes] = [false, true].map((truth) => values.find((value) => plainTruthOf(value) === truth));
  return values.length <= 2 && values.every((value) => plainTruthOf(value) !== undefined)
    ? [no ?? 'no', yes ?? 'yes']
    : undefined;
}

/**
 * For each class, the value that its score goes with. A calibrated chance of an outcome correlates with that outcome
 * more than any other score does. Nothing, unless that is clear for every value, and no two pick one class.
 */
function byScores(model: Scores, column: Categories, values: string[]): (string | undefined)[] | undefined {
  const { z } = associations(model, column, values);
  const found = new Array<string | undefined>(model.classes).fill(undefined);
  const largest = (some: number[]): number => some.indexOf(Math.max(...some));
  // Two classes beside more values: the model's 1 is one of them against the rest.
  if (model.classes === 2 && values.length > 2) {
    const strongest = largest(z.map(([own]) => Math.abs(own)));
    found[largest(z[strongest])] = values[strongest];
    return Math.abs(z[strongest][0]) > CLEARLY ? found : undefined;
  }
  for (const [at, value] of values.entries()) {
    const best = largest(z[at]);
    if (!(z[at][best] > CLEARLY) || found[best] !== undefined) return undefined;
    found[best] = value;
  }
  return found;
}

/** A trait seldom goes with a model's scores this closely, and the outcome that it was trained for usually does. */
const CLOSELY = 0.4;

/** Whether the model's scores correlate closely with each value of a column. */
export function isForecastBy(model: Scores, column: Categories): boolean {
  const { z, people } = associations(model, column, distinctWords(filled(column)));
  return z.every((own) => Math.max(...own) > Math.max(CLOSELY * Math.sqrt(people), CLEARLY));
}

/** By value and class: how far the class's score goes with having the value, in standard errors. */
function associations(
  model: Scores,
  column: Categories,
  values: string[],
): { z: number[][]; people: number } {
  const [scores, rows] = [model.scores(), column.column.codes.length];
  const [width, counts] = [scores.length / rows, model.count?.values()];
  const valueOf = column.values.map((own) =>
    own ? values.findIndex((value) => isSameWord(value, own)) : -1,
  );
  const sizes = new Float64Array(values.length);
  const [sums, squares] = [values.map(() => new Float64Array(width)), new Float64Array(width)];
  for (let row = 0; row < rows; row++) {
    const value = valueOf[categoryAt(column, row)];
    if (value < 0) continue;
    const people = counts ? counts.numbers?.[categoryAt(counts, row)] || 0 : 1;
    sizes[value] += people;
    for (let each = 0; each < width; each++) {
      sums[value][each] += people * scores[row * width + each];
      squares[each] += people * scores[row * width + each] ** 2;
    }
  }
  const total = sum(sizes);
  const means = squares.map((_, each) => sum(sums.map((own) => own[each])) / total);
  const byValue = sums.map((own, value) => {
    const z = Array.from(own, (added, each) => {
      const variance = (squares[each] / total - means[each] ** 2) * sizes[value] * (1 - sizes[value] / total);
      return variance > 1e-12 ? (added - sizes[value] * means[each]) / Math.sqrt(variance) : 0;
    });
    return width === 1 ? [-z[0], z[0]] : z;
  });
  return { z: byValue, people: total };
}
