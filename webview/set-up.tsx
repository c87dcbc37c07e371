import type { ComponentChildren, VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../src/common/errors';
import { ColumnsView } from './columns/columns-view';
import { type Mending, MendingContext, mendingFor } from './mending/mending';
import { ProblemView } from './mending/problem-view';
import { ColumnsContext, useSaved, useSession } from './state';

/** The tab shows the title already, so here it is for screen readers alone, and the answer gets the room. */
export function PanelPage({ title, children }: { title: string; children: ComponentChildren }): VNode {
  const { name } = useSession();
  const [isOpen, saveOpen] = useSaved('columns', false);
  const [asked, setAsked] = useState<Mending>();
  const [shown, show] = useState<Problem>();
  const setOpen = (opens: boolean, mending?: Mending): void => {
    saveOpen(opens);
    if (mending || !opens) setAsked(mending);
  };
  return (
    <main>
      <h1 class="unseen">
        {title} {name}
      </h1>
      <ColumnsContext.Provider value={[isOpen, setOpen]}>
        <MendingContext.Provider value={{ asked, ask: (mending) => setOpen(true, mending), shown, show }}>
          {children}
        </MendingContext.Provider>
      </ColumnsContext.Provider>
    </main>
  );
}

/** A panel's set-up: one sentence whose words are the controls, and the Columns view, which a refusal may open. */
export function SetUp({ problem, children }: { problem?: Problem; children?: ComponentChildren }): VNode {
  const [isOpen, setOpen] = useContext(ColumnsContext);
  const { asked, show } = useContext(MendingContext);
  const [dismissed, setDismissed] = useState<string>();
  const own = mendingFor(problem, useSession().settings);
  const isShown = isOpen || (!!own && own.problem.code !== dismissed);
  const shown = isShown ? own : undefined;
  useLayoutEffect(() => show(shown?.problem), [shown?.problem]);
  const opener = useRef<HTMLButtonElement>(null);
  // The error that asked may be far down the page, and Tab goes on from here into the view.
  useLayoutEffect(() => void (asked && opener.current!.focus()), [asked]);
  const toggle = (): void => {
    setDismissed(isShown ? own?.problem.code : undefined);
    setOpen(!isShown);
  };
  return (
    <section aria-label="Set-up">
      <div class="sentence">
        {children}{' '}
        <button ref={opener} class="link opens" aria-expanded={isShown} onClick={toggle}>
          Columns
        </button>
      </div>
      {shown && <ProblemView problem={shown.problem} open={shown.part} />}
      {isShown && (
        // Once it is in use, it outlasts the refusal that opened it.
        <div onFocusIn={() => setOpen(true)}>
          <ColumnsView mending={own && own.problem !== asked?.problem ? own : asked} />
        </div>
      )}
    </section>
  );
}
