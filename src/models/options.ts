/** These mend a score that the table already has. */
export const SCORE_METHODS = ['one-cut-off', 'group-blind', 'cut-offs'] as const;
export const METHODS = ['none', 'one-step', 'two-step', ...SCORE_METHODS] as const;
export type Method = (typeof METHODS)[number];

export const mendsScore = (method: Method): boolean => SCORE_METHODS.some((other) => other === method);
export const readsGroup = (method: Method): boolean => method === 'two-step' || method === 'cut-offs';

export const LEARNERS = ['linear', 'trees'] as const;
export type LearnerName = (typeof LEARNERS)[number];

export const SOLVERS = ['column-generation', 'exponentiated-gradient'] as const;
export type Solver = (typeof SOLVERS)[number];

export const USUAL_TOLERANCE = 0.01;
