import { quotedValue } from '../../common/message';
import { type Block, heading, present } from '../../render/blocks';
import { figureOn, groupColumn } from '../../render/resting';
import { type Figure, intervalFigure, tableOf } from '../../render/table';
import { gapFigure, rateFigure } from './rates';
import { adjustedOf, chosenAudit, isByTheSame, ownVerdict } from './reading';
import type { GroupAudit, Readings } from './result';
import { comparedUnder, groupOf } from './subjects';
import { intervalTerm, term } from './terms';
import { exactPercent, verdictOn } from './wording';

/** Each class's gap by the leading column, and how often the decisions are wrong over all the classes. */
export function describeClasses(lead: GroupAudit & Readings): Block[] {
  const { classes, criterion, confidence } = lead;
  if (!classes || lead.class === undefined) return [];

  const readings = [lead, ...lead.otherReadings]
    .filter((reading) => reading.criterion === criterion && isByTheSame(reading, lead))
    .sort((a, b) => classes.indexOf(a.class!) - classes.indexOf(b.class!));
  const errors = lead.criteria.find((audit) => audit.criterion === 'accuracy-parity');
  const level = `${exactPercent(confidence)}% interval`;
  return present(
    heading('Each class against the rest'),
    tableOf(`Gaps by class, in percentage points, with ${level}s`, readings, [
      ['Class', 'text', (reading) => quotedValue(reading.class!)],
      ['Verdict', 'text', (reading) => verdictOn(comparedUnder(reading), ownVerdict(reading))],
      [term(adjustedOf(lead) ? 'Adjusted gap' : 'Gap'), 'points', judgedFigure],
    ]),
    errors &&
      !lead.privatizedOutcomes &&
      tableOf('Error rate by group, over all classes', errors.conditions[0].rates, [
        groupColumn((_, at) => groupOf(lead, at)),
        ['Rate', 'share', rateFigure],
        [intervalTerm(confidence), 'share', ({ low, high }) => ({ low, high })],
      ]),
  );
}

function judgedFigure(reading: GroupAudit): Figure {
  const adjusted = adjustedOf(reading);
  if (!adjusted) return gapFigure(reading, chosenAudit(reading));
  const { named, gap, fewest = 0 } = adjusted;
  return figureOn(
    [...comparedUnder(reading), fewest],
    named ? intervalFigure(named) : { low: gap.low, high: gap.high },
  );
}
