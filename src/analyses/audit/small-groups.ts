import { lookUpGroup } from '../../cohort/groups/crossing';
import {
  flagHint,
  joined,
  quotedColumns,
  quotedValues,
  resting,
  say,
  settingHint,
} from '../../common/message';
import { namesOf } from '../../common/words';
import { listText, shellWord } from '../../options/command-words';
import { SMALL_GROUP } from '../../stats/rates/naming';
import type { Caveat } from './verdict';

/** Those with too few people to find others who are alike, where two larger groups are left to compare. */
export function smallAmong(compared: number[], sizes: ArrayLike<number>, reference: number): number[] {
  const small = compared.filter((group) => group !== reference && sizes[group] < SMALL_GROUP);
  return compared.length - small.length < 2 ? [] : small;
}

export interface Sized {
  columns: string[];
  groups: number;
  compared: { name: string; size: number }[];
  tooSmall: string[];
}

/** One for all the groupings, since a choice of groups takes the place of the last. */
export function smallGroupCaveats(groupings: Sized[]): Caveat[] {
  const each = groupings
    .filter(
      ({ columns }, at) => groupings.findIndex((other) => String(other.columns) === String(columns)) === at,
    )
    .map((own) => ({ ...own, compare: namesOf(own.compared).filter((name) => !own.tooSmall.includes(name)) }))
    .filter(({ groups, compare }) => compare.length < groups);
  const untold = each.filter(({ tooSmall }) => tooSmall.length > 0);
  if (untold.length === 0) return [];
  const where = untold.map(
    ({ columns, tooSmall }) => say`${quotedColumns(columns)} is ${quotedValues(tooSmall, 4)}`,
  );
  const names = each.flatMap(({ compare }) => compare);
  // A name can be that of a large group in one column, and of a small one in another.
  const isAmbiguous = untold.some(({ tooSmall }) => names.some((name) => lookUpGroup(tooSmall, name) >= 0));
  const sizes = each.flatMap(({ compared }) =>
    compared.filter(({ name }) => names.includes(name)).map(({ size }) => size),
  );
  const how = isAmbiguous
    ? settingHint('compare')
    : resting(sizes, flagHint('compare', shellWord(listText(names))), flagHint('compare'));
  const own = each.filter(({ columns }) => columns.length === 1);
  return [
    {
      code: 'group-untold',
      effect: 'unsettled',
      message: say`${resting(
        [],
        say`These rows are too few to tell the gap where ${joined(where, ', or where ')}.`,
        say`Some groups of ${quotedColumns(untold.flatMap(({ columns }) => columns))} are too small to tell their gap.`,
      )} You can compare the others alone${how}.`,
      answers: [
        {
          title: `Compare only the ${untold.length > 1 ? '' : `${untold[0].compare.length} `}groups that are large enough`,
          settings: {
            compare: each.find(({ columns }) => columns.length > 1)?.compare ?? null,
            columns: Object.fromEntries(own.map(({ columns, compare }) => [columns[0], { compare }])),
          },
        },
      ],
    },
  ];
}
