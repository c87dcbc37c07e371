import {
  flagHint,
  listOf,
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  say,
} from '../../../common/message';
import { grouped, headcount, percent } from '../../../common/words';
import { type Block, finePrint, list, paragraph, present } from '../../../render/blocks';
import { type RichText, strong } from '../../../render/rich-text';
import type { ProtectedEntry, Register, RegisterEntry, SinglingOut, StandIn } from './entry';
import { adviceTable, disclosureTables } from './tables';
import { IDENTIFIERS } from './words';

export { registerTable } from './tables';

/** Past this many, the tables show the rest. */
const MOST_STAND_INS = 8;
const MOST_NAMED = 20;

export function describeRegister(result: Register): Block[] {
  const { register, standIns } = result;
  const ranges = register.flatMap(({ column, bins }) =>
    bins ? [say`Of ${quotedColumn(column)}, record only which range: ${bins.join('; ')}.`] : [],
  );
  const findings = [
    ...identifierFindings(register),
    ...protectedFindings(register),
    ...standIns.slice(0, MOST_STAND_INS).map(standInText),
    ...result.protectedColumns.flatMap((entry) => caveatsOf(entry, result.singlingOut.people)),
  ];
  return present(
    adviceTable(result),
    ranges.length > 0 && list(...ranges),
    uniqueness(result),
    findings.length > 0 && list(...findings),
    ...disclosureTables(result),
    ...finePrint(method(result)),
  );
}

const namesIn = (entries: RegisterEntry[]): string[] => entries.map(({ column }) => column);

function knownText({ columns, basis }: SinglingOut): Message {
  const why = basis === 'evident' ? ', which an outsider could know' : '';
  return say`That is on ${quotedColumns(columns, MOST_NAMED)}${why}.`;
}

function uniqueness({ singlingOut, register }: Register): Block | undefined {
  const { columns, before, after, smallestCell, withProtected, everyColumn } = singlingOut;
  if (columns.length === 0) return undefined;
  const known = register.filter(({ column }) => columns.includes(column));
  const apart = known.filter(
    ({ advice, role }) => advice === 'drop' && ['protected', 'privatized'].includes(role),
  );
  const crowd = known.every(({ advice }) => advice === 'drop')
    ? ' None of those is kept.'
    : after === 0
      ? ` At least ${grouped(smallestCell)} people then share each combination (k-anonymity).`
      : '';
  const audited =
    withProtected !== undefined && withProtected > after
      ? say` With ${quotedColumns(namesIn(apart))} left in the table for audits, it is ${percent(withProtected)} afterwards.`
      : '';
  const others = everyColumn.columns.some((name) => !columns.includes(name))
    ? ` To someone who knows the other columns too, ${percent(everyColumn.before)} are unique now and ${percent(everyColumn.after)} afterwards.`
    : '';
  const choice =
    singlingOut.basis === 'declared'
      ? ''
      : say` You can say which columns an outsider knows${flagHint('known')}.`;
  const shares = `${percent(before)} of people are unique now, and ${percent(after)} after this advice. `;
  const rest = say`${knownText(singlingOut)}${crowd}${audited}${others}${choice}`;
  // A low share beside a kept identifier must not be the first thing read.
  const kept = register.filter(
    ({ advice, identifier, column }) => identifier && advice !== 'drop' && !columns.includes(column),
  );
  if (kept.length === 0) return paragraph(strong(shares), rest);
  const [are, them] = kept.length > 1 ? ['are', 'them'] : ['is', 'it'];
  return paragraph(
    strong(say`While ${quotedColumns(namesIn(kept))} ${are} kept, a row can be traced to its person. `),
    say`Apart from ${them}, ${shares}${rest}`,
  );
}

function identifierFindings(register: RegisterEntry[]): RichText[] {
  const all = register.flatMap(({ column, identifier }) =>
    identifier ? [say`${quotedColumn(column)} (${IDENTIFIERS[identifier]})`] : [],
  );
  const lead = all.length > 1 ? 'Direct identifiers: ' : 'A direct identifier: ';
  return all.length > 0 ? [[strong(lead), say`${listOf(all, Infinity)}.`]] : [];
}

function protectedFindings(register: RegisterEntry[]): Message[] {
  return register
    .filter(({ role, advice }) => role === 'protected' && advice !== 'drop')
    .map(({ column, changed }) =>
      changed
        ? say`${quotedColumn(column)} is protected, and is kept only because the model decides by it. To drop it, train the model again without it.`
        : say`${quotedColumn(column)} is kept, and is itself a protected column.`,
    );
}

function standInText({ column, of, strength, group, guess }: StandIn): RichText {
  const lead = strong(say`${quotedColumn(column)} stands in for ${quotedColumn(of)}. `);
  if (!guess || guess.marks !== undefined)
    return [lead, say`It reveals ${percent(strength)} of who is ${quotedValue(group!)}.`];
  const { accuracy, baseline, exposed } = guess;
  const certain = exposed > 0 ? `, and is all but certain for ${percent(exposed)}` : '';
  return [
    lead,
    `A guess from it is right for ${percent(accuracy)} of people, against ${percent(baseline)} without it${certain}.`,
  ];
}

const MEASURED_ON = {
  corrected: 'is privatized. Its figures are corrected for the noise, which can still hide a weak link.',
  reports:
    'is privatized. Its figures are of the reports, so a column reveals more of the truth than they say.',
  estimates: 'is not known. Its figures are of each person’s likeliest group.',
};

function caveatsOf({ name, people, measuredOn }: ProtectedEntry, everyone: number): Message[] {
  const column = quotedColumn(name);
  return [
    ...(measuredOn === 'values' ? [] : [say`${column} ${MEASURED_ON[measuredOn]}`]),
    ...(people < everyone
      ? [
          say`The figures for ${column} are of the ${headcount(people)} who reported it, out of ${grouped(everyone)}.`,
        ]
      : []),
  ];
}

function method({ register, singlingOut, protectedColumns }: Register): Block {
  const { people, columns } = singlingOut;
  const cost = register.some(({ changed }) => changed)
    ? term('Decisions changed', 'The model is given one constant in place of that column alone.')
    : term(
        'Accuracy and AUC lost',
        'On held-out people. For a kept column, it is what the recommended columns lose without it. For a dropped one, it is what they would gain with it. A column with no figure was not tried.',
      );
  const reveals =
    protectedColumns.length > 0
      ? 'Each person’s group is predicted from the other people with the same value, a close one, or the same words. The figure is the share of the variance that this accounts for (R²), for the group that it tells best. What could be chance counts as 0. Columns may reveal more together.'
      : 'No column is known to be protected, so nothing was measured.';
  const known = columns.length > MOST_NAMED ? quotedColumns(columns, Infinity) : 'the columns named above';
  return list(
    cost,
    term('Reveals', reveals),
    term(
      'Unique',
      say`Nobody else among the ${headcount(people)} has the same values. “Makes unique” is the share who are so on ${known} with that column, and not without it. A low share does not make the table anonymous: other data may still identify people.`,
    ),
    term(
      'Direct identifiers',
      'They are found by the columns’ names and the form of their values. Check for others, above all in free text.',
    ),
    term(
      'For you to fill in',
      'An impact assessment also needs each kept column’s purpose, lawful basis, any condition for special categories, source, recipients, retention and security. A column may be needed for more than this one prediction.',
    ),
  );
}

const term = (name: string, text: Message): RichText => [strong(`${name}. `), text];
