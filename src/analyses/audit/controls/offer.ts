// Whoever sees a gap asks next about people who are alike. An offer that left out what explains the gap would mislead.
import type { Cohort } from '../../../cohort/cohort';
import { adjust } from '../../../cohort/controls/adjust';
import { sum } from '../../../common/arithmetic';
import { type Question, unlessRefused } from '../../../common/errors';
import type { Monitor } from '../../../common/progress';
import { listed, namesOf } from '../../../common/words';
import type { Column } from '../../../roles/column';
import { controlNumbers } from '../../../roles/controls';
import { isCreditFactor, isHours, isJobFactor, isMoney } from '../../../roles/possible-controls';
import { FEW, shapeOf } from '../../../roles/shapes';
import { isSpread, type SingleReports } from '../../../stats/channels/reports';
import { amountTerms } from '../../../stats/influence/amounts';

const MOST_OFFERED = 6;
const MOST_TRIED = 30;
/** Enough to show what a column does to a gap, so that the offer costs a large table little. */
const ROWS_TRIED = 5000;
const GROUPS_TRIED = 5;
/** A point of a rate, or a hundredth of the mean amount. */
const NOTABLE = 0.01;
/** A column that leaves less of the outcome's spread than this is the outcome over again. */
const LEAST_LEFT = 0.5;
/** Numbers that run past this may be money, whatever they are called. */
const MOST_COUNTED = 1000;

/** Each group against the largest, with its standard error. */
type Gaps = ({ estimate: number; error: number } | null)[];

/** For the cohort's amount, if that is pay, or else for its decisions. */
export function controlsOffer(cohort: Cohort, monitor: Monitor): Question[] {
  const { amount, decisions, groupings, possibleControls = [] } = cohort;
  if ((amount && !amount.isPay) || groupings.some(({ reports }) => isSpread(reports))) return [];
  const isUsual = (column: Column): boolean =>
    isHours(column.parsedName) ||
    isJobFactor(column.parsedName) ||
    (!amount && isCreditFactor(column.parsedName));
  const rank = (column: Column): number => Number(isUsual(column)) + Number(isHours(column.parsedName));
  const candidates = possibleControls
    .filter((column) => !amount || !(column.suggests('pay') || isMoney(column.parsedName)))
    .filter((column) => isUsual(column) || isPlausible(column, !!amount))
    .sort((a, b) => rank(b) - rank(a))
    .slice(0, MOST_TRIED);
  if (candidates.length === 0) return [];

  const { gapsUnder, unit } = trialsOf(cohort, amount?.values ?? decisions[0].chances, monitor);
  const raw = gapsUnder([]);
  if (!raw) return [];
  /** The largest move of a gap that is no mere noise. */
  const moved = (from: Gaps, to: Gaps): number =>
    Math.max(
      ...to.map((gap, at) => {
        const shift = gap && from[at] ? Math.abs(gap.estimate - from[at].estimate) : 0;
        return gap && shift > Math.max(gap.error, NOTABLE * unit) ? shift : 0;
      }),
    );
  const ranked = candidates
    .flatMap((column) => {
      const gaps = gapsUnder([column]);
      if (!gaps?.[0] || !raw[0]) return [];
      // A job's level can explain most of pay, and is still no copy of it.
      const isCopy = gaps[0].error < LEAST_LEFT * raw[0].error && !(amount && isUsual(column));
      return isCopy ? [] : { column, weight: isHours(column.parsedName) ? Infinity : moved(raw, gaps) };
    })
    .sort((a, b) => b.weight - a.weight || 0);

  let [chosen, before] = [[] as Column[], raw];
  for (const { column } of ranked) {
    const gaps = chosen.length < MOST_OFFERED && gapsUnder([...chosen, column]);
    if (gaps && gaps[0] && (isUsual(column) || moved(before, gaps) > 0))
      [chosen, before] = [[...chosen, column], gaps];
  }
  // The audit will ask what "Exempt" means among its numbers, which is better than a gap that it may explain.
  const unranked = candidates.filter((column) => !ranked.some((each) => each.column === column));
  chosen.push(
    ...unranked.filter((column) => isUsual(column) && !unlessRefused(() => [controlNumbers(column)])),
  );
  if (chosen.length === 0) return [];

  const controls = namesOf(chosen.sort((a, b) => a.field - b.field));
  const title = `Compare people with the same ${listed(controls)}`;
  const settled = amount?.isOpen && { label: amount.name };
  const options = { ...(amount && { amount: amount.name }), controls };
  const answer = { title, settings: { ...settled, controls }, options };
  return [{ about: 'controls', text: `${title}?`, candidates: controls, answers: [answer], isOffer: true }];
}

/** Of a column whose name says nothing. Many words or codes are names or places. */
function isPlausible(column: Column, isBesidePay: boolean): boolean {
  const { distinct, holds } = shapeOf(column);
  if (holds === 'text') return distinct > 1 && distinct <= 2 * FEW;
  if (!isBesidePay) return true;
  const numbers = column.numbers() ?? column.values().numbers;
  return !!numbers && !numbers.some((number) => Math.abs(number) > MOST_COUNTED);
}

interface Trials {
  /** There are none where the controls are refused, or stand in for a group. */
  gapsUnder(controls: Column[]): Gaps | undefined;
  unit: number;
}

/** Least squares on some of the rows, for decisions too: it only ranks the columns. */
function trialsOf(cohort: Cohort, outcomes: ArrayLike<number>, monitor: Monitor): Trials {
  const { length } = cohort.rows;
  // Steps of the golden ratio sample the rows evenly, whatever period their order has.
  const picked = Array.from({ length: Math.min(length, ROWS_TRIED) }, (_, at) =>
    length > ROWS_TRIED ? Math.floor(length * ((at * 0.6180339887498949) % 1)) : at,
  );
  const some = (all: ArrayLike<number>): Float64Array => Float64Array.from(picked, (at) => all[at]);
  const [values, counts] = [some(outcomes), cohort.counts && some(cohort.counts)];
  const sample = {
    ...cohort,
    rows: Uint32Array.from(some(cohort.rows)),
    counts,
    total: counts ? sum(counts) : picked.length,
    persons: undefined,
    surveyWeights: cohort.surveyWeights && some(cohort.surveyWeights),
  };
  const groupings = cohort.groupings.map((groups) => {
    const reports = Uint16Array.from(some(groups.reports as SingleReports));
    const sizes = new Float64Array(groups.names.length + 1);
    reports.forEach((report, row) => (sizes[report] += counts?.[row] ?? 1));
    const compared = [...groups.names.keys()].sort((a, b) => sizes[b] - sizes[a]).slice(0, GROUPS_TRIED);
    return { groups: { ...groups, reports }, compared };
  });
  const terms = amountTerms(values);
  const gapsUnder = (controls: Column[]): Gaps | undefined => {
    const all: Gaps = [];
    for (const { groups, compared } of groupings) {
      const fitted = adjust({ ...sample, controls }, groups, { scale: 'amount', terms, compared }, monitor);
      for (const group of compared.slice(1)) {
        if (fitted.standIns(group, compared[0]).length > 0) return undefined;
        const gap = fitted.gap(group, compared[0], 1);
        all.push(gap && { estimate: gap.estimate, error: (gap.high - gap.low) / 2 });
      }
    }
    return all;
  };
  return {
    gapsUnder: (controls) => unlessRefused(() => gapsUnder(controls)),
    unit: cohort.amount ? Math.abs(sum(values)) / values.length : 1,
  };
}
