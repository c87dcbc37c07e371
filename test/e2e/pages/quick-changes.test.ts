import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/common/random';
import { atRest, sharedPages } from '../support/pages';
import { choose, openColumn, openColumns, textOf } from '../support/panels';

const pages = sharedPages();
const INPUTS = Array.from({ length: 12 }, (_, at) => `input_${'abcdefghijkl'[at]}`);

function applicants() {
  const random = seededRandom(1);
  const any = (...values) => values[Math.floor(random() * values.length)];
  const row = () => [
    any('female', 'male'),
    any('Asian', 'Black', 'Hispanic', 'White'),
    ...INPUTS.map(() => any('low', 'middle', 'high')),
    any('yes', 'no'),
    any('yes', 'no'),
  ];
  return [['sex', 'race', ...INPUTS, 'repaid', 'approved'], ...Array.from({ length: 600 }, row)].join('\n');
}
const table = applicants();
const ROLES = { label: 'repaid', prediction: 'approved', protected: ['sex', 'race'] };

/** Each control has the `values` that it can take, and a way to `set` one and to `read` it. */
const tick = (panel, name) => {
  const box = panel.getByRole('checkbox', { name, exact: true });
  const read = () => box.evaluate(({ checked }) => checked);
  return { name, values: [true, false], read, set: () => box.click() };
};

const word = (panel, name, values) => {
  const select = panel.getByRole('combobox', { name });
  const read = () => select.evaluate((each) => each.displayValue ?? each.selectedOptions[0].text);
  return { name, values, read, set: (label) => choose(panel, name, label) };
};

const where = (chosen, value) => Object.keys(chosen).filter((name) => chosen[name] === value);

/** `controls` brings them into view. `saved` checks the settings file against the values that were last chosen. */
const SCENES = {
  'the columns to predict from': {
    view: 'verifier',
    async controls(panel) {
      await panel.getByRole('button', { name: /^Features/ }).click();
      return INPUTS.map((name) => tick(panel, name));
    },
    saved: (settings, chosen) => expect(settings.exclude?.toSorted() ?? []).toEqual(where(chosen, false)),
  },
  'the roles in the Columns view': {
    view: 'auditor',
    async controls(panel) {
      await openColumns(panel);
      return INPUTS.slice(0, 4).map((name) =>
        word(panel, `${name} is`, ['a feature', 'left out', 'protected']),
      );
    },
    saved(settings, chosen) {
      const columns = (role) => where(chosen, role).map((name) => name.replace(/ is$/, ''));
      expect(settings.exclude?.toSorted() ?? []).toEqual(columns('left out'));
      expect(settings.protected.toSorted()).toEqual([...columns('protected'), 'race', 'sex']);
    },
  },
  'what is said of a column’s values': {
    view: 'auditor',
    async controls(panel) {
      const row = await openColumn(panel, 'race');
      const list = (name) => row.getByRole('group', { name });
      return [
        tick(list('Groups to compare'), 'Asian'),
        tick(list('Groups to compare'), 'Hispanic'),
        word(panel, 'Reference group', ['the largest', 'Black', 'White']),
        word(panel, 'Good for a person in repaid', ['yes', 'no']),
      ];
    },
    saved({ columns: { race = {}, repaid = {} } }, chosen) {
      const all = ['Asian', 'Black', 'Hispanic', 'White'];
      expect(race.compare?.toSorted() ?? all).toEqual(all.filter((group) => chosen[group] !== false));
      expect(race.reference ?? 'the largest').toBe(chosen['Reference group']);
      expect(repaid.favourable ?? 'yes').toBe(chosen['Good for a person in repaid']);
    },
  },
};

const readAll = async (controls) =>
  Object.fromEntries(await Promise.all(controls.map(async ({ name, read }) => [name, await read()])));

describe.each(Object.entries(SCENES))('quick changes to %s, against a slow host', (_, scene) => {
  it.each([1, 2])(
    'leave the controls, the settings file and the result in agreement (seed %i)',
    async (seed) => {
      const [random, latency] = [seededRandom(seed), seededRandom(seed + 100)];
      const any = (values) => values[Math.floor(random() * values.length)];
      const delay = (step) => latency() * { message: 150, read: 40, write: 150, job: 300 }[step];
      const slow = await pages.open(scene.view, { table, settings: ROLES, delay });
      const controls = await scene.controls(slow.panel);
      await atRest(slow.panel);
      const chosen = await readAll(controls);

      for (let step = 0; step < 20; step++) {
        const { name, values, set } = any(controls);
        chosen[name] = any(values.filter((value) => value !== chosen[name]));
        await set(chosen[name]);
        // Mostly faster than the host, and now and then slow enough for a result to be on its way.
        await sleep(random() ** 3 * 900);
        expect(await readAll(controls), `after step ${step}, on ${name}`).toEqual(chosen);
      }
      await atRest(slow.panel);
      expect(await readAll(controls)).toEqual(chosen);
      scene.saved(slow.settings(), chosen);
      expect(slow.errors).toEqual([]);

      const fresh = await pages.open(scene.view, { table, settings: slow.settings() });
      const same = await scene.controls(fresh.panel);
      await atRest(fresh.panel);
      expect(await readAll(same)).toEqual(chosen);
      await expect.poll(textOf(slow.panel)).toBe(await textOf(fresh.panel)());
    },
  );
});
