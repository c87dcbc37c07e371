import type { Cohort } from '../../../cohort/cohort';
import { namesOf } from '../../../common/words';
import { NO_CHANGE } from '../../../tradeoff/given/changes';
import type { Chosen, Host } from '../../analysis';
import { countedOnce } from '../../given-model';
import type { MODEL_OPTIONS } from '../options';
import type { Judgement } from '../register/entry';
import { registerOf } from '../register/register';
import { measureNeeds } from './measure';
import type { JudgedNeeds } from './result';

export async function minimizeForModel(
  read: Cohort,
  options: Chosen<typeof MODEL_OPTIONS>,
  { monitor }: Pick<Host, 'monitor'>,
): Promise<JudgedNeeds> {
  const { maxLoss, confidence, seed, work = 1, privacy } = options;
  const cohort = countedOnce(read);
  const [model, table] = [await cohort.givenModel!(), await cohort.wholeTable(monitor)];
  const kept = namesOf(options.keep?.map((name) => table.find(name, 'keep')));
  const inputs = namesOf(model.inputs);
  const keep = [...inputs.keys()].filter((input) => kept.includes(inputs[input]));
  const costs = model.inputs.map(({ cost = 1 }) => (privacy === 'count' ? 1 : cost));
  const measured = await measureNeeds(
    cohort,
    model,
    { maxLoss, confidence, seed, work, keep, costs },
    monitor,
  );
  const alsoKept = kept
    .filter((column) => !inputs.includes(column))
    .map((column): Judgement => ({ column, advice: 'keep', reason: 'must-keep', changed: NO_CHANGE }));
  return { ...measured, ...(await registerOf(cohort, [...measured.judged, ...alsoKept], options, monitor)) };
}
