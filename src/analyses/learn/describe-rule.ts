import { type Message, quotedColumn, quotedValue, say } from '../../common/message';
import type { CutOffs, Model } from '../../models/files/model';
import { aside, type Block, paragraph, present } from '../../render/blocks';
import { categoryName } from '../../render/resting';
import { strong } from '../../render/rich-text';
import { tableOf } from '../../render/table';

type Steps = CutOffs['steps'][number];

/** A model that only cuts a score, as a rule that a person could apply. */
export function describeRule({ base, postProcessing, groups, groupColumns, label, method }: Model): Block[] {
  if (method === 'group-blind')
    return [
      paragraph(
        'It moves each person’s cut-off by what their score and their other columns suggest of their group, and never reads the group itself.',
      ),
    ];
  if (base.kind !== 'score' || Array.isArray(postProcessing)) return [];
  const { column, threshold, below } = base;
  const common = [{ threshold, chance: 1 }];
  const positive = quotedValue(label.positive);
  if (!postProcessing) {
    const [{ scores }] = bandsOf(common, below);
    return [
      paragraph(
        strong('The rule. '),
        say`Predict ${positive} for everyone whose ${quotedColumn(column)} is ${scores}.`,
      ),
    ];
  }
  const of = groupColumns.map((each) => each.column).join(' & ');
  const rules: [Message, Steps][] = [
    ...postProcessing.steps.map((steps, at): [Message, Steps] => [
      categoryName({ name: groups[at], of }),
      steps,
    ]),
    ['No group given', common],
  ];
  const bands = rules.flatMap(([group, steps]) => bandsOf(steps, below).map((band) => ({ group, ...band })));
  const isReported = groupColumns.some(({ epsilon, matrix }) => epsilon !== null || matrix);
  const hasDraws = bands.some(({ chance }) => chance > 0 && chance < 1);
  const sure = rules.map(([group, steps]) => ({
    group,
    scores: bandsOf(steps, below).find(({ chance }) => chance === 1)?.scores ?? 'none',
    chance: 1,
  }));
  return present(
    tableOf(
      say`The rule: who is predicted ${positive}, by ${quotedColumn(column)}`,
      hasDraws ? bands : sure,
      [
        [isReported ? 'Reported group' : 'Group', 'text', ({ group }) => group],
        ['Score', 'text', ({ scores }) => scores],
        hasDraws && ['Chance', 'share', ({ chance }) => chance],
      ],
    ),
    hasDraws && aside('Where the chance is neither 0 nor 100%, each person’s prediction is drawn at random.'),
  );
}

/** Every score falls in one. The first step that a score passes gives its chance, and past the last that is 0. */
function bandsOf(steps: Steps, below: boolean): { scores: string; chance: number }[] {
  const all = steps.at(-1)?.threshold === null ? steps : [...steps, { threshold: null, chance: 0 }];
  return all.map(({ threshold, chance }, at) => {
    const before = at === 0 ? null : all[at - 1].threshold;
    return { scores: below ? bandName(before, threshold) : bandName(threshold, before), chance };
  });
}

function bandName(from: number | null, under: number | null): string {
  if (from === null) return under === null ? 'any' : `under ${under}`;
  return under === null ? `${from} or more` : `${from} to under ${under}`;
}
