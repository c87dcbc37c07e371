import { rolesOf } from '../../../cohort/read';
import { quotedColumns, say } from '../../../common/message';
import { type Notice, noticeIf } from '../../../common/notice';
import { namesOf } from '../../../common/words';
import type { FileOption } from '../../../options/kinds';
import type { Options } from '../../../options/option';
import type { CodedColumn } from '../../../table/coded-table';
import type { Categories } from '../../../table/values/categories';
import type { Context, Job } from '../../analysis';
import { ownNames, rejectJoined, writeCopy } from '../../copy';
import { givenModelNeeds } from '../../given-model';
import { auditColumns } from '../write';
import type { JudgedNeeds, ModelNeeds } from './result';

/** The job, and then the copy that it recommends, if one is asked for. */
export function withFilledCopy<Own extends Options>(
  job: Job<Own, unknown, JudgedNeeds>,
): Job<Own, unknown, ModelNeeds> {
  async function run(context: Context<Own>): Promise<ModelNeeds> {
    const { judged, ...result } = await job.run(context);
    const { model, out } = context.options as unknown as { model: FileOption; out?: string };
    if (out === undefined) return result;
    const notices = await writeFilled(context, model, { judged, ...result }, out);
    return { ...result, out, notices: [...result.notices, ...notices] };
  }
  return { ...job, run };
}

/**
 * Writes a table that the model can still be given: every input is there, and those that can go hold their constants.
 * Of the other columns it holds what the register keeps, and what an audit needs.
 */
async function writeFilled(
  context: Context,
  model: FileOption,
  { judged, register }: JudgedNeeds,
  out: string,
): Promise<Notice[]> {
  const { frame, files } = context;
  const needs = await givenModelNeeds(model, files);
  const roles = await rolesOf({ ...context, frame: needs.withOutput?.() ?? frame }, needs);
  const columnOf = ({ column }: { column: string }) => roles.find(column, 'model');
  const inputs = judged.map(columnOf);
  const kept = register.filter(({ advice }) => advice !== 'drop').map(columnOf);
  const audited = auditColumns(roles, frame);
  const forAudits = audited.filter((column) => !inputs.includes(column) && !kept.includes(column));
  const fields = [...inputs, ...kept, ...forAudits].map(({ field }) => field);
  rejectJoined(context, fields);
  const filled = judged.filter(({ advice }) => advice === 'drop');
  const replaced = filled.map((judgement) => ({
    column: frame.names[columnOf(judgement).field],
    values: constantLike(columnOf(judgement).values(), judgement.fill!),
  }));
  const without = ownNames(frame).filter((name) => !fields.includes(frame.names.indexOf(name)));
  const lost = namesOf(filled.map(columnOf).filter((column) => audited.includes(column)));
  return [
    ...(await writeCopy(context, out, { without, replaced })),
    ...noticeIf(
      filled.length > 0,
      'filled',
      say`In the file, everyone has the same constant for ${quotedColumns(namesOf(filled.map(columnOf)))}, since the model must still be given every input.`,
    ),
    ...noticeIf(
      lost.length > 0,
      'groups-filled',
      say`The file cannot be audited by ${quotedColumns(lost)}. Keep the true values apart for that.`,
    ),
    ...noticeIf(
      forAudits.length > 0,
      'kept-for-audits',
      say`The file also holds ${quotedColumns(namesOf(forAudits))}, for audits alone.`,
    ),
  ];
}

/** The constant in every row, spelt as the column would spell it. */
function constantLike({ column, values, categoryOf, mark = '.' }: Categories, fill: string): CodedColumn {
  const spelling = fill === '' ? '' : column.spellings[categoryOf.indexOf(values.indexOf(fill))];
  return { spellings: [spelling ?? fill.replace('.', mark)], codes: new Uint8Array(column.codes.length) };
}
