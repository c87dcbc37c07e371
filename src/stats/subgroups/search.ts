import type { RowWeights, Terms } from '../influence/estimate';

/** A column, and the sets of its categories that may be conditions. */
export interface SearchedColumn {
  codes: ArrayLike<number>;
  categories: string[];
  tests: { categories: number[] }[];
}

export interface SubgroupCandidate {
  conditions: { column: number; test: number }[];
  /** 1 where the first group's rate is the higher there, and −1 where the second's is. */
  direction: number;
  /** In standard errors, less what its conditions are charged. */
  score: number;
}

const MOST_CONDITIONS = 3;
const MOST_CANDIDATES = 4;
const BEAM = 8;
/** The standard errors that a condition must add, so that the shorter description wins a near tie. */
const CHARGE = 0.5;
/** The standard errors by which a condition must part its people from those that it drops. */
const NEEDED = 2;
/** A weaker candidate would only make the others harder to confirm. */
const WORTH_TESTING = 2.5;
/** Each group must have as good as this many people on both sides, or the normal curve misleads. */
const FEWEST = 15;

/** Of each group, Σ w·value and Σ w·base; then Σ (w·base)² of each, and the sum of their product. */
const SUMS = 7;
type Sums = Float64Array;

/**
 * The few conjunctions in which two groups seem to differ more than elsewhere. Each one's people are set aside before
 * the next is sought, so that one finding is not told several ways. These are guesses, to be tested on other people.
 */
export function searchSubgroups(
  columns: SearchedColumn[],
  rowWeights: RowWeights,
  memberships: Float64Array[],
  terms: Terms,
  onPass: () => void,
): SubgroupCandidate[] {
  const { byRow, spread, rows: all } = rowSums(rowWeights, memberships, terms);
  const found: SubgroupCandidate[] = [];
  let rows = all;
  while (found.length < MOST_CANDIDATES && spread > 0) {
    const best = bestOf(columns, byRow, spread, rows, onPass);
    if (!best || (found.length > 0 && best.score < WORTH_TESTING)) break;
    found.push(best);
    const holds = subgroupFilter(columns, best.conditions);
    rows = rows.filter((row) => !holds(row));
  }
  return found;
}

export function subgroupFilter(
  columns: SearchedColumn[],
  conditions: SubgroupCandidate['conditions'],
): (row: number) => boolean {
  const checks = conditions.map(({ column, test }) => {
    const { codes, categories, tests } = columns[column];
    const isIn = new Uint8Array(categories.length);
    for (const category of tests[test].categories) isIn[category] = 1;
    return { codes, isIn };
  });
  return (row) => checks.every(({ codes, isIn }) => isIn[codes[row]]);
}

/** `spread` is one variance for everyone: a small subgroup's own would often be too low by chance. */
function rowSums(
  { weights, squaredWeights }: RowWeights,
  [first, second]: Float64Array[],
  { value, base }: Terms,
): { byRow: Sums; spread: number; rows: Uint32Array } {
  const rows = new Uint32Array(weights.length)
    .map((_, row) => row)
    .filter((row) => weights[row] > 0 && base[row] !== 0 && (first[row] !== 0 || second[row] !== 0));
  const byRow = new Float64Array(weights.length * SUMS);
  let [top, size, residuals, squares] = [0, 0, 0, 0];
  for (const row of rows) {
    const at = row * SUMS;
    const a = first[row] * base[row];
    const b = second[row] * base[row];
    byRow[at] = weights[row] * first[row] * value[row];
    byRow[at + 1] = weights[row] * a;
    byRow[at + 2] = weights[row] * second[row] * value[row];
    byRow[at + 3] = weights[row] * b;
    byRow[at + 4] = squaredWeights[row] * a * a;
    byRow[at + 5] = squaredWeights[row] * b * b;
    byRow[at + 6] = squaredWeights[row] * a * b;
    top += weights[row] * value[row];
    size += weights[row] * base[row];
  }
  for (const row of rows) {
    residuals += squaredWeights[row] * (value[row] - (top / size) * base[row]) ** 2;
    squares += squaredWeights[row] * base[row] ** 2;
  }
  return { byRow, spread: residuals / squares, rows };
}

function bestOf(
  columns: SearchedColumn[],
  byRow: Sums,
  spread: number,
  all: Uint32Array,
  onPass: () => void,
): SubgroupCandidate | undefined {
  const everyone = sumsBy(new Uint8Array(byRow.length / SUMS), 1, byRow, all);
  let beam: (SubgroupCandidate & { sums: Sums })[] = [
    { conditions: [], direction: 0, score: 0, sums: everyone },
  ];
  let best: SubgroupCandidate | undefined;
  for (let length = 1; length <= MOST_CONDITIONS; length++) {
    const next = new Map<string, (typeof beam)[number]>();
    for (const parent of beam) {
      onPass();
      const rows = all.filter(subgroupFilter(columns, parent.conditions));
      columns.forEach(({ codes, categories, tests }, column) => {
        if (parent.conditions.some((condition) => condition.column === column)) return;
        const byCategory = sumsBy(codes, categories.length, byRow, rows);
        tests.forEach(({ categories: held }, test) => {
          const sums = new Float64Array(SUMS);
          for (const category of held)
            for (let at = 0; at < SUMS; at++) sums[at] += byCategory[category * SUMS + at];
          const own = gapOf(sums, spread);
          if (!own) return;
          const direction = own.gap < 0 ? -1 : 1;
          const above = (whole: Sums): number => {
            const rest = gapOf(
              whole.map((total, at) => total - sums[at]),
              spread,
            );
            return rest ? (direction * (own.gap - rest.gap)) / Math.sqrt(own.variance + rest.variance) : NaN;
          };
          const score = Math.min(above(everyone), Math.abs(own.gap) / Math.sqrt(own.variance));
          if (!(score > 0) || (length > 1 && !(above(parent.sums) >= NEEDED))) return;
          const conditions = [...parent.conditions, { column, test }].sort((a, b) => a.column - b.column);
          next.set(JSON.stringify(conditions), {
            conditions,
            direction,
            score: score - CHARGE * length,
            sums,
          });
        });
      });
    }
    beam = [...next.values()].sort((a, b) => b.score - a.score).slice(0, BEAM);
    if (beam.length > 0 && (!best || beam[0].score > best.score)) best = beam[0];
  }
  return best;
}

function sumsBy(codes: ArrayLike<number>, categories: number, byRow: Sums, rows: Uint32Array): Sums {
  const sums = new Float64Array(categories * SUMS);
  for (let at = 0; at < rows.length; at++) {
    const from = rows[at] * SUMS;
    const to = codes[rows[at]] * SUMS;
    for (let each = 0; each < SUMS; each++) sums[to + each] += byRow[from + each];
  }
  return sums;
}

function gapOf(sums: Sums, spread: number): { gap: number; variance: number } | undefined {
  const [topA, a, topB, b, aa, bb, ab] = sums;
  // What is left of a group that is absent is only rounding.
  if (Math.min(a, b, aa, bb) < 1e-6 || a * a < FEWEST * aa || b * b < FEWEST * bb) return undefined;
  return { gap: topA / a - topB / b, variance: spread * (aa / a ** 2 + bb / b ** 2 - (2 * ab) / (a * b)) };
}
