import { UserError } from '../common/errors';
import { type Message, quotedColumn, say } from '../common/message';
import { findField, lookUpField } from '../table/names';
import type { Settings } from '../options/settings';
import type { Column, TableInput } from './column';
import { describeColumns } from './facts';
import { namedLike } from './names';
import type { AuditView, SpreadSetting, SumColumns } from './roles';
import { sumColumns } from './sums';

type SingleRole = 'label' | 'prediction' | 'count' | 'weight' | 'by' | 'trueGroup' | AuditView;

/** What the settings and the names say, before any row is read. */
export class DeclaredRoles {
  readonly columns: Column[];
  readonly settings: Settings;
  readonly count?: Column;
  readonly weight?: Column;
  readonly bits: Column[];
  readonly probabilities: Column[];
  readonly sums?: SumColumns;
  /** The columns of numbers that say how a row counts. None is a label or a feature. */
  readonly weighing: Column[];

  constructor(readonly table: TableInput) {
    this.settings = table.settings;
    this.columns = describeColumns(table);
    this.count = this.named('count');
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
    return name === undefined ? undefined : this.find(name, key, matters);
  }

  listed(key: 'features' | 'exclude' | 'group' | SpreadSetting, matters = true): Column[] | undefined {
    const names = this.settings[key];
    return names === undefined
      ? undefined
      : [names].flat().flatMap((name) => this.find(name, key, matters) ?? []);
  }

  /** The columns that a model wrote, with the one to audit first. */
  outputs(): Column[] {
    const named = namedLike('prediction', this.columns);
    const beside = named.length > 0 ? namedLike('probability', this.columns) : [];
    return [this.named('prediction') ?? [], named, beside].flat();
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
