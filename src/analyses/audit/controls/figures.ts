import type { Adjusted as Fitted } from '../../../cohort/controls/adjusted';
import { isFew } from '../../../common/crowd';
import { type Message, quotedColumns, say } from '../../../common/message';
import { fewestOf, ifFew } from '../../../common/subtraction';
import type { Interval } from '../../../stats/rates/results';
import type { Caveat } from '../result';
import type { Adjusted, Step } from './result';
import { MANY_UNMATCHED, unmatchedSentence } from './words';

// What decisions and amounts both take from a fit.

/** From the `raw` gap to the `last`. The fit's own figures between them are divided by `scale`. */
export function stepsOf(
  fitted: Fitted,
  [group, other]: number[],
  raw: Interval | null,
  last: Interval | null,
  scale = 1,
): Step[] {
  const steps = fitted.steps(group, other).map(({ control, gap }, at, all): Step => {
    if (at === all.length - 1) return { control, gap: last };
    return { control, gap: gap === null ? null : { estimate: gap / scale } };
  });
  return [{ control: null, gap: raw }, ...steps];
}

export const everyPair = (groups: number[]): number[][] =>
  groups.flatMap((a, at) => groups.slice(0, at).map((b) => [a, b]));

/** How far the controls set the groups of these pairs apart. `sizes` are the groups' people. */
export function overlapOf(
  fits: Fitted[],
  pairs: number[][],
  names: string[],
  sizes: ArrayLike<number>,
): Pick<Adjusted, 'standIns' | 'unmatched' | 'fewest'> {
  const all = fits.flatMap((fitted) =>
    pairs.map(([a, b]) => ({ a, b, standIns: fitted.standIns(a, b), unmatched: fitted.unmatched(a, b) })),
  );
  const standIns = all.flatMap((each) => each.standIns.map(({ controls }) => controls));
  const counted = all.flatMap(({ a, b, unmatched }) => (unmatched ? [{ a, b, ...unmatched }] : []));
  // The first pair is the pictured one, and speaks for the rest unless one of them stops a pass.
  const told =
    counted.find(({ share }) => share > MANY_UNMATCHED) ??
    (counted.length === all.length ? counted.at(0) : undefined);
  const matched = counted.flatMap(({ a, b, byGroup }) =>
    [a, b].map((group, at) => Math.round(sizes[group] - byGroup[at].people)),
  );
  const [own, other] = told?.byGroup ?? [];
  const isFirst = told && own.share >= other.share;
  return {
    standIns: [...new Map(standIns.map((controls) => [JSON.stringify(controls), controls])).values()],
    unmatched: told
      ? {
          groups: isFirst ? [names[told.a], names[told.b]] : [names[told.b], names[told.a]],
          people: told.people,
          share: told.share,
          ...ifFew(fewestOf(told.byGroup.map(({ people }) => Math.round(people)))),
        }
      : null,
    ...ifFew(fewestOf(matched.filter(isFew))),
  };
}

/** What keeps an adjusted gap by these columns from being a pass. `controls` are all that were chosen. */
export function controlCaveats(
  adjusted: Adjusted,
  columns: string[],
  controls = adjusted.controls,
): Caveat[] {
  const { standIns, unmatched } = adjusted;
  const alone = standIns.filter(({ length }) => length === 1).flat();
  const named = alone.length > 0 ? alone : standIns.at(0);
  const verb = named?.length === 1 ? 'stands' : alone.length > 0 ? 'each stand' : 'together stand';
  const caveats: Caveat[] = [];
  if (named) {
    const others = controls.filter((control) => !alone.includes(control));
    const title: Message = say`Stop controlling for ${quotedColumns(alone)}`;
    caveats.push({
      code: 'control-stands-in',
      effect: 'unsettled',
      message: say`${quotedColumns(named)} ${verb} in for ${quotedColumns(columns)}, and so can hide a real gap.`,
      ...(alone.length > 0 && {
        answers: [{ title, settings: { controls: others.length > 0 ? others : null } }],
      }),
    });
  }
  if (unmatched && unmatched.share > MANY_UNMATCHED)
    caveats.push({ code: 'nobody-alike', effect: 'unsettled', message: unmatchedSentence(unmatched) });
  if (!unmatched && adjusted.pair) {
    const message = 'These rows cannot tell how many people have nobody alike in the other group.';
    caveats.push({ code: 'alike-unknown', effect: 'unsettled', message });
  }
  return caveats;
}
