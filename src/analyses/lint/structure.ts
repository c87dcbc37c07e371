import { UserError } from '../../common/errors';
import { quotedValue, say } from '../../common/message';
import type { Frame, RaggedRow, TableText, TextEdit } from '../../table/frame';
import type { TableInput } from '../../roles/column';
import { oneOrAll, removeRow } from './edits';
import type { FindingList, Fix } from './findings';

const SKIP: Fix = {
  kind: 'settings',
  title: 'Leave ragged rows out of audits',
  change: { skipBadRows: true },
};

/** Reading stops at the first ragged row. This reports them all, and gives the table without them. */
export function checkRaggedRows({ frame, monitor }: TableInput, findings: FindingList): Frame | undefined {
  const text = frame.text!;
  const rows: RaggedRow[] = [];
  let next: UserError | undefined;
  try {
    text.findRaggedRows((row) => rows.push(row), monitor);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    next = error;
  }
  const isShort = ({ lacks }: RaggedRow): boolean => lacks > 0;
  const fill = oneOrAll(
    text,
    { one: 'Add the missing fields, empty', all: (count) => `Add empty fields to all ${count} short rows` },
    frame.delimiter ? rows.filter(isShort) : [],
    (_: TableText, { line, lacks }): TextEdit => {
      const { end } = text.rangeOf({ line });
      return { range: { start: end, end }, text: frame.delimiter!.repeat(lacks) };
    },
  );
  const remove = oneOrAll(
    text,
    { one: 'Remove this row', all: (count) => `Remove all ${count} ragged rows` },
    rows,
    (_, { line }) => removeRow(text, line),
  );
  for (const row of rows) {
    findings.add('ragged-row', () => {
      const { message, remedy, place } = row.fault();
      const fixes = [...(isShort(row) && frame.delimiter ? fill(row) : []), ...remove(row), SKIP];
      return { message: `${message} ${remedy}`, at: place!, fixes };
    });
  }
  if (!next) return text.withoutBadRows();
  findings.addProblem(next);
  return undefined;
}

/** We read past them, but pandas and SQL take "Male " for another value than "Male". */
export function checkSpaces({ text }: Frame, findings: FindingList): void {
  const cells = text?.findStraySpaces() ?? [];
  const trim = oneOrAll(
    text,
    { one: 'Remove these spaces', all: (count) => `Remove the stray spaces from all ${count} cells` },
    cells,
    (_, cell) => cell.trimming(),
  );
  for (const cell of cells) {
    findings.add('stray-spaces', () => ({
      message: say`${quotedValue(cell.value)} has a stray space. It is ignored here, but other programs may count it as another value.`,
      at: cell.at,
      fixes: trim(cell),
    }));
  }
}
