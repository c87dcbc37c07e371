import { bundled, median, node } from './support/measure.mjs';
import { duration, target } from './support/report.mjs';

export function activation(runs) {
  const rounds = node(bundled('activation', 'esm'), String(runs)).answer;
  const all = (name, key) => rounds.map((round) => round[name][key]);
  const ms = median(all('ours', 'ms'));
  const workers = Math.max(...all('ours', 'workers'));
  return {
    method:
      'Loading the extension and calling `activate`, as code-server starts. VS Code’s own figure also counts any extension that loads at the same moment, such as Emmet.',
    rows: Object.entries({ ours: 'Fair Audit', empty: 'An empty one' }).map(([name, Extension]) => ({
      Extension,
      'Its own time': duration(median(all(name, 'ms'))),
      Slowest: duration(Math.max(...all(name, 'ms'))),
      'Shown by VS Code': duration(median(all(name, 'shown'))),
    })),
    targets: [
      target('under 50 ms', duration(ms), ms < 50),
      target('no worker for a table that is only opened', `${workers} started`, workers === 0),
    ],
  };
}
