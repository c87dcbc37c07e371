import { type People, selectPeople } from '../../cohort/people/people';
import { rolesOf } from '../../cohort/read';
import { placeName } from '../../common/errors';
import { type CellValue, hint, listOf, quotedColumn, quotedValue, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { checkSeed, seededRandom } from '../../common/random';
import { percent, plural } from '../../common/words';
import type { Model } from '../../models/files/model';
import { type Applied, applyModel, isTrainedOn, modelRoles } from '../../models/apply';
import type { Predictor } from '../../models/predictor';
import { factChange } from '../../options/changes';
import { CHANNEL } from '../../options/declaration';
import { FEATURE_FLAGS, flags, OUT } from '../../options/flags';
import { doesNothing } from '../../options/ignored';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { type Block, notices, paragraph } from '../../render/blocks';
import { requiredBy } from '../../roles/model';
import type { Roles } from '../../roles/roles';
import { codedColumn } from '../../table/coded-table';
import { command, type Context, tableJob } from '../analysis';
import { rejectJoined, writeCopy } from '../copy';
import { givenModelFlags } from '../given-model';
import { drawn, NO_CHANCE } from './draws';
import { predictedBy } from './imported';
import { questionOf } from './question';
import { foremost, withoutForemost } from '../foremost';

const MODEL_HELP = 'LightGBM’s text file, XGBoost’s JSON, ONNX, a model written by learn, or a questionnaire';

export const OPTIONS = {
  ...givenModelFlags(MODEL_HELP),
  model: option(is.FILE, '<file>', MODEL_HELP, { isRequired: true }),
  seed: option(is.NUMBER, '<n>', 'for a model that decides by chance (default: a new one, which is printed)'),
  ...CHANNEL,
  out: OUT,
  ...flags('verbatim'),
  ...FEATURE_FLAGS,
};
type Own = typeof OPTIONS;

export default command(tableJob(predict, OPTIONS), {
  summary: 'write a copy of a table with a model’s probability and prediction for each row',
  examples: [
    [
      'Train a model, and add its decisions to a copy of a table',
      'learn loan-decisions.csv --out model.json',
      'predict loans.csv --model model.json --out scored.csv',
    ],
    ['Score a table with a LightGBM model', 'predict loans.csv --model loans.lightgbm.txt --out decided.csv'],
  ],
  mainFlags: ['threshold', 'inputs', 'seed', 'epsilon', 'count', 'verbatim'],
  describe: describePredicted,
});

export interface PredictResult {
  out: string;
  rows: number;
  /** It is 0 where none was given or needed. */
  seed: number;
  /** How many people's predictions took a draw. */
  byChance: number;
  /** Of a library's model, which draws nothing: how many people each decision goes to. */
  decisions?: { value: CellValue; people: number }[];
  /** How many people were predicted to have the positive label. */
  positives: number;
  /** The value that `positives` counts, where the model was trained here. */
  positive?: string;
  /** How many have no prediction, because the score or the decision that the model starts from is empty. */
  undecided: number;
  notices: Notice[];
}

interface Scored extends Applied {
  model: Model;
  roles: Roles;
  everyone: People;
  /** Those of them whom the model can decide. */
  people: People;
}

async function applied(
  context: Context,
  { model, needs: { withOutput } }: Predictor & { kind: 'own' },
): Promise<Scored> {
  const needs = modelRoles(model);
  const frame = withOutput?.() ?? context.frame;
  const roles = await rolesOf({ ...context, frame }, { model: needs });
  const everyone = selectPeople(context.frame, roles);
  const required = requiredBy(needs, roles);
  const people = Object.keys(required).length > 0 ? selectPeople(context.frame, roles, required) : everyone;
  const fit = applyModel(model, roles, people, context.monitor);
  return { ...fit, notices: [...frame.notices([]), ...fit.notices], model, roles, everyone, people };
}

/** Refuses what `predict` would, so that nobody is first asked for a file's name. */
export const checkModel = tableJob(
  async (context) => {
    const predictor = await context.files.model(context.options.model);
    return {
      rows:
        predictor.kind === 'own'
          ? (await applied(context, predictor)).people.total
          : (await predictedBy(predictor, context)).rows,
    };
  },
  { model: OPTIONS.model },
);

async function predict(context: Context<Own>): Promise<PredictResult> {
  // With a fixed default, tables of one row would all get the same draw, and so no chance at all.
  const { out, seed: given } = context.options;
  const seed = given ?? crypto.getRandomValues(new Uint32Array(1))[0];
  const random = seededRandom(checkSeed(seed));
  rejectJoined(context);
  const predictor = await context.files.model(context.options.model);
  if (predictor.kind === 'imported') {
    if (context.given.below && predictor.output.kind === 'chances')
      throw doesNothing('below', 'where the model’s own classes are written');
    const { copy, notices, ...counts } = await predictedBy(predictor, context);
    const written = await writeCopy(context, out, copy);
    return { out, seed: given ?? 0, byChance: 0, undecided: 0, ...counts, notices: [...notices, ...written] };
  }
  const scored = await applied(context, predictor);
  const { model, roles, everyone, people, groups } = scored;
  const count = roles.count?.name;
  const question = await questionOf(context, model, roles);
  const undecided = everyone.total - people.total;
  const notices = [
    ...question.notices,
    ...(undecided > 0 ? [undecidedNotice(context, scored)] : []),
    ...scored.notices,
    ...(groups?.notices ?? []),
    ...noticeIf(
      isTrainedOn(model, roles),
      'trained-on-these-rows',
      'The model was trained on these very rows, so an audit of these predictions will flatter it.',
    ),
  ];

  const { rows, chances, sizes, bits, positives, byChance } = drawn(scored, random);
  const probability = codedColumn(
    rows.length,
    (at) => chances[at],
    (chance) => (chance === NO_CHANCE ? '' : String(Number(chance.toFixed(9)))),
  );
  const prediction = {
    spellings: [model.label.negative, model.label.positive, ...(undecided > 0 ? [''] : [])],
    codes: bits,
  };
  const { predictionReadsGroup } = question.output;
  const change = { prediction: 'prediction', ...factChange('prediction', question.output) };
  notices.push(
    ...(await writeCopy({ ...context, settings: question.settings }, out, {
      rows,
      replaced:
        count === undefined ? [] : [{ column: count, values: codedColumn(rows.length, (at) => sizes[at]) }],
      added: [
        { name: 'probability', values: probability },
        { name: 'prediction', values: prediction },
      ],
      change,
    })),
    ...noticeIf(
      predictionReadsGroup,
      'reads-group',
      say`These predictions read the privatized group, so correcting them for its noise would be wrong. Audit the model itself${hint('audit --model')}.`,
    ),
  );
  return {
    out,
    rows: everyone.total,
    seed: byChance > 0 ? seed : (given ?? 0),
    byChance,
    positives,
    positive: model.label.positive,
    undecided,
    notices,
  };
}

function undecidedNotice({ frame }: Context, { model, everyone, people }: Scored): Notice {
  const [column] = Object.values(modelRoles(model).required);
  const first = everyone.rows.find((row, at) => row !== people.rows[at])!;
  return {
    code: 'undecided',
    message: say`${quotedColumn(column)} is empty in ${plural(everyone.total - people.total, 'row')}, so the prediction is empty there too. The first is on ${placeName(frame.placeOf(first))}.`,
  };
}

function describePredicted(result: PredictResult): Block[] {
  const { out, rows, positives, positive, undecided, seed, byChance, decisions, notices: all } = result;
  const shares = decisions?.map(
    ({ value, people }) => say`${quotedValue(value)} for ${percent(people / rows)}`,
  );
  return [
    ...foremost(all),
    paragraph(
      shares
        ? say`Wrote ${plural(rows, 'row')} to ${out}${shares.length > 0 ? say`. The model predicts ${listOf(shares)}` : ', with the model’s amounts'}.`
        : say`Wrote ${plural(rows, 'row')} to ${out}; ${percent(positives / (rows - undecided))}${undecided > 0 ? ' of those with a prediction' : ''} are predicted ${positive === undefined ? 'positive' : quotedValue(positive)}.${byChance > 0 ? ` Chance decided ${plural(byChance, 'prediction')}, drawn with seed ${seed}.` : ''}`,
    ),
    ...notices(withoutForemost(all)),
  ];
}
