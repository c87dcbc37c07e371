import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { commands, type Disposable, type QuickPickItem, Uri, ViewColumn, window } from 'vscode';
import { UserError } from '../../common/errors';
import { showError } from '../messages';
import { folderOf, isSame } from '../tables';

interface Sample extends QuickPickItem {
  /** What the walkthrough's buttons pass to skip the question. */
  id: string;
  table: string;
  classifier?: string;
  /** The command is given this file, and then the table. */
  model?: string;
  command: string;
}

const SAMPLES: Sample[] = [
  {
    id: 'verify',
    label: 'Find a trade-off',
    detail:
      'Can the best predictor ask everyone the same, no more than it needs, and be equally accurate for all?',
    table: 'loans.csv',
    command: 'fairAudit.auditTradeOff',
  },
  {
    id: 'audit',
    label: 'Measure a gap between groups',
    detail: 'Compare a lender’s decisions by sex, which is known only through noise.',
    table: 'loan-decisions.csv',
    command: 'fairAudit.auditGroups',
  },
  {
    id: 'probabilities',
    label: 'Audit without knowing the groups',
    detail: 'Compare a lender’s decisions by race, which is known only as probabilities.',
    table: 'loan-probabilities.csv',
    command: 'fairAudit.auditGroups',
  },
  {
    id: 'hiring',
    label: 'Review a hiring tool',
    detail: 'Compare within each opening, and export a Local Law 144 summary.',
    table: 'hiring.csv',
    command: 'fairAudit.auditGroups',
  },
  {
    id: 'learn',
    label: 'Train for a smaller gap',
    detail: 'See how much accuracy a smaller gap costs, and save a model.',
    table: 'loan-decisions.csv',
    command: 'fairAudit.train',
  },
  {
    id: 'model',
    label: 'Check a model that you already have',
    detail: 'A lender’s LightGBM model: which inputs does it not need, and for whom does it turn on sex?',
    table: 'loans.csv',
    model: 'loans.lightgbm.txt',
    command: 'fairAudit.auditModel',
  },
  {
    id: 'four-rows',
    label: 'Follow a trade-off by hand',
    detail: 'Four rows. Beside them is four-rows.classifier.json, to try under Check a model.',
    table: 'four-rows.csv',
    classifier: 'four-rows.classifier.json',
    command: 'fairAudit.auditTradeOff',
  },
];

let folder: string;

export function isSample(table: Uri): boolean {
  return isSame(folderOf(table), Uri.file(folder));
}

export function registerSamples(extensionUri: Uri, storageUri: Uri): Disposable {
  // On the desktop the storage's scheme is `vscode-userdata`, but the worker reads a `file` by itself.
  folder = join(storageUri.fsPath, 'samples');

  /** Settings are written beside a table, and an update replaces the extension's own folder. */
  async function copy(name: string): Promise<Uri> {
    const contents = await readFile(join(extensionUri.fsPath, 'media', 'samples', name));
    const path = join(folder, name);
    try {
      await mkdir(folder, { recursive: true });
      // An earlier copy may hold the user's changes.
      await writeFile(path, contents, { flag: 'wx' }).catch((error: NodeJS.ErrnoException) => {
        if (error.code !== 'EEXIST') throw error;
      });
    } catch {
      throw new UserError(
        'cannot-write',
        `Cannot copy ${name} to ${folder}.`,
        'Check its permissions and free space.',
      );
    }
    return Uri.file(path);
  }

  return commands.registerCommand('fairAudit.openSample', async (id: unknown) => {
    try {
      const sample = SAMPLES.find((each) => each.id === id) ?? (await pickSample());
      if (!sample) return;
      if (sample.classifier) await copy(sample.classifier);
      const model = sample.model && (await copy(sample.model));
      const table = await copy(sample.table);
      // The first column, so that each new sample does not push its panel into yet another.
      await window.showTextDocument(table, { preview: false, viewColumn: ViewColumn.One });
      await commands.executeCommand(sample.command, ...(model ? [model, { table }] : [table]));
      // The walkthrough's steps share this command, which alone would tick them all off.
      await commands.executeCommand('setContext', `fairAudit.tried.${sample.id}`, true);
    } catch (error) {
      showError(error);
    }
  });
}

function pickSample(): Thenable<Sample | undefined> {
  const items = SAMPLES.map((sample) => ({ ...sample, description: sample.table }));
  return window.showQuickPick(items, { placeHolder: 'Choose a sample', matchOnDescription: true });
}
