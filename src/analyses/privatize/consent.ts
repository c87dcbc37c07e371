// The user's word on each column that gives the true values away.
import { asking, UserError } from '../../common/errors';
import { flagHint, joined, optionName, quotedColumn, say } from '../../common/message';
import { listText, shellWord } from '../../options/command-words';
import type { Frame } from '../../table/frame';
import { findField } from '../../table/names';
import { ownNames, rejectJoined } from '../copy';
import { questionsOfDraws, type Subject, type Telltale } from './exposure';
import type { TableInput } from '../../roles/column';

/** Columns, by the names that the table gives them. */
export interface Choices {
  drop: string[];
  keep: string[];
}

export function readChoices(table: TableInput, { column, roles }: Subject, typed: Partial<Choices>): Choices {
  const { frame } = table;
  const names = ownNames(frame);
  const findable = { names, placeOf: (row) => frame.placeOf(row) } as Frame;
  const [drop, keep] = (['drop', 'keep'] as const).map((key) => [
    ...new Set(typed[key]?.map((name) => names[findField(findable, name, key)])),
  ]);
  rejectJoined(table, [column.field]);
  const both = drop.find((name) => keep.includes(name));
  if (both !== undefined)
    throw new UserError(
      'bad-flag',
      say`${quotedColumn(both)} is in both ${optionName('drop')} and ${optionName('keep')}.`,
      'List it in one.',
    );
  const needed = [column, roles.count].find((each) => each && drop.includes(each.name));
  if (needed)
    throw new UserError(
      'bad-flag',
      say`${quotedColumn(needed.name)} cannot be dropped: it ${needed === column ? 'is the column to privatize' : 'counts the people in each row'}.`,
      'Leave it out of that list.',
    );
  return { drop, keep };
}

/** Asks, unless the user has dropped or kept each column that gives the attribute away, and it is known who takes a draw. */
export function requireConsent(
  { column, roles }: Subject,
  telltales: Telltale[],
  { drop, keep }: Choices,
): void {
  const giveaways = telltales.filter(({ givesAway }) => givesAway);
  const questions = questionsOfDraws(roles);
  // Some columns are taken for a likely person only because they tell the group. One question serves for both doubts.
  const merged = questions.find(
    ({ about, candidates: [name] }) =>
      about === 'person' &&
      (drop.includes(name) || giveaways.some((each) => each.column === name)) &&
      !roles.find(name, 'person').suggests('person-id'),
  );
  const open = questions.find((question) => question !== merged);
  if (open) throw asking(open);

  const undecided = giveaways.filter((each) => !keep.includes(each.column));
  if (undecided.length === 0) return;
  const candidates = undecided.map((each) => each.column);
  const them = candidates.length > 1 ? 'them' : 'it';
  const findings = undecided.map((each) => say`${quotedColumn(each.column)} ${each.finding}.`);
  const answer = (title: string, key: keyof Choices, earlier: string[]) => ({
    title: say`${title}${flagHint(key, shellWord(listText([...earlier, ...candidates])))}`,
    settings: {},
    options: { [key]: [...earlier, ...candidates] },
  });
  const [person] = merged && candidates.includes(merged.candidates[0]) ? merged.candidates : [];
  const doubt =
    person === undefined
      ? ''
      : say` If ${quotedColumn(person)} says which rows are one person, say that instead.`;
  throw asking({
    about: 'drop',
    text: say`Nothing was written, because the copy would give ${quotedColumn(column.name)} away in spite of the noise. ${joined(findings, ' ')}${doubt} What should become of ${candidates.length > 1 ? 'these columns' : 'that column'}?`,
    candidates,
    answers: [
      answer(`Drop ${them} from the copy`, 'drop', drop),
      answer(`Keep ${them}, knowing this`, 'keep', keep),
      ...(person === undefined
        ? []
        : [
            {
              title: say`Rows with one value of ${quotedColumn(person)} are one person${flagHint('person', shellWord(person))}`,
              settings: { person },
            },
          ]),
    ],
  });
}
