import {
  Diagnostic,
  DiagnosticRelatedInformation,
  DiagnosticSeverity,
  Disposable,
  languages,
  Location,
  Range,
  Uri,
  workspace,
} from 'vscode';
import { type Finding, findingOfProblem, listOnce } from '../../analyses/lint/findings';
import { DIAGNOSTICS, type Severity } from '../../common/diagnostic-codes';
import { editorText } from '../../common/message';
import type { TextRange } from '../../table/frame';
import { settingsUriOf } from '../settings-file';
import type { LiveTables } from './live-tables';

const LEVELS: Partial<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export const SOURCE = 'Fair Audit';

type Listed = Finding<TextRange> & { severity: Severity };

/** The findings as Problems lists them, each with the message of its diagnostic. */
export function listedFindings(table: Uri, results: ReturnType<LiveTables['resultsOf']>): Listed[] {
  return listOnce(results?.problem ? [findingOfProblem(results.problem)] : (results?.lint?.findings ?? []), {
    ...DIAGNOSTICS,
    ...workspace.getConfiguration('fairAudit', table).get('diagnostics.severity'),
    ...results?.settings.severity,
  });
}

export function registerDiagnostics(live: LiveTables, extensionUri: Uri): Disposable {
  const collection = languages.createDiagnosticCollection('fairAudit');
  const manual = Uri.joinPath(extensionUri, 'docs', 'diagnostics.md');

  const update = (table: Uri): void => {
    const results = live.resultsOf(table);
    // The verdict arrives first, with the findings a moment behind it.
    if (results && !results.lint && !results.problem) return;
    const diagnose = ({ code, severity, message, at, related = [] }: Listed): Diagnostic[] => {
      const level = LEVELS[severity];
      if (level === undefined) return [];
      return [
        Object.assign(new Diagnostic(rangeOf(at), editorText(message), level), {
          source: SOURCE,
          code: { value: code, target: manual.with({ fragment: code }) },
          relatedInformation: related.map(
            (other) =>
              new DiagnosticRelatedInformation(
                new Location(table, rangeOf(other.at)),
                editorText(other.message),
              ),
          ),
        }),
      ];
    };
    const findings = listedFindings(table, results);
    collection.set(table, findings.filter(({ code }) => code !== 'bad-settings').flatMap(diagnose));
    collection.set(
      settingsUriOf(table),
      findings.filter(({ code }) => code === 'bad-settings').flatMap(diagnose),
    );
  };
  return Disposable.from(collection, live.onDidChange(update));
}

export function rangeOf({ start, end }: TextRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}
