import { binomial } from '../../cohort/split';
import { type Notice, noticeIf } from '../../common/notice';
import { checkSeed, seededRandom } from '../../common/random';
import { quoted } from '../../common/words';
import { HEADER } from '../../data/frame';
import { finalChance } from '../../learn/model/decisions';
import { parseModel } from '../../learn/model/model';
import { applyModel, withModelReading } from '../../learn/model/scoring';
import { CHANNEL } from '../../settings/declaration';
import { flags, OUT } from '../../settings/flags';
import type { FileOption } from '../../settings/kinds';
import { option } from '../../settings/option';
import { analysis, type Context } from '../analysis';
import { rowReader, writeCopy } from '../copy';
import { describePredicted } from '../learn/describe';
import { outputRoles, questionOf } from './question';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  model: option(is.FILE, '<file>', 'a model written by learn', { isRequired: true }),
  seed: option(is.NUMBER, '<n>', 'for the draws (default: a new one, which is printed)'),
  ...CHANNEL,
  out: OUT,
  ...flags('verbatim'),
};
type Own = typeof OPTIONS;

export default analysis({
  summary: 'write a copy of a table with a model’s probability and prediction for each row',
  options: OPTIONS,
  run: predict,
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

/** Refuses what `predict` would, so that nobody is first asked for a file's name. */
export async function checkModel(context: Context, params: { model: FileOption }): Promise<{ rows: number }> {
  const model = parseModel(context.files.read(params.model));
  const { people } = await applyModel(
    { ...context, settings: withModelReading(context.settings, model) },
    model,
  );
  return { rows: people.total };
}

async function predict(context: Context<Own>): Promise<PredictResult> {
  const { frame, files } = context;
  // A fixed default would give every first row the same draw, which is rounding by another name.
  const { out, seed = crypto.getRandomValues(new Uint32Array(1))[0] } = context.settings;
  const random = seededRandom(checkSeed(seed));
  const model = parseModel(files.read(context.settings.model));
  const input = { ...context, settings: withModelReading(context.settings, model) };
  const cellsOf = await rowReader(input);
  const { people, count, groups, ...base } = await applyModel(input, model);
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
  const header = withRoomForOutputs(cellsOf(HEADER), notices);

  let positives = 0;
  function* rows(): Generator<string[]> {
    for (const [at, row] of people.rows.entries()) {
      const chance = finalChance(base, at, groups?.reports[at] ?? 0);
      const all = people.counts?.[at] ?? 1;
      const ones = binomial(all, chance, random);
      positives += ones;
      for (const [some, prediction] of [
        [all - ones, model.label.negative],
        [ones, model.label.positive],
      ] as const) {
        const cells = count === undefined ? cellsOf(row) : cellsOf(row).with(count, String(some));
        if (some > 0) yield [...cells, String(Number(chance.toFixed(9))), prediction];
      }
    }
  }
  const question = questionOf(input, model);
  const change = outputRoles(model);
  notices.push(
    ...question.notices,
    ...(await writeCopy({ ...context, settings: question.settings }, out, {
      header: [...header, ...ADDED],
      rows: rows(),
      change,
    })),
    ...noticeIf(
      change.predictionReadsGroup,
      'reads-group',
      'These predictions read the privatized group, so correcting them for its noise would be wrong. Audit the model itself (audit --model).',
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
      message: `The table’s own ${quoted(name)} is kept as ${quoted(renamed)}.`,
    });
    return renamed;
  });
}
