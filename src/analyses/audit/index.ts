import type { Cohort } from '../../cohort/cohort';
import { UserError } from '../../common/errors';
import { flagHint, optionName, say } from '../../common/message';
import { CHANNEL } from '../../options/declaration';
import { flags, STRATA_FLAGS } from '../../options/flags';
import { doesNothing, ignoredIf } from '../../options/ignored';
import { CONDITIONS, FILE, NEW_FILE } from '../../options/kinds';
import { option } from '../../options/option';
import { SETTINGS } from '../../options/settings';
import { usesKnownShares } from '../../roles/groups';
import { questionAbout } from '../../roles/questions';
import { type AuditView, VIEWS } from '../../roles/roles';
import { analysis, type Chosen, command, type Host } from '../analysis';
import { oneClassNeeded } from './classes';
import { auditDocument } from './describe';
import { auditHeadline } from './headline';
import { doubtsOf, questionsOf, requireSettled } from './open-readings';
import { COMPARISON, decisionNeeds } from './options';
import { combineReadings, readingsOf } from './overall';
import type { AuditReading, AuditResult, Caveat, DecisionAudit, GroupAudit } from './result';
import { areUnevenlyDecided, undecidedCaveats } from './undecided';

export const OPTIONS = {
  ...COMPARISON,
  where: option(CONDITIONS, '<column=value>', 'audit only the people who meet these conditions', {
    heading: 'comparisons',
  }),
  ...flags('reference', 'positiveShares', 'negativeShares'),
  ...flags('controls'),
  keep: {
    ...SETTINGS.keep,
    heading: 'columns' as const,
    help: 'controls that are known beforehand, though they all but copy the outcome',
  },
  ...STRATA_FLAGS,
  ...flags('floor', 'standard', 'excludeSmall', 'justification'),
  ...flags('auditor', 'auditDate', 'distributionDate', 'dataSource'),
  out: option(NEW_FILE, '<file>', 'with --standard: also write the tables as CSV', {
    needs: 'standard',
    heading: 'filing',
  }),
  baseline: option(FILE, '<file>', 'judge the change since this earlier audit, saved with --json', {
    heading: 'comparisons',
  }),
  ...flags('maxIncrease', ...VIEWS, 'againstThreshold'),
};

/** A tab asks for its own view alone, so that it neither waits for the others nor fails with them. */
export type AuditChoices = Chosen<typeof OPTIONS> & { views?: AuditView[] };

export default command(analysis({ options: OPTIONS, needs, run: audit }), {
  summary: 'compare a model’s rates across groups that may be privatized or only partly reported',
  examples: [
    ['How large is the gap between groups? The columns’ roles are guessed', 'audit loan-decisions.csv'],
    [
      'Name them, and compare people who applied for the same opening',
      'audit hiring.csv --group sex --prediction selected --controls opening',
    ],
  ],
  mainFlags: [
    'label',
    'prediction',
    'threshold',
    'model',
    'protected',
    'group',
    'epsilon',
    'criterion',
    'tolerance',
    'controls',
  ],
  ignores: ({ chosen }) => [
    ...ignoredIf(!chosen.controls?.length, ['keep'], 'with no controls'),
    ...ignoredIf(
      !usesKnownShares(chosen),
      ['shares', 'positiveShares', 'negativeShares'],
      'where the groups’ columns are named, here or in the settings',
    ),
    ...ignoredIf(
      usesKnownShares(chosen),
      [...Object.keys(CHANNEL), 'didNotSay', 'reference', 'floor'],
      'where only the groups’ shares are known',
    ),
    ...ignoredIf(
      chosen.standard,
      ['compare'],
      say`with ${optionName('standard')}, whose tables have every category`,
    ),
  ],
  writesValues: ({ out }) => out !== undefined,
  describe: auditDocument,
  gate: ({ verdict }) =>
    (({ within: 'passed', exceeds: 'failed', inconclusive: 'unsettled' }) as const)[verdict],
  headline: auditHeadline,
  toLint: () => ({ auditsGroups: true }),
});

/** A limit in the settings file is for a baseline. It makes no gate of a look at another model. */
const isPairedGate = ({ against, baseline }: AuditChoices, { given }: Host<typeof OPTIONS>): boolean =>
  against !== undefined && baseline === undefined && given.maxIncrease !== undefined;

async function needs(options: AuditChoices, host: Host<typeof OPTIONS>): ReturnType<typeof decisionNeeds> {
  const { files, given } = host;
  const { standard, where, model, baseline, prediction } = options;
  // The roles can find an amount that nobody named.
  const views = (options.views ?? VIEWS).filter((view) => options[view] !== undefined || view === 'amount');
  const isOfRatios = standard !== undefined || options.criterion === 'impact-ratio';
  if (isPairedGate(options, host)) {
    if (options.controls?.length && !isOfRatios)
      throw new UserError(
        'bad-flag',
        'Two models are compared by their raw gaps, so that change cannot be the verdict among people who are alike.',
        say`Leave out the controls${flagHint('controls', '""')}, or save one model’s audit as the baseline${flagHint('baseline')}.`,
      );
    if (standard) throw doesNothing('maxIncrease', 'in a filing, which is of one model');
    if (!views.includes('against')) views.push('against');
  }
  if (views.includes('against') && baseline !== undefined)
    throw new UserError(
      'bad-flag',
      'An audit gives one change: from another model, or since a baseline.',
      'Ask for each in turn.',
    );
  // Strata and controls that were saved for another look at the table must not turn up in a filing.
  const filing = standard && {
    by: given.by ?? null,
    amount: given.amount ?? null,
    prediction: model !== undefined ? null : (prediction ?? (standard === 'll144' ? given.score : null)),
  };
  const change = isOfRatios ? { controls: given.controls ?? null, ...filing } : undefined;
  const decisions = await decisionNeeds(model, files);
  const probabilities = options.groupProbabilities ?? decisions.model?.groups.groupProbabilities;
  if (given.trueGroup !== undefined && !probabilities)
    throw doesNothing('trueGroup', 'where the model’s groups are not probabilities');
  const isGroupSaved = standard && given.group === undefined;
  return { ...decisions, strata: true, controls: true, views, where, standard, isGroupSaved, change };
}

