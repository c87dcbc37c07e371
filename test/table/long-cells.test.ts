import { describe, expect, it } from 'vitest';
import { timedReader } from '../support/mutations';

describe('a long cell is read in seconds', () => {
  const RUN = 400_000;
  const ROWS = '\nf,1'.repeat(12);
  it.each([
    ['zeros in a number', 'a.csv', `sex,x\nu,0.${'0'.repeat(RUN)}10${ROWS}`],
    ['words over few others', 'a.csv', `x,sex\nu,${'a '.repeat(RUN)}b${'\nv,f\nv,m'.repeat(6)}`],
    ['spaces above a total', 'a.csv', `sex,x${ROWS}\nf${' '.repeat(RUN)}m,1\nTotal,13`],
    ['spaces in a record', 'a.jsonl', `{"a":1234567890123456789,"b":${' '.repeat(RUN)}1}`],
    ['quotes in a string', 'a.jsonl', `{"a":NaN,"b":"${'\\"'.repeat(18 * RUN)}"}`],
  ])('with %s', async (_, name, text) => {
    expect(await timedReader()(Buffer.from(text), name)).toHaveProperty('table');
  });

  it('with a string that is never closed', async () => {
    const text = `{"a":NaN,"b":"${'\\"'.repeat(RUN)}`;
    expect(await timedReader()(Buffer.from(text), 'a.jsonl')).toEqual({ refusal: 'bad-json' });
  });
});
