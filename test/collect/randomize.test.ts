import { afterEach, describe, expect, it, vi } from 'vitest';
import { randomize } from '../../src/collect';

const categories = ['red', 'green', 'blue'];
const PLAIN = { epsilon: Math.log(2), categories };
const YES_NO = ['yes', 'no'];

afterEach(() => vi.restoreAllMocks());

function memoryOf(key = 'ann') {
  const kept = new Map();
  return { kept, key, storage: { getItem: (at) => kept.get(at) ?? null, setItem: kept.set.bind(kept) } };
}

/** The share of each report over a whole grid of the generator's first outputs, so with no sampling error. */
function exactShares(answer, design, grid) {
  const shares = {};
  const spy = vi.spyOn(crypto, 'getRandomValues');
  for (const first of grid) {
    spy.mockImplementation((words) => (words.set(first), words));
    const report = randomize(answer, design);
    shares[report] = (shares[report] ?? 0) + 1 / grid.length;
  }
  return shares;
}

/** The two words of a uniform number in the middle of each of so many equal steps. */
const steps = (count) => Array.from({ length: count }, (_, at) => [((at + 0.5) / count) * 2 ** 32, 0]);
const near = (shares) =>
  Object.fromEntries(Object.entries(shares).map(([report, share]) => [report, expect.closeTo(share, 10)]));

describe('the reports', () => {
  it.each([
    [PLAIN, [2, 1, 1, 1, 2, 1, 1, 1, 2], 4],
    [{ epsilon: Math.log(3), categories: YES_NO }, [3, 1, 1, 3], 4],
    [{ design: 'warner', direct: 0.3, categories: YES_NO }, [3, 7, 7, 3], 10],
    [{ forced: { yes: 1 / 6, NO: 2 / 6 }, categories: YES_NO }, [4, 2, 1, 5], 6],
    [{ direct: 0.6, unrelated: { yes: 0.25 }, categories: YES_NO }, [7, 3, 1, 9], 10],
    [{ matrix: [0.9, 0.1, 0.3, 0.7], categories: YES_NO }, [9, 1, 3, 7], 10],
  ])('follow the channel of %j exactly', (design, parts, whole) => {
    const grid = steps(60).flatMap((words) => [0, 1].map((other) => [...words, other]));
    const names = design.categories;
    names.forEach((answer, truth) => {
      const row = names.map((report, at) => [report, parts[truth * names.length + at] / whole]);
      expect(exactShares(answer, design, grid)).toEqual(near(Object.fromEntries(row)));
    });
  });

  it('are independent bits under unary encoding', () => {
    const grid = steps(10).flatMap((first) => steps(10).map((second) => [...first, ...second]));
    expect(exactShares('no', { ownBit: 0.5, otherBit: 0.2, categories: YES_NO }, grid)).toEqual(
      near({ '00': 0.4, '01': 0.4, 10: 0.1, 11: 0.1 }),
    );
  });

  it('follow it with the real generator, within six standard errors', () => {
    const reports = Array.from({ length: 3600 }, () => randomize('green', PLAIN));
    expect(Math.abs(reports.filter((report) => report === 'green').length - 1800)).toBeLessThan(180);
  });

  it('are not drawn without the secure generator', () => {
    vi.spyOn(crypto, 'getRandomValues').mockImplementation(() => {
      throw new Error('no generator');
    });
    expect(() => randomize('red', PLAIN)).toThrow('no generator');
  });
});

