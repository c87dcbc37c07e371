import type { ClassOutcomes, Cohort, Decisions, WithUndecided } from '../cohort';

/** `everyone` has the people, their groups and their labels, and `decided` the decisions of some of them. */
export function withUndecided(decided: Cohort, everyone: Cohort): WithUndecided {
  const isUndecided = new Uint8Array(everyone.rows.length).fill(1);
  for (let at = 0, own = 0; at < isUndecided.length; at++)
    if (everyone.rows[at] === decided.rows[own]) [isUndecided[at], own] = [0, own + 1];

  const given = (side: 0 | 1): Cohort => {
    const filled = (decisions: Decisions): Decisions => {
      const chance = decisions.channel?.q(1, side) ?? side;
      let own = 0;
      const chances = Float64Array.from(isUndecided, (is) => (is ? chance : decisions.chances[own++]));
      return { ...decisions, chances };
    };
    const joined = (own: ClassOutcomes, { label }: ClassOutcomes): ClassOutcomes => ({
      ...own,
      label,
      decisions: [filled(own.decisions[0])],
    });
    const [{ classes, favourable, isFavourableKnown }, all] = [decided, everyone.classes!];
    return {
      ...everyone,
      favourable,
      isFavourableKnown,
      decisions: decided.decisions.map(filled),
      classes: classes && {
        ...classes,
        of: (name) => joined(classes.of(name), all.of(name)),
        correctness: classes.correctness && (() => joined(classes.correctness!(), all.correctness!())),
      },
    };
  };
  return { isUndecided, given };
}
