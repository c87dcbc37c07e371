import { cached } from '../common/cache';
import { UserError } from '../common/errors';
import { flagHint, quotedValue, say } from '../common/message';
import type { Monitor } from '../common/progress';
import type { Column } from '../roles/column';
import type { Roles } from '../roles/roles';
import { allocateCodes } from '../table/values/variable';
import type { Cohort, Labelled } from './cohort';
import { type Classes, readFeatures } from './features/features';
import type { GivenModel } from './given-model';
import { wholePart } from './people/parts';

/** The people whom a model decides about between two looks at the monitor. */
const BLOCK = 16_384;

/** The same people, with a model's decisions for their label and the inputs that it reads for their features. */
export async function decidedByModel(
  cohort: Cohort,
  model: GivenModel,
  roles: Roles,
  monitor: Monitor,
): Promise<Labelled<Classes>> {
  const inputs = { ...roles, features: inputColumns(model, roles) };
  if (inputs.features.length === 0)
    throw new UserError('no-features', 'No feature is left.', 'Choose at least one that the model reads.');
  return {
    ...cohort,
    label: await decisionsOf(model, cohort.rows.length, monitor),
    withFeatures(numbers = 'categories') {
      return cached(this, `features as ${numbers}`, '', () => ({
        ...this,
        ...readFeatures(inputs, cohort, numbers, { prediction: 'decisions' }),
        notices: this.notices,
      }));
    },
  };
}

/** Each is a feature, whatever an audit takes it for. A protected one is still withheld unless the user asks for it. */
function inputColumns({ inputs }: GivenModel, { columns, settings, find }: Roles): Column[] {
  const [listed, excluded = [], kept = []] = (['features', 'exclude', 'keep'] as const).map((option) =>
    settings[option]?.map((name) => find(name, option)),
  );
  return inputs
    .filter(({ isRead }) => isRead)
    .map(({ field }) => columns[field])
    .filter((column) => !excluded.includes(column) && (listed?.includes(column) ?? true))
    .map((column) =>
      Object.assign(column.withFacts({}), {
        role: 'feature',
        basis: listed ? 'declared' : 'evident',
        isKept: kept.includes(column),
      }),
    );
}

/** Where a model draws, its likelier decision serves. */
async function decisionsOf(model: GivenModel, people: number, monitor: Monitor): Promise<Classes> {
  const { rows } = wholePart(people);
  const codes = allocateCodes(people, model.classes.length);
  const held: number[] = [];
  for (let start = 0; start < people; start += BLOCK) {
    monitor({ stage: 'Asking the model about everyone', fraction: start / people });
    (await model.decide(rows.subarray(start, start + BLOCK))).forEach((decided, at) => {
      const decision = Math.round(decided);
      codes[start + at] = held.includes(decision) ? held.indexOf(decision) : held.push(decision) - 1;
    });
  }
  const categories = held.map((decision) => model.classes[decision]);
  if (categories.length > 1)
    return { kind: 'classes', name: 'decision', field: -1, categories, codes, decidedBy: model.name };
  throw new UserError(
    'one-label',
    say`The model decides ${quotedValue(categories[0])} for everyone here, so there is nothing to ask about.`,
    say`Check its cut-off${flagHint('threshold')}, or use a table in which its decisions differ.`,
  );
}
