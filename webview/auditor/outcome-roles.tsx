import type { VNode } from 'preact';
import { CRITERION_NAMES, CRITERION_QUESTIONS } from '../../src/analyses/audit/wording';
import type { AuditRolesResult, OutcomeRole } from '../../src/analyses/columns/roles';
import type { Facts } from '../../src/options/settings';
import { CRITERIA, type Criterion } from '../../src/stats/rates/criteria';
import { optionalColumns } from '../column-roles';
import { headerName } from '../columns/role-change';
import { ANY_NUMBER } from '../fields';
import { NumberWord, Popup, TickList, Word } from '../sentence';
import { useFacts, useSession } from '../state';
import { type Choice, namedChoices, Select } from '../toolkit';

type Props = { roles: AuditRolesResult };

type PredictionProps = Props & { actions?: Choice<() => void>[] };

export function PredictionWord({
  roles: { columns, prediction, isRecord },
  actions,
}: PredictionProps): VNode {
  const { settings, change } = useSession();
  const named = settings.prediction ?? (isRecord ? settings.label : undefined);
  return (
    <Word<string | null>
      label="Prediction"
      value={prediction?.name ?? settings.prediction ?? null}
      isGuess={named === undefined && !!prediction}
      choices={namedChoices(columns)}
      actions={actions}
      onChange={(name) =>
        change({ prediction: name, ...(name === headerName(columns, settings.label) && { label: null }) })
      }
    />
  );
}

/** "[score] being [at least] [5]", or "[decision] being [Approved]". */
export function DecisionWords({ roles, actions }: PredictionProps): VNode {
  const { prediction } = roles;
  return (
    <>
      <PredictionWord roles={roles} actions={actions} />
      {prediction && (
        <> being {prediction.isScore ? <CutOffWords roles={roles} /> : <DecisionValues roles={roles} />}</>
      )}
    </>
  );
}

export function CutOffWords({ roles }: Props): VNode {
  const [facts, change] = useFacts(roles.columns, roles.prediction?.name);
  return (
    <>
      <Word
        label="Side of the cut-off"
        value={facts.below ?? false}
        choices={[
          [false, 'at least'],
          [true, 'under'],
        ]}
        onChange={(below) => change({ below: below || null })}
      />{' '}
      <NumberWord
        label="Cut-off"
        value={facts.threshold}
        kind={ANY_NUMBER}
        onChange={(threshold) => change({ threshold })}
      />
    </>
  );
}

function DecisionValues({ roles }: Props): VNode {
  const { columns, prediction, label, classes } = roles;
  const [[{ predicted }, change], [{ positive }]] = [
    useFacts(columns, prediction!.name),
    useFacts(columns, (label ?? prediction!).name),
  ];
  const { values, ones } = prediction!;
  // Predictions in the label's own words follow it, so there is one choice for both.
  const followsLabel = !predicted && label && values.every((value) => label.values.includes(value));
  if (followsLabel && (classes || ones.join() === label.ones.join()))
    return (
      <PositiveWord
        columns={columns}
        label={label}
        classes={classes}
        mayBeAny={!!classes || (positive !== undefined && label.values.length > 2)}
      />
    );
  const isGuess = !predicted && positive === undefined && ones.length > 0;
  return (
    <Popup
      label="Decisions that count"
      look={isGuess ? 'word guess' : 'word'}
      title={classes ? anyOf(classes) : ones.join(' or ') || 'choose…'}
    >
      <DecisionTicks roles={roles} />
      {values.length > 2 && values.every((value) => Number.isFinite(Number(value))) && (
        <p>
          Or, if they are scores, at least{' '}
          <NumberWord
            label="Cut-off"
            value={undefined}
            kind={ANY_NUMBER}
            onChange={(threshold) => change({ threshold, predicted: null })}
          />
        </p>
      )}
    </Popup>
  );
}

const anyOf = (classes: string[]): string => `any of its ${classes.length} values`;

export function DecisionTicks({ roles }: Props): VNode {
  const { name, values, ones } = roles.prediction!;
  const [facts, change] = useFacts(roles.columns, name);
  return (
    <TickList
      legend={`Values of ${name} that count`}
      values={values}
      ticked={facts.predicted?.map(String) ?? ones}
      onChange={(ticked) =>
        change({ predicted: ticked.length > 0 ? ticked : null, ...(!roles.label && { positive: null }) })
      }
    />
  );
}

