import type { GivenInput } from '../../cohort/given-model';
import type { People } from '../../cohort/people/people';
import { cached } from '../../common/cache';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import type { Roles } from '../../roles/roles';
import { decisionsFrom } from '../../table/compose/model-frame';
import { decodeText } from '../../table/formats/encodings';
import { attributeOf } from '../../table/values/categories';
import type { Predictor } from '../predictor';
import { type Cell, cellOfCategory } from './input-values';
import { type InputValue, scoresPerRow } from './library-model';
import type { Scoring } from './scoring';

export function importedPredictor(scoring: Scoring, name: string, bytes: Uint8Array): Predictor {
  const { model, frame, listed } = scoring;
  const width = scoresPerRow(model.output);
  const about = { name, source: model.library };
  return {
    ...about,
    kind: 'imported',
    output: model.output,
    bytes,
    saved: () =>
      model.library === 'ONNX'
        ? { name, inputs: listed, encoding: 'base64', file: Buffer.from(bytes).toString('base64') }
        : { name, inputs: listed, encoding: 'utf8', file: decodeText(bytes, name) },
    needs: {
      withOutput: () => frame,
      modelReads: scoring.read,
      givenModel(roles, people) {
        const { threshold, below } = roles.columns[frame.model!.field].facts;
        if (width === 1 && threshold === undefined) throw needsCutOff(name);
        const { inputs, scoresWith } = givenInputs(scoring, roles, people);
        const { decisions: classes } = roles.modelClasses!;
        return {
          ...about,
          inputs,
          classes,
          decide: async (some, fills) =>
            decisionsFrom(await scoresWith(some, fills), width, threshold, below),
        };
      },
    },
  };
}

const needsCutOff = (name: string): UserError =>
  new UserError(
    'score-without-threshold',
    `${name} gives an amount, and no decision.`,
    say`Give the cut-off from which it decides${flagHint('threshold')}.`,
  );

/** Its columns over some people, and its scores for them with constants in place of any. */
export function givenInputs(
  scoring: Scoring,
  roles: Roles,
  people: People,
): {
  inputs: GivenInput[];
  scoresWith(some: Uint32Array, fills?: ReadonlyMap<number, string>): Promise<Float64Array>;
} {
  const { loaded, sources } = scoring.inputs();
  const cellOf = (at: number, text: string): Cell => {
    const column = loaded.categories(sources[at].field);
    const category = cached(
      column,
      'categories by value',
      '',
      () => new Map(column.values.map((value, each) => [value, each])),
    ).get(text);
    return category === undefined ? { text } : cellOfCategory(column, category);
  };
  const inputs = sources.map(({ field, inputs: own, isAmount, take }, at) => ({
    ...attributeOf(loaded.categories(field), people),
    isAmount,
    isRead: own.some((input) => scoring.model.inputs[input].isRead),
    hasSpellings: loaded.categories(field).mixedCase.length > 0,
    cost: roles.columns[field].facts.cost,
    sensitivity: roles.columns[field].sensitivity,
    takes: (value: string) => !take(cellOf(at, value)).fault,
  }));
  return {
    inputs,
    scoresWith(some, fills = new Map()) {
      const filled = new Map<number, InputValue>();
      for (const [at, text] of fills)
        sources[at]
          .take(cellOf(at, text))
          .values.forEach((value, each) => filled.set(sources[at].inputs[each], value));
      return scoring.scores(
        some.map((at) => people.rows[at]),
        filled,
      );
    },
  };
}
