import { type Message, quotedValues, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { SMALL_GROUP } from '../../stats/rates/naming';
import type { CriterionAudit } from '../../stats/rates/results';
import type { GroupSummary } from './result';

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
      ({ compared, resolved, size }) => compared && resolved && size < SMALL_GROUP,
      (names) => say`Fewer than ${SMALL_GROUP} people are in ${names}, so the intervals there are wide.`,
    ],
    [
      'groups-not-compared',
      ({ compared }) => !compared,
      (names) => say`Not compared: ${names}. The verdict says nothing about them.`,
    ],
  ];
  return cases.flatMap(([code, applies, word]) => {
    const names = groups.filter(applies).map(({ name }) => name);
    return names.length > 0 ? [{ code, message: word(quotedValues(names, 6)) }] : [];
  });
}
