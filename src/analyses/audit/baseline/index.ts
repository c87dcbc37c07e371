import { lookUpGroup } from '../../../cohort/groups/crossing';
import { isFew } from '../../../common/crowd';
import { UserError } from '../../../common/errors';
import {
  flagHint,
  listOf,
  quotedColumns,
  quotedValue,
  quotedValues,
  RARE_VALUE,
  resting,
  say,
} from '../../../common/message';
import { grouped, namesOf } from '../../../common/words';
import { fileName } from '../../../options/command-words';
import type { FileOption } from '../../../options/kinds';
import { verdictOf } from '../../../stats/rates/comparisons';
import { changeOf, type LargestGap } from '../../../stats/rates/intervals';
import type { Interval } from '../../../stats/rates/results';
import type { Files } from '../../analysis';
import { caveatIf } from '../caveats';
import { judgedByChange, largestShift, NO_CHANGE, undecidedChange } from '../change';
import type { AuditReading, Caveat, Change, GroupAudit } from '../result';
import { matchOf } from './roles';
import { hasSameCounts } from './same-counts';
import { parseBaseline, type SavedReading } from './saved';

const ANY_GAP: Interval = { estimate: null, low: 0, high: 1 };

/** `isUneven` is whether some groups have clearly more empty decisions. */
export function withChanges(
  readings: AuditReading[],
  file: FileOption,
  maxIncrease: number,
  files: Files,
  isUneven: boolean,
): GroupAudit[] {
  const name = fileName(file);
  const saved = parseBaseline(files.read(file), name);
  // An earlier audit may have looked at one class alone.
  const isOfSavedClass = (reading: AuditReading): boolean =>
    saved.some(({ predictionValues }) => predictionValues[1] === reading.predictionValues[1]);
  const first = readings.find(isOfSavedClass) ?? readings[0];
  return readings.map((reading) => {
    if (reading.basis === 'shares') {
      throw new UserError(
        'bad-baseline',
        'Known shares only bound a gap, so they cannot show that it has changed.',
        say`Choose a column of groups, or leave out the baseline${flagHint('baseline')}.`,
      );
    }
    const before = matchOf(reading, saved, reading === first);
    // The interval assumes two independent samples. The same counts are one sample, whose change is exactly 0.
    const isSame = !!before && hasSameCounts(reading, before);
    const isUnchanged = isSame && hasSameUndecided(reading, before);
    const gap = isSame
      ? NO_CHANGE
      : changeOf(largestGap(reading), before ? largestGap(before) : { gap: ANY_GAP });
    const fewest = Math.min(
      ...(before?.groups ?? []).map(({ compared, size }) => (compared && size) || Infinity),
    );
    const baseline = {
      name,
      rows: before?.rows ?? 0,
      gap: before?.gap ?? ANY_GAP,
      ...(isFew(fewest) && { fewest }),
    };
    const verdict = verdictOf(gap, maxIncrease);
    const change = { kind: 'baseline', gap, verdict, maxIncrease, baseline, isUnchanged } as const;
    return judgedByChange(reading, change, [
      ...changeCaveats(reading, before),
      ...(isUneven && !isUnchanged ? unevenCaveats(reading, change) : []),
    ]);
  });
}

function largestGap({ gap, criteria, criterion, adjusted }: GroupAudit | SavedReading): LargestGap {
  const judged = adjusted?.verdict ? adjusted : criteria.find((audit) => audit.criterion === criterion);
  return { gap, clearest: judged?.clearest };
}

/** An earlier release said that there were some, and saved no count. */
const hasSameUndecided = ({ undecided = 0 }: GroupAudit, before: SavedReading): boolean =>
  before.undecided === undefined
    ? undecided > 0 === before.notices.some(({ code }) => code === 'empty-prediction')
    : undecided === before.undecided;

function unevenCaveats(reading: GroupAudit, change: Change): Caveat[] {
  const { undecided = 0 } = reading;
  const said = `The change leaves out ${grouped(undecided)} with no decision, of whom some groups have more than others.`;
  return undecidedChange(change, largestShift(undecided, reading), said);
}

function changeCaveats({ groupColumns, groups }: GroupAudit, before?: SavedReading): Caveat[] {
  const by = quotedColumns(namesOf(groupColumns));
  const comparedOf = (all: SavedReading['groups']): string[] =>
    all.filter(({ compared }) => compared).map(({ name }) => name);
  const [now, then] = [comparedOf(groups), comparedOf(before?.groups ?? groups)];
  // This table cannot say how few held a group that only the baseline has.
  const gone = (before?.groups ?? [])
    .filter(({ name }) => then.includes(name) && lookUpGroup(now, name) < 0)
    .map(({ name, size = 0 }) => resting([size], quotedValue(name), RARE_VALUE));
  const added = now.filter((name) => lookUpGroup(then, name) < 0);
  const doubt = before?.caveats.find(
    ({ code, effect }) => code.startsWith('epsilon') && effect === 'unsettled',
  );
  return [
    ...caveatIf(
      !before,
      'baseline-lacks',
      'none',
      say`The baseline has no such audit by ${by}, so any gap there may be new.`,
    ),
    ...caveatIf(
      gone.length > 0,
      'groups-gone',
      'unsettled',
      say`The baseline also compared ${listOf(gone, 4)}, so its gap may be the larger for that alone.`,
    ),
    ...caveatIf(
      added.length > 0,
      'groups-added',
      'none',
      say`The baseline did not have ${quotedValues(added, 4)}.`,
    ),
    ...caveatIf(
      doubt,
      'baseline-in-doubt',
      'unsettled',
      say`In the baseline: ${resting(
        (before?.groups ?? []).map(({ name, size }) => ({ name, people: size })),
        doubt?.message ?? '',
        '(a note that may name a rare value).',
      )}`,
    ),
  ];
}
