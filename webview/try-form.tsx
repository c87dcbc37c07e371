import type { VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Priced } from '../src/analyses/ways-out/policies';
import { type Ask, nextStep } from '../src/collect/next-step';
import type { Questionnaire } from '../src/collect/questionnaire';
import { percent, plural, quoted } from '../src/common/words';
import { paragraph } from '../src/render/blocks';
import type { JobParams } from '../src/runtime/registry';
import { Blocks } from './blocks';
import { requestWrite } from './host';
import { JobView } from './job-view';
import { ResultButton } from './outdatable';
import { focusWhenIdle } from './question';
import { Button } from './toolkit';
import { useJob } from './use-job';

/** More choices than this are a list. */
const MOST_BUTTONS = 12;
/** It is no table's value, so it stands for any that the form does not offer. */
const SOMETHING_ELSE = '\0';

type Answer = [column: string, answer: string];
type Options = JobParams<'questionnaire'>;

export const hasQuestions = (priced?: Priced): boolean => !!priced?.policies?.asNeeded.asked;

export function TryFormButton({
  isTrying,
  primary,
  onChange,
}: {
  isTrying: boolean;
  primary: boolean;
  onChange(isTrying: boolean): void;
}): VNode {
  const toggle = (): void => {
    // The first question takes the focus only from nobody.
    if (!isTrying) (document.activeElement as HTMLElement).blur();
    onChange(!isTrying);
  };
  return (
    <Button primary={primary && !isTrying} onClick={toggle}>
      {isTrying ? 'Close the form' : 'Try the form'}
    </Button>
  );
}

export function TryForm({ options }: { options: Options }): VNode {
  return (
    <JobView job={useJob('questionnaire', options)}>
      {({ questionnaire, notices }) => (
        <>
          <Form {...{ questionnaire, options }} />
          <Blocks of={notices.map(({ message }) => paragraph(message))} />
        </>
      )}
    </JobView>
  );
}

function Form({ questionnaire, options }: { questionnaire: Questionnaire; options: Options }): VNode {
  const [answers, setAnswers] = useState<Answer[]>([]);
  useLayoutEffect(() => setAnswers([]), [questionnaire]);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(
    () => focusWhenIdle(section.current!.querySelector<HTMLElement>('input, select, button, [tabindex]')!),
    [answers],
  );
  const id = useId();
  const stepAfter = (...more: Answer[]) => nextStep(questionnaire, Object.fromEntries([...answers, ...more]));
  const step = stepAfter();
  const link = (title: string, next: Answer[]): VNode => (
    <button class="link" onClick={() => setAnswers(next)}>
      {title}
    </button>
  );
  return (
    <section key={answers.length} ref={section} class="question form" aria-labelledby={id}>
      {'ask' in step ? (
        <>
          <h2 id={id}>
            <span class="aside">
              Question {step.asked + 1} of at most {step.of}
            </span>{' '}
            {step.ask}
          </h2>
          <AnswerControls
            step={step}
            isKnown={(answer) => !stepAfter([step.ask, answer]).unknown.includes(step.ask)}
            onAnswer={(answer) => setAnswers([...answers, [step.ask, answer]])}
          />
        </>
      ) : (
        <>
          <h2 id={id} tabIndex={-1}>
            Decided after {step.asked} of {plural(step.of, 'question')}
          </h2>
          <p>
            It predicts that{' '}
            {questionnaire.measured?.isAgreement ? 'the model decides' : `${quoted(questionnaire.label)} is`}{' '}
            <strong>{quoted(step.decision)}</strong>.
          </p>
          <MeasuredAccuracy questionnaire={questionnaire} unknown={step.unknown.length} />
          <ResultButton primary onClick={() => requestWrite('exportQuestionnaire', options)}>
            Save the questionnaire…
          </ResultButton>
        </>
      )}
      <div class="row">
        {'ask' in step && link('Skip', [...answers, [step.ask, '']])}
        {answers.length > 0 && [link('Back', answers.slice(0, -1)), link('Start again', [])]}
      </div>
      {answers.length > 0 && <p class="aside">{answers.map(answerText).join(' · ')}</p>}
    </section>
  );
}

/** The file's own figures, which say nothing of someone whose answers are unlike the table's. */
function MeasuredAccuracy({
  questionnaire: { measured },
  unknown,
}: {
  questionnaire: Questionnaire;
  unknown: number;
}): VNode | null {
  if (!measured) return null;
  const { estimate, low, high } = measured.accuracy;
  return (
    <p class="aside">
      On new people it {measured.isAgreement ? 'agrees with the model' : 'is right'} for {percent(estimate)} (
      {percent(low)} to {percent(high)}).
      {unknown > 0 && ` That may not hold here, with ${plural(unknown, 'answer')} skipped or unknown to it.`}
    </p>
  );
}

const answerText = ([column, answer]: Answer): string =>
  `${column}: ${answer === SOMETHING_ELSE ? 'something else' : answer || 'skipped'}`;

interface AnswerProps {
  step: Ask;
  isKnown(answer: string): boolean;
  onAnswer(answer: string): void;
}

function AnswerControls({ step, isKnown, onAnswer }: AnswerProps): VNode {
  const [answer, setAnswer] = useState('');
  const [isRefused, setRefused] = useState(false);
  const choices = step.kind === 'choice' ? [...step.choices, SOMETHING_ELSE] : [];
  const titleOf = (choice: string): string => (choice === SOMETHING_ELSE ? 'Something else' : choice);
  if (step.kind === 'choice' && step.choices.length <= MOST_BUTTONS) {
    return (
      <div class="row candidates">
        {choices.map((choice) => (
          <button onClick={() => onAnswer(choice)}>{titleOf(choice)}</button>
        ))}
      </div>
    );
  }
  const submit = (): void =>
    answer.trim() && (step.kind === 'choice' || isKnown(answer)) ? onAnswer(answer) : setRefused(true);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.isComposing) return;
    // The same press would otherwise go on to the next question's first button.
    event.preventDefault();
    submit();
  };
  const control = { class: 'typed', 'aria-label': step.ask, onKeyDown };
  return (
    <div class="row candidates">
      {step.kind === 'choice' ? (
        <select
          {...control}
          onChange={({ currentTarget }) => setAnswer(choices[currentTarget.selectedIndex - 1] ?? '')}
        >
          {['Choose…', ...choices].map((choice) => (
            <option>{titleOf(choice)}</option>
          ))}
        </select>
      ) : (
        <input
          {...control}
          inputMode="decimal"
          onInput={({ currentTarget }) => setAnswer(currentTarget.value)}
        />
      )}
      <button class="likeliest" onClick={submit}>
        Next
      </button>
      {step.kind === 'number' && (
        <span class="aside">
          usually {step.range.low} to {step.range.high} {step.unit}
        </span>
      )}
      {isRefused && (
        <span role="alert" class="refusal">
          {step.kind === 'choice' ? 'Choose an answer' : 'Enter a number'}, or skip the question.
        </span>
      )}
    </div>
  );
}
