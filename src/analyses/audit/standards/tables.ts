import type { Cohort } from '../../../cohort/cohort';
import { rareGroups } from '../../../cohort/groups/rare';
import { headcountOf } from '../../../cohort/people/persons';
import { tally } from '../../../cohort/totals/tally';
import { sum } from '../../../common/arithmetic';
import { noticeIf } from '../../../common/notice';
import { ifFew } from '../../../common/subtraction';
import { namesOf } from '../../../common/words';
import type { Settings } from '../../../options/settings';
import type { GroupChoices } from '../../../roles/roles';
import type { EventCounts } from '../../../stats/rates/counts';
import type { RelativeRate } from '../../../stats/rates/results';
import { disparity } from '../../../stats/rates/significance';
import { peopleByReport } from '../../../stats/rates/tally';
import { selectionRates } from '../reading';
import type { GroupAudit } from '../result';
import type { Filing, Impact, ImpactRow, ImpactTable } from './result';
import { sizeableFrom } from './sizeable';

/** The city's rule lets an auditor leave out a category with a smaller share of everyone. */
export const SMALL_SHARE = 0.02;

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

/**
 * `everyone` is all who were assessed. The reading has worked out every rate and ratio already. `decided` is each
 * category's rows, where a person may have several.
 */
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
