import { namesOf } from '../../common/words';
import type {
  AuditVerdict,
  CriterionAudit,
  GroupRate,
  Interval,
  NamedComparison,
  PairOfGroups,
} from '../../stats/rates/results';
import type { AdjustedRates } from './controls/result';
import type { AuditReading, GroupAudit, Overall } from './result';
import type { GroupColumnSummary } from './summaries';

// What follows from one reading, for its wording and for the views that go on from it.

export const chosenAudit = ({ criteria, criterion }: GroupAudit): CriterionAudit =>
  criteria.find((audit) => audit.criterion === criterion)!;

/** Every reading has them, whichever its criterion. */
export const selectionRates = ({ criteria }: GroupAudit): GroupRate[] =>
  criteria.find(({ criterion }) => criterion === 'demographic-parity')!.conditions[0].rates;

/** With a group that cannot be told from the noise, the estimate is mostly noise too. */
export function leadsWithInterval({ groups, gap }: GroupAudit): boolean {
  return gap.estimate === null || groups.some(({ compared, resolved }) => compared && !resolved);
}

/** Whether the figures are corrected for anything, and so have uncorrected ones beside them. */
export const isPrivatized = ({ groupColumns, privatizedOutcomes }: GroupAudit): boolean =>
  privatizedOutcomes !== undefined || groupColumns.some(({ epsilon, design }) => epsilon !== null || design);

/** Whether the groups are reported through noise. Probabilities are estimates, and have none. */
export const hasNoise = (columns: GroupColumnSummary[]): boolean =>
  columns.some(({ epsilon, design }) => design !== 'probabilities' && (epsilon !== null || design));

export const hasDesign = ({ groupColumns }: GroupAudit, design: GroupColumnSummary['design']): boolean =>
  groupColumns.some((column) => column.design === design);

/** Pearson's test needs plain counts of independent true outcomes. */
export const isTestable = (result: GroupAudit): boolean =>
  !(result.weighting ?? result.person ?? result.privatizedOutcomes) &&
  !hasDesign(result, 'unary') &&
  !hasDesign(result, 'probabilities');

/** Its gap among people who are alike, where that is its `gap` and gives its verdict. */
export function adjustedOf(reading: AuditReading): (AdjustedRates & { verdict: AuditVerdict }) | undefined {
  const adjusted = reading.basis === 'groups' ? reading.adjusted : undefined;
  return adjusted?.verdict ? { ...adjusted, verdict: adjusted.verdict } : undefined;
}

/** How far its whole interval lies from 0. */
export const distanceFromZero = (gap: Interval | null): number => (gap ? Math.max(0, gap.low, -gap.high) : 0);

/** What a reading's verdict is of, if not of its gap. */
export function judgedBy(reading: AuditReading): Pick<Overall, 'ratio' | 'change'> {
  if (reading.basis === 'shares') return {};
  const { estimate, low, high, floor } = reading.ratio;
  if (reading.change?.isGate) return { change: reading.change };
  return reading.criterion === 'impact-ratio' ? { ratio: { estimate, low, high, floor } } : {};
}

/** A reading's verdict before any caveat has undone it. */
export function ownVerdict(reading: AuditReading): AuditVerdict {
  return (
    reading.basis === 'shares'
      ? reading.bounds
      : (judgedBy(reading).change ?? adjustedOf(reading) ?? chosenAudit(reading))
  ).verdict;
}

export const isAmongMany = ({ groups }: Pick<GroupAudit, 'groups'>): boolean =>
  groups.filter(({ compared }) => compared).length > 2;

/** The comparison that the headline gives: a gap, or under the impact ratio a ratio. */
export function namedPair(result: GroupAudit): NamedComparison | null {
  return (result.criterion === 'impact-ratio' ? result.ratio : chosenAudit(result)).named ?? null;
}

/** A comparison's gap by the rates as reported, or with probabilities by the weighted ones. */
export function uncorrectedOf({ conditions }: CriterionAudit, pair: PairOfGroups): number | null {
  const { rates } = conditions.find(({ condition }) => condition === pair.condition)!;
  const [higher, lower] = [rates[pair.higher].uncorrected, rates[pair.lower].uncorrected];
  return higher === null || lower === null ? null : higher - lower;
}

export function picturedPair(result: GroupAudit): PairOfGroups | null {
  return namedPair(result) ?? chosenAudit(result).clearest ?? chosenAudit(result).widest;
}

export const isByTheSame = (a: GroupAudit, b: GroupAudit): boolean =>
  JSON.stringify(namesOf(a.groupColumns)) === JSON.stringify(namesOf(b.groupColumns));
