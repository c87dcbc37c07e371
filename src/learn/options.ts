export const METHODS = ['none', 'one-step', 'two-step'] as const;
export type Method = (typeof METHODS)[number];

export const SOLVERS = ['column-generation', 'exponentiated-gradient'] as const;
export type Solver = (typeof SOLVERS)[number];

export const TRAINING_DEFAULTS = { tolerance: 0.01, seed: 1, holdout: 0.25, solver: SOLVERS[0] as Solver };
