import type { Cohort } from '../../../cohort/cohort';
import { findGroup, groupName, lookUpGroup, namesByGrouping } from '../../../cohort/groups/crossing';
import type { Groups } from '../../../cohort/groups/groups';
import { rareGroups } from '../../../cohort/groups/rare';
import { headcountOf } from '../../../cohort/people/persons';
import { tally } from '../../../cohort/totals/tally';
import { sum } from '../../../common/arithmetic';
import { UserError } from '../../../common/errors';
import { noticeIf } from '../../../common/notice';
import { fewestBehind, ifFew } from '../../../common/subtraction';
import { namesOf } from '../../../common/words';
import type { Settings } from '../../../options/settings';
import type { GroupChoices } from '../../../roles/roles';
import type { EventCounts } from '../../../stats/rates/counts';
import type { RelativeRate } from '../../../stats/rates/results';
import { disparity } from '../../../stats/rates/significance';
import { headcountByReport, peopleByReport } from '../../../stats/rates/tally';
import type { Value } from '../../../table/reading';
import { selectionRates } from '../reading';
import type { GroupAudit } from '../result';
import { groupOf } from '../subjects';
import { requireDates } from './dates';
import type { Filing, Impact, ImpactRow, ImpactTable } from './result';
import { sizeableFrom } from './sizeable';

export { filingRecords } from './records';

/** The tables compare every category, but for small ones that the auditor leaves out. */
export function forStandard(
  cohort: Cohort,
  {
    excludeSmall,
    reference,
    auditDate,
    distributionDate,
  }: Details & Pick<Settings, 'excludeSmall' | 'reference'>,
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

/** Each table adds up to everyone, so with two of them a category that one leaves out follows from the other. */
export function withCovers(readings: GroupAudit[], { groupings, persons }: Cohort): GroupAudit[] {
  if (groupings.length < 2) return readings;
  return readings.map((reading) => {
    const { groups, voluntary } = reading;
    const pieces = groups.map((_, group) => ({ sizes: [groupOf(reading, group).people ?? 0] }));
    const unknown = { sizes: [voluntary?.nonReporters ?? 0], isUnlisted: true };
    const fewest = fewestBehind([...pieces, unknown], !!persons);
    return { ...reading, groups: groups.map((group, at) => ({ ...group, ...ifFew(fewest[at]) })) };
  });
}

type Details = Pick<
  Settings,
  'standard' | 'auditor' | 'auditDate' | 'distributionDate' | 'dataSource' | 'justification'
>;

export function filingOf(cohort: Cohort, readings: GroupAudit[], options: Details & GroupChoices): Filing {
  const { groupings, decisions } = cohort;
  const total = headcountOf(cohort);
  const [{ chances, channel, cutOff }] = decisions;
  const isUncertain = channel !== undefined || chances.some((chance) => chance % 1 !== 0);
  const tablesOf = (name?: string): ImpactTable[] =>
    groupings.flatMap((groups) => {
      const {
        columns,
        channel: { isPlain },
      } = groups;
      const decided = cohort.persons && groups.channel.invert(peopleByReport(tally(cohort, groups)));
      const names = (all: { name: string }[]): string => JSON.stringify(namesOf(all));
      const reading = readings.find(
        (each) => each.class === name && names(each.groupColumns) === names(columns),
      );
      return reading
        ? [
            {
              class: name,
              ...impactTable(reading, total, isUncertain || !isPlain, rareGroups(groups, cohort), decided),
            },
          ]
        : [];
    });
  const tables = (cohort.classes?.names ?? [undefined]).flatMap(tablesOf);
  const notices = noticeIf(
    [options, ...groupings].some(({ compare }) => compare),
    'all-categories',
    'These tables have every category, whichever groups were chosen for comparing.',
  );
  const {
    auditor = null,
    auditDate = null,
    distributionDate = null,
    dataSource = null,
    justification = null,
  } = options;
  const details = { auditor, auditDate, distributionDate, dataSource, justification };
  return {
    standard: {
      name: options.standard!,
      people: total,
      where: cohort.stage ?? null,
      funnel: cohort.stage ? [] : cohort.funnel!(),
      sizeableFrom: sizeableFrom(total),
      median: cutOff?.median ?? null,
      notices,
      ...details,
    },
    tables,
  };
}

const SMALL_SHARE = 0.02;

/** `everyone` is all who were assessed. The reading has worked out every rate and ratio already.
 * `decided` is each category's rows, where a person may have several. */
function impactTable(
  reading: GroupAudit,
  everyone: number,
  isEstimated: boolean,
  rare: boolean[],
  decided?: Float64Array,
): ImpactTable {
  const { groups, groupColumns, ratio } = reading;
  const rates = selectionRates(reading);
  const splitOf = (group: number): EventCounts => {
    const [size, { estimate }] = [decided?.[group] ?? rates[group].size, rates[group]];
    const successes = Math.round(size * (estimate ?? 0));
    return { successes, failures: size - successes };
  };
  const rows = rates.map(({ estimate, low, high, size, unresolved }, group): ImpactRow => {
    const { name, compared, fewest = 0 } = groups[group];
    const rate = unresolved ? null : estimate;
    const against = (other: number, ratios: RelativeRate[]): Impact => {
      const ratioInterval = compared && rate !== null ? ratios[group] : null;
      const isTested = ratioInterval && !isEstimated && !decided && group !== other;
      const tests = isTested
        ? disparity(splitOf(group), splitOf(other))
        : { p: null, sd: null, shortfall: null };
      return { ratio: ratioInterval?.estimate ?? null, ratioInterval, ...tests };
    };
    return {
      name,
      people: Math.max(0, size),
      ...(decided && { decisions: Math.max(0, decided[group]) }),
      selected: isEstimated ? rate && rate * (decided?.[group] ?? size) : splitOf(group).successes,
      rate,
      rateInterval: { estimate: rate, low, high },
      under2Percent: size < SMALL_SHARE * everyone,
      isExcluded: !compared,
      ...(rare[group] && { isRare: true as const }),
      ...ifFew(fewest),
      ...against(ratio.highest, ratio.toHighest),
      toSizeable: against(ratio.sizeable!, ratio.toSizeable!),
      ...(ratio.isReferenceChosen && {
        toReference: against(namesOf(groups).indexOf(ratio.reference), ratio.toReference),
      }),
    };
  });
  return {
    columns: namesOf(groupColumns),
    unknown:
      reading.voluntary?.nonReporters ??
      (decided ? 0 : Math.round(everyone - sum(rates.map(({ size }) => size)))),
    highest: groups[ratio.highest].name,
    sizeable: groups[ratio.sizeable!].name,
    ...(ratio.isReferenceChosen && { reference: ratio.reference }),
    isEstimated,
    rows,
  };
}
