import * as v from 'valibot';
import { quoted } from '../../../common/words';
import type { Reading } from './reading';

/** Checked where they are used, since a schema would copy millions of them. */
const numbers = v.custom<unknown[]>(Array.isArray);
const count = v.pipe(v.string(), v.transform(Number));

const tree = v.object({
  left_children: numbers,
  right_children: numbers,
  split_indices: numbers,
  split_conditions: numbers,
  default_left: numbers,
  split_type: v.optional(numbers),
  categories: v.optional(numbers, []),
  categories_nodes: v.optional(numbers, []),
  categories_segments: v.optional(numbers, []),
  categories_sizes: v.optional(numbers, []),
});

const forest = v.object({
  trees: v.array(tree),
  tree_info: numbers,
  weight_drop: v.optional(numbers),
  gbtree_model_param: v.object({ num_trees: count, num_parallel_tree: v.optional(count) }),
  iteration_indptr: v.optional(numbers),
  cats: v.optional(v.object({ enc: v.array(v.object({ offsets: v.optional(numbers), values: numbers })) })),
});

const learner = v.object({
  attributes: v.optional(
    v.object({
      best_iteration: v.optional(count),
      best_ntree_limit: v.optional(count),
      scikit_learn: v.optional(v.string()),
    }),
    {},
  ),
  feature_names: v.optional(v.array(v.string()), []),
  feature_types: v.optional(v.array(v.string()), []),
  learner_model_param: v.object({ base_score: v.string(), num_class: count, num_feature: count }),
  objective: v.object({ name: v.string() }),
  gradient_booster: v.variant('name', [
    v.object({ name: v.literal('gbtree'), model: forest }),
    v.object({ name: v.literal('dart'), gbtree: v.object({ model: forest }), weight_drop: numbers }),
  ]),
});

export type SavedTree = v.InferOutput<typeof tree>;
export type SavedForest = v.InferOutput<typeof forest>;
export type Learner = Omit<v.InferOutput<typeof learner>, 'gradient_booster'> & {
  forest: SavedForest;
  /** Whether a release of XGBoost before this one saved it. */
  isBefore(major: number, minor: number): boolean;
};

/** The value at a path in JSON of any shape. */
export const valueAt = (json: unknown, ...path: (string | number)[]): unknown =>
  path.reduce((value, key) => (value as Record<string | number, unknown> | undefined)?.[key], json);

/** Gives the parts of the file that scoring needs, or says by name what kind of file or model it is instead. */
export function learnerOf(content: string, reading: Reading): Learner {
  const resave = 'Save the model with model.save_model("model.json"), and use that file.';
  if (/^\s*(\[|booster\[0\]|0:)/.test(content))
    throw reading.unsupported(
      'is XGBoost’s description of its trees, from dump_model, and not the model itself',
      resave,
    );
  const json = reading.json(content.replace(/^\uFEFF/, ''), 'it');
  const saved = valueAt(json, 'learner');
  if (valueAt(json, 'Config'))
    throw reading.unsupported('is a snapshot of XGBoost’s memory, and no saved model', resave);
  if (valueAt(saved, 'learner_train_param'))
    throw reading.unsupported('holds XGBoost’s settings, from save_config, and no model', resave);
  const booster = valueAt(saved, 'gradient_booster', 'name');
  if (booster === 'gblinear') throw reading.unscorable('is a linear model (gblinear)');
  if (typeof booster === 'string' && booster !== 'gbtree' && booster !== 'dart')
    throw reading.unscorable(`has the booster ${quoted(booster)}`);
  const countAt = (...path: (string | number)[]): number => {
    const text = valueAt(saved, ...path);
    return typeof text === 'string' ? Number(text) : 0;
  };
  if (countAt('learner_model_param', 'num_target') > 1) throw reading.unscorable('predicts several targets');
  if (countAt('gradient_booster', 'model', 'trees', 0, 'tree_param', 'size_leaf_vector') > 1)
    throw reading.unscorable('has several values in each leaf (multi_output_tree)');
  const { success, output, issues } = v.safeParse(learner, saved, { abortEarly: true });
  if (!success) throw reading.damaged(`${v.getDotPath(issues[0]) ?? 'learner'} is missing or cannot be read`);
  const { gradient_booster: own, ...rest } = output;
  const [first, second] = [0, 1]
    .map((at) => valueAt(json, 'version', at))
    .filter((part) => typeof part === 'number');
  return {
    ...rest,
    isBefore: (major, minor) => first < major || (first === major && second < minor),
    forest: own.name === 'dart' ? { ...own.gbtree.model, weight_drop: own.weight_drop } : own.model,
  };
}
