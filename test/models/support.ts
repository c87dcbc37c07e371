import { respond } from '../../src/collect/draw';
import { unwatched } from '../../src/common/progress';
import { seededRandom } from '../../src/common/random';
import { encoder, fitEncoding } from '../../src/models/learners/encoding';
import { channelOf } from '../../src/stats/channels/channel';
import { seededEntropy } from '../../src/stats/channels/entropy';

export const range = (length) => new Array(length).fill(0).map((_, at) => at);
export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
export const asWritten = (text) => text;

export function columnOf(name, values, isNumber = false) {
  const categories = [...new Set<string>(values.map(String))];
  const codeOf = new Map(categories.map((text, code) => [text, code]));
  return {
    name,
    field: 0,
    categories,
    codes: Uint32Array.from(values, (value) => codeOf.get(String(value))),
    numbers: isNumber ? Float64Array.from(categories, parseFloat) : undefined,
  };
}

/** People whose features and labels both depend on their group, so that an accurate model is unfair. */
export function randomPeople(
  seed,
  { groups = 2, epsilon = 3, size = 200 * groups, blanks = 0, hasCounts = false } = {},
) {
  const random = seededRandom(seed);
  const entropy = seededEntropy(seed + 1000);
  return range(size).map(() => {
    const group = Math.floor(random() * groups);
    const lean = group / (groups - 1);
    const label = random() < 0.25 + 0.4 * lean ? 1 : 0;
    return {
      label,
      score: label + lean + (1 + lean) * (random() - random()),
      town: Math.floor(2 * lean + 2 * random()),
      report: random() < blanks ? groups : respond(group, { categories: groups, epsilon }, entropy),
      count: hasCounts ? 1 + Math.floor(4 * random()) : 1,
    };
  });
}

export function problemOf(people, criterion, { groups = 2, epsilon = 3 } = {}) {
  const all = (key) => people.map((person) => person[key]);
  const features = [columnOf('score', all('score'), true), columnOf('town', all('town'))];
  const rows = Uint32Array.from(people.keys());
  const counts = people.some(({ count }) => count > 1) ? Float64Array.from(all('count')) : undefined;
  return {
    design: encoder(fitEncoding(features, rows, counts), features, asWritten)(rows),
    labels: Uint8Array.from(all('label')),
    reports: Uint8Array.from(all('report')),
    counts,
    channel: channelOf([{ categories: groups, epsilon }]),
    criterion,
    names: range(groups).map((group) => `group ${group}`),
    monitor: unwatched,
  };
}

export const errorOf = (labels, chances) =>
  mean(Array.from(chances, (chance: number, row) => Math.abs(labels[row] - chance)));

/** The de-biased gap, row by row from its definition. */
export function gapOf({ labels, reports, counts = undefined, criterion }, chances, groups, epsilon) {
  const truth = 1 / (1 + (groups - 1) * Math.exp(-epsilon));
  const lie = Math.exp(-epsilon) * truth;
  const conditions = { 'equalized-odds': [[0], [1]], 'equal-opportunity': [[1]] }[criterion] ?? [[0, 1]];
  const gaps = conditions.map((condition) => {
    const rates = range(groups).map((group) => {
      let [events, size] = [0, 0];
      labels.forEach((label, row) => {
        if (reports[row] === groups || !condition.includes(label)) return;
        const membership = ((counts?.[row] ?? 1) * (Number(reports[row] === group) - lie)) / (truth - lie);
        events +=
          membership * (criterion === 'accuracy-parity' ? Math.abs(label - chances[row]) : chances[row]);
        size += membership;
      });
      return events / size;
    });
    return Math.max(...rates) - Math.min(...rates);
  });
  return Math.max(...gaps);
}
