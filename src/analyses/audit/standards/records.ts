import { type Filing, hasSeveralRows, type ImpactRow, type ImpactTable } from './result';

type Field = [title: string, read: (row: ImpactRow) => string | number | boolean | null | undefined];

/** What sets a category against the highest. */
const NO_RATIOS = { ratio: null, ratioInterval: null, p: null, sd: null, shortfall: null };

/** As in a report: no rare category, none that would give one away, and nothing that is measured against a highest which might be one. */
function withoutRare(table: ImpactTable): ImpactTable {
  const isTelling = table.rows.some(
    ({ name, isRare, isExcluded, fewest }) => (isRare && !isExcluded) || (fewest && name === table.highest),
  );
  const rows = table.rows.filter(({ isRare, fewest }) => !isRare && !fewest);
  return { ...table, rows: isTelling ? rows.map((row) => ({ ...row, ...NO_RATIOS })) : rows };
}

/** All the tables as one, for a spreadsheet. Each ends with a row for those whose category is unknown. */
export function filingRecords({ standard, tables }: Filing, includeRows = false): string[][] {
  // The city's rule asks for every category's count and rate, however few are in it.
  const isWhole = includeRows || standard.name === 'll144';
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
    ...tables.flatMap((whole) => {
      const { class: name, columns, rows, unknown, isEstimated } = isWhole ? whole : withoutRare(whole);
      const table = [columns.join(' & '), name ?? []].flat().join(': ');
      const blanks = fields.map(() => '');
      return [
        ...rows.map((row) => [
          table,
          row.name,
          isEstimated,
          row.people,
          ...fields.map(([, read]) => read(row)),
        ]),
        ...(rows.length < whole.rows.length
          ? [
              [
                table,
                '(categories of under five people are left out, with any that would give them away)',
                false,
                '',
                ...blanks,
              ],
            ]
          : []),
        [table, '(unknown)', false, unknown, ...blanks],
      ].map((record) => record.map(text));
    }),
  ];
}
