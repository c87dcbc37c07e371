import { isFew } from '../../common/crowd';
import { type Message, quotedValues, resting, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { namesOf } from '../../common/words';
import { SMALL_GROUP } from '../../stats/rates/naming';
import type { CriterionAudit } from '../../stats/rates/results';
import type { GroupSummary } from './result';

/** What is said of these groups' outcomes is shared for the larger ones alone, since a nameless group is found by subtraction. */
export function withoutFew(groups: GroupSummary[], about: (some: GroupSummary[]) => Message): Message {
  const others = groups.filter(({ size }) => !isFew(size));
  return resting(
    groups.map(({ name }) => ({ name })),
    about(groups),
    others.length > 0 ? resting([], about(others), '') : '',
  );
}

export function groupNotices(
  groups: GroupSummary[],
  { conditions }: CriterionAudit,
  isPlain: boolean,
): Notice[] {
  const having = (reason: string) => (group: GroupSummary, at: number) =>
    group.compared && conditions.some(({ rates }) => rates[at].unresolved === reason);
  const cases: [string, (group: GroupSummary, at: number) => boolean, (names: Message) => Message][] = [
    [
      'unresolved-group',
      having('size'),
      (names) =>
        isPlain
          ? say`A rate is unknown for ${names}: nobody there has the outcome that it is taken over.`
          : say`Too small to tell from the noise: ${names}. The rates there could be anything.`,
    ],
    [
      'no-rate-fits',
      having('fit'),
      (names) =>
        say`No rate fits the counts of ${names}. That is chance, a wrong ε, or a model that reads the privatized column.`,
    ],
    [
      'small-group',
      // A group of under five is always listed: its absence would show that a rate of theirs is unknown.
      ({ compared, resolved, size }) =>
        compared && (resolved || (isPlain && isFew(size))) && size < SMALL_GROUP,
      (names) => say`Fewer than ${SMALL_GROUP} people are in ${names}, so the intervals there are wide.`,
    ],
    [
      'groups-not-compared',
      ({ compared }) => !compared,
      (names) => say`Not compared: ${names}. The verdict says nothing about them.`,
    ],
  ];
  return cases.flatMap(([code, applies, word]) => {
    const about = (some: GroupSummary[]): Message =>
      some.length > 0 ? word(quotedValues(namesOf(some), 6)) : '';
    const all = groups.filter(applies);
    if (all.length === 0) return [];
    const isOfOutcomes = isPlain && code === 'unresolved-group';
    return [{ code, message: isOfOutcomes ? withoutFew(all, about) : about(all) }];
  });
}
