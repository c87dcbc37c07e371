import type { VNode } from 'preact';
import { MODEL_OUTPUT } from '../../src/table/names';
import { USUAL_CUT_OFF } from '../../src/roles/model-output';
import { ANY_NUMBER, type NumberKind } from '../fields';
import { pickModel } from '../host';
import { fileName } from '../mending/mending';
import { FileWord, NumberWord } from '../sentence';
import { useFacts, useSession } from '../state';

const CHANCE: NumberKind = {
  expected: 'a number between 0 and 1',
  accepts: (value) => value > 0 && value < 1,
};

export function ModelWord(): VNode {
  const { settings, change } = useSession();
  return (
    <FileWord
      label="Model"
      name={fileName(settings.model!)}
      none="no model"
      actions={[[() => pickModel(change), 'another model file…']]}
      onNone={() => change({ model: null })}
    />
  );
}

/** A chance has a usual cut-off, and an amount has none. */
export function ModelCutOff({ isChance }: { isChance: boolean }): VNode {
  const [{ threshold }, change] = useFacts([], MODEL_OUTPUT);
  return (
    <NumberWord
      label="Cut-off"
      value={threshold ?? (isChance ? USUAL_CUT_OFF : undefined)}
      kind={isChance ? CHANCE : ANY_NUMBER}
      onChange={(chosen) => change({ threshold: chosen })}
    />
  );
}
