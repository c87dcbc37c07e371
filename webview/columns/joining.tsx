import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { keyNames } from '../../src/table/compose/join-keys';
import { send } from '../host';
import { fileName } from '../mending/mending';
import { NO_JOIN } from '../mending/take-backs';
import { useSession } from '../state';
import { Button, namedChoices, Select } from '../toolkit';
import { useJob } from '../use-job';
import { headerName } from './role-change';

const pick = (): void => send({ type: 'pick-joined' });

export function JoinControls(): VNode {
  const { settings, change } = useSession();
  const { join, on } = settings;
  return (
    <div role="group" aria-label="Joining another file">
      {join !== undefined && <JoinChoices key={join} other={fileName(join)} />}
      <div class="row">
        {join === undefined && <span>Add columns about the same people, such as their groups.</span>}
        <Button onClick={pick}>{join === undefined ? 'Choose the file…' : 'Choose another file…'}</Button>
        {(join ?? on) !== undefined && <Button onClick={() => change(NO_JOIN)}>Stop joining</Button>}
      </div>
    </div>
  );
}

/** They come from each file by itself, so they are there while the join fails. */
function JoinChoices({ other }: { other: string }): VNode | null {
  const { name, settings, change } = useSession();
  const outlines = useJob('outlines', {}).latest;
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
