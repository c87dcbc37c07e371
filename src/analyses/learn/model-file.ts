import { holdersOf } from '../../cohort/people/holders';
import { type Part, peopleIn } from '../../cohort/people/parts';
import { isFew } from '../../common/crowd';
import { UserError } from '../../common/errors';
import { flagHint, quotedColumn, quotedValues, say } from '../../common/message';
import type { Base, Model, ScoreRange } from '../../models/files/model';
import { rangeOf } from '../../models/scores/scale';
import type { TrainingSet } from '../../models/training-set';

type Header = Pick<Model, 'training' | 'label' | 'reading' | 'question' | 'groupColumns' | 'groups'>;

export function modelHeader(set: TrainingSet, training: Part, base: Base, namesRareValues: boolean): Header {
  const {
    label,
    groupings: [groups],
  } = set;
  const score = scoreOf(set);
  const {
    reading,
    question: said,
    checksum: checksumOf,
    ...known
  } = set.modelReading!({
    inputs: ('encoding' in base ? base.encoding : [base]).map(({ column }) => column),
    others: [label.column.name, ...groups.columns.map(({ name }) => name)],
    namesRareValues,
  });
  const checksum = checksumOf();
  // It may have been said of a score or a decision, and the model speaks in the label's words.
  const question = { ...said, ...(set.isFavourableKnown && { favourable: label.names[set.favourable] }) };
  return {
    training: { rows: peopleIn(training), ...known, ...(checksum && { checksum }), ...(score && { score }) },
    label: { column: label.column.name, negative: label.names[0], positive: label.names[1] },
    reading,
    ...(Object.keys(question).length > 0 && { question }),
    groupColumns: groups.columns.map(({ name, epsilon, values, bins, setting, ...mechanism }) => ({
      column: name,
      epsilon: Number.isFinite(epsilon) ? epsilon : null,
      categories: values,
      bins,
      matrix: 'matrix' in mechanism && !setting ? mechanism.matrix : undefined,
      setting,
    })),
    groups: groups.names,
  };
}

function scoreOf({ source, decisions }: TrainingSet): ScoreRange | undefined {
  if (source.kind === 'scores') return rangeOf(source.score.name, source.scores);
  return source.kind === 'score' ? rangeOf(source.column, decisions[0].scores!) : undefined;
}

/** A model cannot do without the names of what it predicts, or of the decisions that it mends. */
export function refuseRareOutcomes(set: TrainingSet): void {
  const { label, source, decisions } = set;
  const isNamed = (value: string, at: number): boolean => label.sides[at] === 1 || value === label.names[0];
  const named = [
    { column: label.column, values: label.column.values.filter(isNamed) },
    ...(source.kind === 'values'
      ? [{ column: decisions[0].values!.column, values: [...source.ones, ...source.zeros] }]
      : []),
  ];
  for (const { column, values } of named) {
    const held = holdersOf(column, values, set);
    const rare = values.filter((_, at) => isFew(held[at]));
    if (rare.length > 0)
      throw new UserError(
        'rare-outcome',
        say`The model would have to name ${quotedValues(rare)}, which under five people have in ${quotedColumn(column.name)}.`,
        say`Merge that with another value, or count it as empty${flagHint('missing')}.`,
      );
  }
}
