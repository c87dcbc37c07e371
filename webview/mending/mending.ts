import { createContext } from 'preact';
import type { Problem } from '../../src/common/errors';
import type { Settings } from '../../src/options/settings';
import { type Mend, MENDS, type Part, PARTS } from './mends';

/** A part of the Columns view, opened for an error. */
export interface Mending {
  problem: Problem;
  part: Part;
}

interface Mendings {
  /** What the Columns view was last asked to open on. */
  asked?: Mending;
  ask(mending: Mending): void;
  /** The error that stands over the Columns view, and so not in its result's place. */
  shown?: Problem;
  show(problem?: Problem): void;
}

export const MendingContext = createContext<Mendings>(undefined!);

export const isPart = (mend: Mend): mend is Part => (PARTS as readonly string[]).includes(mend);

export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

const OF_THE_TABLE: Mend[] = ['join', 'layout', 'reading', 'another-table', 'settings-file'];

/** Nothing that is said of the table mends a fault in the file that is joined to it, or in a model's. */
export function mendsOf({ code, place }: Problem, { join }: Settings): Mend[] {
  const mends = MENDS[code];
  if ('unmet' in mends) return ['columns'];
  if (place?.file === 'model') return ['model'];
  if (place?.given?.key === 'inputs') return MENDS['unnamed-inputs'] as Mend[];
  const isInJoined = join !== undefined && place?.part?.split('/')[0] === fileName(join);
  const isOfColumns = isPart(mends[0]) && mends[0] !== 'reading' && mends[0] !== 'join';
  if (!isInJoined || isOfColumns) return mends;
  return ['join', ...mends.filter((mend) => !OF_THE_TABLE.includes(mend))];
}

/** The part that opens by itself. A question is answered where it is asked. */
export function mendingFor(problem: Problem | undefined, settings: Settings): Mending | undefined {
  if (!problem || problem.question || problem.answers?.length) return undefined;
  const [first] = mendsOf(problem, settings);
  return isPart(first) ? { problem, part: first } : undefined;
}
