import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedValue, quotedValues, say } from '../common/message';
import type { Notice } from '../common/notice';
import { type Categories, findCategory, firstPlaceOf } from '../data/categories';
import type { Frame } from '../data/frame';
import type { Label } from './cohort';
import { isAdverseName } from './guesses';
import type { TableInput } from './input';
import { withChannel } from './outcome-channel';
import { distinctWords, filled } from './outcome-column';
import { type Binary, binaryOf, bitsOf, favourableSide } from './outcomes';
import type { People } from './people';
import { tally } from './tally';
import { favourOf, fortuneOf, truthOf } from './vocabulary';

/** So many standard errors of disagreement show that a decision predicts the other label. */
const CLEARLY = 2;

/** Decisions in other words than the label's, such as approved and denied beside yes and no. */
export function pairedWithLabel(frame: Frame, column: Categories, label: Binary): Binary {
  const values = distinctWords(filled(column));
  const truths = values.map(truthOf);
  if (truths.includes(undefined) || new Set(truths).size < values.length) {
    const odd = values.find((value) => truthOf(value) === undefined && findCategory(label.column, value) < 0);
    throw new UserError(
      'unmatched-predictions',
      say`${quotedColumn(column.name)} holds ${quotedValues(values)}, and it is not clear which predict the label ${quotedValue(label.names[1])}.`,
      say`Name those values${flagHint('predicted')}, and count any that mean "no prediction" as empty${flagHint('missing')}.`,
      firstPlaceOf(frame, column, column.values.indexOf(odd ?? values[0])),
    );
  }
  // A 1 predicts the positive label, whichever that is. Two words for yes go together, as do two for no.
  const wanted =
    !column.numbers && label.names.every((name) => truthOf(name) !== undefined)
      ? truthOf(label.names[1])
      : true;
  const one = values[truths.indexOf(wanted)] ?? `not ${values[0]}`;
  const paired = binaryOf(column, [one]);
  return { ...paired, notices: [pairingNotice(paired, label)] };
}

/**
 * "Approved" goes with repaid = 1 and with default = 0, and the words alone cannot say which. So a decision is
 * paired with the label that it goes with in the data, or where that is unclear, by what the label is called.
 */
export function pairedByData(input: TableInput, decisions: Binary, label: Label, people: People): Binary {
  const favourable = favourableSide(decisions);
  if (favourable === undefined || !label.isConfirmed || favourOf(label.names[1]) !== undefined)
    return decisions;
  const models = [{ chances: bitsOf(decisions, people) }];
  const [[[a], [b]], [[c], [d]]] = tally({ ...people, label, models }).people;
  // A design that lies more often than not turns the association round.
  const [first, second] = [label, withChannel(input, decisions, people)].map(({ channel }) =>
    channel ? Math.sign(channel.q(1, 1) - channel.q(1, 0)) : 1,
  );
  const z =
    (first * second * (a * d - b * c) * Math.sqrt(a + b + c + d)) /
    Math.sqrt((a + b) * (c + d) * (a + c) * (b + d));
  const isGood = isGoodFortune(label);
  const isOpposite = Math.abs(z) > CLEARLY ? z < 0 : isGood !== undefined && isGood !== (favourable === 1);
  if (!isOpposite) return decisions;
  const { column, sides } = decisions;
  const zeros = column.values.filter((_, category) => sides[category] === 0);
  const flipped = binaryOf(column, zeros.length > 0 ? zeros : [decisions.names[0]]);
  return { ...flipped, notices: [pairingNotice(flipped, label)] };
}

function pairingNotice({ column, names }: Binary, label: Binary): Notice {
  const message = say`${quotedValue(names[1])} in ${quotedColumn(column.name)} is taken to predict ${quotedValue(label.names[1])} in ${quotedColumn(label.column.name)}.`;
  return { code: 'prediction-matched', message };
}

/** Whether the label's 1 is good for a person, where its words say. */
function isGoodFortune({ column, names }: Binary): boolean | undefined {
  const truth = truthOf(names[1]);
  return fortuneOf(names[1]) ?? (isAdverseName(column.name) && truth !== undefined ? !truth : undefined);
}

/** Unless told otherwise, selection rates count predictions of 1, even where 1 is a default or an arrest. */
export function favourNotices(label: Binary | undefined, favourable: 0 | 1): Notice[] {
  if (!label || favourable === 0 || isGoodFortune(label) !== false) return [];
  const message = say`Selection rates take it to be good for a person to be predicted ${quotedValue(label.names[1])} in ${quotedColumn(label.column.name)}, which sounds bad. If it is, say so${flagHint('favourable')}. No gap depends on it; the ratios do.`;
  const answers = [{ title: 'That decision is bad for a person', settings: { favourable: label.names[0] } }];
  return [{ code: 'favour-assumed', message, answers }];
}
