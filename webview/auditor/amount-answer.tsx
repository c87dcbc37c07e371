import type { VNode } from 'preact';
import { describeAmountAnswer, describeAmountEvidence } from '../../src/analyses/audit/amounts/describe';
import type { Amounts } from '../../src/analyses/audit/amounts/result';
import { auditDocument } from '../../src/analyses/audit/describe';
import type { AuditResult, NoDecisions } from '../../src/analyses/audit/result';
import { answersTo } from '../../src/analyses/audit/verdict';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { editorText } from '../../src/common/message';
import { questionBlocks } from '../../src/render/blocks';
import { Blocks } from '../blocks';
import { LabelWord } from '../column-roles';
import { ExportReport } from '../export-report';
import { isAsking, Offers } from '../question';
import { Word } from '../sentence';
import { useSession } from '../state';
import { Button, namedChoices } from '../toolkit';
import { Allowance } from './limits';
import { NoticeAnswers } from './next-steps';

/** An amount that nobody named is the table's outcome, and is changed as that. */
export function AmountWord({ roles: { columns, amount } }: { roles: AuditRolesResult }): VNode {
  const { settings, change } = useSession();
  if (settings.amount === undefined) return <LabelWord names={columns} inForce={amount} />;
  return (
    <Word<string | null>
      label="Amount"
      value={amount ?? null}
      choices={namedChoices(columns)}
      actions={[[() => change({ amount: null }), 'no amount']]}
      onChange={(chosen) => change({ amount: chosen })}
    />
  );
}

export function AmountAnswer({
  result,
  amounts,
}: {
  result: AuditResult & NoDecisions;
  amounts: Amounts;
}): VNode {
  const { change } = useSession();
  const { questions, decisions } = result;
  const audit = (prediction: string) => ({ title: `Audit ${prediction}`, settings: { prediction } });
  const steps = [
    ...answersTo(amounts.overall),
    ...questions.flatMap(({ about, answers }) => (about === 'controls' ? answers : [])),
    ...(decisions ? [audit(decisions.prediction)] : []),
  ];
  return (
    <>
      <Blocks of={[...questionBlocks(questions), ...describeAmountAnswer(amounts)]} limit={<Allowance />} />
      <div class="row">
        {(isAsking(questions) ? [] : steps).map(({ title, settings }, at) => (
          <Button key={editorText(title)} primary={at === 0} onClick={() => change(settings)}>
            {editorText(title)}
          </Button>
        ))}
        <ExportReport blocks={() => auditDocument(result)} name="audit" />
      </div>
      <Offers among={questions} />
      <NoticeAnswers result={result} />
      <Blocks of={describeAmountEvidence(amounts)} />
    </>
  );
}
