import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { ColumnSummary } from '../../src/analyses/columns/features';
import { namesOf } from '../../src/common/words';
import { DEFAULT_WORK } from '../../src/options/limits';
import type { Settings } from '../../src/options/settings';
import { FeaturesWord, LabelWord } from '../column-roles';
import { NumberField, POSITIVE_NUMBER } from '../fields';
import { ColumnsContext, useSession } from '../state';
import { Select } from '../toolkit';

export function featuresOf(columns: ColumnSummary[] = []): string[] {
  return columns.filter(({ role }) => role === 'feature').map(({ name }) => name);
}

export function VerifierSentence({ columns }: { columns: ColumnSummary[] }): VNode {
  const label = columns.find(({ role }) => role === 'label');
  return (
    <>
      Predicting <LabelWord names={namesOf(columns)} inForce={label?.name} /> from{' '}
      <FeaturesWord columns={columns} />
    </>
  );
}

export function PrivacySelect(): VNode {
  const { settings, change } = useSession();
  return (
    <div class="controls">
      <Select<Settings['privacy']>
        label="Equal privacy means"
        value={settings.privacy ?? 'match'}
        choices={[
          ['match', 'the same columns for all'],
          ['count', 'as many for all'],
          ['cost', 'the same cost to all'],
        ]}
        onChange={(privacy) => change({ privacy })}
      />
    </div>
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

/** Groups are chosen where every panel chooses them, so that a choice made here changes no audit unseen. */
export function GroupsLink(): VNode {
  const [, setOpen] = useContext(ColumnsContext);
  const open = (): void => {
    setOpen(true);
    window.scrollTo(0, 0);
  };
  return (
    <p class="aside">
      Figures by group are given for protected columns.{' '}
      <button class="link" onClick={open}>
        Choose them
      </button>
    </p>
  );
}
