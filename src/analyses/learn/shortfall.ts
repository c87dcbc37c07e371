import type { Groups } from '../../cohort/groups/groups';
import { sum } from '../../common/arithmetic';
import { type Message, quotedValue, say, settingHint } from '../../common/message';
import { grouped } from '../../common/words';
import { marginsOf, widestAllowed } from '../../models/solvers/constraint';
import { channelOf } from '../../stats/channels/channel';
import { assumptionsFrom } from '../../stats/planning/power';
import { epsilonNeeded, rowsNeeded } from '../../stats/planning/planner';
import { comparedGroups } from '../../stats/rates/comparisons';
import type { Criterion } from '../../stats/rates/criteria';
import { peopleByReport, type Tally } from '../../stats/rates/tally';
import type { Judging } from './candidate';

/** Training can be judged where its rows would show a model with no gap to have less than this. */
const JUDGED_GAP = 0.1;
const POWER = 0.8;
const SMALL_SHARE = 0.05;

/** How far the training rows are from being enough. */
export interface Shortfall {
  gap: number;
  /** The group with the fewest people under any condition. */
  smallest: string;
  /** The smallest groups, where merging them would leave none under 5% of the people. Otherwise empty. */
  toMerge: string[];
  /** For the whole table, with as large a share held out. Null where a group seems to have nobody. */
  rows: number | null;
  /** For a privatized column, at the present rows. Null where true values would not be enough either. */
  epsilon: number | null;
}

export function shortfallOf(
  training: Tally,
  { names, channel, columns }: Groups,
  { criterion, confidence, compared, rows }: Judging & { rows: number },
): Shortfall | null {
  const assumptions = assumptionsFrom(training, criterion);
  const goal = { tolerance: JUDGED_GAP, confidence, compared, power: POWER };
  const sizes = peopleByReport(training).subarray(0, -1);
  const reporters = sum(sizes) / designEffect(training, criterion, compared);
  const needed = rowsNeeded(assumptions, channel, goal);
  if (needed !== null && needed <= reporters) return null;
  const own = comparedGroups(goal, names.length);
  const least = own.map((a) => Math.min(...assumptions.shares.map((shares) => shares[a])));
  const channelAt = (epsilon: number) =>
    channelOf(
      channel.responses.map((own) =>
        own.epsilon < Infinity ? { categories: own.categories, epsilon } : own,
      ),
    );
  const isResponse = !channel.isPlain && channel.responses.every(({ design }) => !design);
  const epsilon = isResponse ? epsilonNeeded(assumptions, channelAt, reporters, goal) : null;
  const canMerge = channel.isPlain && columns.length === 1 && !columns[0].bins && !columns[0].setting;
  return {
    gap: JUDGED_GAP,
    smallest: names[own[least.indexOf(Math.min(...least))]],
    toMerge: canMerge && !compared ? groupsToMerge(names, sizes) : [],
    rows: needed && roundedUp((needed * rows) / reporters),
    epsilon: epsilon && Math.ceil(10 * epsilon) / 10,
  };
}

function groupsToMerge(names: string[], sizes: Float64Array): string[] {
  const enough = SMALL_SHARE * sum(sizes);
  const merged: string[] = [];
  let size = 0;
  for (const group of [...names.keys()].sort((a, b) => sizes[a] - sizes[b])) {
    if (size >= enough && sizes[group] >= enough) break;
    merged.push(names[group]);
    size += sizes[group];
  }
  return merged.length > 1 && merged.length < names.length ? merged : [];
}

/** The planner takes each row for one unweighted report. This is how many times more the rates really vary. */
function designEffect(tally: Tally, criterion: Criterion, compared?: number[]): number {
  const { channel, people, favourable } = tally;
  const [real, assumed] = [tally, { channel, people, favourable }].map((each) =>
    widestAllowed({
      tolerance: 0,
      margins: marginsOf(each, criterion).map((row) => compared?.map((a) => row[a]) ?? row),
    }),
  );
  return real > 0 && assumed > 0 ? (real / assumed) ** 2 : 1;
}

/** To two figures: the estimate is worth no more. */
function roundedUp(value: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(value)) - 1);
  return Math.ceil(value / unit) * unit;
}

export function whatWouldDo({ smallest, toMerge, rows, epsilon }: Shortfall): Message {
  if (toMerge.length > 0)
    return say`Groups as small as ${quotedValue(smallest)} make every gap here mostly noise. Merge the ${toMerge.length} smallest${settingHint('recode')}.`;
  if (rows === null)
    return say`No number of rows can be promised, since ${quotedValue(smallest)} seems to have nobody with one of the labels.`;
  const or = epsilon === null ? '' : `, or these rows at ε = ${epsilon}`;
  return say`About ${grouped(rows)} rows would do${or}. The scarcest group is ${quotedValue(smallest)}.`;
}
