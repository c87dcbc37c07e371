import type { VNode } from 'preact';
import type { ColumnSummary } from '../../src/analyses/columns/features';
import { namesOf } from '../../src/common/words';
import { DEFAULT_WORK } from '../../src/options/limits';
import type { Settings } from '../../src/options/settings';
import { FeaturesWord, LabelWord } from '../column-roles';
import { NumberField, POSITIVE_NUMBER } from '../fields';
import { Word } from '../sentence';
import { useSession } from '../state';

export function featuresOf(columns: ColumnSummary[] = []): string[] {
  return columns.filter(({ role }) => role === 'feature').map(({ name }) => name);
}

export function VerifierSentence({ columns }: { columns: ColumnSummary[] }): VNode {
  const { settings, change } = useSession();
  const label = columns.find(({ role }) => role === 'label');
  return (
    <>
      Predicting <LabelWord names={namesOf(columns)} inForce={label?.name} /> from{' '}
      <FeaturesWord columns={columns} />,{' '}
      <span class="tied">
        <Word<Settings['privacy']>
          label="Equal privacy means"
          meaning="What it takes for everyone to have equal privacy"
          value={settings.privacy ?? 'match'}
          choices={[
            ['match', 'the same for all'],
            ['count', 'as many for all'],
            ['cost', 'at the same cost to all'],
          ]}
          onChange={(privacy) => change({ privacy })}
        />
        .
      </span>
    </>
  );
}

export function SearchLimits(): VNode {
  const { settings, change } = useSession();
  return (
    <div class="controls">
      <NumberField
        label="Search limit (times the usual)"
        value={settings.work ?? DEFAULT_WORK}
        kind={POSITIVE_NUMBER}
        onChange={(work) => change({ work })}
      />
      <NumberField
        label="Stop after (seconds)"
        value={settings.budget}
        kind={POSITIVE_NUMBER}
        onChange={(budget) => change({ budget })}
      />
    </div>
  );
}
