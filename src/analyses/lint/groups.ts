import { designOf } from '../../cohort/designs';
import { declaredNames, outsideCategories, refusalsIn, undeclared } from '../../cohort/group-column';
import type { TableInput } from '../../cohort/input';
import { attributeOf, peopleByCategory } from '../../cohort/people';
import { isNoisy, looksPrivatized, privatizationOf } from '../../cohort/privatized';
import { wholePart } from '../../cohort/split';
import { toProblem } from '../../common/errors';
import { quotedColumn, quotedValue, say } from '../../common/message';
import { categoryAt } from '../../data/categories';
import type { Columns } from '../../data/columns';
import { HEADER } from '../../data/frame';
import { fixOf, setCell } from './edits';
import type { FindingList } from './findings';

const MOST_FIXES = 8;

export function checkGroupColumns(
  { frame, settings }: TableInput,
  columns: Columns,
  findings: FindingList,
): void {
  frame.names.forEach((name, field) => {
    const privatization = privatizationOf(frame, settings, field);
    if (!isNoisy(privatization) && !privatization.plain && looksPrivatized(name)) {
      findings.addProblem(toProblem(undeclared(name, frame.placeOf(HEADER, field))), [
        { kind: 'declare', title: say`Declare the ε of ${quotedColumn(name)}…`, column: name },
        {
          kind: 'settings',
          title: 'It holds true values',
          change: { privatized: { ...settings.privatized, [name]: { plain: true } } },
        },
      ]);
    }
    if (!privatization.categories && privatization.k === undefined) return;
    if (designOf(privatization) === 'unary') return;

    const column = columns.categories(field);
    const attribute = attributeOf(column, wholePart(frame.rows));
    const refusals = refusalsIn(column.values, { ...column, privatization, didNotSay: settings.didNotSay });
    const people = peopleByCategory(attribute);
    // Where only the number of categories is declared, they are the commonest values.
    const commonest = [...attribute.categories.keys()]
      .sort((a, b) => people[b] - people[a])
      .map((at) => attribute.categories[at]);
    const names = privatization.categories
      ? declaredNames(privatization.categories, column.keyOf)
      : commonest.filter((value) => value && !refusals.includes(value)).slice(0, privatization.k);
    const keys = new Set(['', ...[...names, ...refusals].map(column.keyOf)]);
    const isOutside = column.values.map((value) => !keys.has(column.keyOf(value)));
    column.column.codes.forEach((_, row) => {
      const category = categoryAt(column, row);
      if (!isOutside[category]) return;
      findings.add('outside-categories', () => {
        const at = frame.placeOf(row, field);
        const fixes = names
          .slice(0, MOST_FIXES)
          .flatMap((value) =>
            fixOf(frame.text, say`Change to ${quotedValue(value)}`, [at], (text) => setCell(text, at, value)),
          );
        return {
          message: toProblem(outsideCategories(name, column.values[category], names, at)).message,
          at,
          fixes,
        };
      });
    });
  });
}
