// Small ONNX files, by the fields' numbers in onnx.proto.
import { field, joinedBytes } from '../../src/models/imported/onnx/protobuf';

export const [FLOAT, INT64, STRING, BOOL, DOUBLE] = [1, 7, 8, 9, 11];

/** A field with a list is repeated. */
export const message = (fields) =>
  joinedBytes(
    Object.entries(fields).flatMap(([number, values]) =>
      [values ?? []].flat().flatMap((value) => field(Number(number), value)),
    ),
  );

const raw = (array) => new Uint8Array(array.buffer);

export const floats = (name, dims, values) =>
  message({ 1: dims, 2: FLOAT, 8: name, 9: raw(Float32Array.from(values)) });

export const integers = (name, dims, values) =>
  message({ 1: dims, 2: INT64, 8: name, 9: raw(BigInt64Array.from(values, BigInt)) });

/** A size of null is left open. */
export function port(name, shape, type = FLOAT) {
  const sizes = shape.map((size) => message(size === null ? { 2: 'rows' } : { 1: size }));
  return message({ 1: name, 2: message({ 1: message({ 1: type, 2: message({ 1: sizes }) }) }) });
}

export const int = (name, value) => message({ 1: name, 3: value, 20: 2 });
export const tensor = (name, value) => message({ 1: name, 5: value, 20: 4 });
export const subgraph = (name, value) => message({ 1: name, 6: value, 20: 5 });

export const node = (operator, inputs, outputs, ...attributes) =>
  message({ 1: inputs, 2: outputs, 4: operator, 5: attributes });

export const graph = ({ nodes, inputs, outputs, weights, sparse }) =>
  message({ 1: nodes, 2: 'graph', 5: weights, 11: inputs, 12: outputs, 15: sparse });

export const model = ({ functions, version = 17, ...parts }) =>
  message({
    1: 8,
    7: graph({ inputs: port('input', [null, 2]), outputs: port('y', [null, 1]), ...parts }),
    8: message({ 2: version }),
    25: functions,
  });

/** `z` is the first column less twice the second, and the rest make `y` of it. */
export const linear = (nodes, { weights = [], ...parts } = {}) =>
  model({
    nodes: [node('MatMul', ['input', 'w'], 'z'), ...nodes],
    weights: [floats('w', [2, 1], [1, -2]), ...weights],
    ...parts,
  });

/** Its score also depends on `big`, which these nodes make. */
export const alsoUsing = (nodes, weights) =>
  linear([...nodes, node('ReduceMax', 'big', 'one', int('keepdims', 0)), node('Add', ['z', 'one'], 'y')], {
    weights,
  });

/** A few kilobytes that would multiply large matrices for hours. */
export const endless = () =>
  alsoUsing(
    [
      node('ConstantOfShape', 'shape', 'm0'),
      ...Array.from({ length: 500 }, (_, at) =>
        node('MatMul', [`m${at}`, 'm0'], at < 499 ? `m${at + 1}` : 'big'),
      ),
    ],
    [integers('shape', [2], [3000, 3000])],
  );
