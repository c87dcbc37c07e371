import type { VNode } from 'preact';
import type { TextFile } from '../../src/editor/panels/protocol';
import { SETTINGS } from '../../src/options/settings';
import type { Criterion } from '../../src/stats/rates/criteria';
import { type NumberKind, POINTS } from '../fields';
import { pickAudit } from '../host';
import { FileWord, NumberWord, Tied } from '../sentence';
import { useSaved, useSession } from '../state';

const RATIO: NumberKind = { expected: 'a number from 0 to 1', accepts: (value) => value >= 0 && value <= 1 };

/** Where the verdict is of the change from another model: the limit on that. Then the way to turn it on or off. */
export function usePairedLimit(): [number | undefined, (isGate: boolean) => void] {
  const { against, maxIncrease = SETTINGS.maxIncrease.default } = useSession().settings;
  const [[baseline], [gated, setGated]] = [
    useSaved('baseline', undefined),
    useSaved<string | null>('gatedAgainst', null),
  ];
  return [
    gated === against && !baseline ? maxIncrease : undefined,
    (isGate) => setGated(isGate ? against! : null),
  ];
}

/** The limit that the verdict is against. An amount has no criterion, and its limit is in percent. */
export function Allowance({ criterion, baseline }: { criterion?: Criterion; baseline?: TextFile }): VNode {
  const { settings, change } = useSession();
  const [pairedLimit] = usePairedLimit();
  const [key, label, before] =
    baseline || pairedLimit !== undefined
      ? (['maxIncrease', 'Largest increase', 'it to grow by '] as const)
      : criterion === 'impact-ratio'
        ? (['floor', 'Floor', 'a ratio as low as '] as const)
        : (['tolerance', 'Tolerance', ''] as const);
  const value = settings[key] ?? SETTINGS[key].default;
  return (
    <>
      You allow {before}
      <NumberWord
        key={key}
        label={label}
        value={value}
        kind={key === 'floor' ? RATIO : POINTS}
        onChange={(typed) => change({ [key]: typed })}
      />
      {key === 'floor' ? '' : !criterion ? '%' : value === 0.01 ? ' point' : ' points'}.
    </>
  );
}

export interface BaselineProps {
  baseline?: TextFile;
  onBaseline(baseline?: TextFile): void;
}

/** With an earlier audit, the verdict answers this question. */
export function BaselineQuestion({ baseline, onBaseline }: Required<BaselineProps>): VNode {
  const word = (
    <FileWord
      label="Earlier audit"
      name={baseline.name}
      none="stop comparing"
      actions={[[() => pickAudit(onBaseline), 'another earlier audit…']]}
      onNone={onBaseline}
    />
  );
  return (
    <>
      Has that gap grown since <Tied word={word} mark="?" />
    </>
  );
}

/** Likewise with another model. It stays in reach when the comparison is refused. */
export function PairedQuestion(): VNode | null {
  const [{ settings }, [limit, setGate]] = [useSession(), usePairedLimit()];
  if (limit === undefined) return null;
  const word = (
    <FileWord
      label="Model to judge by"
      name={settings.against!}
      none="judge the gap itself"
      onNone={() => setGate(false)}
    />
  );
  return (
    <>
      Is that gap larger than with <Tied word={word} mark="?" />{' '}
    </>
  );
}
