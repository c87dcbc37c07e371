import { sum } from '../../../common/arithmetic';
import { Graph, squaredTreeSizes } from './graph';
import { type Intake, intakeOf } from './inputs';
import { type Outlet, outletOf } from './outputs';
import { Malformed, TooLong } from './protobuf';
import type { Refusals } from './refusals';
import type { Runnable } from './tensors';
import { vet } from './vetting';

const MOST_MEGABYTES = 100;
/** The runtime's limits of time and memory hold for so many rows, or so many values if that is fewer. */
const [RUN_ROWS, RUN_CELLS] = [1024, 250_000];
/** Nearest neighbours, as a Scan, compare each row with all those of training. */
const SCAN_ROWS = 32;
/** The runtime's WebAssembly build loads a tree in a time that grows with the square of its size. */
const SQUARED_NODES_A_SECOND = 5e8;
const MOST_TREE_SECONDS = 90;

/** All that the file shows without being run. */
export interface Plan {
  intake: Intake;
  outlet: Outlet;
  runnable: Runnable;
  runRows: number;
}

export function planOf(bytes: Uint8Array, refusals: Refusals): Plan {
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
    const treeSeconds = sum(graph.nodes.map(squaredTreeSizes)) / SQUARED_NODES_A_SECOND;
    if (treeSeconds > MOST_TREE_SECONDS)
      throw refusals.tooLarge('has trees so large that loading them would take minutes');
    return { intake, outlet, runnable: { model: graph.modelGiving(outputs), outputs, treeSeconds }, runRows };
  } catch (error) {
    if (error instanceof TooLong) throw refusals.tooLarge('has too long a list of steps or categories');
    throw error instanceof Malformed ? refusals.damaged() : error;
  }
}
