import type { VNode } from 'preact';
import { NumberField, type NumberKind, WHOLE_NUMBER } from '../fields';
import { send } from '../host';
import { useSession } from '../state';
import { Button, Checkbox, namedChoices, Select, TextField } from '../toolkit';
import { useJob } from '../use-job';

const COUNT: NumberKind = {
  expected: 'a whole number from 0',
  accepts: (value) => Number.isInteger(value) && value >= 0,
};

/** How the table is read. A format that names its own columns has no header row to choose. */
export function ReadingControls(): VNode {
  const { name = '', settings, change } = useSession();
  const hasHeaderRow = !/\.(parquet|pq|jsonl?|ndjson)(\.gz)?$/i.test(name);
  return (
    <div class="controls" role="group" aria-label="Reading the table">
      {[name, settings.join].some((file) => /\.xls[xm]$/i.test(file ?? '')) && <SheetChoice />}
      {hasHeaderRow && (
        <>
          <NumberField
            label="Header row"
            kind={WHOLE_NUMBER}
            placeholder="found"
            value={settings.headerRow}
            onChange={(headerRow) => change({ headerRow })}
          />
          <NumberField
            label="Rows to skip under it"
            kind={COUNT}
            placeholder="found"
            value={settings.skipRows}
            onChange={(skipRows) => change({ skipRows })}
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

export function JoinControls(): VNode {
  const { settings, change } = useSession();
  return (
    <div class="controls" role="group" aria-label="Joining another file">
      {settings.join === undefined ? (
        <>
          <span>More columns for the same people, such as their groups.</span>
          <Button onClick={() => send({ type: 'pick-joined' })}>Choose the file…</Button>
        </>
      ) : (
        <>
          <TextField
            label={`Match ${settings.join} by`}
            placeholder="column, or here=there"
            value={settings.on ?? ''}
            onChange={(on) => change({ on: on.trim() || null })}
          />
          <Button onClick={() => change({ join: null, on: null })}>Stop joining</Button>
        </>
      )}
    </div>
  );
}

function SheetChoice(): VNode | null {
  const { change } = useSession();
  const sheets = useJob('header', {}).latest?.sheets;
  if (!sheets) return null;
  return (
    <Select
      label="Sheet"
      value={sheets[0]}
      choices={namedChoices(sheets)}
      onChange={(sheet) => change({ sheet, headerRow: null, skipRows: null })}
    />
  );
}
