import type { CutOff, Decisions, Labelled, Score } from '../cohort/cohort';
import type { Feature } from '../cohort/features/bins';
import { type Inputs, requireInputs, withInputs } from '../cohort/features/inputs';
import { rareGroups, withoutGroups } from '../cohort/groups/rare';
import { cutOffNames, labelPredicted } from '../cohort/outcomes/decisions';
import type { Persons } from '../cohort/people/persons';
import { sum } from '../common/arithmetic';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedColumns, quotedValue, quotedValues, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Monitor } from '../common/progress';
import { namesOf } from '../common/words';
import type { Needs } from '../roles/roles';
import type { Channel } from '../stats/channels/channel';
import type { Reports } from '../stats/channels/reports';
import type { Criterion } from '../stats/rates/criteria';
import { LIMITS } from '../table/limits';
import type { Base } from './files/model';
import type { Design } from './learners/design';
import type { Start } from '../options/training';

/** A cohort, with what a model of it is made from. */
export interface TrainingSet extends Labelled {
  /** Features to train on, a score to mend, or the rule that reads the decisions which the table already has. */
  source: { kind: 'features'; features: Feature[] } | ScoreSource | Extract<Base, { column: string }>;
  /** Where it may read other columns than a decision's. */
  inputs?: Labelled & Inputs;
}

export interface ScoreSource {
  kind: 'scores';
  score: Feature;
  /** The same, row by row. */
  scores: Float64Array;
  /** Whether low scores predict 1. */
  below: boolean;
  /** The user's own cut-off. */
  threshold?: number;
  features: Feature[];
}

/** A model is trained for the first grouping, and measured by the others too. */
const FAIR_TO = { label: 'sides', groups: 'each', isAdvice: true } as const;

export const STARTS = {
  features: { ...FAIR_TO, features: true },
  decisions: { ...FAIR_TO, prediction: 'decisions' },
  score: { ...FAIR_TO, prediction: 'score', features: true },
} as const satisfies Record<Start, Needs>;

export function trainingSetOf(whole: Labelled, namesRareValues = false): TrainingSet {
  const cohort = namesRareValues ? whole : withCrowdsOnly(whole);
  const [{ names, notices, columns }] = cohort.groupings;
  if (names.length > LIMITS.trainedGroups) {
    throw new UserError(
      'too-many-groups',
      say`There are ${names.length} groups by ${quotedColumns(namesOf(columns))}, and training takes at most ${LIMITS.trainedGroups}.`,
      say`Choose another group${flagHint('group')}, merge some, or bin the column${flagHint('bins')}.`,
    );
  }
  const set = cohort.score
    ? fromScore(cohort, cohort.score)
    : cohort.decisions[0]
      ? fromDecisions(cohort)
      : fromFeatures(cohort);
  return { ...set, notices: [...set.notices, ...notices] };
}

/** A model is shared, so it neither names a true group of under five people nor is fitted to their outcomes. */
function withCrowdsOnly(cohort: Labelled): Labelled {
  const groupings = cohort.groupings.flatMap((groups, at) => {
    const rare = rareGroups(groups, cohort);
    if (!rare.includes(true)) return [groups];
    const by = quotedColumns(namesOf(groups.columns));
    if (rare.filter((isRare) => !isRare).length < 2) {
      if (at > 0) return [];
      throw new UserError(
        'one-group',
        say`Training needs two groups of five people or more, which ${by} does not give.`,
        say`Choose another group${flagHint('group')}, or merge some.`,
      );
    }
    const few = quotedValues(
      groups.names.filter((_, group) => rare[group]),
      4,
    );
    const message = say`By ${by}, under five people are in ${few}, so they count as not having reported.`;
    return [
      { ...withoutGroups(groups, rare), notices: [...groups.notices, { code: 'rare-groups', message }] },
    ];
  });
  return { ...cohort, groupings };
}

function fromFeatures(cohort: Labelled): TrainingSet {
  const inputs = withInputs(cohort);
  requireInputs(inputs);
  const { features, notices } = inputs;
  return { ...cohort, source: { kind: 'features', features }, inputs, notices };
}

