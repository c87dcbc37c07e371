import { binomial } from '../../cohort/people/parts';
import { type People, selectPeople } from '../../cohort/people/people';
import { rolesOf } from '../../cohort/read';
import { hint, quotedColumn, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { checkSeed, seededRandom } from '../../common/random';
import { type Model, parseModel } from '../../models/files/model';
import { finalChance } from '../../models/fit';
import { type Applied, applyModel, modelRoles } from '../../models/predictor';
import { factChange } from '../../options/changes';
import { CHANNEL } from '../../options/declaration';
import { flags, OUT } from '../../options/flags';
import * as is from '../../options/kinds';
import type { FileOption } from '../../options/kinds';
import { option } from '../../options/option';
import type { Roles } from '../../roles/roles';
import { atRows, codedColumn } from '../../table/coded-table';
import { command, type Context, type NoOptions, tableJob } from '../analysis';
import { readOriginal, writeCopy } from '../copy';
import { describePredicted } from './describe';
import { questionOf } from './question';

export const OPTIONS = {
  model: option(is.FILE, '<file>', 'a model written by learn', { isRequired: true }),
  seed: option(is.NUMBER, '<n>', 'for the draws (default: a new one, which is printed)'),
  ...CHANNEL,
  out: OUT,
  ...flags('verbatim'),
};
type Own = typeof OPTIONS;

export default command(tableJob(predict, OPTIONS), {
  summary: 'write a copy of a table with a model’s probability and prediction for each row',
  describe: describePredicted,
});

const ADDED = ['probability', 'prediction'];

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
  const { frame, files } = context;
  // A fixed default would give every first row the same draw, which is rounding by another name.
  const { out, seed = crypto.getRandomValues(new Uint32Array(1))[0] } = context.options;
  const random = seededRandom(checkSeed(seed));
  const original = await readOriginal(context);
  const { model, roles, people, groups, ...base } = await applied(context, context.options.model);
  const count = roles.count?.field;
  const notices = [
    ...frame.notices([]),
    ...base.notices,
    ...(groups?.notices ?? []),
    ...noticeIf(
      (await files.sha256()) === model.training.sha256,
      'trained-on-these-rows',
      'The model was trained on this very file, so an audit of these predictions will flatter it.',
    ),
  ];
  const header = withRoomForOutputs(original.header, notices);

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
  const kept = atRows(original.columns, rows.subarray(0, parts));
  const columns = [
    ...(count === undefined
      ? kept
      : kept.with(
          count,
          codedColumn(parts, (at) => sizes[at]),
        )),
    codedColumn(
      parts,
      (at) => chances[at],
      (chance) => String(Number(chance.toFixed(9))),
    ),
    { spellings: [model.label.negative, model.label.positive], codes: bits.subarray(0, parts) },
  ];
  const question = await questionOf(context, model, roles);
  const { predictionReadsGroup } = question.output;
  const change = { prediction: 'prediction', ...factChange('prediction', question.output) };
  notices.push(
    ...question.notices,
    ...(await writeCopy({ ...context, settings: question.settings }, out, {
      header: [...header, ...ADDED],
      columns,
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

function withRoomForOutputs(header: string[], notices: Notice[]): string[] {
  return header.map((name) => {
    if (!ADDED.includes(name.trim().toLowerCase())) return name;
    let renamed = `input_${name.trim()}`;
    while (header.includes(renamed)) renamed = `input_${renamed}`;
    notices.push({
      code: 'renamed',
      message: say`The table’s own ${quotedColumn(name)} is kept as ${quotedColumn(renamed)}.`,
    });
    return renamed;
  });
}
