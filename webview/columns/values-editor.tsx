import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnValues } from '../../src/analyses/columns/values';
import { grouped, plural } from '../../src/common/words';
import type { FactsChange } from '../../src/options/changes';
import type { Facts } from '../../src/options/settings';
import { InputField } from '../fields';
import { toggled } from '../sentence';
import { Button } from '../toolkit';
import { readingOf, recodeChange } from './recode-change';

interface Props {
  values: ColumnValues;
  facts: Facts;
  sought: string;
  onSeek(text: string): void;
  onChange(facts: FactsChange): void;
}

/** A column's values as they are written. Those that are ticked can be merged, renamed or counted as missing. */
export function ValuesEditor({
  values: { written, unlisted },
  facts,
  sought,
  onSeek,
  onChange,
}: Props): VNode {
  const [selection, setSelection] = useState<string[]>([]);
  const [name, setName] = useState('');
  const ticked = written.filter(({ value }) => selection.includes(value));
  const readAs = (becomes: string | null): void => {
    onChange(recodeChange(facts, written, ticked, becomes));
    setSelection([]);
    setName('');
  };
  const isNone = ticked.length === 0;
  const newName =
    name.trim() || (ticked.length > 1 ? ticked.map(({ value }) => value || 'blank').join(' or ') : '');
  const merge = (): void => void (!isNone && newName && readAs(newName));
  return (
    <>
      <fieldset class="written">
        <legend>Tick values to merge, rename or drop</legend>
        {written
          .map((each) => ({ ...each, becomes: readingOf(facts, each) }))
          .map(({ value, rows, becomes }) => (
            <label key={value}>
              <input
                type="checkbox"
                aria-label={value || '(blank)'}
                checked={selection.includes(value)}
                onChange={() => setSelection(toggled(selection, value))}
              />
              <span>
                {value || '(blank)'}
                {becomes !== value && <strong> → {becomes || 'missing'}</strong>}
              </span>
              <span class="aside">({grouped(rows)})</span>
            </label>
          ))}
      </fieldset>
      {(unlisted > 0 || sought) && (
        <div class="row">
          <InputField label="Find a value" value={sought} onInput={onSeek} />
          {unlisted > 0 && <span class="aside">{plural(unlisted, 'rarer value')} not listed</span>}
        </div>
      )}
      <div class="row">
        <InputField label="New name" value={name} onInput={setName} onEnter={merge} />
        <Button disabled={isNone || !newName} onClick={merge}>
          {ticked.length === 1 ? 'Rename' : 'Merge'}
        </Button>
        <Button disabled={isNone} onClick={() => readAs('')}>
          Count as missing
        </Button>
        {ticked.some(({ listedAs }) => listedAs.length > 0) && (
          <Button onClick={() => readAs(null)}>Read as written</Button>
        )}
      </div>
    </>
  );
}
