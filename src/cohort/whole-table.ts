import { cached } from '../common/cache';
import { unlessRefused, UserError } from '../common/errors';
import { Column, type Role, type TableInput } from '../roles/column';
import { identifierKind, type IdentifierKind, isFreeText, soundsKnowable } from '../roles/disclosure';
import type { GroupRole, Roles } from '../roles/roles';
import { holdsTrueValues } from '../stats/channels/mechanism';
import { isSpread, type Reports, type SingleReports } from '../stats/channels/reports';
import { lieProbability, truthProbability } from '../stats/channels/response';
import { attributeOf, categorize } from '../table/values/categories';
import type { Attribute } from '../table/values/variable';
import { coarseAttribute } from './features/features';
import { type Revealable, sizesOf } from './features/proxies';
import { type Groups, readGroups } from './groups/groups';
import { type People, selectPeople } from './people/people';

export type ColumnRole = Exclude<Role, 'index' | 'identifier'> | 'hidden' | 'nested';

export interface TableColumn {
  name: string;
  role: ColumnRole;
  /** Whether it comes from a second file. */
  isJoined: boolean;
  /** As they are written, and as the settings recode them. There are none where the column cannot be read. */
  values?: Attribute;
  recoded(): Attribute;
  identifier?: IdentifierKind;
  isFreeText: boolean;
  /** Whether it is the kind of thing that an outsider could know of a person. */
  isKnowable: boolean;
}

export interface ProtectedColumn extends Revealable {
  /** The columns that hold it. */
  sources: string[];
  /** What the table has in place of the true values, where no figure can be corrected for that. */
  standIn?: 'reports' | 'estimates';
}

/** A table as it is held, whatever a job reads of it. Arrays are parallel to the `rows` of its people. */
export interface WholeTable {
  people: People;
  columns: TableColumn[];
  protected: ProtectedColumn[];
  /** The column that the user means by a name, which `option` gave. */
  find(name: string, option: string): TableColumn;
}

/** `job` is what the job has read: its people, and their groups. */
export function readWholeTable(
  table: TableInput,
  roles: Roles,
  job: People & { groupings: Groups[] },
): Promise<WholeTable> {
  return cached(roles, 'whole table', '', async (): Promise<WholeTable> => {
    const people = selectPeople(table.frame, roles);
    const headcount = people.persons?.count ?? people.total;
    // The roles are kept, and what they guess depends on which columns are loaded. So these are copies.
    const copies = roles.columns
      .filter(({ field }) => field !== table.frame.model?.field)
      .map((column) => (column.isLoaded ? column : column.withFacts({})));
    await loadEach(
      table,
      copies.filter(({ isLoaded }) => !isLoaded),
    );
    const flat = copies.map((column, at): TableColumn => {
      table.monitor({ stage: 'Looking for identifiers', fraction: at / copies.length });
      const role = roleOf(roles.columns[column.field], roles, table);
      const values = column.isLoaded ? unlessRefused(() => attributeOf(column.written(), people)) : undefined;
      const kind = values && role !== 'count' ? identifierKind(values, headcount) : undefined;
      return {
        name: column.name,
        role,
        isJoined: column.field >= (table.frame.ownColumns ?? Infinity),
        values,
        recoded: () => attributeOf(column.values(), people),
        identifier: kind ?? (column.role === 'index' || role === 'person' ? 'id' : undefined),
        isFreeText: !!values && isFreeText(values),
        isKnowable:
          (!!column.sensitivity && !column.isPrivatized && !column.suggests('share')) ||
          soundsKnowable(column.parsedName),
      };
    });
    const nested = await nestedColumns(table, people, headcount);
    return {
      people,
      columns: [...flat, ...nested],
      protected: protectedColumns(roles, people, job.rows.length === people.rows.length ? job.groupings : []),
      find: (name, option) =>
        nested.find((each) => each.name === name) ?? flat[roles.find(name, option).field] ?? rejectOutput(),
    };
  });
}

function rejectOutput(): never {
  throw new UserError(
    'not-a-feature',
    'The model’s own output is no column of the table.',
    'Take it off that list.',
  );
}

/** A column may have been left out because it cannot be read, and that must not stop the rest. */
async function loadEach(table: TableInput, columns: Column[]): Promise<void> {
  if (columns.length === 0) return;
  await unlessRefused(() => Column.load(table, columns));
  for (const column of columns) if (!column.isLoaded) await unlessRefused(() => Column.load(table, [column]));
}

