/** The toolkit is archived, so this is the only module that knows it. */
import * as toolkit from '@vscode/webview-ui-toolkit';
import { type ComponentChildren, h, type VNode } from 'preact';
import { useContext, useId, useLayoutEffect, useRef } from 'preact/hooks';
import { usePick, VisibleContext } from './state';

toolkit
  .provideVSCodeDesignSystem()
  .register(
    toolkit.vsCodeButton(),
    toolkit.vsCodeCheckbox(),
    toolkit.vsCodeDropdown(),
    toolkit.vsCodeOption(),
    toolkit.vsCodePanels(),
    toolkit.vsCodePanelTab(),
    toolkit.vsCodePanelView(),
    toolkit.vsCodeProgressRing(),
    toolkit.vsCodeTextField(),
  );

function element(name: string, props: object, ...children: ComponentChildren[]): VNode {
  return h(`vscode-${name}`, props, ...children) as VNode;
}

interface ButtonProps {
  onClick(): void;
  primary?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

export function Button({ primary, children, ...props }: ButtonProps): VNode {
  return element('button', { appearance: primary ? 'primary' : 'secondary', ...props }, children);
}

export function Spinner(): VNode {
  return element('progress-ring', { 'aria-hidden': 'true' });
}

interface Control<Value> {
  label: string;
  value: Value;
  onChange(value: Value): void;
}

export function Checkbox({ label, value: inForce, onChange }: Control<boolean>): VNode {
  const [value, choose] = usePick(inForce, onChange);
  // The element also reports the changes that we make to it.
  const changed = ({ target }: { target: toolkit.Checkbox }): void => {
    if (target.checked !== value) choose(target.checked);
  };
  return element('checkbox', { checked: value, onChange: changed }, label);
}

export type Choice<Value> = [value: Value, title: string];

export const absentTitle = (value: unknown): string => `${String(value)} (not in the table)`;

/** A control shows what is in force, even once an edit has taken that value out of the table. */
export function withValue<Value>(choices: Choice<Value>[], value: Value): Choice<Value>[] {
  if (choices.some(([choice]) => choice === value)) return choices;
  return [[value, (value ?? null) === null ? 'choose…' : absentTitle(value)], ...choices];
}

export const namedChoices = (names: string[]): Choice<string>[] => names.map((name) => [name, name]);

export function Select<Value>({
  label,
  value: inForce,
  choices: offered,
  onChange,
}: Control<Value> & { choices: Choice<Value>[] }): VNode {
  const id = useId();
  const [value, choose] = usePick(inForce, onChange);
  const choices = withValue(offered, value);
  const ref = useRef<toolkit.Dropdown>(null);
  const index = choices.findIndex(([choice]) => choice === value);
  // A new element learns of its options a frame after it is made.
  useLayoutEffect(() => {
    const select = (): void => {
      if (ref.current?.options.length && !ref.current.open) ref.current.selectedIndex = index;
    };
    select();
    const frame = requestAnimationFrame(select);
    return () => cancelAnimationFrame(frame);
  });
  const changed = (): void => {
    const chosen = ref.current!.selectedIndex;
    if (chosen >= 0 && chosen !== index) choose(choices[chosen][0]);
  };
  const options = choices.map(([, title], at) =>
    element('option', { value: String(at), selected: at === index }, title),
  );
  // The element reads its options once, so other options need another element.
  const key = JSON.stringify(choices.map(([, title]) => title));
  return (
    <div class="field">
      <span id={id}>{label}</span>
      {element('dropdown', { key, ref, 'aria-labelledby': id, onChange: changed }, options)}
    </div>
  );
}

/** Reports its text on Enter, or when the focus leaves it. */
export function TextField({
  label,
  value,
  onChange,
  ...props
}: Control<string> & { placeholder?: string; size?: number }): VNode {
  const ref = useRef<toolkit.TextField>(null);
  useLayoutEffect(() => void (ref.current!.value = value), [value]);
  return element('text-field', { ...props, ref, onChange: () => onChange(ref.current!.value) }, label);
}

export interface Tab {
  id: string;
  title: string;
  content: ComponentChildren;
}

export function Tabs({ label, value, tabs, onChange }: Control<string> & { tabs: Tab[] }): VNode {
  const isVisible = useContext(VisibleContext);
  const ref = useRef<toolkit.Panels>(null);
  const active = tabs.some(({ id }) => id === value) ? value : tabs[0].id;
  const changed = ({ target }: Event): void => {
    if (target === ref.current && ref.current!.activeid !== active) onChange(ref.current!.activeid);
  };
  return element(
    'panels',
    {
      key: tabs.map(({ id }) => id).join(),
      ref,
      class: 'tabs',
      'aria-label': label,
      activeid: active,
      onChange: changed,
    },
    tabs.map(({ id, title }) => element('panel-tab', { id }, title)),
    tabs.map(({ id, content }) =>
      element(
        'panel-view',
        { id: `${id}-view` },
        <VisibleContext.Provider value={isVisible && id === active}>
          <div class="tab">{content}</div>
        </VisibleContext.Provider>,
      ),
    ),
  );
}
