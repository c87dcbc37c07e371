import { describe, expect, it, vi } from 'vitest';
import { textOf } from '../../src/common/message';
import { modelRoles } from '../../src/models/apply';
import { shrinkChange } from '../../webview/trainer/shrink';
import { recordsCsv, run } from '../support/jobs';
import { drawn } from './support';

// It draws controls, which need a page.
vi.mock('../../webview/trainer/set-up', () => ({ startChange: () => ({}) }));

const rows = drawn(
  {
    sex: ['female', 'male'],
    income: (_, __, random) => Math.round(20 + 60 * random()),
    default: ({ income }, _, random) => Number(random() < (80 - income) / 90),
    credit_score: ({ income }, _, random) => Math.round(560 + 1.5 * income + 100 * random()),
    approved: ({ credit_score }) => Number(credit_score >= 660),
  },
  800,
);
const trained = (settings, start = 'features', method = 'one-step') =>
  run('candidates', recordsCsv(rows), settings, {
    start,
    runs: [{ method, tolerance: 0.05 }],
  });
const inputsOf = ({ candidates }) => candidates.flatMap(({ model }) => modelRoles(model).inputs);
const noticesOf = ({ notices }) => notices.map(({ message }) => textOf(message)).join('\n');
const DECISION = { label: 'approved', exclude: ['credit_score'] };
const CUT = { label: 'default', prediction: 'credit_score', threshold: 660 };

describe('training on a table with a decision and its outcome', () => {
  it('asks which is the label', async () => {
    await expect(trained({})).rejects.toThrow(/Which column is the outcome/);
  });

  it('takes the label over from an audit', () => {
    const roles = { label: { name: 'default' }, prediction: { isScore: true } };
    const audit = { criterion: 'equalized-odds', groupColumns: [] };
    expect(shrinkChange(audit, roles, {}).label).toBe('default');
  });

  it('learns the decision without the outcome, unless that is kept', async () => {
    const result = await trained(DECISION);
    expect(noticesOf(result)).toMatch(/Left out .*"default"/);
    expect(inputsOf(result)).not.toContain('default');
    expect(noticesOf(await trained({ ...DECISION, keep: ['default'] }))).not.toMatch(/Left out .*"default"/);
  });

  it('mends a score without the decision', async () => {
    const result = await trained({ ...CUT, below: true }, 'score', 'group-blind');
    expect(noticesOf(result)).toMatch(/Left out "approved"/);
    expect(inputsOf(result)).not.toContain('approved');
  });

  it.each([
    ['score', 'cut-offs'],
    ['decisions', 'two-step'],
  ])('reads a cut-off by the side that predicts the label, from the %s', async (start, method) => {
    const [plain, told] = [
      await trained(CUT, start, method),
      await trained({ ...CUT, below: true }, start, method),
    ];
    const figures = ({ candidates }) => candidates.map(({ error, gap, volume }) => [error, gap, volume]);
    expect(figures(plain)).toEqual(figures(told));
    expect(noticesOf(plain)).toContain('is under 660, so those scores are taken to predict it');
  });

  it('asks where low scores were said to predict the label, and do not', async () => {
    await expect(trained({ ...CUT, positive: '0', below: true }, 'score', 'cut-offs')).rejects.toThrow(
      /660 or more/,
    );
  });
});
