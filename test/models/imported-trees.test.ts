import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { UserError } from '../../src/common/errors';
import { runs } from '../support/fuzz';
import { mutated, mutations } from '../support/mutations';
import { fixtureColumns, modelText, readTrees, scoreRows } from '../support/tree-models';

const TABLE = fixtureColumns('trees-table.csv');
const SCORES = fixtureColumns('trees-scores.csv');
const FIXTURES = [...new Set(Object.keys(SCORES).map((heading) => heading.split(' ')[0]))];
const UNNAMED = ['age', 'income', 'debt', 'plan'];

function rowsFor({ inputs, untiedCategories = [] }) {
  const columns = inputs.map(({ name, categories }, at) => {
    const cells = TABLE[name ?? UNNAMED[at]];
    const list = categories ?? untiedCategories.find((own) => own.includes(cells[0]));
    return cells.map((cell) => (cell === '' ? NaN : list ? list.indexOf(cell) : Number(cell)));
  });
  return TABLE.age.map((_, row) => columns.map((column) => column[row]));
}

function librarysScores(name) {
  const columns = Object.entries(SCORES).filter(([heading]) => heading.split(' ')[0] === name);
  return TABLE.age.flatMap((_, row) => columns.map(([, cells]) => Number(cells[row])));
}

describe('a model that LightGBM or XGBoost saved', () => {
  it.each(FIXTURES)('%s scores within 1e-5 of the library’s own predictions', async (name) => {
    const model = readTrees(name);
    const [ours, theirs] = [await scoreRows(model, rowsFor(model)), librarysScores(name)];
    expect(ours).toHaveLength(theirs.length);
    expect(Math.max(...ours.map((score, at) => Math.abs(score - theirs[at])))).toBeLessThan(1e-5);
  });

  it.each(['lightgbm-kinds.txt', 'xgboost-kinds.json'])(
    '%s reads alike with Windows line ends',
    async (name) => {
      const [model, other] = [
        readTrees(name),
        readTrees(name, `${modelText(name)}\n`.replaceAll('\n', '\r\n')),
      ];
      expect({ ...other, scorerOf: 0 }).toEqual({ ...model, scorerOf: 0 });
      expect(await scoreRows(other, rowsFor(model))).toEqual(await scoreRows(model, rowsFor(model)));
    },
  );

  it.each(['lightgbm-zeros.txt', 'xgboost-binary.json'])(
    '%s scores a fill as if every row held it',
    async (name) => {
      const model = readTrees(name);
      const rows = rowsFor(model);
      for (const fills of [{ 1: NaN }, { 2: 0 }, { 3: NaN }, { 3: 99 }, { 0: 33.5, 3: 2, 4: 0 }]) {
        const map = new Map(Object.entries(fills).map(([input, fill]) => [Number(input), fill]));
        const changed = rows.map((row) => Object.assign([...row], fills));
        expect(await scoreRows(model, rows, map)).toEqual(await scoreRows(model, changed));
      }
    },
  );

  it.each(['lightgbm-classes.txt', 'xgboost-classes.json'])(
    '%s names its inputs and their categories',
    (name) => {
      const { inputs, output } = readTrees(name);
      expect(output).toEqual({ kind: 'chances', classes: 3 });
      expect(inputs[0]).toEqual({
        name: 'age',
        takes: 'number',
        cuts: expect.any(Set),
        hasManyValues: true,
        isRead: true,
      });
      expect(inputs[4]).toMatchObject({ name: 'sex', isCoded: true, categories: ['female', 'male'] });
      expect(inputs[6]).toMatchObject({ name: 'branch', categories: ['main'], isRead: false });
    },
  );
});

/** One tree, whose fork gives 1 on the left and 2 on the right. */
function light({ objective = 'regression', infos = '[0:9]', pandas = 'null', ...fields } = {}) {
  const tree = {
    num_leaves: 2,
    num_cat: 0,
    split_feature: 0,
    threshold: 1.5,
    decision_type: 2,
    left_child: -1,
    right_child: -2,
    leaf_value: '1 2',
    ...fields,
  };
  const names = infos.split(' ').map((_, at) => `Column_${at}`);
  return readTrees(
    'model.txt',
    [
      `tree\nnum_class=1\nmax_feature_idx=${names.length - 1}\nobjective=${objective}`,
      `feature_names=${names.join(' ')}\nfeature_infos=${infos}\n\nTree=0`,
      ...Object.entries(tree).map((field) => field.join('=')),
      `\nend of trees\n\npandas_categorical:${pandas}\n`,
    ].join('\n'),
  );
}

