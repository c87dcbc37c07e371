import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { learnDocument } from '../../src/analyses/learn/describe';
import { holdOut } from '../../src/cohort/people/parts';
import { respond } from '../../src/collect/draw';
import { worded } from '../../src/common/map-messages';
import { seededRandom } from '../../src/common/random';
import { audit, learn } from '../../src/index';
import { bannerText } from '../../src/render/blocks';
import { plainText } from '../../src/render/rich-text';
import { seededEntropy } from '../../src/stats/channels/entropy';
import { scoreByTheManual } from '../models/manual';
import { applicants } from '../models/population';
import { mean, range } from '../models/support';
import { workspace } from '../support/cli';
import { recordsCsv, run } from '../support/jobs';

const PEOPLE = applicants();
const ROLES = { group: 'group', label: 'outcome', positive: 'b' };
const ANEW = { ...ROLES, exclude: ['risk'] };
const MEND = { ...ROLES, prediction: 'risk', threshold: 0.4, criterion: 'demographic-parity' };

async function learnt(options, people = PEOPLE, files = {}) {
  const { path } = workspace({ 't.csv': recordsCsv(people), ...files });
  const result = await learn(path('t.csv'), { ...options, out: path('m.json') });
  const model = JSON.parse(readFileSync(path('m.json'), 'utf8'));
  return { ...result, path, model, said: answerOf(result) };
}

/** The command would train a score's other methods too. */
async function cutByGroup(options, people = PEOPLE) {
  const runs = [{ method: 'cut-offs', tolerance: options.tolerance ?? null }];
  const result = await run('candidates', recordsCsv(people), {}, { ...options, start: 'score', runs });
  return { ...result, ...result.candidates[result.chosen], said: answerOf(result) };
}

function answerOf(result) {
  const [answer] = worded(learnDocument(result));
  return `${answer.title}. ${plainText(bannerText(answer))}`;
}

const heldOutRows = () => holdOut({ rows: Uint32Array.from(PEOPLE.keys()) }, 0.25, 1)[1].rows;

describe('the volume', () => {
  it('is today’s for a score with a cut-off, and floats where it may be any', async () => {
    const low = { ...MEND, threshold: 0.1, favourable: 'a' };
    const today = mean(PEOPLE.map(({ risk }) => +(risk < 0.1)));
    const held = await cutByGroup(low);
    expect(held.heldVolume.basis).toBe('today');
    expect(
      mean(PEOPLE.map((one) => 1 - scoreByTheManual(held.model, { ...one, report: one.group }))),
    ).toBeCloseTo(today, 1.7);
    expect(held.said).toContain('It holds today’s volume of');
    const free = await cutByGroup({ ...low, volume: 'any' });
    expect(free.volume).toBeGreaterThan(today + 0.1);
    expect(free.said).toContain('The volume moves');
  });

  it('comes as near as ties allow, and says so', async () => {
    const tied = PEOPLE.map((one) => ({ ...one, risk: Math.round(4 * one.risk) }));
    const options = {
      ...MEND,
      threshold: 2,
      method: 'one-cut-off',
      favourable: 'a',
      volume: 0.3,
      holdout: 0,
    };
    const { volume, said } = await learnt(options, tied);
    const shares = range(5).map((cut) => mean(tied.map(({ risk }) => +(risk < cut))));
    expect(volume).toBeCloseTo(shares.toSorted((a, b) => Math.abs(a - 0.3) - Math.abs(b - 0.3))[0], 9);
    expect(said).toContain('People with the same score are never split');
  });

  it.each([{ volume: 0.3 }, { criterion: 'impact-ratio' }])(
    'asks which outcome people want for %o',
    async (options) => {
      await expect(learnt({ ...ANEW, ...options })).rejects.toMatchObject({
        code: 'open-question',
        message: expect.stringContaining('good for a person'),
      });
    },
  );

  it('takes what was said of the score’s decisions into the model, in the label’s words', async () => {
    const settings = { version: 2, columns: { risk: { favourable: 0 } } };
    const { model, path } = await learnt({ ...MEND, method: 'cut-offs', volume: 0.3 }, PEOPLE, {
      't.fairness.json': JSON.stringify(settings),
    });
    expect(model.question.favourable).toBe('a');
    const audited = await audit(path('t.csv'), { model: path('m.json'), settings: false });
    expect(audited).toMatchObject({ isFavourableKnown: true, favourable: 0 });
  });
});

