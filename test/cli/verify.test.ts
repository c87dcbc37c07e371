import { describe, expect, it } from 'vitest';
import { workspace } from '../support/cli';
import { coinFlips, FOUR_ROWS } from '../support/jobs';

describe('fair-audit verify and phi', () => {
  it('lead with a plain sentence', () => {
    const { status, stdout, stderr } = workspace({ 't.csv': FOUR_ROWS }).spawned('verify', 't.csv');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toMatch(/^● The best predictor of "label" cannot keep all three promises here/);
    expect(stdout).toContain('line 2 (0) gets Φ = 2/3, but line 5 (2) gets Φ = 1');
  });

  it('print the promised JSON', () => {
    const { json } = workspace({
      'xor.csv': 'a,b,c,y\n0,0,k,0\n0,1,k,1\n1,0,k,1\n1,1,k,0\n',
      't.csv': FOUR_ROWS,
    });
    expect(json('verify', 'xor.csv')).toMatchObject({
      verdict: 'no-trade-off',
      rows: 4,
      label: 'y',
      features: ['a', 'b', 'c'],
      witnesses: [{ features: ['a', 'b'], gamma: '1' }],
      notices: expect.arrayContaining([{ code: 'label-guessed', message: expect.any(String) }]),
      search: {
        examined: '3',
        largestCandidate: 2,
        milliseconds: expect.any(Number),
        skipped: { constant: '4', distinguishable: '0', ceiling: '0', doubling: '0', unexplored: '0' },
      },
    });
    expect(json('phi', 't.csv', '--set', 'f2')).toMatchObject({ set: ['f2'], phi: ['1', '1', '1/2', '1/2'] });
    expect(json('phi', 't.csv', '--set', '').phi).toEqual(Array(4).fill('3/4'));
  });

  it('end undecided when the budget does', () => {
    const wide = coinFlips(2000, 40);
    const result = workspace({ 'w.csv': wide }).json(
      'verify',
      'w.csv',
      '--pruning',
      'paper',
      '--budget',
      '0.05',
    );
    expect(result.verdict).toBe('undecided');
    expect(BigInt(result.search.skipped.unexplored)).toBeGreaterThan(0n);
  });

  it('let flags beat the settings file, and the file beat guesses', () => {
    const { json } = workspace({
      't.csv': FOUR_ROWS,
      't.fairness.json': '{"version": 1, "label": "f1", "exclude": ["f2"]}',
    });
    expect(json('verify', 't.csv')).toMatchObject({ label: 'f1', features: ['label'] });
    expect(json('verify', 't.csv', '--label', 'label', '--features', 'f2')).toMatchObject({
      label: 'label',
      features: ['f2'],
    });
  });

  it('are not guessed where no command is named', () => expect(workspace().cli().status).toBe(2));

  it('keep escape sequences in a header from reaching the terminal', () => {
    const { cli } = workspace({ 't.csv': FOUR_ROWS.replace('f1', '\x1b[31m\x9bred') });
    for (const args of [[], ['--json'], ['--label', 'none']]) {
      const { stdout, stderr } = cli('verify', 't.csv', ...args);
      expect(stdout + stderr).toContain('\\u001b[31m\\u009bred');
    }
  });
});

describe('bad input', () => {
  it.each([
    ['an empty file', '', [], /The file is empty\. Add/],
    ['a header alone', 'a,y\n', [], /Line 1: .*no rows\. Add/],
    ['one column', 'a\n1\n2\n', [], /one column.*It needs/],
    ['one label value', 'a,y\n1,p\n2,p\n', [], /only one value.*Choose/],
    ['an unknown column', FOUR_ROWS, ['--label', 'f9'], /no column "f9".*"f1", "f2" and "label"/],
    ['a short row', 'a,b,y\n1,2,0\n1,1\n', [], /Line 3: .*2 fields.*header has 3/],
    ['a long row', 'a,y\n1,0\n1,1,7\n', [], /Line 3: .*3 fields.*header has 2/],
    ['an unclosed quote', 'a,y\n1,0\n"2,1\n3,0\n', [], /Line 3: A quote .* not closed/],
    [
      'an unclosed quote before another quote',
      'a,y\n1,0\n"2,1\n"3",0\n',
      [],
      /Line 3: A quote .* not closed/,
    ],
    ['a repeated name with a role', 'a,a,y\n1,2,0\n', ['--label', 'a'], /Line 1: 2 columns are named "a"/],
    [
      'a workbook named as text',
      Buffer.from([0x50, 0x4b, 3, 4, 0, 0, 0xff]),
      [],
      /looks like an Excel workbook/,
    ],
    [
      'bytes that are not text',
      Buffer.from([0x7f, 0x45, 3, 4, 0, 0, 0xff]),
      [],
      /cannot be read.*--encoding/,
    ],
    ['a fractional count', 'a,y,n\n1,0,1\n2,1,1.5\n', ['--count', 'n'], /Line 3: .*"1.5".*whole numbers/],
    ['a negative count', 'a,y,n\n1,0,-1\n2,1,1\n', ['--count', 'n'], /Line 2: .*"-1"/],
    ['a budget of nothing', FOUR_ROWS, ['--budget', '0'], /--budget must be above 0/],
    ['bins for text', FOUR_ROWS, ['--bins', 'label=3'], /cannot be binned/],
    ['an unknown flag', FOUR_ROWS, ['--lable', 'y'], /unknown option/],
  ])('such as %s gets its cause, exit 2 and no stack trace', (_, content, args, message) => {
    const { status, stdout, stderr } = workspace({ 't.csv': content }).cli('verify', 't.csv', ...args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  it('such as a missing file or a folder is named', () => {
    const { cli } = workspace();
    expect(cli('verify', 'gone.csv')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no such file'),
    });
    expect(cli('verify', '.')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('This folder holds no table'),
    });
  });
});

it('a column that is both excluded and kept stops the advice, and is named with both flags', () => {
  const { cli } = workspace({ 't.csv': `a,b,label\n${'0,0,x\n0,1,y\n1,0,y\n1,1,x\n'.repeat(20)}` });
  for (const command of ['minimize', 'ways-out']) {
    const { status, stderr } = cli(command, 't.csv', '--exclude', 'a', '--keep', 'a');
    expect(status).toBe(2);
    expect(stderr).toMatch(/"a" is left out, but it is also among[^]*--keep[^]*--exclude/);
  }
});
