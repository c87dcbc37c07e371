import type { Step } from '../../../cohort/people/funnel';
import type { CellValue, Message } from '../../../common/message';
import type { Notice } from '../../../common/notice';
import type { MayTellOfFew } from '../../../common/subtraction';
import type { Settings } from '../../../options/settings';
import type { Interval, RelativeRate } from '../../../stats/rates/results';

/** The tables that a rule asks for, and what stands beside them. */
export interface Filing {
  standard: {
    name: NonNullable<Settings['standard']>;
    /** Everyone with a decision or a score. */
    people: number;
    /** Where the filing is of one stage: the conditions that they meet. */
    where: Message | null;
    /** Where it is of a whole funnel: the steps, the decision last. */
    funnel: Step[];
    /** The fewest people in a sizeable category. */
    sizeableFrom: number;
    /** Where the rates are of scoring above it. */
    median: number | null;
    notices: Notice[];
    /** These are the user's to fill in. */
    auditor: string | null;
    auditDate: string | null;
    /** When the tool came into use. */
    distributionDate: string | null;
    dataSource: string | null;
    justification: string | null;
  };
  tables: ImpactTable[];
}

/** A category against another. All is null for one that is left out, or whose rate cannot be told. */
export interface Impact {
  ratio: number | null;
  ratioInterval: RelativeRate | null;
  /** Null against itself, for estimates, and where a person may have several rows. */
  p: number | null;
  sd: number | null;
  shortfall: number | null;
}

/** Its own `Impact` is against the highest, as the rules have it. */
export interface ImpactRow extends Impact, MayTellOfFew {
  name: CellValue;
  people: number;
  /** Where a person may have several rows: how many there are. Those selected, and the rate, are then of these. */
  decisions?: number;
  /** Or above the median. These two are null where they cannot be told. */
  selected: number | null;
  rate: number | null;
  rateInterval: Interval;
  under2Percent: boolean;
  isExcluded: boolean;
  /** Whether under five people are in it. */
  isRare?: true;
  toSizeable: Impact;
  toReference?: Impact;
}

export const hasSeveralRows = ({ rows }: ImpactTable): boolean => rows[0].decisions !== undefined;

/** Where a rare category is hidden, the sizeable one is given either way, or it would tell whose rate is the highest. */
export const showsSizeable = (
  { highest, sizeable, rows }: ImpactTable,
  { name }: Filing['standard'],
): boolean =>
  sizeable !== highest || (name === 'eeoc' && rows.some(({ isRare, isExcluded }) => isRare && !isExcluded));

/** Whether ratios to the highest could tell of a few people. Those to the highest sizeable category then stand in their place. */
export const hidesHighest = ({ highest, rows }: ImpactTable): boolean =>
  rows.some(
    ({ name, isRare, isExcluded, fewest }) => (isRare && !isExcluded) || (name === highest && fewest),
  );

export const HIGHEST_HIDDEN =
  'Impact ratios are to the highest sizeable category, since those to the highest of all could tell of a few people.';

export interface ImpactTable {
  /** Where the decisions have several: the class whose rates these are. */
  class?: CellValue;
  columns: string[];
  /** Those whose category is not known. */
  unknown: number;
  highest: CellValue;
  /** The highest of the sizeable categories, or of all if none is sizeable. The verdict is against it. */
  sizeable: CellValue;
  reference?: CellValue;
  /** Whether the figures are corrected for noise, and are no counts. */
  isEstimated: boolean;
  rows: ImpactRow[];
}
