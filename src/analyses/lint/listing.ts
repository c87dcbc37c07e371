import type { Severity } from '../../common/diagnostic-codes';
import { say } from '../../common/message';
import { grouped } from '../../common/words';
import type { Finding } from './findings';

/** Problems lists each kind of information once. The rest are hints, which keep their hover and their fixes. */
export function listOnce<Where>(
  findings: Finding<Where>[],
  severities: Record<string, Severity | undefined>,
): (Finding<Where> & { severity: Severity })[] {
  const listed = new Set<string>();
  return findings.map((finding) => {
    const { code, message, ofKind = 1 } = finding;
    const severity = severities[code] ?? 'off';
    if (severity !== 'information' || ofKind === 1) return { ...finding, severity };
    if (listed.has(code)) return { ...finding, severity: 'hint' };
    listed.add(code);
    return { ...finding, severity, message: say`${message} ${grouped(ofKind - 1)} more like it.` };
  });
}
