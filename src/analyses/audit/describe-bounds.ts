import type { Category, Subject } from '../../common/message';
import { headcount, listed, percent, plural } from '../../common/words';
import { aside, type Block, heading, notices, paragraph } from '../../render/blocks';
import { figureOn, groupColumn, restingOn } from '../../render/resting';
import { type ColumnSpec, type Figure, type Table, tableOf, unknown } from '../../render/table';
import type { Condition } from '../../stats/rates/criteria';
import type { Bounds } from '../../stats/rates/results';
import { verdictBanner } from './banner';
import { chosenAudit, isTestable, leadsWithInterval } from './reading';
import type { GroupAudit, KnownSharesResult, Readings } from './result';
import { comparedUnder, groupOf } from './subjects';
import { CRITERION_NAMES, describeTest, rateName, verdictOn } from './wording';

type Group = { name: string; resolved?: boolean };

const range = ({ least, most }: { least: number; most: number }): Figure => ({ low: least, high: most });

export function describeVoluntary(result: GroupAudit): Block[] {
  const { voluntary, criterion, confidence } = result;
  // With controls the result's own gap is adjusted, and the worst case is not.
  const { verdict, gap } = chosenAudit(result);
  if (!voluntary) return [];
  const { worstCase, symptom, nonReporters, reporters } = voluntary;
  const outside = listed(symptom.outside.map((condition) => rateName(criterion, condition).toLowerCase()));
  const finding = outside
    ? `Warning: the non-reporters’ ${outside} ${symptom.outside.length > 1 ? 'lie' : 'lies'} outside that of every group, so the reporters do not stand for them. Rely on the worst case.`
    : symptom.test.pValue < 1 - confidence
      ? 'Reporters and non-reporters have different rates. Either the assumption fails, or the groups differ and report at different rates.'
      : !isTestable(result)
        ? 'The non-reporters’ rates lie within reach of the groups’, which does not prove the assumption.'
        : 'Reporters and non-reporters show no clear difference, which does not prove the assumption.';
  const assumption = 'Within a group and outcome, reporting is unrelated to the decision.';
  const audits = [
    { name: 'Reporters only', verdict, gap, size: gap.estimate, assumes: assumption },
    { name: 'Worst case', ...worstCase, size: range(worstCase.gap), assumes: 'Nothing about who reports.' },
  ];
  const everyone = [...comparedUnder(result), nonReporters];
  const restsOn = (at: number): Subject[] => (at === 0 ? comparedUnder(result) : everyone);
  return [
    heading('People who did not report'),
    paragraph(
      `${plural(nonReporters, 'person', 'people')} (${percent(nonReporters / (nonReporters + reporters))}) gave no group. Their groups are never guessed.`,
    ),
    tableOf('Two audits, in percentage points', audits, [
      ['Audit', 'text', ({ name }) => name],
      ['Verdict', 'text', (audit, at) => verdictOn(restsOn(at), audit.verdict)],
      [
        'Gap',
        'points',
        ({ size }, at) => figureOn(restsOn(at), leadsWithInterval({ ...result, gap }) ? unknown() : size),
      ],
      ['Interval', 'points', (audit, at) => figureOn(restsOn(at), audit.gap)],
      ['Assumes', 'text', ({ assumes }) => assumes],
    ]),
    ...restingOn(
      everyone,
      paragraph(isTestable(result) ? `${finding} (${describeTest(symptom.test)})` : finding),
    ),
    ...restingOn([nonReporters], boundsTable(result, worstCase)),
  ];
}

function boundsTable(result: GroupAudit | KnownSharesResult, { conditions }: Bounds): Table {
  const { groups, criterion } = result;
  const about = (group: number, condition?: Condition): Category =>
    result.basis === 'groups' ? groupOf(result, group, condition) : { name: groups[group].name };
  return tableOf('The range of each group’s rate', groups, [
    groupColumn((_, group) => about(group)),
    ...conditions.map(({ condition, rates }): ColumnSpec<Group> => [
      rateName(criterion, condition),
      'share',
      ({ resolved }, group) =>
        figureOn([about(group, condition)], resolved === false ? unknown() : range(rates[group])),
    ]),
  ]);
}

export function describeKnownShares(result: KnownSharesResult & Readings): Block[] {
  const { criterion, rows, bounds, person } = result;
  return [
    verdictBanner(result),
    aside(`${CRITERION_NAMES[criterion]} · ${headcount(rows)} · no group column`),
    ...notices(result.notices),
    boundsTable(result, bounds),
    aside(
      person
        ? 'This assumes that the people are independent, and that the shares hold among their rows.'
        : 'This assumes that the rows are independent people, and that the shares hold among them.',
    ),
  ];
}
