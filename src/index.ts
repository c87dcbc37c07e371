/** The library. Each function resolves to what its command prints with --json. */
import type { Worded } from './common/map-messages';
import type { Notice as NoticeInParts } from './common/notice';
import { offer, offerWithModel } from './runtime/library';
import { offerForMany } from './runtime/many-files';

export { type Place, UserError } from './common/errors';
export type { Input } from './runtime/library';
export type { GivenSettings as Settings } from './options/settings';

/** Something that was guessed, left out or deserves caution. The code is stable; the wording is not. */
export type Notice = Worded<NoticeInParts>;

/** Each column's role, how sure that is, and the questions that are open. */
export const columns = offer('columns');
/** Whether a table's best predictor can keep equal accuracy, need-to-know and equal privacy at once. A list of paths gives a list. */
export const verify = offerForMany('verify');
/** Each row's predictive power Φ under a set of features. */
export const phi = offer('phi');
/** Which of the three promises a classifier keeps. */
export const check = offer('check');
/** The price of each way out of the trade-off. With `model`: of each way to agree with that model. */
export const waysOut = offerWithModel<'waysOut', 'modelWaysOut'>('waysOut');
/** Which columns to keep, coarsen or drop. With `model`: which of its inputs that model needs. */
export const minimize = offerWithModel<'minimize', 'modelNeeds'>('minimize');
/** The gap between groups, with its interval. A list of paths gives a list, and one report. */
export const audit = offerForMany('audit');
/** The share of each answer in a privatized column, overall or by group. */
export const estimate = offer('estimate');
/** The subgroups in which a gap is largest, and the columns that it goes with. */
export const explain = offer('explain');
/** How many people, or what ε, would settle an audit. The input may be undefined. */
export const plan = offer('plan');
/** Writes a copy with one column put through randomized response. */
export const privatize = offer('privatize');
/** Trains a predictor with a small gap, and writes its model file. */
export const learn = offer('learn');
/** Writes a copy with a model's probability and prediction for each row. */
export const predict = offer('predict');
/** What privacy costs a learner, over several ε. */
export const sweep = offer('sweep');
/** The query that shrinks a warehouse table to counts. */
export const sql = offer('sql');
