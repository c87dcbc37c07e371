import type { RowWeights, Terms } from '../influence/estimate';
import type { Design, Placed } from './design';

/** Each row once, in one group and with its membership of that. */
export interface Copy {
  codes: Uint16Array;
  memberships: Float64Array;
}

/**
 * A regression on the groups and the controls. With true groups there is one copy of the rows. With privatized ones
 * there is a copy for each group, and a membership can be negative.
 */
export interface Problem {
  design: Design;
  groups: number;
  copies: Copy[];
  rowWeights: RowWeights;
  terms: Terms;
  /** Whether it is logistic, and not linear. */
  isRate: boolean;
  /** Called many times a second. */
  tick(): void;
}

/** What takes part in a fit. */
export interface Active {
  /** Each row's weight, or 0. */
  weights: Float64Array;
  /** For each group, 1 or 0. */
  groups: Uint8Array;
}

/** The design's, and then the groups as one more. */
export const inputsOf = ({ design, copies, groups }: Problem): Placed[] => [
  ...design.inputs,
  { codes: copies[0].codes, levels: groups, first: design.width, control: -1 },
];

export function membershipsIn({ design, copies }: Problem, group: number): Float64Array {
  const own = new Float64Array(design.rows);
  for (const { codes, memberships } of copies)
    for (let row = 0; row < own.length; row++) if (codes[row] === group) own[row] += memberships[row];
  return own;
}

/** 1 for each row that has a base and may be in one of these groups. */
export function rowsIn({ design, copies, terms: { base } }: Problem, groups?: Uint8Array): Uint8Array {
  const rows = new Uint8Array(design.rows);
  for (const { codes, memberships } of copies)
    for (let row = 0; row < rows.length; row++)
      if (base[row] !== 0 && memberships[row] !== 0 && (!groups || groups[codes[row]])) rows[row] = 1;
  return rows;
}
