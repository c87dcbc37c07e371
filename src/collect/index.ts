// `fair-audit/collect`: what runs in a user's own form.
export type { Memory } from './memory';
export { type Ask, type Decision, nextStep, type Step } from './next-step';
export type { Questionnaire } from './questionnaire';
export { type Design, randomize } from './randomize';
