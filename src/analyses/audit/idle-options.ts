import { UserError } from '../../common/errors';
import { optionName, say } from '../../common/message';
import type { AuditContext } from './index';

type Key = keyof AuditContext['given'];

/** The options that do nothing without another. */
const SERVING: [Key, Key[]][] = [
  ['by', ['period', 'eachValue']],
  ['standard', ['excludeSmall', 'justification', 'auditor', 'auditDate', 'dataSource', 'out']],
  ['baseline', ['maxIncrease']],
];

/** A gate that was given a limit and no baseline must not pass as though it had compared them. */
export function rejectIdleOptions({ given, settings }: AuditContext): void {
  for (const [needed, keys] of SERVING) {
    const idle = keys.find((key) => given[key] !== undefined && settings[needed] === undefined);
    if (idle)
      throw new UserError(
        'bad-flag',
        say`${optionName(idle)} needs ${optionName(needed)}.`,
        'Give both, or neither.',
      );
  }
}
