import { verify } from 'fair-audit';
import { randomize } from 'fair-audit/collect';

export const reported: string = randomize('a', { epsilon: 1, categories: ['a', 'b'] });

export async function required(bytes: Uint8Array) {
  const { verdict, rows } = await verify(bytes);
  return { verdict, rows };
}

export async function mistakes(path: string) {
  // @ts-expect-error: the budget is a number.
  const result = await verify(path, { budget: 'long' });
  // @ts-expect-error: there is no such key.
  return result.verdicts;
}
