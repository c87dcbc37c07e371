import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/table/limits';
import { CsvFrame, openFrame } from '../../src/table/formats/csv/csv-frame';
import { csv, recordsOf, frameOf } from '../support/jobs';

const refusal = (more = {}) =>
  expect.objectContaining({ code: 'too-large', remedy: expect.stringContaining('--count'), ...more });

/** A file that goes on for 64 MB after `start`, and counts the megabytes taken from it. */
function longFile(start, repeated) {
  const chunk = Buffer.from(repeated.repeat(2 ** 20 / repeated.length));
  return {
    size: 2 ** 26,
    taken: 0,
    *chunks() {
      yield Buffer.from(start);
      for (this.taken = 1; this.taken <= 64; this.taken++) yield chunk;
    },
  };
}

it('refuses a file over 1 GB without reading it', async () => {
  const source = { size: LIMITS.fileBytes + 1, chunks: () => expect.unreachable() };
  await expect(openFrame(source, {})).rejects.toEqual(refusal());
});

it('refuses more than 10 million rows', async () => {
  await expect(new CsvFrame(longFile('y\n', '1\n')).load([0])).rejects.toThrow(
    refusal({ message: expect.stringContaining('10,000,000 rows') }),
  );
});

it('reads 5,000 columns and refuses one more', () => {
  const wide = (length) => frameOf(csv([Array.from({ length }, (_, at) => `c${at}`), Array(length).fill(1)]));
  expect(wide(5000).layout.names).toHaveLength(5000);
  expect(() => wide(5001).layout).toThrow(refusal({ place: { line: 1 } }));
});

it('reads a value of 1 MB and refuses a longer one at its place', async () => {
  const read = (length) => recordsOf(frameOf(`a,b\n1,2\n1,${'x'.repeat(length)}\n`));
  expect((await read(2 ** 20))[2][1]).toHaveLength(2 ** 20);
  await expect(read(2 ** 20 + 1)).rejects.toThrow(refusal({ place: { line: 3, field: 1 } }));
});

it('holds a column’s name to the limit of a value', () => {
  expect(() => frameOf(`a,${'x'.repeat(2 ** 20 + 1)}\n1,2\n`).layout).toThrow(
    refusal({ place: { line: 1, field: 1 } }),
  );
});

it('gives up on an unclosed quote soon after the limit of a value', async () => {
  const source = longFile('a,b\n1,2\n1,"2\n', '1,2\n');
  await expect(new CsvFrame(source).load([0])).rejects.toThrow(
    expect.objectContaining({ code: 'unclosed-quote', place: { line: 3, field: 1 } }),
  );
  expect(source.taken).toBeLessThan(3);
});

it.each([
  ['first line', ''],
  ['row', 'a,b\n1,2\n'],
])('refuses a %s that never ends', async (_, start) => {
  const source = longFile(start, 'x');
  await expect(new CsvFrame(source).load([0])).rejects.toThrow(refusal());
  expect(source.taken).toBeLessThan(18);
});

describe('with room for 24 MB of different values', () => {
  const usual = { ...LIMITS };
  // At this size the encoder's steps of growth need a wider margin than they do at 3 GB.
  beforeAll(() => void Object.assign(LIMITS, { distinctBytes: 24 * 2 ** 20, encoderBytes: 2 ** 26 }));
  afterAll(() => void Object.assign(LIMITS, usual));

  async function read(different, rows) {
    const lines = Array.from({ length: rows }, (_, row) => `${row % different},`.repeat(3) + 'x');
    const stages = [];
    const monitor = ({ stage, fraction }) => stages.push([stage, fraction]);
    const outcome = await frameOf(`a,b,c,y\n${lines.join('\n')}`)
      .load([0, 1, 2, 3], monitor)
      .catch((error) => error);
    const reached = (wanted) => stages.findLast(([stage]) => stage === wanted)?.[1];
    return { outcome, read: reached('Reading the file'), counted: reached('Counting different values') };
  }

  it('refuses from a sample, before it has read far', async () => {
    const { outcome, ...reached } = await read(400_000, 400_000);
    expect(outcome).toEqual(refusal({ message: expect.stringContaining('different values') }));
    expect(reached.read).toBeLessThan(0.2);
  });

  it('either reads a file near the limit, or refuses it from the sample', async () => {
    const isRead = [];
    // A value takes about 40 bytes, so the limit falls near 220,000 in each of the three columns.
    for (const different of [180_000, 215_000, 225_000, 260_000]) {
      const { outcome, read: reached } = await read(different, different);
      isRead.push(Array.isArray(outcome));
      if (!isRead.at(-1)) expect([outcome.code, reached < 0.3]).toEqual(['too-large', true]);
    }
    expect([isRead[0], isRead.at(-1)]).toEqual([true, false]);
  });

  it('reads a file that only begins like such a one', async () => {
    const { outcome, counted } = await read(120_000, 400_000);
    expect(counted).toBe(1);
    expect(outcome.map(({ spellings }) => spellings.length)).toEqual([120_000, 120_000, 120_000, 1]);
  });
});
