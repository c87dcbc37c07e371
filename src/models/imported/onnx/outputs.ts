import { listed, quoted } from '../../../common/words';
import type { Chances } from '../library-model';
import { asWritten, attribute, type Graph, isFloat, type Node } from './graph';
import type { Refusals } from './refusals';

/** What the graph shows of its outputs. Only running it shows how many scores a row has, and whether they add up to 1. */
export interface Outlet {
  scores: string;
  /** The output that gives each row's class, where that should be the one with the highest chance. */
  label?: string;
  /** Whether one node works out both, so that they agree. */
  isInStep: boolean;
  isClassifier: boolean;
  names?: string[];
  /** Whether its last step makes a chance of a number. */
  isSquashed: boolean;
  rule: Pick<Chances, 'cutOff' | 'hasOwnRule'>;
}

const KEEPS_VALUES = /^(Identity|Cast|Reshape|Flatten|Squeeze|Unsqueeze)$/;
const CLASSIFIER = /^(Linear|TreeEnsemble|SVM)Classifier$/;
const CLASS_NAMES = /^classlabels_/;

export function outletOf(graph: Graph, refusals: Refusals): Outlet {
  const fed = new Set(graph.inputs.map(({ name }) => name));
  for (const { reads, outputs } of graph.nodes)
    if (reads.some((name) => fed.has(name))) for (const name of outputs) fed.add(name);
  // One that depends on no input, such as a list of the classes, says nothing of a row.
  const outputs = graph.outputs.filter(({ name }) => fed.has(name));
  const zipMapOf = (name: string): Node | undefined =>
    [sourceOf(graph, name)].find((node) => node?.operator === 'ZipMap');
  const scored = outputs.filter(({ name, type }) => isFloat(type) || zipMapOf(name));
  const likeliest = scored.length > 1 ? scored.filter(({ name }) => /prob/i.test(name)) : scored;
  if (scored.length === 0)
    throw refusals.unsupported('gives no score for a row', 'Export it with its probabilities as an output.');
  if (likeliest.length !== 1)
    throw refusals.unsupported(
      `gives several scores: ${listed(
        scored.map(({ name }) => quoted(name)),
        4,
      )}`,
      'Export it with one output for its probabilities or its prediction.',
    );
  // The runtime cannot return a ZipMap, which only pairs each score with its class.
  const zipMap = zipMapOf(likeliest[0].name);
  const scores = zipMap?.inputs[0] ?? likeliest[0].name;
  const source = sourceOf(graph, scores);
  const label = outputs.find((output) => output.type && !scored.includes(output))?.name;
  const { picker, classes } = pickerOf(graph, label);
  const names =
    [zipMap, source, picker].map((node) => node && attribute(node, CLASS_NAMES)).find(Boolean) ?? classes;
  const rule = label === undefined ? undefined : ruleOf(graph, picker, source);
  return {
    scores,
    label: rule ? undefined : label,
    isInStep: picker === source,
    isClassifier: label !== undefined || names !== undefined,
    names: names?.map(String),
    isSquashed:
      source?.operator === 'Sigmoid' ||
      (!!source && attribute(source, /^post_transform$/)?.[0] === 'LOGISTIC'),
    rule: rule ?? {},
  };
}

/** The node that works a value out, before any that only reshape it. */
function sourceOf(graph: Graph, name: string): Node | undefined {
  let node = graph.producerOf(name);
  while (node && KEEPS_VALUES.test(node.operator)) node = graph.producerOf(node.inputs[0]);
  return node;
}

/** The node that picks a row's class, and the list in which that is then looked up. */
function pickerOf(graph: Graph, label?: string): { picker?: Node; classes?: (number | string)[] } {
  const node = label === undefined ? undefined : sourceOf(graph, label);
  const isLookUp = node?.operator === 'ArrayFeatureExtractor' || node?.operator === 'Gather';
  const classes = isLookUp ? graph.constant(node.inputs[0]) : undefined;
  return classes ? { picker: sourceOf(graph, node!.inputs[1]), classes } : { picker: node };
}

/** Nothing, where it picks the class with the highest score. */
function ruleOf(graph: Graph, picker?: Node, source?: Node): Outlet['rule'] | undefined {
  if (!picker) return { hasOwnRule: true };
  const { operator, inputs, attributes } = picker;
  // A support vector machine's chances are fitted afterwards, and its class ignores them.
  if (operator === 'ArgMax' || (CLASSIFIER.test(operator) && !attributes.has('prob_a'))) return undefined;
  const [cutOff] = (/^Greater(OrEqual)?$/.test(operator) && graph.constant(inputs[1])) || [];
  if (cutOff === 0.5) return undefined;
  const isOfChance = source?.operator === 'Sigmoid' && sourceOf(graph, inputs[0]) === source;
  return isOfChance && typeof cutOff === 'number' && cutOff > 0 && cutOff < 1
    ? { cutOff: asWritten(cutOff) }
    : { hasOwnRule: true };
}