async function audit(
  cohort: Cohort,
  options: AuditChoices,
  host: Host<typeof OPTIONS>,
): Promise<AuditResult> {
  const { monitor } = host;
  const { score, amount, against } = cohort.having;
  if (against && cohort.classes) throw oneClassNeeded(cohort, 'Two models are compared on');
  const decide = async (beside?: Caveat[]): Promise<DecisionAudit | undefined> =>
    cohort.decisions.length > 0 ? auditDecisions(cohort, options, host, beside) : undefined;
  const isOfChange = options.baseline !== undefined || isPairedGate(options, host);
  const { decided, amounts, leading } = amount
    ? await (
        await import('./amounts/beside')
      ).withAmounts(cohort, { ...options, isOfChange }, monitor, decide)
    : { decided: await decide() };
  const lead = decided?.basis === 'groups' ? decided : undefined;
  const scores = score && (await import('./scores')).auditScores(score, options, monitor, lead);
  const change =
    against &&
    !lead?.change &&
    (await import('./against')).compareModels(against, decided!, options, monitor);
  const views = { ...(scores && { scores }), ...(amounts && { amounts }), ...(change && { change }) };
  // The decisions' own figures keep their keys.
  if (leading) return { ...(decided as object), ...leading, ...views };
  if (decided) return { ...decided, ...views };
  return {
    basis: 'no-decisions',
    verdict: 'inconclusive',
    gap: null,
    ...views,
    questions: cohort.questions,
    notices: scores!.notices,
  };
}

async function auditDecisions(
  read: Cohort,
  asked: AuditChoices,
  host: Host<typeof OPTIONS>,
  beside: Caveat[] = [],
): Promise<DecisionAudit> {
  const { monitor, files } = host;
  const standards = asked.standard && (await import('./standards'));
  const cohort = standards ? standards.forStandard(read, asked) : read;
  // Controls say who is alike, so no label does unless a criterion asks for it.
  const usual = standards ? 'impact-ratio' : cohort.controls && 'demographic-parity';
  const options = { ...asked, criterion: asked.criterion ?? usual } as AuditChoices;
  requireSettled(cohort, options);
  const { strata } = cohort;
  const stratifying = strata && (await import('./strata'));
  const adjusters = cohort.controls ? [(await import('./controls')).adjuster(options, monitor)] : [];
  const audited = readingsOf(cohort, options, monitor, [
    ...adjusters,
    ...(stratifying ? [(own: Cohort) => stratifying.stratifier(own, strata, monitor)] : []),
  ]);
  const standing =
    standards && asked.standard === 'eeoc'
      ? standards.withComplementarySuppression(audited as GroupAudit[], cohort)
      : audited;
  const paired = isPairedGate(options, host) ? await import('./against/gate') : undefined;
  const judge = (own: Cohort, all: AuditReading[]): AuditReading[] =>
    paired?.withPairedChanges(own, all, options, monitor) ?? all;
  const readings =
    options.baseline === undefined
      ? judge(cohort, standing)
      : (await import('./baseline')).withChanges(
          standing,
          options.baseline,
          options.maxIncrease,
          files,
          areUnevenlyDecided(cohort, options),
        );
  const first = combineReadings(readings, cohort, beside).overall;
  const open = questionsOf(cohort, readings, first);
  const doubts = first.isPass
    ? await doubtsOf(cohort, readings, open, { ...options, judge, adjusters }, monitor)
    : undefined;
  const undecided = first.isPass
    ? undecidedCaveats(cohort, standing, options, (other) =>
        readingsOf(standards ? standards.forStandard(other, asked) : other, options, monitor, adjusters),
      )
    : [];
  const { lead, overall, otherReadings } = combineReadings(readings, cohort, [
    ...undecided,
    ...(doubts?.caveats ?? []),
    ...beside,
  ]);
  // Controls change no ratio, and with a label the errors already compare like with like.
  const isUnexplained =
    !cohort.label &&
    lead.basis === 'groups' &&
    lead.criterion === 'demographic-parity' &&
    !overall.change &&
    lead.verdict !== 'within' &&
    lead.gap.low > 0;
  const offers =
    isUnexplained && cohort.possibleControls?.length
      ? (await import('./controls/offer')).controlsOffer(cohort, monitor)
      : [];
  const filing = standards?.filingOf(read, readings as GroupAudit[], options);
  const written =
    filing && options.out !== undefined
      ? await files.writeTable(options.out, standards!.filingRecords(filing, options.includeRows))
      : [];
  return {
    ...lead,
    verdict: overall.verdict,
    notices: [...lead.notices, ...written],
    overall,
    otherReadings,
    isLabelConfirmed: !cohort.label || !questionAbout(cohort, 'label'),
    questions: [...(doubts?.questions ?? []), ...open, ...offers],
    offered: cohort.questions.flatMap(({ about, candidates }) => (about === 'protected' ? candidates : [])),
    ...filing,
  };
}
