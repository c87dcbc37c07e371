// The paper's search, with each Φ computed once.
import { answer, load, query } from './duckdb.mjs';

const rows = await load();
const columns = (await query('DESCRIBE people')).map(([name]) => `"${name}"`);
const label = columns.pop();
const [varies] = await query(`SELECT ${columns.map((name) => `min(${name}) < max(${name})`)} FROM people`);
const features = columns.filter((_, at) => varies[at]);

const known = new Map();
async function phiRange(set) {
  const sql = `
    WITH counts AS (SELECT ${[...set, label]}, count(*) AS "#" FROM people GROUP BY ALL),
         cells AS (SELECT max("#") / sum("#") AS phi FROM counts GROUP BY ${set.join() || '()'})
    SELECT min(phi), max(phi) FROM cells`;
  if (!known.has(sql)) known.set(sql, (await query(sql))[0]);
  return known.get(sql);
}

async function needsEveryFeature(set, gamma) {
  for (const at of set.keys()) {
    const [, high] = await phiRange(set.toSpliced(at, 1));
    if (high >= gamma) return false;
  }
  return true;
}

let [candidates, verdict] = [0, 'trade-off'];
const queue = [[]];
for (const parent of queue) {
  for (const feature of features.slice(features.indexOf(parent.at(-1)) + 1)) {
    const set = [...parent, feature];
    candidates++;
    const [low, high] = await phiRange(set);
    if (low === high && (await needsEveryFeature(set, low))) verdict = 'no-trade-off';
    if (high < 1) queue.push(set);
  }
}
answer({ verdict, rows, candidates });
