import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import manifest from '../../package.json';
import { listOnce } from '../../src/analyses/lint/findings';
import { DIAGNOSTIC_CODES } from '../../src/common/diagnostic-codes';
import { ROOT } from '../support/data';
import { EXAMPLE_COUNTS, repeated } from '../support/decisions';
import { csv, FOUR_ROWS, run } from '../support/jobs';

/** The text that an editor would underline. */
function underlined(text, { start, end }) {
  const lines = text
    .replace(/^\uFEFF/, '')
    .split(/\r\n|\r|\n/)
    .slice(start.line, end.line + 1);
  lines[lines.length - 1] = lines.at(-1).slice(0, end.character);
  return lines.join('\n').slice(start.character);
}

function edited(text, edits) {
  const lines = text.split(/(?<=\n)/);
  const offsetOf = ({ line, character }) => lines.slice(0, line).join('').length + character;
  return edits.reduceRight(
    (result, { range, text: put }) =>
      result.slice(0, offsetOf(range.start)) + put + result.slice(offsetOf(range.end)),
    text,
  );
}

async function found(code, text, settings = {}) {
  const verdict = await run('verify', text, settings).catch(() => undefined);
  const { findings } = await run('lint', text, settings, { verdict });
  return findings
    .filter((each) => each.code === code)
    .map((each) => ({ ...each, line: each.at.start.line + 1, text: underlined(text, each.at) }));
}

const people = csv([
  ['id', 'same', 'a', 'twin', 'leak', 'amount', 'y'],
  ...Array.from({ length: 60 }, (_, at) => [
    `p${at}`,
    'x',
    at % 3,
    'uvw'[at % 3],
    at % 2,
    at >> 1,
    at % 2 ? 'yes' : 'no',
  ]),
]);

