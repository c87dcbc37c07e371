import { sum } from '../../common/arithmetic';
import { UserError } from '../../common/errors';
import { quotedColumn, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { designOf, isNoisy } from '../../options/declaration';
import type { Settings } from '../../options/settings';
import type { Column } from '../../roles/column';
import { outcomePrivatization } from '../../roles/privatization';
import { readSides, type Sides } from '../../roles/sides';
import { isSameWord } from '../../roles/vocabulary';
import { type Channel, channelOf } from '../../stats/channels/channel';
import { attributeOf, findCategory } from '../../table/values/categories';
import { lookUp } from '../../table/values/variable';
import type { Label } from '../cohort';
import { readGroupColumn } from '../groups/reports';
import type { People } from '../people/people';

export function readLabel(source: Column, people: People, settings: Settings): Label {
  const sides = readSides(source, people, settings);
  return {
    ...withChannel(source, sides, people),
    kind: 'sides',
    bits: bitsOf(sides, people),
    basis: source.isSurelyOutcome ? 'evident' : source.basis,
  };
}

/** The side of each of these people. */
export function bitsOf({ column, sides }: Pick<Sides, 'column' | 'sides'>, { rows }: People): Uint8Array {
  const bySpelling = Uint8Array.from(column.categoryOf, (category) => sides[category]);
  return lookUp(column.column.codes, bySpelling, new Uint8Array(rows.length), rows);
}

/** A decision or a label, with the channel through which its two sides were reported, if it is privatized. */
export function withChannel(source: Column, outcome: Sides, people: People): Sides & { channel?: Channel } {
  const { column, sides } = outcome;
  const privatization = outcomePrivatization(source);
  if (!isNoisy(privatization)) return outcome;
  if (designOf(privatization) === 'unary') throw uncorrectable(source, 'it is a string of bits');
  const reported = { variable: attributeOf(column, people), privatization, didNotSay: [] };
  const { names, response, notices } = readGroupColumn(source, reported, people);
  const sideOf = names.map(
    (name) => sides[findCategory(column, name)] ?? Number(isSameWord(name, outcome.names[1])),
  );
  const { q } = channelOf([response]);
  // Many categories make two sides only if everyone on a side is as likely to be reported as a 1.
  const matrix = [0, 1].map((side) => {
    const chances = [...names.keys()]
      .filter((truth) => sideOf[truth] === side)
      .map((truth) => sum(sideOf.map((reported, report) => reported * q(report, truth))));
    if (chances.length > 0 && chances.every((chance) => Math.abs(chance - chances[0]) < 1e-9))
      return [1 - chances[0], chances[0]];
    throw uncorrectable(source, 'its categories do not fall into two sides that its design treats alike');
  });
  const said: Notice = {
    code: 'outcome-corrected',
    message: say`${quotedColumn(column.name)} is privatized, and the figures are corrected for that. Its noise must be independent of any other column’s.`,
  };
  const channel = channelOf([{ design: 'matrix', categories: 2, epsilon: response.epsilon, matrix }]);
  return { ...outcome, channel, notices: [...outcome.notices, said, ...notices] };
}

/** For a column that is read in a way that no channel can be undone for. */
export function uncorrectable(source: Column, reason: string): UserError {
  return new UserError(
    'privatized-outcome',
    say`${quotedColumn(source.name)} is privatized, and cannot be corrected as a decision or a label: ${reason}.`,
    'Use a column of true values, or one that was privatized as a yes or a no.',
    source.placeOf(),
  );
}
