import type { VNode } from 'preact';
import type { LearnResult } from '../../src/analyses/learn/result';
import { lookUpGroup } from '../../src/cohort/groups/crossing';
import { namesOf } from '../../src/common/words';
import { useGroupChoices } from '../columns/grouping';
import { PERCENTAGE } from '../fields';
import { NumberWord, Popup, TickList, Tied, Word } from '../sentence';
import { useFacts, useSession } from '../state';
import type { Choice } from '../toolkit';
import { useJob } from '../use-job';
import { criterionToTrain } from './set-up';

type Props = { result?: LearnResult };

/** The groups are the audit's own choice, and change it too. */
export function ComparedWord({ result }: Props): VNode | null {
  const columns = useJob('auditRoles', {}).latest?.columns ?? [];
  const [{ compare }, choose] = useGroupChoices(columns, namesOf(result?.groupColumns));
  if (!result || result.groups.length < 3) return null;
  const names = namesOf(result.groups);
  const ticked = compare
    ? names.filter((_, at) => compare.some((typed) => lookUpGroup(names, typed) === at))
    : namesOf(result.groups.filter(({ compared }) => compared));
  const title = ticked.length < names.length ? `${ticked.length} of ${names.length} groups` : 'all groups';
  return (
    <>
      {' in '}
      <Popup look="word" label="Groups to compare" title={title}>
        <TickList
          legend="Groups to compare, here and in the audit"
          values={names}
          ticked={ticked}
          onChange={(chosen) => choose({ compare: chosen })}
        />
      </Popup>
    </>
  );
}

type VolumeChoice = 'usual' | 'any' | 'share';

export function VolumeWords({ result }: Props): VNode | null {
  const { settings, change } = useSession();
  const { trainingVolume: volume, trainingStart = 'features' } = settings;
  const roles = useJob('auditRoles', {}).latest;
  const [{ threshold }] = useFacts(roles?.columns ?? [], roles?.prediction?.name);
  if (trainingStart === 'decisions' && volume === undefined) return null;
  const isRatio = criterionToTrain(settings) === 'impact-ratio';
  const hasToday =
    trainingStart === 'score' && (threshold !== undefined || result?.heldVolume?.basis === 'today');
  const usual = hasToday ? 'today’s volume' : isRatio && 'the baseline’s volume';
  const choices: Choice<VolumeChoice>[] = [
    ...(usual ? [['usual', usual] as Choice<VolumeChoice>] : []),
    ...(isRatio && volume !== 'any' ? [] : [['any', 'any volume'] as Choice<VolumeChoice>]),
    ['share', 'a volume of'],
  ];
  const present = Math.min(
    0.99,
    Math.max(0.01, Math.round(100 * (result?.candidates[0].volume ?? 0.5)) / 100),
  );
  const choose = (chosen: VolumeChoice): void =>
    change({ trainingVolume: chosen === 'share' ? present : chosen === 'any' && usual ? 'any' : null });
  return (
    <>
      {', at '}
      <Word
        label="Volume"
        meaning="The share who get the favourable decision"
        value={typeof volume === 'number' ? 'share' : (volume ?? (usual ? 'usual' : 'any'))}
        choices={choices}
        onChange={choose}
      />
      {typeof volume === 'number' && (
        <>
          {' '}
          <Tied
            mark="%"
            word={
              <NumberWord
                label="Share who get the favourable decision"
                value={volume}
                kind={PERCENTAGE}
                onChange={(trainingVolume) => change({ trainingVolume })}
              />
            }
          />
        </>
      )}
    </>
  );
}
