import { type Filing, hasSeveralRows, type ImpactRow } from './result';

type Field = [title: string, read: (row: ImpactRow) => string | number | boolean | null | undefined];

/** All the tables as one, for a spreadsheet. Each ends with a row for those whose category is unknown. */
export function filingRecords({ standard, tables }: Filing): string[][] {
  const counted = standard.median === null ? 'Selected' : 'Above the median';
  const intervals: Field[] = [
    ['Rate, low', ({ rateInterval }) => rateInterval.low],
    ['Rate, high', ({ rateInterval }) => rateInterval.high],
    ['Impact ratio, low', ({ ratioInterval }) => ratioInterval?.low],
    ['Impact ratio, high', ({ ratioInterval }) => ratioInterval?.high],
  ];
  const tests: Field[] = [
    ['Fisher p', ({ p }) => p],
    ['Standard deviations', ({ sd }) => sd],
    ['Shortfall', ({ shortfall }) => shortfall],
  ];
  const decisions: Field[] = tables.some(hasSeveralRows) ? [['Decisions', (row) => row.decisions]] : [];
  const fields: Field[] = [
    ...decisions,
    [counted, ({ selected }) => selected],
    ['Rate (share)', ({ rate }) => rate],
    ['Impact ratio', ({ ratio }) => ratio],
    ['Under 2%', ({ under2Percent }) => under2Percent],
    ['Left out of the ratios', ({ isExcluded }) => isExcluded],
    ...(tables.some((table) => table.isEstimated || hasSeveralRows(table)) ? intervals : []),
    ...(standard.name === 'eeoc' ? tests : []),
  ];
  const text = (value: ReturnType<Field[1]>): string =>
    typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value ?? '');
  return [
    ['Table', 'Category', 'Estimated', 'Applicants', ...fields.map(([title]) => title)],
    ...tables.flatMap(({ class: name, columns, rows, unknown, isEstimated }) => {
      const table = columns.join(' & ') + (name === undefined ? '' : `: ${name}`);
      return [
        ...rows.map((row) => [
          table,
          row.name,
          isEstimated,
          row.people,
          ...fields.map(([, read]) => read(row)),
        ]),
        [table, '(unknown)', false, unknown, ...fields.map(() => '')],
      ].map((record) => record.map(text));
    }),
  ];
}
