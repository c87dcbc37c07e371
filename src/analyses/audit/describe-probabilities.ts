import { joined, quotedColumn, quotedValue, quotedValues, say } from '../../common/message';
import { namesOf, percent, plural } from '../../common/words';
import { aside, type Block, chart, heading, paragraph, present } from '../../render/blocks';
import { groupColumn } from '../../render/resting';
import { type Figure, tableOf } from '../../render/table';
import type { Interval } from '../../stats/rates/results';
import { chosenAudit, uncorrectedOf } from './reading';
import type { GroupAudit } from './result';
import { PROBABILITY_ASSUMPTION } from './wording';

export function describeProbabilities(result: GroupAudit): Block[] {
  const audit = chosenAudit(result);
  const { methods, gap, named } = audit;
  if (!methods) return [];
  const rangeOf = ({ low, high }: Interval): Figure => ({ low, high });
  const rows = [
    {
      name: 'Least squares',
      size: named ? named.estimate : rangeOf(methods.leastSquares.gap),
      errs: 'too large, if at all',
    },
    {
      name: 'Weighted',
      size: named ? uncorrectedOf(audit, named) : rangeOf(methods.weighted.gap),
      errs: 'too small',
    },
  ];
  const [higher, lower] = named
    ? [named.higher, named.lower].map((at) => quotedValue(result.groups[at].name))
    : [];
  const which = named ? say`The gap of ${higher} over ${lower}` : 'The largest gap';
  return [
    heading('Two estimates from the probabilities'),
    tableOf(say`${which} by each method, in percentage points`, rows, [
      ['Method', 'text', ({ name }) => name],
      ['Gap', 'points', ({ size }) => size],
      ['Is usually', 'text', ({ errs }) => errs],
    ]),
    paragraph(PROBABILITY_ASSUMPTION),
    ...(gap.high === 1
      ? [aside('Probabilities that hardly differ between people cannot tell the groups apart.')]
      : []),
    ...calibrationBlocks(result),
  ];
}

function calibrationBlocks({ calibration }: GroupAudit): Block[] {
  if (!calibration)
    return [aside('No column gives anyone’s true group, so their calibration could not be checked.')];
  const { column, rows, groups } = calibration;
  const bins = groups.flatMap(({ name, bins }) => bins.map((bin) => ({ name, ...bin })));
  const pairs = groups.map(
    ({ name, values }) => say`${name} is ${values.length > 0 ? quotedValues(values, 4) : 'nobody'}`,
  );
  const finding = bins.some(({ isOff }) => isOff)
    ? 'Some are off by more than 5 points, and by more than chance explains.'
    : 'None is clearly off by more than 5 points.';
  return present(
    heading('Are the probabilities calibrated?'),
    paragraph(
      say`${quotedColumn(column)} gives the true group of ${plural(rows, 'person', 'people')}: ${joined(pairs, '; ')}. Each probability should match the share who are in that group. ${finding}`,
    ),
    chart({
      kind: 'points',
      description: 'The share truly in each group, against the probability given',
      x: { label: 'Probability given', isPercent: true },
      y: { label: 'Share in the group', isPercent: true },
      series: namesOf(groups),
      points: bins.map(({ name, probability, share, people }) => ({
        x: probability,
        y: share,
        series: name,
        restsOn: [people],
        tip: `${name}: ${percent(share)} of ${plural(people, 'person', 'people')} given ${percent(probability)}`,
      })),
      joined: true,
    }),
    tableOf('Calibration', bins, [
      groupColumn(({ name, people }) => ({ name, people })),
      ['People', 'count', ({ people }) => people],
      ['Mean probability', 'share', ({ probability }) => probability],
      ['Share in the group', 'share', ({ share }) => share],
      ['Fit', 'text', ({ isOff }) => (isOff ? 'off' : '')],
    ]),
    aside('The check holds for everyone only if those whose group is known are like the rest.'),
  );
}
