import fc from 'fast-check';
import { expect, it } from 'vitest';
import { channelOf } from '../../src/stats/channels/channel';
import { rowsNeeded } from '../../src/stats/planning/planner';
import { assumptionsFrom } from '../../src/stats/planning/power';
import { auditCriterion } from '../../src/stats/rates/audit';
import { boundsFromShares, symptom, worstCase } from '../../src/stats/rates/bounds';
import { CRITERIA } from '../../src/stats/rates/criteria';
import { auditRatio } from '../../src/stats/rates/ratio';
import { channel, expectNear, OPTIONS, tallyOf, via } from './support';

function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(numbersIn) : [];
}

it('gives finite, ordered answers for any counts, and never passes an unresolved group', () => {
  const epsilon = fc.constantFrom(5e-324, 1e-9, 0.1, Math.log(3), 40, 1e300, Infinity);
  const responses = fc.array(fc.record({ categories: fc.integer({ min: 2, max: 3 }), epsilon }), {
    minLength: 1,
    maxLength: 2,
  });
  const count = fc.constantFrom(0, 0, 0, 1, 3, 0.1 + 0.2, 1e-17, -1e-17, 500, 1e10);
  const rows = fc.array(fc.array(count, { minLength: 10, maxLength: 10 }), { maxLength: 6, size: 'max' });
  const options = { confidence: 0.95, tolerance: 0.999, power: 0.8 };
  const property = fc.property(responses, rows, fc.constantFrom(...CRITERIA), (columns, cells, criterion) => {
    const through = channelOf(columns);
    const k = through.groups;
    const tally = tallyOf(
      k,
      cells.map((row) => row.slice(0, k + 1)),
    );
    const audit = auditCriterion(via(through, tally), criterion, options);
    const bounds = worstCase(via(through, tally), criterion, options);
    const postProcessing = [0, 1].map((h) => Array.from({ length: k }, (_, r) => (r * h) % 2));
    const assumptions = assumptionsFrom(via(through, tally), criterion);
    const results = [
      [audit, bounds, assumptions, rowsNeeded(assumptions, through, options)],
      auditRatio(via(through, tally), { ...options, reference: 0, floor: 0.8 }),
      auditRatio(via(through, tally), { ...options, reference: 0, floor: 0.8, postProcessing }),
      symptom(via(through, tally), criterion, options),
      boundsFromShares(tally, criterion, { all: [0.3, 0.7] }, options),
    ];
    expect(numbersIn(results).filter((value) => !Number.isFinite(value))).toEqual([]);
    const rates = audit.conditions.flatMap((each) => each.rates);
    for (const { estimate, low, high } of [audit.gap, ...rates]) {
      const ordered = [0, low, estimate ?? low, high, 1];
      expectNear(
        ordered,
        ordered.toSorted((x, y) => x - y),
        1e-12,
      );
    }
    if (rates.some((rate) => rate.unresolved))
      expect([audit.verdict, bounds.verdict]).not.toContain('within');
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

it('resolves rates of exactly 0 and 1 among ten billion people', () => {
  const { conditions, verdict } = auditCriterion(
    via(
      channel(2),
      tallyOf(2, [
        [1e10, 0],
        [0, 1e10],
      ]),
    ),
    'demographic-parity',
    OPTIONS,
  );
  const [never, always] = conditions[0].rates;
  expectNear([never.high * 1e10, (1 - always.low) * 1e10], [1.959964 ** 2, 1.959964 ** 2], 1e-4);
  expect(verdict).toBe('exceeds');
});

it('tells a group too small to see from counts that no rate fits', () => {
  const reason = (rows: number[][]) =>
    auditCriterion(via(channel(2, Math.log(3)), tallyOf(2, rows)), 'demographic-parity', OPTIONS)
      .conditions[0].rates[0].unresolved;
  expect(
    reason([
      [26, 74],
      [26, 74],
    ]),
  ).toBe('size');
  expect(
    reason([
      [9000, 1000],
      [0, 3000],
    ]),
  ).toBe('fit');
});

it('counts unlabelled people in demographic parity only', () => {
  const tally = tallyOf(2, [
    [5, 5],
    [5, 5],
    [5, 5],
    [5, 5],
    [20, 0],
    [0, 20],
  ]);
  const gaps = CRITERIA.map(
    (criterion) => auditCriterion(via(channel(2), tally), criterion, OPTIONS).gap.estimate,
  );
  expect(gaps).toEqual(
    CRITERIA.map((criterion) => (['demographic-parity', 'impact-ratio'].includes(criterion) ? 0.5 : 0)),
  );
});
