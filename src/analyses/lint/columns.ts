import type { Examples } from '../../cohort/cohort';
import { DEFAULT_BINS, type Feature, wantsBins } from '../../cohort/features/bins';
import { type Message, quotedColumn, say } from '../../common/message';
import { plural } from '../../common/words';
import { type Frame, HEADER } from '../../table/frame';
import { lookUpField } from '../../table/names';
import { factChange } from '../../options/changes';
import type { Roles } from '../../roles/roles';
import { ENOUGH_PEOPLE, findLeaks, leakText } from '../leaks';
import type { FindingList, Fix } from './findings';

export function checkColumns(
  frame: Frame,
  { settings }: Roles,
  examples: Examples,
  findings: FindingList,
): void {
  const exclude = (field: number): Fix => ({
    kind: 'settings',
    title: say`Exclude ${quotedColumn(frame.names[field])}`,
    change: settings.features
      ? { features: settings.features.filter((name) => lookUpField(frame, name) !== field) }
      : { exclude: [...(settings.exclude ?? []), frame.names[field]] },
  });
  const bin = (field: number): Fix => ({
    kind: 'settings',
    title: say`Group ${quotedColumn(frame.names[field])} into ${DEFAULT_BINS} bins`,
    change: factChange(frame.names[field], { bins: DEFAULT_BINS }),
  });
  const about =
    (field: number, says: Message, fixes = [exclude(field)]) =>
    () => ({
      message: say`${quotedColumn(frame.names[field])} ${says}`,
      at: frame.placeOf(HEADER, field),
      fixes,
    });

  examples.identifiers.forEach((column) => {
    const { field } = column;
    const fixes = [exclude(field), ...(column.values().numbers ? [bin(field)] : [])];
    findings.add(
      'identifier',
      about(field, 'gives over 90% of people a value of their own, so it is left out.', fixes),
    );
  });

  const originalOf = copyFinder(examples.total >= ENOUGH_PEOPLE);
  const leaks = findLeaks(examples);
  examples.features.forEach((feature, index) => {
    const { field, categories } = feature;
    if (categories.length === 1)
      return findings.add('constant-column', about(field, 'has only one value, so it tells nothing.'));
    const original = originalOf(feature);
    const asOriginal = original && say`splits people exactly as ${quotedColumn(original.name)} does.`;
    if (asOriginal) findings.add('duplicate-column', about(field, asOriginal));
    if (wantsBins(feature)) {
      const says = `has ${plural(categories.length, 'different number')}, and each counts as a category.`;
      findings.add('wants-bins', about(field, says, [bin(field), exclude(field)]));
    }
    const leak = leaks.find((each) => each.feature === index);
    if (leak && !examples.choices.confirmed.includes(field))
      findings.add('label-leak', about(field, leakText(leak)));
  });
}

/** Categories are numbered by first appearance, so columns that split people alike have equal codes. */
function copyFinder(acceptsRenaming: boolean): (feature: Feature) => Feature | undefined {
  const seen = new Map<number, Feature>();
  return (feature) => {
    const { codes } = feature;
    let hash = 0;
    for (const code of codes) hash = Math.imul(hash + code + 1, 0x01000193);
    const earlier = seen.get(hash);
    if (!earlier) seen.set(hash, feature);
    const isCopy =
      earlier?.codes.every((code, row) => code === codes[row]) &&
      (acceptsRenaming || earlier.categories.join() === feature.categories.join());
    return isCopy ? earlier : undefined;
  };
}
