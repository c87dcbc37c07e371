import type { ErrorCode } from '../../src/common/error-codes';
import type { TakeBack } from './take-backs';

/** A part of the Columns view. Where it leads an error's mends, it opens by itself. */
export const PARTS = ['columns', 'groups', 'reading', 'join'] as const;
export type Part = (typeof PARTS)[number];

/** What a panel keeps for itself, outside the settings. */
export type Kept = 'model' | 'first-model' | 'baseline' | 'classifier' | 'assumptions' | 'question';

/** These are offered whatever has been chosen. */
type Standing = Part | 'another-table' | 'settings-file' | 'retry';

/**
 * A `TakeBack` or a `Kept` is offered only while that choice is in force. With `sentence`, a word of the set-up or a
 * field beside the error is the shorter way, so nothing opens over it.
 */
export type Mend = Standing | TakeBack | Kept | 'sentence';

/** The likeliest comes first. One of the two ends is always there, so no list can come to nothing. */
type Mends = [Standing, ...Mend[]] | [...Mend[], Standing];

/** For an error that no panel draws: why not. */
interface Unmet {
  unmet: string;
}

const FLAGS_ONLY = { unmet: 'Only a flag, or an option of the library, leads to it.' };
const NO_PANEL = { unmet: 'It comes from a command that has no panel.' };
const WRITING = { unmet: 'It comes from writing a file, which a notification reports.' };

