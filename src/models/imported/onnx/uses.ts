import { sum } from '../../../common/arithmetic';
import { MOST_CUTS } from '../scales';
import {
  attribute,
  type Constant,
  ELEMENT_TYPES,
  firstSplitsOf,
  type Graph,
  isFloat,
  type Node,
} from './graph';
import { TooLong } from './protobuf';

/** What a graph does with one column of its inputs. */
export interface Use {
  isRead: boolean;
  /** Whether a NaN would reach an operator that has no rule for one. Some give a number for it all the same. */
  losesNaN: boolean;
  /** Likewise, though no imputer replaces it. */
  losesInfinity: boolean;
  /** Whether it is cut to a whole number on its way to an encoder. */
  isCut: boolean;
  /** The values that an imputer takes for missing, apart from NaN. */
  markers: Constant;
  encoders: Encoder[];
  /** Where trees split it as it is given. */
  cuts: Set<number>;
}

export interface Encoder {
  keys: Constant;
  /** On another value the runtime fails, or only scikit-learn would, or it has a rule. */
  onUnseen: 'fails' | 'undefined' | 'rule';
  isImputed: boolean;
}

/** A column of the inputs, on its way through the graph. */
interface Origin {
  use: Use;
  isChanged?: boolean;
  isImputed?: boolean;
  isCut?: boolean;
}

/** The inputs' columns that a value holds. Beside columns of other origin, their places are not known. */
interface Trace {
  origins: Origin[];
  isPlaced: boolean;
}

const KEEPS_VALUES = /^(Identity|Flatten|Squeeze|Unsqueeze|Reshape)$/;
const KEEPS_NAN = /^(Scaler|Add|Sub|Mul|Div|Neg|Abs|Log|Exp|Sqrt|Pow)$/;
const HAS_RULE_FOR_NAN = /^(TreeEnsemble(Classifier|Regressor)?|IsNaN|Equal|Shape)$/;
const ENCODER = /^(OneHotEncoder|LabelEncoder|CategoryMapper)$/;
const PICKS = /^(ArrayFeatureExtractor|Gather)$/;
const MOST_STEPS = 5_000_000;

/** Follows each column from its input, whose `widths` are given, to the operators that work on it. */
export function usesOf(graph: Graph, widths: number[], outputs: string[]): Use[] {
  const uses = widths.map((length) =>
    Array.from({ length }, (): Use => ({
      isRead: false,
      losesNaN: false,
      losesInfinity: false,
      isCut: false,
      markers: [],
      encoders: [],
      cuts: new Set(),
    })),
  );
  const traces = new Map<string, Trace>(
    graph.inputs.map(({ name }, at) => [name, { origins: uses[at].map((use) => ({ use })), isPlaced: true }]),
  );
  const nodes = graph.nodesFor(outputs);
  const tests = new Set(nodes.map((node) => imputerTestOf(graph, node)));
  let steps = 0;
  for (const node of nodes) {
    const held = node.reads.flatMap((name) => traces.get(name) ?? []);
    if (held.length === 0) continue;
    steps += stepsOf(graph, node, held);
    if (steps > MOST_STEPS) throw new TooLong();
    const passed = passedOn(
      graph,
      node,
      node.inputs.map((name) => traces.get(name)),
    );
    if (passed) traces.set(node.outputs[0], passed);
    else for (const trace of held) consume(node, trace, tests.has(node));
  }
  for (const origin of outputs.flatMap((name) => traces.get(name)?.origins ?? [])) read(origin, false);
  return uses.flat();
}

/** About how many entries following the columns through a node makes. */
function stepsOf(graph: Graph, { operator, inputs, bytes }: Node, held: Trace[]): number {
  const picks = PICKS.test(operator) ? graph.constant(inputs[1]) : undefined;
  const columns = picks?.length ?? sum(held.map(({ origins }) => origins.length));
  return ENCODER.test(operator) ? (columns * bytes.length) / 4 : columns;
}

/** skl2onnx imputes text as Where(Cast(LabelEncoder(text)), fill, text). This gives that encoder. */
function imputerTestOf(graph: Graph, { operator, inputs }: Node): Node | undefined {
  const cast = operator === 'Where' ? graph.producerOf(inputs[0]) : undefined;
  const test = cast?.operator === 'Cast' ? graph.producerOf(cast.inputs[0]) : undefined;
  return test?.operator === 'LabelEncoder' && test.inputs[0] === inputs[2] ? test : undefined;
}

