import { beforeEach, expect, it, vi } from 'vitest';
import { readGroups } from '../../src/cohort/groups/groups';
import { readLabel } from '../../src/cohort/outcomes/label';
import { unwatched } from '../../src/common/progress';
import * as library from '../../src/index';
import { resolveRoles } from '../../src/roles/resolve';
import { runJob } from '../../src/runtime/editor-jobs';
import { workspace } from '../support/cli';
import { frameOf, recordsCsv } from '../support/jobs';

vi.mock('../../src/roles/resolve', { spy: true });
vi.mock('../../src/cohort/groups/groups', { spy: true });
vi.mock('../../src/cohort/outcomes/label', { spy: true });
beforeEach(() => vi.clearAllMocks());

const ROWS = Array.from({ length: 600 }, (_, at) => ({
  sex: 'fm'[at % 2],
  job: 'abc'[at % 3],
  salary: 1000 + (at % 47),
  risk: (at % 13) / 13,
  old: Number(at % 5 > 1),
  prediction: Number(at % 13 > 5),
  repaid: Number(at % 13 > 4 !== at % 7 < 2),
}));
const TABLE = recordsCsv(ROWS);
const VIEWS = { score: 'risk', amount: 'salary', against: 'old', by: 'job' };
const counts = () => [resolveRoles, readGroups, readLabel].map((spy) => spy.mock.calls.length);

it.each([
  ['audit', { ...VIEWS, group: 'sex' }, [1, 1, 1]],
  ['explain', {}, [1, 1, 1]],
  ['plan', {}, [1, 1, 1]],
  ['estimate', { column: 'sex' }, [1, 1, 0]],
  ['verify', {}, [1, 0, 0]],
  ['phi', { set: ['job'] }, [1, 0, 0]],
  ['waysOut', { work: 0.05 }, [1, 1, 0]],
  ['minimize', { out: 'small.csv', work: 0.05 }, [1, 1, 0]],
  ['learn', { out: 'model.json', method: 'cut-offs', prediction: 'risk' }, [1, 1, 1]],
  ['sweep', { epsilons: [4], seeds: 1, learner: 'linear' }, [1, 1, 1]],
])('%s resolves its roles once, and reads its groups and its label once', async (name, options, expected) => {
  await library[name](ROWS, { ...options, ...(options.out && { out: workspace().path(options.out) }) });
  expect(counts()).toEqual(expected);
});

it('an audit with a score, an amount, a second model and strata passes over the table once', async () => {
  const frame = frameOf(TABLE);
  const load = vi.spyOn(frame, 'load');
  const result = await runJob('audit', { saved: VIEWS, open: async () => ({ frame }) }, {}, unwatched);
  expect(Object.keys(result)).toEqual(expect.arrayContaining(['scores', 'amounts', 'change', 'strata']));
  expect(load).toHaveBeenCalledOnce();
});

it('an open table keeps its cohort until something is said of its columns', async () => {
  const table = { frame: frameOf(TABLE) };
  const audit = (saved) => runJob('audit', { saved, open: async () => table }, {}, unwatched);
  const [first, second] = [await audit({}), await audit({ tolerance: 0.06 })];
  expect([first.tolerance, second.tolerance, counts()]).toEqual([0.05, 0.06, [1, 1, 1]]);
  expect((await audit({ columns: { sex: { reference: 'm' } } })).ratio.reference).toBe('m');
  expect(counts()).toEqual([2, 2, 2]);
});