describe('the impact ratio', () => {
  it('is measured on the held-out people, and the answer sets the proxies’ model beside the best without', async () => {
    const options = { ...ANEW, favourable: 'a', criterion: 'impact-ratio', volume: 0.4, maxLoss: 0.03 };
    const { model, impactRatio, volume, byChance, said } = await learnt(options);
    const held = Array.from(heldOutRows(), (row) => PEOPLE[row]);
    const rateOf = (some) => mean(some.map((one) => 1 - scoreByTheManual(model, one)));
    const rates = ['g0', 'g1'].map((name) => rateOf(held.filter(({ group }) => group === name)));
    expect(impactRatio.estimate).toBeCloseTo(Math.min(...rates) / Math.max(...rates), 9);
    expect([volume, byChance]).toEqual([expect.closeTo(rateOf(held), 9), 0]);
    expect(said).toMatch(
      /impact ratio rises.*leans on proxies.*leaves out "(club|school)" and "(club|school)"/,
    );
  });

  it('names an alternative within the allowed loss before one beyond it', async () => {
    const result = await learnt({ ...ANEW, criterion: 'demographic-parity' });
    const [baseline, chosen] = result.candidates;
    const rival = (column, isOverLoss) => ({
      ...baseline,
      method: 'fewer-columns',
      without: [column],
      isOverLoss,
    });
    const candidates = [baseline, chosen, rival('club', false), rival('merit', true)];
    expect(answerOf({ ...result, candidates })).toContain('leaves out "club"');
    expect(answerOf({ ...result, candidates: candidates.toSpliced(2, 1) })).toMatch(
      /leaves out "merit".*may cost more accuracy than is allowed.*baseline is newly trained/,
    );
  });

  it('names another method in the headline, where the one that was asked for finds nothing', async () => {
    const result = await cutByGroup(MEND);
    const [baseline, better] = result.candidates;
    const candidates = [baseline, { ...baseline, method: 'cut-offs' }, { ...better, method: 'group-blind' }];
    expect(answerOf({ ...result, candidates, chosen: 0, isFruitless: true })).toMatch(
      /nothing better was found, but with the group-blind correction the gap is/,
    );
    const moved = [baseline, { ...better, method: 'two-step', holdsVolume: false, volume: 1 }];
    expect(answerOf({ ...result, candidates: moved })).toMatch(/volume moves.*To hold it, mend a score/);
  });
});

describe('today’s decisions', () => {
  it('are measured on the held-out people, beside a baseline that is newly trained', async () => {
    const people = PEOPLE.map((one) => ({ ...one, approved: +(one.risk < 0.4) }));
    const columns = { approved: { favourable: 1 }, outcome: { favourable: 'a' } };
    const { today, said } = await learnt({ ...ANEW, method: 'none', learner: 'linear' }, people, {
      't.fairness.json': JSON.stringify({ version: 2, prediction: 'approved', columns }),
    });
    const held = Array.from(heldOutRows(), (row) => people[row]);
    expect(today.volume).toBeCloseTo(mean(held.map(({ approved }) => approved)), 9);
    expect(today.error).toBeCloseTo(mean(held.map((one) => +(one.approved !== +(one.outcome === 'a')))), 9);
    expect(said).toContain('Today’s decisions, in "approved", have a gap of');
  });

  it('are not offered as a score to mend', async () => {
    const table = recordsCsv(PEOPLE.map((one) => ({ ...one, approved: +(one.risk < 0.4) })));
    const { scoreColumns } = await run('auditRoles', table, {}, { isMending: true });
    expect(scoreColumns).toContain('risk');
    expect(scoreColumns).not.toContain('approved');
  });
});

