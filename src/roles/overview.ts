import type { Question } from '../common/errors';
import { type Message, quotedColumns, say } from '../common/message';
import { namesOf } from '../common/words';
import type { Basis, Column, Role } from './column';
import { protectedQuestion } from './group-questions';
import { namesRows } from './identifiers';
import { questionAbout } from './questions';
import { namesGroup, type Roles } from './roles';

/** The roles that users see. */
export type PublicRole = Exclude<Role, 'index' | 'privatized'>;

export interface ColumnRole {
  source: Column;
  role: PublicRole;
  basis: Basis;
  why: Message;
}

type Said = Omit<ColumnRole, 'source'>;

/** One role for each column, and each question once, from the roles of an audit and those of the trade-off. */
export function overviewOf(
  audit: Roles,
  examples: Roles | undefined,
  rows: number,
): { columns: ColumnRole[]; questions: Question[] } {
  const { outcome, decision, question } = outcomesOf(audit, examples);
  const columns = audit.columns.map((source) => {
    const said =
      source.field === outcome?.field
        ? saidOf('label', outcome)
        : source === audit.prediction && decision
          ? decision
          : otherRole(source, audit, examples?.columns[source.field], rows);
    return { source, ...said };
  });

  // Only an audit must have a group, and for want of one it takes those that are offered.
  const taken = audit.groupings.flatMap(({ basis, columns }) => (basis === 'open' ? columns : []));
  const offer = protectedQuestion(
    { ...audit, groupings: [] },
    taken,
    say`Count ${quotedColumns(namesOf(taken))} as protected?`,
  );
  const others = [
    ...audit.questions.filter(({ about }) => about !== 'label'),
    ...(taken.length > 0 ? [offer] : []),
  ];
  return {
    columns,
    questions: [
      ...(question ? [question] : []),
      ...others.map((each) => (each.about === 'protected' ? asOffer(each) : each)),
    ],
  };
}

const asOffer = (question: Question): Question => ({ ...question, isOffer: true });

const saidOf = (role: PublicRole, { basis, why }: Pick<Column, 'basis' | 'why'>): Said => ({
  role,
  basis,
  why: basis === 'declared' ? 'you said so' : why,
});

/** The trade-off must have a label, and an audit need not. */
function outcomesOf(
  audit: Roles,
  examples?: Roles,
): { outcome?: Column; decision?: Said; question?: Question } {
  const { prediction, label, amount, isRecord, settings } = audit;
  const [guessed, ofAudit] = [examples?.label, questionAbout(audit, 'label')];
  const ofExamples = examples && !settings.unlabelled ? questionAbout(examples, 'label') : undefined;
  if (isRecord || !prediction)
    return {
      outcome: (isRecord ? (prediction ?? amount) : label) ?? guessed,
      question: ofAudit ?? ofExamples,
    };

  // People's decisions with no other outcome beside them are the outcome.
  if (guessed?.field === prediction.field && guessed.basis === 'evident')
    return { outcome: guessed, question: ofAudit && asOffer(ofAudit) };
  const decision = saidOf('prediction', prediction);
  if (label && label.basis !== 'open') return { outcome: label, decision };
  if (guessed && guessed.basis !== 'open' && !settings.unlabelled)
    return { outcome: guessed, decision, question: ofAudit };

  // With no label beside it, a bare score may be a test's, or the outcome itself.
  if (prediction.basis === 'evident' && prediction.suggests('bare-score') && ofExamples)
    return {
      outcome: guessed?.field === prediction.field ? undefined : guessed,
      decision: { ...decision, basis: 'open' },
      question: ofExamples,
    };
  const hasOthers = ofExamples?.candidates.some((name) => name !== prediction.name);
  return { outcome: label, decision, question: ofAudit ?? (hasOthers ? asOffer(ofExamples!) : undefined) };
}

/** `other` is the same column among the roles of the trade-off. */
function otherRole(source: Column, audit: Roles, other: Column | undefined, rows: number): Said {
  const { count, person, weight, groupings, settings } = audit;
  if (source === count || source === person) return saidOf(source === count ? 'count' : 'person', source);
  if (source === weight) return saidOf('weight', { basis: 'declared', why: '' });

  const grouping = groupings.find(
    ({ columns, bits, probabilities, basis }) =>
      basis !== 'open' && [...columns, ...bits, ...probabilities].includes(source),
  );
  if (grouping) return saidOf('protected', { basis: grouping.basis, why: source.why });
  const isChosen = other?.role === 'feature' && (other.basis === 'declared' || other.isKept);
  if (source.sensitivity === 'protected' && !(isChosen && namesGroup(settings)))
    return saidOf('protected', { basis: 'evident', why: source.why });
  if (isChosen) return saidOf('feature', { basis: 'declared', why: '' });

  const { role = 'feature' } = other ?? {};
  if (role !== 'feature' && role !== 'label')
    return saidOf(role === 'index' ? 'identifier' : role === 'privatized' ? 'excluded' : role, other!);
  if (!count && namesRows(source, rows))
    return saidOf('identifier', { basis: 'evident', why: 'nearly every row has its own value' });
  const isOffered = source.sensitivity === 'offered' && !namesGroup(settings);
  return saidOf(
    'feature',
    isOffered ? { basis: 'open', why: source.why } : { basis: 'evident', why: 'it has no other role' },
  );
}
