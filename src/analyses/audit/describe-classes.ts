import { quotedValue } from '../../common/message';
import { type Block, heading, present } from '../../render/blocks';
import { withPersonal } from '../../render/personal';
import { groupColumn, tableOf, unknown } from '../../render/table';
import { isByTheSame, leadsWithInterval, ownVerdict, smallGroups } from './reading';
import type { GroupAudit, Readings } from './result';
import { exactPercent, VERDICT_WORDS } from './wording';

/** Each class's gap by the leading column, and how often the decisions are wrong over all the classes. */
export function describeClasses(lead: GroupAudit & Readings): Block[] {
  const { classes, criterion, groups, confidence } = lead;
  if (!classes || lead.class === undefined) return [];

  const readings = [lead, ...lead.otherReadings]
    .filter((reading) => reading.criterion === criterion && isByTheSame(reading, lead))
    .sort((a, b) => classes.indexOf(a.class!) - classes.indexOf(b.class!));
  const errors = lead.criteria.find((audit) => audit.criterion === 'accuracy-parity');
  const level = `${exactPercent(confidence)}% interval`;
  return present(
    heading('Each class against the rest'),
    tableOf('Gaps by class, in percentage points', readings, [
      ['Class', 'text', (reading) => quotedValue(reading.class!)],
      ['Verdict', 'text', (reading) => VERDICT_WORDS[ownVerdict(reading)]],
      [
        { title: 'Gap', isPersonal: smallGroups(lead).length > 0 },
        'points',
        (reading) => (leadsWithInterval(reading) ? unknown() : reading.gap.estimate),
      ],
      [level, 'points', ({ gap: { low, high } }) => ({ low, high })],
    ]),
    errors &&
      !lead.privatizedOutcomes &&
      withPersonal(
        tableOf('Error rate by group, over all classes', errors.conditions[0].rates, [
          groupColumn((_, at) => groups[at].name),
          ['Rate', 'share', ({ estimate, unresolved }) => (unresolved ? unknown() : estimate)],
          [level, 'share', ({ low, high }) => ({ low, high })],
        ]),
        smallGroups(lead),
      ),
  );
}
