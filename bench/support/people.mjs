import { adult, seededRandom } from './inputs.mjs';

/** The columns that are drawn together, by their positions in Adult: work, schooling, household, capital and origin. */
const BLOCKS = [
  [1, 6, 12],
  [3, 4],
  [0, 5, 7, 9],
  [10, 11],
  [8, 13],
];
const [AGE, WEIGHT, YEARS, INCOME] = [0, 2, 4, 14];

/**
 * The header, and so many different people with Adult's columns. Repeating its rows would let trees learn the held-out
 * ones by heart. So each block of columns comes from another person, and the income is drawn from what each block
 * says of it in Adult, with two interactions.
 */
export function drawnPeople(count) {
  const [header, ...people] = adult();
  const random = seededRandom(1);
  const someone = () => Math.floor(random() * people.length);
  const evidence = BLOCKS.map((block) => evidenceOf(people, block));
  const rows = Array.from({ length: count }, () => {
    const row = new Array(header.length);
    const [work, school, home, capital, origin] = BLOCKS.map((block, at) => {
      const donor = someone();
      for (const column of block) row[column] = people[donor][column];
      return evidence[at][donor];
    });
    row[WEIGHT] = people[someone()][WEIGHT];
    const interactions = 0.2 * work * home + (row[YEARS] - 10) * (row[AGE] - 40) * 0.004;
    const odds = Math.exp(work + school + home + capital + origin + interactions - 1);
    row[INCOME] = random() < odds / (1 + odds) ? '>50K' : '<=50K';
    return row;
  });
  return [header, ...rows];
}

/** For each person, how far the log-odds of a high income among those who share these columns are from everyone's. */
function evidenceOf(people, columns) {
  const keys = people.map((person) => columns.map((column) => person[column]).join());
  // Each kind starts with ten people at Adult's odds of one to three.
  const counts = new Map(keys.map((key) => [key, [7.5, 2.5]]));
  keys.forEach((key, at) => counts.get(key)[Number(people[at][INCOME] === '>50K')]++);
  return keys.map((key) => Math.log((3 * counts.get(key)[1]) / counts.get(key)[0]));
}
