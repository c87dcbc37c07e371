import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { describeMinimize } from '../../src/analyses/minimize/describe';
import { splitPeople, wholePart } from '../../src/cohort/people/parts';
import { seededRandom } from '../../src/common/random';
import { plainText } from '../../src/render/rich-text';
import { workspace } from '../support/cli';
import { dataFile, hasData } from '../support/data';
import { codesOf, csv, frameOf, recordsOf, run } from '../support/jobs';

const minimized = (content, settings = {}) => run('minimize', content, settings);
const columnOf = ({ recommendation }, name) => recommendation.columns.find((column) => column.name === name);
const heldOut = (seed) => splitPeople(wholePart(2000), 0.25, seededRandom(seed))[1].rows;

/** The label follows `job` and whether `pay` reaches 400; `job` gives `sex` away; `noise` tells nothing. */
function planted(rows = 2000) {
  const random = seededRandom(7);
  const people = Array.from({ length: rows }, (_, row) => {
    const sex = random() < 0.5 ? 'f' : 'm';
    const job = (sex === 'f') === random() < 0.9 ? 'nurse' : 'smith';
    const pay = row % 1000;
    return [sex, job, pay, Math.floor(random() * 3), job === 'nurse' && pay >= 400 ? 'yes' : 'no'];
  });
  return [['sex', 'job', 'pay', 'noise', 'y'], ...people];
}

describe('the search', () => {
  it('gives the figures of the held-out people, whose labels move neither the order nor a cut', async () => {
    const rows = planted();
    const before = await minimized(csv(rows));
    for (const row of heldOut(before.seed).slice(0, 50))
      rows[row + 1][4] = rows[row + 1][4] === 'no' ? 'yes' : 'no';
    const after = await minimized(csv(rows));
    const advice = ({ recommendation }) => recommendation.columns.map(({ action, cuts }) => [action, cuts]);
    expect(advice(after)).toEqual(advice(before));
    expect(after.recommendation.accuracy).toBeCloseTo(before.recommendation.accuracy - 0.1, 9);
  });

  it('finds the three columns that matter among 166', async () => {
    const random = seededRandom(3);
    const rows = Array.from({ length: 400 }, () => {
      const bits = Array.from({ length: 166 }, () => Number(random() < 0.5));
      return [...bits, Number(bits[5] + bits[80] + bits[160] >= 2)];
    });
    const result = await minimized(
      csv([[...Array.from({ length: 166 }, (_, at) => `c${at}`), 'y'], ...rows]),
    );
    expect(result.recommendation).toMatchObject({ features: ['c5', 'c80', 'c160'], accuracy: 1 });
  });

  it('drops nothing, and says so, when there is no time', async () => {
    const result = await minimized(csv(planted()), { budget: 1e-9, keep: ['job'] });
    expect(result).toMatchObject({ ranOut: true, stoppedBy: 'time' });
    expect(result.recommendation.features).toEqual(['job', 'pay', 'noise']);
    expect(codesOf(result)).toContain('out-of-time');
  });
});

