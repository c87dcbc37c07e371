import { flagHint, quotedColumn, quotedValue, say } from '../common/message';
import { type Categories, categorize, categoryAt } from '../table/values/categories';
import { allocateCodes } from '../table/values/variable';
import { Column } from './column';
import type { DeclaredRoles } from './declared';
import { favourableValue } from './favourable';
import { distinctWords, filled } from './outcome-values';
import type { Needs } from './roles';
import { shapeOf } from './shapes';
import { isSameWord, truthOf } from './vocabulary';

/** The share of those who got through a step who may have skipped the one before, as a referral does. */
export const SKIPPED = 0.02;

/** Whether a column could be a step of a funnel. */
export const isTwoWay = (column: Column): boolean =>
  column.isLoaded && !column.sensitivity && !column.isPrivatized && shapeOf(column).distinct <= 2;

/** A funnel leaves blank the steps that someone never reached. Left out, they would hide all that the earlier steps did. */
export async function withUnreached(
  decision: Column,
  declared: DeclaredRoles,
  needs: Needs,
): Promise<Column> {
  const { blank, threshold } = decision.facts;
  if (needs.label || blank === 'unknown' || threshold !== undefined || !isTwoWay(decision)) return decision;
  const own = decision.outcomes();
  const [empty, words] = [own.values.indexOf(''), distinctWords(filled(own))];
  const { frame, settings } = declared.table;
  const wanted = favourableValue(own, settings.favourable ?? decision.facts.favourable);
  const no =
    words.find((word) => truthOf(word) === false) ??
    words.find((word) => wanted !== undefined && !isSameWord(word, wanted));
  if (empty < 0 || words.length !== 2 || no === undefined) return decision;
  // A model is silent on the rows that it was not given, and that refuses nobody.
  if (blank !== 'other' && (decision.suggests('prediction') || decision.suggests('adverse'))) return decision;

  const step = blank === 'other' ? undefined : await stepBefore(own, declared, needs);
  if (blank !== 'other' && !step) return decision;
  const refused = own.values.indexOf(no);
  const codes = allocateCodes(frame.rows, own.values.length);
  for (let row = 0; row < codes.length; row++) {
    const category = categoryAt(own, row);
    codes[row] = category === empty && !step?.passes(row) ? refused : category;
  }
  const spellings = codes.includes(empty) ? own.values : own.values.with(empty, no);
  const read = categorize(
    frame,
    own.field,
    { kind: 'categorical', spellings, codes, isDistinct: false },
    settings,
  );
  const whose = step
    ? say` for those who did not get through ${quotedColumn(step.name)}. You can leave them out instead${flagHint('blank', 'unknown')}`
    : '';
  const message = say`In ${quotedColumn(own.name)}, a blank counts as ${quotedValue(no)}${whose}.`;
  return decision.recoded({ ...read, notices: [...own.notices, { code: 'blank-is-no', message }] });
}

/** The column whose yes all but a few of the decided have, and most of the undecided lack. Of several, the narrowest. */
async function stepBefore(
  decision: Categories,
  declared: DeclaredRoles,
  needs: Needs,
): Promise<{ name: string; passes(row: number): boolean } | undefined> {
  // What the roles guess depends on which columns are loaded, so these are copies.
  const others = declared
    .readable(needs)
    .flatMap((each) => (each.field === decision.field ? [] : each.withFacts({})));
  await Column.load(declared.table, others);
  const empty = decision.values.indexOf('');
  const steps = others.filter(isTwoWay).flatMap((column) => {
    const values = column.values();
    const isYes = values.values.map((value) => truthOf(value) === true);
    const passes = (row: number): boolean => isYes[categoryAt(values, row)];
    const [decided, blank] = [0, 1].map(() => ({ all: 0, stopped: 0 }));
    for (let row = 0; row < declared.table.frame.rows; row++) {
      const side = categoryAt(decision, row) === empty ? blank : decided;
      side.all++;
      if (!passes(row)) side.stopped++;
    }
    const isStep = decided.stopped <= SKIPPED * decided.all && blank.stopped > blank.all / 2;
    return isStep ? [{ name: column.name, passes, stopped: blank.stopped }] : [];
  });
  return steps.sort((a, b) => b.stopped - a.stopped).at(0);
}
