import { binomial } from '../../cohort/people/parts';
import { type People, selectPeople } from '../../cohort/people/people';
import { rolesOf } from '../../cohort/read';
import { hint, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { checkSeed, seededRandom } from '../../common/random';
import { percent, plural } from '../../common/words';
import { type Model, parseModel } from '../../models/files/model';
import { finalChance } from '../../models/fit';
import { type Applied, applyModel, isTrainedOn, modelRoles } from '../../models/predictor';
import { factChange } from '../../options/changes';
import { CHANNEL } from '../../options/declaration';
import { FEATURE_FLAGS, flags, OUT } from '../../options/flags';
import * as is from '../../options/kinds';
import type { FileOption } from '../../options/kinds';
import { option } from '../../options/option';
import { type Block, notices, paragraph } from '../../render/blocks';
import type { Roles } from '../../roles/roles';
import { codedColumn } from '../../table/coded-table';
import { command, type Context, type NoOptions, tableJob } from '../analysis';
import { rejectJoined, writeCopy } from '../copy';
import { questionOf } from './question';

export const OPTIONS = {
  model: option(is.FILE, '<file>', 'a model written by learn', { isRequired: true }),
  seed: option(is.NUMBER, '<n>', 'for the draws (default: a new one, which is printed)'),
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
    ['Make the draws repeatable', 'predict loans.csv --model model.json --seed 1 --out repeatable.csv'],
  ],
  mainFlags: ['seed', 'epsilon', 'count', 'verbatim'],
  describe: describePredicted,
});

export interface PredictResult {
  out: string;
  rows: number;
  seed: number;
  /** How many people were predicted to have the positive label. */
  positives: number;
  notices: Notice[];
}

async function applied(
  context: Context,
  file: FileOption,
): Promise<Applied & { model: Model; roles: Roles; people: People }> {
  const model = parseModel(context.files.read(file));
  const roles = await rolesOf(context, { model: modelRoles(model) });
  const people = selectPeople(context.frame, roles);
  return { ...applyModel(model, roles, people, context.monitor), model, roles, people };
}

/** Refuses what `predict` would, so that nobody is first asked for a file's name. */
export const checkModel = tableJob(async (context: Context<NoOptions, { model: FileOption }>) => ({
  rows: (await applied(context, context.options.model)).people.total,
}));

async function predict(context: Context<Own>): Promise<PredictResult> {
  const { frame } = context;
  // A fixed default would give every first row the same draw, which is rounding by another name.
  const { out, seed = crypto.getRandomValues(new Uint32Array(1))[0] } = context.options;
  const random = seededRandom(checkSeed(seed));
  rejectJoined(context);
  const { model, roles, people, groups, ...base } = await applied(context, context.options.model);
  const count = roles.count?.name;
  const notices = [
    ...frame.notices([]),
    ...base.notices,
    ...(groups?.notices ?? []),
    ...noticeIf(
      isTrainedOn(model, roles),
      'trained-on-these-rows',
      'The model was trained on these very rows, so an audit of these predictions will flatter it.',
    ),
  ];

  // A counted row becomes two, if its people are not all told the same.
  const most = (count === undefined ? 1 : 2) * people.rows.length;
  const [rows, chances, sizes] = [new Uint32Array(most), new Float64Array(most), new Float64Array(most)];
  const bits = new Uint8Array(most);
  let [parts, positives] = [0, 0];
  for (let at = 0; at < people.rows.length; at++) {
    const chance = finalChance(base, at, groups?.reports[at] ?? 0);
    const all = people.counts?.[at] ?? 1;
    const ones = binomial(all, chance, random);
    positives += ones;
    for (let bit = 0; bit < 2; bit++) {
      const size = bit ? ones : all - ones;
      if (size === 0) continue;
      rows[parts] = people.rows[at];
      chances[parts] = chance;
      sizes[parts] = size;
      bits[parts++] = bit;
    }
  }
  const probability = codedColumn(
    parts,
    (at) => chances[at],
    (chance) => String(Number(chance.toFixed(9))),
  );
  const prediction = {
    spellings: [model.label.negative, model.label.positive],
    codes: bits.subarray(0, parts),
  };
  const question = await questionOf(context, model, roles);
  const { predictionReadsGroup } = question.output;
  const change = { prediction: 'prediction', ...factChange('prediction', question.output) };
  notices.push(
    ...question.notices,
    ...(await writeCopy({ ...context, settings: question.settings }, out, {
      rows: rows.subarray(0, parts),
      replaced: count === undefined ? [] : [{ column: count, values: codedColumn(parts, (at) => sizes[at]) }],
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
  return { out, rows: people.total, seed, positives, notices };
}

function describePredicted({ out, rows, positives, seed, notices: all }: PredictResult): Block[] {
  return [
    paragraph(
      `Wrote ${plural(rows, 'row')} to ${out}; ${percent(positives / rows)} are predicted positive. Predictions were drawn with seed ${seed}.`,
    ),
    ...notices(all),
  ];
}
