import { type Message, quotedValue, resting, say } from '../../common/message';
import { namesOf, plural } from '../../common/words';
import { points } from '../../render/formats';
import type { AuditVerdict, Interval } from '../../stats/rates/results';
import { judgedBy } from './reading';
import type { Change, GroupAudit, Overall } from './result';
import { comparedUnder } from './subjects';
import {
  exactPercent,
  notAPass,
  pointRange,
  rateWords,
  ratioRange,
  restsOnFew,
  tolerancePoints,
} from './wording';

/** A verdict in words, where it is not of the gap against the tolerance. */
export interface WordedVerdict {
  verdict: AuditVerdict;
  title: string;
  text: Message;
}

export function otherFinding(reading: GroupAudit): WordedVerdict | undefined {
  const { change } = judgedBy(reading);
  if (change) return changeFinding(reading, change);
  return reading.criterion === 'impact-ratio' ? ratioFinding(reading) : undefined;
}

const signed = (change: number): string => (change < 0 ? '−' : '+') + points(Math.abs(change));
const changeRange = ({ low, high }: Interval): string => `${signed(low)} to ${signed(high)}`;

/** The interval that a verdict is of. */
export function judgedRange({ gap, ratio, change }: Pick<Overall, 'gap' | 'ratio' | 'change'>): string {
  if (change) return `a change of ${changeRange(change.gap)} points`;
  return ratio ? `a ratio of ${ratioRange(ratio)}` : `${pointRange(gap)} points`;
}

function ratioFinding(reading: GroupAudit): WordedVerdict {
  const { ratio, groups, confidence } = reading;
  const { verdict, floor, toHighest, highest } = ratio;
  const title = {
    within: `Every impact ratio is at least ${floor}`,
    exceeds: `An impact ratio is under ${floor}`,
    inconclusive: `Inconclusive: an impact ratio may be under ${floor}`,
  }[verdict];
  // The surest shortfall, since the lowest ratio is often a small group's luck.
  const [lowest] = [...groups.keys()]
    .filter((group) => group !== highest && groups[group].compared && groups[group].resolved)
    .sort((a, b) => (toHighest[a].high ?? Number.MAX_VALUE) - (toHighest[b].high ?? Number.MAX_VALUE));
  const times = toHighest[lowest]?.estimate ?? null;
  const named =
    times === null
      ? ''
      : say`For ${quotedValue(groups[lowest].name)}, ${rateWords('impact-ratio', 'all', reading).event} ${times.toFixed(2)} times as often as for ${quotedValue(groups[highest].name)}. `;
  const figures = say`${named}With ${exactPercent(confidence)}% confidence, the lowest ratio of two groups’ rates is from ${ratioRange(ratio)}.`;
  const text = say`${resting(comparedUnder(reading), figures, restsOnFew('The lowest ratio'))}${notAPass(verdict)}`;
  return { verdict, title, text };
}

function changeFinding(reading: GroupAudit, { gap, verdict, maxIncrease, baseline }: Change): WordedVerdict {
  const allowed = tolerancePoints(maxIncrease);
  const title = {
    within: `The gap has not grown by more than ${allowed}`,
    exceeds: `The gap has grown by more than ${allowed}`,
    inconclusive: `Inconclusive: the gap may have grown by more than ${allowed}`,
  }[verdict];
  const size = (own: Interval): string => (own.estimate === null ? pointRange(own) : points(own.estimate));
  const by = namesOf(reading.groupColumns).join(' and ');
  const before =
    baseline.rows > 0
      ? `, and was ${size(baseline.gap)} in ${baseline.name} (${plural(baseline.rows, 'row')})`
      : '';
  const figures = `By ${by}, the largest gap is ${size(reading.gap)} points${before}. With ${exactPercent(reading.confidence)}% confidence, the change is from ${changeRange(gap)} points.`;
  const compared = [...comparedUnder(reading), baseline.fewest ?? 0];
  const text = say`${resting(compared, figures, restsOnFew('The change'))}${notAPass(verdict)}`;
  return { verdict, title, text };
}
