import { describe, expect, it } from 'vitest';
import { mayBePastedAs } from '../../src/editor/following/pasted-names';
import { changeSettings, parseSettings } from '../../src/options/file';
import { replayed } from '../../src/options/replay';

describe('undoing a fix', () => {
  const START = '{\n  // Ours\n  "version": 1,\n  "label": "y"\n}\n';

  function undone(fix, later, start = START) {
    const fixed = changeSettings(start, fix);
    const chosen = changeSettings(fixed, later);
    const text = replayed(fixed, start, chosen);
    expect(text).toContain('// Ours');
    return { undo: parseSettings(text), redo: parseSettings(replayed(start, fixed, text)) };
  }

  it('gives back the very text where nothing else has changed', () => {
    const fixed = changeSettings(START, { exclude: ['a'] });
    expect(replayed(fixed, START, fixed)).toBe(START);
  });

  it('keeps a later choice of another setting, and of another fact about the same column', () => {
    expect(undone({ skipBadRows: true }, { label: 'z' })).toEqual({
      undo: { label: 'z' },
      redo: { label: 'z', skipBadRows: true },
    });
    const { undo } = undone({ columns: { age: { bins: 5 } } }, { columns: { age: { didNotSay: ['0'] } } });
    expect(undo).toEqual({ label: 'y', columns: { age: { didNotSay: ['0'] } } });
  });

  it('takes its own column out of a list, or puts it back, and leaves the others', () => {
    const { undo, redo } = undone({ exclude: ['a'] }, { exclude: ['a', 'b'] });
    expect([undo.exclude, redo.exclude]).toEqual([['b'], ['b', 'a']]);
    const listed = changeSettings(START, { features: ['a', 'b', 'c'] });
    expect(undone({ features: ['b', 'c'] }, { features: ['c'] }, listed).undo.features).toEqual(['c', 'a']);
  });

  it('leaves a setting that was chosen again since', () => {
    expect(undone({ label: 'a' }, { label: 'b' }).undo).toEqual({ label: 'b' });
  });
});

it.each([
  ['a.csv', 'a.csv', true],
  ['a.csv', 'a copy.csv', true],
  ['a copy.csv', 'a copy 2.csv', true],
  ['a.csv.gz', 'a.csv copy.gz', true],
  ['parts', 'parts copy 3', true],
  ['a copy.csv', 'a.csv', false],
  ['a.csv', 'a copy.tsv', false],
  ['a.csv', 'a copyright.csv', false],
  ['b.csv', 'a copy.csv', false],
])('the Explorer could paste %s as %s: %s', (original, pasted, could) => {
  expect(mayBePastedAs(original, pasted)).toBe(could);
});
