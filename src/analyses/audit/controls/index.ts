import { adjust, requireAdjustable } from '../../../cohort/controls/adjust';
import type { Adjusted as Fitted } from '../../../cohort/controls/adjusted';
import { rateTerms } from '../../../cohort/totals/terms';
import { isSameNotice } from '../../../common/notice';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { largestAdjusted } from '../../../stats/rates/adjusted';
import { singleQuantile } from '../../../stats/rates/comparisons';
import { conditionsOf, type Criterion, needsLabel } from '../../../stats/rates/criteria';
import { anchorsOf, type Comparison } from '../options';
import type { Refiner } from '../overall';
import { chosenAudit, distanceFromZero } from '../reading';
import type { GroupAudit } from '../result';
import { smallAmong } from '../small-groups';
import { comparedIn } from '../views';
import { controlCaveats } from './caveats';
import { everyPair, overlapOf, stepsOf } from './figures';
import { withAdjustedRatios } from './ratio';
import type { AdjustedGroup, AdjustedRates } from './result';

type Options = Comparison & { standard?: string };

/** Adds the adjusted gap to each reading, and makes it the verdict unless that is of a ratio or a standard. */
export function adjuster(options: Options, monitor: Monitor): Refiner {
  const isJudged = !options.standard && options.criterion !== 'impact-ratio';
  return (cohort) => {
    if (!cohort.controls) return (reading) => reading;
    requireAdjustable(cohort);
    return (reading, groups) => {
      const compared = comparedIn(options, groups);
      const sizes = reading.groups.map(({ size }) => size);
      const anchors = anchorsOf(groups, sizes, { ...options, compared });
      const decisions = cohort.decisions.map((each) => each.seenBy?.(groups) ?? each);
      const fitsOf = (criterion: Criterion): Fitted[] =>
        conditionsOf(criterion).map((condition) => {
          const terms = rateTerms(cohort, decisions[0], criterion, condition);
          return adjust({ ...cohort, decisions }, groups, { scale: 'rate', terms, compared }, monitor);
        });
      const fits = fitsOf(reading.criterion);
      // A column is no control of itself.
      if (fits[0].controls.length === 0) return reading;
      const { adjusted, judged, told } = adjustedBy(fits, reading, compared, anchors);
      const caveats = controlCaveats(adjusted, cohort, 'the decision', namesOf(groups.columns));
      const notices = [...reading.notices, ...fits.flatMap((each) => each.notices)].filter(
        (notice, at, all) => all.findIndex((other) => isSameNotice(notice, other)) === at,
      );
      if (!isJudged)
        return { ...reading, adjusted: { ...adjusted, verdict: null }, notices: [...notices, ...caveats] };
      const [selection] =
        adjusted.verdict !== 'within'
          ? []
          : needsLabel(reading.criterion)
            ? fitsOf('demographic-parity')
            : fits;
      return {
        ...reading,
        verdict: adjusted.verdict!,
        gap: adjusted.gap,
        uncorrectedGap: null,
        groups: reading.groups.map((group, at) => ({ ...group, resolved: group.resolved && told(at) })),
        adjusted,
        caveats: [...caveats, ...withAdjustedRatios(cohort, reading, judged, selection)],
        notices,
      };
    };
  };
}

interface Adjustment {
  adjusted: AdjustedRates;
  /** The groups that its verdict is of. */
  judged: number[];
  /** Whether the fit says anything of a group. */
  told(group: number): boolean;
}

function adjustedBy(fits: Fitted[], reading: GroupAudit, compared: number[], anchors: number[]): Adjustment {
  const { conditions } = chosenAudit(reading);
  const names = namesOf(reading.groups);
  const sizes = conditions.map(({ rates }) => rates.map(({ size }) => size));
  const [reference] = anchors;
  const among = (some: number[]) => largestAdjusted(fits, sizes, { ...reading, compared: some, anchors });
  const ofAll = among(compared);
  const small = smallAmong(
    compared,
    reading.groups.map(({ size }) => size),
    reference,
  );
  const tooSmall = ofAll.verdict === 'exceeds' ? [] : small;
  const judged = compared.filter((group) => !tooSmall.includes(group));
  const { verdict, gap, named, clearest } = tooSmall.length > 0 ? among(judged) : ofAll;
  const others = compared.filter((group) => group !== reference);
  const z = singleQuantile(reading.confidence);
  const against = (fitted: Fitted): AdjustedGroup[] =>
    others.map((group) => ({
      name: names[group],
      gap: fitted.gap(group, reference, z),
      oddsRatio: fitted.oddsRatio(group, reference, z),
      percent: null,
      raw: fitted.rawGap(group, reference, z),
    }));

  const byCondition = conditions.map(({ condition }, own) => ({ condition, groups: against(fits[own]) }));

  // Where no gap is left to name, the picture is of the one that the controls explain.
  const [explained] = byCondition
    .flatMap(({ groups }, at) =>
      groups.flatMap(({ raw }, place) => {
        const pair = [others[place], reference];
        const [higher, lower] = (raw?.estimate ?? 0) < 0 ? pair.reverse() : pair;
        const own =
          judged.includes(others[place]) && distanceFromZero(raw) > 0 && fits[at].gap(higher, lower, z);
        return own ? [{ ...own, at, higher, lower, size: distanceFromZero(raw) }] : [];
      }),
    )
    .sort((a, b) => b.size - a.size);
  const shown = named ?? ((verdict === 'within' && explained) || clearest);
  const at = shown?.at ?? 0;
  const pair = shown && [shown.higher, shown.lower];
  const figure = shown && { estimate: shown.estimate, low: shown.low, high: shown.high };
  const fitted = fits[at];
  // With no figure at all, a control that stands in for the group may be why.
  const pairs = [
    ...(pair ? [pair] : others.map((group) => [group, reference])),
    ...(verdict === 'within' ? everyPair(judged) : []),
  ];
  const adjusted: AdjustedRates = {
    reference: names[reference],
    ...byCondition[at],
    controls: fitted.controls,
    verdict,
    gap,
    named: named && figure,
    clearest: clearest && { estimate: clearest.estimate, low: clearest.low, high: clearest.high },
    pair: pair && [names[pair[0]], names[pair[1]]],
    steps: pair ? stepsOf(fitted, pair, fitted.rawGap(pair[0], pair[1], z), figure) : [],
    ...overlapOf(
      verdict === 'within' ? [fitted, ...fits.toSpliced(at, 1)] : [fitted],
      pairs,
      names,
      sizes[at],
      small,
    ),
    tooSmall: tooSmall.map((group) => names[group]),
    leaks: [...new Set(fits.flatMap((each) => each.echoes().map(({ control }) => control)))],
    otherConditions: byCondition.toSpliced(at, 1),
  };
  return {
    adjusted,
    judged,
    told: (group) =>
      !compared.includes(group) ||
      fits.every((each) => compared.some((other) => other !== group && each.gap(group, other, z))),
  };
}