/** The same tree. `booster` adds to the forest, and `learner` to what holds it. */
function extreme(tree = {}, { booster = {}, param = {}, version = [3, 4, 0], ...learner } = {}) {
  const own = {
    left_children: [1, -1, -1],
    right_children: [2, -1, -1],
    split_indices: [0, 0, 0],
    split_conditions: [0.1, 1, 2],
    default_left: [0, 0, 0],
    ...tree,
  };
  const model = { trees: [own], tree_info: [0], gbtree_model_param: { num_trees: '1' }, ...booster };
  const text = JSON.stringify({
    learner: {
      learner_model_param: { base_score: '0', num_class: '0', num_feature: '1', ...param },
      objective: { name: 'reg:squarederror' },
      gradient_booster: { name: 'gbtree', model },
      ...learner,
    },
    version,
  });
  return readTrees('model.json', text.replaceAll('"NaN"', 'NaN'));
}

const scoresOf = (model, values) =>
  scoreRows(
    model,
    values.map((value) => [value]),
  );

describe('LightGBM', () => {
  const VALUES = [-Infinity, -1, -1e-36, 0, 1.5, 1.5000000000000002, Infinity, NaN];

  it.each([
    ['reads a missing value as 0 where training had none', { decision_type: 0 }, [1, 1, 1, 1, 1, 2, 2, 1]],
    ['does so whatever the default side', { threshold: -1e-40 }, [1, 1, 2, 2, 2, 2, 2, 2]],
    ['sends a missing value to the default side', { decision_type: 8 }, [1, 1, 1, 1, 1, 2, 2, 2]],
    ['sends 0 there too where it is missing', { decision_type: 4 }, [1, 1, 2, 2, 1, 2, 2, 2]],
    ['parts the missing from all numbers', { decision_type: 8, threshold: 'inf' }, [1, 1, 1, 1, 1, 1, 1, 2]],
    ['scores a tree of one leaf', { num_leaves: 1, leaf_value: 7 }, VALUES.map(() => 7)],
  ])('%s', async (_, fields, expected) => {
    expect(await scoresOf(light(fields), VALUES)).toEqual(expected);
  });

  it('sends negative, unseen and missing categories right', async () => {
    const fork = { num_cat: 1, decision_type: 9, threshold: 0, cat_boundaries: '0 2' };
    const model = light({ ...fork, cat_threshold: `${2 ** 31 + 1} 2` });
    expect(await scoresOf(model, [0, -0.5, 31, 33.9])).toEqual([1, 1, 1, 1]);
    expect(await scoresOf(model, [1, 32, -1, 64, NaN])).toEqual([2, 2, 2, 2, 2]);
  });

  it.each([
    ['regression sqrt', 4],
    ['tweedie', Math.exp(2)],
    ['cross_entropy', 0.880797],
    ['cross_entropy_lambda', 2.126928],
    ['lambdarank', 2],
  ])('follows the link of %s', async (objective, expected) => {
    expect((await scoresOf(light({ objective }), [5]))[0]).toBeCloseTo(expected, 6);
  });

  it('keeps categories of every kind as a table would spell them', () => {
    const pandas =
      '[[true, false], [1.0, 2.5], [-9007199254740993, 9007199254740993], ["NaN", "\\u00e9\\""]]';
    expect(light({ infos: '0:1 0:1 0:1 0:1', pandas }).inputs.map(({ categories }) => categories)).toEqual([
      ['True', 'False'],
      ['1', '2.5'],
      ['-9007199254740993', '9007199254740993'],
      ['NaN', 'é"'],
    ]);
  });

  it.each([
    ['an ordered category', '[0:2] -1:0:1', '[["a", "b", "c"], ["d", "e"]]'],
    ['one beside a column of codes', '[0:2] -1:0:1', '[["a", "b", "c"]]'],
    ['codes that no list reaches', '[1:5] -1:10:20', '[["a", "b", "c"]]'],
  ])('does not guess whose lists are whose with %s', (_, infos, pandas) => {
    const { inputs, untiedCategories } = light({ infos, pandas });
    expect(untiedCategories).toEqual(JSON.parse(pandas));
    expect(inputs.map(({ categories }) => categories)).toEqual([undefined, undefined]);
  });
});

