import { UserError } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import { loadColumns } from '../data/columns';
import { HEADER } from '../data/frame';
import { findField, optionalField } from '../data/names';
import { modelOutputs } from './guesses';
import type { TableInput } from './input';
import { fitsAsLabel, knownLabel, labelCandidates } from './label-guess';
import { privatizedFields } from './privatized';
import { weighingFields } from './spread-fields';

/** What a column is to the trade-off and the learners. Only its values can tell an identifier from a feature. */
export type Role =
  'label' | 'feature' | 'count' | 'excluded' | 'index' | 'identifier' | 'privatized' | 'prediction';

export async function featureRoles(input: TableInput): Promise<Role[]> {
  const { frame, settings } = input;
  if (frame.names.length < 2) {
    throw new UserError(
      'one-column',
      say`The file has one column, ${quotedColumn(frame.names[0])}.`,
      'It needs a label and at least one more column, separated by commas, semicolons, tabs or pipes.',
      frame.placeOf(HEADER),
    );
  }
  const [features, excluded] = (['features', 'exclude'] as const).map(
    (key) => settings[key] && new Set(settings[key].map((name) => findField(frame, name, key))),
  );
  const count = optionalField(frame, settings, 'count');
  const [privatized, outputs] = [privatizedFields(frame, settings), modelOutputs(frame, settings)];
  const weighing = weighingFields(frame, settings);
  const label = optionalField(frame, settings, 'label') ?? (await guessLabel(input, excluded, features));
  if (label === undefined || label === count)
    throw new UserError(
      'no-label',
      'No column is left to be the label.',
      'Name one that is not the count column.',
    );
  return frame.names.map((_, field): Role => {
    if (field === label) return 'label';
    if (field === count) return 'count';
    if (excluded?.has(field) || weighing.includes(field)) return 'excluded';
    if (features) return features.has(field) ? 'feature' : 'excluded';
    if (privatized.includes(field)) return 'privatized';
    if (outputs.includes(field)) return 'prediction';
    return field === 0 && frame.hasIndex ? 'index' : 'feature';
  });
}

/** There must be a label here, so a protected column serves where the audit would have none. */
async function guessLabel(
  input: TableInput,
  excluded?: Set<number>,
  features?: Set<number>,
): Promise<number | undefined> {
  const usable = labelCandidates(input.frame, input.settings).filter(({ field }) => !excluded?.has(field));
  const unlisted = usable.filter(({ field }) => !features?.has(field));
  const candidates = unlisted.length > 0 ? unlisted : usable;
  const count = optionalField(input.frame, input.settings, 'count');
  // The features are read in the same pass.
  const columns = await loadColumns(input, [...usable.map(({ field }) => field), count]);
  const known = knownLabel(input.frame, columns, candidates, input.settings);
  const other = candidates.find(({ isProtected }) => !isProtected);
  const isPassedOver = other && other !== candidates[0] && fitsAsLabel(columns, other.field);
  return known ?? (isPassedOver ? other : candidates.at(0))?.field;
}
