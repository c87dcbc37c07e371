import {
  flagHint,
  joined,
  listOf,
  type Message,
  quotedColumn,
  quotedColumns,
  quotedValue,
  say,
} from '../../../common/message';
import { grouped, headcount, percent, plural } from '../../../common/words';
import { aside, type Block, chart, notices, paragraph, present } from '../../../render/blocks';
import type { Dot } from '../../../render/chart';
import { decimal, points } from '../../../render/formats';
import { strong } from '../../../render/rich-text';
import { foremost, withoutForemost } from '../../foremost';
import type { Interval } from '../../../stats/rates/results';
import { describeRegister } from '../register/describe';
import { burdenedGroups, groupTables } from './describe-groups';
import type { ModelNeeds, ProtectedInput } from './result';

/** The picture must leave room for the answer and a button. */
const MOST_DOTS = 9;
const MOST_NAMED = 6;
const SERIES = { keep: 'Keep', drop: 'Can go' };

export const describeModelNeeds = (result: ModelNeeds): Block[] => [
  ...summarizeModelNeeds(result),
  ...modelNeedsDetails(result),
];

/** The answer and its picture. */
export function summarizeModelNeeds(result: ModelNeeds): Block[] {
  return present(
    ...foremost(result.notices),
    result.protectedInputs.length > 0 && protectedAnswer(result),
    advice(result),
    burdenedGroups(result),
    result.alone.some(({ isRead }) => isRead) && changesChart(result),
  );
}

export function modelNeedsDetails(result: ModelNeeds): Block[] {
  return present(
    accuracy(result),
    ...describeRegister(result),
    ...groupTables(result),
    method(result),
    ...notices(withoutForemost(result.notices)),
  );
}

const limitText = (share: number): string => `${decimal(100 * share, 4)}%`;
/** Shares under this have a second decimal, to be told from the usual allowance. */
const FINE = 0.02;
const shareText = (share: number): string => percent(share, share > 0 && share < FINE ? 2 : 1);
/** So that "at most" stays true. */
const roundedUp = (share: number, digits: number): number => Math.ceil(share * 10 ** digits) / 10 ** digits;
const itOrThem = ({ length }: unknown[]): string => (length === 1 ? 'it' : 'them');

function protectedAnswer({ protectedInputs, rows, together }: ModelNeeds): Block {
  const named = (inputs: ProtectedInput[]): Message => quotedColumns(inputs.map(({ column }) => column));
  const read = protectedInputs
    .filter(({ isRead }) => isRead)
    .sort((a, b) => b.depends.estimate - a.depends.estimate);
  const unread = protectedInputs.filter(({ isRead }) => !isRead);
  const never = say`takes ${named(unread)}, but never uses ${itOrThem(unread)}.`;
  if (read.length === 0) return paragraph(strong(say`The model ${never}`));
  const tested = read.filter(({ values }) => values > 1);
  const untested = read.filter(({ values }) => values < 2);
  const clauses = tested.map(({ column, people, tried, isEveryValue, isExpected }, at) => {
    const whom =
      tried < rows ? ` of a sample of ${grouped(tried)}` : at > 0 ? '' : ` of the ${headcount(tried)}`;
    const number =
      tried < rows
        ? `about ${grouped(Number(((rows * people) / tried).toPrecision(2)))}`
        : `${isExpected ? 'about ' : ''}${grouped(people)}`;
    const some = `${number}${at > 0 ? '' : ` of the ${headcount(rows)}`} (${percent(people / tried)}${tried < rows ? ' of a sample' : ''})`;
    const count =
      people > 0
        ? `${isEveryValue ? '' : 'at least '}${some}`
        : `none${whom}${isEveryValue ? '' : ' with the values tried'}`;
    return say`on ${read.length > 1 ? quotedColumn(column) : 'it'} for ${count}`;
  });
  const isIdle = tested.every(
    ({ people, tried, isEveryValue }) => people === 0 && tried === rows && isEveryValue,
  );
  const depends = isIdle
    ? say`No decision in this table depends on ${tested.length < read.length ? named(tested) : itOrThem(tested)}.`
    : say`The decision depends ${listOf(clauses)}.`;
  const rest = [
    tested.length > 0 ? depends : '',
    tested.some(({ column, people }) => people > 0 && together.columns.includes(column))
      ? 'That counts every other value that they might have had, and a constant is only one.'
      : '',
    untested.length > 0
      ? say`This table has no second value of ${named(untested)} to try, so it cannot show whose decision depends on ${itOrThem(untested)}.`
      : '',
    unread.length > 0 ? say`It also ${never}` : '',
  ];
  return paragraph(
    strong(say`The model reads ${named(read)}, which ${read.length > 1 ? 'are' : 'is'} protected. `),
    joined(rest.filter(Boolean), ' '),
  );
}

