import { expect, it } from 'vitest';
import { audit } from '../../src';
import { workspace } from '../support/cli';
import { codesOf, csv } from '../support/jobs';

const SEXES = ['f', 'm', 'NA', 'U', 'Not told'];
const TABLE = csv([
  ['sex', 'site', 'prediction'],
  ...Array.from({ length: 50 }, (_, at) => [SEXES[at % 5], 'ns'[at % 2], Number(at % 3 > 0)]),
]);

it('adds up a repeated list, and takes a value with a space in it', () => {
  const { json } = workspace({ 't.csv': TABLE });
  const { groups } = json('audit', 't.csv', '--missing', 'NA', '--missing', 'U', '--missing', 'Not told');
  expect(groups.map(({ name }) => name)).toEqual(['f', 'm']);
});

it.each([
  ['--missing', 'NA U'],
  ['--missing', 'NA absent'],
  ['--did-not-say', 'Not told U'],
  ['--group', 'sex site'],
  ['--where', 'site=n sex=f'],
  ['--bins', 'a=2 b=3'],
])('refuses %s "%s", as PowerShell hands a list over', (...words) => {
  const { status, stderr } = workspace({ 't.csv': TABLE }).cli('audit', 't.csv', ...words);
  expect([status, stderr]).toEqual([2, expect.stringContaining('once for each')]);
});

it.each([
  [{ missing: ['U', 'X'] }, 'missing-unused'],
  [{ didNotSay: ['U', 'X'] }, 'did-not-say-unused'],
  [{ columns: { sex: { didNotSay: ['U', 'X'] } } }, 'did-not-say-unused'],
  [{ categories: [...SEXES, 'X'], epsilon: 5 }, 'category-unused'],
])('notes the value in %j that no row has', async (options, code) => {
  const result = await audit(Buffer.from(TABLE), { group: 'sex', ...options });
  expect(codesOf(result)).toContain(code);
  const { message } = result.notices.find((notice) => notice.code === code);
  expect([message.includes('"X"'), message.includes('"U"')]).toEqual([true, false]);
});
