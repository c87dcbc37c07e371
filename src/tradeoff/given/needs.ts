import type { GivenModel } from '../../cohort/given-model';
import { everyoneIn, holdOut, type Part } from '../../cohort/people/parts';
import type { People } from '../../cohort/people/people';
import { headcountOf } from '../../cohort/people/persons';
import { clamp } from '../../common/arithmetic';
import { CROWD } from '../../common/crowd';
import type { Monitor, Progress } from '../../common/progress';
import { type Random, seededRandom } from '../../common/random';
import { type Change, chanceOf, ChangeMeter, NO_CHANGE } from './changes';
import { bestConstant, candidatesFor } from './constants';
import { type Dependence, dependenceOn } from './dependence';
import { type Candidate, confirm, type Confirmed, dropOrder } from './together';
import { sampleOf, Trial } from './trial';

export interface NeedsOptions {
  maxLoss: number;
  confidence: number;
  seed: number;
  /** Multiplies the most rows that are used. */
  work: number;
  /** By the inputs' positions. */
  keep: number[];
  costs: number[];
}

/** One input, replaced by its constant while the others stay. */
export interface Alone {
  fill: string;
  change: Change;
  /** The held-out rows whose decisions change, and by how much. */
  changes: Map<number, number>;
}

export interface Needs extends Confirmed {
  /** The people who took no part in any choice, and on whom every change is measured. */
  held: Trial;
  /** The decisions that five people or more get, with the share who do. */
  decisions: { decision: number; share: number }[];
  /** By input. There is none where the model takes no constant in its place. */
  alone: (Alone | undefined)[];
  /** By protected input. */
  dependence: Map<number, Dependence>;
}

/**
 * The most rows for each job. A model of many inputs gets fewer, and a small allowance more: a share is told from
 * the allowance by the number of changes, whatever the number of rows.
 */
function mostRows({ inputs }: GivenModel, { maxLoss, work }: NeedsOptions) {
  const read = inputs.filter(({ isRead }) => isRead).length;
  const forAllowance = (changes: number): number => Math.min(changes / maxLoss, 5000 * changes);
  return {
    choosing: work * Math.max(clamp(400_000 / read, 4000, 8000), forAllowance(20)),
    measuring: work * Math.max(clamp(4_000_000 / read, 20_000, 100_000), forAllowance(200)),
    everyone: work * 200_000,
    /** Of those, for a protected input of so many values. */
    tried: (values: number): number => work * Math.max(5000, 250_000 / values),
  };
}

/** Rows that count many people tend to come first, so that the first round of `bestConstant` sees most of the people. */
function shuffled({ rows, counts, persons }: Part, random: Random): Part {
  const keys = Float64Array.from(rows, (_, at) => random() / (counts?.[at] ?? 1));
  const order = rows.map((_, at) => at).sort((a, b) => keys[a] - keys[b]);
  return { rows: order.map((at) => rows[at]), counts: counts?.map((_, at) => counts[order[at]]), persons };
}

/** How many different people of a trial have a row that passes a test. */
export function peopleWith({ part }: Trial, holds: (at: number) => boolean): number {
  const { rows, counts, persons } = part;
  return headcountOf(
    { rows, counts, persons: persons && { ...persons, codes: rows.map((row) => persons.codes[row]) } },
    holds,
  );
}

function decisionsIn(trial: Trial): Needs['decisions'] {
  const { model, before, counts, total } = trial;
  return [...model.classes.keys()]
    .filter((decision) => peopleWith(trial, (at) => chanceOf(decision, before[at]) > 0) >= CROWD)
    .map((decision) => ({
      decision,
      share: before.reduce((sum, own, at) => sum + counts[at] * chanceOf(decision, own), 0) / total,
    }));
}