function advice(result: ModelNeeds): Block {
  const { model, together, unsettled, decisions, maxLoss, alone, mustKeep } = result;
  const [all, going] = [model.inputs.length, together.columns];
  const named = quotedColumns(going, MOST_NAMED);
  const neverUsed =
    going.length > 0 ? say` It never uses ${named}, so ${going.length > 1 ? 'those' : 'that'} can go.` : '';
  if (decisions.length < 2) {
    return paragraph(
      strong(
        'These rows cannot show what the model needs: it decides alike for all of them, or all but a few. ',
      ),
      say`Check its cut-off${flagHint('threshold')}, or use a table in which its decisions differ.${neverUsed}`,
    );
  }
  const doubted = unsettled && quotedColumns(unsettled.columns, going.length > 0 ? 3 : MOST_NAMED);
  const isAnyProtected = result.protectedInputs.some(({ column }) => unsettled?.columns.includes(column));
  const keepThem =
    unsettled &&
    `so keep ${itOrThem(unsettled.columns)}${isAnyProtected ? ', or train again without what is protected' : ''}`;
  if (going.length === 0 && unsettled) {
    return paragraph(
      strong(say`These rows cannot show that the model can do without ${doubted!}, ${keepThem!}. `),
      doubt(result),
    );
  }
  if (going.length === 0) {
    const isEveryInput = alone.length === all && mustKeep.length === 0;
    const free = alone.filter(({ column }) => !mustKeep.includes(column));
    return paragraph(
      strong(`Keep ${all === 1 ? 'the model’s one input' : `all ${grouped(all)} of the model’s inputs`}. `),
      free.length === 0
        ? 'None is free to be replaced by a constant.'
        : say`With a constant in place of ${all === 1 ? 'it' : isEveryInput ? 'any one' : 'any that is free to go'}, more decisions change than you allow, which is ${limitText(maxLoss)}.${rareDecision(result)}`,
    );
  }
  const but = unsettled ? say`; the rows cannot show that ${doubted!} can go too, ${keepThem!}` : '';
  const { estimate, high } = together.changed;
  const constants = going.length > 1 ? 'constants' : 'a constant';
  const place = unsettled
    ? say`${constants} in place of ${named}`
    : `${constants} in ${going.length > 1 ? 'their' : 'its'} place`;
  return paragraph(
    strong(
      say`The model can do without ${going.length < all ? grouped(going.length) : 'all'} of its ${plural(all, 'input')}: ${named}${but}. `,
    ),
    high === 0
      ? say`It never uses ${itOrThem(going)}, so no decision changes.${unsettled ? say` ${doubt(result)}` : rareDecision(result)}`
      : say`With ${place}, ${estimate === 0 ? 'no decision changed' : `${shareText(estimate)} of decisions change`}, and at most ${shareText(roundedUp(high, high < FINE ? 4 : 3))} ${estimate === 0 ? 'would ' : ''}on new people. You allow ${limitText(maxLoss)}.${rareDecision(result)}`,
  );
}

