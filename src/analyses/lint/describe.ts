import { type Message, quotedColumn, say } from '../../common/message';
import { grouped, headcount, plural, shortened } from '../../common/words';
import { fractionAndPercent } from '../../render/formats';
import type { Role } from '../../roles/column';
import { exactPercent } from '../audit/wording';
import { valueText } from '../figures';
import type { VerifyResult } from '../verify/result';
import type { HoverResult } from './hover';
import type { LintResult } from './run';

/** Two lenses must fit in half a window. */
const LONGEST_LABEL = 14;

export function verdictLine({ verdict, label, questions }: VerifyResult): string {
  if (questions.length > 0)
    return questions[0].about === 'label' ? 'Trade-off: which outcome?' : 'Trade-off: a question is open';
  const said = {
    'trade-off': 'Trade-off forced',
    'no-trade-off': 'No trade-off',
    undecided: 'Trade-off undecided',
  };
  return `${said[verdict]} for ${shortened(label, LONGEST_LABEL)}`;
}

/** What the short line leaves out. */
export function verdictDetail({ features, label, privacy }: VerifyResult): Message {
  return say`predicting ${quotedColumn(label)} from ${plural(features.length, 'feature')}${privacy === 'match' ? '' : `, with privacy by ${privacy}`}`;
}

export function gapLine({
  verdict,
  isPass,
  figure,
  ratio,
  controls,
  tolerance,
  amount,
  failure,
  isOpen,
}: NonNullable<LintResult['audit']>): string {
  const size = `${ratio ? 'Impact ratio' : controls ? 'Adjusted gap' : 'Gap'} ${figure}`;
  if (isOpen && !isPass) return `${size} · a question is open`;
  const limit = `${exactPercent(tolerance)}${amount === undefined ? '' : '%'}`;
  if (failure === 'gap-in-stratum')
    return `${size} · ${ratio ? `under ${ratio.floor}` : `exceeds ${limit}`} in a stratum`;
  if (failure) return `${size} · ${amount === undefined ? 'the amount' : 'a decision'} exceeds the tolerance`;
  if (ratio) {
    const standing = {
      within: isPass ? `at least ${ratio.floor}` : 'not a pass',
      exceeds: `under ${ratio.floor}`,
      inconclusive: 'inconclusive',
    };
    return `${size} · ${standing[verdict]}`;
  }
  return `${size} · ${{ within: isPass ? `within ${limit}` : 'not a pass', exceeds: `exceeds ${limit}`, inconclusive: 'inconclusive' }[verdict]}`;
}

const ROLES: Record<Role, string> = {
  label: 'the outcome',
  feature: 'a feature',
  count: 'how many people each row stands for',
  person: 'the person',
  weight: 'the survey weight',
  protected: 'protected, and not a feature',
  excluded: 'excluded',
  index: 'left out, as row numbers',
  identifier: 'left out, as an identifier',
  privatized: 'privatized, so only the group audit reads it',
  prediction: 'a model’s output, and not a feature',
};

export function hoverParagraphs(result: HoverResult): Message[] {
  if (result.kind === 'cell') {
    const { column, value, people, total, phi } = result;
    return [
      say`${grouped(people)} of ${headcount(total)} ${people === 1 ? 'has' : 'have'} ${valueText(value)} in ${quotedColumn(column)}.`,
      `From this column alone, the best prediction is right for ${fractionAndPercent(phi)} of them. That is their Φ.`,
    ];
  }
  const { column, role, distinct, phi } = result;
  const range =
    phi &&
    `Φ, the accuracy from this column alone, runs from ${fractionAndPercent(phi.lowest)} to ${fractionAndPercent(phi.highest)}.`;
  return [
    say`${quotedColumn(column)} is ${ROLES[role]}. It has ${plural(distinct, 'different value')}.`,
    ...(range ? [range] : []),
  ];
}
