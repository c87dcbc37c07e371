import type { Adjusted as Fitted } from '../../../cohort/controls/adjusted';
import { isFew } from '../../../common/crowd';
import { fewestOf, ifFew } from '../../../common/subtraction';
import type { Interval } from '../../../stats/rates/results';
import type { Adjusted, Step } from './result';
import { MANY_UNMATCHED } from './words';

// What decisions and amounts both take from a fit.

/** From the `raw` gap to the `last`, with the fit's own figures between them. */
export function stepsOf(
  fitted: Fitted,
  [group, other]: number[],
  raw: Interval | null,
  last: Interval | null,
): Step[] {
  const steps = fitted.steps(group, other).map(({ control, gap }, at, all): Step => {
    if (at === all.length - 1) return { control, gap: last };
    return { control, gap: gap === null ? null : { estimate: gap } };
  });
  return [{ control: null, gap: raw }, ...steps];
}

export const everyPair = (groups: number[]): number[][] =>
  groups.flatMap((a, at) => groups.slice(0, at).map((b) => [a, b]));

/** How far the controls set the groups of these pairs apart. `sizes` are the groups' people. Hardly anyone is like one of the `small`. */
export function overlapOf(
  fits: Fitted[],
  pairs: number[][],
  names: string[],
  sizes: ArrayLike<number>,
  small: number[],
): Pick<Adjusted, 'standIns' | 'unmatched' | 'fewest'> {
  const each = fits.flatMap((fitted) =>
    pairs.map(([a, b]) => ({ a, b, standIns: fitted.standIns(a, b), unmatched: fitted.unmatched(a, b) })),
  );
  const all = each.filter(
    ({ a, b }) => ![a, b].some((group) => small.includes(group) || isFew(sizes[group])),
  );
  const standIns = all.flatMap((pair) => pair.standIns.map(({ controls }) => controls));
  const counted = all.flatMap(({ a, b, unmatched }) => (unmatched ? [{ a, b, ...unmatched }] : []));
  // The first pair is the pictured one, and speaks for the rest unless one of them stops a pass.
  const told =
    counted.find(({ share }) => share > MANY_UNMATCHED) ??
    (counted.length === all.length ? counted.at(0) : undefined);
  const matched = each.flatMap(({ a, b, unmatched }) =>
    unmatched ? [a, b].map((group, at) => Math.round(sizes[group] - unmatched.byGroup[at].people)) : [],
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
          ...(told.people > 0 && { control: told.control }),
          ...ifFew(fewestOf(told.byGroup.map(({ people }) => Math.round(people)))),
        }
      : null,
    ...ifFew(fewestOf(matched.filter(isFew))),
  };
}
