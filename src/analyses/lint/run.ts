import { cohortOf, rolesOf } from '../../cohort/read';
import { SETS_AS_PROOF } from '../../common/diagnostic-codes';
import { asking, type Place, type Question, toProblem, UserError } from '../../common/errors';
import { quotedColumns, resting, say } from '../../common/message';
import { optionsFrom } from '../../options/resolve';
import { Column } from '../../roles/column';
import { DeclaredRoles } from '../../roles/declared';
import { type Frame, HEADER, type TextRange } from '../../table/frame';
import { lookUpField } from '../../table/names';
import { type Context, type NoOptions, tableJob } from '../analysis';
import audit from '../audit';
import { amountFinding } from '../audit/amounts/finding';
import { findingOf } from '../audit/findings';
import type { Overall } from '../audit/result';
import { EXAMPLES } from '../examples';
import type { VerifyResult } from '../verify/result';
import { checkColumns } from './columns';
import { type Finding, FindingList, type Fix, lineStart } from './findings';
import { checkGroupColumns } from './groups';
import { checkRows } from './rows';
import { checkSpellings } from './spellings';
import { checkRaggedRows, checkSpaces } from './structure';

export interface LintParams {
  /** The verdict comes from a job of its own, so that it can be shown before the slower checks end. */
  verdict?: VerifyResult;
  /** Whether to audit groups although the file and its settings name none. */
  auditsGroups?: boolean;
}

export interface LintResult {
  findings: Finding<TextRange>[];
  /** Its verdict is the leading reading's own, which may be within and yet no pass. */
  audit?: Pick<Overall, 'verdict' | 'isPass' | 'ratio' | 'controls'> & {
    /** The column, where the verdict is of an amount. */
    amount?: string;
    figure: string;
    tolerance: number;
    /** The code of a caveat that fails it, whatever that verdict. */
    failure?: string;
    isOpen: boolean;
  };
}

/** These only mean that nobody has yet told us which columns to audit. */
const NOT_SET_UP = ['no-group', 'no-prediction'];

export const lint = tableJob(async (context: Context<NoOptions, LintParams>): Promise<LintResult> => {
  const findings = new FindingList();
  const audited = await checkTable(context, context.options, findings);
  return { findings: locate(context.frame, findings.all()), audit: audited };
});

/** What the audit found, or what stopped it. The editor's other checks are about the trade-off, or the file's tidiness. */
export async function auditFindings(context: Context): Promise<LintResult['findings']> {
  const findings = new FindingList();
  await checkGap(context, findings);
  return locate(context.frame, findings.all());
}

async function checkTable(
  context: Context,
  { verdict, auditsGroups }: LintParams,
  findings: FindingList,
  isWhole = true,
): Promise<LintResult['audit']> {
  const { frame, settings } = context;
  let audited: LintResult['audit'];
  try {
    const declared = new DeclaredRoles(context);
    await Column.load(context, declared.columns);
    checkSpaces(frame, findings);
    checkSpellings(frame, declared, findings);
    checkGroupColumns(frame, declared, findings);
    const wantsAudit =
      auditsGroups ||
      (settings.group ?? settings.protected ?? settings.amount) !== undefined ||
      declared.columns.some((column) => column.isPrivatized);
    // A verdict on part of the table would be one that the panel does not give.
    if (wantsAudit && isWhole) audited = await checkGap(context, findings);
    await checkDataset(context, verdict, wantsAudit, findings);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (error.code === 'ragged-row' && frame.text && isWhole) {
      const rest = checkRaggedRows(context, findings);
      if (rest) await checkTable({ ...context, frame: rest }, { auditsGroups }, findings, false);
    } else if (isWhole || error.place?.given) {
      // Any other lack in a part of the table, such as a second label, may be met by the rows left out.
      findings.addProblem(toProblem(error));
    }
  }
  return audited;
}

async function checkDataset(
  context: Context,
  verdict: VerifyResult | undefined,
  isForGroups: boolean,
  findings: FindingList,
): Promise<void> {
  const { frame, monitor } = context;
  try {
    const examples = (await cohortOf(context, EXAMPLES)).withFeatures();
    const roles = await rolesOf(context, EXAMPLES);
    if (verdict) checkVerdict(frame, examples.label.field, verdict, findings);
    for (const { code, message } of examples.notices) {
      if (code !== 'no-header') continue;
      const fix: Fix = { kind: 'settings', title: 'This file has no header row', change: { header: false } };
      findings.add(code, () => ({ message, at: frame.placeOf(HEADER), fixes: [fix] }));
    }
    for (const check of [checkColumns, checkRows]) {
      monitor({ stage: 'Checking the table' });
      check(frame, roles, examples, findings);
    }
  } catch (error) {
    // A file of groups and decisions alone is complete, though the verifier has nothing to work on.
    if (!(isForGroups && error instanceof UserError && ['no-features', 'no-label'].includes(error.code)))
      throw error;
  }
}

