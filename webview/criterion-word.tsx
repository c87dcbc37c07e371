import type { VNode } from 'preact';
import { CRITERION_NAMES, CRITERION_QUESTIONS } from '../src/analyses/audit/wording';
import { CRITERIA, type Criterion } from '../src/stats/rates/criteria';
import { Word } from './sentence';
import type { Choice } from './toolkit';

/** A plan works with gaps, and not with a ratio. */
export const GAP_CRITERIA = CRITERIA.filter((name) => name !== 'impact-ratio');

interface Props {
  value: Criterion;
  allowed: readonly Criterion[];
  onChange(criterion: Criterion): void;
}

export function CriterionWord({ value, allowed, onChange }: Props): VNode {
  const choices = CRITERIA.filter((name) => name === value || allowed.includes(name)).map(
    (name): Choice<Criterion> => [name, CRITERION_NAMES[name].toLowerCase()],
  );
  return <Word label="Criterion" meaning={CRITERION_QUESTIONS[value]} {...{ value, choices, onChange }} />;
}
