import type { VNode } from 'preact';
import type { ColumnSummary } from '../../src/analyses/columns/features';
import { namesOf } from '../../src/common/names-of';
import { DEFAULT_WORK } from '../../src/options/limits';
import { CountSelect, FeaturesWord, LabelWord } from '../column-roles';
import { NumberField, POSITIVE_NUMBER } from '../fields';
import { SetUp } from '../sentence';
import { useSession } from '../state';
import { Costs, PrivacySelect } from './privacy';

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
