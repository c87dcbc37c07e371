import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as library from '../../src/index';
import { workspace } from '../support/cli';
import { ROOT } from '../support/data';
import { run } from '../support/jobs';

const SAMPLES = join(ROOT, 'media/samples');
const DECISIONS = join(SAMPLES, 'loan-decisions.csv');

function samples() {
  const { cli, json, path } = workspace();
  cpSync(SAMPLES, path('.'), { recursive: true });
  return { cli: (line) => cli(...line.split(' ')), json: (line) => json(...line.split(' ')), path };
}

const AUDIT = 'audit loan-decisions.csv';
const SHARES = 'a=0.5,b=0.5';
const LEARN = 'learn loan-decisions.csv --out m.json';
const CHECK = 'check four-rows.csv --classifier four-rows.classifier.json';

describe('a flag that would be ignored', () => {
  it.each([
    [`${AUDIT} --by job --by region`, '--by takes one value, and is given twice'],
    [`${AUDIT} --criterion equalized-odds --criterion=demographic-parity`, '--criterion takes one value'],
    [`${AUDIT} --bins age=3 --bins age=5`, 'A name in it is given twice'],
    [`${AUDIT} --settings {} --no-settings`, '--settings cannot be used with --no-settings'],
    [`${AUDIT} --no-settings --settings {}`, '--no-settings cannot be used with --settings'],
    [`${AUDIT} --json --format sarif`, '--json cannot be used with --format sarif'],
    [`${AUDIT} --exclude job`, 'does not take --exclude. It reads no features'],
    ['plan loan-decisions.csv --features job', 'must never hide a protected one'],
    ['estimate loan-decisions.csv --exclude job', 'does not take --exclude'],
    ['estimate loan-decisions.csv --label repaid', 'does not take --label'],
    ['verify loans.csv --include-rows', '--include-rows does nothing with no report'],
    ['verify loans.csv --weight age', 'cannot honour survey weights'],
    ['minimize loans.csv --weight age', 'cannot honour survey weights'],
    ['minimize loans.csv --verbatim', '--verbatim needs --out'],
    [`${AUDIT} --group sex --shares ${SHARES}`, '--shares does nothing where the groups’ columns are named'],
    [`${AUDIT} --settings {"group":"sex"} --positive-shares ${SHARES}`, '--positive-shares does nothing'],
    [`${AUDIT} --model m.json --shares ${SHARES}`, 'cannot be used with'],
    [`${AUDIT} --shares ${SHARES} --epsilon 1`, '--epsilon does nothing where only the groups’ shares'],
    [`${AUDIT} --shares ${SHARES} --negative-shares ${SHARES}`, '--negative-shares needs --positive-shares'],
    [`${AUDIT} --true-group job`, '--true-group needs --group-probabilities'],
    [`${AUDIT} --label repaid --unlabelled`, 'cannot be used with'],
    [`${AUDIT} --threshold 0.5 --predicted yes`, 'cannot be used with'],
    [`${AUDIT} --epsilon inf --direct 0.7`, '--direct does nothing'],
    ['audit hiring.csv --by applied --period year --each-value', 'cannot be used with'],
    ['audit hiring.csv --standard eeoc --compare Male,Female', '--compare does nothing with --standard'],
    ['verify loans.csv --costs age=2 --privacy match', '--costs does nothing unless --privacy is cost'],
    [`${CHECK} --costs f1=2 --privacy count`, '--costs does nothing'],
    ['verify loans.csv --pruning paper --costs age=2', '--pruning does nothing unless --privacy is match'],
    ['verify loans.csv --sheet People', '--sheet does nothing'],
    ['plan loan-decisions.csv --base-rates 0.3', '--base-rates does nothing with a file'],
    [`plan loan-decisions.csv --shares ${SHARES}`, '--shares does nothing with a file'],
    ['plan --out form.html', '--out needs --collect'],
    [`plan --collect a:b,c --shares ${SHARES}`, '--shares does nothing with no file, beside --collect'],
    ['plan --group sex', '--group does nothing with no file'],
    ['plan --encoding utf16le', '--encoding does nothing with no file'],
    ['plan --epsilon 1 --at-epsilon 2', '--epsilon does nothing with no file, beside --at-epsilon'],
    [`${LEARN} --threshold 0.5`, '--threshold does nothing where a model is trained on features'],
    [`${LEARN} --method none --tolerance 0.1`, '--tolerance does nothing where --method is none'],
    [`${LEARN} --prediction prediction --features job`, '--features does nothing'],
    [`${LEARN} --prediction prediction --learner linear`, '--learner does nothing'],
    [`${LEARN} --method cut-offs --prediction age --solver column-generation`, '--solver does nothing'],
    [`${LEARN} --max-loss 0.02`, '--max-loss does nothing unless --criterion is impact-ratio'],
    [`${LEARN} --criterion impact-ratio --tolerance 0.1`, '--tolerance does nothing for the impact ratio'],
    [`${LEARN} --criterion impact-ratio --volume any`, 'is raised at a fixed volume'],
    [`${LEARN} --method fewer-columns --randomized`, '--randomized does nothing'],
    [`${LEARN} --prediction prediction --volume 0.5`, '--volume does nothing'],
    [`${LEARN} --method two-step --volume 0.5`, 'volume'],
    [`${LEARN} --volume 20`, 'between 0 and 1'],
    ['sweep loans.csv --confidence 0.9', 'unknown option'],
  ])('is refused in %s', (line, reason) => {
    const { cli, path } = samples();
    expect(cli(line)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(reason) });
    expect(existsSync(path('m.json'))).toBe(false);
  });

  it('is refused for a format that has no use for it', () => {
    const { cli, json, path } = samples();
    json('privatize loans.csv --column sex --epsilon 2 --categories female,male --out p.parquet');
    expect(cli('verify p.parquet --no-header').stderr).toContain('--no-header does nothing in Parquet');
    expect(cli('verify p.parquet --encoding utf16le').stderr).toContain('--encoding does nothing');
    writeFileSync(path('r.jsonl'), '{"a":1,"label":0}\n{"a":2,"label":1}\n');
    expect(cli('verify r.jsonl --skip-rows 1').stderr).toContain(
      '--skip-rows does nothing in Parquet or JSON',
    );
    expect(cli('verify r.jsonl --sheet People').stderr).toContain('--sheet does nothing');
  });

  it('is refused for a model that has no use for it', () => {
    const { cli, json } = samples();
    json(`${LEARN} --method none --include-rows`);
    expect(cli(`${AUDIT} --model m.json --true-group job`).stderr).toContain('--true-group does nothing');
  });

  it('may be a key of the settings, where it hides no protected column', () => {
    const { json, path } = samples();
    const plain = json('audit hiring.csv');
    expect(json('audit hiring.csv --settings {"exclude":["sex","race_ethnicity"]}')).toEqual(plain);
    writeFileSync(path('hiring.fairness.json'), '{ "version": 2, "features": ["score"], "tolerance": 0.2 }');
    expect(json('audit hiring.csv')).toEqual(json('audit hiring.csv --no-settings --tolerance 0.2'));
  });

  it('is taken by the library if it is a setting, and refused if it is not', async () => {
    expect(await library.audit(DECISIONS, { exclude: ['job'] })).toEqual(await library.audit(DECISIONS));
    expect(await library.plan(undefined, { group: 'sex' })).toEqual(await library.plan(undefined));
    await expect(library.plan(DECISIONS, { baseRates: [0.3] })).rejects.toMatchObject({ code: 'bad-flag' });
  });
});

