import type { IdentifierKind } from '../../../roles/disclosure';
import type { Advice, Reason, RegisterEntry } from './entry';

export const ADVICE: Record<Advice, string> = { keep: 'Keep', coarsen: 'Coarsen', drop: 'Drop' };

const REASONS: Record<Reason, string> = {
  needed: 'needed',
  'ranges-suffice': 'ranges are enough',
  'not-needed': 'not needed',
  'not-shown': 'too few rows to tell',
  'covers-for-others': 'needed once the others go',
  'must-keep': 'must be kept',
  'may-leak': 'it may leak the label',
  'not-tried': 'not tried in time',
  'no-constant': 'no constant can stand in',
  'not-read': 'the model ignores it',
  label: 'the label',
  count: 'the count',
  person: 'links a person’s rows',
  weight: 'survey weights',
  prediction: 'an outcome, score or decision, so no input',
  protected: 'protected, for audits only',
  privatized: 'privatized, for audits only',
  excluded: 'you left it out',
  hidden: 'hidden in the sheet',
  nested: 'nested, so no input',
  identifier: 'direct identifier',
  'free-text': 'free text',
  constant: 'the same for all',
  'near-unique': 'nearly all values differ',
};

export const IDENTIFIERS: Record<IdentifierKind, string> = {
  name: 'names',
  email: 'e-mail addresses',
  telephone: 'telephone numbers',
  'national-number': 'national numbers',
  'account-number': 'account numbers',
  'street-address': 'street addresses',
  'ip-address': 'IP addresses',
  id: 'ids',
};

/** The reason, and whatever else a reader must know of the column. */
export function reasonText(entry: RegisterEntry): string {
  const { reason, role, identifier, isFreeText, isJoined, changed } = entry;
  const isSensitive = role === 'protected' || role === 'privatized';
  const words = [
    REASONS[reason],
    identifier && REASONS.identifier,
    isSensitive &&
      reason !== role &&
      (changed && reason === 'needed' ? `${role}, so train again without it` : role),
    isFreeText && !identifier && REASONS['free-text'],
    isJoined && 'in the joined file',
  ];
  return [...new Set(words.filter(Boolean))].join('; ');
}
