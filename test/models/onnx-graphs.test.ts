import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { toProblem } from '../../src/common/errors';
import { looksLikeOnnx } from '../../src/models/imported/onnx/sniff';
import { WorkerClient } from '../../src/runtime/client';
import { readOnnx } from '../../src/runtime/onnx';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { runs } from '../support/fuzz';
import { mutated, mutations } from '../support/mutations';
import {
  alsoUsing,
  DOUBLE,
  endless,
  FLOAT,
  floats,
  graph,
  int,
  INT64,
  integers,
  linear,
  message,
  model,
  node,
  port,
  STRING,
  subgraph,
  tensor,
} from '../support/onnx-graphs';
import { modelFile } from '../support/tree-models';

const COLUMNS = [
  [1, 0, 3, -1, 2],
  [0, 1, 1, -1, 0.75],
];
const Z = [1, -2, 1, 1, 0.5];
const TABLE = `a,b\n${Z.map((_, row) => `${COLUMNS[0][row]},${COLUMNS[1][row]}\n`).join('')}`;
const sigmoid = (z) => 1 / (1 + Math.exp(-z));
const closeTo = (numbers) => numbers.map((number) => expect.closeTo(number, 6));
const SIGMOID = [node('Sigmoid', 'z', 'y')];
const read = (bytes) => readOnnx(bytes, 'model.onnx');

async function scored(bytes, columns = COLUMNS, fills = undefined) {
  const found = await read(bytes);
  const scorer = await found.scorerOf(columns.map((values) => ({ values: Float64Array.from(values) })));
  return { ...found, scores: [...(await scorer(Uint32Array.from(columns[0].keys()), fills))] };
}

const expectRefusal = (work, code, words) =>
  expect(work).rejects.toMatchObject({ code, message: expect.stringMatching(words) });

/** Three logits: each column, and 0. */
const logits = (nodes, parts) =>
  model({
    nodes: [node('MatMul', ['input', 'w'], 'z'), ...nodes],
    weights: [floats('w', [2, 3], [1, 0, 0, 0, 1, 0]), floats('favour', [3], [1, 1, 3])],
    outputs: port('y', [null, 3]),
    ...parts,
  });

