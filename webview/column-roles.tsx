import type { VNode } from 'preact';
import type { ColumnSummary } from '../src/analyses/columns/features';
import { DEFAULT_BINS } from '../src/cohort/features/bins';
import { namesOf, plural } from '../src/common/words';
import { factsUnder } from '../src/options/changes';
import type { Role } from '../src/roles/column';
import { lookUpField } from '../src/table/names';
import { Popup, Word } from './sentence';
import { changeOfFacts, useSession } from './state';
import { Checkbox, type Choice, namedChoices, Select } from './toolkit';

const REMARKS: Partial<Record<Role, string>> = {
  identifier: ' (identifier)',
  index: ' (row numbers)',
  privatized: ' (privatized)',
  prediction: ' (prediction)',
};

/** The header's own spelling of a name from the settings. */
export function headerName(names: string[], typed: string | undefined): string | undefined {
  return typed && names[lookUpField({ names }, typed)];
}

/** What a control shows for it: a name that the header lacks stays as it was typed. */
export function shownName(names: string[], typed: string | undefined): string | null {
  return headerName(names, typed) ?? typed ?? null;
}

export function WeightSelect({ columns }: { columns: string[] }): VNode {
  const { settings, change } = useSession();
  return (
    <Select<string | null>
      label="Survey weights"
      value={shownName(columns, settings.weight)}
      choices={optionalColumns(columns, 'none')}
      onChange={(weight) => change({ weight })}
    />
  );
}

export function CountSelect({ columns }: { columns: string[] }): VNode {
  const { settings, change } = useSession();
  return (
    <Select<string | null>
      label="Each row is"
      value={shownName(columns, settings.count)}
      choices={[
        [null, 'one person'],
        ...columns.map((name): Choice<string> => [name, `as many people as ${name} says`]),
      ]}
      onChange={(count) => change({ count })}
    />
  );
}

/** The column to predict, where there must be one. */
export function LabelWord({ names, inForce }: { names: string[]; inForce?: string }): VNode {
  const { settings, change } = useSession();
  return (
    <Word<string | null>
      label="Label"
      value={shownName(names, settings.label) ?? inForce ?? null}
      isGuess={settings.label === undefined}
      choices={namedChoices(names)}
      onChange={(label) => change({ label })}
    />
  );
}

/** Which columns are features, and which are binned. Every change goes to the settings file. */
export function FeaturesWord({ columns }: { columns: ColumnSummary[] }): VNode {
  const { settings, change } = useSession();
  const header = namesOf(columns);
  const inHeader = (names?: string[]): string[] | undefined =>
    names?.flatMap((name) => headerName(header, name) ?? []);
  const [named, excluded = []] = [inHeader(settings.features), inHeader(settings.exclude)];
  const candidates = columns.filter(({ role }) => role !== 'label' && role !== 'count');
  const isLeftOutByUs = ({ role }: ColumnSummary): boolean => role !== undefined && role in REMARKS;
  const isUsed = (column: ColumnSummary): boolean =>
    !excluded.includes(column.name) && (named ? named.includes(column.name) : !isLeftOutByUs(column));

  const use = (column: ColumnSummary, wanted: boolean): void => {
    if (named || (wanted && isLeftOutByUs(column))) {
      const features = candidates.filter((other) => (other === column ? wanted : isUsed(other)));
      change({ features: namesOf(features) });
    } else {
      const exclude = wanted ? excluded.filter((name) => name !== column.name) : [...excluded, column.name];
      change({ exclude: exclude.length > 0 ? exclude : null });
    }
  };

  const isBinned = (name: string): boolean => factsUnder(settings, header, name).bins !== undefined;
  const bin = (name: string, wanted: boolean): void =>
    change(changeOfFacts(settings, header, name, { bins: wanted ? DEFAULT_BINS : null }));
  const binnable = columns.filter((column) => column.wantsBins || column.binned);

  return (
    <Popup look="word" label="Features" title={plural(candidates.filter(isUsed).length, 'column')}>
      <fieldset>
        <legend>Columns to predict from</legend>
        {candidates.map((column) => (
          <Checkbox
            key={column.name}
            label={column.name + (REMARKS[column.role!] ?? '')}
            value={isUsed(column)}
            onChange={(wanted) => use(column, wanted)}
          />
        ))}
      </fieldset>
      {binnable.length > 0 && (
        <fieldset>
          <legend>Group close numbers into bins</legend>
          {binnable.map(({ name }) => (
            <Checkbox
              key={name}
              label={`Bin ${name}`}
              value={isBinned(name)}
              onChange={(wanted) => bin(name, wanted)}
            />
          ))}
        </fieldset>
      )}
    </Popup>
  );
}

export function optionalColumns(columns: string[], none: string): Choice<string | null>[] {
  return [[null, none], ...namedChoices(columns)];
}

export function GroupSelect({ columns }: { columns: string[] }): VNode {
  const { settings, change } = useSession();
  const [first] = [settings.group].flat();
  return (
    <Select
      label="Figures by group"
      value={headerName(columns, first) ?? null}
      choices={optionalColumns(columns, 'the first protected column')}
      onChange={(group) => change({ group })}
    />
  );
}
