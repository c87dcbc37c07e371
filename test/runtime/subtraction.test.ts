import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/common/random';
import { fewestBehind, fewestBehindAdjusted } from '../../src/common/subtraction';
import { audit, estimate, minimize, waysOut } from '../../src/index';
import { workspace } from '../support/cli';
import { csv } from '../support/jobs';

const SOMEONE = {
  sex: 'F',
  race: 'White',
  job: 'nurse',
  hired: 1,
  other: 0,
  label: 1,
  salary: 50_000,
  score: 50,
};
type Person = typeof SOMEONE;

/** Drivers are the smallest job, and Asians the smallest race. */
function staff(...more: Partial<Person>[]): Person[] {
  const random = seededRandom(5);
  const bit = (chance: number): number => Number(random() < chance);
  const many = Array.from({ length: 360 }, (_, at) => ({
    sex: bit(0.5) ? 'F' : 'M',
    race: at % 7 < 1 ? 'Asian' : at % 7 < 4 ? 'Black' : 'White',
    job: at < 60 ? 'driver' : at < 200 ? 'clerk' : 'nurse',
    hired: bit(at % 7 < 4 ? 0.3 : 0.7),
    other: bit(0.5),
    label: bit(at < 200 ? 0.2 : 0.8),
    salary: 30_000 + Math.floor(40_000 * random()),
    score: Math.floor(100 * random()),
  }));
  return [...many, ...more.map((own) => ({ ...SOMEONE, ...own }))];
}

/** The report, and then the tables of `out`. */
async function sharedOf(command, people: Person[], options: Record<string, unknown>): Promise<string> {
  const { path } = workspace({ 't.csv': csv([Object.keys(SOMEONE), ...people.map(Object.values)]) });
  const names = ['r.md', ...(options.standard ? ['o.csv'] : [])];
  const [report, out] = names.map((name) => path(name));
  await command(path('t.csv'), { ...options, report, ...(out && { out }) });
  return names.map((name) => readFileSync(path(name), 'utf8').replace(/\b[\da-f]{64}\b/, '')).join('');
}

type Which = (person: Person) => boolean;

/** The same table, where the first of some people and the first of some others have changed places in a column. */
function swapped(people: Person[], column: keyof Person, one: Which, other: Which): Person[] {
  const first = people.find(one)!;
  const second = people.find((person) => other(person) && person[column] !== first[column])!;
  return people.map((person) =>
    person === first || person === second
      ? { ...person, [column]: (person === first ? second : first)[column] }
      : person,
  );
}

/** Two tables that give one report: nothing in it can then tell which of them is true. */
async function sameFor(tables: Person[][], options: Record<string, unknown>, command = audit as unknown) {
  const both = (more = {}) =>
    Promise.all(tables.map((each) => sharedOf(command, each, { ...options, ...more })));
  const [[first, second], whole] = [await both(), await both({ includeRows: true })];
  expect(first).toBe(second);
  expect(whole[0]).not.toBe(whole[1]);
  return first;
}

const DECIDED = { prediction: 'hired', favourable: '1', criterion: 'demographic-parity' };

describe('a hidden stratum', () => {
  const BY_JOB = { ...DECIDED, group: 'sex', by: 'job', amount: 'salary' };
  const mayors = (...sexes: string[]) => sexes.map((sex) => ({ job: 'mayor', sex }));

  it.each([
    ['one woman', mayors('F')],
    ['a woman and a man', mayors('F', 'M')],
    ['a woman among six men', mayors('F', ...'MMMMMM')],
  ])('of %s does not follow from the others', async (_, few) => {
    const people = staff(...few);
    for (const column of ['salary', 'hired'] as const) {
      const other = swapped(
        people,
        column,
        ({ job }) => job === 'mayor',
        ({ job, sex, label }) => job === 'driver' && sex === 'F' && label === 1,
      );
      const report = await sameFor([people, other], BY_JOB);
      expect(report.match(/^\| (clerk|nurse) \| \d+ \|/gm)).toHaveLength(4);
    }
  });

  it('does not follow from the adjusted figure, where the hidden are five of each group together', async () => {
    const pilots = [...'FFFFMMMMMM'].map((sex, at) => ({ job: 'pilot', sex, hired: 0, salary: 90_000 + at }));
    const people = staff(...mayors('F'), ...pilots);
    for (const column of ['salary', 'hired'] as const) {
      const other = swapped(
        people,
        column,
        ({ job }) => job === 'mayor',
        ({ job }) => job === 'pilot',
      );
      expect(await sameFor([people, other], BY_JOB)).toContain('| driver |');
    }
  });

  it('of a third group does not follow from that group’s own gaps', async () => {
    const clerks = Array.from({ length: 40 }, (_, at) => ({
      race: 'Sami',
      job: 'clerk',
      hired: Number(at < 4),
    }));
    const others = Array.from({ length: 150 }, (_, at) => ({
      race: 'Black',
      job: ['driver', 'nurse'][at % 2],
      hired: 0,
    }));
    const people = staff({ race: 'Sami', job: 'nurse' }, ...clerks, ...others);
    const other = swapped(
      people,
      'hired',
      ({ race }) => race === 'Sami',
      ({ race }) => race === 'Sami',
    );
    const report = await sameFor([people, other], { ...DECIDED, group: 'race', by: 'job' });
    expect(report).toMatch(/"White" minus "Black"[^]*\| Sami \| Selection rate \| [\d.]+ \| left out/);
  });

  it('costs nothing else where many small strata hide each other', async () => {
    const small = ['FM', 'FFM', 'FMM', 'FFFM', 'FMMM', 'FFMMM'].flatMap((job) =>
      [...job].map((sex) => ({ job, sex })),
    );
    const report = await sharedOf(audit, staff(...small), BY_JOB);
    expect(report).toMatch(
      /among people with the same job[^]*\| driver [^]*Among people with the same job[^]*\| driver /,
    );
  });
});

