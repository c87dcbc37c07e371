import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { type Message, say } from '../../common/message';
import { quoted } from '../../common/words';
import { parseShares } from '../../options/typed-shares';
import { hasPrivatizedHeader } from '../../table/names';

/** A form offers its categories as a list to choose from. */
const MOST_CATEGORIES = 100;

export interface Attribute {
  name: string;
  categories: string[];
  shares?: Record<string, number>;
}

/** Reads "sex: female, male; age: young 30%, old 70%". A name that holds one of those marks goes in double quotes. */
export function parseAttributes(text: string): Attribute[] {
  if (text.split('"').length % 2 === 0) throw refusal('A quote is not closed.');
  const attributes = splitAt(';', text).filter(Boolean).map(parseAttribute);
  if (attributes.length === 0) throw refusal('Nothing is asked.');
  refuseRepeats(attributes.map(({ name }) => name));
  return attributes;
}

function parseAttribute(text: string): Attribute {
  const [head] = splitAt(':', text);
  const name = unquoted(head);
  const entries = splitAt(',', text.slice(head.length).replace(/^\s*:/, '')).filter(Boolean);
  if (!name || entries.length < 2 || entries.length > MOST_CATEGORIES)
    throw refusal(`${quoted(text)} must have a name, and from 2 to ${MOST_CATEGORIES} categories.`);
  if (hasPrivatizedHeader(name)) throw refusal(`The name ${quoted(name)} must not declare any noise itself.`);
  // Only a percent sign marks a share, since "under 40" is a category.
  const parts = entries.map((entry) => /^(.*\S)\s+([\d.]+ ?%)$/s.exec(entry)?.slice(1) ?? [entry]);
  const categories = parts.map(([category]) => unquoted(category));
  if (categories.includes('')) throw refusal(`A category of ${quoted(name)} has no name.`);
  refuseRepeats(categories);
  const total = sum(entries.map((entry) => Number(/\s([\d.]+)$/.exec(entry)?.[1])));
  if ([1, 100].some((whole) => Math.abs(total / whole - 1) <= 0.02))
    throw refusal(
      `The numbers after the categories of ${quoted(name)} add up like shares. Give each a % sign, or if they belong to the names, put those in double quotes.`,
    );
  if (parts.every(([, share]) => !share)) return { name, categories };
  const shares = parseShares(parts.map(([, share]) => share).join());
  if (!shares) throw refusal(`Each category of ${quoted(name)} needs a share above 0, or none may have one.`);
  const values = Object.values(shares);
  return { name, categories, shares: Object.fromEntries(categories.map((each, at) => [each, values[at]])) };
}

function splitAt(mark: string, text: string): string[] {
  const pieces = [''];
  let isQuoted = false;
  for (const character of text) {
    if (character === '"') isQuoted = !isQuoted;
    if (character === mark && !isQuoted) pieces.push('');
    else pieces[pieces.length - 1] += character;
  }
  return pieces.map((piece) => piece.trim());
}

const unquoted = (text: string): string => text.replace(/^"(.*)"$/s, '$1').trim();

/** An audit takes names that differ only in case for one. */
function refuseRepeats(names: string[]): void {
  const keys = names.map((name) => name.toLowerCase());
  const twice = names.find((_, at) => keys.indexOf(keys[at]) < at);
  if (twice !== undefined) throw refusal(`${quoted(twice)} is given twice.`);
}

const refusal = (message: Message): UserError =>
  new UserError(
    'bad-attributes',
    message,
    say`Give each attribute a name and its categories, such as sex: female, male. Shares are written as female 40%, male 60%.`,
  );
