import { numbersOf } from '../../cohort/outcomes/numbers';
import type { People } from '../../cohort/people/people';
import { FRACTION } from '../../cohort/model-reading';
import { UserError } from '../../common/errors';
import { type Message, quotedColumn, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { plural } from '../../common/words';
import type { Column } from '../../roles/column';
import type { Model, ScoreRange } from '../files/model';

/** A score is far from those of training once it lies this many of their spans beyond them. */
const FAR = 0.25;
/** No chance is as large as this, though a ratio that was under 1 throughout training can be a little over. */
const NO_CHANCE = 10;
/** Fewer rows than this can all have low scores by chance. */
const TELLING_ROWS = 5;
/** The same for lying in the middle of a scale, or on one side of its cut-offs. */
const MANY_ROWS = 30;

/** Rounded outwards to the first figure of its span, so that it names nobody's own score. */
export function rangeOf(column: string, scores: Float64Array): ScoreRange {
  const given = scores.filter(Number.isFinite);
  const least = given.reduce((lowest, score) => Math.min(lowest, score));
  const most = given.reduce((highest, score) => Math.max(highest, score));
  const unit = 10 ** Math.floor(Math.log10(most - least || 1));
  const tidy = (units: number): number => Number((units * unit).toPrecision(12));
  return { column, least: tidy(Math.floor(least / unit)), most: tidy(Math.ceil(most / unit)) };
}

/** The column that a model's rule cuts, if it cuts one. */
export function scoreColumnOf({ base, method, training }: Model): string | undefined {
  if (base.kind === 'score') return base.column;
  return (
    training.score?.column ??
    (method === 'group-blind' && 'encoding' in base ? base.encoding[0].column : undefined)
  );
}

/** Refuses scores on another scale than the rule's, and points out a few that lie far beyond it. */
export function checkScale(model: Model, column: Column, { rows }: People): Notice[] {
  const all = numbersOf(column, true);
  const scores = Float64Array.from(rows, (row) => all[row]);
  const scale = scaleOf(model);
  const rule = scale ? `on scores ${scale.text}` : `to cut at ${thresholdsOf(model)[0]}`;
  const refuse = (found: Message, at: number): never => {
    throw new UserError(
      'other-scale',
      say`${quotedColumn(column.name)} ${found}, and the rule was made ${rule}.`,
      'Put the scores on that scale, or train again on these.',
      column.placeOf(rows[at]),
    );
  };
  const isMany = scores.length >= MANY_ROWS;
  if (areFractions(scores) && (cutsAboveOne(model) || (isMany && isSigned(model))))
    refuse('runs only from 0 to 1', 0);
  if (!scale) return [];

  const isFar = (score: number): boolean => score < scale.low || score > scale.high;
  const far = scores.filter(isFar).length;
  if (2 * far > scores.length) refuse(`holds scores such as ${scores.find(isFar)}`, scores.findIndex(isFar));
  const stray = scale.isOfChances ? scores.findIndex((score) => Math.abs(score) >= NO_CHANCE) : -1;
  if (stray >= 0) refuse(`holds the score ${scores[stray]}`, stray);
  const message = say`The rule was made ${rule}, and ${quotedColumn(column.name)} is far outside that in ${plural(far, 'row')}. Check ${far === 1 ? 'it' : 'them'}: the rule was applied all the same.`;
  const oneSided = say`Every score in ${quotedColumn(column.name)} is on one side of the rule’s cut-offs. Check their scale: the rule was made ${rule}.`;
  return [
    ...noticeIf(far > 0, 'far-scores', message),
    ...noticeIf(isMany && areOnOneSide(scores, thresholdsOf(model)), 'one-sided-threshold', oneSided),
  ];
}

const areOnOneSide = (scores: Float64Array, thresholds: number[]): boolean =>
  thresholds.length > 0 &&
  [true, false].some((isUnder) =>
    scores.every((score) => thresholds.every((cut) => score < cut === isUnder)),
  );

/** As log-odds and z-scores are. */
const isSigned = ({ training: { score } }: Model): boolean => !!score && score.least <= -2 && score.most >= 2;

interface Scale {
  /** Scores beyond these are far from it. */
  low: number;
  high: number;
  text: string;
  isOfChances?: boolean;
}

function scaleOf(model: Model): Scale | undefined {
  const range = model.training.score;
  if (range) {
    const isOfChances = range.least >= 0 && range.most <= 1;
    const [least, most] = isOfChances ? [0, 1] : [range.least, range.most];
    const margin = FAR * (most - least);
    return { low: least - margin, high: most + margin, text: `from ${least} to ${most}`, isOfChances };
  }
  // A file with no range still tells a scale of fractions by its unit or its cut-offs. Log-odds pass 1, so it is wide.
  const thresholds = thresholdsOf(model);
  const isFractional =
    model.reading.units?.[scoreColumnOf(model)!] === FRACTION ||
    (thresholds.every((each) => Math.abs(each) <= 1) && !thresholds.every(Number.isInteger));
  return isFractional ? { low: -NO_CHANCE / 2, high: NO_CHANCE / 2, text: 'of about 0 to 1' } : undefined;
}

function thresholdsOf({ base, postProcessing }: Model): number[] {
  if (base.kind !== 'score') return [];
  const steps = postProcessing && 'steps' in postProcessing ? postProcessing.steps.flat() : [];
  return [base, ...steps].flatMap(({ threshold }) => threshold ?? []);
}

function cutsAboveOne(model: Model): boolean {
  const { base, training } = model;
  if (base.kind === 'score') return thresholdsOf(model).every((threshold) => threshold > 1);
  return (
    !!training.score && training.score.most >= NO_CHANCE && !model.reading.units?.[training.score.column]
  );
}

const areFractions = (scores: Float64Array): boolean =>
  scores.length >= TELLING_ROWS &&
  scores.every((score) => score >= 0 && score <= 1) &&
  !scores.every(Number.isInteger);
