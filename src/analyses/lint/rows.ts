import type { Examples } from '../../cohort/cohort';
import { type Place, placeName } from '../../common/errors';
import { quotedColumn, quotedValue, say } from '../../common/message';
import type { Column } from '../../roles/column';
import type { Roles } from '../../roles/roles';
import type { Frame } from '../../table/frame';
import { categoryAt, findCategory } from '../../table/values/categories';
import { peopleByCategory } from '../../table/values/variable';
import { cellsOf } from '../../tradeoff/exact/cells';
import { firstRows } from '../../tradeoff/exact/partition';
import { fixOf, oneOrAll, removeRow, setCell } from './edits';
import type { FindingList } from './findings';

const MOST_LABELS_OFFERED = 6;

export function checkRows(frame: Frame, { label }: Roles, examples: Examples, findings: FindingList): void {
  const placeOf = (at: number, field: number): Place => frame.placeOf(examples.rows[at], field);
  checkEmptyLabels(frame, label!, findings);
  checkSingledOut(examples, placeOf, findings);
  checkConflicts(examples, placeOf, findings);
}

type PlaceOf = (row: number, field: number) => Place;

function checkEmptyLabels(frame: Frame, column: Column, findings: FindingList): void {
  const [label, written] = [column.outcomes(), column.written()];
  const blank = label.values.indexOf('');
  if (blank < 0) return;
  const { '': dropped = [], ...renamings } = column.facts.recode ?? {};
  // The user has said that these values are no outcome, so their rows are no fault.
  const meant = dropped.map((value) => findCategory(written, value));
  const lines: number[] = [];
  label.column.codes.forEach(
    (_, row) =>
      categoryAt(label, row) === blank &&
      !meant.includes(categoryAt(written, row)) &&
      lines.push(frame.placeOf(row).line),
  );
  const remove = oneOrAll(
    frame.text,
    { one: 'Remove this row', all: (count) => `Remove all ${count} rows with no label` },
    lines,
    removeRow,
  );
  const labels = label.values.length <= MOST_LABELS_OFFERED ? label.values.filter(Boolean) : [];
  for (const line of lines) {
    findings.add('empty-label', () => {
      const at = { ...frame.placeOf(0, label.field), line };
      const choices = labels.flatMap((value) =>
        fixOf(frame.text, say`Label it ${quotedValue(value)}`, [at], (text) =>
          setCell(text, at, String(new Map(Object.entries(renamings)).get(value)?.[0] ?? value)),
        ),
      );
      return {
        message: 'The label is empty, so this row is left out.',
        at,
        fixes: [...remove(line), ...choices],
      };
    });
  }
}

/** Columns with few values go first: a rare value there says more than a rare amount does. */
function checkSingledOut({ features, counts }: Examples, placeOf: PlaceOf, findings: FindingList): void {
  for (const feature of features.toSorted((a, b) => a.categories.length - b.categories.length)) {
    const people = peopleByCategory(feature, counts);
    if (!people.includes(1)) continue;
    feature.codes.forEach((code, row) => {
      if (people[code] !== 1) return;
      findings.add('singled-out', () => ({
        message: say`Nobody else has ${quotedValue(feature.categories[code])} in ${quotedColumn(feature.name)}, so this value singles the person out.`,
        at: placeOf(row, feature.field),
      }));
    });
  }
}

function checkConflicts(examples: Examples, placeOf: PlaceOf, findings: FindingList): void {
  const { codes, categories, field } = examples.label;
  const cells = cellsOf(examples, [...examples.features.keys()]);
  const first = firstRows(cells);
  cells.cellOf.forEach((cell, row) => {
    if (codes[row] === codes[first[cell]]) return;
    findings.add('conflicting-labels', () => {
      const other = placeOf(first[cell], field);
      return {
        message: `This row agrees with ${placeName({ ...other, cell: undefined })} on every feature but has another label, so no classifier gets both right.`,
        at: placeOf(row, field),
        related: [
          {
            message: say`The same features, labelled ${quotedValue(categories[codes[first[cell]]])}`,
            at: other,
          },
        ],
      };
    });
  });
}