describe('the recommendation', async () => {
  const result = await minimized(csv(planted()));
  const [edge] = columnOf(result, 'pay').cuts.edges;

  it('drops a useless column, and cuts a number where the label turns', () => {
    expect(result.recommendation.columns).toMatchObject([
      { name: 'sex', action: 'drop' },
      { name: 'job', action: 'keep' },
      { name: 'pay', action: 'coarsen', bins: [`<${edge}`, `>=${edge}`] },
      { name: 'noise', action: 'drop' },
    ]);
    // The cut is a quantile of the training rows, so it is near the turn and need not be on it.
    expect(Math.abs(edge - 400)).toBeLessThan(5);
    const rows = planted();
    const wrong = [...heldOut(result.seed)].filter((row) => {
      const [, job, pay, , y] = rows[row + 1];
      return (job === 'nurse' && pay >= edge) !== (y === 'yes');
    });
    expect(result.recommendation).toMatchObject({ accuracy: 1 - wrong.length / 500, unique: 0 });
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  it('counts the smallest cell over everyone', () => {
    const size = (job) => planted().filter((row) => row[1] === job && Number(row[2]) < edge).length;
    expect(result.recommendation.smallestCell).toBe(Math.min(size('nurse'), size('smith')));
  });

  it('flags a kept column that stands in for a protected one', () => {
    expect(result.recommendation.proxies).toMatchObject([{ column: 'job', of: 'sex' }]);
  });

  it('keeps what must be kept, and takes a stand-in for a costly column', async () => {
    const { recommendation } = await minimized(csv(planted()), {
      features: ['sex', 'job', 'pay', 'noise'],
      keep: ['noise'],
      costs: { job: 9 },
      maxLoss: 0.1,
    });
    expect(recommendation).toMatchObject({ features: ['sex', 'pay', 'noise'], protectedKept: ['sex'] });
  });

  it('shows the group on which a loss falls', async () => {
    const lossy = await minimized(csv(planted()), { maxLoss: 0.5, metric: 'accuracy' });
    const loss = (name) => lossy.recommendation.groups.find(({ group }) => group === name)!.loss;
    expect(columnOf(lossy, 'job').action).toBe('drop');
    expect(loss('f')).toBeGreaterThan(0.4);
    expect(loss('m')).toBeLessThan(0.15);
  });

  it('passes over a guessed group column that cannot be read, but not a named one', async () => {
    const text = csv(planted(600).map((row, at) => (at === 0 ? row : row.with(0, 'f'))));
    expect(codesOf(await minimized(text))).toContain('groups-unread');
    await expect(minimized(text, { group: 'sex' })).rejects.toThrow('nothing to compare');
  });

  it('says when the held-out rows are few, and when nothing beats asking nothing', async () => {
    const text = csv([
      ['a', 'y'],
      ...Array.from({ length: 100 }, (_, row) => [row % 2, row % 25 ? 'no' : 'yes']),
    ]);
    expect(codesOf(await minimized(text))).toEqual(expect.arrayContaining(['few-held-out', 'nothing-helps']));
    expect(codesOf(result)).not.toContain('few-held-out');
    expect(codesOf(result)).not.toContain('nothing-helps');
    await expect(minimized('a,y\n0,no\n1,yes\n')).rejects.toThrow('too few');
  });

  it('is described by a plain sentence, then a plot that rings it', () => {
    const [first, figures, second] = describeMinimize(result);
    expect(first.kind === 'paragraph' && plainText(first.text)).toBe(
      'You could stop collecting 1 of the 3 columns and lose at most 1 point of accuracy and 0.01 of AUC. Keep job and pay.',
    );
    expect(figures.kind === 'paragraph' && plainText(figures.text)).toMatch(
      /^Ranges will do for pay.* the accuracy for "y" is then 100.0%, against 100.0% with every column/,
    );
    expect(second).toMatchObject({
      chart: { points: expect.arrayContaining([expect.objectContaining({ x: 2, y: 1, isChosen: true })]) },
    });
  });
});

describe('a label of over 30 values', () => {
  const table = (labelOf) =>
    csv([
      ['size', 'noise', 'price'],
      ...Array.from({ length: 600 }, (_, row) => [Math.floor((row % 50) / 10), row % 7, labelOf(row % 50)]),
    ]);

  it('is refused, and minimized once it is in the bins that the refusal offers', async () => {
    const { cli, json, path } = workspace({ 't.csv': table(Number) });
    const { status, stderr } = cli('minimize', 't.csv', '--label', 'price');
    expect(status).toBe(2);
    expect(stderr).toMatch(/"price" has 50 values.* bins \(--bins COLUMN=5\)/);
    expect(cli('minimize', 't.csv', '--label', 'price', '--bins', 'price=40').stderr).toContain('fewer bins');
    const { recommendation } = json(
      'minimize',
      't.csv',
      '--label',
      'price',
      '--bins',
      'price=5',
      '--keep',
      'size',
      '--out',
      'small.csv',
    );
    expect(recommendation).toMatchObject({ features: ['size'], accuracy: 1 });
    expect(readFileSync(path('small.csv'), 'utf8')).toMatch(/^size,price\n0,0\n0,1\n/);
    expect(json('minimize', 'small.csv').recommendation.accuracy).toBe(1);
  });

  it('is among the columns that a panel can bin', async () => {
    const { columns } = await run('overview', table(Number));
    expect(columns.at(-1)).toMatchObject({ name: 'price', hasManyNumbers: true });
  });

  it('is not sent to bins if it holds words', () =>
    expect(
      minimized(
        table((kind) => `kind ${kind}`),
        { label: 'price' },
      ),
    ).rejects.toMatchObject({
      code: 'too-many-labels',
      remedy: expect.stringContaining('merge its values'),
    }));
});

describe('the minimized file', () => {
  const folder = mkdtempSync(join(tmpdir(), 'minimize-'));
  afterAll(() => rmSync(folder, { recursive: true }));

  it('has every row, with only the kept columns, bin names, the label, the counts and the groups', async () => {
    const rows = [...planted(), ['f', 'nurse', '', 0, '']].map((row, at) => [...row, at === 0 ? 'n' : 1]);
    const settings = { label: 'y', count: 'n' };
    const { columns } = (await minimized(csv(rows), settings)).recommendation;
    const out = join(folder, 'small.csv');
    await run('writeMinimized', csv(rows), settings, { columns, out });
    const [edge] = columns[2].cuts.edges;
    const bin = (pay) => (pay === '' ? '' : pay < edge ? `<${edge}` : `>=${edge}`);
    expect(await recordsOf(frameOf({ path: out }))).toEqual([
      ['sex', 'job', 'pay', 'y', 'n'],
      ...rows.slice(1).map(([sex, job, pay, , y]) => [sex, job, bin(pay), y, '1']),
    ]);

    const written = readFileSync(out, 'utf8');
    await expect(run('writeMinimized', csv(rows), settings, { columns: [], out })).rejects.toThrow(
      'never overwrites',
    );
    expect(readFileSync(out, 'utf8')).toBe(written);
  });

  it('is refused rather than give exact numbers for a column without bins', async () => {
    const params = { columns: [{ name: 'pay', action: 'coarsen' as const }], out: join(folder, 'no.csv') };
    await expect(run('writeMinimized', csv(planted(500)), {}, params)).rejects.toThrow('cannot be coarsened');
  });
});

describe.skipIf(!hasData)('minimizing Adult', () => {
  it('finds four columns with a held-out accuracy of at least 0.84', async () => {
    const { frontier } = await minimized({ path: dataFile('fairness', 'adult.csv') });
    expect(frontier.find(({ features }) => features.length === 4)?.accuracy).toBeGreaterThanOrEqual(0.84);
  });
});
