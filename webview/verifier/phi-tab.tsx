import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Lines } from '../../src/analyses/examples';
import { setName } from '../../src/analyses/figures';
import { TickList } from '../sentence';
import { useSaved } from '../state';
import { Button, Checkbox, type Choice, Select } from '../toolkit';
import { PhiCellsTable, PhiRowsTable } from './phi-tables';

const MOST_SETS = 20;

export interface Sets {
  all: string[][];
  /** The one whose cells are listed. */
  chosen: string[];
  add(set: string[]): void;
  remove(set: string[]): void;
}

const keyOf = (set: string[]): string => JSON.stringify(set);

/** The feature sets on show: at first nothing, the first few features alone, and all of them together. */
export function useSets(features: string[]): Sets {
  const [saved, save] = useSaved<{ all: string[][]; chosen?: string[] } | undefined>('sets', undefined);
  const initial = [
    [],
    ...features.slice(0, 3).map((name) => [name]),
    ...(features.length > 1 ? [features] : []),
  ];
  const usable = (saved?.all ?? initial).filter((set) => set.every((name) => features.includes(name)));
  const all = usable.length > 0 ? usable : [[]];
  const has = (set: string[]): boolean => all.some((other) => keyOf(other) === keyOf(set));
  return {
    all,
    chosen: saved?.chosen && has(saved.chosen) ? saved.chosen : (all[1] ?? all[0]),
    add: (set) => save({ all: has(set) ? all : [set, ...all].slice(0, MOST_SETS), chosen: set }),
    remove: (set) => save({ ...saved, all: all.filter((other) => keyOf(other) !== keyOf(set)) }),
  };
}

interface Props extends Lines {
  features: string[];
  sets: Sets;
  isBinned: boolean;
  onBinned(isBinned: boolean): void;
}

export function PhiTab({ features, sets, isBinned, onBinned, isRow }: Props): VNode {
  const manyNumbers = isBinned ? 'bins' : undefined;
  const [view, setView] = useSaved<'rows' | 'cells'>('phiView', 'rows');
  return (
    <>
      <p>
        Φ is how often the best predictor is right for a person, given only some columns. People who agree on
        those form a cell. One who is alone in a cell has Φ = 100%, which says nothing about the next person.
      </p>
      <div class="controls">
        <Select
          label="Show"
          value={view}
          choices={[
            ['rows', 'Rows'],
            ['cells', 'Cells'],
          ]}
          onChange={setView}
        />
        {view === 'cells' && (
          <Select
            label="Set"
            value={keyOf(sets.chosen)}
            choices={sets.all.map((set): Choice<string> => [keyOf(set), setName(set)])}
            onChange={(key) => sets.add(JSON.parse(key))}
          />
        )}
        <Checkbox label="Group numbers into bins" value={isBinned} onChange={onBinned} />
        <SetPicker features={features} onAdd={sets.add} />
      </div>
      {view === 'rows' ? (
        <PhiRowsTable
          isRow={isRow}
          manyNumbers={manyNumbers}
          sets={sets.all}
          featureCount={features.length}
          onRemove={sets.remove}
        />
      ) : (
        <PhiCellsTable key={keyOf(sets.chosen)} set={sets.chosen} isRow={isRow} manyNumbers={manyNumbers} />
      )}
    </>
  );
}

function SetPicker({ features, onAdd }: { features: string[]; onAdd(set: string[]): void }): VNode {
  const [ticked, setTicked] = useState<string[]>([]);

  return (
    <details>
      <summary>Add a set of columns</summary>
      <TickList legend="Columns in the set" values={features} ticked={ticked} onChange={setTicked} />
      <Button onClick={() => onAdd(ticked)}>Add {setName(ticked)}</Button>
    </details>
  );
}
