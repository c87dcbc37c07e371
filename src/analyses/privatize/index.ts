import { type DesignName, designOf, mechanismOf } from '../../cohort/designs';
import { readGroupColumn } from '../../cohort/group-column';
import { attributeOf } from '../../cohort/people';
import { declaredBy, designHeader, isNoisy, privatizedHeader } from '../../cohort/privatized';
import { UserError } from '../../common/errors';
import { type Notice, noticeIf } from '../../common/notice';
import { grouped, plural } from '../../common/words';
import { HEADER } from '../../data/frame';
import { DESIGN_FLAGS } from '../../settings/declaration';
import { flags, OUT } from '../../settings/flags';
import { option } from '../../settings/option';
import { drawAnswer, drawBits } from '../../stats/channels/designs';
import { secureEntropy } from '../../stats/channels/entropy';
import { analysis, type Context } from '../analysis';
import { epsilonWords } from '../audit/design-wording';
import { chanceOfTruth } from '../audit/summaries';
import { rowReader, writeCopy } from '../copy';
import { describePrivatized, reportPrivatized } from './describe';
import { exposure, readColumn } from './exposure';
import * as is from '../../settings/kinds';

export const OPTIONS = {
  column: option(is.TEXT, '<column>', 'the column to privatize', { isRequired: true }),
  epsilon: option(is.POSITIVE, '<e>', 'the privacy level; smaller is more private'),
  ...DESIGN_FLAGS,
  categories: option(is.VALUES, '<a,b>', 'every value that a person could have', { isRequired: true }),
  out: OUT,
  ...flags('verbatim'),
};
type Own = typeof OPTIONS;

export default analysis({
  summary: 'write a copy of a table with one column put through randomized response',
  options: OPTIONS,
  run: privatize,
  describe: describePrivatized,
  report: reportPrivatized,
});

/** Everyone takes a draw of their own, at some tens of nanoseconds each. */
const MOST_PEOPLE = 1e8;
const USELESS_EPSILON = Math.log(100);

export interface PrivatizeResult {
  column: string;
  /** Null for a design in which some answer rules a category out. */
  epsilon: number | null;
  design?: DesignName;
  categories: string[];
  out: string;
  header: string;
  rows: number;
  truthProbability: number;
  /** The columns that give the true values away. */
  exposedBy: string[];
  notices: Notice[];
}

async function privatize(context: Context<Own>): Promise<PrivatizeResult> {
  const { settings } = context;
  const { categories, out } = settings;
  const declaration = declaredBy(settings)!;
  if (!isNoisy(declaration) && settings.epsilon === undefined)
    throw new UserError(
      'bad-flag',
      'Nothing says how to privatize the column.',
      'Give an ε (--epsilon), or a design (--design).',
    );
  const entropy = secureEntropy();
  if (categories.length < 2 || settings.epsilon === Infinity) {
    throw new UserError(
      'bad-categories',
      'Randomized response needs a finite ε and at least two categories.',
      'List every value that a person could have.',
    );
  }
  const { column, people, count } = await readColumn(context, settings.column);
  if (people.total > MOST_PEOPLE) {
    throw new UserError(
      'too-large',
      `The counts add up to more than ${grouped(MOST_PEOPLE)} people.`,
      'Privatize each report where it is collected.',
    );
  }
  const source = {
    variable: attributeOf(column, people),
    keyOf: column.keyOf,
    privatization: { plain: true, categories },
  };
  const { names, reports } = readGroupColumn(context.frame, source, people);
  const response = mechanismOf(declaration, names, column.keyOf);
  const [{ epsilon }, design] = [response, designOf(declaration)];
  const header = design
    ? designHeader(column.name, design)
    : privatizedHeader(column.name, epsilon, names.length);
  const cellsOf = await rowReader(context, [column.field]);

  // Every report takes its declared spelling: a row's own would show that it had been kept.
  const draw = (at: number): string => {
    if (reports[at] === names.length) return '';
    if (response.design === 'unary') return drawBits(reports[at], response, entropy).join('');
    return names[drawAnswer(reports[at], response, entropy)];
  };
  function* rows(): Generator<string[]> {
    if (count === undefined) {
      for (const [at, row] of people.rows.entries()) yield cellsOf(row).with(column.field, draw(at));
      return;
    }
    // The parts of one row would show its true value by their sizes, so rows that agree elsewhere are merged.
    const merged = new Map<string, Map<string, number>>();
    for (const [at, row] of people.rows.entries()) {
      const key = JSON.stringify(cellsOf(row).with(column.field, '').with(count, ''));
      const drawn =
        merged.get(key) ?? merged.set(key, new Map([...names, ''].map((name) => [name, 0]))).get(key)!;
      for (let person = 0; person < people.counts![at]; person++) {
        if (person % 2 ** 16 === 0)
          context.monitor({ stage: 'Drawing reports', fraction: at / people.rows.length });
        const report = draw(at);
        drawn.set(report, (drawn.get(report) ?? 0) + 1);
      }
    }
    for (const [key, drawn] of merged) {
      // The order in which bit strings were first drawn would tell of the true values.
      for (const [report, some] of design === 'unary' ? [...drawn].sort() : drawn)
        if (some > 0) yield JSON.parse(key).with(column.field, report).with(count, String(some));
    }
  }

  const exposed = await exposure(context, settings);
  const blanks = reports.filter((report) => report === names.length).length;
  const notices = [
    ...context.frame.notices([]),
    ...exposed.notices,
    ...noticeIf(
      epsilon >= USELESS_EPSILON,
      'weak-epsilon',
      design
        ? `This design gives ${epsilonWords(epsilon)}: some answers all but give a person’s true value away.`
        : `ε = ${epsilon} protects nobody: a report is over 100 times as likely to be the true value as any one other. Use a smaller ε, such as 1 or 2.`,
    ),
    ...(await writeCopy(context, out, {
      header: cellsOf(HEADER).with(column.field, header),
      rows: rows(),
      rewritten: [column.field],
      declares: design && { [header]: { ...declaration, categories: names } },
    })),
    ...noticeIf(
      blanks > 0,
      'blanks-kept',
      `The column stays blank in ${plural(blanks, 'row')}. ε does not hide who chose not to report.`,
    ),
    ...noticeIf(
      count !== undefined,
      'counts-redrawn',
      'Each person took a draw of their own, and the rows were counted again.',
    ),
  ];
  return {
    column: column.name,
    epsilon: Number.isFinite(epsilon) ? epsilon : null,
    design,
    categories: names,
    out,
    header,
    rows: people.total,
    truthProbability: chanceOfTruth(response),
    exposedBy: exposed.columns,
    notices,
  };
}
