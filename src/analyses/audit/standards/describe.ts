import { flagHint, quotedColumn, quotedValue, say, textOf } from '../../../common/message';
import { noticeIf } from '../../../common/notice';
import { grouped, listed } from '../../../common/words';
import { banner, type Block, finePrint, heading, list, notices } from '../../../render/blocks';
import { table } from '../../../render/table';
import { verdictBanner } from '../banner';
import type { GroupAudit, Readings } from '../result';
import { tableBlocks } from './describe-table';
import { type Filing, hasSeveralRows } from './result';
import { describeFunnel } from './stages';

type Filed = GroupAudit & Readings & Filing;

export const isFiling = <Result extends Partial<Filing>>(result: Result): result is Result & Filing =>
  result.tables !== undefined;

export const STANDARD_NAMES = { ll144: 'Local Law 144 summary', eeoc: 'Adverse impact tables' };

const CITY_TABLES = ['Sex', 'Race or ethnicity', 'Sex with race or ethnicity'];
const OWN_INTERVALS =
  'An interval in a table is for that ratio alone. The headline’s can be wider, since it allows for picking one ratio out of many.';
const BLANK = '(to be filled in)';
/** The page says these in its own way, or they are about error rates, which it does not give. */
const SAID_OTHERWISE =
  /label|^(roles-guessed|positive-guessed|non-reporters|groups-not-compared|small-group|did-not-say)$/;

export function describeFiling(result: Filed): Block[] {
  const { standard, tables } = result;
  const isCity = standard.name === 'll144';
  const hasExcluded = tables.some(({ rows }) => rows.some(({ isExcluded }) => isExcluded));
  const all = [
    ...standard.notices,
    ...[result, ...result.otherReadings].flatMap((reading) => reading.notices),
  ].filter(({ code }) => !SAID_OTHERWISE.test(code));
  return [
    heading(STANDARD_NAMES[standard.name]),
    ...headline(result),
    table(
      'About this audit',
      ['What', 'Value'],
      [
        ['Auditor', standard.auditor ?? BLANK],
        ['Date of the audit', standard.auditDate ?? BLANK],
        ['Date the tool came into use', standard.distributionDate ?? BLANK],
        ['Source and explanation of the data', standard.dataSource ?? BLANK],
        ['People assessed', grouped(standard.people)],
        ...(standard.where ? [['Only those for whom', standard.where]] : []),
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
      list(
        ...(isCity ? cityMethod(result) : FEDERAL_METHOD),
        sizeableRule(result),
        ...(tables.some((each) => each.reference !== undefined || each.isEstimated || hasSeveralRows(each))
          ? [OWN_INTERVALS]
          : []),
        'These are statistics, and no legal finding.',
      ),
    ),
    ...notices([
      ...new Map(all.map((notice) => [textOf(notice.message), notice])).values(),
      ...noticeIf(
        tables.some((each) => each.unknown > 0),
        'non-reporters',
        'Those in an unknown category are left out of a table, and counted under it.',
      ),
    ]),
    ...describeFunnel(standard.funnel),
  ];
}

/** The page is for others to read, so it does not say "You allow". The change since a baseline has a headline of its own. */
function headline(result: Filed): Block[] {
  const { overall } = result;
  if (overall.change) return [];
  if (lacksWantedClass(result))
    return [
      banner(
        'unsure',
        say`Nothing says which value of ${quotedColumn(result.prediction)} people want.`,
        say`Each has its tables below, and a low ratio is adverse only for a value that is wanted. Say which that is${flagHint('favourable')}. Until then, a gate goes by the lowest ratio of any.`,
      ),
    ];
  const own = verdictBanner(result);
  return [overall.ratio ? { ...own, limit: `The floor is ${overall.ratio.floor}.` } : own];
}

/** The lowest ratio may then be of being turned down. A pass holds whichever class is wanted. */
export const lacksWantedClass = ({
  class: name,
  isFavourableKnown,
  overall,
}: GroupAudit & Readings): boolean =>
  name !== undefined && !isFavourableKnown && !!overall.ratio && !overall.isPass;

const sizeableRule = ({ standard }: Filed): string =>
  `A few people can have the highest rate by luck, so the verdict sets every category against the sizeable ones, where a table has any. Here those have ${standard.sizeableFrom} people or more: 2% of those assessed, but at least 10 and at most 100.`;

function cityMethod({ standard: { median } }: Filed): string[] {
  return [
    median === null
      ? 'A selection rate is the share of a category’s applicants who were selected.'
      : 'A scoring rate is the share of a category who scored above the median of everyone assessed. A score equal to the median is not above it.',
    'An impact ratio is a category’s rate over the highest rate in its table (6 RCNY §§ 5-300 and 5-301). The rule asks for the categories of the EEO-1 report; these are the table’s own, but for any note below.',
  ];
}

const FEDERAL_METHOD = [
  'An impact ratio is a group’s selection rate over the highest, unless its table says otherwise. Under 29 CFR 1607.4(D), one under four fifths is generally regarded as evidence of adverse impact; a smaller difference may be too if it is significant, and a larger one may not be if the numbers are small.',
  'Fisher’s exact test is two-sided. It and the standard deviations (a pooled z) set each group against one other, with no allowance for the number of groups.',
  'The shortfall is how many more of a group would have been selected at the two groups’ pooled rate.',
];
