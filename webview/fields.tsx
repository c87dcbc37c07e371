import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { typedNumber } from '../src/table/values/numbers';
import { parseShares } from '../src/options/typed-shares';
import { TextField } from './toolkit';

export function readNumber(text: string): number {
  return Number(typedNumber(text.trim()));
}

export const readList = (text: string): string[] => text.split(',').flatMap((item) => item.trim() || []);

interface ParsedProps<Value> {
  label: string;
  text: string;
  placeholder?: string;
  size?: number;
  /** Finishes the sentence "Enter …". */
  expected: string;
  parse(text: string): Value | undefined;
  /** Null when the field is emptied. */
  onChange(value: Value | null): void;
}

/** A text field that passes on only what it can read, and otherwise says what it expects. */
export function ParsedField<Value>({ text, expected, parse, onChange, ...props }: ParsedProps<Value>): VNode {
  const [isRefused, setRefused] = useState(false);
  const changed = (typed: string): void => {
    const value = typed.trim() === '' ? null : parse(typed);
    setRefused(value === undefined);
    if (value !== undefined && typed !== text) onChange(value);
  };
  return (
    <div class="field">
      <TextField {...props} value={text} onChange={changed} />
      {isRefused && (
        <span role="alert" class="refusal">
          Not used. Enter {expected}.
        </span>
      )}
    </div>
  );
}

export interface NumberKind {
  expected: string;
  accepts(value: number): boolean;
  /** What the user types is the value times this. */
  scale?: number;
}

export const ANY_NUMBER: NumberKind = { expected: 'a number', accepts: Number.isFinite };
export const POSITIVE_NUMBER: NumberKind = { expected: 'a number above 0', accepts: (value) => value > 0 };
export const WHOLE_NUMBER: NumberKind = {
  expected: 'a whole number from 1',
  accepts: (value) => Number.isInteger(value) && value > 0,
};
export const POINTS: NumberKind = {
  expected: 'a number from 0 to 100',
  accepts: (value) => value >= 0 && value <= 1,
  scale: 100,
};
export const PERCENTAGE: NumberKind = {
  expected: 'a number between 0 and 100',
  accepts: (value) => value > 0 && value < 1,
  scale: 100,
};

interface NumberProps {
  label: string;
  value: number | undefined;
  kind: NumberKind;
  placeholder?: string;
  onChange(value: number | null): void;
}

const tidy = (number: number): number => Number(number.toPrecision(14));

export function numberText(value: number | undefined, { scale = 1 }: NumberKind): string {
  return value === undefined ? '' : String(tidy(value * scale));
}

export function parseNumber(text: string, { accepts, scale = 1 }: NumberKind): number | undefined {
  return [tidy(readNumber(scale === 100 ? text.replace('%', '') : text) / scale)].find(accepts);
}

export function NumberField({ value, kind, ...props }: NumberProps): VNode {
  return (
    <ParsedField
      {...props}
      size={8}
      text={numberText(value, kind)}
      expected={kind.expected}
      parse={(text) => parseNumber(text, kind)}
    />
  );
}

interface SharesProps {
  label: string;
  value: Record<string, number> | undefined;
  onChange(value: Record<string, number> | null): void;
}

export function SharesField({ value = {}, ...props }: SharesProps): VNode {
  const text = Object.entries(value)
    .map(([name, share]) => `${name} ${tidy(100 * share)}%`)
    .join(', ');
  const example = 'women 40%, men 60%';
  return (
    <ParsedField
      {...props}
      size={30}
      text={text}
      placeholder={example}
      expected={`shares such as ${example}`}
      parse={parseShares}
    />
  );
}

interface InputProps {
  label: string;
  value: string;
  onInput(text: string): void;
  onEnter?(): void;
}

/** Reports each keystroke, for text that is no setting. */
export function InputField({ label, onInput, onEnter, ...props }: InputProps): VNode {
  return (
    <input
      {...props}
      class="typed"
      aria-label={label}
      placeholder={label}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
      onKeyDown={({ key, isComposing }) => key === 'Enter' && !isComposing && onEnter?.()}
    />
  );
}
