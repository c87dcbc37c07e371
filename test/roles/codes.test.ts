import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { learn, predict } from '../../src';
import { seededRandom } from '../../src/common/random';
import { nameSuggests } from '../../src/roles/names';
import { range } from '../models/support';
import { workspace } from '../support/cli';
import { csv, run } from '../support/jobs';

/** The label follows the size of the first column's number. */
function people(name) {
  const random = seededRandom(1);
  return range(1500).map((at) => {
    const place = Math.floor(24 * random());
    return { [name]: 10115 + 7 * place, sex: 'fm'[at % 2], label: Number(place >= 12 === random() < 0.85) };
  });
}
const tableOf = (name) => csv([[name, 'sex', 'label'], ...people(name).map(Object.values)]);

describe('a column of codes', () => {
  it('is known by its name, as an amount about a place or a job is not', () => {
    const codes =
      'zip,Postcode,ZIP5,postal_code,PLZ,district,occupation,diag_1,icd9,branchId,census tract,zip_prefix';
    const amounts =
      'years_in_occupation,age_at_diagnosis,number_diagnoses,education-num,median_income_zip,lines_of_code,year,district_income';
    expect(codes.split(',').filter((name) => !nameSuggests(name, 'nominal'))).toEqual([]);
    expect(amounts.split(',').filter((name) => nameSuggests(name, 'nominal'))).toEqual([]);
  });

  it('of telephone numbers is never asked for, as a telephone bill may be', async () => {
    const askedWith = async (least) => {
      const rows = people('place').map(({ place, label }, at) => [
        least + 1500 * (place - 10115) + at,
        label,
      ]);
      const table = csv([
        ['phone', 'town', 'label'],
        ...rows.map(([phone, label], at) => [phone, 'ab'[at % 2], label]),
      ]);
      return (await run('minimize', table, { maxLoss: 0.05 })).recommendation.features;
    };
    expect([await askedWith(2_025_550_000), await askedWith(10)]).toEqual([[], ['phone']]);
  });

  it.each([
    ['postcode', true],
    ['income', false],
  ])('is neither coarsened, binned nor split by "below": %s', async (name, isCode) => {
    const table = tableOf(name);
    const { recommendation } = await run('minimize', table, { maxLoss: 0.05 });
    expect(recommendation.columns[0].action).toBe(isCode ? 'keep' : 'coarsen');
    const { steps } = (await run('policies', table, { maxLoss: 0.05 })).policies.asNeeded;
    expect('orBlank' in steps[0].rules[0].when[0]).toBe(!isCode);
    expect((await run('exactWaysOut', table)).binned).toHaveLength(isCode ? 0 : 1);
  });

  it('goes into the bins that the user gives it', async () => {
    const { binned } = await run('exactWaysOut', tableOf('district'), { bins: { district: 2 } });
    expect(binned).toMatchObject([{ name: 'district' }]);
  });

  it.each(['ID', 'respondent'])('is in no exact way out if it numbers the people: %s', async (name) => {
    const rows = range(200).map((at) => [name === 'ID' ? (at * 37) % 991 : at, at % 3, Number(at % 7 < 3)]);
    expect((await run('exactWaysOut', csv([[name, 'team', 'label'], ...rows]))).features).toEqual(['team']);
  });

  it('is still read as numbers by a stored model that was trained on it so', async () => {
    const { path } = workspace();
    const read = (name) => readFileSync(path(name), 'utf8');
    await learn(people('income'), { group: 'sex', learner: 'linear', out: path('old.json') });
    writeFileSync(path('renamed.json'), read('old.json').replaceAll('"income"', '"postcode"'));
    const labelsOf = async (name, model) => {
      await predict(people(name), { model: path(model), seed: 1, out: path(`${name}.csv`) });
      return read(`${name}.csv`).split('\n').slice(1);
    };
    expect(await labelsOf('postcode', 'renamed.json')).toEqual(await labelsOf('income', 'old.json'));
  });
});
