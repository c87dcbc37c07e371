import { cached } from '../common/cache';
import { type Question, unlessRefused } from '../common/errors';
import { flagHint, listOf, quotedColumn, quotedColumns, say } from '../common/message';
import { type Notice, noticeIf } from '../common/notice';
import { namesOf } from '../common/words';
import { descriptionIn } from '../options/settings';
import { checkRoles } from '../roles/check';
import { classesOf } from '../roles/classes';
import type { Column } from '../roles/column';
import { type Favourable, favourableOf, favourableQuestion } from '../roles/favourable';
import { protectedQuestion } from '../roles/group-questions';
import { requiredBy } from '../roles/model';
import { requireNoiseSettled } from '../roles/open-noise';
import type { Roles } from '../roles/roles';
import { unmeasuredNotices } from '../roles/trained-for';
import { readingNotices } from '../table/columns';
import type { Amount, Cohort, Decisions, Label, Score, SeveralClasses } from './cohort';
import type { Classes } from './features/features';
import type { GivenModel } from './given-model';
import { readGroupings } from './groups/groupings';
import { readGroups } from './groups/groups';
import { knownShares } from './groups/shares';
import { classNotice, readSeveralClasses } from './outcomes/classes';
import { labelPredicted, readDecisions } from './outcomes/decisions';
import { readLabel } from './outcomes/label';
import { readAmount, readScore, requireScores } from './outcomes/numbers';
import { withSecondModel } from './outcomes/second-model';
import { withTruth } from './outcomes/truth';
import { withUndecided } from './outcomes/undecided';
import { modelReading } from './model-reading';
import { funnelOf } from './people/funnel';
import { type People, selectPeople } from './people/people';
import { readStrata } from './people/strata';
import { stageOf, subgroupOf } from './people/subgroup';
import { readWeights, type Weighted, weightNotices } from './people/weights';
import { CohortReader, type OwnParts } from './reader';

/**
 * Also reads groups, weights and decisions. Each outcome has its own people, those for whom it is not empty, and what
 * is read of the same people is read once.
 */
export class GroupedReader extends CohortReader {
  override read(): Cohort<Classes | Label> {
    const { roles, needs } = this;
    const { prediction, score, amount, against } = roles;
    checkRoles(roles, needs);
    if (needs.groups) requireNoiseSettled(roles);
    if (needs.standard && roles.conditions.length > 0) this.isAmong = stageOf(roles, this.table.frame.rows);
    if (!needs.prediction) return this.undecided();
    if (needs.prediction === 'score') return this.ofScore(prediction!);
    const decided = (prediction ?? needs.model) && this.besideUndecided(this.ofDecisions());
    const having = {
      score: score && this.ofScore(score, decided),
      amount: amount && this.ofAmount(amount),
      against: against && withSecondModel(decided!, this.select({}), roles),
    };
    const lead = decided ?? having.score ?? having.amount!;
    const givenModel = async (): Promise<GivenModel> =>
      withTruth(needs.givenModel!(roles, lead), lead, roles);
    const decidedByModel: Cohort['decidedByModel'] = (monitor) =>
      cached(lead, 'decided by the model', '', async () =>
        (await import('./decided-by-model')).decidedByModel(lead, await givenModel(), roles, monitor),
      );
    return { ...lead, having, ...(needs.givenModel && { givenModel, decidedByModel }) };
  }

  /** A label to predict from features, or answers to count. */
  private undecided(): Cohort<Classes | Label> {
    const people = this.select({});
    if (!this.needs.label)
      return this.assemble(people, { notices: [...this.readingNotices([]), ...people.notices] });
    const own = this.classes(people);
    const label = this.needs.label === 'sides' && this.label(people);
    if (!label) return this.assemble(people, own);
    const favour = favourableOf(this.roles, label, {});
    return this.assemble(people, { label, ...favour, notices: [...own.notices, ...label.notices] });
  }

  private ofDecisions(): Cohort {
    const { roles, needs, table } = this;
    const { prediction } = roles;
    const people = this.select({ prediction, ...(needs.model && requiredBy(needs.model, roles)) });
    if (people.notices.some(({ code }) => code.startsWith('empty-')))
      people.undecided = this.select({}).total - people.total;
    const names = prediction && !needs.label && classesOf(prediction, roles.label, people);
    if (names) return this.ofClasses(people, readSeveralClasses(roles, people, names));

    const label = this.label(people);
    const decisions = prediction
      ? readDecisions(prediction, prediction.facts, {
          people,
          label,
          roles,
          atMedian: needs.standard === 'll144',
        })
      : needs.decide!(roles, people, this.groupings(people).groupings, table.monitor);
    if (roles.modelClasses?.areNamed) decisions.forecasts = roles.modelClasses.decisions;
    const own = this.outcomeParts(people, label, prediction, decisions);
    own.notices.push(...this.noLabelNotices(), ...decisions.notices);
    const questions = [
      ...roles.questions,
      ...(own.isFavourableKnown ? [] : [this.sidesQuestion(decisions, label)]),
    ];
    return this.assemble(people, { ...own, decisions: [decisions], questions }) as Cohort;
  }

