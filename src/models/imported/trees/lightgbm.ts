import { logistic } from '../../../common/arithmetic';
import { quoted } from '../../../common/words';
import type { Tree } from '../../learners/trees/sums';
import type { LibraryModel } from '../library-model';
import { lightGbmInputs } from './lightgbm-inputs';
import { isIndex, type Node, Reading } from './reading';
import {
  amount,
  chance,
  forestScorer,
  type InputReading,
  type Objective,
  oneAgainstAll,
  softmax,
} from './scorer';

/** A part of the file, as the value of each of its lines `key=value`. */
type Fields = (key: string) => string | undefined;

/** Reads what LightGBM's `save_model` writes. That ends at the best round, where training stopped early. */
export function readLightGbm(content: string, name: string): LibraryModel {
  const reading = new Reading(name, 'LightGBM');
  reading.limit('characters', content.length);
  if (/^\s*\{/.test(content))
    throw reading.unsupported(
      'is LightGBM’s description of a model, from dump_model, and not the model itself',
      'Save the model with booster.save_model("model.txt"), and use that file.',
    );
  const { head, blocks, tail } = partsOf(content, reading);
  const header = fieldsOf(head);
  const width = reading.count('inputs', numberIn(header('max_feature_idx')) + 1);
  const outputs = reading.count('classes', numberIn(header('num_tree_per_iteration') ?? header('num_class')));
  const objective = objectiveOf(header('objective'), outputs, reading);
  const listed = header('tree_sizes')?.split(' ', blocks.length + 1).length ?? blocks.length;
  if (listed !== blocks.length || blocks.length % outputs !== 0)
    throw reading.damaged('some trees are missing');
  // A random forest takes the mean of its rounds.
  const rounds = /^average_output\r?$/m.test(head) ? blocks.length / outputs : 1;
  const trees = blocks.map((block, index) => treeOf(fieldsOf(block), index, width, reading));
  const link = (sums: Float64Array): Float64Array =>
    objective.link(rounds > 1 ? sums.map((sum) => sum / rounds) : sums);
  return {
    library: 'LightGBM',
    ...lightGbmInputs(header, tail, width, reading),
    output: objective.output,
    scorerOf: forestScorer({ base: new Array(outputs).fill(0), trees }, { ...objective, link }, readingOf),
  };
}

function partsOf(text: string, reading: Reading): { head: string; blocks: string[]; tail: string } {
  const end = text.indexOf('\nend of trees');
  if (end < 0) throw reading.damaged('it ends before its last tree does');
  const starts: number[] = [];
  for (let at = text.indexOf('\nTree='); at >= 0 && at < end; at = text.indexOf('\nTree=', at + 1))
    reading.limit('trees', starts.push(at));
  if (starts.length === 0) throw reading.damaged('it has no trees');
  return {
    head: text.slice(0, starts[0]),
    blocks: starts.map((start, index) => text.slice(start, starts[index + 1] ?? end)),
    tail: text.slice(end),
  };
}

const fieldsOf =
  (part: string): Fields =>
  (key) => {
    const start = part.indexOf(`\n${key}=`);
    if (start < 0) return undefined;
    const end = part.indexOf('\n', start + 1);
    return part.slice(start + key.length + 2, end < 0 ? undefined : end).replace(/\r$/, '');
  };

const numberIn = (text: string | undefined): number =>
  text === 'inf' ? Infinity : text === '-inf' ? -Infinity : text ? Number(text) : NaN;

function objectiveOf(line: string | undefined, outputs: number, reading: Reading): Objective {
  const [name, ...options] = (line || 'custom').split(' ', 8);
  const sigmoid = (): ((sum: number) => number) => {
    const slope = numberIn(options.find((option) => option.startsWith('sigmoid:'))?.split(':')[1]);
    if (!(slope > 0 && slope < Infinity)) throw reading.damaged('its objective has no sigmoid');
    return (sum) => logistic(slope * sum);
  };
  const single = (objective: Objective): Objective => {
    if (outputs > 1) throw reading.damaged('its objective does not fit its classes');
    return objective;
  };
  switch (name) {
    case 'binary':
      return single(chance(sigmoid()));
    case 'cross_entropy':
    case 'xentropy':
      return single(chance(logistic));
    case 'multiclass':
    case 'multiclassova':
      if (outputs < 2 || !options.includes(`num_class:${outputs}`))
        throw reading.damaged('its objective does not fit its classes');
      return name === 'multiclass' ? softmax(outputs) : oneAgainstAll(outputs, sigmoid());
    case 'regression':
    case 'regression_l1':
    case 'huber':
    case 'fair':
    case 'quantile':
    case 'mape':
      return single(options.includes('sqrt') ? amount((sum) => sum * Math.abs(sum)) : amount());
    case 'poisson':
    case 'gamma':
    case 'tweedie':
      return single(amount(Math.exp));
    case 'cross_entropy_lambda':
    case 'xentlambda':
      return single(amount((sum) => Math.log1p(Math.exp(sum))));
    case 'lambdarank':
    case 'rank_xendcg':
      return single(amount());
    case 'custom':
      throw reading.unscorable('has a custom objective');
    default:
      throw reading.unscorable(`has the objective ${quoted(name)}`);
  }
}

/** The bits of a `decision_type`. With neither of the last two, a missing value is read as 0. */
const [CATEGORICAL, DEFAULT_LEFT, ZERO_IS_MISSING, NAN_IS_MISSING] = [1, 2, 4, 8];

function treeOf(fields: Fields, index: number, width: number, reading: Reading): Tree<number> {
  const numbers = (key: string, length: number): number[] => {
    const words = length > 0 ? (fields(key)?.split(' ', length + 1) ?? []) : [];
    if (words.length !== length) throw reading.damaged(`${key} of tree ${index} has the wrong length`);
    return words.map(numberIn);
  };
  if (fields('is_linear') === '1') throw reading.unscorable('has linear trees');
  const leaves = numberIn(fields('num_leaves'));
  const forks = leaves - 1;
  if (!isIndex(forks, Infinity)) throw reading.damaged(`tree ${index} does not say how many leaves it has`);
  reading.countNodes(forks + leaves);
  const values = numbers('leaf_value', leaves);
  const [inputs, thresholds, types, lefts, rights] = [
    'split_feature',
    'threshold',
    'decision_type',
    'left_child',
    'right_child',
  ].map((key) => numbers(key, forks));
  const lists = numberIn(fields('num_cat'));
  if (!isIndex(lists, leaves)) throw reading.damaged(`tree ${index} has the wrong number of category splits`);
  const bounds = numbers('cat_boundaries', lists && lists + 1);
  if (!bounds.every((bound, at) => isIndex(bound - (bounds[at - 1] ?? 0), Infinity)))
    throw reading.damaged(`cat_boundaries of tree ${index} are out of order`);
  reading.countCategories(bounds.at(-1) ?? 0);
  const words = numbers('cat_threshold', bounds.at(-1) ?? 0);
  if (!words.every((word) => isIndex(word, 2 ** 32)))
    throw reading.damaged(`cat_threshold of tree ${index} is no set of categories`);
  const isTaken = new Uint8Array(lists);

  // A child is a fork's number, or the complement of a leaf's. Here the leaves are numbered after the forks.
  const idOf = (child: number): number => (child < 0 ? forks - child - 1 : child < forks ? child : NaN);
  const nodeAt = (id: number): Node => {
    if (id >= forks) return values[id - forks];
    const [input, threshold, type] = [inputs[id], thresholds[id], types[id]];
    const [left, right] = [idOf(lefts[id]), idOf(rights[id])];
    reading.test(index, input, width);
    if (!isIndex(type, ZERO_IS_MISSING + NAN_IS_MISSING))
      throw reading.damaged(`tree ${index} has an unknown kind of split`);
    if (type & CATEGORICAL) {
      if (!isIndex(threshold, lists) || isTaken[threshold]++)
        throw reading.damaged(`a split of tree ${index} has no categories of its own`);
      const among = membersOf(words.slice(bounds[threshold], bounds[threshold + 1]), reading);
      return { test: { among }, column: 2 * input, left, right };
    }
    reading.cut(input, threshold);
    const isLeft = type & (ZERO_IS_MISSING | NAN_IS_MISSING) ? type & DEFAULT_LEFT : 0 <= threshold;
    return {
      test: { below: nextAbove(threshold), blanks: isLeft ? 'left' : 'right' },
      column: 2 * input + (type & ZERO_IS_MISSING ? 1 : 0),
      left,
      right,
    };
  };
  return reading.tree(index, forks + leaves, nodeAt);
}

function membersOf(bitset: number[], reading: Reading): number[] {
  const members: number[] = [];
  bitset.forEach((word, at) => {
    const before = members.length;
    for (let bits = word | 0; bits !== 0; bits &= bits - 1)
      members.push(32 * at + 31 - Math.clz32(bits & -bits));
    reading.countCategories(members.length - before);
  });
  return members;
}

const double = new Float64Array(1);
const doubleBits = new BigInt64Array(double.buffer);

/** LightGBM sends left what is at most a threshold, which is what is below the next number. */
function nextAbove(number: number): number {
  if (number === 0) return Number.MIN_VALUE;
  if (!(number < Infinity)) return number;
  double[0] = number;
  doubleBits[0] += number > 0 ? 1n : -1n;
  return double[0];
}

/** LightGBM reads anything that is this small as 0. */
const ZERO = Math.fround(1e-35);

/** An input has two columns: the second is for the forks to which 0 is a missing value. */
const readingOf = (column: number): InputReading => ({
  input: column >> 1,
  numberOf: (value) => (Math.abs(value) <= ZERO ? (column % 2 ? NaN : 0) : Math.min(value, Number.MAX_VALUE)),
  keyOf: Math.trunc,
});