describe('a diagnostic', () => {
  it.each([
    ['identifier', people, ['id']],
    ['constant-column', people, ['same']],
    ['duplicate-column', people, ['twin']],
    ['label-leak', people, ['leak']],
    ['wants-bins', people, ['amount']],
    ['no-trade-off', 'a,y\n1,0\n2,1\n', ['y']],
    ['pass-withheld', people, ['y']],
    ['open-question', 'a,b,c\n0,0,1\n1,0,0\n0,1,1\n1,1,1\n', ['c']],
    ['singled-out', FOUR_ROWS, ['2', '0', '1']],
    ['conflicting-labels', 'a,y\n1,p\n2,p\n1,q\n', ['q']],
    ['undeclared-epsilon', 'race_private,school_private,y\na,0,0\nb,1,1\n', ['race_private']],
    ['outside-categories', 'z (ldp eps=1 k=2),a,y\nf,0,0\nm,0,1\nf,1,1\nm,1,0\nmm,1,1\n,1,1\n', ['mm']],
    ['gap-exceeds', repeated(EXAMPLE_COUNTS, 'z (ldp eps=1 k=2)'), ['z (ldp eps=1 k=2)']],
    ['ragged-row', 'a,y\n1\n1,0\n1,0,extra\n', ['1', 'extra']],
    ['unclosed-quote', 'a,y\n1\n2,"open\n3,0\n', ['"open']],
    ['repeated-header', 'a;"7"; "7" ;y\n1;2;3;0\n', ['"7"']],
    ['empty-label', 'a,y\n1,0\n2,\n3,1\n', ['']],
    ['spelling-variants', 'a,y\nRed,0\nred,1\nRed,1\nRED,0\n', ['red', 'RED']],
    ['no-header', '1,2,0\n3,4,1\n5,6,0\n', ['1,2,0']],
    ['cannot-audit', 'a,y\n1,0\n2,0\n', ['y']],
  ])('%s underlines exactly its cause', async (code, text, expected) => {
    expect((await found(code, text)).map((each) => each.text)).toEqual(expected);
  });

  it('for the verdict points at the rows that prove it', async () => {
    const [{ text, related }] = await found('trade-off', FOUR_ROWS);
    expect(text).toBe('label');
    expect(related.map(({ at }) => at.start.line + 1)).toEqual([2, 5, 4, 2]);
  });

  it('is in place after a BOM, CRLF, quoted line breaks and characters outside the BMP', async () => {
    const text = '\uFEFFa,b,y\r\n"😀\r\n𝒳 ""q""",Red,0\r\n"😀\r\n𝒳 ""q""", "red" ,1\r\n😀,Red,1\r\n';
    expect(await found('spelling-variants', text)).toMatchObject([
      { line: 5, text: '"red"', at: { start: { character: 11 } } },
    ]);
  });

  it('is shown 50 times, and then counted', async () => {
    const shown = await found('empty-label', `a,y\n1,0\n2,1\n${'3,\n'.repeat(80)}`);
    expect(shown).toHaveLength(51);
    expect(shown.at(-1).message).toBe('30 more of this kind are not shown.');
  });

  it('goes away once its fix is applied', async () => {
    for (const code of ['identifier', 'constant-column', 'wants-bins', 'label-leak']) {
      const [{ fixes }] = await found(code, people);
      expect(await found(code, people, fixes[0].change)).toEqual([]);
    }
  });

  it.each([
    [
      'spelling-variants',
      /Spell/,
      'a,y\n"A, b",0\n"a, b",1\n"A, b",1\n',
      'a,y\n"A, b",0\n"A, b",1\n"A, b",1\n',
    ],
    [
      'ragged-row',
      /Add the/,
      'a;b;y\n1\n1;2\n1;2;0\n2;2;1\n3;2;1\n',
      'a;b;y\n1;;\n1;2\n1;2;0\n2;2;1\n3;2;1\n',
    ],
    ['ragged-row', /all 2 short/, 'a,y\n1\n1,0\n2\n2,1,1\n', 'a,y\n1,\n1,0\n2,\n2,1,1\n'],
    ['ragged-row', /Remove this/, 'a,y\r\n"1\r\n2"\r\n1,0\r\n3\r\n', 'a,y\r\n1,0\r\n3\r\n'],
    ['ragged-row', /Remove all 2/, 'a,y\n 1\n1,0\n2,1,1', 'a,y\n1,0\n'],
    ['empty-label', /Remove this/, 'a,y\n1,0\n2,\n3,1\n4,\n', 'a,y\n1,0\n3,1\n4,\n'],
    ['empty-label', /Remove all 2/, 'a,y\n1,0\n2,\n3,1\n4,\n', 'a,y\n1,0\n3,1\n'],
    ['empty-label', /Label it "1"/, 'a,y\n1,0\n2,\n3,1\n', 'a,y\n1,0\n2,1\n3,1\n'],
    ['stray-spaces', /all 3/, 'a,y\nm ,0\n" m", 1\nm,1\nf f,0\n', 'a,y\nm,0\n"m",1\nm,1\nf f,0\n'],
    ['stray-spaces', /these/, 'a, y\nm, 0\nm , 1\nf, 1\n', 'a, y\nm, 0\nm, 1\nf, 1\n'],
  ])('%s has a fix %s that edits just that', async (code, title, text, expected) => {
    const [{ fixes }] = await found(code, text);
    expect(edited(text, fixes.find((fix) => title.test(fix.title)).edits)).toBe(expected);
  });

  it('is not hidden by a ragged row, and keeps its place after one', async () => {
    const text = 'a,y\nRed,0\n"1\n2"\nred,1\nRed,\nRed,1\n';
    expect(await found('spelling-variants', text)).toMatchObject([{ line: 5, text: 'red' }]);
    expect(await found('empty-label', text)).toMatchObject([{ line: 6 }]);
  });

  it('finds two spellings in a group column that is no feature', async () => {
    const text = 'sex,a,y\nMale,1,0\nmale,2,1\nMale,1,1\nFemale,2,0\n';
    expect(await found('spelling-variants', text, { exclude: ['sex'] })).toMatchObject([{ text: 'male' }]);
  });

  it('takes a space after every separator for the file’s style', async () => {
    expect(await found('stray-spaces', 'a, y\nm, 0\nf, 1\n')).toEqual([]);
  });

  it('of mere information is listed once for its kind, and a warning each time', async () => {
    const findings = await found('singled-out', FOUR_ROWS);
    expect(listOnce(findings, { 'singled-out': 'information' })).toMatchObject([
      { severity: 'information', message: expect.stringMatching(/ 2 more like it\.$/) },
      { severity: 'hint' },
      { severity: 'hint' },
    ]);
    expect(listOnce(findings, { 'singled-out': 'warning' })).toMatchObject(
      Array(3).fill({ severity: 'warning' }),
    );
  });

  it('has its place in the manual and in the editor’s settings', () => {
    const manual = readFileSync(join(ROOT, 'docs', 'diagnostics.md'), 'utf8');
    expect([...manual.matchAll(/id="([a-z-]+)"/g)].map(([, code]) => code)).toEqual(DIAGNOSTIC_CODES);
    expect(
      manifest.contributes.configuration.properties['fairAudit.diagnostics.severity'].propertyNames.enum,
    ).toEqual(DIAGNOSTIC_CODES);
  });
});

it('under a recoding, diagnostics and hovers go by what the user said', async () => {
  const text = 'team,label\nRed,1\nred,2\nRed,3\nblue,4\nblue,\n';
  const columns = {
    team: { recode: { all: ['red', 'blue'] } },
    label: { recode: { yes: [1, 2], no: [3], '': [4] } },
  };
  expect(await found('empty-label', text, { columns })).toMatchObject([{ line: 6 }]);
  expect(await found('spelling-variants', text, { columns })).toMatchObject([{ text: 'red' }]);
  expect(await run('hover', text, { columns }, { line: 0, character: 1 })).toMatchObject({ distinct: 1 });
});

describe('a hover', () => {
  it('on a header gives its role, its values and its range of Φ', async () => {
    expect(await run('hover', FOUR_ROWS, {}, { line: 0, character: 4 })).toMatchObject({
      column: 'f2',
      role: 'feature',
      distinct: 3,
      phi: { lowest: '1/2', highest: '1' },
    });
  });

  it('on a cell gives its Φ and how many share it', async () => {
    expect(await run('hover', FOUR_ROWS, {}, { line: 2, character: 0 })).toMatchObject({
      column: 'f1',
      value: '0',
      people: 3,
      phi: '2/3',
    });
    expect(await run('hover', FOUR_ROWS, {}, { line: 5, character: 0 })).toBeNull();
  });
});
