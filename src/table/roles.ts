import { UserError } from '../common/errors';
import { quoted } from '../common/words';
import type { Layout } from './layout';
import { findField } from './names';
import type { Settings } from './settings-schema';

const LABEL_NAMES = ['label', 'class', 'target', 'outcome', 'y'];

/** What a column is to the verifier. Only a look at the values can tell an identifier from a feature. */
export type Role = 'label' | 'feature' | 'count' | 'excluded' | 'index' | 'identifier';

export interface Roles {
  byField: Role[];
  label: number;
  labelGuessed: boolean;
  count?: number;
  /** Whether the user listed the features, so that none is left out on our own account. */
  featuresNamed: boolean;
}

export function assignRoles(layout: Layout, settings: Settings): Roles {
  const { names } = layout;
  if (names.length < 2) {
    throw new UserError(
      'one-column',
      `The file has one column, ${quoted(names[0])}.`,
      'It needs a label and at least one more column, separated by commas, semicolons, tabs or pipes.',
      { line: layout.headerLine },
    );
  }
  const fieldsOf = (setting: 'features' | 'exclude'): Set<number> | undefined =>
    settings[setting] && new Set(settings[setting].map((name) => findField(layout, name, setting)));
  const [features, excluded] = [fieldsOf('features'), fieldsOf('exclude')];
  const count = settings.count === undefined ? undefined : findField(layout, settings.count, 'count');

  const roles = names.map((_, field): Role => {
    if (field === count) return 'count';
    if (excluded?.has(field)) return 'excluded';
    if (features) return features.has(field) ? 'feature' : 'excluded';
    return field === 0 && layout.hasIndex ? 'index' : 'feature';
  });
  const candidates = [...names.keys()].filter((field) => field !== count && !excluded?.has(field));
  const label =
    settings.label === undefined ? guessLabel(names, candidates) : findField(layout, settings.label, 'label');
  if (label === undefined || label === count) {
    throw new UserError(
      'no-label',
      'No column is left to be the label.',
      'Name one that is not the count column.',
    );
  }
  roles[label] = 'label';
  return {
    byField: roles,
    label,
    labelGuessed: settings.label === undefined,
    count,
    featuresNamed: !!features,
  };
}

function guessLabel(names: string[], candidates: number[]): number | undefined {
  const named = LABEL_NAMES.flatMap((word) =>
    candidates.filter((field) => names[field].toLowerCase() === word),
  );
  return named[0] ?? candidates.at(-1);
}
