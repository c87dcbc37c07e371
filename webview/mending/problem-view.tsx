import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { type Place, placeName, type Problem } from '../../src/common/errors';
import { editorText } from '../../src/common/message';
import type { FileKind } from '../../src/editor/panels/protocol';
import { pickFile, recall, type Session, send } from '../host';
import { save, useSession } from '../state';
import { Button } from '../toolkit';
import { isPart, MendingContext, mendsOf } from './mending';
import type { Kept, Mend, Part } from './mends';
import { TAKE_BACKS, type TakeBack } from './take-backs';

type Control = [title: string, act: () => void];

const PART_TITLES: Record<Part, string> = {
  columns: 'Show the columns',
  group: 'Change the groups',
  groups: 'Change the groups',
  noise: 'Change how it was privatized',
  reading: 'Change how it is read',
  join: 'Join another file',
};

const keptFile = (key: string, kind: FileKind, another: string, none: string) => (): Control[] =>
  recall(key) === undefined
    ? []
    : [
        [another, () => pickFile(kind, (file) => save(key, file))],
        [none, () => save(key, undefined)],
      ];

const keptChoices =
  (title: string, ...keys: string[]) =>
  (): Control[] =>
    keys.some((key) => recall(key) !== undefined)
      ? [[title, () => keys.forEach((key) => save(key, undefined))]]
      : [];

const KEPT: Record<Kept, () => Control[]> = {
  model: keptFile('model', 'model', 'Choose another model…', 'Audit without the model'),
  'first-model': () =>
    recall('model') ? [] : [['Choose the model…', () => pickFile('model', (file) => save('model', file))]],
  baseline: keptFile('baseline', 'audit', 'Choose another audit…', 'Stop comparing with it'),
  classifier: keptFile('classifier', 'classifier', 'Choose another classifier…', 'Forget this classifier'),
  assumptions: keptChoices('Go back to the usual assumptions', 'assumed', 'design', 'goal', 'plan'),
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
  // No line tells anything of a name that the table lacks.
  const place = problem.place?.given ? undefined : problem.place;
  const controlsOf = (mend: Mend): Control[] => {
    if (mend === open || mend === 'sentence') return [];
    if (mend === 'retry') return retry ? [['Run again', retry]] : [];
    if (mend in KEPT) return KEPT[mend as Kept]();
    if (session.table === undefined) return [];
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
  const mends = mendsOf(problem, session.settings).flatMap(controlsOf);
  const controls = [
    ...(answers ?? []).map(({ title, settings }): Control => [
      editorText(title),
      () => session.change(settings),
    ]),
    ...line,
    ...mends,
  ];
  return (
    <div class={answers ? 'question' : 'problem'} role="alert">
      <p>
        <strong>{editorText(message)}</strong>
        {!!place?.line && line.length === 0 && ` (At ${placeName(place)}.)`}
      </p>
      {!answers?.length && <p>{editorText(remedy)}</p>}
      <div class="row">
        {controls.map(([title, act], at) => (
          <Button key={title} primary={at === 0 && !open} onClick={act}>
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
