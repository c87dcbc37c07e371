import { type Uri, window } from 'vscode';
import { editorText, quotedValue, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { namesOf, percent, plural } from '../../common/words';
import { truthProbability } from '../../stats/channels/response';
import { LIMITS } from '../../table/limits';
import { readInput } from '../input';
import { unlinked } from '../messages';
import { runWithProgress, type Workers } from '../workers';
import { askForDesign, askForEpsilon } from './ask-noise';
import { writeWithJob } from './write';

const TITLE = 'Privatize column';

export async function privatizeColumn(table: Uri, workers: Workers): Promise<void> {
  const roles = await runWithProgress(workers, TITLE, await readInput(table), 'auditRoles', {});
  if (!roles) return;
  const likely = namesOf(roles.groups);
  const column = await window.showQuickPick([...new Set([...likely, ...roles.columns])], {
    title: TITLE,
    placeHolder: 'Which column?',
  });
  if (column === undefined) return;
  const exposure = await runWithProgress(workers, TITLE, await readInput(table), 'exposure', { column });
  if (!exposure) return;
  if (exposure.values.length > LIMITS.groups) {
    return void window.showErrorMessage(
      `That column has ${plural(exposure.values.length, 'value')}, too many to be groups.`,
    );
  }
  const confirmed = await confirmCategories(exposure.values, async (listed, typed) => {
    const params = { column, categories: listed, typed };
    const same = await workers.forJob('sameCategory').run('sameCategory', params, await readInput(table));
    const found = same.type === 'result' && same.result;
    return found ? unlinked(say`That counts as ${quotedValue(found)}, which is listed already.`) : undefined;
  });
  if (!confirmed) return;
  const { categories, byDesign } = confirmed;
  const noise = await (byDesign
    ? askForDesign(TITLE, categories)
    : chooseEpsilon(categories.length).then((epsilon) => epsilon && { epsilon }));
  if (!noise || !(await acceptWarnings(exposure.notices))) return;
  await writeWithJob(workers, table, 'privatize', { column, ...noise, categories });
}

/** The list must not depend on who happens to be in the file, so the user confirms it and may add to it. */
async function confirmCategories(
  found: string[],
  objection: (listed: string[], typed: string) => Promise<string | undefined>,
): Promise<{ categories: string[]; byDesign: boolean } | undefined> {
  const categories = [...found];
  for (;;) {
    const confirm = { label: `Use these ${categories.length} categories`, detail: categories.join(', ') };
    const add = { label: 'Add a category…', detail: 'One that a person could have, though nobody here does' };
    const designed = {
      label: 'Use them in a survey design…',
      detail: 'Forced response, an unrelated question, Warner’s design or unary encoding',
    };
    const placeHolder = 'Confirm the categories. Correct any typo in the file first.';
    const picked = await window.showQuickPick(categories.length < 2 ? [add] : [confirm, designed, add], {
      title: TITLE,
      placeHolder,
    });
    if (picked !== add) return picked && { categories, byDesign: picked === designed };
    const validateInput = (typed: string) => objection(categories, typed);
    const added = (
      await window.showInputBox({ title: TITLE, prompt: 'The category to add', validateInput })
    )?.trim();
    if (added) categories.push(added);
  }
}

function chooseEpsilon(categories: number): Promise<number | undefined> {
  const meaning = (epsilon: number): string =>
    `At ε = ${epsilon}, ${percent(truthProbability({ categories, epsilon }), 0)} of reports are true.`;
  return askForEpsilon(
    {
      title: TITLE,
      value: '1',
      prompt: `The privacy level ε: smaller is more private, and needs more rows. ${meaning(1)}`,
    },
    meaning,
  );
}

async function acceptWarnings(warnings: Notice[]): Promise<boolean> {
  if (warnings.length === 0) return true;
  const detail = warnings
    .slice(0, 5)
    .map(({ message }) => editorText(message))
    .join('\n\n');
  return (
    (await window.showWarningMessage(
      'Other parts of the table give this column away.',
      { modal: true, detail },
      'Privatize anyway',
    )) !== undefined
  );
}
