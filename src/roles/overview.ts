import type { Question } from '../common/errors';
import { type Message, quotedColumns, say } from '../common/message';
import { namesOf } from '../common/words';
import type { Basis, Column, Role } from './column';
import { protectedQuestion, questionAbout } from './questions';
import { namesGroup, type Roles } from './roles';
import { namesRows } from './rows';

/** The roles that users see. */
export type PublicRole = Exclude<Role, 'index' | 'privatized'>;

export interface ColumnRole {
  source: Column;
  role: PublicRole;
  basis: Basis;
  why: Message;
}

/** One role for each column, and each question once, from the roles of an audit and those of the trade-off. */
export function overviewOf(
  audit: Roles,
  examples: Roles | undefined,
  rows: number,
): { columns: ColumnRole[]; questions: Question[] } {
  const { settings } = audit;
  const decided = audit.isRecord ? undefined : audit.prediction;
  const guessed = examples?.label;
  // People's decisions with no other outcome beside them are the outcome, and beside a model's none need be.
  const isOwnOutcome =
    guessed && guessed.field === decided?.field && decided.basis !== 'declared' && guessed.basis !== 'open';
  const isOptional =
    decided && !isOwnOutcome && !audit.label && (guessed?.basis === 'open' || settings.unlabelled);
  const label =
    audit.label ?? (audit.isRecord ? (audit.prediction ?? audit.amount) : isOptional ? undefined : guessed);
  const outcome = isOwnOutcome ? guessed : label;
  const audited = audit.groupings
    .filter(({ basis }) => basis !== 'open')
    .flatMap(({ columns, bits, probabilities, basis }) =>
      [...columns, ...bits, ...probabilities].map((column) => ({ column, basis })),
    );

  function roleOf(source: Column): Omit<ColumnRole, 'source'> {
    const as = (
      role: PublicRole,
      { basis, why }: Pick<Column, 'basis' | 'why'>,
    ): Omit<ColumnRole, 'source'> => ({ role, basis, why: basis === 'declared' ? 'you said so' : why });
    const other = examples?.columns[source.field];
    if (source.field === outcome?.field)
      return as('label', audit.isRecord && guessed?.field === source.field ? guessed : outcome);
    if (source === decided) return as('prediction', source);
    if (source === audit.count || source === audit.person)
      return as(source === audit.count ? 'count' : 'person', source);
    if (source === audit.weight) return as('weight', { basis: 'declared', why: '' });

    const group = audited.find(({ column }) => column === source);
    if (group) return as('protected', { basis: group.basis, why: source.why });
    const isFeature =
      other?.role === 'feature' && (other.basis === 'declared' || other.isKept) && namesGroup(settings);
    if (source.sensitivity === 'protected' && !isFeature)
      return as('protected', { basis: 'evident', why: source.why });
    if (other && other.role !== 'feature' && other.role !== 'label')
      return as(
        other.role === 'index' ? 'identifier' : other.role === 'privatized' ? 'excluded' : other.role,
        other,
      );
    if (other?.role === 'feature' && other.basis === 'declared') return as('feature', other);
    if (!audit.count && namesRows(source, rows))
      return as('identifier', { basis: 'evident', why: 'nearly every row has its own value' });
    const isOffered = source.sensitivity === 'offered' && !namesGroup(settings);
    return as(
      'feature',
      isOffered ? { basis: 'open', why: source.why } : { basis: 'evident', why: 'it has no other role' },
    );
  }

  const ofLabel = examples && questionAbout(examples, 'label');
  const labelQuestions: Question[] =
    ofLabel && !questionAbout(audit, 'label') && !settings.unlabelled
      ? [{ ...ofLabel, ...(isOptional && { isOffer: true }) }]
      : [];
  // Only an audit must have a group, and for want of one it takes those that are offered.
  const taken = audit.groupings.flatMap(({ basis, columns }) => (basis === 'open' ? columns : []));
  const offer = protectedQuestion(
    { ...audit, groupings: [] },
    taken,
    say`Count ${quotedColumns(namesOf(taken))} as protected?`,
  );
  const others = [...audit.questions, ...(taken.length > 0 ? [offer] : [])].map((question): Question =>
    question.about === 'protected' || (question.about === 'label' && isOwnOutcome)
      ? { ...question, isOffer: true }
      : question,
  );
  return {
    columns: audit.columns.map((source) => ({ source, ...roleOf(source) })),
    questions: [...labelQuestions, ...others],
  };
}
