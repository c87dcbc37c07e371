import { expect, it } from 'vitest';
import { describeWaysOut } from '../../src/analyses/ways-out/describe';
import { coinFlips, csv, run, unwrapped } from '../support/jobs';

it('the ways out keep a witness that their bins hide, and name the bins', async () => {
  const rows = Array.from({ length: 400 }, (_, at) => [at % 40, at % 3, Number(at % 40 >= 13)]);
  const result = await run('exactWaysOut', csv([['days', 'team', 'label'], ...rows]));
  const witness = { features: ['days'], mean: '1', isUnbinned: true };
  expect(result).toMatchObject({
    witness,
    levelled: { ...witness, price: '0' },
    unequalPrivacy: { gamma: '1' },
  });
  expect(result.beyondNeed.sets[0]).toMatchObject(witness);
  expect(result.unequalAccuracy.sets[0]).toMatchObject({ ...witness, neededBy: 400 });
  const text = unwrapped(describeWaysOut(result));
  expect(text).toContain('Nothing need be given up here: {days}');
  expect(text).toContain('assumes the bins of "days"');
  expect(text).not.toMatch(/no set/i);
});

it('a way out that is only memory says so in its row, beside its accuracy on people left out', async () => {
  const result = await run('exactWaysOut', coinFlips(200, 20), { work: 0.2 });
  const [{ leaveOneOut }] = result.beyondNeed.sets;
  expect(leaveOneOut).toBeLessThan(0.7);
  expect(unwrapped(describeWaysOut(result))).toMatch(
    new RegExp(
      `Need-to-know \\((best found, )?only memory\\) {[^}]+} 100.0% ${(100 * leaveOneOut).toFixed(1)}%`,
    ),
  );
});