function roleOf(column: Column, roles: Roles, { frame }: TableInput): ColumnRole {
  const own = (['label', 'count', 'person', 'weight', 'prediction'] as const).find(
    (role) => roles[role]?.field === column.field,
  );
  if (own) return own;
  if (column.isPrivatized) return 'privatized';
  const isGroup = roles.groupings.some((role) => [...sourcesOf(role), role.trueGroup].includes(column));
  if (isGroup || column.sensitivity === 'protected') return 'protected';
  if (column.role === 'excluded' && column.basis !== 'declared' && frame.hidden?.includes(column.name))
    return 'hidden';
  return column.role === 'index' || column.role === 'identifier' ? 'feature' : column.role;
}

const sourcesOf = ({ columns, bits, probabilities }: GroupRole): Column[] => [
  ...columns,
  ...bits,
  ...probabilities,
];

/** Each is judged as the text of its JSON. */
async function nestedColumns(
  { frame, settings, monitor }: TableInput,
  people: People,
  headcount: number,
): Promise<TableColumn[]> {
  const names = frame.nested?.names ?? [];
  const loaded = await unlessRefused(async () => frame.nested?.load([...names.keys()], monitor));
  return names.map((name, at) => {
    const values =
      loaded && unlessRefused(() => attributeOf(categorize({ names }, at, loaded[at], settings), people));
    return {
      name,
      role: 'nested',
      isJoined: false,
      values,
      recoded: () => values!,
      identifier: values && identifierKind(values, headcount),
      isFreeText: false,
      isKnowable: false,
    };
  });
}

/** Each by itself, as an audit reads it, though the job may cross them. `read` are these people's groups, where the job has any. */
function protectedColumns(roles: Roles, people: People, read: Groups[]): ProtectedColumn[] {
  const single = new Set([...roles.protected, ...roles.groupings.flatMap(({ columns }) => columns)]);
  const spread = roles.groupings.filter(({ bits, probabilities }) => bits.length + probabilities.length > 0);
  const alone = { columns: [], bits: [], probabilities: [], basis: 'evident' as const, notices: [] };
  const parts: GroupRole[] = [
    ...[...single]
      .filter(
        (column) =>
          column !== roles.label &&
          !spread.some((role) => [...role.bits, ...role.probabilities].includes(column)),
      )
      .sort((a, b) => a.field - b.field)
      .map((column) => ({ ...alone, columns: [column] })),
    ...spread.map((role) => ({ ...role, columns: [] })),
  ];
  return parts
    .flatMap((role) => protectedColumn(role, roles, people, read) ?? [])
    .map((column) => ({ ...column, sizes: sizesOf(column, people) }));
}

function protectedColumn(
  role: GroupRole,
  roles: Roles,
  people: People,
  read: Groups[],
): Omit<ProtectedColumn, 'sizes'> | undefined {
  const [column] = role.columns;
  const sources = sourcesOf(role).map(({ name }) => name);
  const groups =
    read.find(({ columns }) => columns.length === 1 && columns[0].name === column?.name) ??
    unlessRefused(() => readGroups(role, people, roles));
  if (!groups) {
    const written = column && unlessRefused(() => coarseAttribute(column, people));
    return written && { ...written, sources, ...(column.isPrivatized && { standIn: 'reports' }) };
  }
  const [mechanism] = groups.columns;
  const reported = {
    name: column?.name ?? mechanism.name,
    categories: [...groups.names, ''],
    codes: likeliest(groups.reports, groups.names.length),
    sources,
  };
  if (holdsTrueValues(mechanism)) return reported;
  if (mechanism.design)
    return { ...reported, standIn: mechanism.design === 'probabilities' ? 'estimates' : 'reports' };
  return { ...reported, noise: { truth: truthProbability(mechanism), lie: lieProbability(mechanism) } };
}

function likeliest(reports: Reports, blank: number): SingleReports {
  if (!isSpread(reports)) return reports;
  const { first, width, shares } = reports;
  return first.map((start, row) => {
    const own = shares.subarray(row * width, (row + 1) * width);
    return start === blank ? blank : start + own.indexOf(Math.max(...own));
  });
}
