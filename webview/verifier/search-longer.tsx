import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Effort, longerThan } from '../../src/analyses/allowance';
import type { Limits } from '../../src/options/limits';
import { useSession } from '../state';
import { Button } from '../toolkit';

export type Raised = Partial<Limits>;

/** The limits that "Search longer" has raised. They lapse when the table or its settings change. */
export function useLimits(): [Raised, (limits: Raised) => void] {
  const { revision } = useSession();
  const [raised, setRaised] = useState<{ revision: number; limits: Raised }>();
  return [raised?.revision === revision ? raised.limits : {}, (limits) => setRaised({ revision, limits })];
}

interface Props {
  after: Effort;
  onClick(limits: Raised): void;
}

export function SearchLonger({ after, onClick }: Props): VNode | null {
  const longer = longerThan(after);
  return longer ? <Button onClick={() => onClick(longer)}>Search longer</Button> : null;
}
