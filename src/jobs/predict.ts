import { existsSync } from 'node:fs';
import type { Notice } from '../common/notice';
import { checkSeed, seededRandom } from '../common/random';
import { quoted } from '../common/words';
import { finalChance } from '../learn/methods';
import { parseModel } from '../learn/model';
import { baseChances, modelReports, withModelReading } from '../learn/scoring';
import { categorize } from '../table/categories';
import { settingsPathOf } from '../table/file-names';
import { optionalField } from '../table/names';
import { selectPeople } from '../table/people';
import { readingNotices } from '../table/reading-notices';
import { changeSettings } from '../table/settings';
import { binomial } from '../table/split';
import type { JobContext } from './context';
import { refuseToOverwrite } from './files';
import { headerOf, rowReader, writeNewFile, writeTable } from './write';

const ADDED = ['probability', 'prediction'];

export interface PredictResult {
  out: string;
  rows: number;
  seed: number;
  /** How many people were predicted to have the positive label. */
  positives: number;
  notices: Notice[];
}

export function predict(
  context: JobContext,
  params: { modelText: string; seed?: number; out: string },
): PredictResult {
  const { table, monitor } = context;
  // A fixed default would give every first row the same draw, which is rounding by another name.
  const { out, seed = crypto.getRandomValues(new Uint32Array(1))[0] } = params;
  const random = seededRandom(checkSeed(seed));
  refuseToOverwrite(out);
  const model = parseModel(params.modelText);
  const settings = withModelReading(context.settings, model);
  const cellsOf = rowReader(context);
  const count = optionalField(table.layout, settings, 'count');
  const people = selectPeople(
    table,
    [],
    count === undefined ? undefined : categorize(table, count, settings),
  );
  const base = baseChances(table, settings, model.base, people, monitor);
  const groups = model.postProcessing ? modelReports(table, settings, model, people, monitor) : undefined;
  const notices = [...readingNotices(table.layout, []), ...base.notices, ...(groups?.notices ?? [])];
  const header = withRoomForOutputs(headerOf(context), notices);

  let positives = 0;
  function* records(): Generator<string[]> {
    yield [...header, ...ADDED];
    for (const [at, row] of people.rows.entries()) {
      const chance = finalChance(model.postProcessing, base.chances[at], groups?.reports[at] ?? 0);
      const all = people.weights?.[at] ?? 1;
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
  notices.push(...writeTable(context, out, records()));

  if (model.postProcessing && model.groupColumns.some(({ epsilon }) => epsilon !== null)) {
    const settingsPath = settingsPathOf(out);
    if (!existsSync(settingsPath))
      writeNewFile(settingsPath, [changeSettings(undefined, { predictionReadsGroup: true })]);
    notices.push({
      code: 'reads-group',
      message:
        'These predictions read the privatized group, so correcting them for its noise would be wrong. Audit the model itself (audit --model).',
    });
  }
  return { out, rows: people.total, seed, positives, notices };
}

function withRoomForOutputs(header: string[], notices: Notice[]): string[] {
  return header.map((name) => {
    if (!ADDED.includes(name.toLowerCase())) return name;
    let renamed = `input_${name}`;
    while (header.includes(renamed)) renamed = `input_${renamed}`;
    notices.push({
      code: 'renamed',
      message: `The table’s own ${quoted(name)} is kept as ${quoted(renamed)}.`,
    });
    return renamed;
  });
}
