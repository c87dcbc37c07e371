// The categories of race and ethnicity that both rules of hiring count by: those of the EEO-1 report.
import { type Message, quotedColumn, say } from '../common/message';
import { categorize, type Categories, categoryAt } from '../table/values/categories';
import { renamed } from '../table/values/recode';
import { answersIn, isListIn } from '../table/values/several-answers';
import { allocateCodes } from '../table/values/variable';
import type { Column, TableInput } from './column';
import { FEW, shapeOf } from './shapes';
import { isRefusal, plainTruthOf } from './vocabulary';

const HISPANIC_OR_LATINO = 'Hispanic or Latino';
const TWO_OR_MORE = 'Two or more races';

const HISPANIC = /hisp|latin[oaxe]\b|mexican|chican[oa]|puerto ?rican|cuban/i;
const DENIAL = /^(not?|non)\b|\b(not?|non)\W*(of )?(spanish\W+)?(hisp|latin)/i;
/** The category's own name, with no race in it. */
const PLAIN_HISPANIC = /^(hispanic|latin[oax])(( or |\/)latin[oax])?$/i;
const SEVERAL_RACES = /^(two|2) ?(or more|\+)|^multi(ple|-?racial)|^more than one/i;
/** What a column of origin holds beside its two answers. The last two are those of mortgage registers. */
const NEITHER = /^(others?|none|joint|free form text only)$/i;

/** Whether a value says that someone is Hispanic, or that they are not. */
function saysHispanic(value: string): boolean | undefined {
  const words = value.replaceAll('_', ' ');
  return HISPANIC.test(words) && !isRefusal(value) ? !DENIAL.test(words) : undefined;
}

/** For each of a column's values, whether it means Hispanic. Nothing, for a column that says anything else. */
export function originAnswers(column: Column): boolean[] | undefined {
  if (!column.isLoaded || column.suggests('share') || shapeOf(column).distinct > FEW) return undefined;
  const unsaid = ['', ...(column.facts.didNotSay ?? []).map(String)];
  const answers = column.values().values.map((value) => {
    if (unsaid.includes(value) || isRefusal(value) || NEITHER.test(value)) return false;
    if (column.suggests('hispanic'))
      return saysHispanic(value) ?? (/^x$/i.test(value) || plainTruthOf(value));
    if (column.suggests('ethnicity') && /^n?hl?$/i.test(value)) return !/^n/i.test(value);
    return saysHispanic(value);
  });
  const isOfRace = column.values().values.some((value) => /white|black|asian/i.test(value));
  const isOfOrigin = column.sensitivity === 'protected' || column.suggests('hispanic') || hasDenial(column);
  return isOfOrigin && !isOfRace && !answers.includes(undefined) ? (answers as boolean[]) : undefined;
}

const hasDenial = (column: Column): boolean =>
  column.values().values.some((value) => saysHispanic(value) === false);

/** Someone who is Hispanic counts as that whatever their race, and anyone else of several races as that. */
export function inRuleCategories(
  table: TableInput,
  raceColumn: Column,
  origin?: Column,
): { column: Column; said: Message[] } {
  const race = raceColumn.values();
  const hispanic = race.values.find((value) => PLAIN_HISPANIC.test(value)) ?? HISPANIC_OR_LATINO;
  const several = race.values.find((value) => SEVERAL_RACES.test(value)) ?? TWO_OR_MORE;
  const categoryOf = (value: string): string => {
    const answers = isListIn(race, value) ? answersIn(value) : [value];
    if (answers.some(saysHispanic)) return hispanic;
    const races = answers.filter((answer) => saysHispanic(answer) === undefined && !isRefusal(answer));
    return new Set(races.map(race.keyOf)).size > 1 ? several : (races[0] ?? value);
  };
  const gained = race.values.filter((value) => categoryOf(value) !== value).map(categoryOf);
  const merged = gained.length > 0 ? renamed(race, categoryOf) : race;
  const name = quotedColumn(raceColumn.name);
  const said = [
    origin
      ? say`Those whom ${quotedColumn(origin.name)} gives as ${HISPANIC_OR_LATINO} count as that, whatever their race; everyone else counts under their race.`
      : '',
    origin?.facts.reference === undefined
      ? ''
      : say`${quotedColumn(origin.name)} has no table of its own, so its reference is not used.`,
    gained.includes(hispanic)
      ? say`In ${name}, any answer that includes a Hispanic origin counts as ${HISPANIC_OR_LATINO}.`
      : '',
    gained.includes(several) ? say`In ${name}, those of two or more races are one category.` : '',
  ].filter(Boolean);
  const values = origin ? withOrigin(table, merged, origin, hispanic) : merged;
  return { column: values === race ? raceColumn : raceColumn.recoded(values), said };
}

function withOrigin(
  { frame, settings }: TableInput,
  race: Categories,
  column: Column,
  name: string,
): Categories {
  const [origin, answers] = [column.values(), originAnswers(column)!];
  const spellings = [...race.values, name];
  const codes = allocateCodes(frame.rows, spellings.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] = answers[categoryAt(origin, row)] ? race.values.length : categoryAt(race, row);
  // A category that nobody holds any more must not be a group.
  const held = new Set(codes);
  const kept = spellings.map((value, code) => (held.has(code) ? value : spellings[codes[0]]));
  const merged = { kind: 'categorical', spellings: kept, codes, isDistinct: false } as const;
  return categorize(frame, race.field, merged, settings);
}
