import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { toProblem } from '../../src/common/errors';
import { threads } from '../../src/common/parallel';
import { seededRandom } from '../../src/common/random';
import { fileSource } from '../../src/runtime/files';
import { readLayout } from '../../src/table/formats/csv/layout';
import { scanInParts } from '../../src/table/formats/csv/parts';
import { scanRows } from '../../src/table/formats/csv/scan';
import { LIMITS } from '../../src/table/limits';
import { asWritten } from '../../src/table/stored-columns';
import { workspace } from '../support/cli';

const FIELDS = [0, 1, 2];

function change(object, key, value) {
  const usual = object[key];
  object[key] = value;
  onTestFinished(() => void (object[key] = usual));
}

/** All that a reader gives, or its refusal, and the bad rows that it passed over. */
function outcome(scan, source, skips = false) {
  const skipped = [];
  const onBad = skips ? (line) => skipped.push(line) : undefined;
  try {
    const options = { scores: [2], onRagged: onBad, onUnclosed: onBad };
    const { columns, ...rest } = scan(source, readLayout(source, {}), FIELDS, options);
    const plain = columns.map((column) => ({ ...column, asWritten: asWritten(column) }));
    // Long arrays are compared far sooner as text.
    const spelled = (_, item) => (ArrayBuffer.isView(item) ? `${item.constructor.name} ${item}` : item);
    return JSON.parse(JSON.stringify({ ...rest, columns: plain, skipped }, spelled));
  } catch (error) {
    return { problem: toProblem(error) };
  }
}

const inParts = (partBytes) => (source, layout, fields, options) =>
  scanInParts(source, layout, fields, options, partBytes);

const sourceOf = (text) => fileSource(workspace({ 't.csv': text }).path('t.csv'));

/** Holds this thread back at its second part, so that the others take many, and counts its own. */
function slowed(source, partBytes, pauseMs) {
  const own = { parts: 0 };
  function open() {
    const file = source.open();
    function read(into, position) {
      if (into.length === partBytes + 2 ** 15 && ++own.parts === 2)
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseMs);
      return file.read(into, position);
    }
    return { ...file, read };
  }
  return { own, source: { ...source, open } };
}

function people(rows, spell = (score) => score.toFixed(4)) {
  const random = seededRandom(1);
  return Array.from({ length: rows }, (_, row) => {
    const group = ['b', ' a', '"c, d"', 'é', `g${row >> 9}`][Math.floor(5 * random())];
    return `${group},${Math.floor(row * random())},${row % 99 ? spell(random()) : ''}`;
  });
}

const tableOf = (rows, end = '\n') => ['group,id,score', ...rows].join(end);

describe('a file that is read in parts', () => {
  it('gives the same rows, lines and faults wherever it is cut', () => {
    change(threads, 'count', 2);
    const cell = fc.constantFrom(
      'a',
      'b',
      '',
      ' a ',
      '1',
      '"x,y"',
      '"x""y"',
      '"x\na,b,c\ny"',
      '"x\r\ny"',
      'é',
    );
    const good = fc.array(cell, { minLength: 3, maxLength: 3 }).map((cells) => cells.join());
    const row = fc.oneof(
      { arbitrary: good, weight: 20 },
      { arbitrary: fc.constantFrom('', ',,', 'a,b', 'a,b,c,d', 'a,"b,c', 'a,b",c'), weight: 1 },
    );
    const lines = fc.array(fc.tuple(row, fc.constantFrom('\n', '\n', '\r\n', '\r')), { size: 'medium' });
    fc.assert(
      fc.property(
        fc.boolean(),
        lines,
        fc.integer({ min: 1, max: 60 }),
        fc.boolean(),
        (hasMark, all, size, skips) => {
          const source = sourceOf(
            `${hasMark ? '\uFEFF' : ''}group,id,score\n${'a,1,2\n'.repeat(30)}${all.flat().join('')}`,
          );
          expect(outcome(inParts(size), source, skips)).toEqual(outcome(scanRows, source, skips));
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });

  const rows = people(6000);
  it.each([
    ['plain rows', 2, tableOf(rows)],
    ['CRLF and a byte order mark', 4, `\uFEFF${tableOf(rows, '\r\n')}\r\n`],
    ['scores of every length', 2, tableOf(people(6000, (score) => score.toFixed(1 + ((1e6 * score) % 22))))],
    ['a quoted value over several parts', 2, tableOf(rows.with(5000, `"${'a,b,c\n'.repeat(900)}",1,0.5`))],
    ['two ragged rows', 3, tableOf(rows.with(4000, 'a,1').with(5000, 'a,1,2,3'))],
    ['an unclosed quote', 2, tableOf(rows.with(5000, 'a,"1,2'))],
  ])('with %s, gives the same on %i threads', (_, count, text) => {
    change(threads, 'count', count);
    const expected = outcome(scanRows, sourceOf(text));
    // A busy machine may be slow to start a thread.
    for (let pauseMs = 100, isShared = false; !isShared; pauseMs *= 3) {
      expect(pauseMs).toBeLessThan(10_000);
      const { own, source } = slowed(sourceOf(text), 1000, pauseMs);
      expect(outcome(inParts(1000), source)).toEqual(expected);
      isShared = own.parts >= 2 && own.parts < 30;
    }
  });

  it('parses scores as it reads, and takes their text back where a late one is no number', () => {
    change(threads, 'count', 1);
    const first = people(20_000);
    const kinds = [
      '0.5e-3',
      '0.',
      '-0.25',
      '0.00000000000000000001',
      '0.1:',
      '0.123456789/',
      '0.1é',
      'none',
    ].map((late) => {
      const source = sourceOf(tableOf([...first, `a,1,${late}`]));
      const read = outcome(inParts(2 ** 16), source);
      expect(read).toEqual(outcome(scanRows, source));
      return read.columns[2].kind;
    });
    expect(kinds).toEqual([...Array(4).fill('numeric'), ...Array(4).fill('categorical')]);
  });

  it('is refused for its rows before a later fault, as on one thread', () => {
    change(LIMITS, 'rows', 5000);
    const source = sourceOf(tableOf(rows.with(5001, 'a,1')));
    for (const count of [1, 2]) {
      change(threads, 'count', count);
      expect(outcome(inParts(1000), source).problem.code).toBe('too-large');
    }
  });

  it('can be cancelled between parts', () => {
    change(threads, 'count', 2);
    const source = sourceOf(tableOf(rows));
    const fractions = [];
    function monitor({ fraction }) {
      fractions.push(fraction);
      if (fraction > 0.5) throw new Error('Cancelled');
    }
    expect(() => inParts(1000)(source, readLayout(source, {}), FIELDS, { monitor })).toThrow('Cancelled');
    expect(fractions.at(-1)).toBeLessThan(0.52);
  });
});
