import * as v from 'valibot';
import { mapTexts } from './map-messages';
import { type Message, say } from './message';

const PASSED_OVER = ['__proto__', 'constructor', 'prototype'];

/** Valibot passes over three keys of a record, and a column may have such a name, so they are checked under another. */
export function firstIssue(schema: v.GenericSchema, value: unknown): v.BaseIssue<unknown> | undefined {
  const renamed = mapTexts(value, (text) => (PASSED_OVER.includes(text) ? `${text} ` : text));
  return v.safeParse(schema, renamed, { abortEarly: true }).issues?.[0];
}

/** Our schemas' own messages finish the sentence "It must be …". */
export function describeIssue(issue: v.BaseIssue<unknown>, subject: Message): Message {
  if (!issue.path) return 'The file must hold one JSON object.';
  if (issue.expected === 'never') return say`${subject} is not a known key.`;
  if (issue.input === undefined) return say`${subject} is missing.`;
  if (issue.message.startsWith('Invalid')) return say`${subject} cannot be ${issue.received}.`;
  return say`${subject} must be ${issue.message}.`;
}
