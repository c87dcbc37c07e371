import type { Change, ChangeMeter, Verdict } from './changes';
import type { Fills } from './trial';

/** An input that might go. */
export interface Candidate {
  input: number;
  fill: string;
  /** What dropping it saves. */
  cost: number;
  isProtected: boolean;
  /** How many more people's decisions it changed, when it was last tried. */
  added: number;
}

/** Candidates tried afresh for each one that is taken. The others keep their last figure. */
const MOST_RETRIED = 3;
/** A longer order is tested several inputs at a time. */
const MOST_STEPS = 24;

const inputsOf = (candidates: Candidate[]): number[] => candidates.map(({ input }) => input);
const fillsOf = (candidates: Candidate[]): Fills =>
  new Map(candidates.map(({ input, fill }) => [input, fill]));

/**
 * The order in which to drop inputs, by lazy greedy search. First come those that surely fit together: the protected
 * ones if they do, then whichever saves the most for each changed decision. Those that only may fit follow.
 */
export async function dropOrder(
  meter: ChangeMeter,
  candidates: Candidate[],
  onTaken: (share: number) => void,
): Promise<Candidate[]> {
  const { trial } = meter;
  const taken: Candidate[] = [];
  let decisions = trial.before;

  async function take(from: Candidate[], priceOf: (one: Candidate) => number, fits: Verdict[]) {
    const [waiting, own] = [from.map((candidate) => ({ ...candidate })), [] as Candidate[]];
    const tried = new Map<Candidate, Float64Array>();
    while (waiting.length > 0) {
      waiting.sort((a, b) => priceOf(a) - priceOf(b) || a.input - b.input);
      const next = tried.size < MOST_RETRIED ? waiting[0] : waiting.find((one) => tried.has(one))!;
      const known = tried.get(next);
      if (known) {
        decisions = known;
        tried.clear();
        own.push(next);
        onTaken(taken.push(next) / candidates.length);
      } else {
        const after = await trial.with(fillsOf([next]), fillsOf(taken), decisions);
        next.added = Math.max(0, trial.changedPeople(after) - trial.changedPeople(decisions));
        if (fits.includes(meter.measure(after).verdict)) tried.set(next, after);
      }
      if (!tried.has(next)) waiting.splice(waiting.indexOf(next), 1);
    }
    return own;
  }

  const left = (): Candidate[] => candidates.filter(({ input }) => !taken.some((one) => one.input === input));
  // Half a person tells apart by their costs those that change nothing.
  const forItsCost = ({ added, cost }: Candidate): number => (added + 0.5) / cost;
  const sure = [
    ...(await take(
      candidates.filter(({ isProtected }) => isProtected),
      forItsCost,
      ['within'],
    )),
    ...(await take(left(), forItsCost, ['within'])),
  ];
  const doubtful = await take(left(), ({ added }) => added, ['within', 'unsettled']);
  // The test stops at its first failure, which should cost the fewest columns.
  return [...sure.sort((a, b) => a.added - b.added), ...doubtful];
}

export interface Confirmed {
  /** The inputs that can go, and the decisions without them. */
  dropped: number[];
  after: Float64Array;
  /** Where any is dropped. */
  change?: Change;
  /** Those that come next, and are shown neither to fit nor not to. `change` is with the first step of them. */
  unsettled?: { inputs: number[]; change: Change };
}

/**
 * Goes down an order that was made from other people, until a step is not surely within the limits. That is a test in
 * a fixed sequence: to end on a set that is over them, the first such set must pass, so the steps share no error.
 */
export async function confirm(
  meter: ChangeMeter,
  order: Candidate[],
  onStep: (share: number) => void,
): Promise<Confirmed> {
  const confirmed: Confirmed = { dropped: [], after: meter.trial.before };
  const steps = Math.min(order.length, MOST_STEPS);
  let { after } = confirmed;
  for (let step = 0; step < steps; step++) {
    onStep(step / steps);
    const [from, to] = [step, step + 1].map((end) => Math.floor((order.length * end) / steps));
    const added = order.slice(from, to);
    after = await meter.trial.with(fillsOf(added), fillsOf(order.slice(0, from)), after);
    const change = meter.measure(after);
    if (change.verdict === 'over') break;
    if (change.verdict === 'within' && !confirmed.unsettled)
      Object.assign(confirmed, { dropped: inputsOf(order.slice(0, to)), after, change });
    else (confirmed.unsettled ??= { inputs: [], change }).inputs.push(...inputsOf(added));
  }
  return confirmed;
}
