import { UserError } from '../common/errors';
import { flagHint, type Message, quotedColumn, quotedValue, say } from '../common/message';
import { namesOf } from '../common/words';
import type { Settings } from '../options/settings';
import { findField, lookUpField } from '../table/names';
import type { Column, TableInput } from './column';
import { describeColumns } from './facts';
import { soundsProtected } from './protected';
import {
  type AuditView,
  namesGroup,
  type Needs,
  type Restriction,
  type SpreadSetting,
  type SumColumns,
  type Where,
} from './roles';

type SingleRole = 'label' | 'prediction' | 'count' | 'person' | 'weight' | 'by' | 'trueGroup' | AuditView;

/** An empty name says that no column has the role. */
const MAY_BE_NONE: SingleRole[] = ['count', 'person'];

/** What the settings and the names say, before any row is read. */
export class DeclaredRoles {
  readonly columns: Column[];
  /** Without those that a sheet hides, which are given no role by a guess unless they are protected. */
  readonly shown: Column[];
  readonly settings: Settings;
  readonly count?: Column;
  readonly person?: Column;
  readonly weight?: Column;
  readonly bits: Column[];
  readonly probabilities: Column[];
  readonly sums?: SumColumns;
  /** The columns of numbers that say how a row counts. None is a label or a feature. */
  readonly weighing: Column[];

  /** `isGroupNamed` is false where only a model has put a group in the settings. */
  constructor(
    readonly table: TableInput,
    readonly isGroupNamed = namesGroup(table.settings),
  ) {
    this.settings = table.settings;
    this.columns = describeColumns(table);
    this.shown = this.columns.filter(({ name }) => !table.frame.hidden?.includes(name));
    this.count = this.named('count');
    this.person = this.named('person');
    const score = this.named('score', false);
    if (score) score.isScore = true;
    this.weight = this.named('weight');
    this.bits = this.columnOfEachGroup('groupBits');
    this.probabilities = this.columnOfEachGroup('groupProbabilities');
    this.sums = sumColumns(this);
    this.weighing = [this.weight ?? [], this.bits, this.probabilities, this.sums?.columns ?? []].flat();
  }

  /** A name that the table lacks is refused, but only where it matters to the job. */
  find(name: string, option: string, matters = true): Column | undefined {
    const { frame } = this.table;
    return this.columns[matters ? findField(frame, name, option) : lookUpField(frame, name)];
  }

  named(key: SingleRole, matters = true): Column | undefined {
    const name = this.settings[key];
    return name === undefined || (name === '' && MAY_BE_NONE.includes(key))
      ? undefined
      : this.find(name, key, matters);
  }

  listed(
    key: 'features' | 'exclude' | 'keep' | 'protected' | 'group' | 'controls' | SpreadSetting,
    matters = true,
  ): Column[] | undefined {
    const names = this.settings[key];
    return names === undefined
      ? undefined
      : [names].flat().flatMap((name) => this.find(name, key, matters) ?? []);
  }

  /** Those that are named as features, in the list or one by one. */
  chosenFeatures(): Column[] {
    return [...(this.listed('features', false) ?? []), ...this.columns.filter(({ facts }) => facts.feature)];
  }

  /** What may be read in order to guess. Leaving a column out never hides a protected one from an audit. */
  readable({ views }: Pick<Needs, 'views'>): Column[] {
    const excluded = views ? [] : (this.listed('exclude', false) ?? []);
    return this.columns.filter(
      (column) => !excluded.includes(column) || soundsProtected(column) || column.isPrivatized,
    );
  }

  private columnOfEachGroup(key: SpreadSetting): Column[] {
    const columns = this.listed(key) ?? [];
    if (columns.length !== 1 && new Set(columns).size === columns.length) return columns;
    throw new UserError(
      'one-group',
      `The ${key === 'groupBits' ? 'bits' : 'probabilities'} must be in two or more different columns.`,
      'Name one column for each group, with one for everyone else.',
    );
  }
}

export function twoRoles({ name }: Pick<Column, 'name'>, remedy: Message): UserError {
  return new UserError('shared-role', say`${quotedColumn(name)} is given two roles.`, remedy);
}

/**
 * A table that `sql` has summed holds, for each cell of people, their mean weight and mean probabilities. An interval
 * needs the means of their products too, which are in columns that are named after the factors. Nothing, for any other.
 */
function sumColumns(declared: DeclaredRoles): SumColumns | undefined {
  const { count, weight, probabilities } = declared;
  const pairs = probabilities.flatMap((first, at) =>
    probabilities.slice(at).map((second) => [first, second]),
  );
  const needed = weight ? [[weight, weight], ...pairs, ...pairs.map((pair) => [weight, ...pair])] : pairs;
  const nameOf = (factors: Column[]): string => productName(...namesOf(factors));
  // The last two factors may stand in either order.
  const find = (factors: Column[]): Column | undefined =>
    [factors, [...factors.slice(0, -2), ...factors.slice(-2).reverse()]]
      .map((each) => declared.find(nameOf(each), 'weight', false))
      .find(Boolean);
  const columns = needed.flatMap((factors) => find(factors) ?? []);
  if (columns.length === 0) return undefined;
  const absent = needed.find((factors) => !find(factors));
  const isWeighted = declared.columns.some(({ name }) =>
    name.endsWith(productName('', columns.at(-1)!.name)),
  );
  const unnamed = !count ? 'count' : isWeighted && !weight && 'weight';
  if (!absent && !unnamed) return { columns, productOf: (...factors) => find(factors)! };
  throw new UserError(
    'bad-sums',
    say`This is a table of sums, and ${absent ? say`it lacks ${quotedColumn(nameOf(absent))}` : `its ${unnamed} is not named`}.`,
    say`Read it with its count${flagHint('count')}, and with the weight and the probabilities that its query was written for.`,
  );
}

export const productName = (...factors: string[]): string => factors.join(' x ');

export function restrictionsOf(declared: DeclaredRoles, where: Where = []): Restriction[] {
  const pairs = Array.isArray(where)
    ? where.map((text) => splitCondition(declared, text))
    : Object.entries(where);
  return pairs.map(([name, value]) => ({ column: declared.find(name, 'where')!, value: String(value) }));
}

export const badSubgroup = (message: Message): UserError =>
  new UserError('bad-subgroup', message, say`Choose other conditions${flagHint('where')}.`);

/** Both a name and a value may hold an equals sign. */
function splitCondition(declared: DeclaredRoles, text: string): [string, string] {
  const signs = [...text.matchAll(/=/g)].map(({ index }) => index);
  const at = signs.find((sign) => declared.find(text.slice(0, sign), 'where', false)) ?? signs.at(0);
  if (at === undefined)
    throw badSubgroup(say`${quotedValue(text)} is not a condition such as region=north or age=>=40.`);
  return [text.slice(0, at), text.slice(at + 1)];
}
