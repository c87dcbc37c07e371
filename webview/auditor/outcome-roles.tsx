import type { VNode } from 'preact';
import type { AuditRolesResult, OutcomeRole } from '../../src/analyses/columns/roles';
import { namesOf } from '../../src/common/words';
import type { FactsChange, SettingsChange } from '../../src/options/changes';
import type { Facts } from '../../src/options/settings';
import { needsLabel } from '../../src/stats/rates/criteria';
import { MODEL_OUTPUT } from '../../src/table/names';
import { optionalColumns } from '../column-roles';
import { headerName } from '../columns/role-change';
import { ANY_NUMBER } from '../fields';
import { pickModel } from '../host';
import { fileName } from '../mending/mending';
import { ModelCutOff } from '../model/model-words';
import { useLibraryClasses } from '../model/use-model';
import { NumberWord, Popup, TickList, Word } from '../sentence';
import { changeOfFacts, useFacts, useSession } from '../state';
import { type Choice, namedChoices, Select } from '../toolkit';

type Props = { roles: AuditRolesResult };

/** A column, or the model. */
export function PredictionWord({
  roles: { columns, prediction, isRecord },
  offered = columns,
}: Props & { offered?: string[] }): VNode {
  const { settings, change } = useSession();
  const named = settings.prediction ?? (isRecord ? settings.label : undefined);
  const { model } = settings;
  const column = prediction?.name ?? settings.prediction ?? null;
  // The audit's column may hold decisions, where a score is wanted.
  const isUnfit = column !== null && columns.includes(column) && !offered.includes(column);
  const actions: Choice<() => void>[] =
    model === undefined
      ? [[() => pickModel(change), 'a model file…']]
      : [
          [() => pickModel(change), 'another model file…'],
          [() => change({ model: null }), 'no model'],
        ];
  return (
    <Word<string | null>
      label="Prediction"
      value={model !== undefined ? MODEL_OUTPUT : isUnfit ? null : column}
      isGuess={(model ?? named) === undefined && !!prediction && !isUnfit}
      choices={
        model === undefined
          ? namedChoices(offered)
          : [[MODEL_OUTPUT, fileName(model)], ...namedChoices(offered)]
      }
      actions={actions}
      onChange={(name) =>
        change({ prediction: name, ...(name === headerName(columns, settings.label) && { label: null }) })
      }
    />
  );
}

/** "[score] being [at least] [5]", or "[decision] being [Approved]". */
export function DecisionWords({ roles }: Props): VNode {
  const { prediction } = roles;
  return (
    <>
      <PredictionWord roles={roles} />
      {prediction && (
        <> being {prediction.isScore ? <CutOffWords roles={roles} /> : <DecisionValues roles={roles} />}</>
      )}
    </>
  );
}

/** "the decision of [model.txt] at a cut-off of [0.5]", or "the output of [model.txt] being [at least] [500]". */
export function ModelDecision({ roles }: Props): VNode {
  const classes = useLibraryClasses();
  const [{ threshold }] = useFacts(roles.columns, MODEL_OUTPUT);
  const model = <PredictionWord roles={roles} />;
  if (classes === undefined) return <>the decision of {model}</>;
  if (classes === 0)
    return <>the output of {threshold === undefined ? model : <DecisionWords roles={roles} />}</>;
  if (classes > 2)
    return (
      <>
        the decision of <DecisionWords roles={roles} />
      </>
    );
  return (
    <>
      the decision of {model} at a cut-off of <ModelCutOff isChance />
    </>
  );
}

export function CutOffWords({ roles }: Props): VNode {
  const [facts, change] = useFacts(roles.columns, roles.prediction?.name);
  const side = roles.favour?.side;
  // The same scores stay the better ones, and they are now the other decision.
  const turned = side === undefined ? {} : { favourable: 1 - side };
  return (
    <>
      <Word
        label="Side of the cut-off"
        value={facts.below ?? false}
        choices={[
          [false, 'at least'],
          [true, 'under'],
        ]}
        onChange={(below) => change({ below: below || null, ...turned })}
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
            onChange={(threshold) => change({ threshold, predicted: null, favourable: null })}
          />
        </p>
      )}
    </Popup>
  );
}

/** The fact that keeps the better decision what it now is. */
const favourInForce = ({ favour }: AuditRolesResult): FactsChange =>
  favour?.side === undefined ? {} : { favourable: favour.names[favour.side] };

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
        change({
          predicted: ticked.length > 0 ? ticked : null,
          ...(!roles.label && { positive: null }),
          ...(facts.favourable !== undefined && !roles.classes && favourInForce(roles)),
        })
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

interface AmongProps extends Props {
  /** False while selection rates lead, whatever the label. */
  isUsed: boolean;
  /** How the sentence speaks of a label, and of having none. */
  title(name: string): string;
  none: string;
  actions?: Choice<() => void>[];
}

/** Whom the rates are taken among. */
export function AmongWord({ roles, isUsed, title, none, actions }: AmongProps): VNode {
  const { columns, label, prediction, isRecord } = roles;
  const { settings, change } = useSession();
  const [{ positive }] = useFacts(columns, label?.name);
  const named = settings.unlabelled ? undefined : settings.label;
  // What the label said of the decisions must outlast it.
  const kept = (name: string | null): SettingsChange => {
    if (!prediction || !label) return {};
    const isSaid = name === null && positive !== undefined && prediction.ones.length === 1;
    return changeOfFacts(settings, columns, prediction.name, {
      ...favourInForce(roles),
      ...(isSaid && { positive: prediction.ones[0] }),
    });
  };
  const choose = (name: string | null): void =>
    change({
      ...kept(name),
      // Or the new label would be audited in its place.
      ...(isRecord && { prediction: prediction?.name }),
      ...(name === null ? { unlabelled: true, ...(isRecord && { label: null }) } : { label: name }),
      ...(settings.criterion && needsLabel(settings.criterion) === (name === null) && { criterion: null }),
    });
  const value = isUsed ? (label?.name ?? named ?? null) : null;
  const taken = [prediction?.name, ...namesOf(roles.groups), ...roles.otherGroups];
  return (
    <Word<string | null>
      label="Label"
      value={value}
      isGuess={settings.label === undefined && !settings.unlabelled && !isRecord && (isUsed || !label)}
      choices={[
        [null, none],
        ...columns
          .filter((name) => name === value || !taken.includes(name))
          .map((name): Choice<string> => [name, title(name)]),
      ]}
      actions={actions}
      onChange={choose}
    />
  );
}

/** It is kept with the decisions, so that it outlasts a change of label. */
export function FavourWord({ roles: { columns, label, prediction, favour } }: Props): VNode {
  const [facts, change] = useFacts(columns, prediction!.name);
  const [ofLabel] = useFacts(columns, label?.name);
  return (
    <Word
      label="Better for a person"
      value={favour!.side!}
      isGuess={(facts.favourable ?? ofLabel.favourable) === undefined}
      choices={([1, 0] as const).map((side): Choice<0 | 1> => [side, favour!.titles[side]])}
      onChange={(side) => change({ favourable: favour!.names[side] })}
    />
  );
}
