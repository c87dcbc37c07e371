import { expect, it } from 'vitest';
import { examplePage } from '../../src/analyses/example-page';
import { run } from '../support/jobs';

const questionOf = (categories, epsilon) =>
  examplePage([{ name: 'group', categories, epsilon }]).questions[0];

it.each([
  [['a', 'b'], Math.log(3), 'about 75 times in 100, and otherwise the other one,'],
  [['a', 'b', 'c'], Math.log(3), 'about 60 times in 100, and otherwise one of the others,'],
  [['a', 'b'], 6, 'we will almost surely get your own answer'],
])('tells respondents the chances of %j at ε = %d', (categories, epsilon, words) =>
  expect(questionOf(categories, epsilon).sentence).toContain(words),
);

it('writes no page on which randomize would throw', () => {
  expect(() => questionOf(['1', '1.0'], 1)).toThrow('repeated');
  expect(() => questionOf(['a', 'b'], 50)).toThrow('give answers away');
});

it('has a header that is never corrected for too few categories', async () => {
  const { header } = questionOf(['a', 'b', 'c'], Math.log(8));
  const table = `${header},prediction\n${'a,1\nb,0\n'.repeat(40)}${'a,0\nb,1\n'.repeat(20)}`;
  await expect(run('audit', table)).rejects.toMatchObject({ code: 'categories-disagree' });
});

it('has a header under which a category that reads like no answer stays a category', async () => {
  const categories = ['None', 'NA', 'Prefer not to say'];
  const rows = [...categories, ''].map((report) => `${report},0\n${report},1\n`.repeat(20));
  const { groups } = await run('audit', `${questionOf(categories, 2).header},prediction\n${rows.join('')}`);
  expect(groups.map(({ name }) => name).sort()).toEqual(categories.toSorted());
});
