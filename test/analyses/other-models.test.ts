import { describe, expect, it } from 'vitest';
import { codesOf, csv, run } from '../support/jobs';

/** The decisions follow the column for 95% of people, and the label for this share. */
const table = (name, accuracy) =>
  csv([
    ['sex', 'label', 'prediction', name, 'n'],
    ...['F', 'M'].flatMap((sex) =>
      [0, 1, 2, 3, 4, 5, 6, 7].map((cell) => {
        const [label, decision, other] = [cell >> 2, (cell >> 1) & 1, cell & 1];
        const share = (label === decision ? accuracy : 1 - accuracy) * (other === decision ? 0.95 : 0.05);
        return [sex, label, decision, other, Math.round(20_000 * share)];
      }),
    ),
  ]);
const caveatsOf = async (name, accuracy, more = {}) => {
  const { overall } = await run('audit', table(name, accuracy), {
    count: 'n',
    prediction: 'prediction',
    ...more,
  });
  return codesOf({ notices: overall.caveats });
};

describe('a column that the decisions mostly agree with', () => {
  it('is not asked about where it is plainly another model’s, and the headline says so', async () => {
    expect(await caveatsOf('old', 0.8)).toEqual(['other-model']);
    expect(await caveatsOf('champion', 0.5)).toEqual(['other-model']);
    expect(await caveatsOf('x7', 0.8, { against: 'x7' })).toEqual([]);
  });

  it('is asked about where it may be a group', async () => {
    expect(await caveatsOf('x7', 0.8)).toEqual(['gap-by-other-column']);
    expect(await caveatsOf('new_resident', 0.8)).toEqual(['gap-by-other-column']);
    expect(await caveatsOf('old', 0.55)).toEqual(['gap-by-other-column']);
  });
});
