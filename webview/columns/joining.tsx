import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { applyChange, type SettingsChange } from '../../src/options/changes';
import type { Settings } from '../../src/options/settings';
import type { Outlines } from '../../src/runtime/outlines';
import { keyNames } from '../../src/table/compose/join-keys';
import { send } from '../host';
import { fileName } from '../mending/mending';
import { NO_JOIN } from '../mending/take-backs';
import { useSession } from '../state';
import { Button, namedChoices, Select } from '../toolkit';
import { useJob } from '../use-job';
import { absentColumns, forgetting, headerName } from './role-change';

const pick = (): void => send({ type: 'pick-joined' });

export function JoinControls(): VNode {
  const { settings, change } = useSession();
  const { join, on } = settings;
  const outlines = useJob('outlines', join === undefined ? undefined : {}).latest;
  return (
    <div role="group" aria-label="Joining another file">
      {join !== undefined && <JoinChoices key={join} other={fileName(join)} outlines={outlines} />}
      <div class="row">
        {join === undefined && <span>Add columns about the same people, such as their groups.</span>}
        <Button onClick={pick}>{join === undefined ? 'Choose the file…' : 'Choose another file…'}</Button>
        {(join ?? on) !== undefined && (
          <Button onClick={() => change(withoutJoin(settings, outlines))}>Stop joining</Button>
        )}
      </div>
    </div>
  );
}

/** The joined columns take their roles with them. A declared ε is never dropped unasked, so its column is asked about. */
function withoutJoin(settings: Settings, outlines?: Outlines): SettingsChange {
  const gone = absentColumns(settings, outlines?.table.names ?? []).filter(
    (name) => headerName(outlines?.joined?.names ?? [], name) && !settings.columns?.[name]?.privatized,
  );
  return gone.reduce((all, name) => {
    const change = forgetting(applyChange(settings, all), name);
    return { ...all, ...change, columns: { ...all.columns, ...change.columns } };
  }, NO_JOIN);
}

/** They come from each file by itself, so they are there while the join fails. */
function JoinChoices({ other, outlines }: { other: string; outlines?: Outlines }): VNode | null {
  const { name, settings, change } = useSession();
  // A key is saved once it is known on both sides.
  const [half, setHalf] = useState<(string | undefined)[]>([]);
  if (!outlines?.joined) return null;
  const { table, joined } = outlines;
  const sides = [table.names, joined.names];
  const key = settings.on === undefined ? half : keyNames(table, joined, settings.on);
  const choose = (side: number, column: string): void => {
    const [own, theirs] = sides.map((names, at) =>
      at === side ? column : (key[at] ?? headerName(names, column)),
    );
    if (own === undefined || theirs === undefined) return setHalf([own, theirs]);
    change({ on: own === theirs ? own : `${own}=${theirs}` });
  };
  return (
    <div class="controls">
      {joined.sheets.length > 1 && (
        <Select
          label={`Sheet of ${other}`}
          value={settings.joinSheet ?? joined.sheet}
          choices={namedChoices(joined.sheets)}
          onChange={(joinSheet) => change({ joinSheet, ...(table.sheets.length === 0 && { sheet: null }) })}
        />
      )}
      {sides.map(
        (names, side) =>
          names.length > 0 && (
            <Select
              key={side}
              label={side === 0 ? `Key in ${name}` : `Matching key in ${other}`}
              value={headerName(names, key[side]) ?? key[side]}
              choices={namedChoices(names)}
              onChange={(column) => choose(side, column!)}
            />
          ),
      )}
    </div>
  );
}
