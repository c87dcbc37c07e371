import type { Question } from '../common/errors';
import { listed, namesOf } from '../common/words';
import type { Column } from './column';
import type { Needs } from './roles';
import type { Survey } from './survey';

const MOST_OFFERED = 5;

/** Whoever sees a gap in pay asks next about people who are alike. A band of pay is the pay over again. */
export function controlsOffer(amount: Column, { declared, count, person }: Survey, needs: Needs): Question[] {
  const { settings, shown, weighing } = declared;
  if (!needs.controls || settings.controls?.length || settings.groupProbabilities || !amount.suggests('pay'))
    return [];
  const taken = [count, person, ...weighing];
  const controls = namesOf(
    shown.filter(
      (column) =>
        column.suggests('pay-factor') &&
        !(column.suggests('pay') || column.suggests('id') || column.sensitivity || taken.includes(column)),
    ),
  ).slice(0, MOST_OFFERED);
  if (controls.length === 0) return [];
  const title = `Compare people with the same ${listed(controls)}`;
  const settled = amount.basis === 'open' && { label: amount.name };
  const answer = { title, settings: { ...settled, controls }, options: { amount: amount.name, controls } };
  return [{ about: 'controls', text: `${title}?`, candidates: controls, answers: [answer], isOffer: true }];
}
