import type { CohortNeeds } from '../../cohort/cohort';
import { findGroup } from '../../cohort/groups/crossing';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import { CRITERION_FLAGS, flags, GROUP_FLAGS, MODEL_FLAGS, PREDICTION_FLAGS } from '../../options/flags';
import type { FileOption } from '../../options/kinds';
import type { Resolved } from '../../options/option';
import type { GroupChoices } from '../../roles/roles';
import { type Criterion, needsLabel } from '../../stats/rates/criteria';
import { type AuditOptions, comparedGroups } from '../../stats/rates/comparisons';
import type { Files } from '../analysis';
import { CRITERION_NAMES } from './wording';

/** What the audit and the planner share. */
export const COMPARISON = {
  ...flags('label'),
  ...GROUP_FLAGS,
  ...PREDICTION_FLAGS,
  ...MODEL_FLAGS,
  ...CRITERION_FLAGS,
  ...flags('tolerance', 'favourable', 'unlabelled', 'compare', 'shares'),
};
export type Comparison = Resolved<typeof COMPARISON>;

/** Decisions, from a column or from a model, and every protected column. */
export async function decisionNeeds(
  model: FileOption | undefined,
  files: Files,
): Promise<CohortNeeds & { label?: never }> {
  const needs = { prediction: 'decisions', groups: 'each' } as const;
  return model === undefined ? needs : { ...needs, ...(await files.model(model)).needs };
}

export function criterionOf({ criterion }: { criterion?: Criterion }, hasLabel: boolean): Criterion {
  if (criterion && needsLabel(criterion) && !hasLabel) {
    throw new UserError(
      'no-label',
      `${CRITERION_NAMES[criterion]} needs a label: what really became of each person.`,
      say`Choose the label${flagHint('label')}, or compare by demographic parity${flagHint('criterion', 'demographic-parity')}.`,
    );
  }
  return criterion ?? (hasLabel ? 'equalized-odds' : 'demographic-parity');
}

/** For a job that works from gaps alone. `job` begins a sentence. */
export function gapCriterionOf(
  options: { criterion?: Criterion },
  hasLabel: boolean,
  job: string,
): Criterion {
  if (options.criterion !== 'impact-ratio') return criterionOf(options, hasLabel);
  throw new UserError(
    'criterion-unavailable',
    `${job} with gaps, and not with the impact ratio.`,
    'Choose demographic parity, which compares the same rates.',
  );
}

export function auditOptions(
  { tolerance, confidence }: Comparison,
  { names, compare }: NamedGroups,
): AuditOptions {
  const compared = compare && [...new Set(compare.map((name) => findGroup(names, name, 'compare')))];
  if (compared && compared.length < 2) {
    throw new UserError(
      'one-group',
      'Fewer than two groups are to be compared.',
      say`Choose at least two to compare${flagHint('compare')}.`,
    );
  }
  return {
    tolerance,
    confidence,
    compared: compared?.sort((a, b) => a - b),
  };
}

type NamedGroups = GroupChoices & { names: string[] };

export const isToHighestRate = ({ reference, names }: NamedGroups): boolean =>
  reference === 'highest' && !names.includes('highest');

/** The groups that a headline sets others against: the reference, and the largest, which is the reference if none is chosen. */
export function anchorsOf(groups: NamedGroups, sizes: ArrayLike<number>, options: AuditOptions): number[] {
  const { names, reference } = groups;
  const largest = comparedGroups(options, names.length).reduce((a, b) =>
    Math.max(0, sizes[b]) > Math.max(0, sizes[a]) ? b : a,
  );
  const isChosen = reference !== undefined && !isToHighestRate(groups);
  return [isChosen ? findGroup(names, reference, 'reference') : largest, largest];
}
