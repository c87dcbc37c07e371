import { readGroupColumn } from '../../cohort/groups/reports';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, say } from '../../common/message';
import { noticeIf } from '../../common/notice';
import { grouped, plural } from '../../common/words';
import { factChange } from '../../options/changes';
import { declaredBy, DESIGN_FLAGS, designOf, isNoisy } from '../../options/declaration';
import { FEATURE_FLAGS, flags, OUT } from '../../options/flags';
import * as is from '../../options/kinds';
import { option } from '../../options/option';
import { mechanismOf } from '../../roles/designs';
import { designHeader, privatizedHeader } from '../../roles/privatization';
import { LIMITS } from '../../table/limits';
import { peopleByCategory } from '../../table/values/variable';
import { command, type Context, tableJob } from '../analysis';
import { chanceOfTruth } from '../audit/summaries';
import { epsilonWords } from '../audit/wording';
import { rowKeys, writeCopy } from '../copy';
import { readChoices, requireConsent } from './consent';
import { describePrivatized, type PrivatizeResult, reportPrivatized } from './describe';
import { drawReports } from './draw';
import { findTelltales, readSubject } from './exposure';
import { isOrderTelling } from './order';
import { oneValueEach } from './persons';

export const OPTIONS = {
  column: option(is.TEXT, '<column>', 'the column to privatize', { isRequired: true }),
  epsilon: option(is.POSITIVE, '<e>', 'the privacy level; smaller is more private'),
  ...DESIGN_FLAGS,
  categories: option(is.VALUES, '<a,b>', 'every value that a person could have', { isRequired: true }),
  out: OUT,
  drop: option(
    is.COLUMNS,
    '<a,b>',
    'columns to leave out of the copy, such as those that give the true values away',
  ),
  keep: option(is.COLUMNS, '<a,b>', 'columns to keep although they give the true values away'),
  ...flags('verbatim'),
  ...FEATURE_FLAGS,
};
type Own = typeof OPTIONS;

export default command(tableJob(privatize, OPTIONS), {
  summary: 'write a copy of a table with one column put through randomized response',
  examples: [
    [
      'Write a copy in which sex is randomized at ε = 2',
      'privatize loans.csv --column sex --epsilon 2 --categories female,male --out private.csv',
    ],
    [
      'Use forced response, as with a die',
      'privatize loans.csv --column sex --forced female=1/6,male=1/6 --categories female,male --out forced.csv',
    ],
  ],
  mainFlags: ['epsilon', 'design', 'drop', 'keep', 'count', 'person'],
  describe: describePrivatized,
  report: reportPrivatized,
});

/** Everyone takes a draw of their own, at some tens of nanoseconds each. */
const MOST_PEOPLE = 1e8;
const USELESS_EPSILON = Math.log(100);

async function privatize(context: Context<Own>): Promise<PrivatizeResult> {
  const { options } = context;
  const { categories, out } = options;
  const declaration = declaredBy(options)!;
  if (!isNoisy(declaration) && options.epsilon === undefined)
    throw new UserError(
      'bad-flag',
      'Nothing says how to privatize the column.',
      say`Give an ε${flagHint('epsilon')}, or a design${flagHint('design')}.`,
    );
  if (categories.length < 2 || options.epsilon === Infinity) {
    throw new UserError(
      'bad-categories',
      'Randomized response needs a finite ε and at least two categories.',
      'List every value that a person could have.',
    );
  }
  if (categories.length > LIMITS.groups) {
    throw new UserError(
      'too-many-groups',
      `There are ${grouped(categories.length)} categories, and no audit takes more than ${grouped(LIMITS.groups)}.`,
      'Merge some of the values first.',
    );
  }
  const subject = await readSubject(context, options.column);
  const { column, roles, people, attribute } = subject;
  const choices = readChoices(context, subject, options);
  const count = roles.count?.name;
  if (people.total > MOST_PEOPLE) {
    throw new UserError(
      'too-large',
      `The counts add up to more than ${grouped(MOST_PEOPLE)} people.`,
      'Privatize each report where it is collected.',
    );
  }
  const source = { variable: attribute, privatization: { plain: true, categories } };
  const { names, reports, notices: ofValues } = readGroupColumn(column, source, people);
  const response = mechanismOf(declaration, names, column.values().keyOf);
  const [{ epsilon }, design] = [response, designOf(declaration)];
  const header = design
    ? designHeader(column.name, design)
    : privatizedHeader(column.name, epsilon, names.length);
  const telltales = await findTelltales(context, subject, choices.drop);
  requireConsent(subject, telltales, choices);

  const steady = oneValueEach(column.name, reports, names.length, people.persons);
  const keyOf =
    count === undefined ? undefined : await rowKeys(context, [column.name, count, ...choices.drop]);
  const shuffled = count === undefined && isOrderTelling(attribute, people);
  const renumbered = choices.drop.find((name) => name === people.persons?.column);
  const dropped = choices.drop.filter((name) => name !== renumbered);
  const drawn = drawReports(
    { names, reports: steady.truths, response },
    { people, keyOf, shuffles: shuffled, renumbers: renumbered !== undefined },
    context.monitor,
  );
  const blanks = peopleByCategory({ name: header, categories: [...names, ''], codes: reports }).at(-1)!;
  const notices = [
    // Nested columns are judged and copied like the rest.
    ...context.frame.notices([]).filter(({ code }) => code !== 'nested-column'),
    ...people.notices,
    ...ofValues.filter(({ code }) => code === 'category-unused'),
    ...telltales.map(({ column: name, givesAway, finding }) => ({
      code: givesAway ? 'kept-knowingly' : 'proxy',
      message: givesAway
        ? say`${quotedColumn(name)} is kept, and gives ${quotedColumn(column.name)} away: it ${finding}.`
        : say`${quotedColumn(name)} hints at ${quotedColumn(column.name)}: it ${finding}.`,
    })),
    ...noticeIf(
      shuffled,
      'rows-shuffled',
      say`Shuffled the rows, because their order gave ${quotedColumn(column.name)} away.`,
    ),
    ...noticeIf(
      epsilon >= USELESS_EPSILON,
      'weak-epsilon',
      design
        ? `This design gives ${epsilonWords(epsilon)}: some answers all but give a person’s true value away.`
        : `ε = ${epsilon} protects nobody: a report is over 100 times as likely to be the true value as any one other. Use a smaller ε, such as 1 or 2.`,
    ),
    ...(await writeCopy(context, out, {
      rows: drawn.rows,
      without: dropped,
      replaced: [
        { column: column.name, name: header, values: drawn.reports },
        ...(drawn.counts ? [{ column: count!, values: drawn.counts }] : []),
        ...(drawn.ids ? [{ column: renumbered!, values: drawn.ids }] : []),
      ],
      change: {
        ...(design && factChange(header, { privatized: { ...declaration, categories: names } })),
        ...(people.persons && { person: people.persons.column }),
      },
    })),
    ...noticeIf(
      blanks > 0,
      'blanks-kept',
      `The column stays blank in ${plural(blanks, 'row')}. ε does not hide who chose not to report.`,
    ),
    ...steady.notices,
    ...noticeIf(
      drawn.ids,
      'persons-renumbered',
      say`${quotedColumn(renumbered ?? '')} now holds random numbers, since an audit must know which rows are one person.`,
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
    exposedBy: telltales.filter(({ givesAway }) => givesAway).map((each) => each.column),
    dropped,
    shuffled,
    notices,
  };
}
