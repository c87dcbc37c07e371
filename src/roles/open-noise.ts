import { type Question, UserError } from '../common/errors';
import { flagHint, quotedColumn, say, settingHint } from '../common/message';
import { namesOf } from '../common/words';
import { factChange } from '../options/changes';
import { type Declaration, designOf, isNoisy } from '../options/declaration';
import type { Column } from './column';
import { privatizationOf } from './privatization';
import type { Roles } from './roles';

/** Whether a column of this name was privatized where a model was trained, and nothing says what this one holds. */
export function isNoiseOpen(column: Column, flags?: Declaration): boolean {
  const declared = column.facts.maybePrivatized && privatizationOf(column, flags);
  return !!declared && !declared.plain && !isNoisy(declared);
}

/** Reports and true values look alike, and either read as the other gives a wrong gap. */
export function requireNoiseSettled({ groupings, label, settings }: Roles): void {
  const grouped = groupings.flatMap(({ columns }) => columns);
  const open = [...grouped, label].find((column) => column && isNoiseOpen(column));
  if (!open) return;
  // Flags are about the first grouping, where that is one column.
  if (groupings[0]?.columns.length === 1 && grouped[0] === open) throw askAboutNoise(open, {});
  const canLead = grouped.includes(open) && settings.group === undefined;
  throw askAboutNoise(open, canLead ? { protected: namesOf([...new Set([open, ...grouped])]) } : undefined);
}

/** `reach` are the options that make flags be about this column. With none, only the settings can answer. */
export function askAboutNoise(column: Column, reach?: object): UserError {
  const trained = column.facts.maybePrivatized!;
  const { epsilon } = trained;
  const how = epsilon === undefined || designOf(trained) ? '' : ` at ε = ${epsilon}`;
  const question: Question = {
    about: 'epsilon',
    column: column.name,
    text: say`The model was trained where ${quotedColumn(column.name)} was privatized${how}. What does it hold in this table?`,
    candidates: ['privatized', 'plain'],
    answers: [
      {
        title: 'Reports, privatized in the same way',
        settings: factChange(column.name, { privatized: trained }),
        options: { ...reach, ...trained },
      },
      {
        title: say`True values${reach ? flagHint('epsilon', 'inf') : ''}`,
        settings: factChange(column.name, { privatized: { plain: true } }),
        options: { ...reach, epsilon: Infinity },
      },
    ],
  };
  const remedy = say`Declare its noise${reach ? flagHint('epsilon') : ''}, or that it holds true values${reach ? flagHint('epsilon', 'inf') : settingHint('privatized')}.`;
  return new UserError(
    'open-question',
    question.text,
    remedy,
    undefined,
    question.answers,
    reach && question,
  );
}
