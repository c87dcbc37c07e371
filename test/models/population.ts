import { respond } from '../../src/collect/draw';
import { seededRandom } from '../../src/common/random';
import { seededEntropy } from '../../src/stats/channels/entropy';
import { csv } from '../support/jobs';
import { normal } from '../support/people';
import { mean, range } from './support';

/** `area` hints at the group and says nothing of the label. `shift` lowers the first group's `merit`, which opens a gap. */
export function population(
  seed,
  { size = 4000, groups = 2, epsilon = Infinity, shift = 0, blanks = 0, hint = 0.7 } = {},
) {
  const [random, entropy] = [seededRandom(seed), seededEntropy(seed)];
  const anyGroup = () => Math.floor(random() * groups);
  const people = range(size).map(() => {
    const [group, label] = [anyGroup(), Number(random() < 0.4)];
    const merit = Number((2 * label + normal(random) - (group === 0 ? shift : 0)).toFixed(2));
    const area = `a${random() < hint ? group : anyGroup()}`;
    const report = random() < blanks ? '' : `g${respond(group, { categories: groups, epsilon }, entropy)}`;
    return { group, report, merit, area, label };
  });
  const name = epsilon === Infinity ? 'group' : `group (ldp eps=${epsilon} k=${groups})`;
  const rows = people.map(({ report, merit, area, label }) => [report, merit, area, label]);
  return { people, table: csv([[name, 'merit', 'area', 'label'], ...rows]) };
}

/** The equalized-odds gap between the true groups, from its definition. */
export function trueGap(people, chanceOf) {
  const groups = [...new Set(people.map(({ group }) => group))];
  const gaps = [0, 1].map((label) => {
    const rates = groups.map((group) =>
      mean(people.filter((one) => one.label === label && one.group === group).map(chanceOf)),
    );
    return Math.max(...rates) - Math.min(...rates);
  });
  return Math.max(...gaps);
}

/** `club` and `school` are twins that tell the group, of which one has outcome "a" less often at the same `merit`. `risk` is the chance of "b". */
export function applicants(size = 2400) {
  const random = seededRandom(7);
  return range(size).map(() => {
    const group = Number(random() < 0.5);
    const twin = () => ((random() < 0.97 ? group : 1 - group) ? 'north' : 'south');
    const merit = Math.round(100 * random());
    const chance = 1 / (1 + Math.exp(-((merit - 60) / 8 + 3 * group)));
    const outcome = random() < chance ? 'a' : 'b';
    const risk = Number((1 - chance).toFixed(3));
    return {
      group: `g${group}`,
      merit,
      club: twin(),
      school: twin(),
      hat: Math.floor(3 * random()),
      risk,
      outcome,
    };
  });
}
