import * as v from 'valibot';
import { parseJsonFile } from '../../../common/json-file';

const CHANCE = 'a probability, such as 0.75 or "3/4"';
const value = v.union([v.string(), v.number(), v.boolean()]);
const range = v.strictObject({ from: v.optional(v.number()), below: v.optional(v.number()) });
const when = v.record(
  v.string(),
  v.union([value, v.array(value), range], 'a value, a list of values, or a range'),
);
const chance = v.union(
  [
    v.pipe(v.number(), v.finite(CHANCE), v.minValue(0, CHANCE)),
    v.pipe(v.string(), v.regex(/^\d+(\/0*[1-9]\d*|\.\d+)?$/, CHANCE)),
  ],
  CHANCE,
);
const says = v.union([value, v.record(v.string(), chance)], 'a label, or a probability for each label');
const features = v.array(v.string());

const ClassifierSchema = v.strictObject({
  version: v.literal(1),
  answers: v.array(v.strictObject({ sees: features, when: v.optional(when), says })),
  asks: v.array(v.strictObject({ when: v.optional(when), for: features })),
});

/** Two lists of rules, in each of which the first that fits a row applies. */
export type Classifier = v.InferOutput<typeof ClassifierSchema>;
export type When = v.InferOutput<typeof when>;
export type Says = v.InferOutput<typeof says>;

export const CLASSIFIER_REMEDY = 'Correct the classifier file.';

export function parseClassifier(text: string): Classifier {
  return parseJsonFile(text, {
    file: 'classifier',
    version: 1,
    schema: ClassifierSchema,
    remedy: CLASSIFIER_REMEDY,
  });
}
