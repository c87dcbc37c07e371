import type { Cohort } from '../../../cohort/cohort';
import type { Answer } from '../../../common/errors';
import { flagHint, quotedColumns, say } from '../../../common/message';
import { namesOf } from '../../../common/words';
import type { Caveat } from '../result';
import type { Adjusted } from './result';
import { MANY_UNMATCHED, unmatchedSentence } from './words';

/** What keeps an adjusted gap in the `outcome`, by these columns, from being a pass. */
export function controlCaveats(
  { standIns, unmatched, leaks, pair }: Pick<Adjusted, 'standIns' | 'unmatched' | 'leaks' | 'pair'>,
  cohort: Cohort,
  outcome: string,
  columns: string[],
): Caveat[] {
  const without = (some: string[]): Answer => {
    const others = namesOf(cohort.controls).filter((control) => !some.includes(control));
    return {
      title: say`Stop controlling for ${quotedColumns(some)}`,
      settings: { controls: others.length > 0 ? others : null },
    };
  };
  const caveats: Caveat[] = [];
  if (leaks.length > 0) {
    const [copies, it, is] = leaks.length > 1 ? ['copy', 'they', 'are'] : ['copies', 'it', 'is'];
    const keep = [...(cohort.controls![0].settings.keep ?? []), ...leaks];
    caveats.push({
      code: 'control-leaks',
      effect: 'unsettled',
      message: say`${quotedColumns(leaks)} all but ${copies} ${outcome}, and so can hide any gap. Control only for what is known beforehand${flagHint('controls')}, or say that ${it} ${is}${flagHint('keep')}.`,
      answers: [
        without(leaks),
        { title: say`${quotedColumns(leaks)} ${is} known beforehand`, settings: { keep } },
      ],
    });
  }
  const alone = standIns.filter(({ length }) => length === 1).flat();
  const named = alone.length > 0 ? alone : standIns.at(0);
  if (named) {
    const verb = named.length === 1 ? 'stands' : alone.length > 0 ? 'each stand' : 'together stand';
    caveats.push({
      code: 'control-stands-in',
      effect: 'unsettled',
      message: say`${quotedColumns(named)} ${verb} in for ${quotedColumns(columns)}, and so can hide a real gap.`,
      ...(alone.length > 0 && { answers: [without(alone)] }),
    });
  }
  if (unmatched && unmatched.share > MANY_UNMATCHED)
    caveats.push({
      code: 'nobody-alike',
      effect: 'unsettled',
      message: say`${unmatchedSentence(unmatched)} You can merge its values, or leave it out${flagHint('controls')}.`,
      answers: [without([unmatched.control!])],
    });
  if (!unmatched && pair) {
    const message = 'These rows cannot tell how many people have nobody alike in the other group.';
    caveats.push({ code: 'alike-unknown', effect: 'unsettled', message });
  }
  return caveats;
}
