import * as v from 'valibot';
import { UserError } from '../../common/errors';
import { parseJsonFile } from '../../common/json-file';
import { flags } from '../../options/flags';
import * as is from '../../options/kinds';
import { schemaOf } from '../../options/option';
import { FACTS } from '../../options/settings';
import { SPREAD_SETTINGS } from '../../roles/roles';
import { CRITERIA } from '../../stats/rates/criteria';
import { widthOf } from '../learners/encoding';
import { outputsFor } from '../learners/learner';
import type { Tree } from '../learners/trees/sums';
import { METHODS, SOLVERS } from '../../options/training';
import { readsGroup } from '../use-of-group';

export const MODEL_VERSION = 2;
/** Only a file that holds a library's model is of this version, so that a release that cannot score it says why. */
const WITH_SCORER = 3;
const REMEDY = 'The model file is damaged, or is not one. Use an intact copy, or train again.';

export const QUESTION = flags('favourable', 'blank', 'didNotSay');

const number = v.pipe(v.number(), v.finite());
const chance = v.pipe(number, v.minValue(0), v.maxValue(1));
const positive = v.pipe(number, v.gtValue(0));
const texts = v.array(v.string());
const bins = v.strictObject({ edges: v.array(number), own: v.array(number) });

const category = v.strictObject({
  column: v.string(),
  kind: v.literal('category'),
  levels: texts,
  bins: v.optional(bins),
});
const feature = v.variant('kind', [
  v.strictObject({
    column: v.string(),
    kind: v.literal('number'),
    mean: number,
    scale: positive,
    levels: texts,
  }),
  category,
]);

const mixture = v.array(v.strictObject({ probability: chance, intercept: number, weights: v.array(number) }));

const branch = v.lazy(() => tree);
const fork = { column: v.pipe(number, v.integer(), v.minValue(0)), left: branch, right: branch };
const tree: v.GenericSchema<Tree> = v.union([
  number,
  v.strictObject({ ...fork, below: number, blanks: v.picklist(['left', 'right']) }),
  v.strictObject({ ...fork, among: texts }),
]);
const forest = v.strictObject({ base: v.array(number), trees: v.array(tree) });

const treeFeature = v.variant('kind', [
  v.strictObject({ column: v.string(), kind: v.literal('number') }),
  category,
]);

const cutOffs = v.strictObject({
  kind: v.literal('cut-offs'),
  steps: v.array(v.array(v.strictObject({ threshold: v.nullable(number), chance }))),
});

/** The classifier that reads no group: one that we trained, or a column of the user's own predictions. */
const base = v.variant('kind', [
  v.strictObject({
    kind: v.literal('mixture'),
    encoding: v.array(feature),
    mixture,
  }),
  v.strictObject({
    kind: v.literal('trees'),
    encoding: v.array(treeFeature),
    label: forest,
    reports: v.array(forest),
    correction: v.array(v.array(number)),
    mixture,
  }),
  v.strictObject({ kind: v.literal('values'), column: v.string(), ones: texts, zeros: texts }),
  v.strictObject({ kind: v.literal('score'), column: v.string(), threshold: number, below: v.boolean() }),
]);

const scoreRange = v.strictObject({ column: v.string(), least: number, most: number });

/** A library's model, with its file whole, and a column for each of its inputs. */
const scorer = v.strictObject({
  name: v.string(),
  inputs: v.optional(texts),
  encoding: v.picklist(['utf8', 'base64']),
  file: v.string(),
});

