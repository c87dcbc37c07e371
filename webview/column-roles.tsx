import type { VNode } from 'preact';
import type { ColumnSummary } from '../src/analyses/columns/features';
import { namesOf, plural } from '../src/common/words';
import { factsUnder, type SettingsChange } from '../src/options/changes';
import type { Role } from '../src/roles/column';
import { headerName } from './columns/role-change';
import { Popup, Word } from './sentence';
import { changeOfFacts, useSession } from './state';
import { Checkbox, type Choice, namedChoices } from './toolkit';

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
  const [named, excluded = [], kept = []] = [settings.features, settings.exclude, settings.keep].map(
    inHeader,
  );
  const candidates = columns.filter(({ role }) => role !== 'label' && role !== 'count' && role !== 'person');
  const isMarked = ({ name }: ColumnSummary): boolean => !!factsUnder(settings, header, name).feature;
  const isWithheld = (column: ColumnSummary): boolean =>
    column.isProtected && !named && !isMarked(column) && !kept.includes(column.name);
  const isLeftOutByUs = (column: ColumnSummary): boolean =>
    (column.role !== undefined && column.role in REMARKS) || (!!isTraining && isWithheld(column));
  const isUsed = (column: ColumnSummary): boolean =>
    !excluded.includes(column.name) &&
    (isMarked(column) || (named ? named.includes(column.name) : !isLeftOutByUs(column)));

  const use = (column: ColumnSummary, wanted: boolean): void => {
    const mark = (): SettingsChange =>
      changeOfFacts(settings, header, column.name, { feature: wanted || null });
    if (named) {
      const features = namesOf(candidates.filter((other) => (other === column ? wanted : isUsed(other))));
      change({ ...(!wanted && isMarked(column) && mark()), features, exclude: excludeFor(column, true) });
    } else if (wanted ? isLeftOutByUs(column) && !excluded.includes(column.name) : isMarked(column)) {
      change(mark());
    } else {
      change({ exclude: excludeFor(column, wanted) });
    }
  };
  const excludeFor = ({ name }: ColumnSummary, wanted: boolean): string[] | null => {
    const exclude = wanted ? excluded.filter((other) => other !== name) : [...excluded, name];
    return exclude.length > 0 ? exclude : null;
  };

  const remarkOn = ({ name, role, isProtected }: ColumnSummary): string =>
    kept.includes(name) ? ' (must be kept)' : (REMARKS[role!] ?? (isProtected ? ' (protected)' : ''));
  const used = candidates.filter(isUsed);
  return (
    <Popup look="word" label="Features" title={countText(used.length, used.filter(isWithheld).length)}>
      <fieldset>
        <legend>Columns to predict from</legend>
        {candidates.map((column) => (
          <Checkbox
            key={column.name}
            label={column.name + remarkOn(column)}
            value={isUsed(column)}
            onChange={(wanted) => use(column, wanted)}
          />
        ))}
      </fieldset>
    </Popup>
  );
}

/** The verdict reads protected columns and no advice does, so they are counted apart, and every other count matches the first. */
function countText(used: number, withheld: number): string {
  if (withheld === 0) return plural(used, 'column');
  if (withheld === used) return plural(used, 'protected column');
  return `${plural(used - withheld, 'column')} + ${withheld} protected`;
}

export function optionalColumns(columns: string[], none: string): Choice<string | null>[] {
  return [[null, none], ...namedChoices(columns)];
}
