import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { worded } from '../../src/common/map-messages';
import { MOST_MEMORIES, WorkerClient } from '../../src/runtime/client';
import { ROOT } from '../support/data';
import { coinFlips, csv, FOUR_ROWS } from '../support/jobs';

function clientOf(limits?) {
  const client = new WorkerClient(join(ROOT, 'dist', 'worker.js'), limits);
  onTestFinished(() => client.dispose());
  return client;
}

const inputOf = (file, text) => ({
  table: { file, version: '1', content: vi.fn(() => ({ kind: 'text', text })) },
});
const wide = coinFlips(3000, 40);
const ENDLESS = { pruning: 'paper', work: 1000 };
const TRADE_OFF = { type: 'result', result: { verdict: 'trade-off' } };

describe('the worker', () => {
  it('is sent a version of a file once, and again after it was closed', async () => {
    const [client, input] = [clientOf(), inputOf('a', FOUR_ROWS)];
    expect(await client.run('verify', {}, input)).toMatchObject(TRADE_OFF);
    await client.run('features', {}, input);
    expect(input.table.content).toHaveBeenCalledTimes(1);
    client.close('a');
    expect(await client.run('verify', {}, input)).toMatchObject(TRADE_OFF);
    expect(input.table.content).toHaveBeenCalledTimes(2);
  });

  it('reports progress, stops when cancelled, and runs the next job', async () => {
    const [client, controller] = [clientOf(), new AbortController()];
    const options = { signal: controller.signal, onProgress: () => controller.abort() };
    expect(await client.run('verify', ENDLESS, inputOf('wide', wide), options)).toEqual({
      type: 'cancelled',
    });
    expect(await client.run('verify', {}, inputOf('a', FOUR_ROWS))).toMatchObject(TRADE_OFF);
  });

  it('gives a message when it dies, and runs the next job', async () => {
    const client = clientOf();
    const outcome = await client.run('verify', ENDLESS, inputOf('wide', wide), {
      onProgress: () => client.worker.terminate(),
    });
    expect(outcome).toMatchObject({ type: 'problem', problem: { code: 'worker-died' } });
    expect(await client.run('verify', {}, inputOf('a', FOUR_ROWS))).toMatchObject(TRADE_OFF);
  });

  it('gives a message when it runs out of memory, and runs the next job', async () => {
    const client = clientOf({ maxOldGenerationSizeMb: 32 });
    const names = csv([
      ['name', 'y'],
      ...Array.from({ length: 700_000 }, (_, row) => [`Person ${row}`, row % 2]),
    ]);
    const bytes = {
      file: 'names',
      version: '1',
      content: () => ({ kind: 'bytes', bytes: Buffer.from(names), encoding: 'utf8' }),
    };
    expect(await client.run('verify', {}, { table: bytes })).toMatchObject({
      type: 'problem',
      problem: { code: 'out-of-memory' },
    });
    expect(await client.run('verify', {}, inputOf('a', FOUR_ROWS))).toMatchObject(TRADE_OFF);
  });

  it('names a column with more values than it has room to sort', async () => {
    const names = csv([['name', 'y'], ...Array.from({ length: 250_000 }, (_, row) => [`Id${row}`, row % 2])]);
    const { problem } = await clientOf({ maxOldGenerationSizeMb: 64 }).run('verify', {}, inputOf('a', names));
    expect(worded(problem, 'editor')).toMatchObject({
      message: expect.stringMatching(/^"name" has 250,000/),
      remedy: 'Leave that column out, or use the command line.',
    });
  });

  it('sends problems, notices and findings that the editor can word without flags', async () => {
    const client = clientOf();
    const shown = async (job, input) => worded(await client.run(job, {}, input), 'editor');
    const { problem } = await shown('audit', inputOf('a', 'sex,score\nf,0.2\nm,0.7\n'));
    expect(problem.remedy).toBe('Give the score from which the model predicts 1.');
    const headless = inputOf('b', '1,2,0\n3,4,1\n5,6,0\n');
    const { notices } = (await shown('verify', headless)).result;
    const { findings } = (await shown('lint', headless)).result;
    for (const said of [notices, findings])
      expect(said.find(({ code }) => code === 'no-header').message).toMatch(/no header row, say so\.$/);
    expect(JSON.stringify([problem, notices, findings])).not.toMatch('--');
  });

  it('never keeps more than its share of WebAssembly memories', async () => {
    const client = clientOf();
    const held = [];
    // A score's text stays in the memory that read it.
    const rows = Array.from({ length: 400 }, (_, at) => ['fm'[at % 2], at / 400]);
    const table = csv([['sex', 'score'], ...rows]);
    const settingsText = JSON.stringify({ version: 1, prediction: 'score', threshold: 0.5 });
    for (let file = 0; file < 3 * MOST_MEMORIES; file++) {
      const running = client.run('audit', {}, { ...inputOf(`t${file}`, table), settingsText });
      client.worker?.once('message', ({ memories = 0 }) => held.push(memories));
      expect((await running).type).toBe('result');
    }
    expect(Math.max(...held)).toBeGreaterThan(1);
    expect(Math.max(...held)).toBeLessThanOrEqual(MOST_MEMORIES + 2);
  });

  it('trains more often than a process could hold a solver for each', async () => {
    const client = clientOf();
    const people = Array.from({ length: 200 }, (_, at) => [at % 2, at % 5, Number(at % 5 > 1 + (at % 2))]);
    const input = {
      ...inputOf('a', csv([['group', 'merit', 'label'], ...people])),
      settingsText: JSON.stringify({ version: 1, group: 'group' }),
    };
    const params = { start: 'features', learner: 'linear', runs: [{ method: 'one-step', tolerance: 0.01 }] };
    for (let round = 0; round < 130; round++)
      expect(await client.run('candidates', params, input)).toMatchObject({ result: { chosen: 1 } });
  });

  it.each(['utf16le', 'utf16be'])('reads a closed %s file by its byte order mark', async (encoding) => {
    const bytes = Buffer.from(`\uFEFF${FOUR_ROWS}`, 'utf16le');
    if (encoding === 'utf16be') bytes.swap16();
    const table = { file: 'a', version: '1', content: () => ({ kind: 'bytes', bytes, encoding: 'utf8' }) };
    expect(await clientOf().run('verify', {}, { table })).toMatchObject(TRADE_OFF);
  });

  it.each([
    ['"label":\n"nope"', 0],
    ['"exclude": ["f1",\n "nope"]', 1],
    ['"bins": {\n  "nope": 3}', 2],
  ])('reports the mistyped column of %j in the settings file', async (setting, character) => {
    const client = clientOf();
    const input = { ...inputOf('a', FOUR_ROWS), settingsText: `{"version": 1,\n${setting}}` };
    expect((await client.run('verify', {}, input)).problem.place).toMatchObject({
      file: 'settings',
      line: 3,
    });
    expect((await client.run('lint', {}, input)).result.findings).toMatchObject([
      { code: 'bad-settings', at: { start: { line: 2, character }, end: { character: character + 6 } } },
    ]);
  });

  it('answers bad input with its cause and line', async () => {
    const outcome = await clientOf().run('verify', {}, inputOf('a', 'a,y\n1,0\n2\n'));
    expect(outcome).toMatchObject({ type: 'problem', problem: { code: 'ragged-row', place: { line: 3 } } });
  });
});
