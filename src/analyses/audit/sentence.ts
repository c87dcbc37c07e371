import { type CellValue, type Message, quotedValue, say } from '../../common/message';
import { capitalized, namesOf } from '../../common/words';
import { categoryName } from '../../render/resting';
import { deedOf, isPlainScore, isPredicted, outputNoun, peopleCalled } from '../../roles/phrases';
import { plainTruthOf } from '../../roles/vocabulary';
import { type Condition, type Criterion, eventOf } from '../../stats/rates/criteria';
import type { PairOfGroups } from '../../stats/rates/results';
import { MODEL_OUTPUT } from '../../table/names';
import type { GroupAudit } from './result';
import type { Outcomes } from './summaries';

// A rate and a comparison as a colleague would say them. Where a table's words say nothing plain, they are quoted.

/** One side of a column, said of people: "who repaid", and "to repay". */
interface Side {
  who: Message;
  to: Message;
}

const everyday = (of: string, name: string, who: string, to: string): Side => ({
  who: categoryName({ name, of, called: who }),
  to: categoryName({ name, of, called: to }),
});

function plainSide(column: string, sides: string[], side: number): Side {
  const deed = deedOf(column, sides, side);
  if (deed) return everyday(column, sides[side], `who ${deed.past}`, deed.infinitive);
  const value = say`${quotedValue(sides[side])} for ${column}`;
  return { who: say`with ${value}`, to: say`to have ${value}` };
}

export const labelSide = (
  { label, labelValues }: Pick<Outcomes, 'label' | 'labelValues'>,
  side: number,
): Side => plainSide(label!, labelValues!, side);

function decisionSide(outcomes: Outcomes, side: number): Side {
  const { prediction, predictionValues, label, labelValues, cutOff, forecasts } = outcomes;
  const value = predictionValues[side];
  if (forecasts ?? (prediction === MODEL_OUTPUT && !cutOff)) return forecastSide(outcomes, side);
  if (cutOff) {
    const isPlain = isPlainScore(prediction) || prediction === MODEL_OUTPUT;
    const range = say`${categoryName({ name: value, of: prediction })}${isPlain ? '' : ` on ${prediction}`}`;
    return { who: say`who scored ${range}`, to: say`to score ${range}` };
  }
  const deed = deedOf(prediction, predictionValues, side);
  // In the label's own words, it is a forecast of the label.
  const isForecast =
    isPredicted(prediction) || (label !== null && deedOf(label, labelValues!, side)?.past === deed?.past);
  if (deed && isForecast)
    return everyday(prediction, value, `predicted ${deed.infinitive}`, `to be predicted ${deed.infinitive}`);
  const noun = !deed && outputNoun(prediction);
  if (!noun) return plainSide(prediction, predictionValues, side);
  const got = say`a ${noun} of ${quotedValue(value)}`;
  return { who: say`with ${got}`, to: say`to get ${got}` };
}

function forecastSide({ label, prediction, forecasts, predictionValues }: Outcomes, side: number): Side {
  const [of, values] = [label ?? prediction, forecasts ?? predictionValues];
  const deed = deedOf(of, values, side);
  if (deed)
    return everyday(of, values[side], `predicted ${deed.infinitive}`, `to be predicted ${deed.infinitive}`);
  const got = say`a prediction of ${quotedValue(values[side])}`;
  return { who: say`with ${got}`, to: say`to get ${got}` };
}

/** What a rate counts, and among whom where that is not everyone. */
function rateWords(
  criterion: Criterion,
  condition: Condition,
  outcomes: Outcomes,
): { to: Message; who?: Message } {
  if (condition === 'predicted') return { to: labelSide(outcomes, 1).to, who: decisionSide(outcomes, 1).who };
  if (condition !== 'all')
    return {
      to: decisionSide(outcomes, 1).to,
      who: labelSide(outcomes, Number(condition === 'positive')).who,
    };
  return {
    to:
      eventOf(criterion) === 'error' ? 'to be misclassified' : decisionSide(outcomes, outcomes.favourable).to,
  };
}

export function rateMeaning(...rate: Parameters<typeof rateWords>): Message {
  const { to, who } = rateWords(...rate);
  return say`how likely people${who ? say` ${who}` : ''} were ${to}`;
}

type Grouped = Pick<GroupAudit, 'groupColumns'> & { groups: { name: CellValue }[] };

/** The two groups' people, the first of whom may begin the sentence. */
export function peopleOf({ groups, groupColumns }: Grouped, pair: number[], isFirst: boolean): Message[] {
  const [{ name: column, design }, ...crossed] = groupColumns;
  const names = pair.map((group) => groups[group].name);
  const begun = (words: string, at: number): string => (isFirst && at === 0 ? capitalized(words) : words);
  const called = names.map((name) => peopleCalled(name, namesOf(groups), column));
  if (crossed.length === 0 && called[0] && called[1] && called[0] !== called[1])
    return called.map((words, at) => begun(words!, at));
  const isColumn = crossed.length === 0 && design !== 'probabilities' && design !== 'unary';
  // Such a column is seldom named by a noun: nobody says 'whose married is "yes"'.
  const isYesOrNo = groups.every(({ name }) => plainTruthOf(name) !== undefined);
  return names.map((name, at) => {
    const people = at === 0 ? begun('people', at) : 'those';
    if (isColumn && isYesOrNo)
      return say`${people} with ${quotedValue(name)}${at === 0 ? ` for ${column}` : ''}`;
    return isColumn
      ? say`${people} whose ${column} is ${quotedValue(name)}`
      : say`${people} in ${at === 0 ? 'the group ' : ''}${quotedValue(name)}`;
  });
}

/** "Among those who repaid, men `likely` women to be approved", for a `likely` such as "were more likely than". */
export function comparisonWords(
  reading: Outcomes & Grouped,
  criterion: Criterion,
  { condition, higher, lower }: PairOfGroups,
  likely: string,
  { lead = 'higher', alike }: { lead?: 'higher' | 'lower'; alike?: string } = {},
): Message {
  const { to, who } = rateWords(criterion, condition, reading);
  const among = who
    ? say`Among those ${who}, ${alike ? `with ${alike}, ` : ''}`
    : alike && `Among people with ${alike}, `;
  const [first, second] = peopleOf(reading, lead === 'higher' ? [higher, lower] : [lower, higher], !among);
  return say`${among ?? ''}${first} ${likely} ${second} ${to}`;
}
