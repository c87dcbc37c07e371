import { declaredNames, outsideCategories, refusalsIn, undeclared } from '../../cohort/groups/reports';
import { wholePart } from '../../cohort/people/parts';
import { toProblem } from '../../common/errors';
import { quotedColumn, quotedValue, say } from '../../common/message';
import { factChange } from '../../options/changes';
import { designOf, isNoisy } from '../../options/declaration';
import type { DeclaredRoles } from '../../roles/declared';
import { privatizationOf } from '../../roles/privatization';
import { type Frame, HEADER } from '../../table/frame';
import { attributeOf, categoryAt } from '../../table/values/categories';
import { peopleByCategory } from '../../table/values/variable';
import { fixOf, setCell } from './edits';
import type { FindingList } from './findings';

const MOST_FIXES = 8;

export function checkGroupColumns(frame: Frame, declared: DeclaredRoles, findings: FindingList): void {
  const groups = [...(declared.listed('group', false) ?? []), ...(declared.listed('protected', false) ?? [])];
  declared.columns.forEach((source, field) => {
    const { name, facts } = source;
    const privatization = privatizationOf(source);
    const isNamedSo = source.suggests(groups.includes(source) ? 'privatized' : 'privatized-attribute');
    if (!isNoisy(privatization) && !privatization.plain && isNamedSo) {
      findings.addProblem(toProblem(undeclared(name, frame.placeOf(HEADER, field))), [
        {
          kind: 'declare',
          title: say`Declare the ε of ${quotedColumn(name)}…`,
          column: name,
          declared: facts.privatized,
        },
        {
          kind: 'settings',
          title: 'It holds true values',
          change: factChange(name, { privatized: { plain: true } }),
        },
      ]);
    }
    if (!privatization.categories && privatization.k === undefined) return;
    if (designOf(privatization) === 'unary') return;

    const column = source.values();
    const attribute = attributeOf(column, wholePart(frame.rows));
    const refusals = refusalsIn(column.values, source, { privatization, didNotSay: facts.didNotSay });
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