describe('a hidden group', () => {
  const people = staff({ race: 'Sami' });
  const isSami: Which = ({ race }) => race === 'Sami';

  it('does not follow from the table of another column', async () => {
    const other = swapped(people, 'hired', isSami, ({ race, sex }) => race === 'Asian' && sex === 'F');
    for (const excludeSmall of [false, true]) {
      const options = { prediction: 'hired', favourable: '1', standard: 'eeoc', excludeSmall };
      const shared = await sameFor([people, other], options);
      expect(shared).toMatch(excludeSmall ? /\| Black \| 155 \|.*% \| 0\.\d+ \|/ : /\| Black \| 155 \|/);
    }
  });

  it.each([
    ['hired', { against: 'other' }, 0],
    ['score', { score: 'score' }, 10],
    ['score', { prediction: 'score', threshold: 40, score: 'score' }, 10],
  ])(
    'that is not compared does not follow from a figure of everyone: %s, %j',
    async (column, more, value) => {
      const options = { ...DECIDED, group: 'race', label: 'label', compare: ['Black', 'White'], ...more };
      const reports = await Promise.all(
        [{}, { includeRows: true }].map((rows) =>
          sharedOf(audit, staff({ race: 'Sami', [column]: value }), { ...options, ...rows }),
        ),
      );
      const ofEveryone = /Accuracy is|models differ for|are flagged|^\| [\d.]+ \| [\d.]+% \|/m;
      expect(reports[0]).not.toMatch(ofEveryone);
      expect(reports[1]).toMatch(ofEveryone);
      expect(reports[0]).toMatch(/With hired in place of other, the gap|\| Cut-off \| At or over \| Gap/);
    },
  );

  it.each(['equalized-odds', 'equal-opportunity'])(
    'of one label does not follow from the selection rate: %s',
    async (criterion) => {
      const tableWith = (hired: number) =>
        staff(...Array.from({ length: 20 }, (_, at) => ({ race: 'Sami', hired: at % 2 })), {
          race: 'Sami',
          label: 0,
          hired,
        });
      const options = { ...DECIDED, criterion, group: 'race', label: 'label' };
      expect(await sameFor([tableWith(0), tableWith(1)], options)).toContain('| Sami | 50.00% |');
    },
  );

  it.each([
    ['minimize', minimize],
    ['ways-out', waysOut],
  ])('takes the smallest other with it in the tables of %s', async (_, command) => {
    const options = { label: 'label', protected: ['race'], features: ['job'], seed: 1 };
    const racesIn = async (table: Person[]) => [
      ...new Set((await sharedOf(command, table, options)).match(/(?<=^\| )(Asian|Black|White|Sami)/gm)),
    ];
    expect(await racesIn(staff())).toEqual(['Asian', 'Black', 'White']);
    expect(await racesIn(staff(...Array(4).fill({ race: 'Sami' })))).toEqual(['Black', 'White']);
  });
});

it('a hidden answer does not follow from the shares of the others', async () => {
  const people = staff({ race: 'Sami', job: 'clerk' });
  const other = swapped(
    people,
    'race',
    ({ race }) => race === 'Sami',
    ({ race, job }) => race === 'Asian' && job === 'nurse',
  );
  expect(await sameFor([people, other], { column: 'race', by: 'job' }, estimate)).toContain('| White |');
});

it('a hidden band of scores takes the smallest other with it', async () => {
  const scored = (score: number, people: number) => Array(people).fill({ race: 'Sami', score });
  const people = staff(...scored(1, 1), ...scored(50, 6), ...scored(98, 8));
  const report = await sharedOf(audit, people, { ...DECIDED, group: 'race', label: 'label', score: 'score' });
  expect(report.match(/(?<=^\| Sami \| [\d.]+ to [\d.]+ \| )\d+(?= \|)/gm)).toEqual(['8']);
});

it('what is left out holds nobody or five of each group, unless nothing is shown', () => {
  const random = seededRandom(1);
  const isFew = (people: number): boolean => people > 0 && people < 5;
  for (let trial = 0; trial < 500; trial++) {
    const pieces = Array.from({ length: 1 + (trial % 6) }, () => {
      const sizes = [0, 1].map(() => Math.floor(14 * random()));
      return { sizes, isUnlisted: sizes.includes(0) };
    });
    const fewest = fewestBehind(pieces);
    const gone = pieces.filter(({ isUnlisted }, at) => isUnlisted || isFew(fewest[at]));
    const rest = [0, 1].map((group) => gone.reduce((all, { sizes }) => all + sizes[group], 0));
    if (gone.length < pieces.length) expect(rest.filter(isFew)).toEqual([]);
    if (!pieces.some(({ sizes }) => sizes.some(isFew)))
      expect([...fewest, fewestBehindAdjusted(pieces)].filter(isFew)).toEqual([]);
  }
});
