import { withBins } from '../../cohort/features/bins';
import { wholePart } from '../../cohort/people/parts';
import { cohortOf, rolesOf } from '../../cohort/read';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedColumns, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { namesOf, plural } from '../../common/words';
import type { Option, Options } from '../../options/option';
import type { Column } from '../../roles/column';
import type { Roles } from '../../roles/roles';
import type { CodedColumn } from '../../table/coded-table';
import type { Frame } from '../../table/frame';
import { attributeOf, type Categories } from '../../table/values/categories';
import { type Context, type Job, type NoOptions, tableJob, type Written } from '../analysis';
import { ownNames, rejectJoined, writeCopy } from '../copy';
import { GROUPED_EXAMPLES } from '../examples';
import type { ColumnAdvice, MinimizeResult } from './result';

/** Writes every row, with only the columns that are kept or coarsened, the label, the counts, and what an audit needs. */
async function write(context: Context, columns: ColumnAdvice[], out: string): Promise<Written> {
  const { frame } = context;
  const [roles, { rows }] = [
    await rolesOf(context, GROUPED_EXAMPLES),
    await cohortOf(context, GROUPED_EXAMPLES),
  ];
  const advised = columns.filter(({ action }) => action !== 'drop');
  const kept = new Map(advised.map((advice) => [roles.find(advice.name, 'columns').field, advice]));
  const forAudits = auditColumns(roles, frame).filter(({ field }) => !kept.has(field));
  const others = [roles.label, roles.count, roles.weight, ...forAudits].map((column) => column?.field);
  const fields = [...frame.names.keys()].filter((field) => kept.has(field) || others.includes(field));
  const coarsened = fields.filter((field) => kept.get(field)?.action === 'coarsen');
  const replaced = coarsened.map((field) => ({
    column: frame.names[field],
    values: inBins(roles.columns[field].values(), kept.get(field)!),
  }));
  rejectJoined(context, fields);
  const without = ownNames(frame).filter((name) => !fields.includes(frame.names.indexOf(name)));
  const notices = await writeCopy(context, out, { without, replaced });
  const unscored = frame.rows - rows.length;
  const message = `The file also holds ${plural(unscored, 'row')} with no label or a count of zero, which the smallest cell does not cover: they may be unique.`;
  const names = namesOf(forAudits);
  const audited = say`The file also holds ${quotedColumns(names)}, for audits alone: give a model none of that. The smallest cell does not cover it. To write the file without, leave it out${flagHint('exclude', [...(roles.settings.exclude ?? []), ...names].join(','))}.`;
  return {
    out,
    notices: [
      ...notices,
      ...noticeIf(names.length > 0, 'kept-for-audits', audited),
      ...noticeIf(unscored > 0, 'unscored-rows', message),
    ],
  };
}

/** Each row's groups and person, unless the user has left them out or keeps them apart in a joined file. */
export function auditColumns(
  { columns, groupings, person, settings, find, ...roles }: Roles,
  { ownColumns = Infinity }: Frame,
): Column[] {
  const groups = groupings.flatMap((role) => [
    ...role.columns,
    ...role.bits,
    ...role.probabilities,
    role.trueGroup,
  ]);
  const needed = [...groups, ...roles.protected, person];
  const left = [roles.label, ...(settings.exclude ?? []).map((name) => find(name, 'exclude'))];
  return columns.filter(
    (column) => needed.includes(column) && !left.includes(column) && column.field < ownColumns,
  );
}

function inBins(column: Categories, { name, cuts }: ColumnAdvice): CodedColumn {
  const attribute = attributeOf(column, wholePart(column.column.codes.length));
  // Writing the values as they are would give away what the user meant to hide.
  if (!cuts || !attribute.numbers) {
    throw new UserError(
      'not-numbers',
      say`${quotedColumn(name)} cannot be coarsened, because it has no bins or not all of its values are numbers.`,
      'Minimize again, and write that recommendation.',
    );
  }
  const { categories, codes } = withBins(attribute, cuts);
  return { spellings: categories, codes };
}

export const writeMinimized = tableJob(
  (context: Context<NoOptions, { columns: ColumnAdvice[]; out: string }>) =>
    write(context, context.options.columns, context.options.out),
);

/** The job, and then the copy that it recommends, if one is asked for. */
export function withMinimizedCopy<Own extends Options & { out: Option<string> }>(
  job: Job<Own, unknown, MinimizeResult>,
): Job<Own, unknown, MinimizeResult & { out?: string }> {
  async function run(context: Context<Own>): Promise<MinimizeResult & { out?: string }> {
    const result = await job.run(context);
    const { out } = context.options as { out?: string };
    if (out === undefined) return result;
    if (result.ranOut) {
      throw new UserError(
        'search-ran-out',
        'The search reached its limit before it found anything, so no table was written.',
        say`Give it more time${flagHint('budget')}.`,
      );
    }
    const { notices } = await write(context, result.recommendation.columns, out);
    return { ...result, out, notices: [...result.notices, ...notices] };
  }
  return { ...job, run };
}
