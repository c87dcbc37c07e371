import type { Given } from '../options/option';
import { COMMANDS, type Entry } from './commands';

/** Every job: the commands, their parts, and what the editor's controls show. */
const JOBS = {
  ...COMMANDS,
  // These commands have another result where they are given a model, so each is two jobs.
  minimize: { load: async () => (await import('../analyses/minimize')).byTrees },
  modelNeeds: { load: async () => (await import('../analyses/minimize')).forModel },
  writeNeeded: { load: async () => (await import('../analyses/minimize')).forModel, writes: true },
  waysOut: { load: async () => (await import('../analyses/ways-out')).forLabel },
  modelWaysOut: { load: async () => (await import('../analyses/ways-out')).forModel },
  exactWaysOut: { load: async () => (await import('../analyses/ways-out')).exact },
  policies: { load: async () => (await import('../analyses/ways-out')).policies },
  questionnaire: { load: async () => (await import('../analyses/ways-out')).questionnaire },
  exportQuestionnaire: {
    load: async () => (await import('../analyses/ways-out')).exportQuestionnaire,
    writes: true,
  },
  exportRules: { load: async () => (await import('../analyses/ways-out')).exportRules, writes: true },
  exportQuestions: { load: async () => (await import('../analyses/ways-out')).exportQuestions, writes: true },
  writeMinimized: {
    load: async () => (await import('../analyses/minimize/write')).writeMinimized,
    writes: true,
  },
  phiRows: { load: async () => (await import('../analyses/phi/pages')).phiRows, isQuick: true },
  phiCells: { load: async () => (await import('../analyses/phi/pages')).phiCells, isQuick: true },
  exportPhi: { load: async () => (await import('../analyses/phi/pages')).exportPhi, writes: true },
  exportCells: { load: async () => (await import('../analyses/phi/pages')).exportCells, writes: true },
  /** A view can take long, so it does not hold up the audit's own worker. */
  auditView: { load: async () => (await import('../analyses/audit')).default },
  planFromShares: { load: async () => (await import('../analyses/plan')).fromShares, isQuick: true },
  writeForm: { load: async () => (await import('../analyses/plan')).fromShares, writes: true },
  exposure: { load: async () => (await import('../analyses/privatize/exposure')).exposure },
  sameCategory: {
    load: async () => (await import('../analyses/privatize/exposure')).sameCategory,
    isQuick: true,
  },
  candidates: { load: async () => (await import('../analyses/learn')).candidates },
  checkModel: { load: async () => (await import('../analyses/predict')).checkModel },
  lint: { load: async () => (await import('../analyses/lint/run')).lint },
  hover: { load: async () => (await import('../analyses/lint/hover')).hover },
  header: { load: async () => (await import('../analyses/columns/features')).headerSummary, isQuick: true },
  outlines: { load: async () => (await import('./outlines')).outlines, isQuick: true, opensItself: true },
  modelOutline: {
    load: async () => (await import('./model-outline')).modelOutline,
    isQuick: true,
    opensItself: true,
  },
  features: {
    load: async () => (await import('../analyses/columns/features')).columnSummaries,
    isQuick: true,
  },
  auditRoles: { load: async () => (await import('../analyses/columns/roles')).auditRoles, isQuick: true },
  overview: { load: async () => (await import('../analyses/columns/overview')).overview, isQuick: true },
  columnValues: {
    load: async () => (await import('../analyses/columns/values')).columnValues,
    isQuick: true,
  },
  factSubjects: { load: async () => (await import('../analyses/columns/roles')).factSubjects, isQuick: true },
  saveReport: { load: async () => (await import('./saving')).saveReport, writes: true },
  auditSection: { load: async () => (await import('./summary-report')).sectionJob('audit') },
  verifySection: { load: async () => (await import('./summary-report')).sectionJob('verify') },
  saveSummary: { load: async () => (await import('./summary-report')).saveSummary, writes: true },
  saveAudit: { load: async () => (await import('./saving')).saveAudit, writes: true },
  saveModel: { load: async () => (await import('./saving')).saveModel, writes: true },
  saveTable: { load: async () => (await import('./saving')).saveTable, writes: true },
} satisfies Record<string, Entry>;

type Jobs = typeof JOBS;
export type JobName = keyof Jobs;
export type WriteJob = { [Name in JobName]: Jobs[Name] extends { writes: true } ? Name : never }[JobName];

type Loaded<Name extends JobName> = Awaited<ReturnType<Jobs[Name]['load']>>;
export type JobOptions<Name extends JobName> = Loaded<Name>['options'];
/** Its options, which are laid over the settings file as flags are, and what else it takes. */
export type JobParams<Name extends JobName> = Given<JobOptions<Name>> &
  Omit<Parameters<Loaded<Name>['run']>[0]['options'], keyof JobOptions<Name>>;
export type JobResult<Name extends JobName> = Awaited<ReturnType<Loaded<Name>['run']>>;

export const entryOf = (name: JobName): Entry => JOBS[name];
