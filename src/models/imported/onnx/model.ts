import { grouped } from '../../../common/words';
import { type InputColumn, type LibraryModel, scoresPerRow } from '../library-model';
import { isFloat } from './graph';
import type { Intake } from './inputs';
import type { Plan } from './plan';
import type { Refusals } from './refusals';
import { type Answer, differ, keptScores, outputOf, rowsOf } from './scores';
import { batchesOf, type Rows, type Runner } from './tensors';

const MOST_SCORES = 256;
const TRIAL_ROWS = 8;

/** Tries the graph on a few rows, to see what kind of score it gives. */
export async function onnxModel(plan: Plan, refusals: Refusals, runner: Runner): Promise<LibraryModel> {
  const { intake, outlet, runnable, runRows } = plan;

  async function run(some: Rows): Promise<Answer> {
    const size = intake.fixedRows ?? some.rows.length;
    const { batches, unfit } = batchesOf(intake, some);
    const results = await runner(runnable, batches);
    const width = results[0][0].data.length / size;
    if (width > MOST_SCORES)
      throw refusals.tooLarge(`gives more than ${grouped(MOST_SCORES)} scores for a row`);
    const scores = new Float64Array(results.length * results[0][0].data.length);
    results.forEach(([{ type, dims, data }, label], at) => {
      if (label && label.data.length !== size)
        throw refusals.unsupported('does not give one class for each row');
      if (!isFloat(type) || (size > 1 && dims[0] !== size) || width < 1 || data.length !== size * width)
        throw refusals.unsupported('does not give a score for each row');
      scores.set(data as ArrayLike<number>, at * data.length);
    });
    for (const at of unfit) scores.fill(NaN, at * width, (at + 1) * width);
    const labels = results.flatMap(([, label]) => Array.from(label?.data ?? [], String));
    return { width, scores: scores.subarray(0, some.rows.length * width), labels };
  }

  const columns = trialColumns(intake);
  const trial = await run({ columns, rows: Uint32Array.from({ length: TRIAL_ROWS }, (_, row) => row) });
  const alone = await run({ columns, rows: Uint32Array.of(1) });
  const among = rowsOf(trial)[1];
  if (alone.width !== trial.width || alone.scores.some((score, at) => differ(score, among[at])))
    throw refusals.unsupported(
      'gives a row another score when it is scored again, or beside other rows',
      'Export it for inference, and not for training.',
    );
  const output = outputOf(trial, outlet, refusals);
  const kept = scoresPerRow(output);

  return {
    library: 'ONNX',
    inputs: intake.inputs,
    output,
    scorerOf: async (columns) => async (rows, fills) => {
      const scores = new Float64Array(rows.length * kept);
      for (let start = 0; start < rows.length; start += runRows) {
        const answer = await run({ columns, rows: rows.subarray(start, start + runRows), fills });
        if (answer.width !== trial.width) throw refusals.unsupported('does not give a score for each row');
        scores.set(keptScores(answer, output, outlet, refusals), start * kept);
      }
      return scores;
    },
  };
}

/** Rows that any graph should take: its own categories, and otherwise ones and zeros. */
function trialColumns({ inputs }: Intake): InputColumn[] {
  return inputs.map(({ takes, categories, codes }, input) => {
    const known = categories ?? codes;
    const choices = known?.length ? known : takes === 'text' ? ['1', '0'] : [1, 0];
    const values = Array.from(
      { length: TRIAL_ROWS },
      (_, row) => choices[Math.floor(row / (1 + (input % 4))) % choices.length],
    );
    return { values: takes === 'text' ? (values as string[]) : Float64Array.from(values as number[]) };
  });
}
