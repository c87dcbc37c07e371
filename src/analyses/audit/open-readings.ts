// A pass holds under every reading that is still open, or it is no pass.
import type { Cohort } from '../../cohort/cohort';
import { tally } from '../../cohort/totals/tally';
import { asking, type Question, unlessRefused } from '../../common/errors';
import { flagHint, quotedColumns, say } from '../../common/message';
import type { Monitor } from '../../common/progress';
import { distinctWords } from '../../roles/outcome-values';
import { auditCriterion } from '../../stats/rates/audit';
import { type Criterion, needsLabel } from '../../stats/rates/criteria';
import { auditRatio } from '../../stats/rates/ratio';
import { RATIO_CAVEATS } from './classes';
import { compareGroups } from './compare';
import type { Comparison } from './options';
import { combineReadings, readingsOf, type Refiner, severityOf } from './overall';
import { adjustedOf, judgedBy } from './reading';
import type { AuditReading, Caveat, Overall } from './result';

/** `judge` gives readings the verdict of their change from another model, which any reading of the table has. */
type Options = Comparison & {
  floor: number;
  adjusters?: Refiner[];
  judge?(cohort: Cohort, readings: AuditReading[]): AuditReading[];
};

export interface Doubts {
  caveats: Caveat[];
  questions: Question[];
}

/** The questions that an audit by these readings depends on, and its offers. */
export function questionsOf(cohort: Cohort, readings: AuditReading[], { caveats }: Overall): Question[] {
  const [withLabel, without] = [true, false].map((needs) =>
    readings.filter(({ criterion }) => needsLabel(criterion) === needs),
  );
  const worstOf = (some: AuditReading[]): number => Math.max(...some.map(severityOf));
  const dependsOn = ({ about, candidates, isOffer }: Question): boolean => {
    if (about === 'favourable')
      return (
        readings.every(({ verdict }) => verdict === 'within') &&
        caveats.some(({ code, effect }) => RATIO_CAVEATS.includes(code) && effect !== 'none')
      );
    // A label that may be none has been tried both ways.
    const isTried = about === 'label' && cohort.label?.basis === 'open' && candidates.length === 1;
    return isTried ? worstOf(withLabel) !== worstOf(without) : !isOffer;
  };
  return cohort.questions
    .filter(({ about }) => about !== 'label' || !cohort.label || withLabel.length > 0)
    .map((question) => ({ ...question, isOffer: dependsOn(question) ? undefined : true }));
}

/** For an audit that would otherwise pass. */
export function doubtsOf(
  cohort: Cohort,
  readings: AuditReading[],
  open: Question[],
  options: Options,
  monitor: Monitor,
): Promise<Doubts> {
  return doubtsUnder(cohort, open, {
    subject: 'Decisions',
    isPass: (other) => {
      const own = readingsOf(other, options, monitor, options.adjusters);
      return combineReadings(options.judge?.(other, own) ?? own, other).overall.isPass;
    },
    differing: () =>
      readings.some((reading) => judgedBy(reading).change)
        ? []
        : differingColumns(cohort, readings, options, monitor),
  });
}

/** How decisions, or amounts, are judged. */
interface Judging {
  /** It begins a sentence. */
  subject: string;
  isPass(other: Cohort): boolean;
  /** The columns that are not audited and by which there is a clear gap. */
  differing(): string[];
}

export async function doubtsUnder(cohort: Cohort, open: Question[], judging: Judging): Promise<Doubts> {
  for (const question of open.filter(({ isOffer }) => !isOffer)) {
    if (await holdsUnder(question, cohort, judging)) continue;
    const message = 'Another answer to the question may give another result.';
    return { caveats: [{ code: 'question-open', effect: 'unsettled', message }], questions: [] };
  }

  const differing = judging.differing();
  if (differing.length === 0) return { caveats: [], questions: [] };
  const [names, many] = [quotedColumns(differing), differing.length > 1];
  return {
    caveats: [
      {
        code: 'gap-by-other-column',
        effect: 'unsettled',
        message: say`There is a clear gap by ${names}, and you have not said which columns are protected${flagHint('protected')}.`,
      },
    ],
    questions: [
      cohort.askAbout!(
        differing,
        say`${judging.subject} differ by ${names}. ${many ? 'Is any of them' : 'Is it'} protected?`,
      ),
    ],
  };
}

/** Any column could hold the decisions, so no list of candidates rules out a gap. */
async function holdsUnder(
  { about, candidates, answers }: Question,
  cohort: Cohort,
  { isPass }: Judging,
): Promise<boolean> {
  if (about === 'prediction' || (about === 'label' && !cohort.label)) return false;
  // The first label, and none, are among the readings already.
  for (const { settings } of about === 'label' ? answers.slice(1, candidates.length) : answers) {
    if (!(await unlessRefused(async () => isPass(await cohort.under(settings))))) return false;
  }
  return true;
}

/** The columns that are not audited and by which there is a clear gap, the widest first. It is adjusted as the audit's is. */
function differingColumns(
  cohort: Cohort,
  readings: AuditReading[],
  options: Options,
  monitor: Monitor,
): string[] {
  const adjuster = readings.some(adjustedOf) ? options.adjusters?.[0] : undefined;
  const criteria = [...new Set(readings.map(({ criterion }) => criterion))];
  const { classes, unaudited } = cohort;
  const least = new Map<string, number>();
  const groupings = unaudited.map(({ column, groups }) => ({ column, groups: groups() }));
  for (const name of classes?.names ?? [undefined]) {
    const own = name === undefined ? cohort : { ...cohort, ...classes!.of(name) };
    for (const { column, groups } of groupings) {
      monitor({ stage: 'Looking at the other columns' });
      const counted = groups && tally(own, groups);
      for (const criterion of counted ? criteria : []) {
        const alike = unlessRefused(() =>
          adjuster?.(own)(compareGroups(own, groups!, { ...options, criterion }, monitor), groups!),
        );
        const { verdict, gap } = alike?.adjusted?.pair ? alike : auditCriterion(counted!, criterion, options);
        const isClear =
          criterion === 'impact-ratio'
            ? auditRatio(counted!, { ...options, reference: 0 }).verdict === 'exceeds'
            : verdict === 'exceeds';
        if (isClear) least.set(column, Math.max(gap.low, least.get(column) ?? 0));
      }
    }
  }
  return [...least.keys()].sort((a, b) => least.get(b)! - least.get(a)!);
}

/** A ratio means nothing until it is known which decision people want. Local Law 144 has tables for every class. */
export function requireSettled(
  cohort: Cohort,
  { criterion, standard }: { criterion?: Criterion; standard?: string },
): void {
  if (criterion !== 'impact-ratio' && !standard) return;
  const hasClasses =
    distinctWords(cohort.decisions[0].values?.column.values.filter(Boolean) ?? []).length > 2;
  const isNeeded = ({ about }: Question): boolean =>
    about === 'prediction' ||
    (about === 'label' && !cohort.label) ||
    (about === 'favourable' && !(standard === 'll144' && hasClasses));
  const question = cohort.questions.find(isNeeded);
  if (question) throw asking({ ...question, isOffer: undefined });
}
