import { UserError } from '../../common/errors';
import { flagHint, hint, quotedColumn, say } from '../../common/message';
import type { Facts } from '../../options/settings';
import { needsCutOff } from '../../roles/audited-label';
import type { Column } from '../../roles/column';
import { distinctWords, filled } from '../../roles/outcome-values';
import { CLEARLY, decisionSides, pairedByData } from '../../roles/pairing';
import type { Roles } from '../../roles/roles';
import { readSides } from '../../roles/sides';
import { quantilePositions } from '../../stats/quantiles';
import type { CutOff, Decisions, Label } from '../cohort';
import type { People } from '../people/people';
import { tally } from '../totals/tally';
import { bitsOf, uncorrectable, withChannel } from './label';
import { numbersOf } from './numbers';

/** What decisions are read beside. */
export interface Decided {
  people: People;
  label?: Label;
  roles: Roles;
  /** Whether scores with no cut-off select those above the median. */
  atMedian?: boolean;
}

export function readDecisions(
  source: Column,
  facts: Facts,
  { people, label, roles, atMedian }: Decided,
): Decisions {
  const { threshold, below = false } = facts;
  const isAtMedian = atMedian && !below && needsCutOff(source, roles.label);
  if (threshold !== undefined || isAtMedian) {
    if (source.isPrivatized) throw uncorrectable(source, 'it is read as a score with a cut-off');
    return cutScores(
      source,
      people,
      threshold === undefined ? medianCutOff(source, people) : { threshold, below },
    );
  }
  const read = decisionSides(source, facts, label, () => readSides(source, people, roles.settings));
  const isPaired =
    label &&
    label.basis !== 'open' &&
    !facts.predicted?.length &&
    distinctWords(filled(read.column)).length <= 2;
  const association = (): number =>
    associationOf(
      { chances: bitsOf(read, people), channel: withChannel(source, read, people).channel },
      label!,
      people,
    );
  const values = isPaired ? pairedByData(read, label, association) : read;
  const { names, channel, notices } = withChannel(source, values, people);
  return {
    kind: 'decisions',
    name: source.name,
    names,
    chances: bitsOf(values, people),
    channel,
    values,
    notices,
  };
}

/** How far decisions of 1 go with labels of 1, in standard errors. */
function associationOf(
  { chances, channel }: Pick<Decisions, 'chances' | 'channel'>,
  label: Pick<Label, 'bits' | 'channel'>,
  people: People,
): number {
  const [[[a], [b]], [[c], [d]]] = tally({
    ...people,
    label,
    decisions: [{ chances }],
  }).people;
  // A design that lies more often than not turns the association round.
  const [first, second] = [label.channel, channel].map((each) =>
    each ? Math.sign(each.q(1, 1) - each.q(1, 0)) : 1,
  );
  return (
    (first * second * (a * d - b * c) * Math.sqrt(a + b + c + d)) /
    Math.sqrt((a + b) * (c + d) * (a + c) * (b + d))
  );
}

/** The label that a cut-off's 1 goes with, if that is clear. High scores may mean a default, or that there will be none. */
export function labelPredicted(
  decisions: Pick<Decisions, 'chances' | 'channel'>,
  label: Label,
  people: People,
): 0 | 1 | undefined {
  const z = associationOf(decisions, label, people);
  return z > CLEARLY ? 1 : z < -CLEARLY ? 0 : undefined;
}

/** Whether two models clearly give their 1 to different people. */
export function areOpposed(some: Decisions, { chances, channel }: Decisions, people: People): boolean {
  return associationOf(some, { bits: Uint8Array.from(chances, Math.round), channel }, people) < -CLEARLY;
}

/** Of everyone with a score, whether or not their group is known. The lowest score above it selects those above it. */
function medianCutOff(source: Column, { rows, counts }: People): CutOff {
  const scores = numbersOf(source);
  const people = new Map<number, number>();
  rows.forEach((row, at) => people.set(scores[row], (people.get(scores[row]) ?? 0) + (counts?.[at] ?? 1)));
  const ascending = Float64Array.from(people.keys()).sort();
  const weights = ascending.map((score) => people.get(score)!);
  const [lower, upper] = (['lower', 'upper'] as const).map(
    (side) => ascending[quantilePositions(weights, 2, side)[0]],
  );
  const threshold = ascending.find((score) => score > lower);
  if (threshold !== undefined)
    return { threshold, below: false, median: Number(((lower + upper) / 2).toPrecision(15)) };
  throw new UserError(
    'none-above-median',
    say`Nobody’s ${quotedColumn(source.name)} is above the median, ${lower}, so there are no scoring rates to compare.`,
    say`Give the score from which people were selected${flagHint('threshold')}.`,
  );
}

/** What 0 and 1 stand for. */
export function cutOffNames({ threshold, below, median }: CutOff): [string, string] {
  if (median !== undefined) return [`${median} or less`, `above ${median}`];
  const [under, over] = [`under ${threshold}`, `${threshold} or more`];
  return below ? [over, under] : [under, over];
}

/** It has no branch on a score, which the processor would guess wrongly for half of the rows. */
function sidesOfCutOff(scores: Float64Array, rows: Uint32Array, threshold: number, flip: number): Uint8Array {
  const sides = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; at++) sides[at] = +(scores[rows[at]] >= threshold) ^ flip;
  return sides;
}

export function cutScores(source: Column, { rows }: People, cutOff: CutOff): Decisions {
  const [{ name }, { threshold, below }] = [source, cutOff];
  const scores = numbersOf(source, true);
  const chances = sidesOfCutOff(scores, rows, threshold, Number(below));
  const isOneSided = !chances.includes(0) || !chances.includes(1);
  if (isOneSided && (threshold <= 0 || threshold > 1) && scores.every((score) => !score || score === 1)) {
    throw new UserError(
      'bad-threshold',
      say`${quotedColumn(name)} holds only 0 and 1, so a cut-off of ${threshold} treats everyone alike.`,
      say`Remove the cut-off${hint('it may be in the settings file')}.`,
      source.placeOf(),
    );
  }
  const message = say`All scores in ${quotedColumn(name)} are on one side of the cut-off, ${threshold}.`;
  const notices = isOneSided ? [{ code: 'one-sided-threshold', message }] : [];
  return { kind: 'decisions', name, names: cutOffNames(cutOff), chances, cutOff, scores, notices };
}
