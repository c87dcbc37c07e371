// From a plan over bins to the file that a form runs.
import type { Examples } from '../../cohort/cohort';
import { headcountByCategory } from '../../cohort/people/by-person';
import { headcountAt, type Part } from '../../cohort/people/parts';
import { SKIPPED } from '../../collect/answers';
import { Player } from '../../collect/next-step';
import {
  type Condition,
  type Forest,
  type Question,
  type Questionnaire,
  QUESTIONNAIRE_FORMAT,
  type StopRule,
  type Tree,
} from '../../collect/questionnaire';
import { sum } from '../../common/arithmetic';
import { CROWD } from '../../common/crowd';
import { namesOf } from '../../common/words';
import { type BinnedColumn, binRows } from '../../models/learners/trees/binning';
import { Router, type Split, type TreeNode } from '../../models/learners/trees/router';
import { sorted } from '../../table/values/categories';
import type { Plan } from './as-needed';
import { questionOf, sharedEdge, twoNumbersOf } from './questions';
import { askFor, columnsRead, type Stop } from './stops';
import type { SetFit, Study } from './study';
import { askedAsChoices } from './two-numbers';

/** More digits would only make the file longer. */
const rounded = (number: number): number => Math.round(number * 1e4) / 1e4 || 0;

/** The classes that enough people have for a shared file to name them. */
export function commonClasses(examples: Examples): string[] {
  const people = headcountByCategory(examples.label, examples);
  return sorted(examples.label.categories.filter((_, at) => people[at] >= CROWD));
}

/** With under two common classes it names them all, and serves only to be measured. */
export function questionnaireOf(study: Study, { kept, stops, fit, isByHand }: Plan): Questionnaire {
  const { examples } = study;
  const { label } = examples;
  const { columns, base } = fit.examples;
  const common = commonClasses(examples);
  const classes = common.length > 1 ? common : sorted(label.categories);
  const labels = classes.map((name) => label.categories.indexOf(name));

  const order = [...Array(kept).keys()];
  const leaves = stops.map((stop) => [...askFor(stop, order).keys()]);
  const forests = isByHand ? [] : study.folds.map(({ fitted }, at) => withoutFew(fit, at, fitted));
  const reads = columnsRead(forests.flat());
  order.push(...reads.filter((column) => !order.includes(column)));
  const featureOf = (column: number): Examples['features'][number] => examples.features[fit.set[column]];
  const { reading } = examples.modelReading!({
    inputs: namesOf(order.map(featureOf)),
    others: [],
    namesRareValues: false,
  });
  // Nothing is sure of an answer that hardly anyone gave, so a skip or a new value neither ends the form early nor picks a side.
  const isBlankKnown = order.map((column) => {
    const [{ codes, binOf }, part] = [columns[column], study.folds[0].fitted];
    const blanks = part.rows.map((_, at) => at).filter((at) => binOf[codes[part.rows[at]]] === 0);
    return headcountAt(part, blanks, CROWD) >= CROWD;
  });
  const questions = order.map((column, at): Question => {
    const binned = columns[column];
    const isSkipKnown = binned.kind === 'number' ? isBlankKnown[at] : binned.levels.includes('');
    return {
      ...questionOf(examples, featureOf(column), binned, reading),
      ...(!isSkipKnown && { needsAnswer: true }),
    };
  });

  const choicesAt = (question: number, levels: string[]): number[] => {
    const { choices } = questions[question] as Question & { kind: 'choice' };
    return levels.map((level) => (level === '' ? SKIPPED : choices.indexOf(level))).sort((a, b) => a - b);
  };
  const testOf = ({ column, cut, blanksLeft }: Split): Test => {
    const [binned, question] = [columns[column], order.indexOf(column)];
    if (binned.kind === 'number') {
      const below = sharedEdge(examples, featureOf(column), binned.edges[(cut as number) - 1]);
      return { question, below, orSkipped: blanksLeft };
    }
    const levels = (cut as number[]).map((bin) => binned.levels[bin - 1]);
    return { question, among: choicesAt(question, levels) };
  };
  const sureOf = (condition: Condition): Condition => {
    const { question } = condition;
    if (isBlankKnown[question] || 'among' in condition) return condition;
    if ('orSkipped' in condition) return { ...condition, orSkipped: false };
    const binned = columns[order[question]] as BinnedColumn & { kind: 'category' };
    const among = choicesAt(question, binned.levels).filter((choice) => !condition.except.includes(choice));
    return { question, among };
  };
  const rules = stops.flatMap((stop, at) => {
    const paths = pathsOf(stop, testOf);
    return leaves[at].map((leaf): StopRule => {
      const chances = labels.map((each) => stop.chances.get(leaf)![each]);
      const when = paths.get(leaf)!;
      return {
        when: stop.isEarly ? when.map(sureOf) : when,
        chances: chances.map((chance) => rounded(chance / sum(chances))),
      };
    });
  });
  // Of two labels there is one score, which is for the second.
  const [outputs, sign] = base.length > 1 ? [labels, 1] : [[0], labels[1] === 1 ? 1 : -1];
  const treeOf = ({ fork, value, people }: Counted): Tree => {
    if (!fork) return rounded(sign * value);
    const [test, ifSo, ifNot] = [testOf(fork.split), treeOf(fork.left), treeOf(fork.right)];
    const learnt = 'among' in test ? 0 : Number(test.orSkipped);
    const share = isBlankKnown[test.question] ? learnt : Math.round((100 * fork.left.people) / people) / 100;
    const cut = 'among' in test ? test.among : test.below;
    return share > 0 ? [test.question, cut, ifSo, ifNot, share] : [test.question, cut, ifSo, ifNot];
  };
  const models = forests.map((trees): Forest => ({
    base: outputs.map((output) => rounded(sign * base[output])),
    trees: Array.from({ length: trees.length / base.length }, (_, round) =>
      outputs.map((output) => treeOf(trees[round * base.length + output])),
    ).flatMap((round) => round),
  }));

  const { caseSensitive } = reading;
  const head = {
    format: QUESTIONNAIRE_FORMAT,
    version: 1,
    label: label.name,
    classes,
    caseSensitive,
  } as const;
  const pairs = order.map((column) =>
    columns[column].kind === 'number' ? twoNumbersOf(examples, featureOf(column)) : undefined,
  );
  const form = askedAsChoices({ ...head, questions, kept, rules, models }, pairs);
  if (isByHand || reads.length > 0) return form;
  // Models that read nothing are one more rule, which can be followed by hand.
  const { chances } = new Player({ ...head, questions: [], kept: 0, rules: [], models }).play(
    () => undefined,
  );
  return { ...form, rules: [...form.rules, { when: [], chances: chances!.map(rounded) }], models: [] };
}

