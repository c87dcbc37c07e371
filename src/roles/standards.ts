import { UserError } from '../common/errors';
import { flagHint, quotedColumn, quotedColumns, say, settingHint } from '../common/message';
import type { Notice } from '../common/notice';
import { namesOf } from '../common/words';
import { declaredBy } from '../options/declaration';
import type { Column } from './column';
import { ambiguousFlags, groupRoleOf, withChoices, withFlags } from './group-role';
import type { NameHint } from './names';
import { attributeOfValues, soundsProtected } from './protected';
import type { GroupRoles, Needs } from './roles';
import { inRuleCategories, originAnswers } from './rule-categories';
import { shapeOf } from './shapes';
import type { Survey } from './survey';
import { plainTruthOf } from './vocabulary';

const holds = (column: Column, kind: NameHint): boolean =>
  column.suggests(kind) || (!soundsProtected(column) && attributeOfValues(column) === kind);

/** A grouping for each of a rule's tables. With no column named, the federal tables are those that an audit `guesses`. */
export function standardGroups(
  survey: Survey,
  { standard, isGroupSaved }: Needs,
  guesses: () => GroupRoles,
): GroupRoles {
  const { declared, named } = survey;
  const spread = [...declared.bits, ...declared.probabilities];
  const chosen = named.filter((column) => !spread.includes(column));
  const origins = declared.columns.filter((column) => !spread.includes(column) && originAnswers(column));
  const rolesOf = (columns: Column[]): GroupRoles => {
    const tables = [...columns.map((column) => [column]), ...(spread.length > 0 ? [spread] : [])];
    if (tables.length > 1 && declaredBy(declared.settings)) throw ambiguousFlags();
    const groupings = (standard === 'll144' ? [...tables, tables.flat()] : tables).map((set) =>
      withFlags(groupRoleOf(declared, set, 'declared'), declared.settings),
    );
    return { groupings, protected: tables.flat(), taken: [...tables.flat(), ...chosen] };
  };
  if (standard === 'll144') {
    const [sex, race] = cityColumns(survey, chosen, origins, spread.length > 0);
    const isRace = race && !origins.includes(race);
    const isChosen = chosen.length === 2 && chosen.includes(sex);
    return withRaces(survey, rolesOf(race ? [sex, race] : [sex]), isRace ? [race] : [], origins, !isChosen);
  }
  const own = chosen.length > 0 ? rolesOf(chosen) : guesses();
  const isWidened = isGroupSaved && chosen.length > 0 && declared.settings.protected === undefined;
  const others = isWidened
    ? survey.sensitive.evident.filter((each) => each.isLoaded && !own.taken.includes(each))
    : [];
  const roles = {
    ...own,
    groupings: [...own.groupings, ...others.map((column) => groupRoleOf(declared, [column], 'evident'))],
    protected: [...own.protected, ...others],
  };
  const tabled = roles.groupings.flatMap(({ columns }) => columns).filter((each) => !origins.includes(each));
  // A column for each race, of yes and no, has no category to add one to.
  const [races, ethnicities] = (['race', 'ethnicity'] as const).map((kind) =>
    tabled.filter(
      (column) =>
        holds(column, kind) && shapeOf(column).values.some((each) => plainTruthOf(each) === undefined),
    ),
  );
  return withRaces(survey, roles, races.length > 0 ? races : ethnicities, origins, false);
}