describe('an ONNX graph', () => {
  it('gives chances through a sigmoid, and an amount without one', async () => {
    expect(await scored(linear(SIGMOID))).toMatchObject({
      inputs: [{ takes: 'number' }, { takes: 'number' }],
      output: { kind: 'chances', classes: 2 },
      scores: closeTo(Z.map(sigmoid)),
    });
    expect(await scored(linear([node('Identity', 'z', 'y')]))).toMatchObject({
      output: { kind: 'amount' },
      scores: Z,
    });
  });

  it('gives each class’s chance through a softmax', async () => {
    const own = Z.flatMap((_, row) => {
      const odds = [Math.exp(COLUMNS[0][row]), Math.exp(COLUMNS[1][row]), 1];
      return odds.map((each) => each / (odds[0] + odds[1] + 1));
    });
    expect(await scored(logits([node('Softmax', 'z', 'y')]))).toMatchObject({
      output: { kind: 'chances', classes: 3 },
      scores: closeTo(own),
    });
  });

  it.each([1, 3, 16])('may take exactly %i rows at a time', async (rows) => {
    const { scores } = await scored(linear(SIGMOID, { inputs: port('input', [rows, 2]) }));
    expect(scores).toEqual(closeTo(Z.map(sigmoid)));
  });

  it('scores more rows than one run takes, with a constant in place of an input', async () => {
    const first = Array.from({ length: 2500 }, (_, row) => row);
    const { scores } = await scored(linear([node('Identity', 'z', 'y')]), [first, first], new Map([[1, 4]]));
    expect(scores).toEqual(first.map((value) => value - 8));
  });

  it('scores two models in turn', async () => {
    const both = await Promise.all([scored(linear(SIGMOID)), scored(linear([node('Neg', 'z', 'y')]))]);
    expect(both.map(({ scores }) => scores)).toEqual([closeTo(Z.map(sigmoid)), Z.map((z) => -z)]);
  });

  it('still scores once its idle thread has ended', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const scorer = await (await read(linear(SIGMOID))).scorerOf(COLUMNS.map((values) => ({ values })));
    expect(vi.getTimerCount()).toBe(1);
    vi.runAllTimers();
    expect([...(await scorer(Uint32Array.of(1)))]).toEqual(closeTo([sigmoid(-2)]));
  });

  it('gives no score for a number that it would only seem to take', async () => {
    const hiding = linear(
      [node('Greater', ['z', 'zero'], 'over'), node('Cast', 'over', 'y', int('to', FLOAT))],
      {
        weights: [floats('zero', [], [0])],
      },
    );
    const { inputs, scores } = await scored(hiding, [
      [1, NaN, Infinity, 1e39],
      [0, 0, 0, 0],
    ]);
    expect(inputs[0].refusesMissing).toBe(true);
    expect(scores).toEqual([1, NaN, NaN, NaN]);
  });

  it('takes a missing value that it replaces itself, and doubles in a plain list', async () => {
    const nodes = [
      node('IsNaN', 'a', 'gap'),
      node('Cast', 'a', 'single', int('to', FLOAT)),
      node('Where', ['gap', 'seven', 'single'], 'y'),
    ];
    const inputs = [port('a', [null], DOUBLE), port('b', [null], INT64)];
    expect(
      await scored(model({ nodes, inputs, weights: floats('seven', [], [7]) }), [
        [NaN, 2],
        [NaN, 0.5],
      ]),
    ).toMatchObject({
      inputs: [
        { name: 'a', refusesMissing: false },
        { name: 'b', isRead: false },
      ],
      scores: [7, 2],
    });
  });

  it.each([
    ['logits', logits([node('Identity', 'z', 'y')]), /3 scores for a row that are not the chances/],
    ['a sigmoid for each class', logits([node('Sigmoid', 'z', 'y')]), /not the chances/],
    [
      'a class that is not the likeliest',
      logits(
        [
          node('Softmax', 'z', 'y'),
          node('Mul', ['y', 'favour'], 'weighed'),
          node('ArgMax', 'weighed', 'class', int('axis', 1)),
        ],
        {
          outputs: [port('y', [null, 3]), port('class', [null, 1], INT64)],
        },
      ),
      /by another rule/,
    ],
    [
      'a class alone',
      logits([node('ArgMax', 'z', 'y', int('axis', 1))], { outputs: port('y', [null, 1], INT64) }),
      /gives no score/,
    ],
    [
      'two scores',
      linear(SIGMOID, { outputs: [port('y', [null, 1]), port('z', [null, 1])] }),
      /several scores: "y" and "z"/,
    ],
    ['one score for all rows', linear([node('ReduceMax', 'z', 'y')]), /a score for each row/],
    [
      'a score that depends on other rows',
      linear([node('Softmax', 'z', 'y', int('axis', 0))]),
      /beside other rows/,
    ],
    ['random numbers', linear([node('RandomUniformLike', 'z', 'y')]), /"RandomUniformLike"/],
    ['pictures', linear(SIGMOID, { inputs: port('input', [null, 3, 8, 8]) }), /"input" in another form/],
    [
      'an open width',
      linear(SIGMOID, { inputs: port('input', [null, null], STRING) }),
      /"input" in another form/,
    ],
    ['an operator of its own', linear([node('Secret', 'z', 'y')]), /uses "Secret"/],
    ['a later standard', linear(SIGMOID, { version: 99 }), /a later version of ONNX/],
  ])('is refused by name for %s', (_, bytes, words) =>
    expectRefusal(scored(bytes), 'unsupported-model', words),
  );
});