/** What sends a person to a fork's left. */
type Test = { question: number } & ({ below: number; orSkipped: boolean } | { among: number[] });

/** The way to each leaf, with one condition for each question on it. */
function pathsOf({ root }: Stop, testOf: (split: Split) => Test): Map<TreeNode, Condition[]> {
  const descend = (node: TreeNode, path: Map<number, Condition>): [TreeNode, Condition[]][] => {
    if (!node.fork) return [[node, [...path.values()].sort((a, b) => a.question - b.question)]];
    const { split, left, right } = node.fork;
    const narrow = (side: TreeNode): Condition =>
      narrowed(path.get(split.column), testOf(split), side === left);
    return [left, right].flatMap((side) => descend(side, new Map(path).set(split.column, narrow(side))));
  };
  return new Map(descend(root, new Map()));
}

function narrowed(known: Condition | undefined, test: Test, isLeft: boolean): Condition {
  const { question } = test;
  if ('below' in test) {
    const range = known && 'orSkipped' in known ? known : { question, orSkipped: true };
    const end = isLeft
      ? { below: Math.min(test.below, range.below ?? Infinity) }
      : { from: Math.max(test.below, range.from ?? -Infinity) };
    return { ...range, ...end, orSkipped: range.orSkipped && test.orSkipped === isLeft };
  }
  // A split lists only categories that reach it, so going left needs nothing of the earlier condition.
  if (isLeft) return test;
  if (known && 'among' in known)
    return { question, among: known.among.filter((choice) => !test.among.includes(choice)) };
  const except = [...(known && 'except' in known ? known.except : []), ...test.among];
  return { question, except: except.sort((a, b) => a - b) };
}

/** A node, with the number of people who reach it. */
interface Counted extends TreeNode {
  people: number;
  fork: { split: Split; left: Counted; right: Counted } | undefined;
}

/** A fold's trees without the leaves of few people, whose values would give their labels away. */
function withoutFew({ examples, trees }: SetFit, fold: number, part: Part): Counted[] {
  const { rows, counts } = part;
  const router = new Router(binRows(examples.columns, rows));
  return trees[fold].map((root) => {
    const leaves = new Map<TreeNode, Counted>();
    router.route(root, (leaf, from, to) => {
      const own = router.order.subarray(from, to);
      if (headcountAt(part, own, CROWD) < CROWD) return;
      const people = counts ? own.reduce((total, at) => total + counts[at], 0) : own.length;
      leaves.set(leaf, { ...leaf, people, fork: undefined });
    });
    const pruned = (node: TreeNode): Counted | undefined => {
      if (!node.fork) return leaves.get(node);
      const [left, right] = [pruned(node.fork.left), pruned(node.fork.right)];
      if (!left || !right) return left ?? right;
      return { ...node, people: left.people + right.people, fork: { ...node.fork, left, right } };
    };
    return pruned(root) ?? { ...root, value: 0, people: 0, fork: undefined };
  });
}
