import type { Groups } from '../../../cohort/groups';
import { isPlainLabelName } from '../../../cohort/guesses';
import { membershipsOf } from '../../../cohort/memberships';
import { readNumbers } from '../../../cohort/numbers';
import { holdsScores } from '../../../cohort/predictions';
import { massesOf, methodsOf } from '../../../cohort/terms';
import { quotedColumn, say } from '../../../common/message';
import { namesOf } from '../../../common/names-of';
import { type Notice, noticeIf } from '../../../common/notice';
import { headcount } from '../../../common/words';
import { loadColumns } from '../../../data/columns';
import { optionalField } from '../../../data/names';
import { amountInterval, amountTerms, standardizedDifference } from '../../../stats/influence/amounts';
import { type Estimate, type Masses, meanOf, minus, type Terms } from '../../../stats/influence/estimate';
import { spanning } from '../../../stats/rates/face-value';
import { singleQuantile } from '../../../stats/rates/options';
import type { Interval } from '../../../stats/rates/results';
import { comparedIn, viewNotices } from '../leading';
import { readNumberCohort, type ViewContext } from '../number-cohort';
import { type AmountStrata, amountStrata } from './strata';

/** A figure is null where there are too few people to tell it. An error is the amount minus the label. */
export interface GroupAmounts {
  name: string;
  people: number;
  mean: Interval | null;
  meanError: Interval | null;
  meanAbsoluteError: Interval | null;
}

export interface Amounts {
  column: string;
  label: string | null;
  /** The group columns. */
  columns: string[];
  confidence: number;
  groups: GroupAmounts[];
  /** The two groups that differ most clearly. Their intervals allow for their having been picked. */
  higher: string | null;
  lower: string | null;
  difference: Interval | null;
  standardized: Interval | null;
  strata?: AmountStrata;
  notices: Notice[];
}

export async function auditAmounts(context: ViewContext): Promise<Amounts> {
  const { settings, monitor } = context;
  const change = { unlabelled: true, label: null, favourable: null };
  const { cohort, groupings, name, numbers } = await readNumberCohort(context, 'amount', change);
  const [masses, terms, z] = [massesOf(cohort), amountTerms(numbers), singleQuantile(settings.confidence)];
  const [{ groups, compared, pair, strict }] = groupings
    .map((each) => {
      monitor({ stage: 'Comparing amounts' });
      return clearestIn(each, comparedIn(settings, cohort, each), masses, terms, settings.confidence);
    })
    .sort((a, b) => b.least - a.least);
  /** A figure of some groups, by every method of estimating them. */
  const figure = (
    some: number[],
    estimate: (memberships: Float64Array[]) => Estimate,
    quantile = z,
  ): Interval | null => {
    const each = methodsOf(groups).map((method) =>
      amountInterval(masses, estimate(some.map((group) => membershipsOf(method, group))), quantile),
    );
    return each.every((interval) => interval !== null) ? each.reduce(spanning) : null;
  };
  const mean = (group: number, of?: Terms): Interval | null =>
    of ? figure([group], ([own]) => meanOf(masses, own, of)) : null;

  const label = await numericLabel(context, name);
  const errors = label && numbers.map((amount, at) => amount - label.numbers[cohort.rows[at]]);
  const [signed, absolute] = errors ? [errors, errors.map(Math.abs)].map(amountTerms) : [];
  const unlabelled = errors?.reduce(
    (sum, error, at) => sum + (Number.isNaN(error) ? (cohort.counts?.[at] ?? 1) : 0),
    0,
  );
  const memberships = pair?.map((group) => membershipsOf(groups, group));
  return {
    column: name,
    label: label?.name ?? null,
    columns: namesOf(groups.columns),
    confidence: settings.confidence,
    groups: compared.map((group) => ({
      name: groups.names[group],
      people: Math.max(
        0,
        membershipsOf(groups, group).reduce((sum, own, at) => sum + own * masses.once[at], 0),
      ),
      mean: mean(group, terms),
      meanError: mean(group, signed),
      meanAbsoluteError: mean(group, absolute),
    })),
    higher: pair && groups.names[pair[0]],
    lower: pair && groups.names[pair[1]],
    difference:
      pair && figure(pair, ([a, b]) => minus(meanOf(masses, a, terms), meanOf(masses, b, terms)), strict),
    standardized: pair && figure(pair, (both) => standardizedDifference(masses, both, terms), strict),
    strata:
      memberships && settings.by !== undefined
        ? await amountStrata(context, cohort, groups, memberships, terms, z)
        : undefined,
    notices: [
      ...viewNotices(cohort, groups),
      ...cohort.notices,
      ...noticeIf(
        unlabelled,
        'empty-label',
        say`Left out of the errors: ${headcount(unlabelled ?? 0)} with an empty ${quotedColumn(label?.name ?? '')}.`,
      ),
    ],
  };
}

interface Clearest {
  groups: Groups;
  compared: number[];
  /** The higher and the lower, the lower limit of their difference, and its quantile. */
  pair: number[] | null;
  least: number;
  strict: number;
}

function clearestIn(
  groups: Groups,
  compared: number[],
  masses: Masses,
  terms: Terms,
  confidence: number,
): Clearest {
  const strict = singleQuantile(1 - (2 * (1 - confidence)) / (compared.length * (compared.length - 1)));
  const means = compared.map((group) => meanOf(masses, membershipsOf(groups, group), terms));
  const clearest: Clearest = { groups, compared, pair: null, least: -Number.MAX_VALUE, strict };
  means.forEach((higher, a) =>
    means.forEach((lower, b) => {
      // A lower limit is never above the difference itself, which spares most pairs their pass.
      if (a === b || higher.value - lower.value < Math.max(0, clearest.least)) return;
      const least = amountInterval(masses, minus(higher, lower), strict)?.low ?? -Infinity;
      if (least > clearest.least) Object.assign(clearest, { least, pair: [compared[a], compared[b]] });
    }),
  );
  return clearest;
}

/** The label that was named, or is named like one, if it holds amounts. */
async function numericLabel(
  context: ViewContext,
  amount: string,
): Promise<{ name: string; numbers: Float64Array } | undefined> {
  const { frame, settings } = context;
  const field = optionalField(frame, settings, 'label') ?? frame.names.findLastIndex(isPlainLabelName);
  if (settings.unlabelled || field < 0 || frame.names[field] === amount) return undefined;
  const column = (await loadColumns(context, [field])).categories(field);
  const isNumeric =
    holdsScores(column) || column.values.filter((value) => Number(value)).length > MOST_OUTCOMES;
  return isNumeric ? { name: column.name, numbers: await readNumbers(context, field) } : undefined;
}

/** A column with more numbers than this holds amounts, and a word among them is a fault to be shown. */
const MOST_OUTCOMES = 12;