const positiveOf = ({ ones }: OutcomeRole, { positive }: Facts): string | null =>
  ones[0] ?? (positive === undefined ? null : String(positive));

type LabelProps = { columns: string[]; label: OutcomeRole };

/** An audit may take each of several classes in turn, and `classes` are those while it does. */
type PositiveProps = LabelProps & { mayBeAny?: boolean; classes?: string[] };

export function PositiveWord({ columns, label, mayBeAny, classes }: PositiveProps): VNode {
  const [facts, change] = useFacts(columns, label.name);
  return (
    <Word<string | null>
      label="Outcome that is predicted"
      value={classes ? null : positiveOf(label, facts)}
      isGuess={facts.positive === undefined && !classes}
      choices={
        mayBeAny ? optionalColumns(label.values, anyOf(classes ?? label.values)) : namedChoices(label.values)
      }
      onChange={(positive) => change({ positive })}
    />
  );
}

export function PositiveSelect({ columns, label }: LabelProps): VNode {
  const [facts, change] = useFacts(columns, label.name);
  return (
    <Select<string | null>
      label={`The decision predicts that ${label.name} is`}
      value={positiveOf(label, facts)}
      choices={namedChoices(label.values)}
      onChange={(positive) => change({ positive })}
    />
  );
}

/** Whom the rates are taken among. `isUsed` is false while selection rates lead, whatever the label. */
export function AmongWord({ roles, isUsed }: Props & { isUsed: boolean }): VNode {
  const { columns, label, prediction, isRecord } = roles;
  const { settings, change } = useSession();
  const named = settings.unlabelled ? undefined : settings.label;
  return (
    <Word<string | null>
      label="Label"
      value={isUsed ? (label?.name ?? named ?? null) : null}
      isGuess={settings.label === undefined && !settings.unlabelled && !isRecord}
      choices={[
        [null, 'everyone'],
        ...columns.map((name): Choice<string> => [name, `people with the same ${name}`]),
      ]}
      onChange={(name) =>
        change({
          // Or the new label would be audited in its place.
          ...(isRecord && { prediction: prediction?.name }),
          ...(name === null
            ? { unlabelled: true, criterion: null, ...(isRecord && { label: null }) }
            : { label: name, ...(!isUsed && { criterion: null }) }),
        })
      }
    />
  );
}

export function FavourWord({ roles: { columns, label, prediction, favour } }: Props): VNode {
  const [facts, change] = useFacts(columns, (label ?? prediction)!.name);
  return (
    <Word<boolean | undefined>
      label="For a person, that decision is"
      value={favour!.isWanted}
      isGuess={facts.favourable === undefined}
      choices={[
        ...(favour!.isWanted === undefined ? [[undefined, 'good or bad'] as Choice<undefined>] : []),
        [true, 'good'],
        [false, 'bad'],
      ]}
      onChange={(isWanted) => change({ favourable: favour!.names[Number(isWanted)] })}
    />
  );
}

interface CriterionProps {
  value: Criterion;
  allowed?: readonly Criterion[];
  onChange(criterion: Criterion): void;
}

const criterionChoices = ({ value, allowed = CRITERIA }: CriterionProps): Choice<Criterion>[] =>
  CRITERIA.filter((name) => name === value || allowed.includes(name)).map((name) => [
    name,
    CRITERION_NAMES[name],
  ]);

export function CriterionSelect(props: CriterionProps): VNode {
  return (
    <>
      <Select
        label="Criterion"
        value={props.value}
        choices={criterionChoices(props)}
        onChange={props.onChange}
      />
      <span class="aside">{CRITERION_QUESTIONS[props.value]}</span>
    </>
  );
}

export function CriterionWord(props: CriterionProps): VNode {
  return (
    <Word
      label="Criterion"
      value={props.value}
      meaning={CRITERION_QUESTIONS[props.value]}
      choices={criterionChoices(props).map(([name, title]): Choice<Criterion> => [name, title.toLowerCase()])}
      onChange={props.onChange}
    />
  );
}
