import { publicForm } from '../common/map-messages';
import '../index';
import type { Context, Written } from '../analyses/analysis';
import { LEARNING } from '../analyses/learn/options';
import type { Monitor } from '../common/progress';
import type { Block } from '../render/blocks';
import type { Given, Options } from '../settings/option';
import { contextOf, type TableHandle } from './context';
import type { ReportAbout } from './report';

const job = <Run, Own extends Options = Record<never, never>>(run: Run, options = {} as Own) => ({
  run,
  options,
});

/** What the editor can ask of a worker: whole analyses, their parts, and what its controls show. */
const JOBS = {
  verify: () => import('../analyses/verify').then((m) => job(m.verifyTable, m.OPTIONS)),
  check: () => import('../analyses/check').then((m) => job(m.check, m.OPTIONS)),
  waysOut: () => import('../analyses/ways-out').then((m) => job(m.waysOut, m.OPTIONS)),
  policies: () => import('../analyses/ways-out/policies').then((m) => job(m.policies, m.POLICY_OPTIONS)),
  exportRules: () =>
    import('../analyses/ways-out/export-as-needed').then((m) => job(m.exportRules, m.POLICY_OPTIONS)),
  exportQuestions: () =>
    import('../analyses/ways-out/export-as-needed').then((m) => job(m.exportQuestions, m.POLICY_OPTIONS)),
  minimize: () => import('../analyses/minimize').then((m) => m.default),
  writeMinimized: () => import('../analyses/minimize/write').then((m) => job(m.writeMinimized)),
  phiRows: () => import('../analyses/phi/pages').then((m) => job(m.phiRows)),
  phiCells: () => import('../analyses/phi/pages').then((m) => job(m.phiCells)),
  exportPhi: () => import('../analyses/phi/pages').then((m) => job(m.exportPhi)),
  exportCells: () => import('../analyses/phi/pages').then((m) => job(m.exportCells)),
  audit: () => import('../analyses/audit').then((m) => m.default),
  estimate: () => import('../analyses/estimate').then((m) => m.default),
  auditView: () => import('../analyses/audit/with-views').then((m) => job(m.oneView, m.OPTIONS)),
  explain: () => import('../analyses/explain').then((m) => m.default),
  planFromTable: () => import('../analyses/plan').then((m) => m.default),
  planFromShares: () => import('../analyses/plan').then((m) => job(m.default.runWithoutTable!, m.OPTIONS)),
  exposure: () => import('../analyses/privatize/exposure').then((m) => job(m.exposure)),
  sameCategory: () => import('../analyses/privatize/exposure').then((m) => job(m.sameCategory)),
  privatize: () => import('../analyses/privatize').then((m) => m.default),
  learn: () => import('../analyses/learn/train').then((m) => job(m.learn, LEARNING)),
  saveModel: () => import('../analyses/learn/model-file').then((m) => job(m.saveModel)),
  checkModel: () => import('../analyses/predict').then((m) => job(m.checkModel)),
  predict: () => import('../analyses/predict').then((m) => m.default),
  sweep: () => import('../analyses/sweep').then((m) => m.default),
  sql: () => import('../analyses/sql').then((m) => m.default),
  lint: () => import('../analyses/lint/run').then((m) => job(m.lint)),
  hover: () => import('../analyses/lint/hover').then((m) => job(m.hover)),
  header: () => import('../analyses/columns/header').then((m) => job(m.header)),
  columns: () => import('../analyses/columns/features').then((m) => job(m.columns)),
  auditRoles: () => import('../analyses/columns/roles').then((m) => job(m.auditRoles)),
  saveReport: async () => job(saveReport),
  saveAudit: async () => job(saveAudit),
  saveTable: async () => job(saveTable),
};

async function saveReport(
  context: Context,
  { blocks, ...about }: Omit<ReportAbout, 'saved'> & { blocks: Block[] },
): Promise<Written> {
  return (await import('./report')).writeReport(context, blocks, { ...about, saved: context.settings });
}

async function saveAudit(
  { files }: Context,
  { result, out }: { result: object; out: string },
): Promise<Written> {
  await files.writeText(out, `${JSON.stringify(publicForm(result), null, 2)}\n`);
  return { out, notices: [] };
}

async function saveTable(
  { files }: Context,
  { records, out }: { records: string[][]; out: string },
): Promise<Written> {
  return { out, notices: await files.writeTable(out, records) };
}

export type JobName = keyof typeof JOBS;
type Job<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
type Extras<Arguments extends unknown[]> = Arguments['length'] extends 1
  ? unknown
  : NonNullable<Arguments[1]>;
/** Its options, which are laid over the settings file as flags are, and what else its function takes. */
export type JobParams<Name extends JobName> = Given<Job<Name>['options']> &
  Extras<Parameters<Job<Name>['run']>>;
export type JobResult<Name extends JobName> = Awaited<ReturnType<Job<Name>['run']>>;

export async function runJob(
  name: JobName,
  handle: TableHandle,
  params: object,
  monitor: Monitor,
): Promise<unknown> {
  const { run, options } = (await JOBS[name]()) as {
    run(context: Context, params: object): unknown;
    options: Options;
  };
  const given = Object.fromEntries(Object.entries(params).filter(([key]) => key in options));
  return run(await contextOf(handle, options, given, monitor), params);
}
