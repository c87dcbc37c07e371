import type { Roles } from '../../roles/roles';
import { UNLABELLED } from '../../stats/rates/tally';
import { categoryAt, findCategory } from '../../table/values/categories';
import type { Cohort } from '../cohort';
import type { GivenModel } from '../given-model';

/** A label that is only the likeliest, or is privatized, says nothing sure of how often a model is right. */
export function withTruth(model: GivenModel, { label, rows }: Cohort, roles: Roles): GivenModel {
  if (!label || label.basis === 'open' || label.channel) return model;
  if (model.classes.length === 2)
    return { ...model, truth: Int32Array.from(label.bits, (bit) => (bit === UNLABELLED ? -1 : bit)) };
  const column = roles.label!.outcomes();
  const classOf = new Int32Array(column.values.length).fill(-1);
  model.classes.forEach((name, at) => (classOf[findCategory(column, name)] = at));
  return { ...model, truth: Int32Array.from(rows, (row) => classOf[categoryAt(column, row)]) };
}