  private besideUndecided(decided: Cohort): Cohort {
    if (!this.roles.prediction || !decided.notices.some(({ code }) => code === 'empty-prediction'))
      return decided;
    const everyone = (): Cohort => {
      const people = this.select({});
      const classes = decided.classes && readSeveralClasses(this.roles, people, decided.classes.names);
      const label = classes ? classes.of(classes.wanted ?? classes.names[0]).label : this.label(people);
      return this.assemble(people, { label, classes, notices: [] }) as Cohort;
    };
    return { ...decided, withUndecided: () => withUndecided(decided, everyone()) };
  }

  private ofClasses(people: People, classes: SeveralClasses): Cohort {
    const { roles } = this;
    const prediction = roles.prediction!;
    const first = classes.of(classes.wanted ?? classes.names[0]);
    const { label, decisions } = first;
    const notices = [
      classNotice(prediction, classes, !!label),
      ...this.outcomeNotices(people, label, prediction, decisions[0]),
      ...this.noLabelNotices(),
      ...decisions[0].notices,
    ];
    const questions = [
      ...roles.questions,
      ...(classes.wanted === undefined ? [favourableQuestion(prediction.name, classes.names)] : []),
    ];
    return this.assemble(people, { ...first, classes, notices, questions }) as Cohort;
  }

  private noLabelNotices(): Notice[] {
    const { label, settings, isRecord, prediction } = this.roles;
    const message = isRecord
      ? say`No column holds a model’s decisions, so ${quotedColumn(prediction!.name)} is audited as a record of decisions. If one does, name it${flagHint('prediction')}.`
      : say`No column looks like a label, so only demographic parity is audited. Name the label${flagHint('label')} for the other criteria.`;
    if (label) return [];
    const { trainedFor } = this.needs.model?.question ?? prediction!.facts;
    return [...unmeasuredNotices(trainedFor), ...noticeIf(!settings.unlabelled, 'no-label', message)];
  }

  /** The answer is kept with the decisions, so that it outlasts a change of label. A model's have no column. */
  private sidesQuestion({ name, names, values, forecasts = names }: Decisions, label?: Label): Question {
    const inSettings = (values?.names ?? (this.roles.prediction ? [0, 1] : names)).toReversed();
    const under = this.roles.prediction?.name ?? label?.column.name;
    const question = favourableQuestion(name, forecasts.toReversed(), {
      inSettings,
      asFlag: values && label?.basis !== 'declared' ? undefined : label?.names.toReversed(),
      under,
    });
    return under
      ? question
      : {
          ...question,
          answers: question.answers.map((answer) => ({ ...answer, settings: answer.options! })),
        };
  }

  private ofScore(column: Column, decided?: Cohort): Cohort & { score: Score } {
    const { table, needs } = this;
    if (needs.prediction === 'score') requireScores(column);
    const people = this.select({ score: column });
    const description = JSON.stringify(descriptionIn(table.settings), (key, value) =>
      key === 'threshold' ? undefined : value,
    );
    const score = readScore(
      column,
      people,
      cached(table.frame, 'score', [description, needs], () => ({})),
    );
    const label = this.label(people);
    const own = this.outcomeParts(people, label, column, decided?.decisions[0]);
    // Mending a score starts from its own cut-off, so what is said of that matters.
    if (needs.prediction === 'score' && score.threshold !== undefined)
      own.notices.push(...readDecisions(column, column.facts, { people, roles: this.roles }).notices);
    const isDecisive = !decided || column === this.roles.prediction;
    // What is said of another column's decisions reaches the score only through the label.
    const other = {
      favourable: label ? own.favourable : 1,
      score: { ...score, threshold: undefined },
    } as const;
    return this.assemble(people, { ...own, score, ...(!isDecisive && other) }) as Cohort & { score: Score };
  }

  private ofAmount(column: Column): Cohort & { amount: Amount } {
    const people = this.select({ amount: column });
    const truth = this.roles.trueAmount && readAmount(this.roles.trueAmount, people);
    const notices = [...this.readingNotices([column]), ...guessNotices(this.roles, []), ...people.notices];
    const amount = {
      ...readAmount(column, people),
      truth,
      isFirst: this.roles.isAmountFirst,
      isPay: column.suggests('pay'),
      isOpen: column.basis === 'open',
    };
    return this.assemble(people, { amount, notices }) as Cohort & { amount: Amount };
  }

