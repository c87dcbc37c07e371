import { quotedValue, say } from '../../common/message';
import type { Column } from '../../roles/column';
import type { DeclaredRoles } from '../../roles/declared';
import { soundsProtected } from '../../roles/protected';
import type { Frame } from '../../table/frame';
import type { Categories } from '../../table/values/categories';
import { fixOf, setCell } from './edits';
import type { FindingList, Fix } from './findings';

const KEEP_APART: Fix = {
  kind: 'settings',
  title: 'Keep letter cases apart in this table',
  change: { caseSensitive: true },
};

/** In every column but those that the user has left out and that name no group. */
export function checkSpellings(frame: Frame, declared: DeclaredRoles, findings: FindingList): void {
  const groups = [...(declared.listed('group', false) ?? []), ...(declared.listed('protected', false) ?? [])];
  const isProtected = (column: Column): boolean => groups.includes(column) || soundsProtected(column);
  const outcomes = [declared.named('label', false), declared.named('prediction', false)];
  const excluded = declared.listed('exclude', false) ?? [];
  for (const column of declared.columns)
    if (isProtected(column) || outcomes.includes(column) || !excluded.includes(column))
      checkColumn(frame, column.written(), findings);
}

function checkColumn(
  frame: Frame,
  { column, values, categoryOf, mixedCase, field }: Categories,
  findings: FindingList,
): void {
  if (mixedCase.length === 0) return;
  const variants = new Map(mixedCase.map((category) => [category, [] as number[]]));
  const isVariant = column.spellings.map((text, code) => text.normalize() !== values[categoryOf[code]]);
  column.codes.forEach((code, row) => isVariant[code] && variants.get(categoryOf[code])?.push(row));
  for (const [category, rows] of variants) {
    const usual = values[category];
    let unify: Fix[] | undefined;
    for (const row of rows) {
      findings.add('spelling-variants', () => {
        unify ??= fixOf(frame.text, say`Spell it ${quotedValue(usual)} everywhere`, rows, (text, each) =>
          setCell(text, frame.placeOf(each, field), usual),
        );
        return {
          message: say`${quotedValue(column.spellings[column.codes[row]])} is also spelt ${quotedValue(usual)}. They count as one category.`,
          at: frame.placeOf(row, field),
          fixes: [...unify, KEEP_APART],
        };
      });
    }
  }
}
