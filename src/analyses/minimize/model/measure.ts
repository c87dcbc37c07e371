import type { Cohort } from '../../../cohort/cohort';
import type { GivenInput, GivenModel } from '../../../cohort/given-model';
import { peopleIn } from '../../../cohort/people/parts';
import { headcountOf } from '../../../cohort/people/persons';
import { CROWD } from '../../../common/crowd';
import { flagHint, quotedColumn, quotedColumns, say } from '../../../common/message';
import { type Notice, noticeIf } from '../../../common/notice';
import type { Monitor } from '../../../common/progress';
import { namesOf } from '../../../common/words';
import { holdsTrueValues } from '../../../stats/channels/mechanism';
import { firstReports } from '../../../stats/channels/reports';
import { singleQuantile } from '../../../stats/rates/comparisons';
import {
  type Change,
  chanceOf,
  evaluatorOf,
  maxLossOfEach,
  NO_CHANGE,
  shareOf,
} from '../../../tradeoff/given/changes';
import { findNeeds, type Needs, type NeedsOptions, peopleWith } from '../../../tradeoff/given/needs';
import type { Trial } from '../../../tradeoff/given/trial';
import { groupColumnNames, groupingName, groupingNotices, meansByGroup } from '../../by-group';
import type { Judgement, Register } from '../register/entry';
import type { Changes, GroupChange, JudgedNeeds, Together } from './result';

/** A group bears much more than the allowance where it surely bears more, and likely this many times as much. */
const MUCH_MORE = 1.5;

/** All of the result but the register, and what the register is to say of each input. */
export async function measureNeeds(
  cohort: Cohort,
  model: GivenModel,
  wishes: NeedsOptions,
  monitor: Monitor,
): Promise<Omit<JudgedNeeds, keyof Register>> {
  const { inputs, classes, name, source } = model;
  const { maxLoss, confidence, seed, keep } = wishes;
  const needs = await findNeeds(model, cohort, wishes, monitor);
  const { held, decisions, alone, unsettled } = needs;
  const z = singleQuantile(confidence);
  const { groupings, notices } = measurableGroupings(cohort, model);

  const byRow = new Float64Array(cohort.rows.length);
  const byGroup = (
    trial: Trial,
    changes: Map<number, number>,
    isNone = false,
    level = confidence,
  ): GroupChange[] => {
    monitor({ stage: 'Counting the changes in each group' });
    changes.forEach((change, row) => (byRow[row] = change));
    const means = meansByGroup({ groupings }, trial.part, (row) => byRow[row], 1, level);
    changes.forEach((_, row) => (byRow[row] = 0));
    return means.map(({ mean, low, high, ...group }) => ({
      ...group,
      changed: isNone ? NO_CHANGE : mean === null ? null : { estimate: mean, low, high },
    }));
  };
  const figuresOf = (change?: Change): Changes => ({
    changed: change?.changed ?? NO_CHANGE,
    byDecision: decisions.map(({ decision }, at) => ({
      decision: classes[decision],
      changed: change?.byDecision[at] ?? NO_CHANGE,
    })),
  });
  const changes = held.changes(needs.after);
  const groups = byGroup(held, changes, !needs.change);
  // One of many groups would seem to be over the allowance by chance, so they share the chance of an error.
  const jointly = byGroup(held, changes, !needs.change, 1 - (1 - confidence) / Math.max(1, groups.length));
  const changedIn = (column: string, group: string): number => {
    const { names, reports } = groupings.find((each) => groupingName(each) === column)!;
    const [reported, wanted] = [firstReports(reports), names.indexOf(group)];
    const { rows } = held.part;
    return peopleWith(held, (at) => changes.has(rows[at]) && reported[rows[at]] === wanted);
  };
  const burdened = groups.filter(
    ({ changed, column, group }, at) =>
      changed &&
      changed.estimate >= MUCH_MORE * maxLoss &&
      (jointly[at].changed?.low ?? 0) > maxLoss &&
      // An interval about one or two changes starts too high.
      changedIn(column, group) >= CROWD,
  );
  const judged = inputs.map((_, input) => judge(needs, input, keep));
  const going = judged.filter(({ advice }) => advice === 'drop').map(({ column }) => column);
  return {
    model: { name, source, inputs: namesOf(inputs) },
    rows: headcountOf(cohort),
    heldOut: peopleIn(held.part),
    seed,
    confidence,
    maxLoss,
    maxLossOfEach: maxLossOfEach(maxLoss),
    mustKeep: keep.map((input) => inputs[input].name),
    groupColumns: groupColumnNames({ groupings }),
    decisions: decisions.map(({ decision, share }) => ({ decision: classes[decision], share })),
    protectedInputs: [...needs.dependence].map(([input, { trial, spread, ...values }]) => {
      const { name: column, isRead } = inputs[input];
      const depending = new Map<number, number>();
      spread.forEach((own, at) => own > 0 && depending.set(trial.part.rows[at], own));
      return {
        column,
        isRead,
        ...values,
        tried: peopleIn(trial.part),
        depends: isRead ? shareOf(evaluatorOf(trial), spread, z) : NO_CHANGE,
        groups: byGroup(trial, depending, !isRead),
      };
    }),
    alone: inputs.flatMap(({ name: column, isRead }, input) => {
      const own = alone[input];
      return own
        ? { column, isRead, ...figuresOf(own.change), groups: byGroup(held, own.changes, !isRead) }
        : [];
    }),
    together: {
      columns: going,
      ...figuresOf(needs.change),
      groups,
      burdened: burdened.sort((a, b) => b.changed!.low - a.changed!.low),
      accuracy: accuracyOf(needs, z, cohort.label?.column.name),
    },
    unsettled: unsettled
      ? { columns: unsettled.inputs.map((input) => inputs[input].name), ...figuresOf(unsettled.change) }
      : null,
    judged,
    notices: [...inputNotices(needs), ...labelNotices(cohort, model), ...cohort.notices, ...notices],
  };
}

