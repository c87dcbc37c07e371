import { type DiagnosticCode, DIAGNOSTICS, type Severity } from '../../common/diagnostic-codes';
import { causeAndRemedy, type Place, type Problem } from '../../common/errors';
import { type Message, say } from '../../common/message';
import { grouped } from '../../common/words';
import type { SettingsChange } from '../../options/changes';
import type { Declaration } from '../../options/declaration';
import type { TextEdit, TextRange } from '../../table/frame';

const MOST_OF_A_KIND = 50;

export type Fix = { title: Message } & (
  | { kind: 'settings'; change: SettingsChange }
  | { kind: 'edit'; edits: TextEdit[] }
  | { kind: 'declare'; column: string; declared?: Declaration }
);

/** `Where` is a place in the table at first, and a range of its text once it is located. */
export interface Finding<Where = Place> {
  code: DiagnosticCode;
  message: Message;
  at: Where;
  related?: { message: Message; at: Where }[];
  fixes?: Fix[];
  /** How many there are with this code, shown or not. */
  ofKind?: number;
  given?: Place['given'];
}

export type Details = Omit<Finding, 'code'>;

/** Keeps the first findings of each kind, and counts the rest without working them out. */
export class FindingList {
  private readonly kinds = new Map<DiagnosticCode, { count: number; first: Details[] }>();
  private readonly problems = new Set<string>();

  add(code: DiagnosticCode, details: () => Details): void {
    const kind = this.kinds.get(code) ?? this.kinds.set(code, { count: 0, first: [] }).get(code)!;
    if (kind.count++ <= MOST_OF_A_KIND) kind.first.push(details());
  }

  addProblem(problem: Problem, fixes: Fix[] = []): void {
    // The group audit and the trade-off can meet the same fault.
    const said = JSON.stringify([problem.message, problem.place]);
    if (this.problems.has(said)) return;
    this.problems.add(said);
    const answers = (problem.answers ?? []).map(({ title, settings }): Fix => ({
      kind: 'settings',
      title,
      change: settings,
    }));
    this.add(codeOfProblem(problem), () => ({
      message: causeAndRemedy(problem),
      at: problem.place ?? { line: 1 },
      fixes: [...fixes, ...answers],
      given: problem.place?.given,
    }));
  }

  has(code: DiagnosticCode): boolean {
    return this.kinds.has(code);
  }

  all(): Finding[] {
    return [...this.kinds].flatMap(([code, { count, first }]) =>
      first.map((details, at) =>
        at < MOST_OF_A_KIND
          ? { code, ofKind: count, ...details }
          : {
              code,
              ofKind: count,
              message: `${grouped(count - MOST_OF_A_KIND)} more of this kind are not shown.`,
              at: details.at,
            },
      ),
    );
  }
}

function codeOfProblem({ code, place }: Problem): DiagnosticCode {
  if (place?.file === 'settings') return 'bad-settings';
  return code in DIAGNOSTICS ? (code as DiagnosticCode) : 'cannot-audit';
}

export function lineStart(place?: Place): TextRange {
  const line = (place?.line || 1) - 1;
  return { start: { line, character: 0 }, end: { line, character: 1 } };
}

/** For a fault that stops even the checks. */
export function findingOfProblem(problem: Problem): Finding<TextRange> {
  const at = lineStart(problem.place);
  return { code: codeOfProblem(problem), message: causeAndRemedy(problem), at };
}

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
