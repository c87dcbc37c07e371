import { measureNeeds } from '../../src/analyses/minimize/model/measure';
import { unwatched } from '../../src/common/progress';

/**
 * A model that is a function of a record, over a table of records. `traits` are by column, and a missing value
 * reaches `rule` as "".
 */
export function modelOf(records, rule, { classes = ['no', 'yes'], traits = {} } = {}) {
  const names = Object.keys(records[0]);
  const inputs = names.map((name, field) => {
    const codeOf = new Map();
    const codes = Uint32Array.from(records, (record) => {
      if (!codeOf.has(record[name])) codeOf.set(record[name], codeOf.size);
      return codeOf.get(record[name]);
    });
    const isAmount = typeof records[0][name] === 'number';
    const numbers = isAmount ? Float64Array.from(codeOf.keys()) : undefined;
    const categories = [...codeOf.keys()].map(String);
    const takes = (value) => value !== '';
    return { name, field, categories, codes, numbers, isAmount, isRead: true, takes, ...traits[name] };
  });
  async function decide(people, fills = new Map()) {
    const constants = Object.fromEntries(
      [...fills].map(([at, value]) => [
        names[at],
        inputs[at].isAmount && value !== '' ? Number(value) : value,
      ]),
    );
    const filled = { ...records[0] };
    return new Float64Array(people.length).map((_, at) =>
      Number(rule(Object.assign(filled, records[people[at]], constants))),
    );
  }
  return { name: 'model.txt', source: 'LightGBM', inputs, classes, decide, notices: [] };
}

/** What that model needs. `people` adds counts, persons or groupings to a cohort of one person for each record. */
export function needsOf(model, wishes = {}, people = {}, monitor = unwatched) {
  const rows = Uint32Array.from(model.inputs[0].codes.keys());
  const cohort = { rows, total: rows.length, groupings: [], unread: [], notices: [], ...people };
  const usual = {
    maxLoss: 0.01,
    confidence: 0.95,
    seed: 1,
    work: 1,
    keep: [],
    costs: model.inputs.map(() => 1),
  };
  return measureNeeds(cohort, model, { ...usual, ...wishes }, monitor);
}
