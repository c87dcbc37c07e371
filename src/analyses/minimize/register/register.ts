import type { Cohort, Outcome } from '../../../cohort/cohort';
import { binNames, withBins } from '../../../cohort/features/bins';
import { revealedBy } from '../../../cohort/features/proxies';
import { headcountOf } from '../../../cohort/people/persons';
import type { ProtectedColumn, TableColumn, WholeTable } from '../../../cohort/whole-table';
import { sum } from '../../../common/arithmetic';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { flags } from '../../../options/flags';
import type { Attribute } from '../../../table/values/variable';
import type { Chosen } from '../../analysis';
import { type Advised, adviceOn } from './advice';
import type {
  Judgement,
  ProtectedEntry,
  Register,
  RegisterEntry,
  Reveal,
  SinglingOut,
  StandIn,
  Uniqueness,
} from './entry';
import { UniqueCounter } from './unique';

export const REGISTER_FLAGS = flags('known');

/** From this strength a column stands in for a protected one, though it may change no guess. */
const STANDS_IN = 0.25;
const NOTHING_CHANGES = { estimate: 0, low: 0, high: 0 };

/** A column with its advice. `after` is what is left of it once that is followed. */
type Row = TableColumn & Advised & { judged?: Judgement; after?: Attribute };

/** An entry for every column of the table, given what a search or a model says of some. */
export async function registerOf(
  cohort: Cohort<Outcome>,
  judgements: Judgement[],
  options: Chosen<typeof REGISTER_FLAGS>,
  monitor: Monitor,
): Promise<Register> {
  const table = await cohort.wholeTable(monitor);
  const hasModel = judgements.some(({ changed, reason }) => changed ?? reason === 'no-constant');
  const byName = new Map(judgements.map((judged) => [judged.column, judged]));
  const rows = table.columns.map((column) => rowOf(column, byName.get(column.name), hasModel));
  let done = 0;
  const tick = (): void =>
    monitor({ stage: 'Measuring what each column gives away', fraction: done / rows.length });
  const counter = new UniqueCounter(table.people, tick);
  const { known, basis } = knownAmong(rows, table, options.known);
  const added = counter.addedTo(valuesOf(known));

  const standIns: StandIn[] = [];
  const register = rows.map((row): RegisterEntry => {
    tick();
    done++;
    const { values, role } = row;
    const told = toldBy(row, table);
    standIns.push(...told.standIns);
    const isCounted = values && (role !== 'count' || known.includes(row));
    return {
      ...entryOf(row, hasModel),
      reveals: told.reveals,
      singlesOut: isCounted ? { alone: counter.on([values]).unique, adds: added(values) } : null,
    };
  });
  return {
    register,
    singlingOut: { ...singlingOut(rows, known, counter), basis },
    protectedColumns: table.protected.map((attribute) => protectedEntry(attribute, table)),
    standIns: standIns.sort((a, b) => b.strength - a.strength),
  };
}

function rowOf(column: TableColumn, judged: Judgement | undefined, hasModel: boolean): Row {
  const advised = adviceOn(column, judged, hasModel);
  const cuts = advised.advice === 'coarsen' && judged?.cuts;
  const kept = cuts && column.values ? withBins(column.recoded(), cuts) : column.values;
  return { ...column, ...advised, judged, after: advised.advice === 'drop' ? undefined : kept };
}

/** Neither a constant nor the edge of a range is given for an identifier: each is somebody's. */
function entryOf(row: Row, hasModel: boolean): Omit<RegisterEntry, 'reveals' | 'singlesOut'> {
  const { name, advice, reason, role, identifier = null, judged, after } = row;
  const cuts = advice === 'coarsen' && !identifier && judged?.cuts;
  return {
    column: name,
    advice,
    reason,
    role,
    ...(row.isJoined && { isJoined: true }),
    identifier,
    ...(row.isFreeText && { isFreeText: true }),
    fill: identifier && judged?.fill ? null : (judged?.fill ?? null),
    changed: judged?.changed ?? (hasModel && !judged ? NOTHING_CHANGES : null),
    loss: judged?.loss ?? null,
    ...(cuts && { bins: binNames(cuts).filter((bin) => after?.categories.includes(bin)), cuts }),
  };
}

