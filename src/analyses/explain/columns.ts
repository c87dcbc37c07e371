import { binNames, binned, DEFAULT_BINS, wantsBins, withBins } from '../../cohort/bins';
import type { Cohort } from '../../cohort/cohort';
import type { Groups } from '../../cohort/groups';
import { DECISION_NAMES, fieldsNamed, isOutcomeName, modelOutputs } from '../../cohort/guesses';
import type { TableInput } from '../../cohort/input';
import { type Attribute, attributeOf, isIdentifier } from '../../cohort/people';
import { looksPrivatized, privatizedFields } from '../../cohort/privatized';
import { groupFields, trueGroupFields } from '../../cohort/roles';
import { weighingFields } from '../../cohort/spread-fields';
import { quotedColumns, say } from '../../common/message';
import { namesOf } from '../../common/names-of';
import { type Notice, noticeIf } from '../../common/notice';
import { loadColumns } from '../../data/columns';
import { bareName, byField, findField, optionalField } from '../../data/names';
import type { Searched } from '../../stats/subgroups/search';

const MOST_VALUES = 1000;

export interface Described extends Searched {
  name: string;
  /** Each as an audit of the subgroup takes it: a value or a range. */
  tests: { value: string; categories: number[] }[];
}

/** The columns that describe a person, as against those that hold their group, their decision or its outcome. */
export async function describingColumns(
  input: TableInput,
  cohort: Cohort,
  groups: Groups,
): Promise<{ columns: Described[]; notices: Notice[] }> {
  const { frame, settings } = input;
  const { names } = frame;
  const [chosen, excluded = []] = (['features', 'exclude'] as const).map((key) =>
    settings[key]?.map((name) => findField(frame, name, key)),
  );
  const taken = [
    ...excluded,
    ...weighingFields(frame, settings),
    ...trueGroupFields(frame, settings),
    ...privatizedFields(frame, settings),
    ...(cohort.groupings.length === 1 ? groupFields(frame, settings) : []),
    optionalField(frame, settings, 'count'),
    cohort.label?.isConfirmed ? cohort.label.column.field : undefined,
    frame.hasIndex ? 0 : undefined,
  ];
  const hasRole = (field: number): boolean =>
    taken.includes(field) ||
    looksPrivatized(names[field]) ||
    names[field] === cohort.models[0].name ||
    groups.columns.some(({ name }) => name === bareName(names[field]));
  const free = (chosen ?? [...names.keys()]).filter((field) => !hasRole(field));
  const outputs = [
    optionalField(frame, settings, 'score'),
    optionalField(frame, settings, 'against'),
    ...modelOutputs(frame, settings),
    ...fieldsNamed(frame, DECISION_NAMES),
  ];
  const later = chosen ? [] : free.filter((field) => outputs.includes(field) || isOutcomeName(names[field]));
  const fields = free.filter((field) => !later.includes(field));

  const [loaded, bins] = [await loadColumns(input, fields), byField(frame, settings.bins, 'bins')];
  const attributes = fields.map((field) => attributeOf(loaded.categories(field), cohort));
  const varied = attributes.filter(
    (each) => !each.numbers && (each.categories.length > MOST_VALUES || isIdentifier(each, cohort)),
  );
  const all = attributes
    .filter((each) => !varied.includes(each) && each.categories.length > 1)
    .map((each) => described(each, bins.get(each.field), cohort.counts));
  const deciding = chosen ? [] : all.filter((column) => settles(column, cohort));
  const leftOut = (code: string, some: string[], why: string): Notice[] =>
    noticeIf(some.length > 0, code, say`Left out ${quotedColumns(some)}: ${why}.`);

  return {
    columns: all.filter((column) => !deciding.includes(column)),
    notices: [
      ...leftOut(
        'prediction',
        later.map((field) => names[field]),
        'a decision or an outcome does not describe a person beforehand',
      ),
      ...leftOut('identifier', namesOf(varied), 'too few people share a value'),
      ...leftOut(
        'settles-decision',
        namesOf(deciding),
        'its value alone gives everyone’s decision, so the whole gap goes with it',
      ),
    ],
  };
}

function settles({ codes, categories }: Described, { models: [{ chances }], total }: Cohort): boolean {
  const seen = new Float64Array(categories.length).fill(-1);
  for (let row = 0; row < chances.length; row++) {
    if (seen[codes[row]] >= 0 && seen[codes[row]] !== chances[row]) return false;
    seen[codes[row]] = chances[row];
  }
  return total > 2 * categories.length && seen.includes(0) && seen.includes(1);
}

/** Each value is a condition. Numbers are cut into ranges, and all that lies on one side of a cut is a condition too. */
function described(attribute: Attribute, asked?: number | number[], counts?: Float64Array): Described {
  const { name, numbers } = attribute;
  const each = (categories: string[]): Described['tests'] =>
    categories.map((value, category) => ({ value, categories: [category] }));
  if (!numbers) return { ...attribute, tests: each(attribute.categories) };

  const ascending = numbers.filter(Number.isFinite).sort();
  const request = asked ?? (wantsBins(attribute) ? DEFAULT_BINS : undefined);
  let edges = [...ascending.subarray(1)];
  if (request !== undefined) {
    // A common value, such as 0, has a range to itself.
    const { edges: cuts, own } = binned(attribute, request, counts).bins!;
    const around = own.flatMap((value) => [value, ascending[ascending.indexOf(value) + 1]]);
    edges = [...new Set([...cuts, ...around])].filter((edge) => edge > ascending[0]).sort((a, b) => a - b);
  }
  const bins = { edges, own: [] };
  const { codes, categories } = request === undefined ? attribute : withBins(attribute, bins);
  const inOrder =
    request === undefined
      ? Array.from(ascending, (number) => numbers.indexOf(number))
      : binNames(bins).map((bin) => categories.indexOf(bin));
  const sides = edges.flatMap((edge, at) => [
    { value: `<${edge}`, categories: inOrder.slice(0, at + 1).filter((category) => category >= 0) },
    { value: `>=${edge}`, categories: inOrder.slice(at + 1).filter((category) => category >= 0) },
  ]);
  return {
    name,
    codes,
    categories,
    tests: [...each(categories), ...sides.filter((side) => side.categories.length > 1)],
  };
}
