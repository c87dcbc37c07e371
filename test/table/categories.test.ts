import fc from 'fast-check';
import { expect, it } from 'vitest';
import { asWritten } from '../../src/table/stored-columns';
import { categorize } from '../../src/table/values/categories';
import { runs } from '../support/fuzz';
import { csv, frameOf } from '../support/jobs';

it('gives the same categories by its shortcuts as by sorting every spelling', async () => {
  const value = fc.string({ unit: fc.constantFrom(..."aAzZ01-.'= é"), maxLength: 2 });
  const property = fc.asyncProperty(
    fc.array(value, { minLength: 1, maxLength: 5 }),
    value,
    async (values, typed) => {
      const categoriesWith = async (settings) => {
        const table = frameOf(csv([['y', 'x'], ...values.map((text) => [1, text])]));
        const { keyOf, judge, ...categories } = categorize(
          table,
          1,
          asWritten((await table.load([1]))[0]),
          settings,
        );
        return { ...categories, key: keyOf(typed), judged: judge([typed]) };
      };
      // A list of missing values turns the shortcuts off.
      expect(await categoriesWith({})).toEqual(await categoriesWith({ missing: ['never written'] }));
    },
  );
  await fc.assert(property, {
    ...runs(1000),
    examples: [
      [['a', 'A'], ''],
      [["'=", '='], ''],
      [['1', '01'], '1.'],
    ],
  });
});
