import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type NumberKind, numberText, parseNumber } from './fields';
import { usePick } from './state';
import { absentTitle, Checkbox, type Choice, withValue } from './toolkit';

interface WordProps<Value> {
  label: string;
  value: Value;
  choices: Choice<Value>[];
  /** Further choices, each of which does something and is never in force. */
  actions?: Choice<() => void>[];
  isGuess?: boolean;
  /** What it means, on hover. */
  meaning?: string;
  tabIndex?: number;
  onChange(value: Value): void;
}

const GUESS = 'A guess. Change it if it is wrong.';

export function Word<Value>({
  label,
  value: inForce,
  choices,
  actions = [],
  isGuess,
  meaning,
  tabIndex,
  onChange,
}: WordProps<Value>): VNode {
  const [value, choose] = usePick(inForce, onChange);
  const all = withValue(choices, value);
  const index = all.findIndex(([choice]) => choice === value);
  const changed = (select: HTMLSelectElement): void => {
    const at = select.selectedIndex;
    if (at < all.length) return choose(all[at][0]);
    select.selectedIndex = index;
    actions[at - all.length][0]();
  };
  return (
    <span class={isGuess ? 'word guess' : 'word'} title={isGuess ? GUESS : meaning}>
      <select
        tabIndex={tabIndex}
        aria-label={isGuess ? `${label} (guessed)` : label}
        value={index}
        onChange={({ currentTarget }) => changed(currentTarget)}
      >
        {[...all, ...actions].map(([, title], at) => (
          <option value={at}>{title}</option>
        ))}
      </select>
    </span>
  );
}

/** A word that keeps its punctuation on its line. */
export function Tied({ word, mark }: { word: VNode; mark: string }): VNode {
  return (
    <span class="tied">
      {word}
      {mark}
    </span>
  );
}

interface FileWordProps extends Pick<WordProps<boolean>, 'label' | 'actions'> {
  name: string;
  /** The choice that does without the file. */
  none: string;
  onNone(): void;
}

export function FileWord({ name, none, onNone, ...props }: FileWordProps): VNode {
  return (
    <Word
      {...props}
      value={true}
      choices={[
        [true, name],
        [false, none],
      ]}
      onChange={() => onNone()}
    />
  );
}

interface NumberWordProps {
  label: string;
  value: number | undefined;
  kind: NumberKind;
  placeholder?: string;
  onChange(value: number | null): void;
}

export function NumberWord({ label, value, kind, placeholder = '?', onChange }: NumberWordProps): VNode {
  const [isRefused, setRefused] = useState(false);
  const ref = useRef<HTMLInputElement>(null);
  // Set only when the value changes, so that a result which arrives meanwhile does not undo the typing.
  useLayoutEffect(() => void (ref.current!.value = numberText(value, kind)), [value]);
  const changed = (): void => {
    const typed = ref.current!.value.trim() === '' ? null : parseNumber(ref.current!.value, kind);
    setRefused(typed === undefined);
    if (typed !== undefined) onChange(typed);
  };
  return (
    <>
      <input
        ref={ref}
        class="word"
        aria-label={label}
        inputMode="decimal"
        placeholder={placeholder}
        onChange={changed}
      />
      {isRefused && (
        <span role="alert" class="refusal">
          {' '}
          (Not used. Enter {kind.expected}.)
        </span>
      )}
    </>
  );
}

interface PopupProps {
  title: string;
  /** Where the title alone does not say what it opens. */
  label?: string;
  look: 'word' | 'word guess' | 'menu';
  /** Where it takes the place of a word that was just used: it starts open, with the focus. */
  startsOpen?: boolean;
  onClose?(): void;
  children: ComponentChildren;
}

/** For what must not appear under an open one. */
export const closePopups = (): void =>
  document.querySelectorAll<HTMLElement>('.popup > [aria-expanded="true"]').forEach((opener) => {
    opener.click();
    opener.focus();
  });

/** It closes on Escape, when the focus leaves it, and, as a menu, once something in it is chosen. */
export function Popup({ title, label, look, startsOpen = false, onClose, children }: PopupProps): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  const opener = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => void (startsOpen && opener.current!.focus()), []);
  useLayoutEffect(() => void (isOpen || onClose?.()), [isOpen]);
  const close = (): void => {
    setOpen(false);
    opener.current!.focus();
  };
  return (
    <span
      class="popup"
      onKeyDown={({ key }) => key === 'Escape' && close()}
      onFocusOut={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget as Node) || setOpen(false)
      }
    >
      <button
        ref={opener}
        class={`${look} opens`}
        aria-label={label && `${label}: ${title}`}
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {title}
      </button>
      {isOpen && (
        <div class="sheet" tabIndex={-1} onClick={look === 'menu' ? close : undefined}>
          {children}
        </div>
      )}
    </span>
  );
}

export const toggled = (list: string[], item: string): string[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];

interface TickListProps {
  legend: string;
  values: string[];
  ticked: string[];
  onChange(ticked: string[]): void;
}

/** A ticked value that the table no longer has stays, and says so. */
export function TickList({ legend, values, ticked, onChange }: TickListProps): VNode {
  const all = [...new Set([...values, ...ticked])];
  return (
    <fieldset>
      <legend>{legend}</legend>
      {all.map((value) => (
        <Checkbox
          key={value}
          label={values.includes(value) ? value : absentTitle(value)}
          value={ticked.includes(value)}
          onChange={(wanted) =>
            onChange(all.filter((other) => (other === value ? wanted : ticked.includes(other))))
          }
        />
      ))}
    </fieldset>
  );
}
