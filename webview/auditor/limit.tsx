import type { VNode } from 'preact';
import { SETTINGS } from '../../src/options/settings';
import { type NumberKind, POINTS } from '../fields';
import { NumberWord } from '../sentence';
import { useSession } from '../state';

const RATIO: NumberKind = { expected: 'a number from 0 to 1', accepts: (value) => value >= 0 && value <= 1 };

/** The sentence with the limit that the verdict is against. */
export function LimitWords({ baseline, isByRatio }: { baseline?: string; isByRatio: boolean }): VNode {
  const { settings, change } = useSession();
  const word = (key: 'tolerance' | 'floor' | 'maxIncrease', label: string, kind: NumberKind): VNode => (
    <NumberWord
      key={key}
      label={label}
      value={settings[key] ?? SETTINGS[key].default}
      kind={kind}
      onChange={(value) => change({ [key]: value })}
    />
  );
  if (baseline !== undefined)
    return (
      <>
        Since {baseline}, you allow the gap to grow by {word('maxIncrease', 'Largest increase', POINTS)}{' '}
        points.
      </>
    );
  if (isByRatio) return <>You allow a ratio as low as {word('floor', 'Floor', RATIO)}.</>;
  return <>You allow a gap of {word('tolerance', 'Tolerance', POINTS)} points.</>;
}
