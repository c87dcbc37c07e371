import { expect, it } from 'vitest';
import { lookUpGroup } from '../../src/cohort/groups/crossing';

it.each([
  [['female', 'male'], 'MALE', 1],
  [['a', 'A'], 'A', 1],
  [['1', '2.5'], '2.50', 1],
  [['1', '2'], 2, 1],
  [['F', 'M'], 'Ｍ', 1],
  [['f & 1', 'm & 1'], 'M, 1.0', 1],
  [['0401', '401'], '401', 1],
  [['0401', '401'], '00401', -1],
  [['Ab', 'aB'], 'ab', -1],
  [['f', 'm'], 'x', -1],
])('among the groups %j, %j is number %i', (names, typed, group) => {
  expect(lookUpGroup(names, typed)).toBe(group);
});