/** What mends each error in a panel, besides its own answers and going to its line. */
export const MENDS: Record<ErrorCode, Mends | Unmet> = {
  // The file
  'bad-header-row': ['layout', 'reading'],
  'bad-json': ['another-table'],
  'cannot-read': ['retry', 'another-table'],
  'damaged-file': ['another-table'],
  'empty-file': ['another-table'],
  'file-changed': ['retry'],
  'nested-columns': ['another-table'],
  'no-rows': ['layout', 'missing', 'recode', 'columns'],
  'not-text': ['reading'],
  'one-column': ['reading'],
  'parts-differ': ['reading', 'another-table'],
  'ragged-row': ['layout', 'reading'],
  'repeated-header': ['layout', 'absent-column', 'reading'],
  'too-large': ['another-table'],
  'uncalculated-formula': ['another-table'],
  'unclosed-quote': ['layout', 'reading'],
  'units-row': ['layout', 'reading'],
  'unknown-encoding': ['reading'],
  'unknown-format': ['another-table'],
  'unknown-sheet': ['reading'],
  'wrong-format': ['another-table'],

  // The join
  'no-join': ['stop-joining', 'join'],
  'no-key': ['join'],
  'no-match': ['join'],
  'repeated-key': ['join'],
  'rounded-key': ['join'],

  // The settings
  'bad-settings': ['settings-file'],
  'newer-settings': ['settings-file'],
  'bad-flag': ['baseline', 'assumptions', 'sweep', 'solver', 'settings-file'],
  'joined-list': ['absent-column', 'absent-value', 'columns'],
  'shared-role': ['columns', 'by', 'against', 'amount', 'score'],
  'unknown-column': ['absent-column', 'question', 'join', 'columns'],
  'unknown-group': ['columns', 'absent-value'],
  'unknown-value': ['columns', 'absent-value'],

  // Values
  'ambiguous-number': ['reading'],
  'bad-date': ['by', 'reading'],
  'bad-recode': ['recode', 'columns'],
  'mixed-units': ['bins', 'columns'],
  'not-numbers': ['bins', 'threshold', 'amount', 'score', 'columns'],

  // People
  'bad-count': ['columns', 'count'],
  'bad-strata': ['by', 'question', 'columns'],
  'bad-subgroup': ['columns'],
  'bad-sums': ['columns'],
  'bad-weight': ['columns', 'weight'],
  'needs-rows': ['another-table'],
  'no-strata': ['by', 'columns'],
  'person-with-count': ['person', 'count', 'columns'],
  'table-of-sums': ['another-table'],
  'too-few-rows': ['another-table'],
  'weights-unsupported': ['weight', 'columns'],

  // Outcomes and features
  'against-without-threshold': ['against', 'columns'],
  'bad-label': ['columns'],
  'bad-metric': ['metric', 'columns'],
  'bad-threshold': ['threshold', 'columns'],
  'no-column': ['columns'],
  'no-features': ['columns', 'features'],
  'no-label': ['unlabelled', 'criterion', 'columns'],
  'no-prediction': ['sentence', 'columns'],
  'none-above-median': ['standard', 'columns'],
  'not-a-feature': ['keep', 'question', 'columns'],
  'not-scores': ['sentence', 'columns'],
  'one-label': ['columns'],
  'open-question': ['columns'],
  'privatized-outcome': ['columns'],
  'score-without-threshold': ['sentence', 'threshold', 'columns'],
  'several-classes': ['columns'],
  'stray-outcome': ['columns'],
  'too-many-classes': ['columns'],
  'too-many-features': ['columns'],
  'too-many-labels': ['columns'],
  'unmatched-predictions': ['sentence', 'columns'],
  'value-or-blank': ['columns'],

  // Groups
  'bad-bits': ['groups', 'spread'],
  'bad-probabilities': ['groups', 'spread'],
  'bad-shares': ['shares', 'assumptions', 'columns'],
  'cannot-plan': ['spread', 'weight', 'columns'],
  'cannot-sweep': ['another-table', 'spread', 'columns'],
  'criterion-unavailable': ['criterion', 'standard', 'model', 'assumptions', 'columns'],
  'needs-one-group': ['groups', 'spread'],
  'no-group': ['standard', 'shares', 'columns'],
  'no-reporters': ['columns'],
  'no-shares': ['criterion', 'columns'],
  'no-standard': ['standard', 'weight', 'shares', 'columns'],
  'one-group': ['columns', 'compare', 'assumptions'],
  'too-many-groups': ['columns', 'question', 'assumptions'],
  'too-thin': ['columns'],
  'unfit-bits': ['groups'],

  // Privatized answers
  'bad-categories': ['columns'],
  'bad-design': ['columns'],
  'bad-epsilon': ['columns'],
  'bad-matrix': ['columns'],
  'categories-disagree': ['columns'],
  'invalid-epsilon': ['columns'],
  'invalid-truth-probability': ['columns'],
  'outside-categories': ['columns'],
  'rare-category': ['columns'],
  'reads-group': ['first-model', 'model', 'columns'],
  'singular-matrix': ['columns'],
  'undeclared-epsilon': ['columns'],

  // What a panel keeps
  'bad-baseline': ['baseline', 'columns'],
  'bad-classifier': ['classifier', 'columns'],
  'bad-model': ['model', 'columns'],
  'bad-plan': ['assumptions', 'columns'],
  'bad-rates': ['assumptions', 'columns'],
  'bad-seed': ['settings-file'],
  'bad-sweep': ['sweep', 'columns'],
  'bad-value': ['model', 'columns'],
  'missing-columns': ['model', 'join'],
  'newer-classifier': ['classifier', 'columns'],
  'newer-model': ['model', 'columns'],
  'other-channel': ['columns', 'model'],
  'other-groups': ['model', 'columns'],
  'other-positive': ['positive', 'model', 'columns'],
  'other-roles': ['baseline', 'columns'],
  'other-scale': ['model', 'columns'],
  'other-unit': ['model', 'columns'],
  'rare-outcome': ['columns'],

  // The machine
  internal: ['retry'],
  'no-address-space': ['retry'],
  'out-of-memory': ['columns'],
  'worker-died': ['retry'],

  'bad-holdout': FLAGS_ONLY,
  'bad-input': FLAGS_ONLY,
  'bad-record': FLAGS_ONLY,
  'cannot-privatize': NO_PANEL,
  'sql-joined': NO_PANEL,
  'sql-name': NO_PANEL,
  'sql-person': NO_PANEL,
  'sql-recoded': NO_PANEL,
  'sql-table': NO_PANEL,
  'sql-units': NO_PANEL,
  'value-changes': NO_PANEL,
  'cannot-write': WRITING,
  exists: WRITING,
  'joined-column': WRITING,
  'not-priced': WRITING,
  'search-ran-out': WRITING,
};
