import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';
import type { Notice } from '../src/common/notice';
import { type FactsChange, factsUnder, keysNaming, type SettingsChange } from '../src/options/changes';
import type { Facts, Settings } from '../src/options/settings';
import type { Action } from '../src/render/rich-text';
import { idle, recall, remember, send, type Session } from './host';

export const SessionContext = createContext<Session>(undefined!);
export const useSession = (): Session => useContext(SessionContext);

/** The change that gives a column these facts, wherever else the settings spell it or speak of its role. */
export function changeOfFacts(
  settings: Settings,
  columns: string[],
  column: string,
  facts: FactsChange,
): SettingsChange {
  const removal = Object.fromEntries(Object.keys(facts).map((key) => [key, null]));
  const others = keysNaming(settings, columns, column).map((key) => [key, removal]);
  return { ...removal, columns: { ...Object.fromEntries(others), [column]: facts } };
}

/** What is said of a column in its role, and the way to change it. */
export function useFacts(columns: string[], column?: string): [Facts, (facts: FactsChange) => void] {
  const { settings, change } = useSession();
  if (column === undefined) return [settings, change];
  return [
    { ...factsUnder(settings, columns, column), ...settings },
    (facts) => change(changeOfFacts(settings, columns, column, facts)),
  ];
}

/** False inside a tab that is not showing. */
export const VisibleContext = createContext(true);

/** Whether the result around is for the choices in force. A stale one's replacement was cancelled. */
export type Freshness = 'current' | 'updating' | 'stale';
export const FreshnessContext = createContext<Freshness>('current');

/** The notices that the first screen gives, which the results around it do not repeat. */
export const SaidContext = createContext<Notice[]>([]);

/** True where the head of the panel is asking a question, so that no other is asked beside it. */
export const AskedContext = createContext(false);

/** Whether the user has opened the Columns view, and the way to do so. */
export const ColumnsContext = createContext<[boolean, (isOpen: boolean) => void]>(undefined!);

export function reveal(action: Action): void {
  if (action.kind === 'reveal') send({ type: 'reveal', place: { line: action.line } });
}

/** What a click on linked text does. */
export const ActionContext = createContext(reveal);

const savedWatchers = new Set<(key: string) => void>();

/** Changes what `useSaved` gives, from anywhere. Undefined brings its initial value back. */
export function save(key: string, value: unknown): void {
  remember(key, value);
  for (const watcher of savedWatchers) watcher(key);
}

/** State that outlives a reload of the window. */
export function useSaved<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const [saved, setSaved] = useState(() => recall<Value>(key));
  useLayoutEffect(() => {
    const watcher = (changed: string): void => void (changed === key && setSaved(recall<Value>(key)));
    savedWatchers.add(watcher);
    return () => void savedWatchers.delete(watcher);
  }, [key]);
  return [saved ?? initial, (value) => save(key, value)];
}

/**
 * What a control shows, and the way to change it. Where only a job can tell what is in force, the user's pick stands
 * until that job has answered.
 */
export function usePick<Value>(
  inForce: Value,
  onChange: (value: Value) => void,
): [Value, (value: Value) => void] {
  const [pick, setPick] = useState<{ value: Value }>();
  useLayoutEffect(() => setPick(undefined), [inForce]);
  const choose = (value: Value): void => {
    const made = { value };
    setPick(made);
    onChange(value);
    void idle().then(() => setPick((last) => (last === made ? undefined : last)));
  };
  return [pick ? pick.value : inForce, choose];
}

/** The open tab. Tabs stand under the first screen, so opening one from elsewhere also scrolls to their head. */
export function useTab(initial: string): [string, (id: string, scrolls?: boolean) => void] {
  const [tab, setTab] = useSaved('tab', initial);
  const open = (id: string, scrolls = true): void => {
    setTab(id);
    if (scrolls) requestAnimationFrame(() => document.querySelector('.tabs')?.scrollIntoView());
  };
  return [tab, open];
}
