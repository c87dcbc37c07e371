import { grouped } from '../../../common/words';
import { type InputColumn, type LibraryModel, scoresPerRow } from '../library-model';
import { Graph, isFloat } from './graph';
import { type Intake, intakeOf } from './inputs';
import { type Outlet, outletOf } from './outputs';
import { Malformed, TooLong } from './protobuf';
import type { Refusals } from './refusals';
import { type Answer, differ, keptScores, outputOf, rowsOf } from './scores';
import { batchesOf, type Rows, type Runner } from './tensors';
import { vet } from './vetting';

const MOST_MEGABYTES = 100;
const MOST_SCORES = 1000;
/** The runtime's limits of time and memory hold for so many rows, or so many values if that is fewer. */
const [RUN_ROWS, RUN_CELLS] = [1024, 250_000];
/** Nearest neighbours, as a Scan, compare each row with all those of training. */
const SCAN_ROWS = 32;
const TRIAL_ROWS = 8;

export async function onnxModel(
  bytes: Uint8Array,
  refusals: Refusals,
  runner: Runner,
): Promise<LibraryModel> {
  const { intake, outlet, outputs, runnable, runRows } = prepared(bytes, refusals);

  async function run(some: Rows): Promise<Answer> {
    const size = intake.fixedRows ?? some.rows.length;
    const { batches, unfit } = batchesOf(intake, some);
    const results = await runner(runnable, outputs, batches);
    const width = results[0][0].data.length / size;
    const scores = new Float64Array(results.length * results[0][0].data.length);
    results.forEach(([{ type, dims, data }], at) => {
      if (!isFloat(type) || (size > 1 && dims[0] !== size) || width < 1 || data.length !== size * width)
        throw refusals.unsupported('does not give a score for each row');
      scores.set(data as ArrayLike<number>, at * data.length);
    });
    if (width > MOST_SCORES)
      throw refusals.tooLarge(`gives more than ${grouped(MOST_SCORES)} scores for a row`);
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

interface Prepared {
  intake: Intake;
  outlet: Outlet;
  outputs: string[];
  runnable: Uint8Array;
  runRows: number;
}

function prepared(bytes: Uint8Array, refusals: Refusals): Prepared {
  if (bytes.length > MOST_MEGABYTES * 1e6) throw refusals.tooLarge(`is larger than ${MOST_MEGABYTES} MB`);
  try {
    vet(bytes, refusals);
    const graph = new Graph(bytes);
    const outlet = outletOf(graph, refusals);
    const outputs = outlet.label === undefined ? [outlet.scores] : [outlet.scores, outlet.label];
    const intake = intakeOf(graph, outputs, refusals);
    const { fixedRows = 1, inputs } = intake;
    const most = graph.nodes.some(({ operator }) => operator === 'Scan') ? SCAN_ROWS : RUN_ROWS;
    const runRows = fixedRows * Math.ceil(Math.min(most, RUN_CELLS / inputs.length) / fixedRows);
    return { intake, outlet, outputs, runnable: graph.modelGiving(outputs), runRows };
  } catch (error) {
    if (error instanceof TooLong) throw refusals.tooLarge('has too long a list of steps or categories');
    throw error instanceof Malformed ? refusals.damaged() : error;
  }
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
