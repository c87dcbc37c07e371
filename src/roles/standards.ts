import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedColumns, say } from '../common/message';
import { namesOf } from '../common/words';
import { declaredBy } from '../options/declaration';
import { categorize, categoryAt } from '../table/values/categories';
import { allocateCodes } from '../table/values/variable';
import type { Column, TableInput } from './column';
import { ambiguousFlags, groupRoleOf, withChoices, withFlags } from './group-role';
import { type NameHint, nameSuggests } from './names';
import { attributeOfValues, soundsProtected } from './protected';
import type { GroupRoles } from './roles';
import type { Survey } from './survey';
import { isRefusal, truthOf } from './vocabulary';

const HISPANIC_OR_LATINO = 'Hispanic or Latino';

/** The columns of each table but the intersections'. Probabilities take several, and race may come with Hispanic origin. */
interface StandardTables {
  tables: Column[][];
  origin?: Column;
}

/** A grouping for each of a rule's tables. Nothing, where an audit's own guesses serve. */
export function standardGroups(survey: Survey, standard: 'll144' | 'eeoc'): GroupRoles | undefined {
  const { declared } = survey;
  const { tables, origin } = tablesOf(survey, standard) ?? {};
  if (!tables) return undefined;
  if (tables.length > 1 && declaredBy(declared.settings)) throw ambiguousFlags();

  const own = origin ? [tables[0], [withHispanicOrigin(declared.table, tables[1][0], origin)]] : tables;
  const sets = standard === 'll144' ? [...own, own.flat()] : own;
  const groupings = sets.map((set) =>
    withChoices(withFlags(groupRoleOf(declared, set, 'declared'), declared.settings), {}),
  );
  if (origin) {
    const message = say`Those whom ${quotedColumn(origin.name)} gives as ${HISPANIC_OR_LATINO} count as that, whatever their race; everyone else counts under their race.`;
    groupings[1].notices.push({ code: 'hispanic-origin', message });
  }
  return { groupings, protected: own.flat(), taken: [...tables.flat(), origin ?? []].flat() };
}

const holds = (column: Column, kind: NameHint): boolean =>
  column.suggests(kind) || (!soundsProtected(column) && attributeOfValues(column) === kind);

function tablesOf({ declared, named }: Survey, standard: 'll144' | 'eeoc'): StandardTables | undefined {
  const spread = [...declared.bits, ...declared.probabilities];
  const chosen = [...new Set([...(declared.listed('group') ?? []), ...named])].filter(
    (column) => !spread.includes(column),
  );
  const each = (columns: Column[]): StandardTables => ({
    tables: [...columns.map((column) => [column]), ...(spread.length > 0 ? [spread] : [])],
  });
  if (standard === 'eeoc') return chosen.length > 0 ? each(chosen) : undefined;
  if (each(chosen).tables.length === 2)
    return each(
      chosen.find((column) => holds(column, 'sex')) === chosen.at(-1) ? chosen.toReversed() : chosen,
    );

  // A column that was chosen for the audit settles which of its kind is meant.
  const ofKind = (hint: NameHint): Column[] => {
    const all = declared.columns.filter((column) => column.sensitivity === 'protected');
    const [own, byName] = [
      chosen.filter((column) => holds(column, hint)),
      all.filter((column) => column.suggests(hint)),
    ];
    if (own.length > 0) return own;
    return byName.length > 0
      ? byName
      : all.filter((column) => !soundsProtected(column) && holds(column, hint));
  };
  const [sexes, races] = [ofKind('sex'), ofKind('race')];
  if (sexes.length === 1 && spread.length > 0) return each(sexes);
  const ethnicities = ofKind('ethnicity').filter((column) => !races.includes(column));
  const [race, origin] = [...races, ...ethnicities];
  if (sexes.length === 1 && race && races.length < 2 && ethnicities.length < 2)
    return { tables: [sexes, [race]], origin };
  const found = namesOf([...sexes, ...races, ...ethnicities]);
  throw new UserError(
    'no-group',
    say`Local Law 144 needs one column of sex and one of race or ethnicity, and ${found.length > 0 ? say`the columns named so are ${quotedColumns(found)}` : 'none is named so'}.`,
    say`Choose those two as the groups${flagHint('group')}.`,
  );
}

/** In the rule's categories, someone who is Hispanic or Latino counts as that whatever their race. */
function withHispanicOrigin(
  { frame, settings }: TableInput,
  raceColumn: Column,
  originColumn: Column,
): Column {
  const [race, origin] = [raceColumn.values(), originColumn.values()];
  const answers = origin.values.map((value) => {
    if (value === '' || isRefusal(value)) return false;
    if (nameSuggests(value, 'hispanic')) return !/^no[nt]?/i.test(value);
    return originColumn.suggests('hispanic') ? truthOf(value) : undefined;
  });
  if (answers.includes(undefined) || raceColumn.isPrivatized || originColumn.isPrivatized) {
    throw new UserError(
      'no-group',
      say`Local Law 144 has one table for race and ethnicity, and ${quotedColumn(race.name)} and ${quotedColumn(origin.name)} cannot be made one: both must hold true values, and the second must say only who is Hispanic or Latino.`,
      say`Choose the column of sex and one of these as the groups${flagHint('group')}.`,
    );
  }
  const spellings = [...race.values, HISPANIC_OR_LATINO];
  const codes = allocateCodes(frame.rows, spellings.length);
  for (let row = 0; row < codes.length; row++)
    codes[row] = answers[categoryAt(origin, row)] ? race.values.length : categoryAt(race, row);
  // A category that nobody holds any more must not be a group.
  const held = new Set(codes);
  const kept = spellings.map((value, code) => (held.has(code) ? value : spellings[codes[0]]));
  const merged = { kind: 'categorical', spellings: kept, codes, isDistinct: false } as const;
  return raceColumn.recoded(categorize(frame, race.field, merged, settings));
}
