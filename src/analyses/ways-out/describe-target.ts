import { grouped, percent, plural } from '../../common/words';
import { type Block, chart, heading, notices, paragraph, present, strong } from '../../render/blocks';
import { fractionValue } from '../../render/formats';
import { type ColumnSpec, tableOf, unknown } from '../../render/table';
import { exactPercent } from '../audit/wording';
import { setName } from '../figures';
import type { WaysOutResult } from './exact';
import { badge, link, spread, withBins } from './figures';
import type { TargetResult } from './target';

const GROUPS_IN_COLUMNS = 6;

export function describeTarget(result: TargetResult): Block[] {
  const { target, minCell, bySize, unserved, byGroup, proven, binned } = result;
  const missed = proven ? 'Out of reach' : 'Not reached';
  const series = ['Reach the target', missed];
  const parts = [
    ...bySize.map((some, size) => ({ x: String(size), share: some, series: series[0] })),
    { x: missed, share: unserved, series: missed },
  ];
  const bars = parts.map((bar) => ({ ...bar, tip: percent(bar.share) }));
  return present(
    trialParagraph(result),
    paragraph(
      `The advice asks each person for as little as puts them in a cell of ${plural(minCell, 'person', 'people')} or more, in which ${exactPercent(target)}% share a label. In this file ${proven || unserved === 0 ? '' : 'at least '}${percent(1 - unserved)} of people have such a cell${withBins(binned)}. (${badge(proven, binned)}.)`,
    ),
    ...notices(result.notices),
    chart({
      kind: 'shares',
      description: 'How many features each person must give',
      x: 'Features',
      y: 'Share of people',
      series,
      bars,
    }),
    tableOf('People by features given', parts, [
      ['Features', 'plain', ({ x }) => x],
      ['People', 'share', (part) => part.share],
    ]),
    byGroup &&
      tableOf('By group', byGroup, [
        ['Group', 'text', ({ group }) => group],
        ['Reach it', 'share', ({ mean }) => mean ?? unknown()],
        ['95% interval', 'share', ({ low, high }) => ({ low, high })],
        ['Features that those give', 'hundredths', ({ features }) => features ?? unknown()],
      ]),
  );
}

function trialParagraph({ heldOut, target }: TargetResult): Block {
  if (!heldOut)
    return paragraph(
      'The advice could not be tested: it had no set for anyone who was held out from choosing it.',
    );
  const { people, served, accuracy, low, high, askingNothing } = heldOut;
  return paragraph(
    strong(`On people who took no part in choosing it, this advice is right for ${percent(accuracy)}`),
    ` of those whom it serves (95% interval ${percent(low)} to ${percent(high)})${high < target ? `, short of the target of ${exactPercent(target)}%` : ''}. Asking the same people nothing is right for ${percent(askingNothing)}. It served ${grouped(served)} of the ${grouped(people)} who were held out.`,
  );
}

export function describeNearestMisses({ nearestMisses: { sets, proven }, binned }: WaysOutResult): Block[] {
  const series = ['Feature set'];
  const groups = sets[0]?.phiByGroup?.slice(0, GROUPS_IN_COLUMNS).map(({ group }) => group) ?? [];
  const dots = sets.map((set) => ({
    x: spread(set),
    y: fractionValue(set.mean),
    series: series[0],
    tip: setName(set.features),
    action: { kind: 'show-set' as const, set: set.features, isBinned: true },
  }));
  return [
    heading('Nearest misses'),
    paragraph(
      `The sets that no other beats on both accuracy and evenness. (${badge(proven, binned)}.) Where many people are alone in their cell, trust the accuracy from the others.`,
    ),
    chart({
      kind: 'points',
      description: 'Accuracy against spread: higher and further left is better',
      x: { label: 'Spread: highest accuracy less lowest', isPercent: true },
      y: { label: 'Accuracy', isPercent: true },
      series,
      points: dots,
    }),
    tableOf('Nearest misses', sets, [
      ['Features', 'text', link],
      ['Accuracy', 'share', ({ mean }) => mean],
      ['From the others', 'share', ({ leaveOneOut }) => leaveOneOut],
      ['Spread (points)', 'points', spread],
      ['Alone', 'share', ({ alone }) => alone],
      ...groups.map((group, at): ColumnSpec<(typeof sets)[number]> => [
        group,
        'share',
        ({ phiByGroup }) => phiByGroup![at].mean ?? unknown(),
      ]),
    ]),
  ];
}