describe('fewer columns', () => {
  const SEARCH = {
    ...ANEW,
    method: 'fewer-columns',
    criterion: 'demographic-parity',
    maxLoss: 0.08,
    learner: 'linear',
  };
  const columnsOf = ({ base }) => base.encoding.map(({ column }) => column);

  it('leaves out both twins, since neither helps alone', async () => {
    const { model, search } = await learnt({ ...SEARCH, learner: 'trees' });
    expect(columnsOf(model)).toEqual(['merit', 'hat']);
    expect(search.tried).toHaveLength(1 + 4 + 6);
    const gapWithout = (...names) =>
      search.tried.find(({ without }) => String(without.toSorted()) === String(names)).heldOut.gap.estimate;
    expect(Math.min(gapWithout('club'), gapWithout('school'))).toBeGreaterThan(
      gapWithout('club', 'school') + 0.1,
    );
  });

  it.each([1, 2, 3])(
    'leaves out no column of noise beside a proxy that does it alone (seed %i)',
    async (seed) => {
      const random = seededRandom(seed);
      const noise = () => Object.fromEntries(['a', 'b', 'c'].map((name) => [name, Math.floor(9 * random())]));
      const noisy = PEOPLE.map((one) => ({ ...one, ...noise() }));
      const { model } = await learnt({ ...SEARCH, exclude: ['risk', 'school'] }, noisy);
      expect(columnsOf(model)).toEqual(['merit', 'hat', 'a', 'b', 'c']);
    },
  );

  it('finds them from privatized groups, even in the brief search of a default run', async () => {
    const entropy = seededEntropy(1);
    const reported = PEOPLE.map((one) => ({
      ...one,
      group: `g${respond(+one.group[1], { categories: 2, epsilon: 1.5 }, entropy)}`,
    }));
    const { candidates, search } = await learnt(
      { ...SEARCH, method: 'one-step', maxLoss: undefined, epsilon: 1.5 },
      reported,
    );
    expect(candidates.at(-1).without.toSorted()).toEqual(['club', 'school']);
    expect(search.tried).toHaveLength(4);
  });

  it('chooses the same, by the same figures, whatever the held-out rows hold', async () => {
    const held = new Set(heldOutRows());
    // Here the twins tell nothing, and the label follows another column.
    const other = PEOPLE.map((one, row) =>
      held.has(row) ? { ...one, group: `g${one.hat % 2}`, outcome: one.hat ? 'a' : 'b' } : one,
    );
    const [first, second] = [await learnt(SEARCH), await learnt(SEARCH, other)];
    const choice = ({ search, model }) => [
      search.tried.map(({ without, inSearch }) => [without, inSearch]),
      model.base,
    ];
    expect(choice(second)).toEqual(choice(first));
    expect(second.error).toBeGreaterThan(first.error + 0.2);
  });

  it('keeps the baseline, and says so, where that costs more than is allowed', async () => {
    const { method, said } = await learnt({ ...SEARCH, maxLoss: 0 });
    expect(method).toBe('none');
    expect(said).toMatch(/nothing better was found.*allow a larger loss/);
  });

  it('takes no set whose loss is within the limit by less than its noise', async () => {
    const { search, candidates } = await learnt(SEARCH);
    const { without } = candidates[1];
    const { inSearch, lossMargin } = search.tried.find((own) => String(own.without) === String(without));
    const loss = inSearch.error - search.tried[0].inSearch.error;
    expect(lossMargin).toBeGreaterThan(0.002);
    const tight = await learnt({ ...SEARCH, maxLoss: Math.max(0, loss) + 0.001 });
    expect(tight.candidates[tight.chosen].without).not.toEqual(without);
  });

  it('sets new models, which do without a score, against its cut-off', async () => {
    const { model, candidates } = await learnt({ ...SEARCH, ...MEND, exclude: undefined });
    expect(candidates[0].model.base).toMatchObject({ kind: 'score', threshold: 0.4 });
    expect(columnsOf(model)).toEqual(['merit', 'hat']);
  });
});

describe('the groups that are compared', () => {
  const three = PEOPLE.map((one, row) => (row < 12 ? { ...one, group: 'g2' } : one));
  const comparedIn = ({ groups }) => groups.filter(({ compared }) => compared).map(({ name }) => name);

  it('are those that are large enough, unless the user names them', async () => {
    const usual = await cutByGroup(MEND, three);
    expect(comparedIn(usual)).toEqual(['g0', 'g1']);
    expect(usual.said).toMatch(/the gap falls.*"g2" is not compared/);
    const named = await cutByGroup({ ...MEND, compare: ['g0', 'g2'] }, three);
    expect(comparedIn(named)).toEqual(['g0', 'g2']);
    expect(named.gap.high - named.gap.low).toBeGreaterThan(2 * (usual.gap.high - usual.gap.low));
  });
});

describe('chance', () => {
  it('decides nobody unless it is allowed, and the answer says where that misses a tolerance', async () => {
    const tied = PEOPLE.map((one) => ({ ...one, risk: Math.round(4 * one.risk) }));
    const options = { ...MEND, threshold: 2, criterion: 'equalized-odds', volume: 'any', tolerance: 0.001 };
    const [sure, mixed] = [
      await cutByGroup(options, tied),
      await cutByGroup({ ...options, randomized: true }, tied),
    ];
    expect(sure.byChance).toBe(0);
    expect(sure.said).toContain('misses its tolerance, which deciding some people by chance would meet');
    expect(mixed.byChance).toBeGreaterThan(0);
    expect(mixed.said).toMatch(/It decides [\d.]+% of people by chance/);
  });
});
