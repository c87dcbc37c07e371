import { rolesOf } from '../../cohort/read';
import { unlessRefused } from '../../common/errors';
import type { Notice } from '../../common/notice';
import { sum } from '../../common/arithmetic';
import { selectPeople } from '../../cohort/people/people';
import type { Predictor } from '../../models/predictor';
import { factChange, type SettingsChange } from '../../options/changes';
import type { TableInput } from '../../roles/column';
import { holdsItsWords, namesInWords } from '../../roles/model-classes';
import type { Roles } from '../../roles/roles';
import { type CodedColumn, codedColumn } from '../../table/coded-table';
import { decisionsFrom } from '../../table/compose/model-frame';
import type { ModelOutput } from '../../table/frame';
import type { Copy } from '../copy';

/** The columns that a library's model adds to a copy. */
export interface Predicted {
  copy: Copy;
  rows: number;
  /** Of a decision with two sides. */
  positives: number;
  /** How many people each decision goes to. An amount has none. */
  decisions: { value: string; people: number }[];
  notices: Notice[];
}

export async function predictedBy({ needs }: Predictor, table: TableInput): Promise<Predicted> {
  const frame = needs.withOutput!();
  const model = frame.model!;
  const rolesUnder = (change?: SettingsChange): Promise<Roles> =>
    rolesOf({ ...table, frame }, { prediction: 'decisions', views: ['amount'], change });
  // A label only lends its words, so one that is in doubt, or has others than the model's file, is done without.
  const lendsWords = ({ label }: Roles): boolean =>
    !label || (label.basis !== 'open' && (!namesInWords(model) || holdsItsWords(model, label)));
  const labelled = await unlessRefused(rolesUnder);
  const roles =
    labelled && lendsWords(labelled) ? labelled : await rolesUnder({ unlabelled: true, label: null });
  const { decisions: names, areNamed } = roles.modelClasses!;
  const { threshold, below, favourable, predictionReadsGroup } = roles.columns[model.field].facts;
  const [scores, { rows }] = [model.scores(), frame];
  const width = scores.length / rows;
  const everyone = selectPeople(frame, roles);
  const notices = [...frame.notices([]), ...roles.unmatched];
  const column = (scoreAt: (row: number) => number): CodedColumn => codedColumn(rows, scoreAt, spelt);

  if (width === 1 && threshold === undefined) {
    const values = column((row) => scores[row]);
    const added = ['probability', 'prediction'].map((name) => ({ name, values }));
    const change = { prediction: 'prediction', amount: 'prediction' };
    return { copy: { added, change }, rows: everyone.total, positives: 0, decisions: [], notices };
  }
  const codes = new Uint16Array(decisionsFrom(scores, width, threshold, below));
  const people = new Float64Array(names.length);
  everyone.rows.forEach((row, at) => (people[codes[row]] += everyone.counts?.[at] ?? 1));
  const byClass =
    width > 1
      ? names.map((name, at) => ({
          name: `probability_${name}`,
          values: column((row) => scores[row * width + at]),
        }))
      : [];
  const added = [
    { name: 'probability', values: column((row) => scores[row * width + (width > 1 ? codes[row] : 0)]) },
    ...byClass,
    { name: 'prediction', values: { spellings: names, codes } },
  ];
  const good = width === 1 && typeof favourable === 'number' ? names[favourable] : favourable;
  const change = questionOf(roles, model, { favourable: good, predictionReadsGroup }, areNamed);
  return {
    copy: { added, change },
    rows: sum(people),
    positives: width === 1 ? people[1] : 0,
    decisions: names.map((value, at) => ({ value, people: people[at] })),
    notices,
  };
}

/** More digits than a library's single precision has. */
const spelt = (score: number): string => String(Number(score.toPrecision(10)));

/** So that an audit of the copy asks what an audit of the model would. */
function questionOf(
  { label, modelClasses }: Roles,
  { classes }: ModelOutput,
  facts: object,
  areNamed: boolean,
): SettingsChange {
  const positive = classes <= 2 && areNamed ? modelClasses!.decisions[1] : undefined;
  return {
    prediction: 'prediction',
    ...(label && { label: label.name }),
    columns: {
      ...factChange('prediction', { ...facts, ...(!label && { positive }) }).columns,
      ...(label?.facts.positive !== undefined &&
        factChange(label.name, { positive: label.facts.positive }).columns),
    },
  };
}