function fromDecisions(cohort: Labelled): TrainingSet {
  const [{ name: column, values, channel, cutOff }] = cohort.decisions;
  if (channel) {
    const message = say`${quotedColumn(column)} is privatized, so a model that is built on it would decide by its noise.`;
    throw new UserError(
      'privatized-outcome',
      message,
      'Post-process the true decisions, or train on the features.',
    );
  }
  if (cutOff) {
    const { threshold } = cutOff;
    const [decisions, ...others] = cohort.decisions;
    const { below, notices } = predictingSide(cohort, column, cutOff, decisions.chances);
    const turned = { ...cutOff, below };
    const isTurned = below !== cutOff.below;
    const chances = isTurned ? decisions.chances.map((one) => 1 - one) : decisions.chances;
    return {
      ...cohort,
      decisions: [{ ...decisions, chances, cutOff: turned, names: cutOffNames(turned) }, ...others],
      favourable: isTurned && cohort.isFavourableKnown ? (cohort.favourable ? 0 : 1) : cohort.favourable,
      source: { kind: 'score', column, threshold, below },
      notices: [...cohort.notices, ...notices],
    };
  }
  const having = (bit: number): string[] =>
    values!.column.values.filter((_, category) => values!.sides[category] === bit);
  return { ...cohort, source: { kind: 'values', column, ones: having(1), zeros: having(0) } };
}

/** The other columns serve only the methods that read no group. */
function fromScore(
  cohort: Labelled,
  { name, values: scores, threshold, below: told, asFeature }: Score,
): TrainingSet {
  const { below, notices } =
    threshold === undefined
      ? predictingEnd(cohort, name, scores, told)
      : predictingSide(
          cohort,
          name,
          { threshold, below: !!told },
          Uint8Array.from(scores, (score) => Number(score >= threshold !== !!told)),
        );
  const inputs = withInputs(cohort);
  return {
    ...cohort,
    source: { kind: 'scores', score: asFeature(), scores, below, threshold, features: inputs.features },
    inputs,
    notices: [...inputs.notices, ...notices],
  };
}

interface Direction {
  below: boolean;
  notices: Notice[];
}

function predictingEnd(cohort: Labelled, name: string, scores: Float64Array, told?: boolean): Direction {
  const below = told ?? fallsWithLabel(scores, cohort);
  const message = say`Low values of ${quotedColumn(name)} go with ${quotedValue(cohort.label.names[1])}, so they are taken to predict it.`;
  return { below, notices: noticeIf(below && !told, 'low-scores', message) };
}

/** "Approve at 660 or more" parts the same people as "expect a default under 660", which is how a model must read it. */
function predictingSide(
  cohort: Labelled,
  name: string,
  cutOff: CutOff,
  chances: Decisions['chances'],
): Direction {
  const { label } = cohort;
  if (labelPredicted({ chances }, label, cohort) !== 0) return { below: cutOff.below, notices: [] };
  const [other] = cutOffNames(cutOff);
  const finding = say`${quotedValue(label.names[1])} in ${quotedColumn(label.column.name)} is likelier where ${quotedColumn(name)} is ${other}`;
  if (cutOff.below)
    throw new UserError(
      'bad-threshold',
      say`Low scores are to predict the label${flagHint('below')}, but ${finding}.`,
      'Let high scores predict it. The same people stay on each side of the cut-off.',
      undefined,
      [{ title: 'Let high scores predict it', settings: { below: false } }],
    );
  const message = say`${finding}, so those scores are taken to predict it. The same people are on each side of the cut-off.`;
  return { below: true, notices: [{ code: 'low-scores', message }] };
}

/** By the side of the median, which no outlier can sway. */
function fallsWithLabel(scores: Float64Array, { label: { bits }, counts, total }: Labelled): boolean {
  const median = scores.toSorted()[scores.length >> 1];
  const rate = sum(scores.map((_, row) => bits[row] * (counts?.[row] ?? 1))) / total;
  return (
    sum(scores.map((score, row) => Math.sign(score - median) * (bits[row] - rate) * (counts?.[row] ?? 1))) < 0
  );
}

/** What training sees. The labels, reports, counts and weights are parallel to the design's rows. */
export interface TrainingData {
  design: Design;
  labels: Uint8Array;
  /** Where the labels are privatized. */
  labelChannel?: Channel;
  reports: Reports;
  counts?: Float64Array;
  persons?: Persons;
  surveyWeights?: Float64Array;
  channel: Channel;
  criterion: Criterion;
  /** The positions of the groups whose rates must be close. By default, all. */
  compared?: number[];
  /** Of the groups, for messages. */
  names: string[];
  monitor: Monitor;
}
