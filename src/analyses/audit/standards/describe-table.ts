import { type Category, type Message, quotedValue, resting, say } from '../../../common/message';
import { headcount, plural } from '../../../common/words';
import { aside, type Block, paragraph, present } from '../../../render/blocks';
import { categoryName, figureOn, groupColumn } from '../../../render/resting';
import { strong } from '../../../render/rich-text';
import { type ColumnSpec, type Figure, tableOf, unknown } from '../../../render/table';
import type { RelativeRate } from '../../../stats/rates/results';
import { sizedGroup } from '../subjects';
import { term } from '../terms';
import { exactPercent, FOUR_FIFTHS } from '../wording';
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

/** A category that the others are set against. */
interface Benchmark {
  row: ImpactRow;
  role: string;
  impactOf: (row: ImpactRow) => Impact;
  restsOn: Category[];
}

const categoryIn = (table: ImpactTable, { name, people, fewest }: ImpactRow): Category =>
  sizedGroup(table, { name, people: table.isEstimated ? undefined : people, fewest });

function benchmarksOf(
  table: ImpactTable,
  { sizeableFrom }: Filing['standard'],
): Record<'highest' | 'sizeable', Benchmark> & { reference?: Benchmark } {
  const [highest, sizeable, reference] = [table.highest, table.sizeable, table.reference].map((wanted) =>
    table.rows.find(({ name }) => name === wanted),
  );
  // Which of them is the highest tells of each.
  const among = (top: ImpactRow, least: number): Category[] =>
    table.rows
      .filter(({ isExcluded, people }) => !isExcluded && (people >= least || top.people < least))
      .map((row) => categoryIn(table, row === top ? row : { ...row, fewest: undefined }));
  return {
    highest: { row: highest!, role: 'the highest', impactOf: (row) => row, restsOn: among(highest!, 0) },
    sizeable: {
      row: sizeable!,
      role: 'the highest sizeable category',
      impactOf: (row) => row.toSizeable,
      restsOn: among(sizeable!, sizeableFrom),
    },
    reference: reference && {
      row: reference,
      role: 'the reference',
      impactOf: (row) => row.toReference!,
      restsOn: [categoryIn(table, reference)],
    },
  };
}

const withInterval = (value: number | null, range: Omit<RelativeRate, 'estimate'> | null): Figure =>
  value === null ? unknown() : range ? { value, low: range.low, high: range.high } : value;

