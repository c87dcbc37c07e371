import type { Listing } from '../../common/listing';
import type { Notice } from '../../common/notice';
import type { Checked } from '../../tradeoff/exact/check/properties';
import type { FractionText } from '../../tradeoff/exact/results';
import type { Lines } from '../examples';

export type Property = keyof Checked['counterExamples'];

export interface CheckedCase {
  line: number;
  features: string[];
  accuracy: FractionText;
  phi: FractionText;
}

interface Findings extends Record<Property, boolean>, Lines {
  rows: number;
  label: string;
  /** The accuracy that everyone gets, if it is equal. */
  gamma: FractionText | null;
  counterExamples: Record<Property, CheckedCase[]>;
  notices: Notice[];
}

export interface LazyCheck extends Findings {
  lines: Listing<number>;
  asked: Listing<string[]>;
  sets: { features: string[]; accuracy: Listing<FractionText>; phi: Listing<FractionText> }[];
}

export interface CheckResult extends Findings {
  /** These three have an entry for each row, up to the limit asked for. */
  lines: number[];
  asked: string[][];
  sets: { features: string[]; accuracy: FractionText[]; phi: FractionText[] }[];
}

/** The result with arrays, of so many rows at most. */
export function firstRowsOf({ lines, asked, sets, ...findings }: LazyCheck, most?: number): CheckResult {
  return {
    ...findings,
    lines: lines.slice(0, most),
    asked: asked.slice(0, most),
    sets: sets.map(({ features, accuracy, phi }) => ({
      features,
      accuracy: accuracy.slice(0, most),
      phi: phi.slice(0, most),
    })),
  };
}
