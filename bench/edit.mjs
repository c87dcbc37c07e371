import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataFile, writeTable } from './support/inputs.mjs';
import { agree, bundled, cli, DIST, median, node } from './support/measure.mjs';
import { duration, megabytes, target } from './support/report.mjs';

const WARM_UPS = 2;

const findings = ({ verdict, rows, witnesses, failures }) => ({ verdict, rows, witnesses, failures });

export function edit(runs) {
  const text = readFileSync(dataFile('uci', 'census-income.csv'), 'utf8');
  const records = text
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const files = Array.from({ length: WARM_UPS + runs }, (_, version) => {
    // A flipped label moves Φ in the evidence, so a stale result cannot pass for a fresh one.
    const record = records[1 + ((version * 7919) % (records.length - 1))];
    record.push(record.pop() === '>50K' ? '<=50K' : '>50K');
    return writeTable(`edit-${version}`, records);
  });
  const { answer: versions, peak } = node(bundled('edit'), join(DIST, 'worker.js'), ...files);
  const fresh = files.map((file) => findings(cli('verify', file).answer));
  versions.forEach(({ result }, at) => agree(`Edit ${at}`, findings(result), fresh[at]));
  const distinct = new Set(fresh.map((found) => JSON.stringify(found))).size;
  agree('Edits that change the result', distinct, files.length);
  const ms = median(versions.slice(WARM_UPS).map((version) => version.ms));
  return {
    method:
      'A one-cell edit of census-income.csv, from sending its text to a warm worker until the `verify` result.',
    rows: [
      { 'First verdict': duration(versions[0].ms), 'After an edit': duration(ms), Peak: megabytes(peak) },
    ],
    targets: [target('within 30 ms', duration(ms), ms <= 30)],
  };
}
