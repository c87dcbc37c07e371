import type { Cohort } from '../../cohort/cohort';
import { binNames, binned, DEFAULT_BINS, wantsBins, withBins } from '../../cohort/features/bins';
import type { Groups } from '../../cohort/groups/groups';
import { edgeBetween } from '../../common/arithmetic';
import { quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { namesOf } from '../../common/words';
import { isIdentifier } from '../../roles/features';
import { namesPeople } from '../../roles/personal-names';
import type { SearchedColumn } from '../../stats/subgroups/search';
import { bareName } from '../../table/names';
import type { NumberRange } from '../../table/values/ranges';
import type { Attribute } from '../../table/values/variable';

const MOST_VALUES = 1000;

export interface Described extends SearchedColumn {
  name: string;
  /** Each as an audit of the subgroup takes it: a value or a range. */
  tests: { value: string | NumberRange; categories: number[] }[];
}

/** The columns that describe a person, as against those that hold their group, their decision or its outcome. */
export function describingColumns(
  cohort: Cohort,
  groups: Groups,
): { columns: Described[]; notices: Notice[] } {
  const { features, notices } = cohort.withFeatures('values');
  const attributes = features.filter(({ name }) => !namesOf(groups.columns).includes(bareName(name)));
  const varied = attributes.filter(
    (each) =>
      !each.numbers &&
      (each.categories.length > MOST_VALUES ||
        isIdentifier(each, cohort) ||
        (!each.isChosen && namesPeople(each))),
  );
  const all = attributes
    .filter((each) => !varied.includes(each) && each.categories.length > 1)
    .map((each) => ({ ...described(each, each.facts.bins, cohort), isChosen: each.isChosen }));
  const deciding = all.filter((column) => !column.isChosen && settles(column, cohort));
  const leftOut = (code: string, some: string[], why: string): Notice[] =>
    noticeIf(some.length > 0, code, say`Left out ${quotedColumns(some)}: ${why}.`);

  return {
    columns: all.filter((column) => !deciding.includes(column)),
    notices: [
      ...notices.filter((notice) => !cohort.notices.includes(notice)),
      ...leftOut('identifier', namesOf(varied), 'too few people share a value'),
      ...leftOut(
        'settles-decision',
        namesOf(deciding),
        'its value alone gives everyone’s decision, so the whole gap goes with it',
      ),
    ],
  };
}

function settles({ codes, categories }: Described, { decisions: [{ chances }], total }: Cohort): boolean {
  const seen = new Float64Array(categories.length).fill(-1);
  for (let row = 0; row < chances.length; row++) {
    if (seen[codes[row]] >= 0 && seen[codes[row]] !== chances[row]) return false;
    seen[codes[row]] = chances[row];
  }
  return total > 2 * categories.length && seen.includes(0) && seen.includes(1);
}

/** Each value is a condition. Numbers are cut into ranges, and all that lies on one side of a cut is a condition too. */
function described(
  attribute: Attribute,
  asked: number | number[] | undefined,
  { counts, persons }: Cohort,
): Described {
  const { name, numbers } = attribute;
  const each = (categories: string[]): Described['tests'] =>
    categories.map((value, category) => ({ value, categories: [category] }));
  if (!numbers) return { ...attribute, tests: each(attribute.categories) };

  const ascending = numbers.filter(Number.isFinite).sort();
  const request = asked ?? (wantsBins(attribute) ? DEFAULT_BINS : undefined);
  const edgeAfter = (at: number): number => edgeBetween(ascending[at], ascending[at + 1] ?? NaN);
  let edges = Array.from(ascending.subarray(1), (_, at) => edgeAfter(at));
  if (request !== undefined) {
    // A common value, such as 0, has a range to itself.
    const { edges: cuts, own } = binned(attribute, request, counts, persons).bins!;
    const around = own.flatMap((value) => [value, edgeAfter(ascending.indexOf(value))]);
    edges = [...new Set([...cuts, ...around])].filter((edge) => edge > ascending[0]).sort((a, b) => a - b);
  }
  const bins = { edges, own: [] };
  const { codes, categories } = request === undefined ? attribute : withBins(attribute, bins);
  const inOrder =
    request === undefined
      ? Array.from(ascending, (number) => numbers.indexOf(number))
      : binNames(bins).map((bin) => categories.indexOf(bin));
  const ranges = [-Infinity, ...edges].map((from, at) => ({ from, under: edges[at] ?? Infinity }));
  const inRange = (test: Described['tests'][number]): typeof test => ({
    ...test,
    value: (request !== undefined && ranges[inOrder.indexOf(test.categories[0])]) || test.value,
  });
  const sides = edges.flatMap((edge, at) => [
    {
      value: { from: -Infinity, under: edge },
      categories: inOrder.slice(0, at + 1).filter((category) => category >= 0),
    },
    {
      value: { from: edge, under: Infinity },
      categories: inOrder.slice(at + 1).filter((category) => category >= 0),
    },
  ]);
  return {
    name,
    codes,
    categories,
    tests: [...each(categories).map(inRange), ...sides.filter((side) => side.categories.length > 1)],
  };
}
