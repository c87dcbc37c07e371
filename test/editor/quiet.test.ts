import { describe, expect, it } from 'vitest';
import { mentionsNoise } from '../../src/roles/names';
import { startsLikeTable } from '../../src/table/formats/json/sniff';
import { workspace } from '../support/cli';
import { csv, run } from '../support/jobs';

/** Women are approved 80 times in 100 and men 20. The first column is as often up as down for each. */
const tableWith = (name) =>
  csv([
    [name, 'sex', 'approved'],
    ...Array.from({ length: 200 }, (_, row) => [
      row % 2 ? 'up' : 'down',
      row < 100 ? 'female' : 'male',
      row < 80 || row >= 180 ? 'yes' : 'no',
    ]),
  ]);

it('takes no decision that is marked (LDP) for true values until it is told so', async () => {
  const rows = Array.from({ length: 200 }, (_, at) => [
    at % 2 ? 'male' : 'female',
    at % 8 < 3 ? 'yes' : 'no',
  ]);
  const table = csv([['sex', 'hired (LDP)'], ...rows]);
  const { code, answers } = await run('audit', table).catch((error) => error);
  expect(code).toBe('bad-epsilon');
  expect((await run('audit', table, answers[0].settings)).gap.estimate).toBeCloseTo(0.25, 12);
});

describe('a name alone', () => {
  const codesOf = async (name, settings = {}) =>
    (await run('lint', tableWith(name), settings)).findings.map(({ code }) => code);

  it.each(['mpls_ldp', 'LDP', 'Votes (LDP)', 'Seats (LDP 2021)', 'firm_privatized'])(
    'starts nothing where it is %s',
    async (name) => {
      expect(await run('header', tableWith(name))).toMatchObject({
        hasPrivatized: false,
        looksPrivatized: false,
      });
      expect(await codesOf(name)).toEqual(await codesOf('link'));
      const { json } = workspace({ 't.csv': tableWith(name) });
      expect(json('columns', 't.csv').columns[0].role).toBe('feature');
      expect(json('audit', 't.csv').gap.estimate).toBeCloseTo(0.6, 12);
    },
  );

  it.each(['race_ldp', 'age_privatized', 'race (LDP)', 'religion_noisy'])(
    'asks for the ε of %s',
    async (name) => {
      expect(mentionsNoise(`a,${name}`)).toBe(true);
      expect((await run('header', tableWith(name))).looksPrivatized).toBe(true);
      expect(await codesOf(name)).toContain('undeclared-epsilon');
    },
  );

  it.each(['decision (ldp)', 'decision (ldp 1.5)', 'decision (LDP 2)', 'decision (LDP Epsilon one)'])(
    'is not read as true values where it is %s',
    async (name) => {
      const table = `sex,${name}\n${'F,0\nM,1\nF,1\nM,0\n'.repeat(10)}`;
      await expect(run('audit', table, { prediction: name })).rejects.toMatchObject({ code: 'bad-epsilon' });
    },
  );

  it('asks for the ε of any such column that is chosen as the group', async () => {
    expect(await codesOf('smoker_ldp', { group: 'smoker_ldp' })).toContain('undeclared-epsilon');
  });

  it('is looked at, with the lenses off, only if the first lines mention noise', () => {
    expect(['a,sex (ldp eps=1 k=2)', 'a,sex\n1,f'].map(mentionsNoise)).toEqual([true, false]);
  });
});

it('an audit’s SARIF leaves the checks of the trade-off to verify', () => {
  const rows = tableWith('link').replace('down,', 'Down ,');
  const { cli } = workspace({ 't.csv': rows });
  const rulesOf = (...words) =>
    JSON.parse(cli(...words, 't.csv', '--format', 'sarif').stdout).runs[0].results.map(
      ({ ruleId }) => ruleId,
    );
  expect(rulesOf('audit')).toEqual(['gap-exceeds']);
  expect(rulesOf('verify')).toEqual(expect.arrayContaining(['stray-spaces', 'conflicting-labels']));
});

it.each([
  ['[{"a": 1}]', true],
  ['\n[\n  {\n    "a": 1\n  },', true],
  ['{"a": 1}\r\n{"a": 2}', true],
  ['{\n  "compilerOptions": {}\n}\n', false],
  ['{"name":"x","files":[{"a":1}]}\n', false],
  ['{"references": [{"path": "a"},\n{"path": "b"}]}', false],
  ['[1, 2]', false],
  ['[]', false],
  ['', false],
])('JSON that starts %j is a table: %s', (head, isTable) => {
  expect(startsLikeTable(head)).toBe(isTable);
});
