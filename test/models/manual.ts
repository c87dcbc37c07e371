// "Scoring in another language" in docs/training.md, step by step. It imports nothing of ours.

const total = (values) => values.reduce((sum, value) => sum + value, 0);
const dot = (weights, inputs) => total(weights.map((weight, at) => weight * inputs[at]));
const text = (value) => String(value).trim().normalize('NFC').toLowerCase();
const number = (value) => (typeof value === 'string' && value.trim() === '' ? NaN : Number(value));

function linearInputs({ encoding }, row) {
  return encoding.flatMap(({ column, kind, mean, scale, levels }) => [
    ...(kind === 'number' ? [(number(row[column]) - mean) / scale || 0] : []),
    ...levels.map((level) => Number(text(level) === text(row[column]))),
  ]);
}

function leaf(node, values) {
  if (typeof node === 'number') return node;
  const value = values[node.column];
  const goesLeft = node.among
    ? node.among.map(text).includes(text(value))
    : Number.isNaN(number(value))
      ? node.blanks === 'left'
      : number(value) < node.below;
  return leaf(goesLeft ? node.left : node.right, values);
}

function forestChances({ base, trees }, values) {
  const scores = [...base];
  trees.forEach((tree, at) => (scores[at % base.length] += leaf(tree, values)));
  const powers = (scores.length === 1 ? [0, ...scores] : scores).map(Math.exp);
  return powers.map((power) => power / total(powers));
}

function treeInputs({ encoding, label, reports, correction }, row) {
  const values = encoding.map(({ column }) => row[column]);
  const p = forestChances(label, values);
  const both = reports.flatMap((forest, y) => {
    const q = forestChances(forest, values);
    return correction.map((weights) => p[y] * Math.min(1, Math.max(0, dot(weights, q))));
  });
  return [p[1], ...both];
}

export function scoreByTheManual({ base, postProcessing, groups }, row, reported = '') {
  const passes = (threshold) =>
    threshold === null ||
    (base.below ? number(row[base.column]) < threshold : number(row[base.column]) >= threshold);
  let h;
  if (base.kind === 'score') h = Number(passes(base.threshold));
  else {
    const inputs = base.kind === 'trees' ? treeInputs(base, row) : linearInputs(base, row);
    const saying = base.mixture.filter(({ intercept, weights }) => intercept + dot(weights, inputs) > 0);
    h = total(saying.map(({ probability }) => probability));
  }
  const r = groups.map(text).indexOf(text(reported));
  if (postProcessing === null || r < 0) return h;
  if (Array.isArray(postProcessing)) return (1 - h) * postProcessing[0][r] + h * postProcessing[1][r];
  return postProcessing.steps[r].find(({ threshold }) => passes(threshold))?.chance ?? 0;
}
