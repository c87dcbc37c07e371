// Writes the generated samples in media/samples. They are seeded, so a run changes nothing unless this file does.
import { writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { fromRoot } from './root.mjs';

const EPSILON = 1.5;

const generator = xoroshiro128plus(20);
const random = () => uniformFloat64(generator);
const pick = (options) => options[Math.floor(random() * options.length)];
const logistic = (x) => 1 / (1 + Math.exp(-x));

const write = (name, rows) =>
  writeFileSync(fromRoot('media', 'samples', name), stringify(rows, { header: true }));

const HISTORIES = {
  female: ['clean', 'thin', 'thin', 'late payments'],
  male: ['clean', 'clean', 'clean', 'thin', 'late payments'],
};

/**
 * Women here work part-time more often, which hardly bears on repaying. They also have thinner credit histories, which
 * does, so a model that never reads sex still has a gap to close.
 */
function applicant() {
  const sex = pick(['female', 'male']);
  const job =
    random() < (sex === 'female' ? 0.45 : 0.1)
      ? 'part-time'
      : pick(['full-time', 'full-time', 'self-employed']);
  const traits = {
    age: 21 + Math.floor(random() * 45),
    job,
    income: pick(job === 'part-time' ? ['low', 'low', 'middle'] : ['low', 'middle', 'middle', 'high']),
    housing: pick(['rents', 'rents', 'owns', 'with family']),
    history: pick(HISTORIES[sex]),
    region: pick(['north', 'south', 'east', 'west']),
  };
  const merit =
    { clean: 1.9, thin: 0, 'late payments': -1.9 }[traits.history] +
    { low: -1.1, middle: 0.2, high: 1.4 }[traits.income] +
    (traits.housing === 'owns' ? 0.8 : 0);
  return { sex, traits, merit, repaid: random() < logistic(merit) ? 'yes' : 'no' };
}

write(
  'loans.csv',
  Array.from({ length: 2000 }, applicant).map(({ sex, traits, repaid }) => ({ sex, ...traits, repaid })),
);

/** The lender's score marks part-time work down, and sex is known only through randomized response. */
function decision() {
  const { sex, traits, merit, repaid } = applicant();
  const score = merit - (traits.job === 'part-time' ? 1.6 : 0) + (random() - 0.5);
  const report = random() < logistic(EPSILON) ? sex : { female: 'male', male: 'female' }[sex];
  return {
    [`sex (ldp eps=${EPSILON} k=2)`]: report,
    ...traits,
    prediction: score > 0 ? 'yes' : 'no',
    repaid,
  };
}

write('loan-decisions.csv', Array.from({ length: 8000 }, decision));

/** Each applicant's group is drawn from their probabilities, so those are calibrated. One in ten also stated it. */
function estimatedDecision() {
  const odds = [6, 2.5, 1.5].map((usual) => usual * random() ** 5 + 1e-3);
  const total = odds.reduce((a, b) => a + b);
  const [second, third] = odds.slice(1).map((each) => Math.floor((100 * each) / total));
  const percents = { white: 100 - second - third, black: second, hispanic: third };
  let left = 100 * random();
  const race = Object.keys(percents).find((name) => (left -= percents[name]) < 0);
  const { traits, merit, repaid } = applicant();
  const score = merit - { white: 0, black: 1.3, hispanic: 0.4 }[race] + (random() - 0.5);
  return {
    ...Object.fromEntries(Object.entries(percents).map(([name, percent]) => [`p_${name}`, percent / 100])),
    stated_race: random() < 0.1 ? race : '',
    income: traits.income,
    history: traits.history,
    prediction: score > 0 ? 'yes' : 'no',
    repaid,
  };
}

write('loan-probabilities.csv', Array.from({ length: 6000 }, estimatedDecision));

const share = (options) => {
  let left = random();
  return options.find(([, chance]) => (left -= chance) < 0)?.[0] ?? options[0][0];
};

/** Women apply more often to the openings that select fewest, and the screening score marks one category down. */
function application(_, at) {
  const sex = pick(['Female', 'Male']);
  const race = share([
    ['White', 0.42],
    ['Hispanic or Latino', 0.2],
    ['Black or African American', 0.18],
    ['Asian', 0.13],
    ['Two or More Races', 0.05],
    ['American Indian or Alaska Native', 0.012],
    ['Native Hawaiian or Other Pacific Islander', 0.008],
  ]);
  const bars = { Warehouse: 47, Driver: 52, Sales: 58, Analyst: 64, Office: 68 };
  const chances = sex === 'Female' ? [0.1, 0.08, 0.22, 0.25, 0.35] : [0.3, 0.25, 0.2, 0.15, 0.1];
  const opening = share(Object.keys(bars).map((name, position) => [name, chances[position]]));
  const luck = random() + random() + random() - 1.5;
  const score = Math.round(55 + 30 * luck - (race === 'Black or African American' ? 6 : 0));
  const orDeclined = (value, chance) => (random() < chance ? 'Decline to self-identify' : value);
  return {
    applicant_id: 10001 + at,
    applied: new Date(Date.UTC(2025, 0, 1 + Math.floor((365 * at) / 6000))).toISOString().slice(0, 10),
    opening,
    sex: orDeclined(sex, 0.03),
    race_ethnicity: orDeclined(race, 0.06),
    score,
    selected: score >= bars[opening] ? 'yes' : 'no',
  };
}

write('hiring.csv', Array.from({ length: 6000 }, application));

/** The lender's earlier book, whose records marked women and part-time work down. A model that learns from it does too. */
function pastLoan() {
  const { sex, traits, merit } = applicant();
  const recorded = merit + (sex === 'female' ? -0.5 : 0.3) - (traits.job === 'part-time' ? 0.6 : 0);
  return { sex, ...traits, repaid: random() < logistic(recorded) ? 'yes' : 'no' };
}

// scripts/sample-model.py trains the sample's model on these.
if (process.argv.includes('--past-loans'))
  process.stdout.write(stringify(Array.from({ length: 20_000 }, pastLoan), { header: true }));
