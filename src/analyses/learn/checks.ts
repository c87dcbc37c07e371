import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { namesOf } from '../../common/words';
import type { TrainingSet } from '../../models/training-set';
import { lookUpField } from '../../table/names';
import { stopAtLeaks } from '../leak-stops';

/** Stops before training on a leak, or without a column that the user gave to `keep`. */
export function checkInputs({ inputs, label, groupings: [groups] }: TrainingSet, keep: string[] = []): void {
  if (!inputs) return;
  const names = namesOf(groups.columns);
  const group = keep.find((name) => lookUpField({ names }, name) >= 0);
  if (group !== undefined) {
    throw new UserError(
      'not-a-feature',
      say`${quotedColumn(group)} is the group that the model is trained for, so it cannot be an input.`,
      say`Choose a method that reads the group${flagHint('method', 'two-step')}, or train for another${flagHint('group')}.`,
    );
  }
  inputs.featureSet(keep, 'keep');
  stopAtLeaks({ ...inputs, label: { name: label.column.name, categories: label.names, codes: label.bits } });
}