/** Chooses each input's constant, and an order for dropping them, on half of the people. The other half measure both. */
export async function findNeeds(
  model: GivenModel,
  people: People,
  options: NeedsOptions,
  monitor: Monitor,
): Promise<Needs> {
  const { inputs } = model;
  const { maxLoss, confidence, seed, keep, costs } = options;
  let progress: Progress = { stage: 'Asking the model about everyone', fraction: 0 };
  const stage = (name: string, from: number, to: number) => (share: number) =>
    monitor((progress = { stage: name, fraction: from + share * (to - from) }));
  const trialOf = (part: Part): Promise<Trial> => Trial.of(model, part, () => monitor(progress));

  const [first, second] = holdOut(people, 0.5, seed);
  // The split has used the seed's own draws.
  const random = seededRandom((seed + 2 ** 31) % 2 ** 32);
  const most = mostRows(model, options);
  const everyone = await trialOf(sampleOf(everyoneIn(people), most.everyone, random));
  const choosing = await trialOf(shuffled(sampleOf(first, most.choosing, random), random));
  const held = await trialOf(sampleOf(second, most.measuring, random));
  const decisions = decisionsIn(everyone);
  const limits = { maxLoss, confidence, guarded: decisions.map(({ decision }) => decision) };
  const [chooser, tester] = [choosing, held].map((trial) => new ChangeMeter(trial, limits));

  const triedFor = async (values: number): Promise<Trial> => {
    const some = sampleOf(everyone.part, most.tried(values), random);
    return some === everyone.part ? everyone : trialOf(some);
  };
  const dependence = new Map<number, Dependence>();
  for (const [input, { sensitivity }] of inputs.entries()) {
    if (sensitivity !== 'protected') continue;
    stage('Giving everyone each protected value', 0.05, 0.2)(input / inputs.length);
    dependence.set(input, await dependenceOn(everyone, input, people, triedFor));
  }

  const alone: Needs['alone'] = [];
  const candidates: Candidate[] = [];
  for (const [input, own] of inputs.entries()) {
    stage(`Replacing input ${input + 1} of ${inputs.length}`, 0.2, 0.75)(input / inputs.length);
    const values = candidatesFor(own, choosing.part, people);
    if (values.length === 0 || !own.isRead) {
      alone.push(values.length === 0 ? undefined : unread(values, decisions.length));
      continue;
    }
    const { fill, after } = await bestConstant(choosing, input, values);
    alone.push(await measureAlone(tester, input, fill));
    // Where the model decides alike for all, any column would seem to be of no use.
    if (keep.includes(input) || decisions.length < 2 || chooser.measure(after).verdict === 'over') continue;
    const isProtected = own.sensitivity === 'protected';
    candidates.push({ input, fill, cost: costs[input], isProtected, added: choosing.changedPeople(after) });
  }

  const order = await dropOrder(
    chooser,
    candidates,
    stage('Finding the inputs that can go together', 0.75, 0.9),
  );
  const confirmed = await confirm(tester, order, stage('Testing them on other people', 0.9, 1));
  // The two halves may disagree, and no input is called needed that the second does not show to be.
  const open = [...inputs.keys()].filter(
    (input) =>
      inputs[input].isRead && !keep.includes(input) && (alone[input]?.change.verdict ?? 'over') !== 'over',
  );
  if (confirmed.dropped.length === 0 && open.length > 0 && !confirmed.unsettled)
    confirmed.unsettled = { inputs: open, change: alone[open[0]]!.change };
  return { ...confirmed, held, decisions, alone, dependence };
}

/** Any constant serves for an input that is never read, and a missing value says the least. */
function unread(values: string[], decisions: number): Alone {
  const change: Change = {
    changed: NO_CHANGE,
    byDecision: Array(decisions).fill(NO_CHANGE),
    verdict: 'within',
  };
  return { fill: values.includes('') ? '' : values[0], change, changes: new Map() };
}

async function measureAlone(tester: ChangeMeter, input: number, fill: string): Promise<Alone> {
  const after = await tester.trial.with(new Map([[input, fill]]));
  return { fill, change: tester.measure(after), changes: tester.trial.changes(after) };
}
