import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { DEFAULT_BINS } from '../../src/cohort/features/bins';
import { grouped, namesOf, plural } from '../../src/common/words';
import { type FactsChange, factsUnder } from '../../src/options/changes';
import type { Facts } from '../../src/options/settings';
import { InputField } from '../fields';
import { NumberWord, toggled, Word } from '../sentence';
import { changeOfFacts, useSession } from '../state';
import { Checkbox, type Choice } from '../toolkit';
import { ColumnFacts, COST } from './column-facts';
import { ColumnRow, type ListedColumn, ROLE_CHOICES, ROLE_TITLES } from './column-row';
import { type ChosenRole, isSingleRole, roleChange, type ShownRole } from './role-change';

const ROWS_AT_FIRST = 100;

type Filter = ShownRole | 'open' | null;
const FILTERS: Choice<Filter>[] = [
  [null, 'all'],
  ['open', 'not sure'],
  ...(Object.entries(ROLE_TITLES) as Choice<ShownRole>[]),
];

interface Props {
  columns: ListedColumn[];
  audited?: AuditRolesResult;
  /** The column whose facts may mend a refusal. */
  suspect?: string;
}

export function ColumnList({ columns, audited, suspect }: Props): VNode {
  const { settings, change } = useSession();
  const [sought, setSought] = useState('');
  const [filter, setFilter] = useState<Filter>(null);
  const [most, setMost] = useState(ROWS_AT_FIRST);
  const [selection, setSelection] = useState<string[]>([]);
  const [opened, setOpened] = useState<string>();
  const [focused, setFocused] = useState<string>();
  const anchor = useRef<string>(undefined);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => void (suspect && setOpened(suspect)), [suspect]);
  useLayoutEffect(() => {
    const row = list.current!.querySelector('li:has(> .facts)') as HTMLElement | null;
    if (row) list.current!.scrollTop = row.offsetTop;
  }, [opened]);

  const names = namesOf(columns);
  const matching = columns.filter(
    ({ name, role, basis }) =>
      name.toLowerCase().includes(sought.trim().toLowerCase()) && [null, role, basis].includes(filter),
  );
  const shown = matching.filter(({ name }, at) => at < most || name === opened);
  const current = shown.find(({ name }) => name === focused) ?? shown.at(0);
  // What is out of sight is not changed.
  const selected = matching.filter(({ name }) => selection.includes(name));

  const select = (name: string, extendsRange: boolean): void => {
    const [from, to] = [anchor.current, name].map((end) => shown.findIndex((row) => row.name === end));
    const range = namesOf(shown.slice(Math.min(from, to), Math.max(from, to) + 1));
    setSelection(
      extendsRange && from >= 0 ? [...new Set([...selection, ...range])] : toggled(selection, name),
    );
    anchor.current = name;
  };
  const giveRole = (moved: string[], role: ChosenRole): void =>
    change(roleChange(settings, columns, moved, role));

  return (
    <>
      <div class="row">
        <label class="tick">
          <input
            type="checkbox"
            aria-label="Select all that are listed"
            checked={selected.length > 0 && selected.length === matching.length}
            indeterminate={selected.length > 0 && selected.length < matching.length}
            onClick={() => setSelection(selected.length > 0 ? [] : namesOf(matching))}
          />
        </label>
        <InputField label="Find a column" value={sought} onInput={setSought} />
        <Word label="Roles to list" value={filter} choices={FILTERS} onChange={setFilter} />
        <span class="aside">
          {matching.length < columns.length && `${grouped(matching.length)} of `}
          {plural(columns.length, 'column')}
        </span>
      </div>
      <ul ref={list} onKeyDown={moveBetweenRows}>
        {shown.map((column) => (
          <ColumnRow
            key={column.name}
            column={column}
            facts={factsUnder(settings, names, column.name)}
            isSelected={selection.includes(column.name)}
            isCurrent={column === current}
            onFocus={() => setFocused(column.name)}
            onSelect={(extendsRange) => select(column.name, extendsRange)}
            onToggle={() => setOpened(opened === column.name ? undefined : column.name)}
            onRole={(role) => giveRole([column.name], role)}
            onFavourable={(favourable) => change(changeOfFacts(settings, names, column.name, { favourable }))}
          >
            {column.name === opened && <ColumnFacts {...{ column, names, audited }} />}
          </ColumnRow>
        ))}
      </ul>
      {shown.length < matching.length && (
        <button class="link" onClick={() => setMost(most * 5)}>
          Show more than these {grouped(shown.length)}
        </button>
      )}
      {selected.length > 0 && (
        <SelectionControls
          selected={selected}
          names={names}
          onRole={(role) => giveRole(namesOf(selected), role)}
        />
      )}
    </>
  );
}

/** From a row's box or name, to the same in another row. A dropdown keeps these keys for itself. */
function moveBetweenRows(event: KeyboardEvent): void {
  const kind = ['.cells .name', '.cells .tick input'].find((each) => (event.target as Element).matches(each));
  if (!kind) return;
  const stops = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(kind)];
  const at = stops.indexOf(event.target as HTMLElement);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: stops.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  stops[to]?.focus();
}

interface SelectionProps {
  selected: ListedColumn[];
  names: string[];
  onRole(role: ChosenRole): void;
}

function SelectionControls({ selected, names, onRole }: SelectionProps): VNode {
  const { settings, change } = useSession();
  const shared = <Value,>(values: Value[]): Value | undefined =>
    new Set(values).size === 1 ? values[0] : undefined;
  const state = (some: ListedColumn[], facts: FactsChange): void => {
    const changes = some.map(({ name }) => changeOfFacts(settings, names, name, facts).columns!);
    change({ columns: Object.fromEntries(changes.flatMap(Object.entries)) });
  };
  const factsOf = ({ name }: ListedColumn): Facts => factsUnder(settings, names, name);
  const choices = ROLE_CHOICES.filter(([role]) => !isSingleRole(role));
  const role = shared(selected.map((column) => column.role));
  const binnable = selected.filter((column) => column.hasManyNumbers || factsOf(column).bins !== undefined);
  return (
    <div class="row" role="group" aria-label="The selected columns">
      <span>
        {grouped(selected.length)} selected:{' '}
        <Word<ChosenRole | undefined>
          label="The selected columns are"
          value={choices.find(([choice]) => choice === role)?.[0]}
          choices={choices}
          onChange={(chosen) => onRole(chosen!)}
        />
      </span>
      <span>
        each costs{' '}
        <NumberWord
          label="Cost of each"
          value={shared(selected.map((column) => factsOf(column).cost ?? 1))}
          kind={COST}
          onChange={(cost) => state(selected, { cost })}
        />
      </span>
      {binnable.length > 0 && (
        <Checkbox
          label="Bin their numbers"
          value={binnable.every((column) => factsOf(column).bins !== undefined)}
          onChange={(wanted) => state(binnable, { bins: wanted ? DEFAULT_BINS : null })}
        />
      )}
    </div>
  );
}
