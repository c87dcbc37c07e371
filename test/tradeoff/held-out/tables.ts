import { seededRandom } from '../../../src/common/random';
import { range } from '../../models/support';

/** `job` settles most people; `pay` settles the rest, and `grade` says as much. */
export function applicants(rows = 1500) {
  const random = seededRandom(3);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const people = range(rows).map(() => {
    const [job, sex] = [pick(['none', 'pupil', 'nurse', 'smith']), pick(['f', 'm'])];
    const pay = random() < 0.05 ? '' : Math.floor(100 * random());
    const isFit = (job === 'nurse' || job === 'smith') && pay !== '' && pay >= 40;
    return [
      sex,
      job,
      pay,
      pay === '' ? 'low' : pay >= 40 ? 'high' : 'low',
      Math.floor(50 * random()),
      isFit === random() < 0.97 ? 'yes' : 'no',
    ];
  });
  return [['sex', 'job', 'pay', 'grade', 'noise', 'label'], ...people];
}

export function noise(seed, rows = 200, columns = 6) {
  const random = seededRandom(seed);
  const row = () => [...range(columns).map(() => 'abc'[Math.floor(3 * random())]), Number(random() < 0.5)];
  return [[...range(columns).map((at) => `q${at}`), 'label'], ...range(rows).map(row)];
}

/** Whether an answer meets one condition of a rule. */
export function holds(condition, value) {
  if (condition.among) return condition.among.includes(value);
  if (condition.except) return !condition.except.includes(value);
  const { from = -Infinity, below = Infinity, orBlank } = condition;
  return value === '' ? orBlank : from <= value && value < below;
}