describe('a flag is honoured', () => {
  it('twice, if it is a list', () => {
    const { json } = samples();
    expect(json('verify loans.csv --features job --features income').features).toEqual(['job', 'income']);
    expect(json('plan --rates 0.2 --rates 0.7')).toEqual(json('plan --rates 0.2,0.7'));
  });

  it('beside one that agrees with it', () => {
    const { json } = samples();
    expect(json('verify four-rows.csv --format json --costs f1=2 --privacy cost').privacy).toBe('cost');
  });

  it.each(['explain', 'verify', 'minimize'])(
    'by %s, which does not read a column that is left out',
    (name) => {
      const { json, path } = samples();
      const lines = readFileSync(DECISIONS, 'utf8').trimEnd().split('\n');
      const noted = lines.map(
        (line, at) => `${at === 0 ? 'note' : at === 900 ? 'caf\xe9' : 'none'},${line}\n`,
      );
      writeFileSync(path('noted.csv'), noted.join(''), 'latin1');
      expect(json(`${name} noted.csv --label repaid --exclude note`).rows).toBe(lines.length - 1);
    },
  );

  it('in the settings of a copy', () => {
    const { json } = samples();
    json('privatize loans.csv --column sex --epsilon 2 --categories female,male --label job --out p.csv');
    expect(json('verify p.csv').label).toBe('job');
  });
});

describe('the command in a report runs', () => {
  const commandIn = (path) => /^ *fair-audit (.*)/m.exec(readFileSync(path, 'utf8'))[1].replaceAll("'", '');

  async function fromPanel(path, about) {
    const [file, out] = [{ name: 'loan-decisions.csv' }, path('r.md')];
    await run('saveReport', { path: DECISIONS }, {}, { ...about, blocks: [], file, out });
    return commandIn(out);
  }

  it('where the library was given settings that no flag may give', async () => {
    const { json, path } = samples();
    const options = { exclude: ['job'], group: 'sex', shares: { a: 0.5, b: 0.5 }, report: path('r.md') };
    const result = await library.audit(DECISIONS, options);
    expect(json(commandIn(path('r.md')))).toEqual(result);
  });

  it('where a panel mended decisions, and names a solver all the same', async () => {
    const { json, path } = samples();
    const options = {
      method: 'two-step',
      solver: 'column-generation',
      prediction: 'prediction',
      out: 'm.json',
    };
    expect(json(await fromPanel(path, { name: 'learn', options, seed: 1 })).start).toBe('decisions');
  });

  it('where a panel planned from shares beside an open table', async () => {
    const { json, path } = samples();
    const options = { atEpsilon: 1, shares: { a: 0.2, b: 0.8 }, baseRates: [0.3], rates: [0.1, 0.6] };
    const shown = await run('planFromShares', { path: DECISIONS }, {}, options);
    expect(json(await fromPanel(path, { name: 'plan', options, readsNoTable: true }))).toEqual(shown);
  });
});
