import { describe, expect, it } from 'vitest';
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
});