describe('XGBoost', () => {
  const AMONG = {
    split_type: [1, 0, 0],
    split_conditions: ['NaN', 1, 2],
    categories: [0, 3],
    categories_nodes: [0],
    categories_segments: [0],
    categories_sizes: [2],
  };
  const wrapper = (json) => ({ attributes: { scikit_learn: json } });

  it('compares in 32 bits', async () => {
    expect(await scoresOf(extreme(), [0.09999999, 0.0999999999, 0.1, NaN])).toEqual([1, 2, 2, 2]);
  });

  it('sends only the listed categories right, and a missing one to the default side', async () => {
    const values = [0, 3.5, 1, -0.5, 99, NaN];
    expect(await scoresOf(extreme(AMONG), values)).toEqual([2, 2, 1, 1, 1, 2]);
    expect(await scoresOf(extreme({ ...AMONG, default_left: [true, false, false] }), values)).toEqual([
      2, 2, 1, 1, 1, 1,
    ]);
  });

  it('takes the number that an older file says is missing, also where it is a listed category', async () => {
    const model = (tree) => extreme(tree, wrapper('{"missing": 0}'));
    expect(await scoresOf(model({}), [0, -1])).toEqual([2, 1]);
    expect(await scoresOf(model({ ...AMONG, default_left: [1, 0, 0] }), [0, NaN, 3])).toEqual([1, 1, 2]);
  });

  it('keeps the labels that an older file has', () => {
    const outputOf = (labels) =>
      extreme(
        {},
        {
          ...wrapper(`{"missing": NaN, "classes_": ${labels}}`),
          objective: { name: 'binary:logistic' },
          param: { base_score: '5E-1' },
        },
      ).output;
    expect(outputOf('["no", "yes"]').names).toEqual(['no', 'yes']);
    expect(outputOf('[0, 1]').names).toBeUndefined();
  });

  it('scores the older form of DART, and of a best round', async () => {
    const json = JSON.parse(modelText('xgboost-dart.json'));
    const { weight_drop, ...model } = json.learner.gradient_booster.model;
    json.learner.gradient_booster = { name: 'dart', gbtree: { model }, weight_drop };
    const olders = {
      'xgboost-dart.json': JSON.stringify(json),
      'xgboost-stopped.json': modelText('xgboost-stopped.json').replace('iteration_indptr', 'other'),
    };
    for (const [name, text] of Object.entries(olders)) {
      const rows = rowsFor(readTrees(name));
      expect(await scoreRows(readTrees(name, text), rows)).toEqual(await scoreRows(readTrees(name), rows));
    }
  });

  it('has codes and no names for the categories of an older file', () => {
    expect(extreme(AMONG, { feature_types: ['c'] }).inputs).toEqual([
      { takes: 'number', isCoded: true, isRead: true },
    ]);
  });

  it('reads names outside ASCII, unless a version that garbled them saved them', () => {
    const booster = { cats: { enc: [{ offsets: [0, 1, 3], values: [97, -61, -87] }] } };
    expect(extreme(AMONG, { booster }).inputs[0].categories).toEqual(['a', 'é']);
    expect(() => extreme(AMONG, { booster, version: [3, 1, 3] })).toThrow('outside ASCII');
  });
});

