import type { Column } from '../../roles/column';
import type { Roles } from '../../roles/roles';
import { isTwoWay, SKIPPED } from '../../roles/unreached';
import { truthOf } from '../../roles/vocabulary';
import { MODEL_OUTPUT } from '../../table/names';
import { categoryAt } from '../../table/values/categories';
import type { People } from './people';

/** One step of a funnel: a column, and the value of those who got through it. */
export interface Step {
  column: string;
  value: string;
}

/** A step turns away at least this share, so that chance alone does not put one within another. */
const TURNED_AWAY = 0.1;

/** The columns of yes and no that lead up to the decision, each within the one before, and then the decision. */
export function funnelOf({ columns, prediction }: Roles, { rows, counts, total }: People): Step[] {
  const passing = (column: Column): { step: Step; passes: (at: number) => boolean }[] => {
    if (!isTwoWay(column)) return [];
    const categories = column.values();
    const yes = categories.values.findIndex((value) => truthOf(value));
    const step = { column: column.name, value: categories.values[yes] };
    return yes < 0 ? [] : [{ step, passes: (at) => categoryAt(categories, rows[at]) === yes }];
  };
  const peopleWho = (meets: (at: number) => boolean): number =>
    rows.reduce((people, _, at) => people + (meets(at) ? (counts?.[at] ?? 1) : 0), 0);
  const sized = (some: Column[]) =>
    some.flatMap(passing).map((each) => ({ ...each, people: peopleWho(each.passes) }));

  const funnel = sized(prediction && prediction.name !== MODEL_OUTPUT ? [prediction] : []);
  if (funnel.length === 0) return [];
  const others = sized(columns.filter(({ field }) => field !== prediction!.field));
  for (const earlier of others.sort((a, b) => a.people - b.people)) {
    const [later] = funnel;
    const isStep =
      later.people <= (1 - TURNED_AWAY) * earlier.people && earlier.people <= (1 - TURNED_AWAY) * total;
    if (isStep && peopleWho((at) => later.passes(at) && !earlier.passes(at)) <= SKIPPED * later.people)
      funnel.unshift(earlier);
  }
  return funnel.length > 1 ? funnel.map(({ step }) => step) : [];
}
