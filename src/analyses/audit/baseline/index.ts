import { UserError } from '../../../common/errors';
import { flagHint, quotedColumns, quotedValues, savedSentence, say } from '../../../common/message';
import { namesOf } from '../../../common/names-of';
import type { FileOption } from '../../../settings/kinds';
import { fileName } from '../../../settings/words';
import { changeOf, type LargestGap } from '../../../stats/rates/change';
import { verdictOf } from '../../../stats/rates/options';
import type { AuditVerdict, Interval } from '../../../stats/rates/results';
import type { Files } from '../../analysis';
import { type Caveat, caveatIf } from '../caveats';
import type { KnownSharesResult } from '../known-shares';
import type { GroupAudit } from '../reading';
import { matchOf } from './roles';
import { parseBaseline, type SavedReading } from './saved';

/** This audit minus an earlier one. It exceeds if the gap has clearly grown by more than `maxIncrease`. */
export interface Change {
  gap: Interval;
  verdict: AuditVerdict;
  maxIncrease: number;
  /** It has no rows and no estimate where it lacks this reading. */
  baseline: { name: string; rows: number; gap: Interval };
}

const ANY_GAP: Interval = { estimate: null, low: 0, high: 1 };

export function withChanges(
  readings: (GroupAudit | KnownSharesResult)[],
  file: FileOption,
  maxIncrease: number,
  files: Files,
): GroupAudit[] {
  const name = fileName(file);
  const saved = parseBaseline(files.read(file), name);
  return readings.map((reading, at) => {
    if (reading.basis === 'shares') {
      throw new UserError(
        'bad-baseline',
        'Known shares only bound a gap, so they cannot show that it has changed.',
        say`Choose a column of groups, or leave out the baseline${flagHint('baseline')}.`,
      );
    }
    const before = matchOf(reading, saved, at === 0);
    const gap = changeOf(largestGap(reading), before ? largestGap(before) : { gap: ANY_GAP });
    const baseline = { name, rows: before?.rows ?? 0, gap: before?.gap ?? ANY_GAP };
    return {
      ...reading,
      change: { gap, verdict: verdictOf(gap, maxIncrease), maxIncrease, baseline },
      caveats: [...reading.caveats, ...changeCaveats(reading, before)],
    };
  });
}

function largestGap({ gap, criteria, criterion }: GroupAudit | SavedReading): LargestGap {
  return { gap, clearest: criteria.find((audit) => audit.criterion === criterion)?.clearest };
}

function changeCaveats({ groupColumns, groups, verdict }: GroupAudit, before?: SavedReading): Caveat[] {
  const by = quotedColumns(namesOf(groupColumns));
  const comparedOf = (all: SavedReading['groups']): string[] =>
    all.filter(({ compared }) => compared).map(({ name }) => name);
  const [now, then] = [comparedOf(groups), comparedOf(before?.groups ?? groups)];
  const gone = then.filter((name) => !now.includes(name));
  const added = now.filter((name) => !then.includes(name));
  const doubt = before?.caveats.find(
    ({ code, effect }) => code.startsWith('epsilon') && effect === 'unsettled',
  );
  return [
    ...caveatIf(
      verdict === 'exceeds',
      'still-exceeds',
      'no-tick',
      say`By ${by}, this audit fails on its own, whatever the change.`,
    ),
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
      say`The baseline also compared ${quotedValues(gone, 4)}, so its gap may be the larger for that alone.`,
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
      say`In the baseline: ${savedSentence(doubt?.message ?? '', namesOf(before?.groups))}`,
    ),
  ];
}