describe('a file that cannot be scored', () => {
  const edited = (name, from, to) => () => readTrees(name, modelText(name).replace(from, to));
  const listOf = (length, at) => Array.from({ length }, (_, index) => at(index)).join(' ');
  const chain = (forks) =>
    light({
      num_leaves: forks + 1,
      split_feature: listOf(forks, () => 0),
      threshold: listOf(forks, (at) => -at),
      decision_type: listOf(forks, () => 2),
      left_child: listOf(forks, (at) => (at < forks - 1 ? at + 1 : ~forks)),
      right_child: listOf(forks, (at) => ~at),
      leaf_value: listOf(forks + 1, (at) => at),
    });
  const [LIGHT, EXTREME] = ['lightgbm-binary.txt', 'xgboost-binary.json'];

  const REFUSALS = {
    'unsupported-model': [
      ['linear trees', () => light({ is_linear: 1 })],
      ['custom objective', () => light({ objective: 'custom' })],
      ['custom objective', edited(LIGHT, /objective=.*\n/, '')],
      ['objective "focal"', () => light({ objective: 'focal' })],
      ['dump_model', () => readTrees('a.txt', '{"name": "tree", "tree_info": []}')],
      ['dump_model', () => readTrees('a.json', '[{"nodeid": 0}]')],
      ['dump_model', () => readTrees('a.json', 'booster[0]:\n0:leaf=1')],
      ['save_config', () => extreme({}, { learner_train_param: {} })],
      ['gblinear', () => extreme({}, { gradient_booster: { name: 'gblinear' } })],
      ['several targets', () => extreme({}, { param: { num_target: '2' } })],
      ['several values in each leaf', () => extreme({ tree_param: { size_leaf_vector: '3' } })],
      ['objective "reg:new"', () => extreme({}, { objective: { name: 'reg:new' } })],
    ],
    'bad-model': [
      ['same node twice', () => light({ left_child: 0 })],
      ['same node twice', () => extreme({ right_children: [1, -1, -1] })],
      ['a node that it does not have', () => light({ left_child: 1 })],
      ['a node that it does not have', () => light({ left_child: -3 })],
      ['a node that it does not have', () => extreme({ left_children: [3, -1, -1] })],
      ['an input that the model does not have', () => light({ split_feature: 1 })],
      ['an input that the model does not have', () => extreme({ split_indices: [-1, 0, 0] })],
      ['no usable value', () => light({ leaf_value: '1 nan' })],
      ['no usable value', () => extreme({ split_conditions: [0, 'NaN', 1] })],
      ['no threshold', () => light({ threshold: 'nan' })],
      ['no threshold', () => extreme({ split_conditions: ['NaN', 1, 2] })],
      ['no categories of its own', () => light({ decision_type: 1 })],
      ['categories of a split', () => extreme({ split_type: [1, 0, 0] })],
      ['leaf_value of tree 0 has the wrong length', () => light({ num_leaves: 3 })],
      ['ends before its last tree', edited(LIGHT, /Tree=9[^]*/, '')],
      ['its end is missing', edited(LIGHT, /end of parameters[^]*/, '')],
      ['list of categories is cut short', edited(LIGHT, /"male"[^]*/, '')],
      ['some trees are missing', edited(LIGHT, /Tree=3[^T]*/, '')],
      ['cut short', edited(EXTREME, /"version".*/, '')],
      ['base_score', edited(EXTREME, /"base_score":".*?"/, '"base_score":"2"')],
      ['best_iteration', () => extreme({}, { attributes: { best_iteration: '4' } })],
    ],
    'too-large': [
      ['2,000,000 nodes', () => light({ num_leaves: 1e12 })],
      ['1,000 levels', () => chain(1001)],
      ['50,000 trees', edited(LIGHT, '\nTree=0', '\nTree=0'.repeat(50_000))],
      ['100,000 inputs', edited(LIGHT, 'max_feature_idx=6', 'max_feature_idx=2147483647')],
      ['256 classes', () => extreme({}, { param: { num_class: '1000000000' } })],
      ['10,000,000 categories', () => light({ num_cat: 1, cat_boundaries: '0 4000000000' })],
      [
        '1,000,000 different categories',
        () =>
          light({
            num_cat: 1,
            decision_type: 1,
            threshold: 0,
            cat_boundaries: '0 32000',
            cat_threshold: listOf(32_000, () => 2 ** 32 - 1),
          }),
      ],
      ['more in it than', () => readTrees('a.json', `{"learner":${'['.repeat(4e6)}`)],
    ],
  };

  for (const [code, cases] of Object.entries(REFUSALS))
    it.each(cases)(`is refused as ${code}: %s`, (words, read) => {
      expect(read).toThrow(expect.objectContaining({ code, message: expect.stringContaining(words) }));
    });

  it('is not one whose tree is as deep as is allowed', async () => {
    expect(await scoresOf(chain(1000), [1, -500.5, -5000])).toEqual([0, 501, 1000]);
  });

  const WORDS = [
    '-1',
    '0',
    '1',
    '2',
    '7',
    '0.5',
    '-2147483648',
    '4294967296',
    '1e999',
    'NaN',
    'null',
    '[]',
    '{}',
    '',
  ];
  const swaps = fc.array(fc.tuple(fc.noBias(fc.nat(2 ** 20)), fc.constantFrom(...WORDS)), {
    minLength: 1,
    maxLength: 3,
  });

  /** Most changes of a byte only break the syntax, so these put one number in another's place. */
  function swapped(text, changes) {
    const parts = text.split(/(-?\d[\d.Ee+-]*)/);
    for (const [at, word] of changes) parts[2 * (at % (parts.length >> 1)) + 1] = word;
    return parts.join('');
  }

  it.each(['lightgbm-forest.txt', 'lightgbm-zeros.txt', 'xgboost-dart.json', 'xgboost-classes.json'])(
    'is refused, or gives chances, however %s is mutated',
    async (name) => {
      const whole = modelText(name);
      const rows = rowsFor(readTrees(name)).slice(0, 20);
      const texts = fc.oneof(
        mutations.map((changes) => mutated(Buffer.from(whole), changes).toString()),
        swaps.map((changes) => swapped(whole, changes)),
      );
      const endings = new Set();
      const property = fc.asyncProperty(texts, async (text) => {
        try {
          const scores = await scoreRows(readTrees(name, text), rows);
          expect(scores.every((score) => score >= 0 && score <= 1)).toBe(true);
          endings.add('scored');
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
          endings.add(error.code);
        }
      });
      await fc.assert(property, runs(250));
      expect([...endings]).toEqual(expect.arrayContaining(['scored', 'bad-model']));
    },
  );
});
