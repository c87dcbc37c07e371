import type { GivenInput, GivenModel } from '../cohort/given-model';
import { wholePart } from '../cohort/people/parts';
import type { People } from '../cohort/people/people';
import { noticeIf } from '../common/notice';
import type { Column } from '../roles/column';
import type { Roles } from '../roles/roles';
import { outputColumn } from '../table/compose/model-frame';
import { MODEL_OUTPUT } from '../table/names';
import { asWritten } from '../table/stored-columns';
import { attributeOf, type Categories, categorize } from '../table/values/categories';
import { isPlaceholder } from '../table/values/numbers';
import { renamed } from '../table/values/recode';
import { chancesOf, isTrainedOn, modelDecisions, modelRoles } from './apply';
import type { Model } from './files/model';
import { givenInputs } from './imported/predictor';
import type { Scoring } from './imported/scoring';
import type { Predictor } from './predictor';

/** `scoring` is of the library's model whose score it mends, if it holds one. */
export function ownPredictor(model: Model, name: string, bytes: Uint8Array, scoring?: Scoring): Predictor {
  const about = { name, source: 'Fair Audit' } as const;
  return {
    ...about,
    kind: 'own',
    model,
    bytes,
    needs: {
      model: modelRoles(model),
      withOutput: scoring && (() => scoring.frame),
      modelReads: scoring?.read,
      decide(roles, ...rest) {
        const decisions = modelDecisions(model, roles, ...rest);
        const flattering = noticeIf(
          isTrainedOn(model, roles),
          'trained-on-these-rows',
          'The model was trained on these very rows, so its gap here looks smaller than it would on new people.',
        );
        return { ...decisions, notices: [...decisions.notices, ...flattering] };
      },
      givenModel: (roles, people) => ({
        ...about,
        classes: [model.label.negative, model.label.positive],
        ...deciding(model, roles, people, scoring),
      }),
    },
  };
}

/** The library's inputs come first, and a column that both read is one input. */
function deciding(
  model: Model,
  roles: Roles,
  people: People,
  scoring?: Scoring,
): Pick<GivenModel, 'inputs' | 'decide'> {
  const inner = scoring && givenInputs(scoring, roles, people);
  const read = [...new Set(modelRoles(model).inputs.map((name) => roles.find(name, 'model')))];
  const own = read.filter(({ name }) => !inner || name !== MODEL_OUTPUT);
  const inputs = [
    ...(inner?.inputs ?? []).map((input) => ({
      ...input,
      isRead: input.isRead || own.some(({ field }) => field === input.field),
    })),
    ...own
      .filter(({ field }) => !inner?.inputs.some((input) => input.field === field))
      .map((column) => ownInput(model, roles, column, people)),
  ];

  async function decide(
    some: Uint32Array,
    fills: ReadonlyMap<number, string> = new Map(),
  ): Promise<Float64Array> {
    const scores = await inner?.scoresWith(
      some,
      new Map([...fills].filter(([at]) => at < inner.inputs.length)),
    );
    const valuesOf = (column: Column): Categories => {
      if (!own.includes(column))
        return categorize(
          { names: [MODEL_OUTPUT] },
          0,
          asWritten(outputColumn({ scores: scores!, width: 1 })),
          {},
        );
      const fill = fills.get(inputs.findIndex(({ field }) => field === column.field));
      const all = column.values();
      const codes = some.map((at) => all.column.codes[people.rows[at]]);
      const theirs = { ...all, column: { ...all.column, codes } };
      return fill === undefined ? theirs : renamed(theirs, () => fill);
    };
    const columns = new Map(read.map((column) => [column, column.recoded(valuesOf(column))]));
    const find: Roles['find'] = (...named) => columns.get(roles.find(...named))!;
    return chancesOf(
      model,
      { ...roles, find },
      { ...wholePart(some.length), total: some.length, notices: [] },
    );
  }
  return { inputs, decide };
}

function ownInput({ base }: Model, roles: Roles, column: Column, people: People): GivenInput {
  const values = column.values();
  const isIt = (each: { column: string }): boolean => roles.find(each.column, 'model') === column;
  const feature = 'encoding' in base ? base.encoding.find(isIt) : undefined;
  const isAmount = feature ? feature.kind === 'number' : base.kind === 'score' && isIt(base);
  const levels =
    feature?.kind === 'category' && !feature.bins && !values.numbers ? feature.levels : undefined;
  const known = levels && new Set(levels.map(values.keyOf));
  return {
    ...attributeOf(values, people),
    isAmount,
    isRead: true,
    cost: column.facts.cost,
    sensitivity: column.sensitivity,
    // A rule on a score or a decision decides nobody who lacks it.
    takes: (value) =>
      known?.has(values.keyOf(value)) ?? !('column' in base && isIt(base) && isPlaceholder(value)),
  };
}
