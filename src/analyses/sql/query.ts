import type { Settings } from '../../options/settings';
import type { Categories } from '../../table/values/categories';
import { numberCases, spellingCases } from './cases';
import { spaces } from './characters';
import { missingNumbers, missingTests } from './missing';
import { storedName } from './names';
import type { Plan, PlannedColumn } from './plan';
import { quoteName, quoteTable, quoteText } from './quoting';
import { type ReadColumn, readNumbers, readTexts, readValues } from './reading';
import { selectSums, summable } from './sums';
import { type SqlDialect, SYNTAX } from './syntax';

export interface Target {
  dialect: SqlDialect;
  table: string;
  countColumn: string;
}

/** One column of the result, with what it needs of the inner selections. */
interface SelectedColumn {
  output: string;
  source?: ReadColumn;
}

export function writeQuery({ columns, count, summed }: Plan, settings: Settings, target: Target): string {
  const { dialect, table, countColumn } = target;
  const sums = selectSums(summed, count);
  const grouped = columns.map((column) => selectColumn(dialect, column, settings));
  const sources = [
    ...grouped.flatMap(({ source }) => source ?? []),
    ...[count ?? [], summed.weight ?? [], summed.probabilities]
      .flat()
      .map((column) => readNumbers(dialect, column, settings, summable)),
  ];
  const names = [...[...columns, ...sums.outputs].map(({ name }) => storedName(dialect, name)), countColumn];
  const outputs = [
    ...[...grouped, ...sums.outputs].map(({ output }) => output),
    count ? selectSum(dialect, count) : 'COUNT(*)',
  ].map((output, at) => `${output} AS ${quoteName(dialect, names[at])}`);
  const positions = columns.flatMap(({ read }, at) => (read ? [at + 1] : []));
  const keys = [...positions, ...(sums.key ? [sums.key] : [])];
  return `${select(outputs, 0)} ${innerSelections(dialect, table, sources)}\nGROUP BY ${keys.join(', ')}`;
}

function select(items: string[], depth: number): string {
  const indent = '  '.repeat(depth);
  return `${indent}SELECT\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}FROM`;
}

function innerSelections(dialect: SqlDialect, table: string, columns: ReadColumn[]): string {
  const steps = Math.max(...columns.map(({ stepsToNumber }) => stepsToNumber.length));
  const trims = columns.some(({ text }) => text.includes(', k.spaces'));
  const nested = (items: string[], source: string[], depth: number): string => {
    // Else PostgreSQL merges the selections, and takes each step again wherever its result is used.
    const lines = dialect === 'postgres' && trims ? [...source, 'OFFSET 0'] : source;
    return `(\n${select(items, depth)} ${lines.join(`\n${'  '.repeat(depth)}`)}\n${'  '.repeat(depth - 1)}) AS r`;
  };
  let inner = nested(
    columns.map(({ field, text }) => `${text} AS c${field}`),
    [
      `${quoteTable(dialect, table)} AS t`,
      ...(trims ? [`CROSS JOIN (SELECT ${spaces(dialect)} AS spaces) AS k`] : []),
    ],
    steps + 1,
  );
  const texts = columns.map(({ field }) => `r.c${field}`).join(', ');
  for (let step = 0; step < steps; step++) {
    const numbers = columns.flatMap(({ field, stepsToNumber }) =>
      stepsToNumber[step] ? [`${stepsToNumber[step]} AS n${field}`] : [],
    );
    inner = nested([texts, ...numbers], [inner], steps - step);
  }
  return inner;
}

function selectColumn(dialect: SqlDialect, { field, read }: PlannedColumn, shared: Settings): SelectedColumn {
  if (!read) return { output: `CAST(NULL AS ${SYNTAX[dialect].text})` };
  const { sample, treatment } = read;
  const settings = { ...shared, missing: read.missing };
  const [text, number] = [`r.c${field}`, `r.n${field}`];
  const missing = missingTests(dialect, { text, number }, sample, settings);
  const cases = [...numberCases(number, treatment, settings), ...spellingCases(dialect, text, sample)];
  const branches = [
    ...(missing.length > 0 ? [`WHEN ${missing.join(' OR ')} THEN NULL`] : []),
    ...cases.map(([condition, result]) => `WHEN ${condition} THEN ${quoteText(dialect, result)}`),
  ];
  const needsNumber = !['values', 'day'].includes(treatment.kind) || missingNumbers(settings).length > 0;
  const source = (needsNumber ? readNumbers : readTexts)(dialect, sample, settings);
  if (treatment.kind === 'day') {
    const day = `SUBSTR(${text}, 1, 10)`;
    return { output: missing.length > 0 ? `CASE ${branches[0]} ELSE ${day} END` : day, source };
  }
  if (branches.length > 0)
    return { output: `${['CASE', ...branches, `ELSE ${text}`].join('\n    ')}\n  END`, source };
  return {
    output: text,
    source:
      sample.numbers && settings.decimal === ',' && sample.mark !== '.'
        ? source
        : readValues(dialect, sample),
  };
}

/** A count that is not a whole number from 0 up empties its sum, which is then refused as the row would be. */
function selectSum(dialect: SqlDialect, count: Categories): string {
  const { whole } = SYNTAX[dialect];
  const number = `r.n${count.field}`;
  const allWhole = `COUNT(*) = COUNT(CASE WHEN ${number} >= 0 AND ${number} = FLOOR(${number}) THEN 1 END)`;
  return `CASE\n    WHEN ${allWhole}\n    THEN CAST(SUM(CAST(${number} AS ${whole})) AS ${whole})\n  END`;
}
