import type { BinnedColumn } from '../../models/learners/trees/binning';
import type { TreeNode } from '../../models/learners/trees/grower';
import type { Split } from '../../models/learners/trees/split';
import { likeliest } from './evaluator';
import type { Stop } from './stops';

/** A number from `from` and under `below`, where they are given; or a category in a list, or outside one. */
export type RuleCondition = { column: string } & (
  { from?: number; below?: number; orBlank: boolean } | { among: string[] } | { except: string[] }
);

export interface Rule {
  /** All must hold. */
  when: RuleCondition[];
  predict: string;
  /** The chance that the prediction is right, by the trees. */
  chance: number;
}

/** The path to each leaf that stops, with one condition for each column on it. */
export function rulesOf({ columns, root, chances }: Stop, labels: string[]): Map<TreeNode, Rule> {
  const descend = (node: TreeNode, path: Map<number, RuleCondition>): [TreeNode, Rule][] => {
    if (node.fork) {
      const { split, left, right } = node.fork;
      const { column } = split;
      return [left, right].flatMap((side) =>
        descend(
          side,
          new Map(path).set(column, narrowed(path.get(column), columns[column], split, side === left)),
        ),
      );
    }
    const found = chances.get(node);
    if (!found) return [];
    const label = likeliest(found, found.length);
    const when = [...path].sort(([a], [b]) => a - b).map(([, condition]) => condition);
    return [[node, { when, predict: labels[label], chance: found[label] }]];
  };
  return new Map(descend(root, new Map()));
}

function narrowed(
  known: RuleCondition | undefined,
  binned: BinnedColumn,
  split: Split,
  isLeft: boolean,
): RuleCondition {
  const column = binned.name;
  if (binned.kind === 'number') {
    const range = known && 'orBlank' in known ? known : { column, orBlank: true };
    const edge = binned.edges[(split.cut as number) - 1];
    const end = isLeft
      ? { below: Math.min(edge, range.below ?? edge) }
      : { from: Math.max(edge, range.from ?? edge) };
    return { ...range, ...end, orBlank: range.orBlank && split.blanksLeft === isLeft };
  }
  const levels = (split.cut as number[]).map((bin) => binned.levels[bin - 1]).sort();
  // A split lists only categories that reach it, so going left needs nothing of the earlier condition.
  if (isLeft) return { column, among: levels };
  if (known && 'among' in known)
    return { column, among: known.among.filter((level) => !levels.includes(level)) };
  return { column, except: [...(known && 'except' in known ? known.except : []), ...levels].sort() };
}
