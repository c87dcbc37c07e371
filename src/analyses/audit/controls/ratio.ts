import type { Cohort } from '../../../cohort/cohort';
import type { Adjusted as Fitted } from '../../../cohort/controls/adjusted';
import { rowWeightsOf } from '../../../cohort/totals/terms';
import { flagHint, quotedColumns, quotedValue, say } from '../../../common/message';
import { namesOf } from '../../../common/words';
import { type Estimate, minus, rateInterval } from '../../../stats/influence/estimate';
import { simultaneousQuantile } from '../../../stats/rates/comparisons';
import { caveatIf } from '../caveats';
import { RATIO_CAVEATS } from '../classes';
import type { Caveat, GroupAudit } from '../result';
import { sameControls } from './words';

/** `factor` times the estimate, plus `shift`. */
const moved = ({ value, influence, people }: Estimate, factor: number, shift = 0): Estimate => ({
  value: factor * value + shift,
  influence: influence.map((own) => factor * own),
  people,
});

/**
 * A reading's caveats, with those of its ratios judged among people who are alike: 2% against 6% is a small gap, whatever
 * the controls. `selection` is the fit of the selection rates, for a reading that would otherwise pass.
 */
export function withAdjustedRatios(
  cohort: Cohort,
  reading: GroupAudit,
  compared: number[],
  selection?: Fitted,
): Caveat[] {
  const { caveats, groupColumns, ratio, confidence } = reading;
  const isRaw = (code: string): boolean => caveats.some((caveat) => caveat.code === code);
  const rates = selection ? compared.flatMap((group) => selection.mean(group) ?? []) : [];
  const z = simultaneousQuantile(confidence, 1, compared.length);
  // Where the raw ratio is clearly low, it is for the controls to lift it, and a wider interval must not do that.
  const isLow = (all: Estimate[], code: string): boolean =>
    all.some((lower) =>
      all.some(
        (higher) =>
          lower.value < ratio.floor * higher.value &&
          (isRaw(code) ||
            rateInterval(rowWeightsOf(cohort), minus(lower, moved(higher, ratio.floor)), z).high < 0),
      ),
    );
  const isUntold = (code: string): boolean => !!selection && rates.length < compared.length && isRaw(code);
  const stops = (all: Estimate[], code: string): boolean => isUntold(code) || isLow(all, code);

  const by = quotedColumns(namesOf(groupColumns));
  const alike = sameControls(selection?.controls ?? []);
  const [{ name, names }] = cohort.decisions;
  const isStopped = stops(rates, 'low-ratio');
  const refusals = cohort.isFavourableKnown || isStopped ? [] : rates.map((rate) => moved(rate, -1, 1));
  return [
    ...caveats.filter(({ code }) => !RATIO_CAVEATS.includes(code)),
    ...(isStopped
      ? caveatIf(
          true,
          'low-ratio',
          'unsettled',
          say`By ${by}, one group’s selection rate is under ${ratio.floor} times another’s ${alike}.`,
        )
      : caveatIf(
          isRaw('low-ratio'),
          'low-ratio',
          'none',
          say`The impact ratio by ${by}, which controls never change, is clearly under ${ratio.floor}.`,
        )),
    ...caveatIf(
      stops(refusals, 'favourable-unconfirmed'),
      'favourable-unconfirmed',
      'unsettled',
      say`Nothing says that people want ${name} to be ${quotedValue(names[cohort.favourable])}. If they want ${quotedValue(names[1 - cohort.favourable])}, a ratio is under ${ratio.floor} ${alike}. Say which they want${flagHint('favourable')}.`,
    ),
  ];
}
