import type { ComponentChildren, VNode } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import { type Freshness, FreshnessContext } from './state';
import { Button } from './toolkit';
import type { JobState } from './use-job';

const FRESHNESS: Record<JobState<unknown>['state']['type'], Freshness> = {
  result: 'current',
  running: 'updating',
  cancelled: 'stale',
  problem: 'stale',
};

/** What is drawn from a job's latest result. It is marked while that is not for the choices in force. */
export function Outdatable({
  job,
  children,
}: {
  job: JobState<unknown>;
  children: ComponentChildren;
}): VNode {
  const around = useContext(FreshnessContext);
  const own = FRESHNESS[job.state.type];
  return (
    <div class={own === 'updating' ? 'outdated' : own} aria-busy={own === 'updating'}>
      <FreshnessContext.Provider value={own === 'current' ? around : own}>
        {children}
      </FreshnessContext.Provider>
    </div>
  );
}

interface Props {
  primary?: boolean;
  onClick(): void;
  children: ComponentChildren;
}

/**
 * Saves or exports the result around it, and only one that is for the choices in force. Pressing it commits the text
 * that was being typed, which outdates the result, so the press waits for the next one.
 */
export function ResultButton({ onClick, ...props }: Props): VNode {
  const freshness = useContext(FreshnessContext);
  const [isPressed, setPressed] = useState(false);
  useLayoutEffect(() => {
    if (!isPressed || freshness === 'updating') return;
    setPressed(false);
    if (freshness === 'current') onClick();
  }, [isPressed, freshness]);
  return <Button {...props} disabled={freshness === 'stale'} onClick={() => setPressed(true)} />;
}
