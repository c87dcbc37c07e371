import type { Cohort } from '../../cohort/cohort';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedValue, quotedValues, say } from '../../common/message';
import type { CriterionAudit } from '../../stats/rates/results';
import type { Comparison } from './options';
import type { AuditReading, GroupAudit } from './result';

type Options = Comparison & { floor: number; standard?: string };
type Read = (cohort: Cohort, options: Options) => GroupAudit[];

/** The cohort with one class against the rest, where a reading is of one. */
export function cohortOfReading(cohort: Cohort, reading: AuditReading): Cohort {
  const { classes } = cohort;
  if (!classes || reading.basis !== 'groups') return cohort;
  return { ...cohort, ...(reading.class === undefined ? classes.correctness!() : classes.of(reading.class)) };
}

/** The classes that a verdict is of. A low ratio of refusals harms nobody, so a ratio is of the wanted class alone. */
export const isJudged = ({ classes }: Cohort, reading: AuditReading): boolean =>
  reading.criterion !== 'impact-ratio' ||
  reading.basis !== 'groups' ||
  [undefined, reading.class].includes(classes?.wanted);

export const RATIO_CAVEATS = ['low-ratio', 'favourable-unconfirmed'];

/** Reads each class against the rest. They share the chance of an error (Bonferroni), and accuracy is over them all. */
export function byClass(cohort: Cohort, options: Options, read: Read): GroupAudit[] {
  const { classes } = cohort;
  if (!classes) return read(cohort, options);

  const { names, wanted, correctness } = classes;
  const isPlain = ({ criterion }: CriterionAudit): boolean =>
    criterion === 'accuracy-parity' || criterion === 'demographic-parity';
  const controls = options.criterion === 'accuracy-parity' ? cohort.controls : undefined;
  const overall =
    correctness &&
    read({ ...cohort, ...correctness(), controls }, { ...options, criterion: 'accuracy-parity' });
  if (overall && options.criterion === 'accuracy-parity')
    return overall.map((reading) => ({
      ...reading,
      classes: names,
      criteria: reading.criteria.filter(isPlain),
    }));

  const isOfOne =
    options.criterion === 'impact-ratio' && wanted !== undefined && options.standard !== 'll144';
  const judged = isOfOne ? [wanted] : names;
  const confidence = 1 - (1 - options.confidence) / judged.length;
  return judged.flatMap((name) =>
    read({ ...cohort, ...classes.of(name) }, { ...options, confidence }).map((reading, at) => ({
      ...reading,
      class: name,
      classes: names,
      confidence: options.confidence,
      criteria: reading.criteria.map((audit) =>
        overall && audit.criterion === 'accuracy-parity'
          ? (overall[at].criteria.find(({ criterion }) => criterion === audit.criterion) ?? audit)
          : audit,
      ),
      caveats: reading.caveats.filter(
        ({ code }) => !RATIO_CAVEATS.includes(code) || (wanted ?? name) === name,
      ),
    })),
  );
}

/** `what` begins a sentence that ends "one class". */
export function oneClassNeeded({ classes, decisions: [{ name }] }: Cohort, what: string): UserError {
  return new UserError(
    'several-classes',
    say`${what} one class, and ${quotedColumn(name)} has ${classes!.names.length}.`,
    say`Pick one of ${quotedValues(classes!.names)}${flagHint('positive')}.`,
    undefined,
    classes!.names.map((positive) => ({
      title: say`Set ${quotedValue(positive)} against the rest`,
      settings: { positive },
    })),
  );
}
