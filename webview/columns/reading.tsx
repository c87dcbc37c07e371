import type { VNode } from 'preact';
import type { Settings } from '../../src/options/settings';
import { formatNamed } from '../../src/table/formats/file-names';
import { NumberField, type NumberKind, readList, WHOLE_NUMBER } from '../fields';
import { useSession } from '../state';
import { Checkbox, type Choice, namedChoices, Select, TextField } from '../toolkit';
import { useJob } from '../use-job';

const COUNT: NumberKind = {
  expected: 'a whole number from 0',
  accepts: (value) => Number.isInteger(value) && value >= 0,
};

const ENCODINGS: Choice<string | null>[] = [
  [null, 'as the editor reads it'],
  ['utf8', 'UTF-8'],
  ['windows1252', 'Western (Windows 1252)'],
  ['windows1250', 'Central European (Windows 1250)'],
  ['windows1251', 'Cyrillic (Windows 1251)'],
  ['utf16le', 'UTF-16 LE'],
  ['shiftjis', 'Japanese (Shift JIS)'],
  ['gbk', 'Chinese (GBK)'],
];

const DELIMITERS: Choice<Settings['delimiter'] | null>[] = [
  [null, 'automatic'],
  [',', 'comma'],
  [';', 'semicolon'],
  ['\t', 'tab'],
  ['|', 'pipe'],
  [' ', 'space'],
];

const DECIMAL_MARKS: Choice<Settings['decimal'] | null>[] = [
  [null, 'automatic'],
  ['.', 'point (1.5)'],
  [',', 'comma (1,5)'],
];

/** How the table is read. A format that names its own columns has no header row to choose. */
export function ReadingControls(): VNode {
  const { name = '', settings, change } = useSession();
  const { encoding = null, missing = [] } = settings;
  const table = useJob('outlines', {}).latest?.table;
  const format = formatNamed(name);
  const isText = format !== 'parquet' && format !== 'xlsx';
  const hasHeaderRow = format !== 'parquet' && format !== 'json';
  const isListed = ENCODINGS.some(([each]) => each === encoding);
  return (
    <div class="controls" role="group" aria-label="Reading the table">
      {table && table.sheets.length > 0 && (
        <Select
          label="Sheet"
          value={table.sheet ?? settings.sheet}
          choices={namedChoices(table.sheets)}
          onChange={(sheet) => change({ sheet, headerRow: null, skipRows: null })}
        />
      )}
      {isText && (
        <Select
          label="Encoding"
          value={encoding}
          choices={isListed ? ENCODINGS : [...ENCODINGS, [encoding, encoding!]]}
          onChange={(chosen) => change({ encoding: chosen })}
        />
      )}
      {isText && hasHeaderRow && (
        <Select
          label="Separator"
          value={settings.delimiter ?? null}
          choices={DELIMITERS}
          onChange={(delimiter) => change({ delimiter })}
        />
      )}
      <Select
        label="Decimal mark"
        value={settings.decimal ?? null}
        choices={DECIMAL_MARKS}
        onChange={(decimal) => change({ decimal })}
      />
      <TextField
        label="Values that mean empty"
        placeholder="such as NA, ?"
        value={missing.join(', ')}
        onChange={(text) => {
          const values = readList(text);
          change({ missing: values.length > 0 ? values : null });
        }}
      />
      {hasHeaderRow && (
        <>
          <NumberField
            label="Header row"
            kind={WHOLE_NUMBER}
            placeholder="automatic"
            value={settings.headerRow}
            onChange={(headerRow) => change({ headerRow })}
          />
          <NumberField
            label="Rows to skip under it"
            kind={COUNT}
            placeholder="automatic"
            value={settings.skipRows}
            onChange={(skipRows) => change({ skipRows })}
          />
          <Checkbox
            label="It has no header row"
            value={settings.header === false}
            onChange={(hasNone) => change({ header: hasNone ? false : null })}
          />
        </>
      )}
      <Checkbox
        label="Skip bad rows"
        value={!!settings.skipBadRows}
        onChange={(skips) => change({ skipBadRows: skips || null })}
      />
    </div>
  );
}
