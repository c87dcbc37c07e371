import { logistic } from '../../../common/arithmetic';
import { quoted } from '../../../common/words';
import type { Tree } from '../../learners/trees/sums';
import type { LibraryInput, LibraryModel, LibraryOutput } from '../library-model';
import { isAddend, isIndex, type Node, Reading } from './reading';
import { amount, chance, forestScorer, type Objective, softmax } from './scorer';
import { type Learner, learnerOf, type SavedForest, type SavedTree, valueAt } from './xgboost-file';

/** Reads what XGBoost's `save_model` writes as JSON. XGBoost holds every number, and every sum, in 32 bits. */
export function readXgBoost(content: string, name: string): LibraryModel {
  const reading = new Reading(name, 'XGBoost');
  reading.limit('characters', content.length);
  const learner = learnerOf(content, reading);
  const { num_class, num_feature, base_score } = learner.learner_model_param;
  const width = reading.count('inputs', num_feature);
  const outputs = reading.count('classes', num_class === 0 ? 1 : num_class);
  // Its base_score was a chance at first, and later a sum.
  if (learner.objective.name === 'binary:logitraw' && learner.isBefore(1, 4))
    throw reading.unscorable('has the objective binary:logitraw of an XGBoost before 1.4');
  const objective = objectiveOf(learner.objective.name, outputs, reading);
  const starts = base_score
    .replace(/^\[|\]$/g, '')
    .split(',', outputs + 1)
    .map((text) => Math.fround(objective.sumOf(Math.fround(text ? Number(text) : NaN))));
  if ((starts.length !== 1 && starts.length !== outputs) || !starts.every(isAddend))
    throw reading.damaged('its base_score does not fit its objective');
  const base = Array.from({ length: outputs }, (_, output) => starts[output % starts.length]);
  const trees = treesOf(learner, outputs, width, reading);
  const wrapper = reading.json(learner.attributes.scikit_learn ?? '{}', 'what scikit-learn added to it');
  // Since version 2.0 the file no longer says what number stood for a missing value.
  const missing = float(valueAt(wrapper, 'missing'));
  const numberOf = (value: number): number => (Math.fround(value) === missing ? NaN : Math.fround(value));
  // No test names a negative code. NaN is the key of a missing value.
  const keyOf = (value: number): number => Math.floor(numberOf(value));
  return {
    library: 'XGBoost',
    inputs: inputsOf(learner, width, reading),
    output: withNames(objective.output, valueAt(wrapper, 'classes_')),
    scorerOf: forestScorer({ base, trees, isSinglePrecision: true }, objective, (input) => ({
      input,
      numberOf,
      keyOf,
    })),
  };
}

const float = (value: unknown): number => (typeof value === 'number' ? Math.fround(value) : NaN);
const whole = (value: unknown): number => (Number.isInteger(value) ? (value as number) : NaN);

/** Before version 1.6 the scikit-learn classes took labels of any kind, and saved them. */
function withNames(output: LibraryOutput, labels: unknown): LibraryOutput {
  if (output.kind !== 'chances' || !Array.isArray(labels) || labels.length !== output.classes) return output;
  const isNamed =
    labels.every((label) => typeof label !== 'object') && labels.some((label, at) => label !== at);
  return isNamed ? { ...output, names: labels.map(String) } : output;
}

/** `sumOf` turns the saved `base_score` into the sum before any tree. */
function objectiveOf(
  name: string,
  outputs: number,
  reading: Reading,
): Objective & { sumOf(score: number): number } {
  const same = (score: number): number => score;
  if (name.startsWith('multi:') !== outputs > 1)
    throw reading.damaged('its objective does not fit its classes');
  switch (name) {
    case 'binary:logistic':
    case 'reg:logistic':
      return { ...chance(logistic), sumOf: (score) => -Math.log(Math.fround(1 / score) - 1) };
    case 'binary:hinge':
      return { ...chance((sum) => Number(sum > 0)), sumOf: same };
    case 'multi:softprob':
    case 'multi:softmax':
      return { ...softmax(outputs), sumOf: same };
    case 'count:poisson':
    case 'reg:gamma':
    case 'reg:tweedie':
    case 'survival:cox':
    case 'survival:aft':
      return { ...amount(Math.exp), sumOf: Math.log };
    case 'binary:logitraw':
    case 'reg:squarederror':
    case 'reg:linear':
    case 'reg:squaredlogerror':
    case 'reg:pseudohubererror':
    case 'reg:absoluteerror':
    case 'reg:quantileerror':
    case 'reg:expectileerror':
    case 'rank:pairwise':
    case 'rank:ndcg':
    case 'rank:map':
      return { ...amount(), sumOf: same };
    default:
      throw reading.unscorable(`has the objective ${quoted(name)}`);
  }
}

/** In the order that the scorer takes them: one for each output in turn. */
function treesOf(learner: Learner, outputs: number, width: number, reading: Reading): Tree<number>[] {
  const { trees, tree_info, weight_drop, gbtree_model_param } = learner.forest;
  reading.limit('trees', trees.length);
  if (trees.length === 0) throw reading.damaged('it has no trees');
  if (trees.length !== gbtree_model_param.num_trees) throw reading.damaged('some trees are missing');
  const byOutput = Array.from({ length: outputs }, (): Tree<number>[] => []);
  trees.slice(0, treesUsed(learner, outputs, reading)).forEach((saved, index) => {
    const output = whole(tree_info[index]);
    if (!isIndex(output, outputs)) throw reading.damaged(`tree ${index} belongs to no class`);
    const weight = weight_drop?.length ? float(weight_drop[index]) : 1;
    byOutput[output].push(treeOf(saved, index, weight, width, reading));
  });
  if (byOutput.some(({ length }) => length !== byOutput[0].length))
    throw reading.damaged('its classes have different numbers of trees');
  return byOutput[0].flatMap((_, round) => byOutput.map((own) => own[round]));
}

