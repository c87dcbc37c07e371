import type { ComponentChildren, VNode } from 'preact';
import { ROLE_NAMES } from '../../src/analyses/columns/describe';
import type { ColumnOverview } from '../../src/analyses/columns/overview';
import { editorText, joined, type Message } from '../../src/common/message';
import type { Facts } from '../../src/options/settings';
import { isNumber } from '../../src/table/values/numbers';
import { Word } from '../sentence';
import { type Choice, namedChoices } from '../toolkit';
import { factsInBrief } from './column-facts';
import type { ChosenRole, ShownRole } from './role-change';

export const ROLE_TITLES: Record<ShownRole, string> = { ...ROLE_NAMES, prediction: 'the decision' };
export const ROLE_CHOICES = (Object.entries(ROLE_TITLES) as Choice<ShownRole>[]).filter(
  (choice): choice is Choice<ChosenRole> => choice[0] !== 'identifier',
);

interface Props {
  column: ColumnOverview;
  facts: Facts;
  isSelected: boolean;
  /** Only one row is in the order of Tab, and the arrow keys lead to the others. */
  isCurrent: boolean;
  onFocus(): void;
  onSelect(extendsRange: boolean): void;
  onToggle(): void;
  onRole(role: ChosenRole): void;
  onFavourable(value: string): void;
  /** Its facts, if it is open. */
  children?: ComponentChildren;
}

export function ColumnRow({ column, facts, isSelected, isCurrent, children, ...on }: Props): VNode {
  const { name, role, basis, why = '', values = '', bars, classes } = column;
  const tabIndex = isCurrent ? 0 : -1;
  const choices =
    role === 'identifier' ? [[role, ROLE_TITLES[role]] as Choice<ShownRole>, ...ROLE_CHOICES] : ROLE_CHOICES;
  const isOutcome = (role === 'label' || role === 'prediction') && facts.threshold === undefined;
  const brief = factsInBrief(facts);
  return (
    <li class={isSelected ? 'selected' : undefined} aria-label={name} onFocusIn={on.onFocus}>
      <div class="cells">
        <label class="tick">
          <input
            type="checkbox"
            aria-label={`Select ${name}`}
            tabIndex={tabIndex}
            checked={isSelected}
            onClick={({ shiftKey }) => on.onSelect(shiftKey)}
          />
        </label>
        <button
          class="name"
          title={name}
          tabIndex={tabIndex}
          aria-expanded={!!children}
          onClick={on.onToggle}
        >
          {name}
        </button>
        <span class="role" title={editorText(why)}>
          <Word<ShownRole | undefined>
            label={`${name} is`}
            value={role}
            choices={choices}
            tabIndex={tabIndex}
            onChange={(chosen) => on.onRole(chosen as ChosenRole)}
          />
          {basis === 'open' && role && role !== 'identifier' && (
            <button
              class="unsure"
              aria-label={`Confirm that ${name} is ${ROLE_TITLES[role]}`}
              title="A guess. Click to confirm it."
              tabIndex={tabIndex}
              onClick={() => on.onRole(role)}
            >
              ?
            </button>
          )}
        </span>
        <Bars shares={bars} />
        <span class="values" title={editorText(values)}>
          {withBareValues(values)}
        </span>
      </div>
      {isOutcome && classes && (
        <div class="remark">
          Good for a person:{' '}
          <Word<string | null>
            label={`Good for a person in ${name}`}
            value={column.favourable ?? facts.favourable?.toString() ?? null}
            choices={namedChoices([...new Set([...classes, column.favourable ?? []].flat())])}
            tabIndex={tabIndex}
            onChange={(value) => on.onFavourable(value!)}
          />
        </div>
      )}
      {(basis === 'open' || (children && basis === 'evident')) && why && (
        <div class="remark why">{editorText(why)}</div>
      )}
      {!children && brief.length > 0 && <div class="remark">{brief.join(' · ')}</div>}
      {children && <div class="facts">{children}</div>}
    </li>
  );
}

/** In a list of values, quotation marks would only take the room of more of them. A code needs them beside its share. */
const withBareValues = (message: Message): string =>
  editorText(
    joined(
      [message]
        .flat()
        .map((part) =>
          typeof part === 'string'
            ? part
            : 'value' in part && !isNumber(part.value)
              ? part.value
              : ['', part],
        ),
    ),
  );

/** The words beside it say the same, so a screen reader passes over it. */
function Bars({ shares }: { shares: number[] }): VNode {
  const [width, height] = [36, 14];
  const step = Math.min(7, width / shares.length);
  const most = Math.max(...shares);
  const bars = shares.map(
    (share, at) =>
      `M${at * step} ${height}v${share > 0 ? -Math.max(1, (height * share) / most) : 0}h${step - 1}V${height}z`,
  );
  return (
    <svg width={width} height={height} aria-hidden="true">
      <path d={bars.join('')} />
    </svg>
  );
}