/** Which limit the rows could not show to be met. */
function doubt({ unsettled, heldOut, maxLoss, maxLossOfEach, decisions }: ModelNeeds): Message {
  const { changed, byDecision } = unsettled!;
  const worst = byDecision.reduce((a, b) => (b.changed.high > a.changed.high ? b : a));
  if (changed.high > maxLoss || worst.changed.high <= maxLossOfEach)
    return `A test on ${headcount(heldOut)} leaves open that ${changed.high > maxLoss ? `up to ${shareText(changed.high)}` : `over ${limitText(maxLoss)}`} of decisions would change, and you allow ${limitText(maxLoss)}. More rows may settle it.`;
  const { share } = decisions.find(({ decision }) => decision === worst.decision)!;
  return say`Only ${percent(share)} of people get ${quotedValue(worst.decision)}, and up to ${percent(worst.changed.high, 0)} of those decisions might change, where ${limitText(maxLossOfEach)} may. More rows may settle it.`;
}

/** Said where a decision's own limit is the tighter one. */
function rareDecision({ decisions, maxLoss, maxLossOfEach }: ModelNeeds): Message {
  const { decision, share } = decisions.reduce((a, b) => (b.share < a.share ? b : a));
  if (share * maxLossOfEach >= maxLoss || maxLossOfEach === 1) return '';
  return say` ${share < 0.2 ? 'Only ' : ''}${percent(share)} of people get ${quotedValue(decision)}, so no more than ${limitText(maxLossOfEach)} of those decisions may change either.`;
}

function changesChart({ alone, together }: ModelNeeds): Block {
  const dot = (row: string, { estimate, low, high }: Interval<number>, canGo: boolean): Dot => ({
    row,
    series: canGo ? SERIES.drop : SERIES.keep,
    value: estimate,
    low,
    high,
    tip: `${row}: ${shareText(estimate)} (${shareText(low)} to ${shareText(high)})`,
  });
  const largest = alone.toSorted((a, b) => b.changed.estimate - a.changed.estimate).slice(0, MOST_DOTS);
  const dots = largest.map(({ column, changed }) => dot(column, changed, together.columns.includes(column)));
  const going = together.columns.length;
  if (going > 1) dots.push(dot(`The ${grouped(going)} that can go`, together.changed, true));
  else if (going === 1 && !dots.some(({ series }) => series === SERIES.drop))
    dots.push(dot(together.columns[0], together.changed, true));
  return chart({
    kind: 'intervals',
    description: `Decisions that change with a constant in place of ${alone.length > MOST_DOTS ? `each of the ${MOST_DOTS} inputs that matter most` : 'each input'}`,
    x: 'Decisions that change without it',
    series: Object.values(SERIES).filter((name) => dots.some(({ series }) => series === name)),
    dots,
  });
}

function accuracy({ together: { accuracy, changed, columns } }: ModelNeeds): Block | undefined {
  if (!accuracy) return undefined;
  const { label, before, after, loss } = accuracy;
  const now = say`The model is right about ${quotedColumn(label)} for ${percent(before.estimate)} of these people`;
  if (changed.high === 0) return paragraph(say`${now} (${points(before.low)} to ${points(before.high)}).`);
  const without =
    columns.length > 1 ? `the ${grouped(columns.length)} that can go` : quotedColumn(columns[0]);
  const lost =
    loss.high > 0
      ? `It would lose at most ${points(roundedUp(loss.high, 3))} points.`
      : 'It would lose nothing.';
  return paragraph(say`${now}, and for ${percent(after.estimate)} without ${without}. ${lost}`);
}

function method({ model, rows, heldOut, seed, confidence }: ModelNeeds): Block {
  return aside(
    `${model.name} is not trained again: it still takes every input, and is given a constant for each that you stop collecting. The constants, and the order of dropping, are chosen on half of the ${headcount(rows)}. The changes are counted on ${grouped(heldOut)} of the others (seed ${seed}), with ${limitText(confidence)} intervals. Inputs go for as long as the upper limit stays within what you allow. Not every set is tried. All this holds for new people only if the model was not trained on these.`,
  );
}
