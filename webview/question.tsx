import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Answer, Question } from '../src/common/errors';
import { editorText, mapParts, type Message } from '../src/common/message';
import { isNumber } from '../src/table/values/numbers';
import { AskedContext, ColumnsContext, useSession } from './state';

const CANDIDATES_AT_FIRST = 3;

/** Under a question that the panel's head is asking, it shows nothing. */
export function QuestionView({ question }: { question: Question }): VNode | null {
  return useContext(AskedContext) ? null : <Candidates key={editorText(question.text)} question={question} />;
}

function Candidates({ question }: { question: Question }): VNode {
  const { change } = useSession();
  const [, openColumns] = useContext(ColumnsContext);
  const [isWhole, setWhole] = useState(false);
  const section = useRef<HTMLElement>(null);
  const buttonAt = (at: number): HTMLElement | undefined => section.current!.querySelectorAll('button')[at];
  useLayoutEffect(() => focusWhenIdle(buttonAt(0)), []);
  useLayoutEffect(() => void (isWhole && buttonAt(CANDIDATES_AT_FIRST)?.focus()), [isWhole]);

  const [answers, hasMore] = firstAnswers(question, isWhole);
  return (
    <section ref={section} class="question" aria-label="A question" aria-live="polite">
      <h2>{editorText(question.text)}</h2>
      <div class="row candidates">
        {answers.map(({ title, detail, settings }, at) => (
          <button class={at === 0 ? 'likeliest' : undefined} onClick={() => change(settings)}>
            <strong>{titleOf(title)}</strong> {detail && <span>{bare(detail)}</span>}
          </button>
        ))}
        {(hasMore || (question.column === undefined && question.about !== 'feature')) && (
          <button onClick={() => (hasMore ? setWhole(true) : openColumns(true))}>Another…</button>
        )}
      </div>
    </section>
  );
}

/** A button sets a name off well enough without quotation marks. A code needs them beside its share. */
const bare = (message: Message): string =>
  editorText(
    mapParts(message, (part) => {
      if ('resting' in part) return bare(part.resting.text);
      if ('column' in part) return part.column;
      return 'value' in part && !isNumber(part.value) ? part.value : ['', part];
    }),
  );

/** A title that is one name and nothing else. In a sentence, a name keeps its marks. */
const titleOf = (title: Message): string =>
  title[0] === '' && title.length === 2 ? bare(title) : editorText(title);

/** The likeliest candidates and any answer that rejects them all, and whether others are left. */
function firstAnswers({ candidates, answers }: Question, isWhole: boolean): [Answer[], boolean] {
  if (isWhole || Math.min(candidates.length, answers.length) <= CANDIDATES_AT_FIRST + 1)
    return [answers, false];
  return [[...answers.slice(0, CANDIDATES_AT_FIRST), ...answers.slice(candidates.length)], true];
}

/** Takes the focus from no other control, nor from an editor beside the panel. Returns the way to stop waiting. */
export function focusWhenIdle(button?: HTMLElement): () => void {
  const focus = (): void => {
    if (document.hasFocus() && document.activeElement === document.body)
      button?.focus({ preventScroll: true });
  };
  focus();
  window.addEventListener('focus', focus);
  return () => window.removeEventListener('focus', focus);
}

/** The questions that no result depends on. They wait for any that one does. Controls are among the next steps. */
export function Offers({ among }: { among: Question[] }): VNode | null {
  return isAsking(among) ? null : (
    <>
      {among
        .filter(({ about }) => about !== 'controls')
        .map((question) => (
          <Offer question={question} />
        ))}
    </>
  );
}

/** Its answers are links. Where the only answer is yes, the question is the link. */
function Offer({ question: { about, text, candidates, answers } }: { question: Question }): VNode {
  const { change } = useSession();
  const isYes = about === 'protected' && candidates.length === 1 && answers.length === 1;
  return (
    <p class="aside offer">
      {!isYes && <span>{editorText(text)}</span>}
      {answers.map(({ title, detail, settings }) => (
        <button class="link" title={detail && editorText(detail)} onClick={() => change(settings)}>
          {isYes ? editorText(text) : titleOf(title)}
        </button>
      ))}
    </p>
  );
}

export const isAsking = (questions: Question[] = []): boolean => questions.some(({ isOffer }) => !isOffer);
