import type { VNode } from 'preact';
import type { ColumnSummary } from '../src/analyses/columns/features';
import { namesOf, plural } from '../src/common/words';
import { factsUnder } from '../src/options/changes';
import type { Role } from '../src/roles/column';
import { headerName } from './columns/role-change';
import { Popup, Word } from './sentence';
import { changeOfFacts, useSession } from './state';
import { Checkbox, type Choice, namedChoices, Select } from './toolkit';

const REMARKS: Partial<Record<Role, string>> = {
  identifier: ' (identifier)',
  index: ' (row numbers)',
  privatized: ' (privatized)',
  prediction: ' (prediction)',
};

/** What a control shows for it: a name that the header lacks stays as it was typed. */
export function shownName(names: string[], typed: string | undefined): string | null {
  return headerName(names, typed) ?? typed ?? null;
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

/** Which columns are features. Every change goes to the settings file. */
export function FeaturesWord({
  columns,
  isTraining,
}: {
  columns: ColumnSummary[];
  isTraining?: boolean;
}): VNode {
  const { settings, change } = useSession();
  const header = namesOf(columns);
  const inHeader = (names?: string[]): string[] | undefined =>
    names?.flatMap((name) => headerName(header, name) ?? []);
  const [named, excluded = []] = [inHeader(settings.features), inHeader(settings.exclude)];
  const candidates = columns.filter(({ role }) => role !== 'label' && role !== 'count' && role !== 'person');
  const isLeftOutByUs = ({ role, isProtected }: ColumnSummary): boolean =>
    (role !== undefined && role in REMARKS) || (!!isTraining && isProtected);
  const isMarked = ({ name }: ColumnSummary): boolean => !!factsUnder(settings, header, name).feature;
  const isUsed = (column: ColumnSummary): boolean =>
    !excluded.includes(column.name) &&
    (isMarked(column) || (named ? named.includes(column.name) : !isLeftOutByUs(column)));

  const use = (column: ColumnSummary, wanted: boolean): void => {
    if (named) {
      change({
        features: namesOf(candidates.filter((other) => (other === column ? wanted : isUsed(other)))),
      });
    } else if (wanted ? isLeftOutByUs(column) && !excluded.includes(column.name) : isMarked(column)) {
      change(changeOfFacts(settings, header, column.name, { feature: wanted || null }));
    } else {
      const exclude = wanted ? excluded.filter((name) => name !== column.name) : [...excluded, column.name];
      change({ exclude: exclude.length > 0 ? exclude : null });
    }
  };

  return (
    <Popup look="word" label="Features" title={plural(candidates.filter(isUsed).length, 'column')}>
      <fieldset>
        <legend>Columns to predict from</legend>
        {candidates.map((column) => (
          <Checkbox
            key={column.name}
            label={column.name + (REMARKS[column.role!] ?? (column.isProtected ? ' (protected)' : ''))}
            value={isUsed(column)}
            onChange={(wanted) => use(column, wanted)}
          />
        ))}
      </fieldset>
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
