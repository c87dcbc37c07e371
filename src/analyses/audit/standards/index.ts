import type { Cohort } from '../../../cohort/cohort';
import { findGroup, groupName, lookUpGroup, namesByGrouping } from '../../../cohort/groups/crossing';
import type { Groups } from '../../../cohort/groups/groups';
import { headcountOf } from '../../../cohort/people/persons';
import { tally } from '../../../cohort/totals/tally';
import { UserError } from '../../../common/errors';
import { fewestBehind, ifFew } from '../../../common/subtraction';
import type { Settings } from '../../../options/settings';
import { headcountByReport } from '../../../stats/rates/tally';
import type { Value } from '../../../table/reading';
import type { GroupAudit } from '../result';
import { groupOf } from '../subjects';
import { requireDates } from './dates';
import { SMALL_SHARE } from './tables';

export { filingRecords } from './records';
export { filingOf } from './tables';

/** The tables compare every category, but for small ones that the auditor leaves out. */
export function forStandard(
  cohort: Cohort,
  {
    excludeSmall,
    reference,
    auditDate,
    distributionDate,
  }: Pick<Settings, 'excludeSmall' | 'reference' | 'auditDate' | 'distributionDate'>,
): Cohort {
  requireDates({ auditDate, distributionDate });
  if (cohort.surveyWeights || cohort.shares) {
    throw new UserError(
      'no-standard',
      `These tables count each category’s applicants, which ${cohort.surveyWeights ? 'survey weights' : 'known shares'} do not give.`,
      'Use a table with a group, or its count, for every applicant.',
    );
  }
  const references = referencesOf(cohort.groupings, reference);
  const groupings = cohort.groupings.map((groups, at) => ({
    ...groups,
    compare: excludeSmall ? largeCategories(cohort, groups) : undefined,
    reference: references[at],
  }));
  return { ...cohort, groupings };
}

/**
 * Each table's reference: one that was given and that it has, as of "Male, White", or else its column's own. That of an
 * intersection follows from those of its columns.
 */
function referencesOf(groupings: Groups[], given?: Value): (Value | undefined)[] {
  const tables = groupings.filter(({ columns }, at) => at === 0 || columns.length === 1);
  const isIn = (groups: Groups, name: Value): boolean => lookUpGroup(groups.names, name) >= 0;
  const isHeld = (name: Value): boolean => name === 'highest' || tables.some((groups) => isIn(groups, name));
  const parts = String(given)
    .split(/[,&]/)
    .map((part) => part.trim());
  // Where no part is a group, the comma may be part of one name.
  const typed = given === undefined ? [] : isHeld(given) || !parts.some(isHeld) ? [given] : parts;
  const held = namesByGrouping(
    tables,
    typed.filter((name) => name !== 'highest'),
    'reference',
  );
  const own = tables.map((groups, at) => {
    const [first, second] = [...held[at], ...typed.filter((name) => name === 'highest')];
    if (second !== undefined) findGroup(groups.names, given!, 'reference');
    return first ?? groups.reference;
  });
  return groupings.map((groups) => {
    if (tables.includes(groups)) return own[tables.indexOf(groups)];
    const crossed = groupName(own.map(String));
    return isIn(groups, crossed) ? crossed : undefined;
  });
}

/** Nothing is left out of a table that would then have no two categories. */
function largeCategories(cohort: Cohort, groups: Groups): string[] | undefined {
  const sizes = groups.channel.invert(headcountByReport(tally(cohort, groups)));
  const everyone = headcountOf(cohort);
  const large = groups.names.filter((_, group) => sizes[group] >= SMALL_SHARE * everyone);
  return large.length > 1 ? large : undefined;
}

/** Each table adds up to everyone, so with two of them one hidden category follows from the rest. Another is hidden with it. */
export function withComplementarySuppression(
  readings: GroupAudit[],
  { groupings, persons }: Cohort,
): GroupAudit[] {
  if (groupings.length < 2) return readings;
  return readings.map((reading) => {
    const { groups, voluntary } = reading;
    const pieces = groups.map((_, group) => ({ sizes: [groupOf(reading, group).people ?? 0] }));
    const unknown = { sizes: [voluntary?.nonReporters ?? 0], isUnlisted: true };
    const fewest = fewestBehind([...pieces, unknown], !!persons);
    return { ...reading, groups: groups.map((group, at) => ({ ...group, ...ifFew(fewest[at]) })) };
  });
}
