import {
  eachIntegerOf,
  firstFloatsOf,
  field,
  fixedOf,
  integersOf,
  joinedBytes,
  Malformed,
  textOf,
  textsOf,
  valueOf,
  valuesOf,
} from './protobuf';

// The fields' numbers in onnx.proto.
const MODEL = { version: 1, graph: 7, operatorSet: 8, function: 25 };
const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12, sparseInitializer: 15 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5 };
const MOST_SPLITS = 20_000;

const ATTRIBUTE = {
  name: 1,
  float: 2,
  int: 3,
  string: 4,
  tensor: 5,
  graph: 6,
  floats: 7,
  ints: 8,
  strings: 9,
};
const TENSOR = { type: 2, floats: 4, int32s: 5, strings: 6, int64s: 7, name: 8, raw: 9, doubles: 10 };
const VALUE = { name: 1, type: 2 };
const TYPE = { tensor: 1, element: 1, shape: 2, dimension: 1, size: 1 };

export type ElementType = 'float32' | 'float64' | 'int32' | 'int64' | 'bool' | 'string';

export const ELEMENT_TYPES: Record<number, ElementType | undefined> = {
  1: 'float32',
  6: 'int32',
  7: 'int64',
  8: 'string',
  9: 'bool',
  11: 'float64',
};

export const isFloat = (type?: string): boolean => type === 'float32' || type === 'float64';

export type Constant = (number | string)[];

export interface Node {
  operator: string;
  inputs: string[];
  outputs: string[];
  /** Its inputs, and what the graphs within it read from outside. */
  reads: string[];
  attributes: Map<string, Uint8Array>;
  bytes: Uint8Array;
}

/** An input or an output, as the file declares it. */
export interface Port {
  name: string;
  /** Absent for anything but a tensor of a usual type. */
  type?: ElementType;
  /** A size that is left open is 0. */
  shape: number[];
}

/** The outermost graph of a model that has been vetted. */
export class Graph {
  readonly nodes: Node[];
  readonly inputs: Port[];
  readonly outputs: Port[];
  private readonly bytes: Uint8Array;
  private readonly producers: Map<string, Node>;
  private readonly initializers: Map<string, Uint8Array>;

  constructor(private readonly model: Uint8Array) {
    const bytes = valueOf(model, MODEL.graph);
    if (!bytes) throw new Malformed();
    this.bytes = bytes;
    this.initializers = new Map(
      valuesOf(bytes, GRAPH.initializer).map((tensor) => [textOf(tensor, TENSOR.name), tensor]),
    );
    // An old file lists its weights among its inputs.
    this.inputs = valuesOf(bytes, GRAPH.input)
      .map(portOf)
      .filter(({ name }) => !this.initializers.has(name));
    this.outputs = valuesOf(bytes, GRAPH.output).map(portOf);
    const nodes = valuesOf(bytes, GRAPH.node).map(nodeOf);
    this.producers = new Map(
      nodes.flatMap((node) => node.outputs.filter(Boolean).map((name) => [name, node] as const)),
    );
    this.nodes = this.inOrder(nodes);
  }

  producerOf(name: string): Node | undefined {
    return this.producers.get(name);
  }

  constant(name: string): Constant | undefined {
    const [node, tensor] = [this.producerOf(name), this.initializers.get(name)];
    if (tensor) return tensorValues(tensor);
    return node?.operator === 'Constant' ? attribute(node, /^value/) : undefined;
  }

  /** The nodes that these values depend on, each after those that it reads. */
  nodesFor(names: string[]): Node[] {
    const needed = new Set(names);
    const isNeeded = ({ outputs, reads }: Node): boolean => {
      if (!outputs.some((name) => name && needed.has(name))) return false;
      for (const name of reads) needed.add(name);
      return true;
    };
    return this.nodes.toReversed().filter(isNeeded).reverse();
  }

  /** The model with these outputs alone. The runtime works out their types, which exporters often declare wrongly. */
  modelGiving(outputs: string[]): Uint8Array {
    const kept = (message: Uint8Array, ...numbers: number[]): Uint8Array[] =>
      numbers.flatMap((number) => valuesOf(message, number).flatMap((value) => field(number, value)));
    const graph = joinedBytes([
      ...this.nodesFor(outputs).flatMap(({ bytes }) => field(GRAPH.node, bytes)),
      ...field(GRAPH.name, 'model'),
      ...kept(this.bytes, GRAPH.initializer, GRAPH.sparseInitializer, GRAPH.input),
      ...outputs.flatMap((name) => field(GRAPH.output, joinedBytes(field(VALUE.name, name)))),
    ]);
    return joinedBytes([
      ...field(MODEL.version, integersOf(this.model, MODEL.version)[0] ?? 0),
      ...field(MODEL.graph, graph),
      ...kept(this.model, MODEL.operatorSet, MODEL.function),
    ]);
  }

  /** The standard asks for this order, but not every exporter keeps it. A cycle has none. */
  private inOrder(nodes: Node[]): Node[] {
    const readers = new Map(nodes.map((node) => [node, [] as Node[]]));
    const waits = new Map<Node, number>();
    for (const node of nodes) {
      const sources = node.reads.flatMap((name) => this.producerOf(name) ?? []);
      for (const source of sources) readers.get(source)!.push(node);
      waits.set(node, sources.length);
    }
    const ordered = nodes.filter((node) => waits.get(node) === 0);
    for (const node of ordered)
      for (const reader of readers.get(node)!)
        if (waits.set(reader, waits.get(reader)! - 1).get(reader) === 0) ordered.push(reader);
    if (ordered.length < nodes.length) throw new Malformed();
    return ordered;
  }
}

