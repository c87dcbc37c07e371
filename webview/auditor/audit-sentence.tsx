import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { type Criterion, needsLabel } from '../../src/stats/rates/criteria';
import { MODEL_OUTPUT } from '../../src/table/names';
import { spreadSetting } from '../columns/grouping';
import { ModelCutOff } from '../model/model-words';
import { Tied } from '../sentence';
import { useFacts, useSession } from '../state';
import { AmountWord } from './amount-answer';
import type { Choice } from '../toolkit';
import { ControlsWord } from './controls-word';
import { GroupWord } from './group-roles';
import { AmongWord, DecisionWords, FavourWord, ModelDecision, PredictionWord } from './outcome-roles';

interface Props {
  roles: AuditRolesResult;
  criterion: Criterion;
}

/** The question that the audit answers. Each criterion asks it in its own way. */
export function AuditSentence({ roles, criterion }: Props): VNode {
  const { settings } = useSession();
  const [isPicking, setPicking] = useState(false);
  const [{ threshold }] = useFacts(roles.columns, roles.prediction?.name);
  const { prediction, label, favour, classes } = roles;
  const hasModel = settings.model !== undefined;
  const hasGroups = roles.groups.length > 0 || (settings.group?.length ?? 0) > 0 || !!spreadSetting(settings);
  const byGroup = (mark: string): VNode =>
    hasGroups ? (
      <>
        by <Tied word={<GroupWord roles={roles} />} mark={mark} />
      </>
    ) : (
      <>between groups{mark}</>
    );
  const source = !hasGroups && (
    <>
      {' '}
      The groups come from <Tied word={<GroupWord roles={roles} />} mark="." />
    </>
  );
  const amongAlike = (
    <>
      {byGroup('')} among <Tied word={<ControlsWord roles={roles} />} mark="?" />
    </>
  );
  if (roles.amount === MODEL_OUTPUT)
    return (
      <>
        Does the average output of <PredictionWord roles={roles} /> differ {amongAlike}
        {source} To audit decisions, cut it at <Tied word={<ModelCutOff isChance={false} />} mark="." />
      </>
    );
  if (roles.amount !== undefined)
    return (
      <>
        Does <AmountWord roles={roles} /> differ {amongAlike}
        {source}
      </>
    );

  const bySelection = !needsLabel(criterion);
  // Two values have one gap between them, and a score has no sides until it is cut.
  const isBare = prediction?.isScore
    ? threshold === undefined
    : bySelection && !classes && prediction?.values.length === 2 && favour !== undefined;
  const decisions = hasModel ? (
    <ModelDecision roles={roles} />
  ) : !prediction ? (
    <>
      the decision in <PredictionWord roles={roles} />
    </>
  ) : isBare ? (
    <PredictionWord roles={roles} />
  ) : (
    <DecisionWords roles={roles} />
  );
  // Controls never change an impact ratio, so there they are not part of the question.
  const mayAdjust = criterion !== 'impact-ratio';
  const isAdjusted = mayAdjust && (isPicking || (settings.controls?.length ?? 0) > 0);
  const picking = { roles, startsOpen: isPicking, onClose: () => setPicking(false) };
  const actions: Choice<() => void>[] =
    mayAdjust && !isAdjusted ? [[() => setPicking(true), 'people alike in several columns…']] : [];
  const outcome = (title: (name: string) => string, none: string): VNode => (
    <AmongWord {...{ roles, title, none, actions }} isUsed={!bySelection} />
  );
  const controls = <Tied word={<ControlsWord {...picking} />} mark="?" />;
  const ending = isAdjusted ? (
    <>
      {byGroup(',')} among {controls}
    </>
  ) : (
    byGroup('?')
  );
  const among = (title: (name: string) => string): VNode => (
    <>
      Does {decisions} differ {byGroup(',')} among{' '}
      {!isAdjusted ? (
        <Tied word={outcome(title, 'everyone')} mark="?" />
      ) : bySelection || settings.criterion === undefined ? (
        controls
      ) : (
        <>
          {outcome(title, 'everyone')} and with{' '}
          <Tied word={<ControlsWord {...picking} before="" none="anything else" />} mark="?" />
        </>
      )}
    </>
  );
  const question = (): VNode => {
    const named = outcome((name) => name, 'no outcome');
    if (criterion === 'accuracy-parity')
      return (
        <>
          Does the accuracy of {decisions}, as a guess at <Tied word={named} mark="," /> differ {ending}
        </>
      );
    if (criterion === 'predictive-parity')
      return (
        <>
          Among people picked out by {decisions}, does {named} differ {ending}
        </>
      );
    if (criterion === 'equal-opportunity')
      return among(
        (name) =>
          `people whose ${name} is ${(name === label?.name && label.ones.join(' or ')) || 'positive'}`,
      );
    return among((name) => `people with the same ${name}`);
  };
  return (
    <>
      {question()}
      {source}
      {bySelection && favour?.side !== undefined && (
        <>
          {' '}
          The rates count <Tied word={<FavourWord roles={roles} />} mark="," /> which is better for a person.
        </>
      )}
    </>
  );
}