function judge(
  { held, alone, dropped, unsettled, decisions }: Needs,
  input: number,
  keep: number[],
): Judgement {
  const { name: column, isRead } = held.model.inputs[input];
  const own = alone[input];
  const figures = { column, fill: own?.fill, changed: own?.change.changed };
  const kept = (reason: Judgement['reason']): Judgement => ({ ...figures, advice: 'keep', reason });
  if (keep.includes(input)) return kept('must-keep');
  if (!own) return kept('no-constant');
  if (!isRead) return { ...figures, advice: 'drop', reason: 'not-read' };
  if (dropped.includes(input)) return { ...figures, advice: 'drop', reason: 'not-needed' };
  if (decisions.length < 2 || unsettled?.inputs.includes(input)) return kept('not-shown');
  if (own.change.verdict === 'over') return kept('needed');
  return kept(dropped.length > 0 ? 'covers-for-others' : 'not-shown');
}

function accuracyOf({ held, after }: Needs, z: number, label?: string): Together['accuracy'] {
  const { truth } = held.model;
  if (!truth || label === undefined) return undefined;
  const { rows } = held.part;
  const labelled = rows.map((_, at) => at).filter((at) => truth[rows[at]] >= 0);
  if (labelled.length === 0) return undefined;
  const evaluator = evaluatorOf(held, labelled);
  const [asItIs, without] = [held.before, after].map((decided) =>
    evaluator.mean(evaluator.each((at) => chanceOf(truth[rows[labelled[at]]], decided[labelled[at]]))),
  );
  return {
    label,
    before: evaluator.interval('accuracy', asItIs, z),
    after: evaluator.interval('accuracy', without, z),
    loss: after === held.before ? NO_CHANGE : evaluator.difference(asItIs, without, z),
  };
}

/** The correction for a channel holds only where a decision does not turn on the report itself. */
function measurableGroupings(cohort: Cohort, { inputs }: GivenModel): Pick<Cohort, 'groupings' | 'notices'> {
  const read = namesOf(inputs.filter(({ isRead }) => isRead));
  const biased = cohort.groupings.filter(({ columns }) =>
    columns.some((column) => !holdsTrueValues(column) && read.includes(column.name)),
  );
  const groupings = cohort.groupings.filter((groups) => !biased.includes(groups));
  const notices = biased.map((groups) => ({
    code: 'reads-reports',
    message: say`There are no figures by ${quotedColumn(groupingName(groups))}: the model reads those reports, so their noise cannot be told from its decisions.`,
  }));
  return { groupings, notices: [...notices, ...groupingNotices({ groupings, unread: cohort.unread })] };
}

function labelNotices({ label }: Cohort, { truth }: GivenModel): Notice[] {
  if (!label || truth) return [];
  const name = quotedColumn(label.column.name);
  const message = label.channel
    ? say`There is no accuracy, since ${name} is privatized.`
    : say`To see how often the model is right, say whether ${name} is the label${flagHint('label')}.`;
  const answers = label.channel
    ? undefined
    : [{ title: 'It is the label', settings: { label: label.column.name } }];
  return [{ code: 'no-accuracy', message, answers }];
}

/** The first inputs of two values that share a name up to its last underscore, where no row has a 1 in two of them. */
function dummiesAmong(inputs: GivenInput[]): string[] {
  const flags = inputs.flatMap((input) => {
    const [stem, one] = [
      /^(.+)_/.exec(input.name)?.[1],
      input.categories.findIndex((value) => /^(1|true)$/i.test(value)),
    ];
    return stem && input.categories.length === 2 && one >= 0 ? { ...input, stem, one } : [];
  });
  const areExclusive = (set: typeof flags): boolean => {
    const ones = new Uint8Array(set[0].codes.length);
    return set.every(({ codes, one }) => codes.every((code, row) => code !== one || ones[row]++ === 0));
  };
  const found = [...new Set(flags.map(({ stem }) => stem))]
    .map((stem) => flags.filter((flag) => flag.stem === stem))
    .find((set) => set.length > 1 && areExclusive(set));
  return namesOf(found ?? []);
}

function inputNotices({ held, alone }: Needs): Notice[] {
  const { inputs } = held.model;
  const offered = namesOf(inputs.filter(({ sensitivity, isRead }) => sensitivity === 'offered' && isRead));
  const fixed = namesOf(inputs.filter((_, input) => !alone[input]));
  const dummies = dummiesAmong(inputs);
  const them = ({ length }: string[]): string => (length > 1 ? 'them' : 'it');
  return [
    ...noticeIf(
      offered.length > 0,
      'reads-sensitive',
      say`The model reads ${quotedColumns(offered)}. Where it is unlawful to decide by ${them(offered)}, train it without.`,
    ),
    ...noticeIf(
      dummies.length > 0,
      'dummy-columns',
      say`${quotedColumns(dummies, 3)} seem to be dummies of one field. Each is judged alone here, and the field can go only if they all can. To judge it whole, use the table from before get_dummies, which the model also takes.`,
    ),
    ...noticeIf(
      fixed.length > 0,
      'no-constant',
      say`No constant was found for ${quotedColumns(fixed)}: the model takes neither a missing value there, nor any value that five people share.`,
    ),
  ];
}
