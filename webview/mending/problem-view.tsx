import type { VNode } from 'preact';
import { useContext, useLayoutEffect } from 'preact/hooks';
import { type Place, placeName, type Problem } from '../../src/common/errors';
import { codeIn, editorText } from '../../src/common/message';
import type { TextFile } from '../../src/editor/panels/protocol';
import { pickAudit, pickModel, recall, type Session, send } from '../host';
import { ClassesControl, InputsControl } from '../model/matching';
import { closePopups } from '../sentence';
import { save, useSession } from '../state';
import { Button } from '../toolkit';
import { isPart, MendingContext, mendsOf } from './mending';
import type { Kept, Mend, Part } from './mends';
import { columnsIn, TAKE_BACKS, type TakeBack } from './take-backs';

type Control = [title: string, act: () => void];

const PART_TITLES: Record<Part, string> = {
  columns: 'Show the columns',
  group: 'Change the groups',
  groups: 'Change the groups',
  noise: 'Change how it was privatized',
  reading: 'Change how it is read',
  join: 'Join another file',
};

type Picker = (onPick: (file: TextFile) => void, session: Session) => void;

const keptFile =
  (key: string, pick: Picker, another: string, none: string) =>
  (session: Session): Control[] =>
    recall(key) === undefined
      ? []
      : [
          [another, () => pick((file) => save(key, file), session)],
          [none, () => save(key, undefined)],
        ];

const keptChoices =
  (title: string, ...keys: string[]) =>
  (): Control[] =>
    keys.some((key) => recall(key) !== undefined)
      ? [[title, () => keys.forEach((key) => save(key, undefined))]]
      : [];

const KEPT: Record<Kept, (session: Session) => Control[]> = {
  baseline: keptFile('baseline', pickAudit, 'Choose another audit…', 'Stop comparing with it'),
  classifier: keptFile(
    'classifier',
    (onPick, { change }) => pickModel(change, onPick),
    'Choose another classifier…',
    'Forget this classifier',
  ),
  assumptions: keptChoices('Go back to the usual assumptions', 'assumed', 'design', 'goal', 'plan'),
  attributes: keptChoices('Start again from the example', 'attributes'),
  question: keptChoices('Forget the columns chosen here', 'estimate', 'sets'),
};

interface Props {
  problem: Problem;
  /** The part of the Columns view that is open under it. */
  open?: Part;
  retry?(): void;
}

/** Why there is no result, and the controls that lead to one. */
export function ProblemView({ problem, open, retry }: Props): VNode {
  const session = useSession();
  const { ask } = useContext(MendingContext);
  const { message, remedy, answers } = problem;
  useLayoutEffect(closePopups, [editorText(message)]);
  // No line tells anything of a name that the table lacks.
  const place = problem.place?.given ? undefined : problem.place;
  const hasModel = session.settings.model !== undefined;
  const controlsOf = (mend: Mend): Control[] => {
    if (mend === open || mend === 'sentence' || mend === 'inputs' || mend === 'classes') return [];
    if (mend === 'retry') return retry ? [['Run again', retry]] : [];
    if (mend in KEPT) return KEPT[mend as Kept](session);
    if (session.table === undefined) return [];
    if (mend === 'first-model')
      return hasModel ? [] : [['Choose the model…', () => pickModel(session.change)]];
    if (mend === 'model')
      return hasModel
        ? [
            ['Choose another model…', () => pickModel(session.change)],
            ['Stop using the model', () => session.change({ model: null })],
          ]
        : [];
    if (isPart(mend)) {
      const title = mend === 'join' && session.settings.join ? 'Change the join' : PART_TITLES[mend];
      return [[title, () => ask({ problem, part: mend })]];
    }
    if (mend === 'another-table') return [['Choose another table…', () => send({ type: 'pick-table' })]];
    if (mend === 'settings-file')
      return place?.file ? [] : [['Open the settings file', () => reveal({ file: 'settings', line: 1 })]];
    return TAKE_BACKS[mend as TakeBack](session.settings, problem, session.view).map(([title, change]) => [
      title,
      () => session.change(change),
    ]);
  };
  const line = place && isReachable(place, session) ? [goTo(place)] : [];
  const mends = mendsOf(problem, session.settings);
  const code = codeIn(remedy);
  // A model with no names is no mistake, and the next step is no button.
  const isAsking = problem.code === 'unnamed-inputs';
  // Waving a doubt aside is not the likeliest next step.
  const hasNextStep = !open && !isAsking && !(answers && problem.code === 'other-scale');
  const controls = [
    ...(answers ?? []).map(({ title, settings }): Control => [
      editorText(title),
      () => session.change(settings),
    ]),
    ...(code === undefined
      ? []
      : [['Copy the lines', () => send({ type: 'copy', text: code })] satisfies Control]),
    ...line,
    ...mends.flatMap(controlsOf),
  ];
  return (
    <div class={answers || isAsking ? 'question' : 'problem'} role="alert">
      <p>
        <strong>{editorText(message)}</strong>
        {!!place?.line && line.length === 0 && ` (At ${placeName(place)}.)`}
      </p>
      {!answers?.length && <p>{editorText(remedy)}</p>}
      {code !== undefined && <pre tabIndex={0}>{code}</pre>}
      {mends.includes('inputs') && (
        <InputsControl absent={problem.code === 'missing-columns' ? columnsIn(problem) : []} />
      )}
      {mends.includes('classes') && !answers?.some(({ settings }) => 'classes' in settings) && (
        <ClassesControl />
      )}
      <div class="row">
        {controls.map(([title, act], at) => (
          <Button key={title} primary={at === 0 && hasNextStep} onClick={act}>
            {title}
          </Button>
        ))}
      </div>
    </div>
  );
}

const reveal = (place: Place): void => send({ type: 'reveal', place });

/** A workbook has no lines, and a model was read once and not kept open. */
const isReachable = ({ line, file, isRow }: Place, { table }: Session): boolean =>
  table !== undefined && line > 0 && (file === undefined ? !isRow : file === 'settings');

const goTo = (place: Place): Control => [`Go to ${placeName(place)}`, () => reveal(place)];
