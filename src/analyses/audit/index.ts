import { type Cohort, readCohort } from '../../cohort/cohort';
import { isSensitiveName } from '../../cohort/guesses';
import { spreadFields } from '../../cohort/spread-fields';
import { namesOf } from '../../common/names-of';
import { bareName } from '../../data/names';
import { applyChange } from '../../settings/changes';
import { flags, STRATA_FLAGS } from '../../settings/flags';
import { CONDITIONS, FILE, NEW_FILE } from '../../settings/kinds';
import { option } from '../../settings/option';
import { firstReports } from '../../stats/channels/reports';
import { type Criterion, needsLabel } from '../../stats/rates/criteria';
import { analysis, type Context } from '../analysis';
import { tableCaveats } from './caveats';
import { compareGroups } from './compare';
import { auditDocument } from './describe';
import { rejectIdleOptions } from './idle-options';
import { boundGap, type KnownSharesResult } from './known-shares';
import { COMPARISON, type Comparison } from './options';
import { overallOf, type Readings } from './overall';
import type { GroupAudit } from './reading';
import type { Filing, StandardAudit } from './standards';

export const OPTIONS = {
  ...COMPARISON,
  where: option(CONDITIONS, '<column=value>', 'audit only the people who meet these conditions'),
  model: option(FILE, '<file>', 'audit a model written by learn, in place of a prediction column', {
    conflicts: ['prediction', 'threshold', 'below', 'predicted'],
  }),
  ...flags('reference', 'positiveShares', 'negativeShares'),
  ...STRATA_FLAGS,
  ...flags('floor', 'standard', 'excludeSmall', 'justification', 'auditor', 'auditDate', 'dataSource'),
  out: option(NEW_FILE, '<file>', 'with --standard: also write the tables as CSV'),
  baseline: option(FILE, '<file>', 'judge the change since this earlier audit, saved with --json'),
  ...flags('maxIncrease'),
};

export type AuditContext = Context<typeof OPTIONS>;

export type AuditResult = (GroupAudit | KnownSharesResult) &
  Readings &
  Partial<Filing> & {
    /** False where the label is only a guess, so that selection rates are compared too. */
    isLabelConfirmed: boolean;
    /** Columns, such as age, that were not audited and might be. */
    offered: string[];
  };

export default analysis({
  summary: 'compare a model’s rates across groups that may be privatized or only partly reported',
  options: OPTIONS,
  run: auditAndWrite,
  describe: auditDocument,
  gate: ({ overall: { verdict } }) =>
    (({ within: 'passed', exceeds: 'failed', inconclusive: 'unsettled' }) as const)[verdict],
  toLint: () => ({ auditsGroups: true }),
});

async function auditAndWrite(context: AuditContext): Promise<AuditResult> {
  rejectIdleOptions(context);
  const { out } = context.settings;
  const result = await audit(context);
  if (out === undefined) return result;
  const { filingRecords } = await import('./standards/records');
  const written = await context.files.writeTable(out, filingRecords(result as Filing));
  return { ...result, notices: [...result.notices, ...written] };
}

export async function audit(context: AuditContext): Promise<AuditResult> {
  if (!context.settings.standard) return auditCohort(context, await readAudited(context));
  const standard = await (await import('./standards')).readStandard(context, readAudited);
  return auditCohort(standard.context, standard.cohort, standard);
}

export async function readAudited(context: AuditContext): Promise<Cohort> {
  const { settings, files } = context;
  const cohort = await (settings.model === undefined
    ? readCohort(context)
    : (await import('./model')).readModelCohort(context, files.read(settings.model)));
  return settings.where
    ? (await import('../../cohort/where')).restricted(context, cohort, settings.where)
    : cohort;
}

export async function auditCohort(
  context: AuditContext,
  cohort: Cohort,
  standard?: StandardAudit,
): Promise<AuditResult> {
  const { frame, settings, monitor, files } = context;
  const { label, groupings } = cohort;
  const isLabelConfirmed = label?.isConfirmed ?? true;
  // The groups to compare, and the reference, are those of the first column.
  const others = applyChange(settings, { compare: null, reference: null }) as Comparison;
  const withStrata =
    settings.by === undefined
      ? undefined
      : await (await import('./strata')).stratifier(context, settings.by, cohort);
  const read = (criterion?: Criterion): (GroupAudit | KnownSharesResult)[] =>
    groupings.flatMap((grouping, at): (GroupAudit | KnownSharesResult)[] => {
      const chosen = { ...(at === 0 ? settings : others), ...standard?.choices[at], criterion };
      if (grouping.kind === 'shares') return [boundGap(cohort, grouping, chosen)];
      const isEmpty =
        at > 0 && firstReports(grouping.reports).every((report) => report === grouping.names.length);
      if (isEmpty) return [];
      const reading = compareGroups(cohort, grouping, chosen, monitor);
      return [withStrata?.(reading, grouping) ?? reading];
    });
  const asked = read(settings.criterion);
  const restsOnGuess = !isLabelConfirmed && needsLabel(asked[0].criterion);
  const all = restsOnGuess && asked[0].basis === 'groups' ? [...asked, ...read('demographic-parity')] : asked;
  const readings =
    settings.baseline === undefined
      ? all
      : (await import('./baseline')).withChanges(all, settings.baseline, settings.maxIncrease, files);
  const overall = overallOf(
    readings,
    (at) => restsOnGuess && at < asked.length,
    tableCaveats(cohort, settings, restsOnGuess),
  );
  const audited = groupings.flatMap((grouping) =>
    grouping.kind === 'reported' ? namesOf(grouping.columns) : [],
  );
  const offered = frame.names.filter(
    (name) =>
      settings.group === undefined &&
      !spreadFields(frame, settings).length &&
      isSensitiveName(name) &&
      !audited.includes(bareName(name)),
  );
  return {
    ...readings[0],
    overall,
    otherReadings: readings.slice(1) as GroupAudit[],
    isLabelConfirmed,
    offered,
    ...standard?.filingOf(readings as GroupAudit[]),
  };
}