const ModelSchema = v.strictObject({
  format: v.literal('fair-audit-model'),
  version: v.picklist([1, MODEL_VERSION, WITH_SCORER]),
  method: v.picklist(METHODS),
  solver: v.picklist(SOLVERS),
  criterion: v.picklist(CRITERIA),
  tolerance: chance,
  seed: number,
  training: v.object({
    rows: number,
    checksum: v.optional(v.strictObject({ columns: v.pipe(texts, v.nonEmpty()), value: number })),
    /** The columns whose noise was declared, and not written in their header, which another table would share. */
    privatized: v.optional(is.keyedBy('column', FACTS.privatized).schema),
    didNotSay: v.optional(is.keyedBy('column', FACTS.didNotSay).schema),
    score: v.optional(scoreRange),
  }),
  label: v.strictObject({ column: v.string(), negative: v.string(), positive: v.string() }),
  reading: v.strictObject({
    missing: texts,
    caseSensitive: v.boolean(),
    recode: v.optional(is.keyedBy('column', FACTS.recode).schema),
    units: v.optional(v.record(v.string(), v.string())),
  }),
  /** What the user said of the label and the groups, for the audit of the model's decisions. */
  question: v.optional(schemaOf(QUESTION)),
  groupColumns: v.pipe(
    v.array(
      v.strictObject({
        column: v.string(),
        epsilon: v.nullable(positive),
        categories: texts,
        bins: v.optional(bins),
        matrix: v.optional(v.array(v.array(chance))),
        setting: v.optional(v.picklist(SPREAD_SETTINGS)),
      }),
    ),
    v.nonEmpty(),
  ),
  groups: texts,
  base,
  postProcessing: v.nullable(v.union([v.array(v.array(chance)), cutOffs])),
  scorer: v.optional(scorer),
});

export type Model = v.InferOutput<typeof ModelSchema>;
export type SavedScorer = v.InferOutput<typeof scorer>;
export type Base = Model['base'];
export type TreeBase = Extract<Base, { kind: 'trees' }>;
export type Forest = TreeBase['label'];
export type ScoreRange = v.InferOutput<typeof scoreRange>;
export type CutOffs = v.InferOutput<typeof cutOffs>;

export function parseModel(text: string): Model {
  const model = parseJsonFile(text, {
    file: 'model',
    version: WITH_SCORER,
    schema: ModelSchema,
    remedy: REMEDY,
  });
  const fault = faultIn(model);
  if (fault) throw new UserError('bad-model', fault, REMEDY);
  return model;
}

function faultIn(model: Model): string | undefined {
  const { base } = model;
  if (base.kind === 'trees' && !treesFit(base)) return 'The trees do not fit the encoding or the groups.';
  if ('mixture' in base) {
    const width =
      base.kind === 'trees' ? 1 + base.reports.length * base.correction.length : widthOf(base.encoding);
    if (base.mixture.some(({ weights }) => weights.length !== width))
      return 'The weights do not fit the encoding.';
    const total = base.mixture.reduce((sum, { probability }) => sum + probability, 0);
    if (Math.abs(total - 1) > 1e-6) return 'The mixture’s probabilities do not add up to 1.';
  }
  return postProcessingFits(model) ? undefined : 'The post-processing does not fit the groups.';
}

function treesFit({ encoding, label, reports, correction }: TreeBase): boolean {
  const reads = (node: Tree): boolean =>
    typeof node === 'number' || (node.column < encoding.length && reads(node.left) && reads(node.right));
  const fits = ({ base: scores, trees }: Forest, classes: number): boolean =>
    scores.length === outputsFor(classes) && trees.every(reads);
  const groups = correction.length;
  return (
    fits(label, 2) &&
    reports.length === (groups > 1 ? 2 : 0) &&
    reports.every((each) => fits(each, groups)) &&
    correction.every(({ length }) => length === groups)
  );
}

function postProcessingFits({ base, postProcessing, groups, method }: Model): boolean {
  if (postProcessing === null) return !readsGroup(method);
  if (!Array.isArray(postProcessing))
    return method === 'cut-offs' && base.kind === 'score' && postProcessing.steps.length === groups.length;
  return (
    method === 'two-step' &&
    postProcessing.length === 2 &&
    postProcessing.every(({ length }) => length === groups.length)
  );
}

/** A model that mends a library's score takes that model with it, and so can be applied alone. */
export const withScorer = (model: Model, saved: SavedScorer): Model => ({
  ...model,
  version: WITH_SCORER,
  scorer: saved,
});

/** Indented, trees would be mostly spaces, so they stand on one line. */
export function modelText(model: Model): string {
  if (model.base.kind !== 'trees') return `${JSON.stringify(model, null, 2)}\n`;
  const rest = JSON.stringify({ ...model, base: 0 }, null, 2);
  return `${rest.replace(/(?<=\n {2}"base": )0/, () => JSON.stringify(model.base))}\n`;
}