describe('it refuses', () => {
  it.each(['mauve', 'Red', '', undefined, null, 0, ['red']])(
    'the answer %j, and does not echo it',
    (answer) => {
      const memory = memoryOf();
      randomize('red', PLAIN, memory);
      for (const given of [undefined, memory])
        expect(() => randomize(answer, PLAIN, given)).toThrow(/^The answer is not one of the categories\.$/);
    },
  );

  it.each([0, -1, NaN, '1', null, undefined])('ε = %s', (epsilon) =>
    expect(() => randomize('red', { epsilon, categories })).toThrow('above 0'),
  );

  it.each([
    [['a']],
    [['a', 'a']],
    [['a', 'A ']],
    [['a', '1', '1.0']],
    [['a', ' ']],
    [['a', 1]],
    ['ab'],
    [undefined],
  ])('the categories %j', (given) =>
    expect(() => randomize('a', { epsilon: 1, categories: given })).toThrow('two or more'),
  );

  it.each([
    [{ epsilon: Infinity }, 'give answers away'],
    [{ epsilon: 40 }, 'give answers away'],
    [{ direct: 1 }, 'give answers away'],
    [{ forced: { yes: 0.3 } }, 'give answers away'],
    [{ ownBit: 0.5, otherBit: 0 }, 'give answers away'],
    [{ direct: 0.5 }, 'singular'],
    [{ direct: '0.7' }, 'from 0 to 1'],
    [{ matrix: [1.1, -0.1, 0.3, 0.7] }, 'from 0 to 1'],
    [{ matrix: [0.9, 0.3, 0.1, 0.7] }, 'must sum to 1'],
    [{ forced: { maybe: 0.2 } }, 'not a category'],
    [{ direct: 0.7, epsilon: 1 }, 'no place'],
    [{ design: 'warner' }, 'must be declared'],
    [{ design: 'coin' }, 'The designs are'],
  ])('the design %o', (terms, message) =>
    expect(() => randomize('yes', { ...terms, categories: YES_NO })).toThrow(message),
  );
});

describe('with a memory', () => {
  const FORCED = { forced: { red: 0.1, green: 0.2, blue: 0.3 }, categories };

  it.each([PLAIN, FORCED, { ownBit: 0.5, otherBit: 0.2, categories }])(
    'one draw serves for %j, even if the answer changes',
    (design) => {
      const [memory, draws] = [memoryOf(), vi.spyOn(crypto, 'getRandomValues')];
      expect(new Set(categories.map((answer) => randomize(answer, design, memory))).size).toBe(1);
      expect(draws).toHaveBeenCalledTimes(1);
      randomize('red', design, { ...memory, key: 'bob' });
      expect(draws).toHaveBeenCalledTimes(2);
    },
  );

  it.each([PLAIN, FORCED])('the order of the categories does not matter to %j', (design) => {
    const memory = memoryOf();
    const report = randomize('red', design, memory);
    expect(randomize('red', { ...design, categories: categories.toReversed() }, memory)).toBe(report);
  });

  it('what is kept depends on the report alone', () => {
    const entries = new Set();
    for (let at = 0; at < 300; at++) {
      const memory = memoryOf();
      entries.add(JSON.stringify([randomize(categories[at % 3], PLAIN, memory), ...memory.kept]));
    }
    expect(entries.size).toBe(3);
  });

  it('a report of another design, or a damaged one, is neither given nor replaced', () => {
    const memory = memoryOf();
    randomize('red', PLAIN, memory);
    const entry = memory.kept.get('ann');
    for (const [kept, design] of [
      [entry, { epsilon: 1, categories }],
      [entry, { ...PLAIN, categories: [...categories, 'grey'] }],
      [entry, FORCED],
      [JSON.stringify({ ...JSON.parse(entry), report: 'grey' }), PLAIN],
      ...[entry.slice(0, -1), '', 'null', 'red'].map((text) => [text, PLAIN]),
    ]) {
      memory.kept.set('ann', kept);
      expect(() => randomize('red', design, memory)).toThrow('no report of this design');
      expect(memory.kept.get('ann')).toBe(kept);
    }
  });

  it('no report is given that was not kept', () => {
    const fail = () => {
      throw new Error('denied');
    };
    for (const [storage, message] of [
      [{ getItem: fail, setItem() {} }, 'denied'],
      [{ getItem: () => null, setItem: fail }, 'denied'],
      [{ getItem: () => null, setItem() {} }, 'did not keep'],
      [{ getItem: async () => null, setItem() {} }, 'no report'],
      [undefined, 'needs a storage'],
    ])
      expect(() => randomize('red', PLAIN, { storage, key: 'ann' })).toThrow(message);
    for (const memory of [null, memoryOf(''), memoryOf(null)])
      expect(() => randomize('red', PLAIN, memory)).toThrow('needs a storage');
  });
});
