import type { VNode } from 'preact';
import type { DecisionAudit } from '../../src/analyses/audit/result';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import type { TextFile } from '../../src/editor/panels/protocol';
import { SETTINGS } from '../../src/options/settings';
import { needsLabel } from '../../src/stats/rates/criteria';
import { LabelWord } from '../column-roles';
import { type NumberKind, POINTS } from '../fields';
import { pickFile } from '../host';
import { NumberWord, Word } from '../sentence';
import { useSession } from '../state';
import type { Choice } from '../toolkit';
import { GroupWord } from './group-roles';
import { AmongWord, CriterionWord, DecisionWords, FavourWord } from './outcome-roles';

interface Props {
  roles: AuditRolesResult;
  result?: DecisionAudit;
  model?: TextFile;
  baseline?: TextFile;
  onModel(model?: TextFile): void;
  onBaseline(baseline?: TextFile): void;
}

export function AuditSentence({ roles, result, model, baseline, onModel, onBaseline }: Props): VNode {
  const { settings, change } = useSession();
  const { label, favour, groups } = roles;
  const criterion =
    result?.overall.criterion ??
    settings.criterion ??
    (label && groups.length > 0 ? 'equalized-odds' : 'demographic-parity');
  if (roles.amount !== undefined && !model)
    return (
      <>
        Does <LabelWord names={roles.columns} inForce={roles.amount} /> differ by{' '}
        <span class="tied">
          <GroupWord roles={roles} />?
        </span>
      </>
    );
  const pickModel: Choice<() => void> = [
    () => pickFile('model', onModel),
    model ? 'another model file…' : 'a model file…',
  ];
  return (
    <>
      {model ? (
        <>
          Do the decisions of{' '}
          <Word
            label="Prediction"
            value={true}
            choices={[
              [true, model.name],
              [false, 'the prediction column'],
            ]}
            actions={[pickModel]}
            onChange={() => onModel()}
          />
        </>
      ) : (
        <>
          Does <DecisionWords roles={roles} actions={[pickModel]} />
        </>
      )}{' '}
      differ by{' '}
      <span class="tied">
        <GroupWord roles={roles} />,
      </span>{' '}
      among{' '}
      <span class="tied">
        <AmongWord roles={roles} isUsed={needsLabel(criterion)} />?
      </span>{' '}
      {favour && !model && (
        <>
          That is <FavourWord roles={roles} /> for a person.{' '}
        </>
      )}
      You allow <LimitWords {...{ baseline, onBaseline }} isByRatio={criterion === 'impact-ratio'} /> in{' '}
      <span class="tied">
        <CriterionWord
          value={settings.criterion ?? criterion}
          onChange={(chosen) => change({ criterion: chosen })}
        />
        .
      </span>
    </>
  );
}

const RATIO: NumberKind = { expected: 'a number from 0 to 1', accepts: (value) => value >= 0 && value <= 1 };

type LimitProps = Pick<Props, 'baseline' | 'onBaseline'> & { isByRatio: boolean };

/** The limit that the verdict is against. */
function LimitWords({ baseline, onBaseline, isByRatio }: LimitProps): VNode {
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
  const choices: Choice<boolean>[] = [[false, isByRatio ? 'as little as' : 'a gap of']];
  if (baseline) choices.push([true, `growth since ${baseline.name} of`]);
  return (
    <>
      <Word
        label="What is judged"
        value={!!baseline}
        choices={choices}
        actions={[[() => pickFile('audit', onBaseline), 'growth since an earlier audit…']]}
        onChange={() => onBaseline()}
      />{' '}
      {baseline
        ? word('maxIncrease', 'Largest increase', POINTS)
        : isByRatio
          ? word('floor', 'Floor', RATIO)
          : word('tolerance', 'Tolerance', POINTS)}
      {(baseline || !isByRatio) && ' points'}
    </>
  );
}
