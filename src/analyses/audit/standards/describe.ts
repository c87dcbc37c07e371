import { type Category, type Message, quotedValue, resting, say, textOf } from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import { grouped, listed, plural } from '../../../common/words';
import {
  aside,
  type Block,
  finePrint,
  heading,
  list,
  notices,
  paragraph,
  present,
} from '../../../render/blocks';
import { categoryName, figureOn, groupColumn } from '../../../render/resting';
import { strong } from '../../../render/rich-text';
import { type ColumnSpec, type Figure, table, type Table, tableOf, unknown } from '../../../render/table';
import type { GroupAudit, Readings } from '../result';
import { sizedGroup } from '../subjects';
import { term } from '../terms';
import { exactPercent, FOUR_FIFTHS } from '../wording';
import { type Filing, hasSeveralRows, type ImpactRow, type ImpactTable } from './result';

type Filed = GroupAudit & Readings & Filing;

export const isFiling = <Result extends Partial<Filing>>(result: Result): result is Result & Filing =>
  result.tables !== undefined;

export const STANDARD_NAMES = { ll144: 'Local Law 144 summary', eeoc: 'Adverse impact tables' };

const CITY_TABLES = ['Sex', 'Race or ethnicity', 'Sex with race or ethnicity'];
const BLANK = '(to be filled in)';
/** The page says these in its own way, or they are about error rates, which it does not give. */
const SAID_OTHERWISE =
  /label|^(roles-guessed|non-reporters|groups-not-compared|small-group|did-not-say|low-ratio)$/;

export function describeFiling(result: Filed): Block[] {
  const { standard, tables, overall } = result;
  const isCity = standard.name === 'll144';
  const hasExcluded = tables.some(({ rows }) => rows.some(({ isExcluded }) => isExcluded));
  const all = [
    ...overall.caveats.filter(({ effect }) => effect !== 'none'),
    ...standard.notices,
    ...[result, ...result.otherReadings].flatMap((reading) => reading.notices),
  ].filter(({ code }) => !SAID_OTHERWISE.test(code));
  return [
    heading(STANDARD_NAMES[standard.name]),
    table(
      'About this audit',
      ['What', 'Value'],
      [
        ['Auditor', standard.auditor ?? BLANK],
        ['Date of the audit', standard.auditDate ?? BLANK],
        ['Date the tool came into use', standard.distributionDate ?? BLANK],
        ['Source and explanation of the data', standard.dataSource ?? BLANK],
        ['People assessed', grouped(standard.people)],
        standard.median === null
          ? [
              'Selected',
              tables.some((each) => each.class !== result.class)
                ? `${result.prediction} is the class that each table names`
                : say`${result.prediction} is ${quotedValue(result.predictionValues[result.favourable])}`,
            ]
          : [`Median of ${result.prediction}`, String(standard.median)],
        ...(hasExcluded ? [['Why categories under 2% are left out', standard.justification ?? BLANK]] : []),
      ],
    ),
    ...tables.flatMap((each, at) =>
      tableBlocks(
        result,
        each,
        say`${isCity ? CITY_TABLES[at - tables.findIndex((other) => other.class === each.class)] : listed(each.columns)}${each.class === undefined ? '' : say`, class ${quotedValue(each.class)}`}`,
      ),
    ),
    ...finePrint(
      heading('How to read this'),
      list(...(isCity ? cityMethod(result) : FEDERAL_METHOD), 'These are statistics, and no legal finding.'),
    ),
    ...notices([
      ...new Map(all.map((notice) => [textOf(notice.message), notice])).values(),
      ...noticeIf(
        tables.some((each) => each.unknown > 0),
        'non-reporters',
        'Those in an unknown category are left out of a table, and counted under it.',
      ),
    ]),
  ];
}