function checkVerdict(frame: Frame, label: number, result: VerifyResult, findings: FindingList): void {
  const messages = {
    'trade-off':
      'This table forces a trade-off: its best predictor cannot keep equal accuracy, need-to-know and equal privacy at once.',
    'no-trade-off':
      'This table forces no trade-off: its best predictor can keep equal accuracy, need-to-know and equal privacy at once.',
    undecided:
      'A quick search did not decide whether this table forces a trade-off. The panel searches for longer.',
  };
  addQuestions(frame, result.questions, findings);
  const isWithheld = result.verdict === 'no-trade-off' && !result.isPass;
  findings.add(isWithheld ? 'pass-withheld' : result.verdict, () => ({
    message: isWithheld
      ? 'There is no trade-off on the likeliest reading, but a question is open.'
      : messages[result.verdict],
    at: frame.placeOf(HEADER, label),
    related: proofsOf(frame, result),
  }));
}

/** The trade-off and the audit may ask the same. */
function addQuestions(frame: Frame, questions: Question[], findings: FindingList): void {
  for (const question of questions.filter(({ isOffer }) => !isOffer)) {
    const field = lookUpField(frame, question.column ?? question.candidates[0]);
    findings.addProblem({
      ...toProblem(asking(question)),
      place: frame.placeOf(HEADER, field < 0 ? undefined : field),
    });
  }
}

function proofsOf(frame: Frame, result: VerifyResult): Finding['related'] {
  if (result.privacy !== 'match') {
    return result.conflict
      .slice(0, 10)
      .map((line) => ({ message: 'One of the rows that share no cost and accuracy', at: { line } }));
  }
  const fieldOf = ([first]: string[]): number => frame.names.indexOf(first);
  if (result.verdict !== 'trade-off') {
    return result.witnesses.slice(0, 3).map(({ features, gamma }) => ({
      message: say`${quotedColumns(features)} gives everyone Φ = ${gamma}`,
      at: frame.placeOf(HEADER, fieldOf(features)),
    }));
  }
  return result.failures.slice(0, SETS_AS_PROOF).flatMap((failure) => {
    const rows = failure.clause === 1 ? [failure.lower, failure.higher] : [failure.at];
    const reason = failure.clause === 1 ? 'not everyone gets the same' : 'no more than with fewer features';
    return rows.map(({ line, phi }) => ({
      message: say`Φ = ${phi} under ${quotedColumns(failure.features)}: ${reason}`,
      at: { line, field: fieldOf(failure.features) },
    }));
  });
}

async function checkGap(context: Context, findings: FindingList): Promise<LintResult['audit']> {
  const { frame, settings } = context;
  try {
    const options = { ...optionsFrom(settings, audit.options), out: undefined, views: ['amount' as const] };
    // A limit that is given for this run decides what the verdict is of.
    const { maxIncrease } = context.given as { maxIncrease?: number };
    const lead = await audit.run({ ...context, options, given: { maxIncrease } });
    addQuestions(frame, lead.questions, findings);
    const isDecided = lead.basis !== 'no-decisions';
    const judged = isDecided ? lead : lead.amounts;
    if (!judged) return undefined;
    const { overall, tolerance } = judged;
    const { columns, caveats } = overall;
    const { verdict, standing, figure, restsOn, limit } = isDecided
      ? findingOf(lead)
      : amountFinding(lead.amounts!);
    const by = columns.length > 0 ? say` by ${quotedColumns(columns)}` : '';
    const at = frame.placeOf(HEADER, columns.length > 0 ? lookUpField(frame, columns[0]) : undefined);
    const message = say`${standing}${by}${resting(restsOn, `: ${figure}`, '')}. ${limit}`;
    const failure = verdict === 'exceeds' ? undefined : caveats.find(({ effect }) => effect === 'exceeds');
    if (verdict !== 'within' && !failure) findings.add(`gap-${verdict}`, () => ({ message, at }));
    for (const { effect, message } of caveats)
      if (effect === 'exceeds' || (effect === 'unsettled' && verdict !== 'exceeds'))
        findings.add(effect === 'exceeds' ? 'gap-exceeds' : 'pass-withheld', () => ({ message, at }));
    const isOpen = lead.questions.some(({ isOffer }) => !isOffer);
    return { ...overall, verdict, figure, tolerance, failure: failure?.code, isOpen };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const isReported =
      (error.code === 'outside-categories' || error.code === 'undeclared-epsilon') &&
      findings.has(error.code);
    if (!isReported && !NOT_SET_UP.includes(error.code)) findings.addProblem(toProblem(error));
    return undefined;
  }
}

function locate(frame: Frame, findings: Finding[]): Finding<TextRange>[] {
  // What is in a joined file is marked at the start of this one, and never edited.
  const rangeOf = (place: Place): TextRange =>
    place.part ? lineStart() : (frame.text?.rangeOf(place) ?? lineStart(place));
  return findings.map(({ at, related, ...rest }) => ({
    ...rest,
    ...(at.part && { fixes: rest.fixes?.filter(({ kind }) => kind !== 'edit') }),
    at: rangeOf(at),
    related: related?.map((other) => ({ message: other.message, at: rangeOf(other.at) })),
  }));
}
