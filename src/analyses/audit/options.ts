import { findGroup } from '../../cohort/group-names';
import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import { CRITERION_FLAGS, flags, GROUP_FLAGS, PREDICTION_FLAGS } from '../../settings/flags';
import type { Resolved } from '../../settings/option';
import type { Settings } from '../../settings/options';
import { type Criterion, needsLabel } from '../../stats/rates/criteria';
import type { AuditOptions } from '../../stats/rates/options';

/** What the audit and the planner share. */
export const COMPARISON = {
  ...GROUP_FLAGS,
  ...PREDICTION_FLAGS,
  ...CRITERION_FLAGS,
  ...flags('tolerance', 'favourable', 'unlabelled', 'compare', 'shares'),
};
export type Comparison = Settings & Resolved<typeof COMPARISON>;

export function criterionOf({ criterion }: Settings, hasLabel: boolean): Criterion {
  if (criterion && needsLabel(criterion) && !hasLabel) {
    throw new UserError(
      'no-label',
      `The criterion ${criterion} needs a label.`,
      say`Choose the label${flagHint('label')}, or use demographic-parity.`,
    );
  }
  return criterion ?? (hasLabel ? 'equalized-odds' : 'demographic-parity');
}

/** For a job that works from gaps alone. `job` begins a sentence. */
export function gapCriterionOf(settings: Settings, hasLabel: boolean, job: string): Criterion {
  if (settings.criterion !== 'impact-ratio') return criterionOf(settings, hasLabel);
  throw new UserError(
    'criterion-unavailable',
    `${job} with gaps, and not with the impact ratio.`,
    'Choose demographic parity, which compares the same rates.',
  );
}

export function auditOptions(settings: Comparison, names: string[]): AuditOptions {
  const compared = settings.compare && [
    ...new Set(settings.compare.map((name) => findGroup(names, name, 'compare'))),
  ];
  if (compared && compared.length < 2) {
    throw new UserError(
      'one-group',
      'Fewer than two groups are to be compared.',
      say`Choose at least two to compare${flagHint('compare')}.`,
    );
  }
  return {
    tolerance: settings.tolerance,
    confidence: settings.confidence,
    compared: compared?.sort((a, b) => a - b),
  };
}