function tableBlocks(result: Filed, each: ImpactTable, title: Message): Block[] {
  const { standard, confidence } = result;
  const { rows, isEstimated, highest } = each;
  const isCity = standard.name === 'll144';
  const isRepeated = hasSeveralRows(each);
  const hasIntervals = isEstimated || isRepeated;
  const isTested = !isCity && !hasIntervals;
  const mark = isEstimated ? ' (estimated)' : '';
  const figure = (value: number | null, range: Figure): Figure =>
    value === null
      ? unknown()
      : hasIntervals
        ? { value, ...(range as { low: number; high: number }) }
        : value;
  const tested = (value: number | null, { name }: ImpactRow): Figure =>
    value ?? unknown(name === highest ? 'highest' : '–');
  const categoryOf = ({ name, people, fewest }: ImpactRow): Category =>
    sizedGroup(each, { name, people: isEstimated ? undefined : people, fewest });
  // Which of them is the highest tells of each.
  const compared = rows
    .filter(({ isExcluded }) => !isExcluded)
    .map((row) => categoryOf(row.name === highest ? row : { ...row, fewest: undefined }));
  const underFourFifths: ColumnSpec<ImpactRow> = [
    'Under four fifths',
    'text',
    (row) => resting(compared, fourFifths(row, isEstimated), 'left out'),
  ];
  const figures: Table = tableOf(
    say`${title}${hasIntervals ? `${isEstimated ? ': estimates' : ''}, with ${exactPercent(confidence)}% intervals` : ''}`,
    rows,
    [
      [
        'Category',
        'text',
        (row) => say`${categoryName(categoryOf(row))}${row.under2Percent ? '\u00A0†' : ''}`,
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
        (row) => figure(row.rate, row.rateInterval),
      ],
      [
        term('Impact ratio'),
        'thousandths',
        (row) =>
          row.isExcluded ? unknown('left out') : figureOn(compared, figure(row.ratio, row.ratioInterval)),
      ],
      !isCity && hasIntervals && underFourFifths,
    ],
  );
  // One table of all the columns would be too wide for paper.
  const tests = tableOf(say`${title}: each against the highest`, rows, [
    groupColumn(categoryOf, 'Category'),
    underFourFifths,
    [term('Fisher’s p'), 'p-value', (row) => tested(row.p, row)],
    [term('Standard deviations'), 'hundredths', (row) => tested(row.sd, row)],
    [term('Shortfall'), 'tenths', (row) => tested(row.shortfall, row)],
  ]);
  const small = rows.some(({ under2Percent }) => under2Percent) ? ' † Under 2% of the people assessed.' : '';
  return present(
    // The city's rule asks for every category's count and rate, however few are in it.
    { ...figures, isRequired: isCity },
    {
      ...aside(
        resting(compared, say`Ratios are to ${quotedValue(highest)}. `, ''),
        `${plural(each.unknown, 'person is', 'people are')} in an unknown category, and not in this table.${small}`,
      ),
      isRequired: isCity,
    },
    isTested && { ...tests, restsOn: compared },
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

function fourFifths({ ratio, ratioInterval }: ImpactRow, isEstimated: boolean): string {
  if (ratio === null) return '–';
  const { low, high } = isEstimated ? ratioInterval! : { low: ratio, high: ratio };
  if (low >= FOUR_FIFTHS - ROUNDING) return 'no';
  return (high ?? Infinity) < FOUR_FIFTHS ? 'yes' : 'unclear';
}

function cityMethod({ standard: { median } }: Filed): string[] {
  return [
    median === null
      ? 'A selection rate is the share of a category’s applicants who were selected.'
      : 'A scoring rate is the share of a category who scored above the median of everyone assessed. A score equal to the median is not above it.',
    'An impact ratio is a category’s rate over the highest rate in its table (6 RCNY §§ 5-300 and 5-301). The categories are the table’s own; the rule asks for those of the EEO-1 report.',
  ];
}

const FEDERAL_METHOD = [
  'An impact ratio is a group’s selection rate over the highest. Under 29 CFR 1607.4(D), one under four fifths is generally regarded as evidence of adverse impact; a smaller difference may be too if it is significant, and a larger one may not be if the numbers are small.',
  'Fisher’s exact test is two-sided. It and the standard deviations (a pooled z) set each group against the highest, with no allowance for the number of groups.',
  'The shortfall is how many more of a group would have been selected at the two groups’ pooled rate.',
];
