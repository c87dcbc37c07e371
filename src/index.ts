/** The library, and the one list of analyses. Each function resolves to what its command prints with --json. */
import type { Worded } from './common/map-messages';
import type { Notice as NoticeInParts } from './common/notice';
import { offer } from './runtime/library';

export { type Place, UserError } from './common/errors';
export type { Input } from './runtime/library';
export type { Settings } from './settings/options';

/** Something that was guessed, left out or deserves caution. The code is stable; the wording is not. */
export type Notice = Worded<NoticeInParts>;

/** Whether a table forces a trade-off between equal accuracy, need-to-know and equal privacy. */
export const verify = offer('verify', () => import('./analyses/verify'));
/** Each row's predictive power Φ under a set of features. */
export const phi = offer('phi', () => import('./analyses/phi'));
/** Which of the three promises a classifier keeps. */
export const check = offer('check', () => import('./analyses/check'));
/** The price of each way out of the trade-off. */
export const waysOut = offer('ways-out', () => import('./analyses/ways-out'));
/** Which columns to keep, coarsen or drop. */
export const minimize = offer('minimize', () => import('./analyses/minimize'));
/** The gap between groups, with its interval. */
export const audit = offer('audit', () => import('./analyses/audit/with-views'));
/** The share of each answer in a privatized column, overall or by group. */
export const estimate = offer('estimate', () => import('./analyses/estimate'));
/** The subgroups in which a gap is largest, and the columns that it goes with. */
export const explain = offer('explain', () => import('./analyses/explain'));
/** How many rows, or what ε, would settle an audit. The input may be undefined. */
export const plan = offer('plan', () => import('./analyses/plan'));
/** Writes a copy with one column put through randomized response. */
export const privatize = offer('privatize', () => import('./analyses/privatize'));
/** Trains a predictor with a small gap, and writes its model file. */
export const learn = offer('learn', () => import('./analyses/learn'));
/** Writes a copy with a model's probability and prediction for each row. */
export const predict = offer('predict', () => import('./analyses/predict'));
/** What privacy costs a learner, over several ε. */
export const sweep = offer('sweep', () => import('./analyses/sweep'));
/** The query that shrinks a warehouse table to counts. */
export const sql = offer('sql', () => import('./analyses/sql'));