/** Roles that say how the table was made, and nothing of a person. */
const isBookkeeping = ({ role }: Row): boolean => ['count', 'person', 'weight'].includes(role);
const isForAudits = ({ role }: Row): boolean => role === 'protected' || role === 'privatized';
const describesPeople = (row: Row): boolean =>
  !!row.values && !row.identifier && !isBookkeeping(row) && row.role !== 'label';
const valuesOf = (rows: Row[]): Attribute[] => rows.flatMap(({ values }) => values ?? []);

function toldBy(row: Row, table: WholeTable): { reveals: Reveal[]; standIns: StandIn[] } {
  const { name, values, after, role, identifier } = row;
  const others = table.protected.filter(({ sources }) => !sources.includes(name));
  // The people of one row share its count and its number, and its group too.
  const isOfRow = role === 'count' || (table.people.counts && identifier === 'id');
  if (!values || isOfRow || others.length === 0) return { reveals: [], standIns: [] };
  const measured = (column: Attribute) =>
    revealedBy(column, others, table.people).map(({ strength, group, proxy }, at) => ({
      reveal: { of: others[at].name, strength, ...(strength > 0 && { group: others[at].categories[group] }) },
      // A guess at a privatized column would be a guess at its noise.
      guess: () => (strength > 0 && !others[at].noise ? proxy() : undefined),
    }));
  const before = measured(values);
  const isInput = after && row.judged;
  const kept = !isInput ? [] : after === values ? before : measured(after);
  return {
    reveals: before.map(({ reveal }) => reveal),
    standIns: kept
      .map(({ reveal, guess }) => ({ column: name, ...reveal, guess: guess() }))
      .filter(({ strength, guess }) => guess ?? strength >= STANDS_IN),
  };
}

/** One such column singles out next to nobody, which would reassure for want of knowing the others. */
function knownAmong(
  rows: Row[],
  table: WholeTable,
  named: string[] = [],
): { known: Row[]; basis: SinglingOut['basis'] } {
  const chosen = namesOf(named.map((name) => table.find(name, 'known')));
  if (chosen.length > 0)
    return { known: rows.filter(({ name, values }) => values && chosen.includes(name)), basis: 'declared' };
  const all = rows.filter(describesPeople);
  const knowable = all.filter(({ isKnowable }) => isKnowable);
  return knowable.length > 1 ? { known: knowable, basis: 'evident' } : { known: all, basis: 'all' };
}

function singlingOut(rows: Row[], known: Row[], counter: UniqueCounter): Omit<SinglingOut, 'basis'> {
  const uniqueness = (some: Row[]): Uniqueness => {
    const { unique, smallestCell } = counter.on(some.flatMap(({ after }) => after ?? []));
    return { columns: namesOf(some), before: counter.on(valuesOf(some)).unique, after: unique, smallestCell };
  };
  const apart = known.filter((row) => isForAudits(row) && !row.after);
  const withProtected = [...known.flatMap(({ after }) => after ?? []), ...valuesOf(apart)];
  return {
    ...uniqueness(known),
    people: counter.headcount,
    ...(apart.length > 0 && { withProtected: counter.on(withProtected).unique }),
    everyColumn: uniqueness(rows.filter(describesPeople)),
  };
}

function protectedEntry(attribute: ProtectedColumn, { people }: WholeTable): ProtectedEntry {
  const { name, categories, codes, sizes, noise, standIn } = attribute;
  const blank = categories.indexOf('');
  return {
    name,
    // One person's rows may disagree.
    people: people.persons ? headcountOf(people, (at) => codes[at] !== blank) : sum(sizes),
    measuredOn: standIn ?? (noise ? 'corrected' : 'values'),
  };
}
