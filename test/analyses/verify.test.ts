import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import * as library from '../../src';
import { verifyDocument } from '../../src/analyses/verify/describe';
import { dataFile, hasData } from '../support/data';
import { codesOf, coinFlips, csv, FOUR_ROWS, run } from '../support/jobs';

const booked = ({ examined, skipped }) =>
  Object.values(skipped).reduce((sum, count) => sum + BigInt(count), BigInt(examined));

describe.skipIf(!hasData)('the 18 tables of the paper', () => {
  const published = hasData ? JSON.parse(readFileSync(dataFile('table4.json'), 'utf8')) : [];

  it('are all there', () => expect(published).toHaveLength(18));

  it.each(published)('$file gives the published figures', async (expected) => {
    const path = dataFile(expected.file);
    const paper = await run('verify', { path }, { work: 100 }, { pruning: 'paper' });
    const ours = await run('verify', { path }, { work: 100 });
    expect(paper.search).toMatchObject({
      examined: String(expected.candidates),
      largestCandidate: expected.largestCandidate,
    });
    for (const result of [paper, ours]) {
      expect(result).toMatchObject({
        verdict: expected.verdict === 'YES' ? 'trade-off' : 'no-trade-off',
        rows: expected.rows,
      });
      expect(result.features).toHaveLength(expected.features);
      expect(booked(result.search)).toBe(2n ** BigInt(expected.features) - 1n);
    }
  });
});

describe('the verify job', () => {
  it('points at the lines that prove a failure, past empty lines and line breaks in quotes', async () => {
    const { failures } = await run('verify', 'f1,label\n\n"a\nb",x\n"a\nb",y\n\nc,x\nd,y\n');
    expect(failures).toMatchObject([
      {
        features: ['f1'],
        clause: 1,
        lower: { line: 3, phi: '1/2', values: ['a\nb'] },
        higher: { line: 8, phi: '1' },
      },
    ]);
  });

  it('gives a count column the result of repeated rows', async () => {
    const counted = await run('verify', 'a,y,n\n0,p,2\n0,q,1\n1,p,1\n1,q,2\n2,q,0\n', { count: 'n' });
    const repeated = await run('verify', 'a,y\n0,p\n0,p\n0,q\n1,p\n1,q\n1,q\n');
    for (const result of [counted, repeated]) {
      expect(result).toMatchObject({
        rows: 6,
        features: ['a'],
        witnesses: [{ features: ['a'], gamma: '2/3' }],
      });
    }
  });

  it('leaves an identifier out, and warns when it is kept as a witness', async () => {
    const table = csv([['id', 'a', 'y'], ...Array.from({ length: 20 }, (_, row) => [row, row % 3, row % 2])]);
    const guessed = await run('verify', table);
    expect(guessed.features).toEqual(['a']);
    expect(codesOf(guessed)).toContain('identifier');
    const kept = await run('verify', table, { features: ['id', 'a'] });
    expect(kept.witnesses[0]).toEqual({ features: ['id'], gamma: '1', alone: 1 });
    expect(codesOf(kept)).toContain('witness-small-cells');
  });
});

describe('the Φ jobs', () => {
  it.each([
    [[], ['3/4', '3/4', '3/4', '3/4']],
    [['f1'], ['2/3', '2/3', '2/3', '1']],
    [['f2'], ['1', '1', '1/2', '1/2']],
    [
      ['f2', 'f1'],
      ['1', '1', '1', '1'],
    ],
  ])('give the worked example under %j', async (set, phi) => {
    expect(await library.phi(Buffer.from(FOUR_ROWS), { set })).toMatchObject({ set: set.toSorted(), phi });
  });

  it('page through rows sorted by Φ', async () => {
    const params = { sets: [['f1'], ['f2']], sort: { set: 1, descending: false }, offset: 1, limit: 2 };
    const page = await run('phiRows', FOUR_ROWS, {}, params);
    expect(page.rows).toMatchObject([
      { line: 5, phi: ['1', '1/2'] },
      { line: 2, phi: ['2/3', '1'] },
    ]);
    expect(page.sets[0]).toEqual({
      set: ['f1'],
      spread: [
        { phi: 2 / 3, share: 0.75, cells: 1 },
        { phi: 1, share: 0.25, cells: 1 },
      ],
      cells: 2,
      lowest: '2/3',
      mean: '3/4',
      highest: '1',
      alone: 0.25,
    });
  });

  it('list cells with their sizes and label counts', async () => {
    const params = { set: ['f1'], sort: { key: 'size', descending: true }, offset: 0, limit: 9 };
    expect((await run('phiCells', FOUR_ROWS, {}, params)).rows).toEqual([
      {
        line: 2,
        values: ['0'],
        size: 3,
        labels: [
          { label: '-', people: 2 },
          { label: '+', people: 1 },
        ],
        phi: '2/3',
      },
      { line: 5, values: ['2'], size: 1, labels: [{ label: '-', people: 1 }], phi: '1' },
    ]);
  });
});

it('a panel’s report lists no more failed sets than its command gives', async () => {
  const table = coinFlips(300, 22);
  const [panel, command] = await Promise.all(
    [{ maxFailures: 2500 }, {}].map((params) => run('verify', table, {}, params)),
  );
  expect(panel.failures.length).toBeGreaterThan(command.failures.length);
  const proofs = (result) =>
    verifyDocument(result).find(({ caption }) => caption === 'Why each examined set fails').rows;
  expect(proofs(panel)).toEqual(proofs(command));
});