describe('an ONNX file that is damaged or asks too much', () => {
  const outside = message({
    1: 1,
    2: FLOAT,
    8: 'far',
    13: message({ 1: 'location', 2: 'weights.bin' }),
    14: 1,
  });
  const holder = node('Constant', [], 'far', tensor('value', outside));
  const branch = (parts) => node('If', 'c', 'unused', subgraph('then_branch', graph(parts)));

  it.each([
    ['its weights', linear(SIGMOID, { weights: [outside] })],
    ['sparse weights', linear(SIGMOID, { sparse: message({ 1: outside }) })],
    ['an attribute', linear([...SIGMOID, holder])],
    ['a graph within a graph', linear([...SIGMOID, branch({ nodes: branch({ weights: outside }) })])],
    ['a function', linear(SIGMOID, { functions: message({ 1: 'f', 7: holder }) })],
    [
      'a function’s default',
      linear(SIGMOID, { functions: message({ 1: 'f', 11: tensor('value', outside) }) }),
    ],
  ])('is refused for another file named in %s', (_, bytes) =>
    expectRefusal(read(bytes), 'unsupported-model', /in another file/),
  );

  it('is refused for a Loop, however deep', () =>
    expectRefusal(
      read(linear([...SIGMOID, branch({ nodes: node('Loop', [], []) })])),
      'unsupported-model',
      /Loop/,
    ));

  const nested = (depth) => (depth === 0 ? [] : branch({ nodes: nested(depth - 1) }));
  const range = ['from', 'to', 'step'].map((name, at) => floats(name, [], [[0, 9e8, 1][at]]));
  const huge = alsoUsing(
    [node('ConstantOfShape', 'shape', 'big')],
    [integers('shape', [2], [30_000, 30_000])],
  );

  it.each([
    ['a huge constant', huge, /2 GB of memory/],
    [
      'a constant past any address',
      alsoUsing([node('ConstantOfShape', 'shape', 'big')], [integers('shape', [2], [2 ** 30, 2 ** 30])]),
      /2 GB of memory/,
    ],
    ['a huge range', alsoUsing([node('Range', ['from', 'to', 'step'], 'big')], range), /2 GB of memory/],
    ['a billion columns', linear(SIGMOID, { inputs: port('input', [null, 1e9]) }), /10,000 columns/],
    ['a billion rows at a time', linear(SIGMOID, { inputs: port('input', [1e9, 2]) }), /values at a time/],
    [
      'a tree of 250,000 nodes',
      linear([
        node('TreeEnsembleRegressor', 'z', 'y', message({ 1: 'nodes_treeids', 8: new Uint8Array(250_000) })),
      ]),
      /trees so large/,
    ],
    [
      'many categories for many columns',
      model({
        nodes: node('LabelEncoder', 'input', 'y', message({ 1: 'keys_int64s', 8: new Uint8Array(400_000) })),
        inputs: port('input', [null, 10_000], INT64),
      }),
      /too long a list/,
    ],
    [
      'a thousand scores for a row',
      linear([node('Tile', ['z', 'times'], 'y')], { weights: [integers('times', [2], [1, 1000])] }),
      /256 scores/,
    ],
    ['deep nesting', linear([...SIGMOID, nested(50)]), /within graphs/],
    ['its size', new Uint8Array(100e6 + 1), /100 MB/],
  ])('is past a limit for %s', (_, bytes, words) => expectRefusal(read(bytes), 'too-large', words));

  it('is stopped when it runs on, and the next model is scored', async () => {
    await expectRefusal(readOnnx(endless(), 'model.onnx', 0.25), 'too-large', /more than 0.25 s/);
    expect((await scored(linear(SIGMOID))).scores).toEqual(closeTo(Z.map(sigmoid)));
  });

  it.each([
    ['cut short', linear(SIGMOID).subarray(0, 40)],
    ['a cycle', linear([node('Add', ['z', 'back'], 'y'), node('Neg', 'y', 'back')])],
    ['a value that nothing makes', linear([node('Add', ['z', 'absent'], 'y')])],
    ['a second graph', Buffer.concat([linear(SIGMOID), message({ 7: graph({}) })])],
  ])('is called damaged: %s', (_, bytes) =>
    expectRefusal(read(bytes), 'bad-model', /^model.onnx is damaged/),
  );

  it.each(['forest', 'typed', 'neighbours'])(
    'ends in a model or a refusal, whatever is changed in %s',
    async (name) => {
      const whole = readFileSync(modelFile(`onnx-${name}.onnx`));
      expect(looksLikeOnnx(whole)).toBe(true);
      const property = fc.asyncProperty(mutations, async (changes) => {
        const ending = await read(mutated(whole, changes)).then(
          ({ library }) => library,
          (error) => (toProblem(error).code === 'internal' ? error.stack : error.code),
        );
        expect(['ONNX', 'bad-model', 'unsupported-model', 'too-large']).toContain(ending);
      });
      await fc.assert(property, { ...runs(60), endOnFailure: true });
    },
  );

  it('gets one message on the command line, with nothing of the runtime’s own', () => {
    const { cli } = workspace({ 'people.csv': TABLE, 'huge.onnx': huge });
    expect(
      cli('predict', 'people.csv', '--model', 'huge.onnx', '--inputs', 'a,b', '--out', 'out.csv'),
    ).toEqual({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/^.*huge.onnx asks for more than 2 GB.*\n(Score the table.*\n)?$/),
    });
  });

  it('can be cancelled in the editor’s worker, which then scores another', async () => {
    const { path } = workspace({ 'endless.onnx': endless() });
    const client = new WorkerClient(join(ROOT, 'dist', 'worker.js'));
    onTestFinished(() => client.dispose());
    const content = () => ({ kind: 'text', text: readFileSync(modelFile('onnx.csv'), 'utf8') });
    const audit = (file, options) =>
      client.run(
        'audit',
        {},
        {
          table: { file: pathToFileURL(path('people.csv')).href, version: '1', content },
          settingsText: JSON.stringify({ version: 1, model: file, label: 'repaid' }),
        },
        options,
      );
    expect(await audit(path('endless.onnx'), { signal: AbortSignal.timeout(500) })).toEqual({
      type: 'cancelled',
    });
    expect(await audit(modelFile('onnx-forest.onnx'))).toMatchObject({ type: 'result' });
  });
});