/** Where training stopped early, the file keeps the later rounds too. XGBoost's scikit-learn classes leave them out. */
function treesUsed({ attributes, forest }: Learner, outputs: number, reading: Reading): number {
  const { best_iteration: best, best_ntree_limit: limit } = attributes;
  if (best === undefined) return forest.trees.length;
  // Before version 1.6 only the limit showed how many trees a round has.
  const parallel = forest.gbtree_model_param.num_parallel_tree ?? (limit ?? best + 1) / (best + 1);
  const used = forest.iteration_indptr
    ? whole(forest.iteration_indptr[best + 1])
    : (best + 1) * parallel * outputs;
  if (!isIndex(used - 1, forest.trees.length))
    throw reading.damaged('its best_iteration is not one of its rounds');
  return used;
}

/** XGBoost takes a code of this size or more for no category. */
const CODES = 2 ** 24;

function treeOf(
  saved: SavedTree,
  index: number,
  weight: number,
  width: number,
  reading: Reading,
): Tree<number> {
  const size = saved.left_children.length;
  reading.countNodes(size);
  const { right_children, split_indices, split_conditions, default_left, split_type } = saved;
  if ([right_children, split_indices, split_conditions, default_left].some(({ length }) => length !== size))
    throw reading.damaged(`the lists of tree ${index} differ in length`);
  if (saved.categories_nodes.length > size)
    throw reading.damaged(`tree ${index} has too many category splits`);
  const lists = new Map(saved.categories_nodes.map((id, at) => [id, at]));
  const categoriesAt = (id: number): number[] => {
    const at = lists.get(id) ?? NaN;
    const [start, length] = [whole(saved.categories_segments[at]), whole(saved.categories_sizes[at])];
    const codes = saved.categories.slice(start, start + length).map(whole);
    if (!(start >= 0) || codes.length !== length || !codes.every((code) => isIndex(code, CODES)))
      throw reading.damaged(`the categories of a split of tree ${index} cannot be read`);
    reading.countCategories(length);
    return codes;
  };
  const nodeAt = (id: number): Node => {
    const [left, right, column] = [
      whole(saved.left_children[id]),
      whole(right_children[id]),
      whole(split_indices[id]),
    ];
    if (left === -1) return Math.fround(float(split_conditions[id]) * weight);
    reading.test(index, column, width);
    const [type, side] = [split_type?.[id] ?? 0, default_left[id]];
    const isLeft = side === 1 || side === true;
    if ((type !== 0 && type !== 1) || !(isLeft || side === 0 || side === false))
      throw reading.damaged(`tree ${index} has an unknown kind of split`);
    if (type === 0) {
      const below = float(split_conditions[id]);
      reading.cut(column, below);
      return { test: { below, blanks: isLeft ? 'left' : 'right' }, column, left, right };
    }
    // The listed categories go right.
    const among = isLeft ? categoriesAt(id) : [...categoriesAt(id), NaN];
    return { test: { among }, column, left: right, right: left };
  };
  return reading.tree(index, size, nodeAt);
}

function inputsOf(learner: Learner, width: number, reading: Reading): LibraryInput[] {
  const { feature_names: names, feature_types: types, forest } = learner;
  const lists = forest.cats?.enc ?? [];
  if ([names, types, lists].some(({ length }) => length !== 0 && length !== width))
    throw reading.damaged('its lists of inputs differ in length');
  // pandas numbers the columns of a table that has no names.
  const isNamed = names.some((name, at) => name !== `f${at}` && name !== `${at}`);
  return Array.from({ length: width }, (_, at) => {
    const categories = lists.length > 0 ? categoriesOf(lists[at], learner, reading) : [];
    return {
      ...(isNamed && { name: names[at] }),
      takes: 'number',
      ...((types[at] === 'c' || categories.length > 0) && { isCoded: true }),
      ...(categories.length > 0 && { categories }),
      ...reading.useOf(at),
    };
  });
}

/** Whole numbers, or texts as one run of bytes with the offset of each. XGBoost saves them since version 3.1. */
function categoriesOf(
  { offsets, values }: NonNullable<SavedForest['cats']>['enc'][number],
  learner: Learner,
  reading: Reading,
): string[] {
  reading.countCategories((offsets ?? values).length);
  const unreadable = (): Error => reading.damaged('the names of its categories cannot be read');
  if (!values.every((value) => Number.isInteger(value) || (!offsets && typeof value === 'string')))
    throw unreadable();
  if (!offsets) return values.map(String);
  const [bytes, ends] = [Uint8Array.from(values as number[]), offsets.map(whole)];
  if ((ends.at(-1) ?? 0) !== bytes.length || !ends.every((end, at) => end >= (ends[at - 1] ?? 0)))
    throw unreadable();
  // They counted letters where bytes were meant, which shifts the names and cuts off the last.
  if (learner.isBefore(3, 4) && bytes.some((byte) => byte > 127))
    throw reading.unsupported(
      'has categories with accents or other letters outside ASCII, whose names XGBoost before 3.4 may have garbled',
      'Train it again with XGBoost 3.4 or later, or with plain letters in its categories.',
    );
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
  return ends.slice(1).map((end, at) => decoder.decode(bytes.subarray(ends[at], end)));
}
