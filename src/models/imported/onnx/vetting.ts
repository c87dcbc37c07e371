import { grouped, quoted } from '../../../common/words';
import { decoded, Fields } from './protobuf';
import type { Refusals } from './refusals';

const MOST_PARTS = 500_000;
const MOST_DEPTH = 40;

type Part = 'model' | 'function' | 'graph' | 'node' | 'attribute' | 'sparse' | 'tensor';

/** Every field of onnx.proto that leads to a node or a tensor, by its number. */
const HOLDS: Record<Part, Record<number, Part | undefined>> = {
  model: { 7: 'graph', 25: 'function' },
  function: { 7: 'node', 11: 'attribute' },
  graph: { 1: 'node', 5: 'tensor', 15: 'sparse' },
  node: { 5: 'attribute' },
  attribute: { 5: 'tensor', 6: 'graph', 10: 'tensor', 11: 'graph', 22: 'sparse', 23: 'sparse' },
  sparse: { 1: 'tensor', 2: 'tensor' },
  tensor: {},
};
const [OPERATOR, EXTERNAL_DATA, DATA_LOCATION] = [4, 13, 14];
const RANDOM = /^(Random(Normal|Uniform)(Like)?|Bernoulli|Multinomial)$/;

/** Refuses what is plain from the file, however deep it lies. The runtime's own limits catch the rest. */
export function vet(model: Uint8Array, refusals: Refusals): void {
  let parts = 0;
  function visit(part: Part, message: Uint8Array, depth: number): void {
    if (depth > MOST_DEPTH) throw refusals.tooLarge('has graphs within graphs more than 12 deep');
    const holds = HOLDS[part];
    for (const fields = new Fields(message); fields.next();) {
      const { number } = fields;
      const isData = (part === 'attribute' || part === 'tensor') && !holds[number];
      if (!isData && ++parts > MOST_PARTS)
        throw refusals.tooLarge(`has more than ${grouped(MOST_PARTS)} parts`);
      if (holds[number]) visit(holds[number], fields.value, depth + 1);
      else if (part === 'node' && number === OPERATOR) vetOperator(decoded(fields.value), refusals);
      else if (
        part === 'tensor' &&
        (number === EXTERNAL_DATA || (number === DATA_LOCATION && fields.value.some(Boolean)))
      )
        throw refusals.unsupported(
          'keeps some of its data in another file, which is never opened',
          'Save it as one file, in Python: onnx.save(onnx.load("model.onnx"), "whole.onnx")',
        );
    }
  }
  visit('model', model, 0);
}

function vetOperator(operator: string, refusals: Refusals): void {
  if (operator === 'Loop') throw refusals.unsupported('has a Loop, which may never end');
  if (RANDOM.test(operator))
    throw refusals.unsupported(`draws random numbers with ${quoted(operator)}, so a row has no one score`);
}