/** The values of the node's first attribute with such a name, whatever their type. */
export function attribute({ attributes }: Node, name: RegExp): Constant | undefined {
  const [, bytes] = [...attributes].find(([key]) => name.test(key)) ?? [];
  if (!bytes) return undefined;
  const tensor = valueOf(bytes, ATTRIBUTE.tensor);
  if (tensor) return tensorValues(tensor);
  return [
    ...[ATTRIBUTE.float, ATTRIBUTE.floats].flatMap((number) => fixedOf(bytes, number, Float32Array)),
    ...[ATTRIBUTE.int, ATTRIBUTE.ints].flatMap((number) => integersOf(bytes, number)),
    ...[ATTRIBUTE.string, ATTRIBUTE.strings].flatMap((number) => textsOf(bytes, number)),
  ];
}

/** The sum, over a node's trees, of the square of each one's number of nodes. */
export function squaredTreeSizes({ attributes }: Node): number {
  let [sum, size, last] = [0, 0, NaN];
  eachIntegerOf(attributes.get('nodes_treeids') ?? new Uint8Array(), ATTRIBUTE.ints, (tree) => {
    size = tree === last ? size + 1 : 1;
    sum += 2 * size - 1;
    last = tree;
  });
  return sum;
}

/** The column and the threshold of a forest's first nodes. A leaf has 0 for both. */
export function firstSplitsOf({ attributes }: Node): [column: number, threshold: number][] {
  const listed = (name: string): Uint8Array => attributes.get(name) ?? new Uint8Array();
  const thresholds = firstFloatsOf(listed('nodes_values'), ATTRIBUTE.floats, MOST_SPLITS);
  const splits: [number, number][] = [];
  eachIntegerOf(listed('nodes_featureids'), ATTRIBUTE.ints, (column) => {
    if (splits.length < thresholds.length) splits.push([column, thresholds[splits.length]]);
  });
  return splits;
}

/** 0.1 is saved in single precision, and a table or a user still writes 0.1. */
export function asWritten(number: number): number {
  for (let digits = 1; digits < 10 && !Number.isInteger(number); digits++) {
    const short = Number(number.toPrecision(digits));
    if (Math.fround(short) === number) return short;
  }
  return number;
}

function tensorValues(tensor: Uint8Array): Constant | undefined {
  const raw = valueOf(tensor, TENSOR.raw) && TENSOR.raw;
  switch (ELEMENT_TYPES[integersOf(tensor, TENSOR.type)[0]]) {
    case 'float32':
      return fixedOf(tensor, raw ?? TENSOR.floats, Float32Array);
    case 'float64':
      return fixedOf(tensor, raw ?? TENSOR.doubles, Float64Array);
    case 'int32':
      return raw ? fixedOf(tensor, raw, Int32Array) : integersOf(tensor, TENSOR.int32s);
    case 'int64':
      return raw ? fixedOf(tensor, raw, BigInt64Array) : integersOf(tensor, TENSOR.int64s);
    case 'string':
      return textsOf(tensor, TENSOR.strings);
    default:
      return undefined;
  }
}

function nodeOf(bytes: Uint8Array): Node {
  const attributes = valuesOf(bytes, NODE.attribute);
  const inputs = textsOf(bytes, NODE.input);
  const within = attributes.flatMap((each) => valuesOf(each, ATTRIBUTE.graph)).flatMap(outerNames);
  return {
    operator: textOf(bytes, NODE.operator),
    inputs,
    outputs: textsOf(bytes, NODE.output),
    reads: [...inputs, ...within],
    attributes: new Map(attributes.map((each) => [textOf(each, ATTRIBUTE.name), each])),
    bytes,
  };
}

/** What a graph within a node reads from outside itself. */
function outerNames(graph: Uint8Array): string[] {
  const nodes = valuesOf(graph, GRAPH.node).map(nodeOf);
  const namesIn = (list: number, name: number): string[] =>
    valuesOf(graph, list).map((each) => textOf(each, name));
  const own = new Set([
    ...namesIn(GRAPH.input, VALUE.name),
    ...namesIn(GRAPH.initializer, TENSOR.name),
    ...nodes.flatMap(({ outputs }) => outputs),
  ]);
  return [...nodes.flatMap(({ reads }) => reads), ...namesIn(GRAPH.output, VALUE.name)].filter(
    (name) => !own.has(name),
  );
}

function portOf(bytes: Uint8Array): Port {
  const tensor = valueOf(valueOf(bytes, VALUE.type), TYPE.tensor);
  return {
    name: textOf(bytes, VALUE.name),
    type: ELEMENT_TYPES[integersOf(tensor, TYPE.element)[0]],
    shape: valuesOf(valueOf(tensor, TYPE.shape), TYPE.dimension).map((dimension) =>
      Math.max(0, integersOf(dimension, TYPE.size)[0] ?? 0),
    ),
  };
}
