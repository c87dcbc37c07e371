export const duration = (ms) =>
  ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`;
export const megabytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;
export const times = (ratio) => `${ratio.toFixed(2)}×`;
export const cost = ({ ms, peak }) => `${duration(ms)}, ${megabytes(peak)}`;

export const target = (goal, measured, isMet) => ({
  Target: goal,
  Measured: measured,
  Result: isMet ? 'met' : 'MISSED',
});

export const notRun = (goal, reason) => ({ Target: goal, Measured: reason, Result: 'NOT RUN' });

function table(rows) {
  const header = Object.keys(rows[0]);
  const lines = [header, header.map(() => '---'), ...rows.map(Object.values)];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export const markdown = ({ method, rows, targets }) => [method, table(rows), table(targets)].join('\n\n');
