import fc from 'fast-check';
import { expect, it } from 'vitest';
import { audit } from '../../src';
import { jsonItems } from '../../src/table/formats/json/split';
import { workspace } from '../support/cli';
import { readPath } from '../support/formats';
import { runs } from '../support/fuzz';

function inChunks(text, length) {
  const bytes = Buffer.from(text);
  return {
    size: bytes.length,
    *chunks() {
      for (let at = 0; at < bytes.length; at += length) yield bytes.subarray(at, at + length);
    },
  };
}

it('finds each item of an array and its line, in chunks of any size', () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'"\\,[]{}/*\né😀') });
  const item = fc.oneof(fc.jsonValue(), fc.dictionary(awkward, awkward));
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\r\n');
  fc.assert(
    fc.property(fc.array(fc.tuple(gap, item, fc.nat(1)), { minLength: 1 }), fc.nat(30), (items, extra) => {
      let text = '';
      const expected = items.map(([before, value, indent], at) => {
        text += (at === 0 ? '[' : ',') + before;
        const piece = { text: before + JSON.stringify(value, null, indent), line: text.split('\n').length };
        text += piece.text.trimStart();
        return piece;
      });
      expect([...jsonItems(inChunks(`${text}]\n`, 1 + extra))]).toEqual(expected);
    }),
    runs(200),
  );
});

it('reads an array with NaN and long ids', async () => {
  const { path } = workspace({ 'a.json': '[{"id": 9007199254740993, "x": NaN}, {"id": -1, "x": 2}]' });
  expect(await readPath(path('a.json'))).toEqual([
    ['id', 'x'],
    ['9007199254740993', ''],
    ['-1', '2'],
  ]);
});

it.each(['{"sex": }', '{"sex": "f\nm"}', '{"sex": http://f}'])(
  'places the bad record %j in an array, and can pass it',
  async (bad) => {
    const good = '{"sex":"f","prediction":1},\n{"sex":"m","prediction":0}';
    const { path } = workspace({ 'a.json': `[${good},\n${bad},\n${good}]` });
    await expect(audit(path('a.json'))).rejects.toMatchObject({ code: 'bad-json', place: { line: 3 } });
    expect((await audit(path('a.json'), { skipBadRows: true })).rows).toBe(4);
  },
);