  private outcomeParts(
    people: People,
    label?: Label,
    column?: Column,
    decisions?: Decisions,
  ): OwnParts & Favourable {
    const { cutOff } = decisions ?? {};
    // A mended score predicts the label itself.
    const words = !decisions
      ? { predicts: () => (this.needs.prediction === 'score' ? (1 as const) : undefined) }
      : cutOff
        ? { predicts: () => labelPredicted(decisions, label!, people) }
        : decisions;
    // The rule counts those above the median, whichever outcome people want.
    const favour =
      cutOff?.median === undefined
        ? favourableOf(this.roles, label, words)
        : { favourable: 1 as const, isFavourableKnown: true };
    return { label, ...favour, notices: this.outcomeNotices(people, label, column, decisions) };
  }

  private outcomeNotices(people: People, label?: Label, column?: Column, decisions?: Decisions): Notice[] {
    const { roles } = this;
    const asText = decisions?.values && column === roles.prediction ? column : undefined;
    return [
      ...this.readingNotices(asText ? [] : [column], [asText, roles.label]),
      ...guessNotices(roles, [column === roles.prediction ? column : undefined, roles.label]),
      ...(label?.notices ?? []),
      ...people.notices,
    ];
  }

  /** A number is a number however it is padded, so it is not said to be read as a code. */
  private readingNotices(numbers: (Column | undefined)[], outcomes: (Column | undefined)[] = []): Notice[] {
    const { groupings } = this.roles;
    const named = groupings
      .slice(0, this.needs.answers ? 2 : 1)
      .flatMap(({ columns, bits }) => [...columns, ...bits]);
    const written = numbers.flatMap((column) => (column && !column.numbers() ? column.values() : []));
    const values = [
      ...named.map((column) => column.values()),
      ...written.map((column) => ({
        ...column,
        notices: column.notices.filter(({ code }) => code !== 'leading-zeros'),
      })),
      ...outcomes.flatMap((column) => column?.outcomes() ?? []),
    ];
    return readingNotices(this.table.frame, values, numbers.filter((column) => column?.numbers()).length);
  }

  private label(people: People): Label | undefined {
    const { label, settings } = this.roles;
    return label && cached(people.rows, 'label', '', () => readLabel(label, people, settings));
  }

  private weights(people: People): Weighted {
    const isWeighed = this.needs.label !== 'classes';
    return isWeighed ? cached(people.rows, 'weights', '', () => readWeights(this.roles, people)) : {};
  }

  private groupings(people: People): Pick<Cohort, 'groupings' | 'unread'> {
    const read = (): Pick<Cohort, 'groupings' | 'unread'> =>
      readGroupings(this.roles, { ...people, ...this.weights(people) }, this.needs);
    return cached(people.rows, 'groupings', '', read);
  }

  protected override assemble(people: People, own: OwnParts): Cohort<Classes | Label> {
    const { roles } = this;
    const weights = this.weights(people);
    const groupings = this.groupings(people);
    const subgroup = cached(people.rows, 'subgroup', '', () => subgroupOf(people, roles, !!this.isAmong));
    const { by, shares } = roles;
    return super.assemble(people, {
      ...weights,
      ...groupings,
      modelReading: (columns) => modelReading(roles, people, columns),
      askAbout: (names, text) =>
        protectedQuestion(
          roles,
          names.map((name) => roles.find(name, 'protected')),
          text,
          names.length > 1 ? 'None of them' : 'No',
        ),
      unaudited: roles.unaudited.map((role) => ({
        column: role.columns[0].name,
        groups: () => unlessRefused(() => readGroups(role, { ...people, ...weights }, roles)),
      })),
      ...subgroup,
      funnel: () => funnelOf(roles, selectPeople(this.table.frame, roles)),
      strata: by && cached(people.rows, 'strata', '', () => readStrata(by, { ...people, ...subgroup })),
      controls: roles.controls,
      possibleControls: roles.possibleControls,
      shares: shares && knownShares(shares),
      ...own,
      notices: [...own.notices, ...weightNotices({ ...people, ...weights })],
    });
  }
}

/** `outcomes` are those that this cohort is read by. */
function guessNotices({ groupings }: Roles, outcomes: (Column | undefined)[]): Notice[] {
  const groups = groupings.flatMap(({ basis, columns }) => (basis === 'declared' ? [] : namesOf(columns)));
  const guessed = listOf([
    ...(groups.length > 0
      ? [say`the ${groups.length > 1 ? 'groups are' : 'group is'} ${quotedColumns(groups)}`]
      : []),
    ...outcomes.flatMap((column) =>
      column && column.basis !== 'declared' ? [say`the ${column.role} is ${quotedColumn(column.name)}`] : [],
    ),
  ]);
  return noticeIf(guessed, 'roles-guessed', say`Guessed: ${guessed}.`);
}
