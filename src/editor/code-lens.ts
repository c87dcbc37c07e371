import { CodeLens, type Disposable, languages, Range } from 'vscode';
import { TABLES } from './tables';

export function registerCodeLens(): Disposable {
  return languages.registerCodeLensProvider(TABLES, {
    provideCodeLenses: ({ uri }) => [
      new CodeLens(new Range(0, 0, 0, 0), {
        title: 'Audit fairness trade-off',
        command: 'fairAudit.auditTradeOff',
        arguments: [uri],
      }),
    ],
  });
}
