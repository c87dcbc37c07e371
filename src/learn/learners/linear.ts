import { sum } from '../../common/arithmetic';
import { type Linear, scoresOf } from './design';
import { encoder, type FeatureEncoding, fitEncoding } from './encoding';
import { asSpelt, chancesOf, type Learner, outputsFor, weightsOf } from './learner';
import { fitLogistic } from './logistic';

export interface LinearModel {
  encoding: FeatureEncoding[];
  /** One for two classes; with more, one for each against the rest. */
  outputs: Linear[];
}

export const logisticRegression: Learner<LinearModel> = {
  fit(examples, part, { tick }) {
    const { features, labels, classes } = examples;
    const weights = weightsOf(examples, part);
    const total = sum(weights);
    const encoding = fitEncoding(features, part.rows, weights);
    const design = encoder(encoding, features, asSpelt)(part.rows);
    const outputs = Array.from({ length: outputsFor(classes) }, (_, output) => {
      const target = classes === 2 ? 1 : output;
      const signed = weights.map(
        (weight, at) => (labels[part.rows[at]] === target ? weight : -weight) / total,
      );
      return fitLogistic(design, signed, undefined, tick);
    });
    return { encoding, outputs };
  },

  chances({ encoding, outputs }, features, rows, keyOf = asSpelt) {
    const design = encoder(encoding, features, keyOf)(rows);
    const each = outputs.map((linear) => chancesOf(scoresOf(linear, design), 2));
    if (each.length === 1) return each[0];
    const logs = new Float64Array(rows.length * each.length).map((_, at) =>
      Math.log(each[at % each.length][2 * Math.floor(at / each.length) + 1] + Number.MIN_VALUE),
    );
    return chancesOf(logs, each.length);
  },
};
