import { UserError } from '../../common/errors';
import { quotedValues, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import type { Monitor } from '../../common/progress';
import type { DesignName } from '../../options/declaration';
import type { GroupChoices } from '../../roles/roles';
import type { Channel } from '../../stats/channels/channel';
import { epsilonNeeded, priceOfPrivacy, rowsNeeded } from '../../stats/planning/planner';
import type { Assumptions, Goal } from '../../stats/planning/power';
import { smallestGap } from '../../stats/planning/smallest-gap';
import type { Criterion } from '../../stats/rates/criteria';
import type { AuditVerdict, Interval } from '../../stats/rates/results';
import { auditOptions } from '../audit/options';
import type { PlanOptions } from './options';

const EPSILONS = [0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6];

export interface PlanResult {
  criterion: Criterion;
  tolerance: number;
  confidence: number;
  power: number;
  groups: string[];
  /** Where the plan is from a table. */
  groupColumns?: string[];
  /** Where anyone in it has several rows: the column that says whose. Every number of rows is then one of such people. */
  person?: string;
  assumptions: Assumptions;
  /** Null for true values. `rowsNeeded` is at this ε, and null where no number of rows would do. */
  epsilon: number | null;
  /** Where `rowsNeeded` is for a design other than plain randomized response, which the curve is always for. */
  design?: DesignName;
  rowsNeeded: number | null;
  rowsNeededPlain: number | null;
  /** `epsilonNeeded` is for these rows, and null where no ε is enough. */
  rows: number | null;
  epsilonNeeded: number | null;
  /** The least true gap that these rows would tell from none, with that power. Null if no gap would show, or with no rows. */
  smallestGap: number | null;
  curve: { epsilon: number; rows: number | null; price: number; smallestGap: number | null }[];
  /** For a form. The rest of the plan is then for the attribute that is hardest to audit. */
  collection?: Collection;
  /** From a table: what its own audit found, and the rows that would settle that if the gap is as measured. */
  audited?: { verdict: AuditVerdict; gap: Interval; rowsNeeded: number | null };
  notices: Notice[];
}

export interface Collection {
  /** What one person spends on all their reports together. */
  totalEpsilon: number;
  attributes: CollectedAttribute[];
  /** The example page, where one was written. */
  out?: string;
}

export interface CollectedAttribute {
  name: string;
  categories: string[];
  /** Whether no shares were given, so that equal ones were assumed. */
  assumesEqualShares: boolean;
  /** Of the column of reports. It declares their noise to an audit. */
  header: string;
  /** To show to respondents. */
  sentence: string;
  truthProbability: number;
  smallestGap: number | null;
  curve: { epsilon: number; truthProbability: number; smallestGap: number | null }[];
}

interface Scenario extends GroupChoices {
  criterion: Criterion;
  groups: string[];
  assumptions: Assumptions;
  channelAt(epsilon: number): Channel;
  /** The channel in use, and its ε: the smallest, if its columns differ. */
  channel: Channel;
  epsilon: number;
  rows?: number;
  /** With survey weights or several rows a person, so many people are worth one row. */
  designEffect?: number;
  notices: Notice[];
}

export function plan(options: PlanOptions, monitor: Monitor, scenario: Scenario): PlanResult {
  const { criterion, groups, assumptions, channelAt, designEffect: effect = 1 } = scenario;
  const { power, rows = scenario.rows, atEpsilon } = options;
  if (!(power >= 0.5 && power < 1) || (rows !== undefined && !(rows >= 1))) {
    throw new UserError(
      'bad-plan',
      'The power must be from 0.5 to under 1, and the number of people at least 1.',
      'Correct them.',
    );
  }
  const goal: Goal = { ...auditOptions(options, { names: groups, compare: scenario.compare }), power };
  const needed = (channel: Channel): number | null => {
    monitor({ stage: 'Planning' });
    return rowsNeeded(assumptions, channel, goal, effect);
  };
  const shown = (channel: Channel): number | null =>
    rows === undefined ? null : smallestGap(assumptions, channel, rows / effect, goal);
  const planned = atEpsilon === undefined ? scenario.channel : channelAt(atEpsilon);
  const epsilon = atEpsilon ?? scenario.epsilon;
  const epsilons = [...new Set([...EPSILONS, epsilon])].filter(Number.isFinite).sort((a, b) => a - b);
  const absent = groups.filter(
    (_, group) =>
      (goal.compared?.includes(group) ?? true) && assumptions.shares.some((shares) => !(shares[group] > 0)),
  );
  const message = say`No plan is possible while the estimated share of ${quotedValues(absent)} is zero. Compare the other groups, or plan from assumed shares.`;
  return {
    criterion,
    tolerance: goal.tolerance,
    confidence: goal.confidence,
    power,
    groups,
    epsilon: Number.isFinite(epsilon) ? epsilon : null,
    design:
      atEpsilon === undefined
        ? (scenario.channel.responses.find(({ design }) => design)?.design as DesignName)
        : undefined,
    rowsNeeded: needed(planned),
    rowsNeededPlain: needed(channelAt(Infinity)),
    rows: rows ?? null,
    epsilonNeeded: rows === undefined ? null : epsilonNeeded(assumptions, channelAt, rows / effect, goal),
    smallestGap: shown(planned),
    curve: epsilons.map((other) => ({
      epsilon: other,
      rows: needed(channelAt(other)),
      price: priceOfPrivacy(other),
      smallestGap: shown(channelAt(other)),
    })),
    assumptions,
    notices: [...scenario.notices, ...noticeIf(absent.length > 0, 'no-plan', message)],
  };
}
