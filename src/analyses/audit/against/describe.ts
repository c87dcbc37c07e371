import { quotedValue, resting, say } from '../../../common/message';
import { headcount, listed, percent } from '../../../common/words';
import { aside, type Block, chart, finePrint, heading, notices, paragraph } from '../../../render/blocks';
import { points } from '../../../render/formats';
import { categoryName, figureOn, groupColumn, restingOn } from '../../../render/resting';
import { strong } from '../../../render/rich-text';
import { intervalFigure, tableOf } from '../../../render/table';
import type { Interval } from '../../../stats/rates/results';
import type { Change } from '../result';
import { sizedGroup } from '../subjects';
import { term } from '../terms';
import { CRITERION_NAMES, exactPercent, pointRange, rateName, restsOnFew } from '../wording';
import type { PairedChange } from './result';

const GROUPS_CHARTED = 12;

/** "3.1 points smaller (2.0 to 4.2)", or what little can be said. */
function changeText({ estimate, low, high }: Interval, [less, more]: string[]): string {
  if (estimate === null || (low < -0.5 && high > 0.5))
    return `not known to be ${less} or ${more}: some group has too few people`;
  if (low > 0) return `${points(estimate)} points ${more} (${pointRange({ low, high })})`;
  if (high < 0) return `${points(-estimate)} points ${less} (${pointRange({ low: -high, high: -low })})`;
  return `not clearly different: from ${points(-low)} points ${less} to ${points(high)} ${more}`;
}

export function describeChange(change: Change & PairedChange): Block[] {
  const { models, gap, accuracy, pair, groups, criterion, confidence, gained, lost } = change;
  const [own, other] = models.map(({ name, favourable }) =>
    models[0].name === models[1].name ? say`${name} ${categoryName({ name: favourable, of: name })}` : name,
  );
  const series = [say`Only by ${own}`, say`Only by ${other}`];
  const differently = gained.estimate === null ? null : gained.estimate + lost.estimate!;
  const compared = groups.map((group) => sizedGroup(change, group));
  const everyone = [...compared, change.fewest ?? 0];
  const measure = groups.length > 2 ? 'largest gap' : 'gap';
  const changed = say`${change.undecided > 0 ? 'Among those whom both decided, with' : 'With'} ${own} in place of ${other}, the ${measure} is ${changeText(gap, ['smaller', 'larger'])}.`;
  return [
    change.isUnchanged
      ? paragraph(strong(say`${own} and ${other} decide everyone alike, so nothing changes.`))
      : paragraph(
          strong(resting(compared, changed, restsOnFew('The change in the gap'))),
          pair && groups.length > 2
            ? resting(
                compared.filter(({ name }) => name === pair.higher || name === pair.lower),
                say` ${rateName(criterion, pair.condition)} of ${quotedValue(pair.higher)} minus that of ${quotedValue(pair.lower)} is ${changeText(pair.change, ['lower', 'higher'])}.`,
                '',
              )
            : '',
          accuracy ? resting(everyone, ` Accuracy is ${changeText(accuracy, ['lower', 'higher'])}.`, '') : '',
        ),
    tableOf(`The two models${change.undecided > 0 ? ', without those whom only one decided' : ''}`, models, [
      ['Model', 'text', ({ name }) => name],
      ['Favourable decision', 'text', ({ name, favourable }) => categoryName({ name: favourable, of: name })],
      [
        term('Gap', groups.length > 2 ? 'Largest gap in points' : 'Gap in points'),
        'points',
        (model) => figureOn(compared, model.gap),
      ],
      !!accuracy && ['Accuracy', 'share', (model) => figureOn(everyone, model.accuracy)],
    ]),
    ...finePrint(
      aside(
        `${CRITERION_NAMES[criterion]} by ${listed(change.columns)}, on the same ${headcount(change.rows)}. The ${exactPercent(confidence)}% intervals allow for that pairing.`,
      ),
    ),
    heading('Who is decided differently'),
    ...(differently === null
      ? []
      : restingOn(everyone, paragraph(`The models differ for ${percent(differently)} of people.`))),
    chart({
      kind: 'intervals',
      description: 'Who gets the favourable decision from one model and not from the other',
      x: 'Share of the group',
      series,
      dots: groups
        .filter((group) => group.gained.estimate !== null)
        .slice(0, GROUPS_CHARTED)
        .flatMap((group) =>
          [group.gained, group.lost].map(({ estimate, low, high }, at) => ({
            row: categoryName(sizedGroup(change, group)),
            series: series[at],
            value: estimate,
            low,
            high,
          })),
        ),
    }),
    tableOf('Favoured by one model alone', groups, [
      groupColumn((group) => sizedGroup(change, group)),
      [{ title: series[0] }, 'share', (group) => intervalFigure(group.gained)],
      [{ title: series[1] }, 'share', (group) => intervalFigure(group.lost)],
    ]),
    ...notices(change.notices),
  ];
}
