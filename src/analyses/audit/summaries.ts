import type { Cohort, CutOff } from '../../cohort/cohort';
import { type Groups, nonReporterNotices } from '../../cohort/groups/groups';
import type { Part } from '../../cohort/people/parts';
import { tally } from '../../cohort/totals/tally';
import { sum } from '../../common/arithmetic';
import { type CellValue, quotedColumn, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { headcount } from '../../common/words';
import type { Mechanism } from '../../stats/channels/mechanism';
import { truthProbability } from '../../stats/channels/response';
import { peopleTallied, type Tally, UNLABELLED } from '../../stats/rates/tally';
import { bareName } from '../../table/names';
import { readRange } from '../../table/values/ranges';

/** What the audit and the planner both start from. */
export function tallyGroups(cohort: Cohort, groups: Groups): { counted: Tally; notices: Notice[] } {
  const nonReporters = nonReporterNotices(groups, cohort, 'The result is for those who did.');
  return { counted: tally(cohort, groups), notices: [...cohort.notices, ...nonReporters] };
}

/** The people of each group and label, for a cohort that need have no decisions. */
export function tallyPeople(cohort: Cohort, groups?: Groups, part?: Part): Tally {
  return tally({ ...cohort, decisions: [{ chances: new Uint8Array(cohort.rows.length) }] }, groups, part);
}

export function unlabelledNotices({ label, persons }: Cohort, counted: Tally): Notice[] {
  const unlabelled = peopleTallied(counted, [UNLABELLED]).all;
  if (!label || unlabelled === 0) return [];
  const message = say`Left out ${persons ? 'rows of ' : ''}${headcount(unlabelled)} with an empty label (${quotedColumn(label.column.name)}), except from demographic parity, which needs none.`;
  return [{ code: 'empty-label', message }];
}

/** The user's own words for what is counted, which every sentence about rates needs. */
export interface Outcomes {
  prediction: string;
  label: string | null;
  /** What 0 and 1 stand for in each. */
  predictionValues: [CellValue, CellValue];
  labelValues: [CellValue, CellValue] | null;
  favourable: 0 | 1;
  /** Where the decisions are a score's. */
  cutOff?: CutOff | null;
  /** Where they are those of a model that was given: the outcomes that 0 and 1 predict. */
  forecasts?: CellValue[];
}

export function labelWords({ label }: Cohort): Pick<Outcomes, 'label' | 'labelValues'> {
  return { label: label ? bareName(label.column.name) : null, labelValues: label?.names ?? null };
}

export function outcomesOf(cohort: Cohort): Outcomes {
  const {
    decisions: [prediction],
    favourable,
  } = cohort;
  return {
    prediction: bareName(prediction.name),
    predictionValues: prediction.names,
    ...labelWords(cohort),
    favourable,
    cutOff: prediction.cutOff ?? null,
    ...(prediction.forecasts && { forecasts: prediction.forecasts }),
  };
}

export function privatizedOutcomes({ decisions: [prediction], label }: Cohort): string[] {
  return [prediction.channel && prediction.name, label?.channel && label.column.name].flatMap((name) =>
    name ? bareName(name) : [],
  );
}

export interface GroupColumnSummary {
  name: string;
  categories: number;
  /** Null for a column of true values, and for a design that has no finite ε. */
  epsilon: number | null;
  /** Where it differs by category, its mean. */
  truthProbability: number;
  /** Absent for true values and for plain randomized response. */
  design?: Mechanism['design'];
  /** Whether its groups are bands of numbers, in ascending order. */
  isBanded?: true;
}

export function summarizeColumns({ columns }: Groups): GroupColumnSummary[] {
  return columns.map((column) => ({
    name: column.name,
    categories: column.categories,
    epsilon: Number.isFinite(column.epsilon) ? column.epsilon : null,
    truthProbability: chanceOfTruth(column),
    ...(column.design && { design: column.design }),
    ...(column.epsilon === Infinity &&
      column.values.filter(readRange).length > 1 && { isBanded: true as const }),
  }));
}

export function chanceOfTruth(mechanism: Mechanism): number {
  if (mechanism.design === 'unary') return mechanism.ownBit;
  if (!mechanism.design) return truthProbability(mechanism);
  return sum(mechanism.matrix.map((row, category) => row[category])) / mechanism.categories;
}
