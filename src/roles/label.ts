import { type Question, UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Settings } from '../options/settings';
import { HEADER } from '../table/frame';
import { orNested } from '../table/names';
import type { Basis, Column } from './column';
import type { DeclaredRoles } from './declared';
import { factsInRole } from './facts';
import { namesRows } from './identifiers';
import { whichColumn } from './questions';
import { rankOutcomes } from './ranking';
import type { Needs, OutcomeRoles } from './roles';
import { STANDING, standingOf } from './standing';
import type { Survey } from './survey';

/** The columns that could be the outcome. A protected column never is, nor one that the user has made a feature or left out. */
export function outcomeCandidates(survey: Survey, taken: (Column | undefined)[] = []): Column[] {
  const { declared, rest, rows } = survey;
  const excluded = declared.listed('exclude', false) ?? [];
  const features = declared.chosenFeatures();
  const isLabelNamed = (column: Column): boolean =>
    column.isLoaded && column.suggests('label') && namesRows(column, rows) && !survey.named.includes(column);
  const amount = declared.named('amount', false) ?? [];
  const usable = [...rest, ...declared.shown.filter(isLabelNamed), amount]
    .flat()
    .filter((column) => column.isLoaded && !excluded.includes(column) && !taken.includes(column));
  const unlisted = usable.filter((column) => !features.includes(column));
  return [...new Set(unlisted.length > 0 ? unlisted : usable)];
}

/** Whether the names alone leave no doubt of the label, so that the other columns need not be read for it. */
export function isLabelPlain(declared: DeclaredRoles): boolean {
  return (
    !!declared.named('label', false) || declared.shown.some((column) => standingOf(column) === STANDING.label)
  );
}

/** The model's column, where a name says that there is one. A bare score may be anything. */
const modelColumn = ({ outputs, declared }: Survey): Column | undefined =>
  outputs.find(
    (column) =>
      column.isLoaded && (column.suggests('prediction') || column === declared.named('prediction', false)),
  );

export function outcomeQuestion(survey: Survey, candidates: Column[]): Question {
  const prediction = survey.declared.named('prediction', false);
  return whichColumn(candidates, survey.count, {
    about: 'label',
    text: 'Which column is the outcome?',
    settingsFor: (column) => ({ label: column.name, ...(column === prediction && { prediction: null }) }),
  });
}

/** For the trade-off and the learners, which must have a label. */
export function labelToPredict(survey: Survey, needs: Needs, groups: Column[]): OutcomeRoles {
  const { declared } = survey;
  const { table, settings } = declared;
  if (!needs.label) return { questions: [] };

  const named = declared.named('label');
  if (named && named !== survey.count)
    return { label: asLabel(named, 'declared', '', settings), questions: [] };

  const among = named ? [] : outcomeCandidates(survey, needs.label === 'sides' ? groups : []);
  const model = modelColumn(survey);
  const { candidates, evidence } = rankOutcomes(survey, among, model && { prediction: model });
  // Beside a decision, an audit takes `default` for the label, and a model may be wanted of either.
  const rival =
    needs.label === 'sides' &&
    evidence &&
    standingOf(candidates[0]) === STANDING.decision &&
    candidates.find((column) => standingOf(column) === STANDING.event);
  if (evidence && !rival)
    return { label: asLabel(candidates[0], 'evident', evidence, settings), questions: [] };

  // Decisions that people made, or scores that they gave, may be all the outcome that there is.
  const others = survey.outputs.filter(
    (column) => !named && column.isLoaded && !column.suggests('prediction'),
  );
  const isSpokenFor = candidates.length > 0 && standingOf(candidates[0]) > STANDING.none;
  const made = others.filter((column) => standingOf(column) === STANDING.decision && !isSpokenFor);
  const all = [
    ...new Set([
      ...(rival ? [rival] : made),
      ...candidates.slice(0, 1),
      ...others.slice(0, 1),
      ...candidates,
    ]),
  ];
  if (all.length === 0)
    throw new UserError(
      'no-label',
      'No column is left to be the label.',
      say`Name one that is not the count column${flagHint('label')}.`,
      table.frame.placeOf(HEADER),
    );
  return {
    label: asLabel(all[0], 'open', 'it is only the likeliest', settings),
    questions: [outcomeQuestion(survey, all)],
  };
}

export function requireTwoColumns({ columns, table }: DeclaredRoles): void {
  if (columns.length > 1) return;
  throw new UserError(
    'one-column',
    say`The file has one column, ${quotedColumn(columns[0].name)}.`,
    orNested(
      table.frame,
      `It needs a label and at least one more column${table.frame.format === 'csv' ? ', separated by commas, semicolons, tabs or pipes' : ''}.`,
    ),
    table.frame.placeOf(HEADER),
  );
}

export function asLabel(label: Column, basis: Basis, why: string, settings: Settings): Column {
  return Object.assign(label.takeRole('label', basis, why), { facts: factsInRole(settings, 'label', label) });
}
