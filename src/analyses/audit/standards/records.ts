import { groupName } from '../../../cohort/groups/crossing';
import { isFew } from '../../../common/crowd';
import { RARE_VALUE, textOf } from '../../../common/message';
import {
  type Filing,
  hasSeveralRows,
  hidesHighest,
  HIGHEST_HIDDEN,
  type Impact,
  type ImpactRow,
  type ImpactTable,
  showsSizeable,
} from './result';

type Cell = string | number | boolean | null | undefined;
type Field<Item = ImpactRow> = [title: string, read: (item: Item, table: ImpactTable) => Cell];

const NO_IMPACT = { ratio: null, ratioInterval: null, p: null, sd: null, shortfall: null };

/** As in a report: no rare category, none that would give one away, and nothing that is measured against one which might be rare. */
function withoutRare(table: ImpactTable, sizeableFrom: number): ImpactTable {
  const rows = table.rows.filter(({ isRare, fewest }) => !isRare && !fewest);
  const shown = (wanted?: string): ImpactRow | undefined => rows.find(({ name }) => name === wanted);
  const isTelling = hidesHighest(table);
  const hidesSizeable = isTelling && (shown(table.sizeable)?.people ?? 0) < sizeableFrom;
  return {
    ...table,
    sizeable: hidesSizeable ? '' : table.sizeable,
    reference: shown(table.reference)?.name,
    rows: rows.map((row) => ({
      ...row,
      ...(isTelling && (hidesSizeable ? NO_IMPACT : row.toSizeable)),
      ...(hidesSizeable && { toSizeable: NO_IMPACT }),
      ...(!shown(table.reference) && { toReference: undefined }),
    })),
  };
}

const RATIO_LIMITS: Field<Impact>[] = [
  ['Impact ratio, low', ({ ratioInterval }) => ratioInterval?.low],
  ['Impact ratio, high', ({ ratioInterval }) => ratioInterval?.high],
];
const TESTS: Field<Impact>[] = [
  ['Fisher p', ({ p }) => p],
  ['Standard deviations', ({ sd }) => sd],
  ['Shortfall', ({ shortfall }) => shortfall],
];

/** All the tables as one, for a spreadsheet. Each ends with a row for those whose category is unknown. */
export function filingRecords({ standard, tables }: Filing, includeRows = false): string[][] {
  // The city's rule asks for every category's count and rate, however few are in it.
  const isWhole = includeRows || standard.name === 'll144';
  const counted = standard.median === null ? 'Selected' : 'Above the median';
  const intervals: Field[] = [
    ['Rate, low', ({ rateInterval }) => rateInterval.low],
    ['Rate, high', ({ rateInterval }) => rateInterval.high],
    ...RATIO_LIMITS,
  ];
  const tests = standard.name === 'eeoc' ? TESTS : [];
  const beside = (
    title: string,
    key: 'sizeable' | 'reference',
    impact: 'toSizeable' | 'toReference',
  ): Field[] => [
    [title, (_, table) => table[key]],
    ...[['Impact ratio', ({ ratio }) => ratio] satisfies Field<Impact>, ...RATIO_LIMITS, ...tests].map(
      ([figure, read]): Field => [
        `${title}: ${figure}`,
        (row, table) => row[impact] && read(row[impact], table),
      ],
    ),
  ];
  const where = standard.where
    ? [isWhole || !isFew(standard.people) ? textOf(standard.where) : RARE_VALUE]
    : [];
  const decisions: Field[] = tables.some(hasSeveralRows) ? [['Decisions', (row) => row.decisions]] : [];
  const fields: Field[] = [
    ...decisions,
    [counted, ({ selected }) => selected],
    ['Rate (share)', ({ rate }) => rate],
    ['Impact ratio', ({ ratio }) => ratio],
    ['Under 2%', ({ under2Percent }) => under2Percent],
    ['Left out of the ratios', ({ isExcluded }) => isExcluded],
    ...(tables.some((table) => table.isEstimated || hasSeveralRows(table)) ? intervals : []),
    ...tests,
    ...(tables.some((table) => showsSizeable(table, standard))
      ? beside('Highest sizeable', 'sizeable', 'toSizeable')
      : []),
    ...(tables.some(({ reference }) => reference !== undefined)
      ? beside('Reference', 'reference', 'toReference')
      : []),
  ];
  const text = (value: Cell): string =>
    typeof value === 'boolean' ? (value ? 'yes' : 'no') : String(value ?? '');
  return [
    [
      'Table',
      'Category',
      'Estimated',
      'Applicants',
      ...fields.map(([title]) => title),
      ...where.map(() => 'Only those for whom'),
    ],
    ...tables.flatMap((whole) => {
      const shown = isWhole ? whole : withoutRare(whole, standard.sizeableFrom);
      const { class: name, columns, rows, unknown, isEstimated } = shown;
      const table = [groupName(columns), name ?? []].flat().join(': ');
      const blanks = fields.map(() => '');
      return [
        ...rows.map((row) => [
          table,
          row.name,
          isEstimated,
          row.people,
          ...fields.map(([, read]) => read(row, shown)),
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
        ...(!isWhole && hidesHighest(whole) && shown.sizeable
          ? [[table, `(${HIGHEST_HIDDEN})`, false, '', ...blanks]]
          : []),
        [table, '(unknown)', false, unknown, ...blanks],
      ].map((record) => [...record, ...where].map(text));
    }),
  ];
}
