import type { VNode } from 'preact';
import type { ColumnSummary } from '../../src/analyses/columns/features';
import { namesOf } from '../../src/common/words';
import { factsUnder } from '../../src/options/changes';
import { DEFAULT_WORK } from '../../src/options/limits';
import type { Settings } from '../../src/options/settings';
import { CountSelect, FeaturesWord, LabelWord } from '../column-roles';
import { NumberField, type NumberKind, POSITIVE_NUMBER } from '../fields';
import { SetUp } from '../sentence';
import { changeOfFacts, useSession } from '../state';
import { Select } from '../toolkit';

export function featuresOf(columns: ColumnSummary[] = []): string[] {
  return columns.filter(({ role }) => role === 'feature').map(({ name }) => name);
}

export function VerifierSetUp({ columns, problem }: { columns: ColumnSummary[]; problem: boolean }): VNode {
  const { settings, change } = useSession();
  const names = namesOf(columns);
  const more = (
    <div class="controls">
      <CountSelect columns={names} />
      <PrivacySelect />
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
      {settings.privacy !== 'count' && (
        <Costs features={featuresOf(columns)} isOpen={settings.privacy === 'cost'} />
      )}
    </div>
  );
  return (
    <SetUp more={more} needsMore={problem}>
      Predicting <LabelWord names={names} inForce={columns.find(({ role }) => role === 'label')?.name} /> from{' '}
      <FeaturesWord columns={columns} />.
    </SetUp>
  );
}

const COST: NumberKind = {
  expected: 'a number from 0 to 1e9',
  accepts: (value) => value >= 0 && value <= 1e9,
};

function PrivacySelect(): VNode {
  const { settings, change } = useSession();
  return (
    <Select<Settings['privacy']>
      label="Equal privacy means"
      value={settings.privacy ?? 'match'}
      choices={[
        ['match', 'The same features'],
        ['count', 'As many features'],
        ['cost', 'The same cost'],
      ]}
      onChange={(privacy) => change({ privacy })}
    />
  );
}

function Costs({ features, isOpen }: { features: string[]; isOpen: boolean }): VNode {
  const { settings, change } = useSession();
  const costOf = (name: string): number => factsUnder(settings, features, name).cost ?? 1;
  const set = (name: string, cost: number | null): void =>
    change(changeOfFacts(settings, features, name, { cost }));
  return (
    <details open={isOpen || undefined}>
      <summary>Privacy costs</summary>
      <fieldset>
        <legend>What it costs a person to give each feature</legend>
        {features.map((name) => (
          <NumberField
            key={name}
            label={name}
            value={costOf(name)}
            kind={COST}
            onChange={(cost) => set(name, cost)}
          />
        ))}
      </fieldset>
    </details>
  );
}