export function tableBlocks(
  { standard, confidence }: Filing & { confidence: number },
  table: ImpactTable,
  title: Message,
): Block[] {
  const { rows, isEstimated } = table;
  const isCity = standard.name === 'll144';
  const isRepeated = hasSeveralRows(table);
  const hasIntervals = isEstimated || isRepeated;
  const isTested = !isCity && !hasIntervals;
  const { highest, sizeable, reference } = benchmarksOf(table, standard);
  const lead = showsSizeable(table, standard) ? sizeable : highest;
  const isStandIn = !isCity && lead === sizeable && hidesHighest(table);
  const mark = isEstimated ? ' (estimated)' : '';
  const intervals = `, with ${exactPercent(confidence)}% intervals`;

  const ratios = (header: ColumnSpec<ImpactRow>[0], benchmark: Benchmark): ColumnSpec<ImpactRow> => [
    header,
    'thousandths',
    (row) => {
      if (row.isExcluded) return unknown('left out');
      const { ratio, ratioInterval } = benchmark.impactOf(row);
      const isRanged = (hasIntervals || benchmark === reference) && row !== benchmark.row;
      return figureOn(benchmark.restsOn, withInterval(ratio, isRanged ? ratioInterval : null));
    },
  ];
  const underFourFifths = ({ impactOf, restsOn }: Benchmark): ColumnSpec<ImpactRow> => [
    'Under four fifths',
    'text',
    (row) => resting(restsOn, fourFifths(impactOf(row), isEstimated), 'left out'),
  ];
  const figures = tableOf(
    say`${title}${isEstimated ? ': estimates' : ''}${hasIntervals ? intervals : ''}`,
    rows,
    [
      [
        'Category',
        'text',
        (row) => say`${categoryName(categoryIn(table, row))}${row.under2Percent ? '\u00A0†' : ''}`,
      ],
      [`Applicants${mark}`, 'count', ({ people }) => people],
      isRepeated && [`Decisions${mark}`, 'count', ({ decisions }) => decisions!],
      [
        (standard.median === null ? 'Selected' : 'Above the median') + mark,
        'count',
        ({ selected }) => selected ?? unknown(),
      ],
      [
        term(standard.median === null ? 'Selection rate' : 'Scoring rate'),
        'share',
        ({ rate, rateInterval }) => withInterval(rate, hasIntervals ? rateInterval : null),
      ],
      lead === sizeable &&
        ratios(term('Ratio to highest sizeable', isStandIn ? 'Impact ratio' : undefined), sizeable),
      !isStandIn && ratios(term('Impact ratio'), highest),
      !isCity && hasIntervals && underFourFifths(lead),
    ],
  );

  // One table of all the columns would be too wide for paper.
  const against = (benchmark: Benchmark): Block => {
    const { row: own, role, impactOf, restsOn } = benchmark;
    const tested = (key: 'p' | 'sd' | 'shortfall') => (row: ImpactRow) => impactOf(row)[key] ?? unknown('–');
    const isReference = benchmark === reference;
    const hasRatio = isReference || (isStandIn && benchmark === highest);
    const tests: (ColumnSpec<ImpactRow> | false)[] = [
      !hasRatio && underFourFifths(benchmark),
      [term('Fisher’s p'), 'p-value', tested('p')],
      [term('Standard deviations'), 'hundredths', tested('sd')],
      [term('Shortfall'), 'tenths', tested('shortfall')],
    ];
    const caption = say`${title}: each against ${quotedValue(own.name)}, ${role}${isReference ? intervals : ''}`;
    const columns = [
      hasRatio && ratios(term('Ratio'), benchmark),
      ...(isTested && !(isReference && own === lead.row) ? tests : []),
    ];
    const others = rows.filter((row) => row !== own);
    return {
      ...tableOf(caption, others, [groupColumn((row) => categoryIn(table, row), 'Category'), ...columns]),
      restsOn,
    };
  };
  const isApart = sizeable.row !== highest.row;
  const benchmarks = [isTested && lead, reference, (isTested || isStandIn) && isApart && highest];

  const size = isApart
    ? `, which has ${isEstimated ? 'about ' : 'only '}${headcount(Math.round(highest.row.people))}`
    : '';
  const named = [
    lead === sizeable
      ? resting(lead.restsOn, say`The highest sizeable category is ${quotedValue(table.sizeable)}. `, '')
      : '',
    resting(highest.restsOn, say`Impact ratios are to ${quotedValue(table.highest)}${size}. `, ''),
  ];
  const said = [
    ...(isStandIn ? [`${HIGHEST_HIDDEN} `] : named),
    `${plural(table.unknown, 'person is', 'people are')} in an unknown category, and not in this table.`,
    rows.some(({ under2Percent }) => under2Percent) ? ' † Under 2% of the people assessed.' : '',
  ];
  return present(
    // The city's rule asks for every category's count and rate, however few are in it.
    { ...figures, isRequired: isCity },
    { ...aside(...said), isRequired: isCity },
    ...benchmarks.map((benchmark) => benchmark && against(benchmark)),
    isRepeated &&
      paragraph(
        `An applicant may have several decisions. Those selected and the rates are of decisions, and the intervals rest on applicants${isCity ? '' : '. Exact tests need independent decisions, and are left out'}.`,
      ),
    isEstimated &&
      paragraph(
        strong('These are estimates, not counts.'),
        ` The table does not hold each person’s true category or decision, so the figures are corrected for that${isCity ? '' : ', and exact tests are left out'}.`,
      ),
  );
}

/** 4/5 of one rate can fall a rounding error short of another that equals it. */
const ROUNDING = 1e-12;

function fourFifths({ ratio, ratioInterval }: Impact, isEstimated: boolean): string {
  if (ratio === null) return '–';
  const { low, high } = isEstimated ? ratioInterval! : { low: ratio, high: ratio };
  if (low >= FOUR_FIFTHS - ROUNDING) return 'no';
  return (high ?? Infinity) < FOUR_FIFTHS ? 'yes' : 'unclear';
}
