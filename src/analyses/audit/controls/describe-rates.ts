import { type Message, quotedValue, resting, say, type Subject } from '../../../common/message';
import { capitalized, namesOf } from '../../../common/words';
import { aside, type Block, finePrint, heading, paragraph, present } from '../../../render/blocks';
import { points } from '../../../render/formats';
import { groupColumn, restingOn } from '../../../render/resting';
import { intervalFigure, tableOf } from '../../../render/table';
import type { Condition } from '../../../stats/rates/criteria';
import type { PairOfGroups } from '../../../stats/rates/results';
import type { GroupAudit } from '../result';
import { comparisonWords, rateMeaning } from '../sentence';
import { groupOf, namedUnder } from '../subjects';
import { term } from '../terms';
import { exactPercent, pointRange, rateName } from '../wording';
import { controlNotes, stepsChart, stepsTable } from './describe';
import type { AdjustedGroup, AdjustedRates } from './result';
import { RAW_FIGURES, sameControls, theSame } from './words';

/** A smaller gap is written as none, or next to none, and has no direction to speak of. */
const SHOWN = 0.0005;

function pairOf({ groups }: GroupAudit, { pair, condition }: AdjustedRates): PairOfGroups {
  const [higher, lower] = pair!.map((name) => namesOf(groups).indexOf(name));
  return { condition, higher, lower };
}

/** Those whom the pictured pair's figures tell of. */
export function behindPair(reading: GroupAudit, adjusted: AdjustedRates): Subject[] {
  return adjusted.pair ? [...namedUnder(reading, pairOf(reading, adjusted)), adjusted.fewest ?? 0] : [];
}

/** For a reading that names a pair. */
export function adjustedSentence(reading: GroupAudit, adjusted: AdjustedRates): Message {
  const named = adjusted.named!;
  const words = (likely: string): Message =>
    comparisonWords(reading, reading.criterion, pairOf(reading, adjusted), likely, {
      alike: theSame(adjusted.controls),
    });
  const size = `${points(named.estimate)} percentage points (${pointRange(named)})`;
  return named.estimate < SHOWN
    ? say`${words('were as likely as')}: a gap of ${size}.`
    : say`${words(`${named.low > 0 ? 'were' : 'may be'} more likely than`)}, by ${size}.`;
}

/** The raw gap that stands beside the adjusted one. It names the groups where nothing before it has. */
export function rawSentence(reading: GroupAudit, adjusted: AdjustedRates, isAlone = false): Message {
  const raw = adjusted.steps.at(0)?.gap?.estimate ?? null;
  if (raw === null) return '';
  const pair = adjusted.pair!.map(quotedValue);
  const size = `${points(Math.abs(raw))} points`;
  const text =
    !isAlone && adjusted.named && adjusted.named.estimate >= SHOWN
      ? `With no controls it is ${size}${raw < 0 ? ' the other way' : ''}.`
      : say`With no controls, the rate is ${size} higher for ${pair[Number(raw < 0)]} than for ${pair[Number(raw >= 0)]}.`;
  return resting(behindPair(reading, adjusted), text, '');
}

/** The picture under the verdict, and what must be said of any control. */
export function adjustedPicture(reading: GroupAudit, adjusted: AdjustedRates): Block[] {
  const label = `${rateName(reading.criterion, adjusted.condition)}: the gap in points`;
  return [
    ...stepsChart(adjusted, { label, isPoints: true }, 'points', behindPair(reading, adjusted)),
    ...controlNotes(adjusted),
  ];
}

/** Its figures. Beside a ratio or a standard they are all that is said of it, so there they have the picture too. */
export function describeAdjusted(reading: GroupAudit): Block[] {
  const { adjusted } = reading;
  if (!adjusted?.pair) return [];
  const behind = behindPair(reading, adjusted);
  const picked =
    adjusted.groups.length > 1 || adjusted.otherConditions.length > 0
      ? ' Its interval is wider than the group’s own, since it was picked among several.'
      : '';
  const beside =
    adjusted.verdict === null
      ? present(
          paragraph(
            adjusted.named ? resting(behind, say`${adjustedSentence(reading, adjusted)} `, '') : '',
            'Controls never change an impact ratio, so this takes no part in the verdict.',
          ),
          ...adjustedPicture(reading, adjusted),
        )
      : [];
  return [
    heading(capitalized(sameControls(adjusted.controls))),
    ...beside,
    ...[adjusted, ...adjusted.otherConditions].flatMap((each) => groupsTable(reading, adjusted, each)),
    ...stepsTable(adjusted, 'Gap in points', 'points', behind),
    ...finePrint(
      aside(
        say`The adjusted gap is in ${rateMeaning(reading.criterion, adjusted.condition, reading)}, from a logistic regression on the group and the controls, averaged over everyone. It describes, and finds no cause. The order of the controls changes the steps, and not the last one.${picked}`,
      ),
    ),
    ...present(adjusted.verdict && paragraph(RAW_FIGURES)),
  ];
}

function groupsTable(
  reading: GroupAudit,
  { reference, pair, fewest = 0 }: AdjustedRates,
  { condition, groups }: { condition: Condition; groups: AdjustedGroup[] },
): Block[] {
  const named = (name: string, people?: number) => ({
    ...groupOf(reading, namesOf(reading.groups).indexOf(name), condition),
    ...(people && { people }),
  });
  const caption = say`${rateName(reading.criterion, condition)} minus that of ${quotedValue(reference)}, in points, with ${exactPercent(reading.confidence)}% intervals`;
  const table = tableOf(caption, groups, [
    groupColumn((group) => named(group.name, group.fewest ?? (pair!.includes(group.name) ? fewest : 0))),
    [term('Adjusted gap'), 'points', ({ gap }) => intervalFigure(gap)],
    [term('Odds ratio'), 'hundredths', ({ oddsRatio }) => intervalFigure(oddsRatio)],
    ['No controls', 'points', ({ raw }) => intervalFigure(raw)],
  ]);
  return restingOn([named(reference)], table);
}
