import { deepStrictEqual, fail } from 'node:assert';
import { stringify } from 'csv-stringify/sync';
import * as library from '../../src';
import { SYNTAX } from '../../src/analyses/sql/syntax';

export const TABLE_NAME = `it's "a" \`table\`; --`;

/** Records as a file of CSV; a path or bytes as they are. */
const inputOf = (content) => (Array.isArray(content) ? Buffer.from(stringify(content)) : content);

/** The table as a database might hold it: all text, or with doubles and booleans wherever a column allows them. */
export function stored({ records: [names, ...seen], unseen = [], settings = {} }, typed) {
  const rows = [...seen, ...unseen];
  const plain = (cell) => (settings.decimal === ',' ? cell.replace(',', '.') : cell);
  const types = names.map((_, field) => {
    const allAre = (form) => typed && rows.every((row) => row[field] === '' || form.test(plain(row[field])));
    if (allAre(/^(-?\d{1,20}(\.\d+)?(e-?[12]?\d?\d)?|NaN|Infinity)$/)) return 'double';
    return allAre(/^(t|f|true|false)$/) ? 'boolean' : 'text';
  });
  const cellOf = (cell, field) =>
    typed && cell === '' ? null : types[field] === 'double' ? plain(cell) : cell;
  return { names, types, rows: rows.map((row) => row.map(cellOf)) };
}

export const typeNames = (dialect, types) => types.map((type) => SYNTAX[dialect][type] ?? 'BOOLEAN');

export function queryFor({ records, settings = {} }, dialect, table = TABLE_NAME) {
  return library.sql(inputOf(records), { ...settings, dialect, table });
}

/** Each result without what depends on the file itself: lines, timings and notices. */
export const RESULTS = {
  async verify(content, settings) {
    const { verdict, rows, label, features, witnesses } = await library.verify(inputOf(content), settings);
    if (verdict === 'undecided')
      throw new Error('The search ran out of time, so there is nothing to compare.');
    return { verdict, rows, label, features, witnesses };
  },
  async audit(content, settings) {
    const audit = await library.audit(inputOf(content), settings);
    return {
      ...audit,
      // Their answers quote the file's own values, such as the names of its bins.
      questions: audit.questions.map(({ about, column, isOffer }) => ({ about, column, isOffer })),
      notices: undefined,
      predictionValues: undefined,
      cutOff: undefined,
    };
  },
  strata: async (content, settings) =>
    (await RESULTS.audit(content, settings)).strata ?? fail('There are no strata.'),
  async sums(content, settings) {
    const { rows, criteria, voluntary, weighting } = await RESULTS.audit(content, settings);
    return JSON.stringify([rows, criteria, voluntary, weighting], (_, value) =>
      typeof value === 'number' ? Number(value.toFixed(6)) : value,
    );
  },
  refusal: (content, settings) =>
    RESULTS.audit(content, settings).then(
      () => fail('It was not refused.'),
      ({ code }) => code ?? fail('It crashed.'),
    ),
};

/** Throws unless the counts give what the raw rows give. */
export async function assertSameResults({ records, unseen = [], settings, readings, jobs }, counts, count) {
  for (const job of jobs) {
    const raw = await RESULTS[job]([...records, ...unseen], settings);
    for (const reading of readings) deepStrictEqual(await RESULTS[job](counts, { ...reading, count }), raw);
  }
}
