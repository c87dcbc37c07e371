import type { Question } from '../common/errors';
import { quotedColumn, say } from '../common/message';
import type { Column } from './column';
import { guessCount } from './count';
import type { DeclaredRoles } from './declared';
import { isRowNumber, namesRows } from './identifiers';
import { namedLike } from './names';
import { guessPerson } from './person';
import { markFinerCodings, markSensitive, type Sensitive } from './protected';
import { whichColumn } from './questions';
import type { Needs } from './roles';
import { shapeOf } from './shapes';
import { STANDING, standingOf } from './standing';

/**
 * What the names, the values and the shape of a table say of its columns, whichever job is to be run. A column that
 * is not loaded is judged by its name.
 */
export class Survey {
  readonly rows: number;
  readonly count?: Column;
  readonly person?: Column;
  readonly rowNumbers: Column[];
  /** A model's decisions and scores, with the one to audit first. */
  readonly outputs: Column[];
  /** The columns that were named as protected, in any way. */
  readonly named: Column[];
  readonly sensitive: Sensitive;
  /** The loaded columns that have none of those roles, and do not name the rows. */
  readonly rest: Column[];
  readonly questions: Question[];

  constructor(readonly declared: DeclaredRoles) {
    const { columns, shown, table, settings, weighing } = declared;
    const rows = (this.rows = table.frame.rows);
    const outcomes = (['label', 'prediction', 'score', 'amount', 'against'] as const).map((key) =>
      declared.named(key, false),
    );
    const chosen = declared.chosenFeatures();
    const said = [declared.count, declared.person, ...weighing, ...outcomes];
    this.named = [
      ...new Set([...(declared.listed('group', false) ?? []), ...(declared.listed('protected') ?? [])]),
    ];

    const unsaid = columns.filter((column) => !said.includes(column) && !this.named.includes(column));
    const guessable = unsaid.filter(({ facts }) => !facts.feature);
    this.rowNumbers = guessable.filter((column) => isRowNumber(column, table));
    this.outputs = outputsOf(
      declared,
      guessable.filter((column) => shown.includes(column)),
    );
    const free = unsaid.filter(
      (column) => !this.rowNumbers.includes(column) && !this.outputs.includes(column),
    );
    const named = this.named.filter((column) => !outcomes.includes(column));
    this.sensitive = markSensitive(free, named, (column) => standingOf(column) >= STANDING.event);

    const plain = free.filter((column) => column.isLoaded && !column.sensitivity && shown.includes(column));
    const comparing = [declared.named('by', false), ...(declared.listed('controls', false) ?? [])];
    const spare = plain.filter(
      (column) =>
        !chosen.includes(column) && !comparing.includes(column) && standingOf(column) < STANDING.event,
    );
    const telling = columns.filter(
      (column) =>
        column.isLoaded &&
        // A model's score tells apart no rows that its inputs do not.
        column.field !== table.frame.model?.field &&
        !this.rowNumbers.includes(column) &&
        !(column.suggests('id') && namesRows(column, rows)),
    );
    // Rows that are all different in some of the columns are so in all of them.
    const isCountOpen = settings.count === undefined && !declared.person && !declared.sums;
    const count = isCountOpen ? guessCount(telling, spare, rows) : {};
    this.count = declared.count?.takeRole('count', 'declared', '') ?? count.column;

    const traits = [...named, ...this.sensitive.evident].filter((column) => column.isLoaded);
    const person = settings.person === undefined && !this.count ? guessPerson(spare, traits, rows) : {};
    this.person = declared.person?.takeRole('person', 'declared', '') ?? person.column;

    const others = plain.filter(
      (column) => column !== this.count && column !== this.person && !namesRows(column, rows),
    );
    const attributes = traits.filter((column) => shapeOf(column).distinct > 1);
    markFinerCodings(
      others.filter((column) => spare.includes(column)),
      attributes,
      rows,
    );
    this.rest = others.filter(({ sensitivity }) => !sensitivity);
    this.questions = [count.question, person.question, weightQuestion(declared)].filter(
      (question) => question !== undefined,
    );
  }
}

/** The columns that a survey must see, even where the job's own are all named. */
export function toSurvey(declared: DeclaredRoles, needs: Needs): Column[] {
  const [{ settings }, columns] = [declared, declared.readable(needs)];
  if (settings.count) return [];
  if (
    settings.count === undefined &&
    columns.some((column) => column.suggests('count') || column.suggests('count-word'))
  )
    return columns;
  return settings.person === undefined
    ? columns.filter((column) => column.suggests('person-id') || column.suggests('person'))
    : [];
}

function outputsOf(declared: DeclaredRoles, unsaid: Column[]): Column[] {
  const scores = unsaid.filter((column) => column.suggests('model-score'));
  const decisions = unsaid.filter(
    (column) => column.suggests('prediction') && !column.suggests('of-attribute') && !scores.includes(column),
  );
  const isText = (column: Column): number => Number(column.isLoaded && shapeOf(column).holds === 'text');
  const named = (['prediction', 'score', 'against'] as const).flatMap(
    (key) => declared.named(key, false) ?? [],
  );
  const found = [
    ...namedLike('prediction', decisions),
    ...decisions,
    ...scores.sort((a, b) => isText(a) - isText(b)),
  ];
  return [...new Set([...named.slice(0, declared.named('prediction', false) ? 1 : 0), ...found, ...named])];
}

function weightQuestion({ count }: DeclaredRoles): Question | undefined {
  if (!count?.suggests('weight')) return undefined;
  return whichColumn([count], undefined, {
    about: 'weight',
    text: say`Does ${quotedColumn(count.name)} hold survey weights?`,
    settingsFor: ({ name }) => ({ weight: name, count: null }),
  });
}
