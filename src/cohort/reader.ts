import { cached } from '../common/cache';
import { quotedColumn, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import type { Column, TableInput } from '../roles/column';
import type { Roles } from '../roles/roles';
import { readingNotices } from '../table/columns';
import type { Cohort, CohortNeeds, Label } from './cohort';
import { type Classes, classNotices, coarseAttribute, readClasses, readFeatures } from './features/features';
import { type People, selectPeople } from './people/people';

/** What differs between the cohorts of one table. */
export type OwnParts = Partial<Cohort<Classes | Label>> & { notices: Notice[] };

/** Reads a label and features, which is all that the exact trade-off needs. */
export class CohortReader {
  /** Where only some rows of the table take part. */
  protected isAmong?: (row: number) => boolean;
  private readonly selections: Uint32Array[] = [];

  constructor(
    protected readonly table: TableInput,
    protected readonly roles: Roles,
    protected readonly needs: CohortNeeds,
    private readonly under: Cohort['under'],
  ) {}

  read(): Cohort<Classes | Label> {
    const people = this.select({});
    return this.assemble(people, this.classes(people));
  }

  protected classes(people: People): OwnParts {
    const { roles, needs, table } = this;
    const used = [roles.label!, ...roles.features, roles.count ?? []]
      .flat()
      .sort((a, b) => a.field - b.field);
    const values = used.map((column, at) => {
      table.monitor({ stage: 'Sorting values into categories', fraction: at / used.length });
      return column === roles.label ? column.outcomes() : column.values();
    });
    const label = readClasses(roles.label!, people);
    const notices = [
      ...readingNotices(table.frame, values),
      ...classNotices(roles.label!, label, people, needs.label === 'sides'),
      ...people.notices,
      ...(needs.label === 'classes' ? ignoredWeightNotices(roles.weight?.name) : []),
    ];
    return { label, notices };
  }

  /** Those who have a value in each of these columns. The same people always have the same `rows`. */
  protected select(required: Record<string, Column | undefined>): People {
    const label = this.needs.label && this.roles.label;
    const people = selectPeople(this.table.frame, this.roles, { ...required, label }, this.isAmong);
    const { rows } = people;
    const same = this.selections.find((other) => Buffer.compare(bytesOf(other), bytesOf(rows)) === 0);
    if (!same) this.selections.push(rows);
    return { ...people, rows: same ?? rows };
  }

  protected assemble(people: People, own: OwnParts): Cohort<Classes | Label> {
    const { roles, needs } = this;
    const { frame } = this.table;
    return {
      ...people,
      decisions: [],
      favourable: 1,
      isFavourableKnown: false,
      groupings: [],
      unread: [],
      unaudited: [],
      under: this.under,
      isSummed: !!roles.sums,
      questions: roles.questions,
      having: {},
      delimiter: frame.delimiter,
      placeOf: (at) => frame.placeOf(people.rows[at]),
      protectedAttributes: () => roles.protected.map((column) => coarseAttribute(column, people)),
      wholeTable: async (monitor) =>
        (await import('./whole-table')).readWholeTable({ ...this.table, monitor }, roles, {
          ...people,
          groupings: own.groupings ?? [],
        }),
      withFeatures(numbers = 'categories') {
        return cached(this, `features as ${numbers}`, '', () => {
          const features = readFeatures(roles, people, numbers, needs);
          return { ...this, ...features, notices: [...this.notices, ...features.notices] };
        });
      },
      ...own,
    };
  }
}

const bytesOf = (rows: Uint32Array): Uint8Array =>
  new Uint8Array(rows.buffer, rows.byteOffset, rows.byteLength);

export function ignoredWeightNotices(weight?: string): Notice[] {
  const message = say`This cannot honour the survey weights in ${quotedColumn(weight ?? '')}: its figures describe these rows, each person counted once.`;
  return noticeIf(weight !== undefined, 'weights-ignored', message);
}
