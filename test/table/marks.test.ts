import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { audit } from '../../src';
import { decodeText, encodeLike } from '../../src/table/formats/encodings';
import { workspace } from '../support/cli';
import { csv } from '../support/jobs';

const ROWS = Array.from({ length: 40 }, (_, at) => ({
  id: at,
  côté: ['é', '😀'][at % 2],
  prediction: Number(at % 8 < 2 !== (at % 2 === 1)),
}));
const textOf = (...keys) => csv([keys, ...ROWS.map((row) => keys.map((key) => row[key]))]);
const TABLE = textOf('côté', 'prediction');

describe.each(['utf8', 'utf16le', 'utf16be'])('with the byte order mark of %s', (encoding) => {
  const marked = (text) => iconv.encode(text, encoding, { addBOM: true });
  const expectRead = ({ groups, gap }) =>
    expect([groups.map(({ name }) => name).sort(), gap.estimate]).toEqual([['é', '😀'], 0.5]);

  it('a table is read in each text format, packed, and whatever encoding is named', async () => {
    const lines = ROWS.map((row) => JSON.stringify(row)).join('\n');
    for (const bytes of [marked(TABLE), gzipSync(marked(TABLE)), marked(JSON.stringify(ROWS)), marked(lines)])
      expectRead(await audit(bytes, { group: 'côté' }));
    expectRead(await audit(marked(TABLE), { group: 'côté', encoding: 'windows1252' }));
  });

  it('the parts of a folder are read', async () => {
    const { path } = workspace({ 'a.csv': marked(TABLE), 'b.csv': TABLE });
    expectRead(await audit(path('.'), { group: 'côté' }));
  });

  it('settings, a joined file and a baseline are read', async () => {
    const { path } = workspace({
      't.csv': textOf('id', 'prediction'),
      'g.csv': marked(textOf('id', 'côté')),
      't.fairness.json': marked('{ "version": 2, "group": "côté", "join": "g.csv", "on": "id" }'),
    });
    const first = await audit(path('t.csv'));
    expectRead(first);
    writeFileSync(path('base.json'), marked(JSON.stringify(first)));
    expect((await audit(path('t.csv'), { baseline: path('base.json') })).change.isUnchanged).toBe(true);
  });

  it('a changed settings file keeps its encoding', () => {
    const old = marked('// é😀');
    expect(encodeLike(old, `${decodeText(old, 'x')}!`)).toEqual(marked('// é😀!'));
  });
});

it.each(['windows1252', 'utf16le'])(
  'refuses settings and a baseline in %s with no mark',
  async (encoding) => {
    const bytes = iconv.encode('{ "version": 2, "missing": ["né"] }', encoding);
    const { path } = workspace({ 't.csv': TABLE, 't.fairness.json': bytes });
    await expect(audit(path('t.csv'))).rejects.toMatchObject({ code: 'not-text' });
    const options = { settings: false, group: 'côté', baseline: path('t.fairness.json') };
    await expect(audit(path('t.csv'), options)).rejects.toMatchObject({ code: 'not-text' });
  },
);