/** Nothing, unless the node's output still holds each column by itself. */
function passedOn(graph: Graph, node: Node, traces: (Trace | undefined)[]): Trace | undefined {
  const { operator, inputs } = node;
  const held = traces.filter((trace) => trace !== undefined);
  const isAcross = [1, -1].includes(attribute(node, /^axis$/)?.[0] as number);
  if (operator === 'Concat' && isAcross)
    return {
      origins: held.flatMap(({ origins }) => origins),
      isPlaced: traces.every((trace) => trace?.isPlaced),
    };
  if (held.length !== 1) return undefined;
  const [{ origins, isPlaced }] = held;
  const marked = (marks: Partial<Origin>): Trace => ({
    origins: origins.map((origin) => ({ ...origin, ...marks })),
    isPlaced,
  });
  // One column may be spread over several.
  if (KEEPS_NAN.test(operator))
    return { ...marked({ isChanged: true }), isPlaced: isPlaced && origins.length > 1 };
  if (operator === 'Where' && traces[2]) {
    if (imputerTestOf(graph, node)) return marked({ isImputed: true });
    const isForNaN = graph.producerOf(inputs[0])?.operator === 'IsNaN';
    return isForNaN ? marked({ isImputed: true }) : undefined;
  }
  if (!traces[0]) return undefined;
  if (KEEPS_VALUES.test(operator)) {
    const keepsWidth = operator === 'Identity' || origins.length === 1;
    const width = operator === 'Reshape' ? graph.constant(inputs[1])?.at(-1) : undefined;
    return { origins, isPlaced: isPlaced && (keepsWidth || width === origins.length) };
  }
  if (operator === 'ArrayFeatureExtractor' || (operator === 'Gather' && isAcross)) {
    const picked = graph.constant(inputs[1])?.map((at) => origins.at(at as number));
    return isPlaced && picked?.every((each) => each !== undefined)
      ? { origins: picked, isPlaced }
      : { origins, isPlaced: false };
  }
  if (operator === 'Imputer') {
    const [marker = 0] = attribute(node, /^replaced_value_/) ?? [];
    if (Number.isNaN(marker)) return marked({ isImputed: true });
    for (const { use, isChanged } of origins) if (!isChanged) use.markers.push(marker);
    return traces[0];
  }
  if (operator !== 'Cast') return undefined;
  const type = ELEMENT_TYPES[attribute(node, /^to$/)?.[0] as number];
  if (isFloat(type)) return traces[0];
  return type === 'int64' || type === 'int32' ? marked({ isCut: true }) : undefined;
}

function consume(node: Node, { origins, isPlaced }: Trace, isImputerTest: boolean): void {
  const isEncoder = ENCODER.test(node.operator);
  for (const origin of origins) read(origin, isEncoder || HAS_RULE_FOR_NAN.test(node.operator));
  if (isPlaced && node.operator.startsWith('TreeEnsemble')) noteCuts(node, origins);
  if (!isEncoder || !isPlaced) return;
  const mapped = node.operator === 'CategoryMapper' ? /^cats_strings$/ : /^(cats|keys|classes)_/;
  const keys = attribute(node, mapped) ?? [];
  const onUnseen = onUnseenOf(node);
  for (const { use, isChanged, isImputed = false, isCut = false } of origins) {
    if (isChanged) continue;
    if (isImputerTest) use.markers = use.markers.concat(keys);
    else use.encoders.push({ keys, onUnseen, isImputed });
    use.isCut ||= isCut;
  }
}

function noteCuts(node: Node, origins: Origin[]): void {
  for (const [column, threshold] of firstSplitsOf(node)) {
    const { use, isChanged } = origins.at(column) ?? {};
    if (use && !isChanged && threshold !== 0 && use.cuts.size < MOST_CUTS) use.cuts.add(threshold);
  }
}

function read({ use, isImputed, isCut }: Origin, hasRuleForNaN: boolean): void {
  use.isRead = true;
  use.losesInfinity ||= !hasRuleForNaN;
  use.losesNaN ||= !isImputed && (isCut || !hasRuleForNaN);
}

function onUnseenOf(node: Node): Encoder['onUnseen'] {
  if (node.operator === 'OneHotEncoder') return attribute(node, /^zeros$/)?.[0] === 0 ? 'fails' : 'rule';
  return attribute(node, /^default_/) ? 'rule' : 'undefined';
}
