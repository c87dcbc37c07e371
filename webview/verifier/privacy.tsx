import type { VNode } from 'preact';
import { factsUnder } from '../../src/options/changes';
import type { Settings } from '../../src/options/settings';
import { NumberField, type NumberKind } from '../fields';
import { changeOfFacts, useSession } from '../state';
import { Select } from '../toolkit';

const COST: NumberKind = {
  expected: 'a number from 0 to 1e9',
  accepts: (value) => value >= 0 && value <= 1e9,
};

export function PrivacySelect(): VNode {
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

export function Costs({ features, isOpen }: { features: string[]; isOpen: boolean }): VNode {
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
