import { type Uri, window } from 'vscode';
import type { Choices } from '../../analyses/privatize/consent';
import { editorText, quotedColumn, quotedValue, say } from '../../common/message';
import { namesOf, percent, plural } from '../../common/words';
import type { JobResult } from '../../runtime/registry';
import { truthProbability } from '../../stats/channels/response';
import { LIMITS } from '../../table/limits';
import { readInput } from '../input';
import { unlinked, withoutIcons } from '../messages';
import type { Workers } from '../workers';
import { askForDesign, askForEpsilon } from './ask-noise';
import { ask, runAsking } from './run-asking';
import { writeWithJob } from './write';

const TITLE = 'Privatize column';

type Exposure = JobResult<'exposure'>;

export async function privatizeColumn(table: Uri, workers: Workers): Promise<void> {
  const roles = await runAsking(workers, TITLE, table, 'auditRoles', {});
  if (!roles) return;
  const likely = namesOf(roles.groups);
  const column = await window.showQuickPick([...new Set([...likely, ...roles.columns])], {
    title: TITLE,
    placeHolder: 'Which column should be randomized?',
    ignoreFocusOut: true,
  });
  if (column === undefined) return;
  const exposure = await readExposure(table, workers, column);
  if (!exposure) return;
  if (exposure.values.length > LIMITS.groups) {
    return void window.showErrorMessage(
      unlinked(
        say`${quotedColumn(column)} has ${plural(exposure.values.length, 'value')}, too many to be groups.`,
      ),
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
  const choices = noise && (await chooseDropped(column, exposure));
  if (choices) await writeWithJob(workers, table, 'privatize', { column, ...noise, categories, ...choices });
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
    `At ε = ${epsilon}, ${percent(truthProbability({ categories, epsilon }), 0)} of the values stay true.`;
  return askForEpsilon(
    {
      title: TITLE,
      value: '1',
      prompt: `The privacy level ε: smaller is more private, and needs more rows. ${meaning(1)}`,
    },
    meaning,
  );
}

/** Asks first what decides who takes a draw, and saves each answer. */
async function readExposure(table: Uri, workers: Workers, column: string): Promise<Exposure | undefined> {
  for (;;) {
    const exposure = await runAsking(workers, TITLE, table, 'exposure', { column });
    const question = exposure?.questions.at(0);
    if (!question) return exposure;
    if (!(await ask(table, question.text, question.answers))) return undefined;
  }
}

/** Every box starts ticked, so that Enter gives nothing away. */
async function chooseDropped(column: string, { giveaways, person }: Exposure): Promise<Choices | undefined> {
  if (giveaways.length === 0) return { drop: [], keep: [] };
  const items = giveaways.map(({ column: name, finding }) => ({
    name,
    label: withoutIcons(name === person ? `Replace ${name} with random numbers` : `Drop ${name}`),
    detail: withoutIcons(say`It ${finding}.`),
    picked: true,
  }));
  const ticked = await window.showQuickPick(items, {
    title: editorText(
      say`These columns give ${quotedColumn(column)} away. Untick one to keep it all the same.`,
    ),
    canPickMany: true,
    ignoreFocusOut: true,
  });
  return ticked && { drop: namesOf(ticked), keep: namesOf(items.filter((item) => !ticked.includes(item))) };
}
