import { CROWD, isFew } from '../common/crowd';
import { namesOf } from '../common/words';
import { laidOver } from '../options/changes';
import type { Declaration } from '../options/declaration';
import { type Checksum, checksumOf } from '../roles/checksum';
import type { Column } from '../roles/column';
import { privatizationOf } from '../roles/privatization';
import type { ModelRoles, Roles } from '../roles/roles';
import { bareName, hasPrivatizedHeader } from '../table/names';
import type { Value } from '../table/reading';
import type { Categories } from '../table/values/categories';
import { isPlaceholder, typedNumber } from '../table/values/numbers';
import { holdersOf } from './people/holders';
import type { People } from './people/people';

/** What a model file keeps of the table that it was trained on. */
export interface ModelReading extends Pick<ModelRoles, 'reading' | 'question'> {
  /** Of those of its inputs that are not protected, if it has any. It is `inOrder` for a file that goes to browsers. */
  checksum(inOrder?: boolean): Checksum | undefined;
  /** By column, for the label and every protected one. */
  privatized: Record<string, Declaration>;
  didNotSay: Record<string, Value[]>;
}

export interface ModelColumns {
  inputs: string[];
  /** Its label and its groups. */
  others: string[];
  namesRareValues: boolean;
}

export function modelReading(roles: Roles, people: People, asked: ModelColumns): ModelReading {
  const { settings, label, prediction, groupings, favourable } = roles;
  const among = (names: string[]): Column[] =>
    roles.columns.filter(
      ({ name, isLoaded }) => isLoaded && (names.includes(name) || names.includes(bareName(name))),
    );
  const named = among([...asked.inputs, ...asked.others]);
  const grouped = groupings.flatMap(({ columns, bits, probabilities }) =>
    [columns, bits, probabilities].flat(),
  );

  /** A click can fill a list from the table. A mark of absence stays, since a model would take -999 for an amount. */
  const shared = <Item extends Value>(list: Item[], columns: Column[], meansAbsent: boolean): Item[] => {
    if (asked.namesRareValues || list.length === 0) return list;
    const texts = list.map(String);
    const held = columns.map((column) => holdersOf(column.written(), texts, people));
    return list.filter(
      (_, at) =>
        isPlaceholder(texts[at]) ||
        (meansAbsent && typedNumber(texts[at]) !== undefined) ||
        held.some((each) => each[at] >= CROWD) ||
        !held.some((each) => isFew(each[at])),
    );
  };
  const recode = named.flatMap((column) => {
    const lists = Object.entries(column.facts.recode ?? {})
      .map(([name, olds]) => [name, shared(olds, [column], name === '')] as const)
      .filter(([, olds]) => olds.length > 0);
    return lists.length > 0 ? [[column.name, Object.fromEntries(lists)]] : [];
  });
  const units = among(asked.inputs).flatMap((column) => {
    const unit = unitOf(column.values());
    return unit ? [[column.name, unit]] : [];
  });
  const refusing = groupings.at(0)?.columns.find(({ facts }) => facts.didNotSay);
  const audited = groupings.flatMap(({ columns }) => columns);
  const privatized = [...audited, label].flatMap((column) =>
    column?.isPrivatized && !hasPrivatizedHeader(column.name)
      ? [[column.name, laidOver(privatizationOf(column), {})]]
      : [],
  );
  const didNotSay = audited.flatMap((column) =>
    column.facts.didNotSay ? [[bareName(column.name), shared(column.facts.didNotSay, [column], true)]] : [],
  );
  const loaded = roles.columns.filter(({ isLoaded }) => isLoaded);
  const open = among(asked.inputs).filter(
    (column) => !roles.protected.includes(column) && !grouped.includes(column),
  );
  return {
    privatized: Object.fromEntries(privatized),
    didNotSay: Object.fromEntries(didNotSay),
    reading: {
      missing: shared(settings.missing?.map(String) ?? [], loaded, true),
      caseSensitive: settings.caseSensitive ?? false,
      ...(recode.length > 0 && { recode: Object.fromEntries(recode) }),
      ...(units.length > 0 && { units: Object.fromEntries(units) }),
    },
    question: laidOver(
      {},
      {
        favourable,
        blank: label?.facts.blank ?? prediction?.facts.blank,
        didNotSay: refusing && shared(refusing.facts.didNotSay!, [refusing], true),
      },
    ),
    checksum: (inOrder) =>
      open.length > 0 ? { columns: namesOf(open), value: checksumOf(open, roles.count, inOrder) } : undefined,
  };
}

export const FRACTION = 'fraction';

/** The currency or percent sign of a column's numbers. With none, it counts as one that most lie between −1 and 1. */
export function unitOf({ numbers, unit }: Categories): string | undefined {
  const all = (numbers ?? new Float64Array()).filter(Number.isFinite);
  return (
    unit ?? (2 * all.filter((number) => Math.abs(number) <= 1).length > all.length ? FRACTION : undefined)
  );
}
