// How a design is declared. It is apart from the designs themselves, which most commands never load.
export const DESIGNS = ['warner', 'forced-response', 'unrelated-question', 'unary'] as const;

/** What each is called in a sentence. */
export const DESIGN_NAMES = {
  matrix: 'a matrix of chances',
  warner: 'Warner’s design',
  'forced-response': 'forced response',
  'unrelated-question': 'an unrelated question',
  unary: 'unary encoding',
};

/** ε for plain randomized response, or else a survey design's chances. */
export interface Terms {
  /** Smaller is more private. */
  epsilon?: number;
  design?: (typeof DESIGNS)[number];
  /** Warner's design, or an unrelated question: the chance of being asked the real question. */
  direct?: number;
  /** Forced response: the chance of being told to give each answer. */
  forced?: Record<string, number>;
  /** How people answer the unrelated question. */
  unrelated?: Record<string, number>;
  /** For each true category in turn, the chance of each report. */
  matrix?: number[] | number[][];
  /** Unary encoding: the chance that the bit of a person's own category is set. */
  ownBit?: number;
  /** Unary encoding: the chance that any other bit is set. */
  otherBit?: number;
}

export type DesignName = 'matrix' | (typeof DESIGNS)[number];

/** The design that is named, or that the chances given belong to. Plain randomized response has none. */
export function designOf(terms: Terms): DesignName | undefined {
  const { design, matrix, forced, unrelated, direct, ownBit, otherBit } = terms;
  if (design) return design;
  if (matrix) return 'matrix';
  if (forced) return 'forced-response';
  if (unrelated) return 'unrelated-question';
  if (direct !== undefined) return 'warner';
  return (ownBit ?? otherBit) === undefined ? undefined : 'unary';
}
