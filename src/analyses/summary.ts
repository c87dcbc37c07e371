import { placeName, type Problem, type Question } from '../common/errors';
import { type Message, resting, say } from '../common/message';
import { capitalized, grouped, listed, plural } from '../common/words';
import { banner, type Block, type Tone, TONE_MARKS } from '../render/blocks';
import { tableOf } from '../render/table';
import type { Command } from './analysis';

/** The worst comes first, as it does among exit codes. */
const OUTCOMES = {
  refused: { tone: 'bad', counted: 'with no result' },
  failed: { tone: 'bad', counted: 'failed' },
  unsettled: { tone: 'unsure', counted: 'unsettled' },
  passed: { tone: 'good', counted: 'passed' },
} satisfies Record<string, { tone: Tone; counted: string }>;
type Outcome = keyof typeof OUTCOMES;
const ORDER = Object.keys(OUTCOMES) as Outcome[];

/** One file in the summary of many. */
export interface SummaryRow {
  file: string;
  outcome: Outcome;
  verdict: string;
  /** It is empty where it may not be shared. */
  figure?: Message;
  about: Message;
  excess?: number;
}

export function resultRow(file: string, asked: Command, result: { questions?: Question[] }): SummaryRow {
  const { verdict, figure, measure, restsOn = [], excess } = asked.headline!(result);
  const outcome = asked.gate!(result);
  const question = outcome !== 'passed' && result.questions?.find(({ isOffer }) => !isOffer);
  return {
    file,
    outcome,
    verdict: `${TONE_MARKS[OUTCOMES[outcome].tone]} ${verdict}`,
    figure: figure && resting(restsOn, figure, ''),
    about: question ? say`${measure}. ${question.text}` : measure,
    excess,
  };
}

export function problemRow(file: string, { question, message, place }: Problem): SummaryRow {
  return {
    file,
    outcome: 'refused',
    verdict: question ? `${TONE_MARKS.unsure} Asks first` : `${TONE_MARKS.bad} Error`,
    about: place?.line ? say`${capitalized(placeName(place))}: ${message}` : message,
  };
}

/** A figure that is left out has no say, since its place among the others would tell its size. */
export function worstFirst<Item extends { row: SummaryRow }>(items: Item[]): Item[] {
  const excessOf = ({ figure, excess = 0 }: SummaryRow): number => (figure ? excess : 0);
  return items.toSorted(
    ({ row: a }, { row: b }) =>
      ORDER.indexOf(a.outcome) - ORDER.indexOf(b.outcome) || excessOf(b) - excessOf(a),
  );
}

const countOf = (rows: SummaryRow[], wanted: Outcome): number =>
  rows.filter(({ outcome }) => outcome === wanted).length;

export const passCount = (rows: SummaryRow[]): string =>
  `${grouped(countOf(rows, 'passed'))} of ${plural(rows.length, 'file')} passed`;

/** Of rows that are in order. The table lists the first `shown`. */
export function describeSummary(rows: SummaryRow[], shown = rows.length): Block[] {
  const others = ORDER.filter((outcome) => outcome !== 'passed' && countOf(rows, outcome) > 0).map(
    (outcome) => `${grouped(countOf(rows, outcome))} ${OUTCOMES[outcome].counted}`,
  );
  const table = tableOf('Each file, the worst first', rows.slice(0, shown), [
    ['File', 'text', ({ file }) => file],
    ['Verdict', 'text', ({ verdict }) => verdict],
    ['Figure', 'text', ({ figure }) => (figure === '' ? 'left out' : (figure ?? ''))],
    ['About', 'text', ({ about }) => about],
  ]);
  return [
    banner(
      OUTCOMES[rows[0].outcome].tone,
      passCount(rows),
      others.length > 0 ? `That leaves ${listed(others)}.` : 'Each is judged by its own settings.',
    ),
    table,
  ];
}
