import { flagHint, type Message, say } from '../../common/message';
import { headcount, listed, percent } from '../../common/words';
import { aside, type Block, chart, list, notices, present, withNoticesOnce } from '../../render/blocks';
import { groupColumn } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { type ColumnSpec, intervalFigure, tableOf, unknown } from '../../render/table';
import type { Advice } from '../advice';
import { byColumn } from '../by-group';
import { describeAdvice, lossText, methodText } from '../describe-advice';
import { describeAgreement } from './describe-agreement';
import type { Policies, Policy, Priced } from './policies';

const WAYS: Record<keyof Policies, { name: string; keeps: string; remark?: string }> = {
  everything: { name: 'Everything', keeps: 'equal privacy' },
  sameFew: { name: 'The same few for all', keeps: 'equal privacy' },
  asNeeded: { name: 'Only as needed', keeps: 'need-to-know' },
  levelledDown: { name: 'Levelled down', keeps: 'equal accuracy', remark: 'guesses on purpose' },
  nothing: { name: 'Nothing', keeps: '' },
};

type Way = Policy & (typeof WAYS)[keyof Policies] & { key: keyof Policies };

/** A way that comes to asking nothing, or everything, would only repeat that row. */
function waysOf(policies: Policies): Way[] {
  return (Object.keys(WAYS) as (keyof Policies)[])
    .map((key) => ({ ...policies[key], ...WAYS[key], key }))
    .filter(({ key, asked }) => key === 'nothing' || asked > 0)
    .filter(({ key, asked }) => key !== 'sameFew' || asked < policies.everything.asked);
}

const accuracyTitle = ({ agreesWith }: Priced['pricing']): string =>
  agreesWith === undefined ? 'Right, on new people' : 'Agrees with the model';

/** The picture, and one line of advice. First figures from a sample recommend nothing. */
export function summarizePolicies({ policies, advice, pricing }: Priced, isRough = false): Block[] {
  if (!policies || !advice) return pricing.notices.map(({ message }) => aside(message));
  const { metric, agreesWith } = pricing;
  const picture = chart({
    kind: 'policies',
    description: 'What each way of asking costs',
    series: [],
    bars: 'Columns asked',
    dots:
      metric === 'auc'
        ? `AUC, ${agreesWith === undefined ? 'on new people' : 'for its decisions'}`
        : accuracyTitle(pricing),
    isPercent: metric === 'accuracy',
    rows: waysOf(policies).flatMap(({ name, keeps, remark, asked, [metric]: score }) => {
      if (!score) return [];
      const text = metric === 'auc' ? score.estimate.toFixed(3) : percent(score.estimate);
      return [{ name, keeps, remark, asked, ...score, text }];
    }),
  });
  if (isRough) return [picture, aside('These are first figures, and will change.')];
  return agreesWith === undefined
    ? [picture, describeAdvice(advice)]
    : [describeAgreement(policies, advice, pricing), picture];
}

/** What the line of advice leads to. */
export function adviceOf(advice: Advice): Advice['kind'] | 'judge-by-auc' {
  return advice.kind === 'drop' && advice.ranking !== undefined ? 'judge-by-auc' : advice.kind;
}

/** The picture's figures, and how each way is made. */
export function policyTables({ policies, advice, pricing }: Priced): Block[] {
  if (!policies || !advice) return [];
  const { metric, heldOut, seed, notices: all } = pricing;
  const ways = waysOf(policies);
  const { sameFew, asNeeded } = policies;
  const rules = asNeeded.steps.flatMap((step) => step.rules).length;
  const stops = rules === 1 ? 'where one rule fits' : `at the first of ${rules} rules that fits`;
  const methods: Partial<Record<keyof Policies, Message>> = {
    everything: all.some(({ code }) => code === 'protected-left-out')
      ? 'every column that is not protected.'
      : undefined,
    sameFew: `${listed(sameFew.features, 40)}.`,
    asNeeded: asNeeded.steps.every((step) => step.rules.every(({ when }) => when.length === 0))
      ? `no rule was found by which to stop early, so everyone is asked for ${listed(asNeeded.features, 40)}.`
      : say`ask for ${listed(asNeeded.features, 40)}${asNeeded.features.length > 1 ? ', in that order' : ''}, and stop ${stops}${flagHint('questionnaire')}.${asNeeded.isByHand ? '' : ' A model predicts for everyone else.'} You ${lossText({ [metric]: asNeeded.loss }, advice.maxLoss)}.`,
    levelledDown: 'guess on purpose, until nobody is served better than the worst-served tenth.',
  };
  const explained = ways.filter(({ key }) => methods[key]);
  return present(
    tableOf('The ways of asking', ways, [
      ['Ask', 'text', ({ name }) => name],
      ['Columns', 'tenths', ({ asked }) => asked],
      ways.some(({ cost, asked }) => Math.abs(cost - asked) > 1e-6) && [
        'Cost',
        'hundredths',
        ({ cost }) => cost,
      ],
      [accuracyTitle(pricing), 'share', ({ accuracy }) => intervalFigure(accuracy)],
      advice.metrics.includes('auc') && [
        'AUC',
        'thousandths',
        ({ auc }) => (auc ? intervalFigure(auc) : unknown('no score')),
      ],
      [
        metric === 'auc' ? 'Beats nothing in AUC' : 'Beats nothing',
        'text',
        ({ key, beatsNothing }) => (key === 'nothing' ? '' : beatsNothing ? 'yes' : 'not shown'),
      ],
    ]),
    explained.length > 0 && list(...explained.map(({ key, name }) => [strong(`${name}: `), methods[key]!])),
    aside(
      `Boosted trees ${pricing.agreesWith === undefined ? 'make the predictions' : 'imitate the model'}${sameFew.asked > 0 ? ', so need-to-know and equal accuracy are kept nearly, not exactly' : ''}. ${methodText(advice, seed)}${heldOut < advice.tested ? ` The figures for each way are those of one quarter, ${headcount(heldOut)}.` : ''}`,
    ),
  );
}

export function policyGroupTables({ policies, pricing }: Priced): Block[] {
  if (!policies) return [];
  const { asNeeded } = policies;
  const accuracies = waysOf(policies).map(({ key, name, groups }): ColumnSpec<{ at: number }> => [
    name,
    'share',
    ({ at }) => {
      const { accuracy } = groups[at];
      return key === 'asNeeded' ? intervalFigure(accuracy) : (accuracy?.estimate ?? unknown());
    },
  ]);
  return byColumn(asNeeded.groups.map((group, at) => ({ ...group, at }))).map(([column, groups]) =>
    tableOf(
      `${pricing.agreesWith === undefined ? 'Right on new people' : 'Agreement with the model'}, by ${column}`,
      groups,
      [
        groupColumn(({ group, fewest }) => ({ name: group, of: column, people: fewest })),
        ...accuracies,
        asNeeded.asked > 0 && ['Columns, as needed', 'tenths', ({ asked }) => asked ?? unknown()],
      ],
    ),
  );
}

/** The exact ways out, where they are given, stand under the practical ones. */
export function policiesDocument(priced: Priced, exact: Block[] = []): Block[] {
  return withNoticesOnce([
    ...summarizePolicies(priced),
    ...notices(priced.policies ? priced.pricing.notices : []),
    ...policyTables(priced),
    ...policyGroupTables(priced),
    ...exact,
  ]);
}
