import { quotedColumn, quotedValue, say } from '../../common/message';
import { percent } from '../../common/words';
import type { CutOffs, Model } from '../../models/files/model';
import type { LearnerName, Method } from '../../models/options';
import { type Block, list, paragraph } from '../../render/blocks';
import { strong } from '../../render/rich-text';
import { exactPercent } from '../audit/wording';
import type { Candidate } from './candidate';
import type { LearnResult } from './train';

/** A model that only cuts a score, as a rule that a person could apply. */
export function describeRule({ base, postProcessing, groups, groupColumns, label, method }: Model): Block[] {
  if (method === 'group-blind')
    return [
      paragraph(
        'It moves each person’s cut-off by what their other columns suggest of their group. It never reads the group, but it does lean on proxies for it.',
      ),
    ];
  if (base.kind !== 'score' || Array.isArray(postProcessing)) return [];
  const side = (threshold: number | null): string =>
    threshold === null ? 'at any score' : `${base.below ? 'under' : 'from'} ${threshold}`;
  const predict = say`Predict ${quotedValue(label.positive)} by ${quotedColumn(base.column)}`;
  if (!postProcessing)
    return [paragraph(strong('The rule. '), say`${predict}, ${side(base.threshold)}, for everyone.`)];
  const stepText = ({ threshold, chance }: CutOffs['steps'][number][number], at: number): string => {
    const where = threshold === null && at > 0 ? 'of the rest' : side(threshold);
    return chance === 1 ? where : `${where}, ${odds(chance)} at random`;
  };
  const reported = groupColumns.some(({ epsilon }) => epsilon !== null) ? 'reported ' : '';
  return [
    paragraph(strong('The rule. '), say`${predict}:`),
    list(
      ...postProcessing.steps.map(
        (steps, group) => `${reported}${groups[group]}: ${steps.map(stepText).join('; ') || 'never'}`,
      ),
      `no group given: ${side(base.threshold)}`,
    ),
  ];
}

/** In tenths where that is near enough, since they are easier to picture. */
function odds(chance: number): string {
  const [tenths, hundredths] = [Math.round(10 * chance), Math.round(100 * chance)];
  if (hundredths % 100 === 0) return percent(chance);
  return hundredths === 10 * tenths ? `${tenths} in 10` : `${hundredths} in 100`;
}

const METHOD_NAMES: Record<Method, string> = {
  none: 'Baseline',
  'one-step': 'One-step',
  'two-step': 'Two-step',
  'one-cut-off': 'Best single cut-off',
  'group-blind': 'Group-blind correction',
  'cut-offs': 'Cut-offs by group',
};

export function methodName(method: Method, learner: LearnerName): string {
  return method === 'one-step' && learner === 'trees' ? 'Fair trees' : METHOD_NAMES[method];
}

export function candidateName({ method, tolerance, widenedTo }: Candidate, result: LearnResult): string {
  const name = methodName(method, result.learner);
  if (method === 'none' && result.start === 'score') {
    const isOwn = result.candidates.some((other) => other.method === 'one-cut-off');
    return `${name}: ${isOwn ? 'your cut-off' : 'best single cut-off'}`;
  }
  return tolerance === null || widenedTo !== null ? name : `${name}, tolerance ${exactPercent(tolerance)}`;
}