/** The column of sex, and unless race is spread over several columns, that of race or ethnicity. */
function cityColumns(
  { declared }: Survey,
  chosen: Column[],
  origins: Column[],
  isSpread: boolean,
): [Column, Column?] {
  // Hispanic origin is half of the rule's table, where a column of race can be made one with it.
  const isJoinable = (column: Column): boolean =>
    column.sensitivity === 'protected' &&
    holds(column, 'race') &&
    !origins.includes(column) &&
    !column.isPrivatized;
  const hasRace =
    chosen.some((column) => !origins.includes(column) && !holds(column, 'sex')) ||
    (declared.columns.filter(isJoinable).length === 1 && !origins.some((column) => column.isPrivatized));
  const own = hasRace ? chosen.filter((column) => !origins.includes(column)) : chosen;
  const isOfRace = (column: Column): boolean => holds(column, 'race') || holds(column, 'ethnicity');
  if (own.length === (isSpread ? 1 : 2) && !own.every(isOfRace))
    return (own.find((column) => holds(column, 'sex')) === own.at(-1) ? own.toReversed() : own) as [Column];

  // A column that was chosen for the audit settles which of its kind is meant.
  const all = declared.columns.filter(
    (column) => column.sensitivity === 'protected' && !origins.includes(column),
  );
  const ofKind = (hint: NameHint): Column[] =>
    [
      own.filter((column) => holds(column, hint) && !origins.includes(column)),
      all.filter((column) => column.suggests(hint)),
      all.filter((column) => holds(column, hint)),
    ].find(({ length }) => length > 0) ?? [];
  const sexes = ofKind('sex');
  const races = [ofKind('race'), ofKind('ethnicity'), origins].find(({ length }) => length > 0) ?? [];
  if (sexes.length === 1 && isSpread) return [sexes[0]];
  if (sexes.length === 1 && races.length === 1) return [sexes[0], races[0]];
  const found = namesOf([...sexes, ...races]);
  throw new UserError(
    'no-group',
    say`Local Law 144 needs one column of sex and one of race or ethnicity, and ${found.length > 0 ? say`the columns named so are ${quotedColumns(found)}` : 'none is named so'}.`,
    say`Choose those two as the groups${flagHint('group')}.`,
  );
}

/** Puts each column of race in the rule's categories. The column of Hispanic origin then has no table of its own. */
function withRaces(
  { declared, named }: Survey,
  roles: GroupRoles,
  races: Column[],
  origins: Column[],
  mustJoin: boolean,
): GroupRoles {
  const likely = origins.some((each) => named.includes(each))
    ? origins.filter((each) => named.includes(each))
    : origins;
  const canJoin =
    likely.length === 1 && races.length > 0 && ![...likely, ...races].some((each) => each.isPrivatized);
  const origin = canJoin ? likely[0] : undefined;
  const apart = declared.columns.filter(
    (column) =>
      !origin &&
      !races.includes(column) &&
      (origins.includes(column) ||
        (column.sensitivity === 'protected' && column.suggests('ethnicity') && !column.suggests('share'))),
  );
  const ruled = new Map(
    races.map((race) => {
      const unjoined = say`The rule counts Hispanic people as such whatever their race, and ${quotedColumn(race.name)} cannot be made one with ${quotedColumns(namesOf(apart))}. That takes true values, and one column that says in words who is Hispanic or Latino${settingHint('recode')}.`;
      if (mustJoin && apart.length > 0)
        throw new UserError(
          'no-group',
          unjoined,
          say`Or choose the column of sex and one of these as the groups${flagHint('group')}.`,
        );
      const { column, said } = race.isPrivatized
        ? { column: race, said: [] }
        : inRuleCategories(declared.table, race, origin);
      const notices: Notice[] = [
        ...said.map((message) => ({ code: 'hispanic-origin', message })),
        ...(apart.length > 0 ? [{ code: 'origin-apart', message: unjoined }] : []),
      ];
      return [race, { column, notices }];
    }),
  );
  // A reference that was given for no one column is looked for in every table, once their categories are known.
  const groupings = roles.groupings
    .filter(({ columns }) => !origin || !columns.includes(origin))
    .map((role) => {
      const columns = role.columns.map((column) => ruled.get(column)?.column ?? column);
      const notices = role.columns.flatMap((column) => ruled.get(column)?.notices ?? []);
      return withChoices({ ...role, columns, notices: [...role.notices, ...notices] }, {});
    });
  const joined = origin ? [origin] : [];
  return {
    ...roles,
    groupings,
    protected: [...new Set([...roles.protected, ...joined])],
    taken: [...roles.taken, ...joined],
  };
}
