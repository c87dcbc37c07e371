import type { CellValue } from '../../../common/message';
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

export interface ImpactRow extends MayTellOfFew {
  name: CellValue;
  people: number;
  /** Where a person may have several rows: how many there are. Those selected, and the rate, are then of these. */
  decisions?: number;
  /** Or above the median. These three are null where they cannot be told, and the ratio for a category left out. */
  selected: number | null;
  rate: number | null;
  ratio: number | null;
  rateInterval: Interval;
  ratioInterval: RelativeRate | null;
  under2Percent: boolean;
  isExcluded: boolean;
  /** Whether under five people are in it. */
  isRare?: true;
  /** Against the highest. Null for the highest itself, for estimates, and where a person may have several rows. */
  p: number | null;
  sd: number | null;
  shortfall: number | null;
}

export const hasSeveralRows = ({ rows }: ImpactTable): boolean => rows[0].decisions !== undefined;

export interface ImpactTable {
  /** Where the decisions have several: the class whose rates these are. */
  class?: CellValue;
  columns: string[];
  /** Those whose category is not known. */
  unknown: number;
  highest: CellValue;
  /** Whether the figures are corrected for noise, and are no counts. */
  isEstimated: boolean;
  rows: ImpactRow[];
}
