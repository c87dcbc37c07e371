import { adult, seededRandom, writeTable } from './inputs.mjs';

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export function adultPeople() {
  const [header, ...records] = adult();
  return records.map((record) => Object.fromEntries(header.map((name, at) => [name, record[at]])));
}

/** Writes the reported sex, the features and the income, and returns the path. */
export function privatizedAdult(name, people, features, epsilon, seed) {
  const random = seededRandom(seed);
  const report = (sex) =>
    random() < 1 / (1 + Math.exp(-epsilon)) ? sex : { Male: 'Female', Female: 'Male' }[sex];
  return writeTable(name, [
    [epsilon === Infinity ? 'sex' : `sex (ldp eps=${epsilon} k=2)`, ...features, 'income'],
    ...people.map((person) => [report(person.sex), ...features.map((key) => person[key]), person.income]),
  ]);
}

/** Error, the equalized-odds gap and the impact ratio on the true sex, and the shares approved and left to chance, over the quarter that was held out. */
export function score(people, { chances }, quarter = 3) {
  const test = people
    .map(({ sex, income }, row) => ({ sex, label: Number(income === '>50K'), chance: chances[row] }))
    .filter((_, row) => row % 4 === quarter);
  const rate = (label, sex) =>
    mean(test.filter((one) => one.label === label && one.sex === sex).map(({ chance }) => chance));
  const approved = (sex) => mean(test.filter((one) => one.sex === sex).map(({ chance }) => chance));
  return {
    ratio: approved('Female') / approved('Male'),
    volume: mean(test.map(({ chance }) => chance)),
    byChance: mean(test.map(({ chance }) => Number(chance > 0 && chance < 1))),
    error: mean(test.map(({ label, chance }) => Math.abs(label - chance))),
    gap: Math.max(...[0, 1].map((label) => Math.abs(rate(label, 'Male') - rate(label, 'Female')))),
  };
}
