import type { ComponentChildren, VNode } from 'preact';
import { ROLE_NAMES } from '../../src/analyses/columns/describe';
import type { ColumnOverview } from '../../src/analyses/columns/overview';
import { editorText } from '../../src/common/message';
import { headcount } from '../../src/common/words';
import type { Facts } from '../../src/options/settings';
import { Word } from '../sentence';
import { type Choice, namedChoices } from '../toolkit';
import { factsInBrief } from './column-facts';
import { type ChosenRole, headerName, isChosenRole, type ShownRole } from './role-change';

export const ROLE_TITLES: Record<ShownRole, string> = {
  ...ROLE_NAMES,
  prediction: 'the decision',
  output: 'a model’s output',
};
export const ROLE_CHOICES = (Object.entries(ROLE_TITLES) as Choice<ShownRole>[]).filter(
  (choice): choice is Choice<ChosenRole> => isChosenRole(choice[0]),
);

export type ListedColumn = Omit<ColumnOverview, 'role'> & { role?: ShownRole };

interface Props {
  column: ListedColumn;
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
  const { name, role, basis, why = '', values = '', bars, sample, distinct, classes } = column;
  const isOffered = !!column.mayBeProtected && role === 'feature' && basis === 'open';
  const tabIndex = isCurrent ? 0 : -1;
  const choices =
    role && !isChosenRole(role)
      ? [[role, ROLE_TITLES[role]] as Choice<ShownRole>, ...ROLE_CHOICES]
      : ROLE_CHOICES;
  const isOutcome = (role === 'label' || role === 'prediction') && facts.threshold === undefined;
  const brief = factsInBrief(facts, distinct);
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
          {basis === 'open' && role && isChosenRole(role) && !isOffered && (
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
          {role === 'person' && distinct !== undefined ? headcount(distinct) : sample}
        </span>
      </div>
      {isOutcome && classes && (
        <div class="remark">
          Good for a person:{' '}
          <Word<string | null>
            label={`Good for a person in ${name}`}
            value={
              headerName(classes, facts.favourable?.toString()) ??
              column.favourable ??
              facts.favourable?.toString() ??
              null
            }
            choices={namedChoices([...new Set([...classes, column.favourable ?? []].flat())])}
            tabIndex={tabIndex}
            onChange={(value) => on.onFavourable(value!)}
          />
        </div>
      )}
      {isOffered && (
        <div class="remark offer">
          Is it protected?
          <button
            class="link"
            aria-label={`Yes, ${name} is protected`}
            tabIndex={tabIndex}
            onClick={() => on.onRole('protected')}
          >
            Yes
          </button>
          <button
            class="link"
            aria-label={`No, ${name} is not protected`}
            tabIndex={tabIndex}
            onClick={() => on.onRole('feature')}
          >
            No
          </button>
        </div>
      )}
      {!children && brief.length > 0 && <div class="remark">{brief.join(' · ')}</div>}
      {children && <div class="facts">{children}</div>}
    </li>
  );
}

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
