import { UserError } from '../../common/errors';
import { quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';

export function nestedNotices(names: string[]): Notice[] {
  const message = say`Left out ${quotedColumns(names)}: a column of lists or objects cannot be read. Flatten it to use it.`;
  return noticeIf(names.length > 0, 'nested-column', message);
}

export function allNested(names: string[]): UserError {
  return new UserError(
    'nested-columns',
    say`Every column holds lists or objects: ${quotedColumns(names)}.`,
    'Write one flat record for each person. In pandas, that is to_json(orient="records").',
  );
}
