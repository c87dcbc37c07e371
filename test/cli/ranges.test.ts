import { expect, it } from 'vitest';
import { workspace } from '../support/cli';
import { csv, frameOf, recordsOf } from '../support/jobs';

it.each(['trees', 'linear'])('a model of ranges (%s) puts new numbers into them', async (learner) => {
  const rows = Array.from({ length: 900 }, (_, at) => [
    'fm'[at % 2],
    ['<30', '30 to <50', '>=50'][at % 3],
    Number((at % 3 === 1) !== (at % 11 === 0)),
  ]);
  const { json, path } = workspace({
    'ranges.csv': csv([['sex', 'years', 'label'], ...rows]),
    'new.csv': 'sex,years\nf,29\nf,30\nm,49.5\nm,50\n',
  });
  json('learn', 'ranges.csv', '--learner', learner, '--method', 'none', '--out', 'm.json');
  const { notices } = json('predict', 'new.csv', '--model', 'm.json', '--out', 'p.csv');
  const [, ...predicted] = await recordsOf(frameOf({ path: path('p.csv') }));
  expect(predicted.map((row) => row.at(-1))).toEqual(['0', '1', '1', '0']);
  expect(notices.map(({ code }) => code)).not.toContain('unseen-values');
});
