import type { VNode } from 'preact';
import { longerThan } from '../../src/analyses/allowance';
import { verifyDocument } from '../../src/analyses/verify/describe';
import type { VerifyResult } from '../../src/analyses/verify/result';
import { describeWaysOut } from '../../src/analyses/ways-out/describe';
import { adviceOf, policiesDocument } from '../../src/analyses/ways-out/describe-policies';
import type { Priced } from '../../src/analyses/ways-out/policies';
import type { WaysOutResult } from '../../src/analyses/ways-out/result';
import { limitsOf } from '../../src/options/limits';
import { ExportMenu, type MenuItem } from '../export-report';
import { requestWrite } from '../host';
import { useSession } from '../state';
import { Button } from '../toolkit';
import { hasQuestions } from '../try-form';
import type { Raised } from './search-longer';

interface AdviceProps {
  priced: Priced;
  limits: Raised;
  /** False where something else on the screen is the next step. */
  primary: boolean;
  onLonger(limits: Raised): void;
  onColumns(): void;
}

/** Whether the advice is about the columns, and not that the figures need mending first. */
export const isSettled = ({ advice }: Priced): boolean =>
  !advice || !['judge-by-auc', 'search-longer'].includes(adviceOf(advice));

/** What the line of advice leads to, if anything. */
export function AdviceButton({ priced, limits, primary, onLonger, onColumns }: AdviceProps): VNode | null {
  const { settings, change } = useSession();
  const button = (title: string, onClick: () => void): VNode => (
    <Button {...{ primary, onClick }}>{title}</Button>
  );
  switch (priced.advice && adviceOf(priced.advice)) {
    case 'drop':
      return button('See which', onColumns);
    case 'keep-all':
      return button('See what each adds', onColumns);
    case 'judge-by-auc':
      return button('Judge by AUC', () => change({ metric: 'auc' }));
    case 'search-longer':
      return button('Allow more time', () =>
        onLonger(longerThan({ ...limitsOf({ ...settings, ...limits }), stoppedBy: 'time' })!),
      );
    default:
      return null;
  }
}

export function questionExports(
  priced: Priced | undefined,
  options: Raised & { model?: string },
): MenuItem[] {
  if (!hasQuestions(priced)) return [];
  const rules: MenuItem = ['The questions, and when to stop…', () => requestWrite('exportRules', options)];
  return [
    ['The questionnaire…', () => requestWrite('exportQuestionnaire', options)],
    ...(priced!.policies!.asNeeded.isByHand ? [rules] : []),
    ['Each row’s questions…', () => requestWrite('exportQuestions', options)],
  ];
}

interface ExportProps {
  verdict: VerifyResult;
  priced?: Priced;
  exact?: WaysOutResult;
  /** Those of the verdict, and of the other two. */
  limits: Raised;
  priceLimits: Raised;
}

/** The report holds whatever has finished. */
export function VerifierExport({ verdict, priced, exact, limits, priceLimits }: ExportProps): VNode {
  return (
    <ExportMenu
      blocks={() =>
        verifyDocument(verdict, priced && policiesDocument(priced, exact && describeWaysOut(exact)))
      }
      name="verify"
      options={limits}
      also={priced && [{ name: 'waysOut', options: priceLimits }]}
      seed={priced?.pricing.seed}
      items={questionExports(priced, priceLimits)}
    />
  );
}
