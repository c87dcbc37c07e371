import type { Place } from '../common/errors';
import type { Message } from '../common/message';
import type { Monitor } from '../common/progress';
import { type Declaration, isNoisy } from '../options/declaration';
import type { Facts, Settings } from '../options/settings';
import { firstPlaceOf, loadColumns, type LoadedColumns } from '../table/columns';
import { type Frame, HEADER } from '../table/frame';
import { hasPrivatizedHeader } from '../table/names';
import type { StoredColumn } from '../table/stored-columns';
import type { Categories } from '../table/values/categories';
import type { Bins } from '../table/values/ranges';
import { recodedBy } from '../table/values/recode';
import { withAnswersMerged } from '../table/values/several-answers';
import { type NameHint, nameSuggests } from './names';
import { asOutcome } from './outcome-values';
import { type Name, parseName } from './word-lists';

/** A table, with the user's choices. */
export interface TableInput {
  frame: Frame;
  settings: Settings;
  monitor: Monitor;
}

/** What a column is to the trade-off and the learners. Only its values can tell an identifier from a feature. */
export type Role =
  | 'label'
  | 'prediction'
  | 'protected'
  | 'privatized'
  | 'count'
  | 'person'
  | 'weight'
  | 'index'
  | 'identifier'
  | 'feature'
  | 'excluded';

/** Whether the user gave the role, a name or the values show it, or it is merely the likeliest. */
export type Basis = 'declared' | 'evident' | 'open';

/** One column, with all that was said or guessed of it. */
export class Column {
  readonly name: string;
  readonly parsedName: Name;
  role: Role = 'feature';
  basis: Basis = 'evident';
  /** The evidence for its role, to follow "because". */
  why: Message = '';
  /** Whether it is protected, or like age only offered as that. The exact trade-off has it as a feature either way. */
  sensitivity?: 'protected' | 'offered';
  /** Whether the user named it as a score. */
  isScore = false;
  /** Of a label that is open: whether that is only because another column is an outcome too. */
  isSurelyOutcome = false;
  /** Whether the user wants it as an input, whatever speaks against that. */
  isKept = false;
  facts: Facts = {};
  /** What the flags declare of its privatization, if they are about this column. */
  flagged?: Declaration;
  /** The bins in which a model that is being audited knew it as a group. Those in `facts` come first. */
  trainedBins?: Bins;
  /** Those under which it was loaded, for an answer that adds to one of their lists. */
  settings: Settings = {};
  private loaded?: LoadedColumns;
  private asOutcome?: { facts: Facts; categories: Categories };

  constructor(
    readonly frame: Frame,
    readonly field: number,
  ) {
    this.name = frame.names[field];
    this.parsedName = parseName(this.name);
  }

  /** In one pass over the table. Those among `numeric` may never be needed as text. */
  static async load(
    table: TableInput,
    wanted: (Column | undefined)[],
    numeric: (Column | undefined)[] = [],
  ): Promise<void> {
    const columns = [...new Set([...wanted, ...numeric])].filter((column) => column !== undefined);
    const fieldsOf = (some: (Column | undefined)[]): number[] =>
      some.flatMap((column) => column?.field ?? []);
    const loaded = await loadColumns(table, fieldsOf(columns), ...fieldsOf(numeric));
    for (const column of columns) Object.assign(column, { loaded, settings: table.settings });
  }

  get isLoaded(): boolean {
    return this.loaded !== undefined;
  }

  /** As the table holds it, which shows its shape without the cost of sorting its values. */
  stored(): StoredColumn {
    return this.loaded!.stored(this.field);
  }

  takeRole(role: Role, basis: Basis, why: Message): this {
    return Object.assign(this, { role, basis, why: basis === 'declared' ? 'you said so' : why });
  }

  /** Its values before any are merged, renamed or counted as empty for this column alone. */
  written(): Categories {
    return this.loaded!.categories(this.field);
  }

  values(): Categories {
    const { recode } = this.facts;
    const values = recode ? recodedBy(this.written(), recode) : this.written();
    return this.sensitivity === 'protected' && !this.isPrivatized ? withAnswersMerged(values) : values;
  }

  /** Its values as a label's or a decision's, in which NA or a blank may mean something. */
  outcomes(): Categories {
    if (this.asOutcome?.facts !== this.facts)
      this.asOutcome = {
        facts: this.facts,
        categories: this.withMeaning(asOutcome(this.values(), this.facts)),
      };
    return this.asOutcome.categories;
  }

  private withMeaning(categories: Categories): Categories {
    return this.isScore ? { ...categories, areScores: true } : categories;
  }

  /** Each row's number, if the table holds the column as numbers. */
  numbers(): Float64Array | undefined {
    return this.facts.recode ? undefined : this.loaded!.numbers(this.field);
  }

  /** The same column with other values. */
  recoded(categories: Categories): Column {
    const loaded = {
      categories: () => categories,
      stored: () => categories.column,
      numbers: () => undefined,
    };
    return Object.assign(this.withFacts({ recode: undefined }), { loaded });
  }

  /** The same column, with more said of it. */
  withFacts(facts: Facts): Column {
    return Object.assign(new Column(this.frame, this.field), this, { facts: { ...this.facts, ...facts } });
  }

  suggests(hint: NameHint): boolean {
    return nameSuggests(this.parsedName, hint);
  }

  get isPrivatized(): boolean {
    const declared = [this.flagged, this.facts.privatized].find(
      (each) => each && (each.plain || isNoisy(each)),
    );
    return declared ? isNoisy(declared) : hasPrivatizedHeader(this.name);
  }

  placeOf(row = HEADER): Place {
    return this.frame.placeOf(row, this.field);
  }

  /** Where one of its categories first stands. */
  placeOfValue(categories: Categories, category: number): Place {
    return firstPlaceOf(this.frame, categories, category);
  }
}
