import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { describeAdjusted } from '../../src/analyses/audit/controls/describe-rates';
import { auditDocument } from '../../src/analyses/audit/describe';
import { describeAuditEvidence } from '../../src/analyses/audit/describe-evidence';
import { chosenAudit, ownVerdict } from '../../src/analyses/audit/reading';
import type { DecisionAudit, GroupAudit } from '../../src/analyses/audit/result';
import { answersTo } from '../../src/analyses/audit/verdict';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { editorText } from '../../src/common/message';
import { namesOf } from '../../src/common/words';
import type { TextFile } from '../../src/editor/panels/protocol';
import { toRecords } from '../../src/render/table';
import { VIEWS } from '../../src/roles/roles';
import { isTrainable } from '../../src/stats/rates/criteria';
import { LIMITS } from '../../src/table/limits';
import { bareName, MODEL_OUTPUT } from '../../src/table/names';
import { useGroupChoices } from '../columns/grouping';
import { ExportMenu, type MenuItem } from '../export-report';
import { requestWrite, send } from '../host';
import { isAsking } from '../question';
import { FreshnessContext, useSession } from '../state';
import { Button } from '../toolkit';
import { shrinkChange } from '../trainer/shrink';
import { useJob } from '../use-job';
import { type Standard, STANDARDS } from './filing-tab';

type Audit = DecisionAudit & GroupAudit;

interface Props {
  result: Audit;
  roles?: AuditRolesResult;
  options: { baseline?: TextFile };
  /** The tabs that are shown, and the one that is open. */
  tabs: string[];
  tab: string;
  openTab(id: string): void;
  openFiling(standard: Standard): void;
}

/** What can be done about the answer, the most useful first. */
export function NextSteps(props: Props): VNode {
  const { result, roles, tabs, tab, openTab } = props;
  const { settings, change } = useSession();
  const [choices, choose] = useGroupChoices(roles?.columns ?? [], result.overall.columns);
  const verdict = ownVerdict(result);
  const compared = result.groups.filter((group) => group.compared);
  const resolved = namesOf(compared.filter((group) => group.resolved));
  // One question at a time.
  const isAsked = isAsking(result.questions);
  const answers = isAsked ? [] : answersTo(result.overall);
  const alike = result.questions.find(({ about }) => about === 'controls')?.answers[0];
  const step = (applies: unknown, ...item: MenuItem): MenuItem[] => (applies ? [item] : []);
  // Training would start afresh, and leave the user's model behind.
  const isBeyondMending =
    roles?.prediction?.name === MODEL_OUTPUT && !(roles.prediction.isScore && roles.label);
  // Training and the search for subgroups know no controls.
  const isAdjusted = !!result.overall.controls;
  const hasGap = verdict !== 'within' && (!isAdjusted || chosenAudit(result).verdict !== 'within');
  const [where, shrink] = isAdjusted
    ? ['Where is the raw gap largest?', 'Shrink the raw gap']
    : ['Where is it largest?', 'Shrink it'];
  const steps = [
    ...answers.map((answer): MenuItem => [editorText(answer.title), () => change(answer.settings)]),
    ...step(
      resolved.length > 1 &&
        resolved.length < compared.length &&
        !result.overall.caveats.some(({ code }) => code === 'group-untold'),
      `Compare only the ${resolved.length} groups that are large enough`,
      () => choose({ compare: resolved }),
    ),
    ...step(
      verdict === 'inconclusive' && !result.overall.change && tabs.includes('plan'),
      'How many people would settle it?',
      () => openTab('plan'),
    ),
    ...step(alike && !isAsked, 'Compare people who are alike', () => change(alike!.settings)),
    ...step(roles?.hasOthers, where, () => openTab('where')),
    ...step(hasGap && isTrainable(result.criterion) && !isBeyondMending, shrink, () => {
      change(shrinkChange(result, roles, settings));
      send({ type: 'show', view: 'trainer', group: groupToTrain(result, roles) });
    }),
    ...step(choices.compare, 'Compare all groups', () => choose({ compare: null })),
  ];
  // A question, and a page to file, each have the blue button while they show.
  const hasBlue = !isAsked && tab !== 'filing';
  return (
    <div class="row">
      {steps.map(([title, run], at) => (
        <Button key={title} primary={at === 0 && hasBlue} onClick={run}>
          {title}
        </Button>
      ))}
      <Export {...props} />
    </div>
  );
}

/** What the notes under the answer offer. None is a next step. */
export function NoticeAnswers({ result }: { result: Pick<Audit, 'notices' | 'questions'> }): VNode | null {
  const { change } = useSession();
  const answers = result.notices.flatMap((notice) => notice.answers ?? []);
  if (answers.length === 0 || isAsking(result.questions)) return null;
  return (
    <p class="aside offer">
      {answers.map(({ title, settings }) => (
        <button class="link" onClick={() => change(settings)}>
          {editorText(title)}
        </button>
      ))}
    </p>
  );
}

/** Training takes the first protected column, unless it is told of another. */
function groupToTrain(result: Audit, roles?: AuditRolesResult): string | undefined {
  const [worst] = [result, ...result.otherReadings.toSorted((a, b) => b.gap.low - a.gap.low)].filter(
    ({ groups }) => groups.length <= LIMITS.trainedGroups,
  );
  return roles?.otherGroups.find((name) => namesOf(worst?.groupColumns).includes(bareName(name)));
}

/** The report holds what the tabs were asked for, as the command that it prints does. */
function Export({ result, options, tabs, openFiling }: Props): VNode {
  const { settings } = useSession();
  const views = VIEWS.filter(
    (view) => settings[view] !== undefined && !(view === 'against' && options.baseline),
  );
  // The audit itself has the amount.
  const needsMore = views.some((view) => view !== 'amount');
  const whole = useJob('auditView', needsMore ? { ...options, views } : undefined);
  const around = useContext(FreshnessContext);
  const isWaiting = needsMore && whole.state.type === 'running';
  const reported = (needsMore && whole.latest) || result;
  const rates = [...describeAdjusted(result), ...describeAuditEvidence(result)].filter(
    (block) => block.kind === 'table',
  );
  return (
    <FreshnessContext.Provider value={isWaiting ? 'updating' : around}>
      <ExportMenu
        blocks={() => auditDocument(reported)}
        name="audit"
        options={options}
        items={[
          ...(tabs.includes('filing') ? STANDARDS : []).map(([standard, title]): MenuItem => [
            `${title}…`,
            () => openFiling(standard),
          ]),
          ['This audit, to compare with later…', () => requestWrite('saveAudit', { result })],
          ...rates.map((table): MenuItem => [
            `${editorText(table.caption)}, as CSV…`,
            () => requestWrite('saveTable', { records: toRecords(table) }),
          ]),
        ]}
      />
    </FreshnessContext.Provider>
  );
}
