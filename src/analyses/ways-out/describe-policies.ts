import { flagHint, quotedColumn, say } from '../../common/message';
import { grouped, listed, percent, plural } from '../../common/words';
import {
  aside,
  type Block,
  chart,
  heading,
  notices,
  paragraph,
  present,
  withNoticesOnce,
} from '../../render/blocks';
import { decimal } from '../../render/formats';
import { groupColumn } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { type ColumnSpec, intervalFigure, tableOf, unknown } from '../../render/table';
import type { Interval } from '../../stats/rates/results';
import type { Metric } from '../../tradeoff/held-out/evaluator';
import { byColumn } from '../by-group';
import { amountText, scoreText } from '../figures';
import type { Policies, Policy, Priced } from './policies';

const NAMES: Record<keyof Policies, string> = {
  everything: 'Everything',
  sameFew: 'The same few for all',
  asNeeded: 'Only as needed',
  levelledDown: 'Equal accuracy for all',
  nothing: 'Nothing',
};

const rowsOf = (policies: Policies): (Policy & { name: string })[] =>
  Object.entries(NAMES).map(([key, name]) => ({ ...policies[key as keyof Policies], name }));

/** The picture, and the next step. First figures from a sample recommend nothing. */
export function summarizePolicies({ policies, pricing }: Priced, isRough = false): Block[] {
  if (!policies) return pricing.notices.map(({ message }) => aside(message));
  const { metric } = pricing;
  const picture = chart({
    kind: 'policies',
    description: 'What each way of asking costs',
    series: [],
    bars: 'Columns asked',
    dots: metric === 'auc' ? 'AUC, on new people' : 'Right, on new people',
    rows: rowsOf(policies).flatMap(({ name, asked, [metric]: score }) =>
      score
        ? [
            {
              name,
              asked,
              ...score,
              text: metric === 'auc' ? score.estimate.toFixed(3) : percent(score.estimate),
            },
          ]
        : [],
    ),
  });
  if (isRough) return [picture, aside('These are first figures, and will change.')];
  return [picture, nextStep(policies, pricing), ...notices(pricing.notices)];
}

function nextStep(
  { sameFew, asNeeded, everything }: Policies,
  { label, metric, maxLoss, isCutShort }: Priced['pricing'],
): Block {
  const dropped = everything.asked - sameFew.asked;
  if (isCutShort && dropped === 0)
    return paragraph(strong('Time ran out before a smaller set of columns was found.'));
  if (!sameFew.beatsNothing && everything.beatsNothing)
    return paragraph(
      strong('Keep every column for now. '),
      'No smaller set was shown to do better than asking nothing: more rows would tell.',
    );
  if (!sameFew.beatsNothing) {
    const ranks = metric === 'accuracy' && everything.auc && everything.auc.low > 0.5;
    return paragraph(
      strong(
        say`No choice of columns was shown to predict ${quotedColumn(label)} better than asking nothing. `,
      ),
      ranks
        ? say`They do rank people, with ${scoreText('auc', everything.auc!.estimate)}: judge by that${flagHint('metric', 'auc')} before dropping any.`
        : 'Check the label, or measure on more rows, before collecting them for it.',
    );
  }
  const saves = asNeeded.beatsNothing && asNeeded.cost < 0.9 * sameFew.cost;
  const further = saves
    ? ` Asking only as needed takes ${decimal(asNeeded.asked, 1)} on average, and would ${lossText(asNeeded.loss, metric, maxLoss)}.`
    : '';
  if (dropped === 0) return paragraph(strong('Every column earns its place.'), further);
  return paragraph(
    strong(
      `You could stop collecting ${grouped(dropped)} of ${plural(everything.asked, 'column')} and ${lossText(sameFew.loss, metric, maxLoss)}.`,
    ),
    further,
  );
}

function lossText({ estimate, low, high }: Interval<number>, metric: Metric, maxLoss: number): string {
  if (low > 0) return `lose ${amountText(metric, estimate)}`;
  return high <= maxLoss ? 'lose nothing measurable' : `lose at most ${amountText(metric, high)}`;
}

/** The picture's figures, for each group too. */
export function policyTables({ policies, pricing }: Priced): Block[] {
  if (!policies) return [];
  const { metric, heldOut, seed, maxLoss } = pricing;
  const rows = rowsOf(policies);
  const { sameFew, asNeeded, everything, levelledDown } = policies;
  const byGroup = (title: string, { groups }: Policy): ColumnSpec<{ at: number }> => [
    title,
    'share',
    ({ at }) => groups[at].accuracy?.estimate ?? unknown(),
  ];
  return present(
    tableOf('Five ways of asking', rows, [
      ['Ask', 'text', ({ name }) => name],
      ['Columns', 'decimal', ({ asked }) => Number(asked.toFixed(1))],
      rows.some(({ cost, asked }) => Math.abs(cost - asked) > 1e-6) && [
        'Cost',
        'hundredths',
        ({ cost }) => cost,
      ],
      ['Right, on new people', 'share', ({ accuracy }) => intervalFigure(accuracy)],
      metric === 'auc' && [
        'AUC',
        'thousandths',
        ({ auc }) => (auc ? intervalFigure(auc) : unknown('no score')),
      ],
      [
        'Beats nothing',
        'text',
        ({ name, beatsNothing }) => (name === NAMES.nothing ? '' : beatsNothing ? 'yes' : 'not shown'),
      ],
    ]),
    sameFew.asked > 0 && paragraph(strong('The same few: '), `${listed(sameFew.features, 40)}.`),
    asNeeded.asked > 0 &&
      paragraph(
        strong('Only as needed: '),
        say`ask for ${listed(asNeeded.features, 40)}, in that order, and stop at the first of ${plural(asNeeded.steps.flatMap((step) => step.rules).length, 'rule')} that fits${flagHint('rules')}.`,
        asNeeded.isByHand ? '' : ' For those whom none fits, a model predicts.',
      ),
    ...byColumn(asNeeded.groups.map((group, at) => ({ ...group, at }))).map(([column, groups]) =>
      tableOf(`Right on new people, by ${column}`, groups, [
        groupColumn(({ group, fewest }) => ({ name: group, of: column, people: fewest })),
        byGroup('Everything', everything),
        byGroup('Same few', sameFew),
        byGroup('Equal', levelledDown),
        byGroup('Nothing', policies.nothing),
        ['As needed', 'share', ({ accuracy }) => intervalFigure(accuracy)],
        [
          'Columns as needed',
          'decimal',
          ({ asked }) => (asked === null ? unknown() : Number(asked.toFixed(1))),
        ],
      ]),
    ),
    aside(
      `Boosted trees make the predictions. Each choice aims to stay within ${amountText(metric, maxLoss)} of asking everything, and is measured on ${plural(heldOut, 'person', 'people')} who took no part in it (seed ${seed}). Equal accuracy guesses on purpose until nobody is served better than the worst-served tenth.`,
    ),
  );
}

/** The exact ways out, where they are given, stand under the practical ones. */
export function policiesDocument(priced: Priced, exact?: Block[]): Block[] {
  return withNoticesOnce([
    ...summarizePolicies(priced),
    ...policyTables(priced),
    ...(exact ? [heading('Exactly, on these rows'), ...exact] : []),
  ]);
}
