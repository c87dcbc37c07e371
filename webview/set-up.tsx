import type { ComponentChildren, VNode } from 'preact';
import { useContext, useState } from 'preact/hooks';
import type { Problem } from '../src/common/errors';
import { ColumnsView, partMending } from './columns/columns-view';
import { ColumnsContext } from './state';

/** A panel's set-up: one sentence whose words are the controls, and the Columns view, which a refusal may open. */
export function SetUp({ problem, children }: { problem?: Problem; children?: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useContext(ColumnsContext);
  const [dismissed, setDismissed] = useState<string>();
  const mendable = partMending(problem) && problem;
  const isShown = isOpen || (!!mendable && mendable.code !== dismissed);
  const toggle = (): void => {
    setDismissed(isShown ? mendable?.code : undefined);
    setOpen(!isShown);
  };
  return (
    <section aria-label="Set-up">
      <div class="sentence">
        {children}{' '}
        <button class="link opens" aria-expanded={isShown} onClick={toggle}>
          Columns
        </button>
      </div>
      {isShown && (
        // Once it is in use, it outlasts the refusal that opened it.
        <div onFocusIn={() => setOpen(true)}>
          <ColumnsView problem={mendable} />
        </div>
      )}
    </section>
  );
}
