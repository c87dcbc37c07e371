import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { OpenFile } from '../../src/runtime/open-file';
import { asWritten } from '../../src/table/stored-columns';
import { runs } from '../support/fuzz';
import { csv, frameOf, recordsOf, run } from '../support/jobs';

/** Enough different scores for a column to be held as numbers. */
const FILLER = Array.from({ length: 300 }, (_, at) => (at / 300).toFixed(4));

const tableOf = (scores, header = ['sex', 'score', 'label']) =>
  csv([header, ...scores.map((score, row) => [row % 2 ? 'male' : 'female', score, Number(row % 3 > 0)])]);

/** Loads the column as scores, and checks it against `Number` and against the column loaded as text. */
async function kindOf(scores, delimiter = ',') {
  const text = tableOf(scores).replaceAll(',', delimiter);
  const [column] = await frameOf(text).load([1], undefined, 1);
  if (column.kind === 'numeric')
    expect(scores.filter((score, row) => !Object.is(column.values[row], Number(score || NaN)))).toEqual([]);
  const [{ spellings, codes, isDistinct }] = await frameOf(text).load([1]);
  const written = asWritten(column);
  expect(written.spellings.join()).toBe(spellings.join());
  expect(written.codes.join()).toBe(codes.join());
  expect([written.codes.constructor, written.isDistinct]).toEqual([codes.constructor, isDistinct]);
  expect(asWritten(column)).toBe(written);
  return column.kind;
}

const repeatedHeader = (error) => (error.code === 'repeated-header' ? error.place : Promise.reject(error));

const decimal = fc.oneof(
  fc.double({ min: -1e14, max: 1e14, noNaN: true }).map(String),
  fc.stringMatching(/^[-+]?(\d{1,15}\.?|\d{0,3}\.\d{1,25})([eE][-+]?\d{1,2})?$/),
  fc.constantFrom('', '-0', '0.5', '0.49999999999999999', '1.2e-05', '1e-999'),
);

it('a numeric column agrees with the categorical reading: values, blanks and audit', async () => {
  const header = fc.constantFrom(['sex', 'score', 'label'], ['male', 'score', 'label'], ['male', '0.5', '1']);
  await fc.assert(
    fc.asyncProperty(
      fc.array(decimal, { size: 'large' }),
      header,
      fc.boolean(),
      async (some, names, unlabelled) => {
        const scores = [...some, ...FILLER, ...some];
        expect(await kindOf(scores)).toBe('numeric');
        const [group, prediction, label] = names;
        const settings = { group, prediction, threshold: 0.5, ...(unlabelled ? { unlabelled } : { label }) };
        // A list of missing values has the column read as text.
        const [held, read] = await Promise.all(
          [{}, { missing: [''] }].map((more) =>
            run('audit', tableOf(scores, names), { ...settings, ...more }).catch(repeatedHeader),
          ),
        );
        expect(held).toEqual(read);
      },
    ),
    runs(60),
  );
});

it('rounds long decimals as Number does, also midway between two doubles', async () => {
  const random = seededRandom(1);
  const scores = Array.from({ length: 40_000 }, (_, at) => {
    const score = random() * 10 ** ((at % 20) - 8);
    const midway = 2n ** 53n + 2n * BigInt(Math.floor(random() * 2 ** 52)) + 1n;
    const near = String(midway * 125n + BigInt((at % 3) - 1));
    return [String(score), score.toExponential(16 + (at % 4)), `${near.slice(0, -6)}.${near.slice(-6)}e3`];
  }).flat();
  expect(await kindOf([...scores, '', ...scores.slice(0, 999), ''])).toBe('numeric');
});

it('gives equal scores one code, however late they repeat or turn out to be text', async () => {
  const scores = Array.from({ length: 200_000 }, (_, at) => `0.${at % 65_536}`);
  expect(await kindOf(scores)).toBe('numeric');
  expect(await kindOf([...scores, 'NA', '0.7'])).toBe('categorical');
});

it.each([
  'NA',
  '-',
  '.',
  '1e',
  '1e0001',
  '1e400',
  '0x10',
  'Infinity',
  '1 234',
  '"1,234"',
  '1.2.3',
  '9007199254740993',
])('a column with %s stays categorical', async (odd) =>
  expect(await kindOf([...FILLER, odd])).toBe('categorical'),
);

it('a point that may be a thousands mark keeps a column categorical', async () => {
  const grouped = FILLER.map((_, at) => `1.${100 + at}`);
  expect(await kindOf(grouped)).toBe('numeric');
  expect(await kindOf(grouped, '\t')).toBe('categorical');
  expect(await kindOf(FILLER, '\t')).toBe('numeric');
  expect(await kindOf(FILLER, ';')).toBe('categorical');
});

it('a numeric column follows an edit without the file being read again', async () => {
  const text = tableOf(FILLER);
  const file = new OpenFile('t.csv', { kind: 'text', text });
  await (await file.open({})).frame.load([1], undefined, 1);
  const edited = text.replace('0.5000', 'NA');
  file.update({ kind: 'text', text: edited });
  const { frame } = await file.open({});
  const monitor = vi.fn();
  await frame.load([1], monitor, 1);
  expect(monitor).not.toHaveBeenCalled();
  expect(await recordsOf(frame)).toEqual(await recordsOf(frameOf(edited)));
});

it('parses several columns as it reads, and still gives their text and the columns that are text', async () => {
  const rows = Array.from({ length: 40_000 }, (_, at) => [
    at % 9 ? `0.${at}0` : '',
    at === 39_000 ? 'NA' : at,
    at % 5000 ? `${at}e-3` : '"1.5"',
  ]);
  const text = csv([['a', 'b', 'c'], ...rows.toSpliced(7, 0, ['ragged'])]);
  const frame = frameOf(text, { skipBadRows: true });
  const columns = await frame.load([0, 1, 2], undefined, 0, 1, 2);
  expect(columns.map(({ kind }) => kind)).toEqual(['numeric', 'categorical', 'numeric']);
  const written = rows.map((row) => row.map((cell) => String(cell).replaceAll('"', '')));
  for (const at of [0, 2])
    expect(String(columns[at].values)).toBe(String(written.map((row) => Number(row[at] || NaN))));
  expect(String((await recordsOf(frame)).slice(1))).toBe(String(written));
  expect(frame.notices([]).map(({ message }) => message)).toContainEqual(
    expect.stringMatching(/^Left out 1 row /),
  );
});
