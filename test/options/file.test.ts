import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { applyChange } from '../../src/options/changes';
import { changeSettings, parseSettings } from '../../src/options/file';
import { JsonEditor } from '../../src/options/json-editor';
import { csv, run } from '../support/jobs';

describe('the settings file', () => {
  it('is made with a version, and read back', () => {
    const settings = { label: 'y', columns: { age: { bins: 5 } } };
    const text = changeSettings(undefined, settings);
    expect(JSON.parse(text)).toEqual({ version: 2, ...settings });
    expect(parseSettings(text)).toEqual(settings);
  });

  it('keeps comments and other keys through a change', () => {
    const text = changeSettings('\uFEFF{\n  // Ours\n  "version": 2,\n  "budget": 3,\n  "count": "n"\n}', {
      label: 'y',
      count: null,
      exclude: null,
    });
    expect(text).toBe('{\n  // Ours\n  "version": 2,\n  "budget": 3,\n  "label": "y"\n}');
  });

  it('changes one fact about one column, and drops an entry that is left empty', () => {
    const columns = { age: { bins: 5, cost: 2 }, sex: { reference: 'f' } };
    const text = changeSettings(changeSettings(undefined, { columns }), {
      columns: { age: { bins: null }, sex: { reference: null } },
    });
    expect(JSON.parse(text)).toEqual({ version: 2, columns: { age: { cost: 2 } } });
  });

  it.each(['__proto__', 'constructor', 'version'])('keeps the facts of a column named %s', (name) => {
    const text = changeSettings(undefined, { columns: Object.fromEntries([[name, { bins: 3 }]]) });
    expect(Object.entries(parseSettings(text).columns)).toEqual([[name, { bins: 3 }]]);
  });

  it.each([
    ['{\n"version": 1,\n"label": \n}', 'bad-settings', 4, /not valid JSON/],
    ['{\n"version": 1,\n"lable": "y"\n}', 'bad-settings', 3, /"lable" is not a known key/],
    ['{\n"version": 1,\n"bins": {\n"age": 1}}', 'bad-settings', 4, /"bins.age" must be/],
    ['{\n"version": 2,\n"columns": {"age": {\n"bins": 1}}}', 'bad-settings', 4, /"columns.age.bins" must be/],
    ['{\n"version": 2,\n"columns": {"age": {\n"bin": 3}}}', 'bad-settings', 4, /is not a known key/],
    ['{"label": "y"}', 'bad-settings', 1, /"version" is missing/],
    ['null', 'bad-settings', 1, /one JSON object/],
    ['{\n"version": 3, "novelty": true}', 'newer-settings', 2, /newer Fair Audit/],
  ])('refuses %j at its line, for reading and for writing', (text, code, line, message) => {
    const error = expect.objectContaining({
      code,
      place: { file: 'settings', line },
      message: expect.stringMatching(message),
    });
    expect(() => parseSettings(text)).toThrow(error);
    expect(() => changeSettings(text, { label: 'y' })).toThrow(error);
  });
});

describe('a file of version 1', () => {
  const OLD = `// Loans
{
  "version": 1,
  // Agreed in March
  "threshold": 0.4, // not 0.5
  "reference": "m",
  "target": 0.9, // gone
  "bins": {
    // By decade
    "age": [30, 40]
  },
  "costs": { "age": 2 }
  // "label": "repaid"
}
`;
  const TABLE = csv([
    ['sex', 'race', 'age', 'score', 'old'],
    ...Array.from({ length: 400 }, (_, at) => [
      'fm'[at % 2],
      'abc'[at % 3],
      20 + (at % 31),
      (at % 11) / 10,
      (at % 7) / 10,
    ]),
  ]);

  it('is rewritten with each fact, and its comments, under the column that the table shows it to be about', async () => {
    const subjects = await run('factSubjects', TABLE, parseSettings(OLD));
    const text = changeSettings(OLD, { tolerance: 0.1 }, subjects);
    expect(parse(text)).toEqual({
      version: 2,
      columns: { age: { bins: [30, 40], cost: 2 }, score: { threshold: 0.4 }, sex: { reference: 'm' } },
      tolerance: 0.1,
    });
    expect(text).toMatch(/^\/\/ Loans\n/);
    expect(text).toMatch(/"score": {\n +\/\/ Agreed in March\n +"threshold": 0.4 \/\/ not 0.5\n/);
    expect(text).toMatch(/\/\/ By decade\n +"bins"/);
    expect(text).toMatch(/\/\/ gone\n +\/\/ "label": "repaid"\n}/);
    const audited = (settings) => run('audit', TABLE, { ...settings, tolerance: 0.1 });
    expect(await audited(parseSettings(text))).toEqual(await audited(parseSettings(OLD)));
  });

  it('keeps a comment with the key that it stands before', () => {
    const old = '{"version": 1, "label": "y", /* agreed */ "threshold": 5,\n// coarse\n"bins": {"age": 4}}';
    const text = changeSettings(old, { tolerance: 0.1 }, { threshold: ['score'] });
    expect(text).toMatch(/\/\* agreed \*\/\s+"threshold"/);
    expect(text).toMatch(/\/\/ coarse\s+"bins": 4/);
  });

  it('does not pass a fact to the column that takes its role', () => {
    const before = { prediction: 'score', threshold: 0.4, group: 'sex', reference: 'm' };
    expect(applyChange(before, { prediction: 'old' })).toEqual({
      prediction: 'old',
      group: 'sex',
      reference: 'm',
    });
    expect(applyChange(before, { prediction: 'score', group: ['sex'] })).toEqual({
      ...before,
      group: ['sex'],
    });
  });
});

it('an edit loses no comment, wherever it stands, and changes nothing else', () => {
  const tokens = '{ "a" : [ 1 , 2 ] , "b" : { "c" : { } , "d" : "//" } , "e" : 3 }'.split(' ');
  const gap = fc.constantFrom('', ' ', '\n', '\r\n', '/*#*/', ' //#\n', '\n//#\n');
  const path = fc.constantFrom(['a'], ['b'], ['b', 'c'], ['b', 'd'], ['e']);
  fc.assert(
    fc.property(
      fc.array(gap, { minLength: tokens.length + 1, maxLength: tokens.length + 1 }),
      path,
      fc.boolean(),
      (gaps, from, isMoved) => {
        const text = gaps.map((each, at) => each.replace('#', `<${at}>`) + (tokens[at] ?? '')).join('');
        const editor = new JsonEditor(text);
        editor.move(from, ...(isMoved ? [['x', 'y']] : []));
        const expected = parse(text);
        const holder = from.length > 1 ? expected[from[0]] : expected;
        if (isMoved) expected.x = { y: holder[from.at(-1)] };
        delete holder[from.at(-1)];
        const errors = [];
        expect([parse(editor.text(), errors), errors]).toEqual([expected, []]);
        const marks = (some) => (some.match(/<\d+>/g) ?? []).sort();
        expect(marks(editor.text())).toEqual(marks(text));
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});
