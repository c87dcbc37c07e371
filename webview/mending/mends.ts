import type { ErrorCode } from '../../src/common/error-codes';
import type { TakeBack } from './take-backs';

/**
 * A part of the Columns view. Where it leads an error's mends, it opens by itself. The list opens on the column that the
 * error names, or failing that, for `group` on the one that is audited and for `noise` on the one that is privatized.
 */
export const PARTS = ['columns', 'group', 'noise', 'groups', 'reading', 'join'] as const;
export type Part = (typeof PARTS)[number];

/** What a panel keeps for itself, outside the settings. */
export type Kept = 'baseline' | 'classifier' | 'assumptions' | 'attributes' | 'question';

/** Choosing the model, and the controls that tie a library's model to the table, which are drawn in the error. */
type OfModel = 'model' | 'first-model' | 'inputs' | 'classes';

/** These are offered whatever has been chosen. */
type Standing = Part | 'another-table' | 'settings-file' | 'retry';

/**
 * A `TakeBack` or a `Kept` is offered only while that choice is in force. With `sentence`, a word of the set-up or a
 * field beside the error is the shorter way, so nothing opens over it.
 */
export type Mend = Standing | TakeBack | Kept | OfModel | 'sentence';

/** The likeliest comes first. One of the two ends is always there, so no list can come to nothing. */
type Mends = [Standing, ...Mend[]] | [...Mend[], Standing];

/** For an error that no panel draws: why not. */
interface Unmet {
  unmet: string;
}

const FLAGS_ONLY = { unmet: 'Only a flag, or an option of the library, leads to it.' };
const CHECKED = { unmet: 'A panel’s field, and the settings file, accept no such value.' };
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
  'shared-role': ['columns', 'by', 'controls', 'against', 'amount', 'score'],
  'unknown-column': ['absent-column', 'question', 'join', 'columns'],
  'unknown-group': ['group', 'absent-value'],
  'unknown-value': ['columns', 'absent-value'],

  // Values
  'ambiguous-number': ['reading'],
  'bad-date': ['by', 'reading'],
  'bad-recode': ['recode', 'columns'],
  'mixed-units': ['columns', 'bins'],
  'not-numbers': ['bins', 'threshold', 'amount', 'score', 'columns'],

  // People
  'bad-count': ['columns', 'count'],
  'bad-controls': ['controls', 'columns'],
  'no-fit': ['controls', 'columns'],
  'bad-strata': ['by', 'question', 'columns'],
  'bad-sums': ['columns'],
  'bad-weight': ['columns', 'weight'],
  'needs-rows': ['another-table'],
  'no-strata': ['by', 'columns'],
  'person-with-count': ['person', 'count', 'columns'],
  'table-of-sums': ['another-table'],
  'too-few-rows': ['another-table'],

  // Outcomes and features
  'against-without-threshold': ['against', 'columns'],
  'bad-label': ['columns'],
  'bad-threshold': ['threshold', 'columns'],
  'no-features': ['columns', 'features'],
  'no-label': ['unlabelled', 'criterion', 'columns'],
  'no-prediction': ['sentence', 'columns'],
  'none-above-median': ['standard', 'columns'],
  'not-a-feature': ['sentence', 'columns'],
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
  'bad-attributes': ['attributes', 'assumptions', 'settings-file'],
  'cannot-plan': ['spread', 'weight', 'columns'],
  'cannot-sweep': ['another-table', 'spread', 'columns'],
  'criterion-unavailable': ['criterion', 'standard', 'model', 'assumptions', 'columns'],
  'no-group': ['standard', 'shares', 'columns'],
  'no-reporters': ['columns', 'criterion'],
  'no-shares': ['criterion', 'columns'],
  'no-standard': ['standard', 'weight', 'shares', 'columns'],
  'one-group': ['group', 'compare', 'assumptions'],
  'too-many-groups': ['group', 'question', 'assumptions'],
  'too-thin': ['criterion', 'columns'],
  'unfit-bits': ['groups', 'spread'],

  // Privatized answers
  'bad-categories': ['noise'],
  'bad-design': ['noise'],
  'bad-epsilon': ['noise'],
  'bad-matrix': ['noise'],
  'categories-disagree': ['noise'],
  'invalid-truth-probability': ['noise'],
  'outside-categories': ['noise'],
  'rare-category': ['noise'],
  'reads-group': ['first-model', 'model', 'columns'],
  'singular-matrix': ['noise'],
  'undeclared-epsilon': ['columns'],

  // What a panel keeps
  'bad-baseline': ['baseline', 'columns'],
  'bad-classifier': ['classifier', 'columns'],
  'bad-model': ['model', 'columns'],
  'bad-seed': ['seed', 'settings-file'],
  'bad-sweep': ['sweep', 'columns'],
  'bad-value': ['model', 'columns', 'another-table'],
  'missing-columns': ['inputs', 'model', 'join'],
  'newer-classifier': ['classifier', 'columns'],
  'newer-model': ['model', 'columns'],
  'other-channel': ['columns', 'model'],
  'other-groups': ['model', 'columns'],
  'other-positive': ['positive', 'model', 'columns'],
  'other-roles': ['baseline', 'columns'],
  'other-scale': ['another-table', 'model', 'columns'],
  'other-unit': ['model', 'columns'],
  'rare-outcome': ['columns'],
  'unnamed-classes': ['classes', 'model', 'columns'],
  'unnamed-inputs': ['inputs', 'model', 'another-table'],
  'unsupported-model': ['model', 'columns'],

  // The machine
  internal: ['retry'],
  'no-address-space': ['retry'],
  'out-of-memory': ['columns'],
  'worker-died': ['retry'],

  'bad-holdout': FLAGS_ONLY,
  'bad-input': FLAGS_ONLY,
  'bad-record': FLAGS_ONLY,
  'weights-unsupported': FLAGS_ONLY,
  'joined-list': FLAGS_ONLY,
  'no-column': FLAGS_ONLY,
  'invalid-epsilon': CHECKED,
  'bad-plan': CHECKED,
  'bad-rates': CHECKED,
  'needs-one-group': { unmet: 'The trainer tells of it in its result, beside the methods that did train.' },
  'bad-subgroup': { unmet: 'A panel opens only the subgroups that it has found in the table as it is.' },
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
