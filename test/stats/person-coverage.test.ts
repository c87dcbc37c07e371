import { describe, expect, it } from 'vitest';
import { membershipsOf } from '../../src/cohort/totals/memberships';
import { tally } from '../../src/cohort/totals/tally';
import { rowWeightsOf } from '../../src/cohort/totals/terms';
import { sum } from '../../src/common/arithmetic';
import { seededRandom } from '../../src/common/random';
import { channelOf, plainChannel } from '../../src/stats/channels/channel';
import { unaryEncoding } from '../../src/collect/designs';
import { bitWeight, probabilityMechanism } from '../../src/stats/channels/designs';
import { normalTail } from '../../src/stats/distributions';
import { amountInterval, amountTerms } from '../../src/stats/influence/amounts';
import { meanOf, minus } from '../../src/stats/influence/estimate';
import { gapChange } from '../../src/stats/influence/gap-change';
import { differenceWithin } from '../../src/stats/influence/within';
import { boundsFromShares, worstCase } from '../../src/stats/rates/bounds';
import { groupRate } from '../../src/stats/rates/intervals';
import { momentsOf, shareMoments } from '../../src/stats/rates/moments';
import { auditRatio } from '../../src/stats/rates/ratio';
import { aucInterval, aucOf } from '../../src/stats/scores/auc';
import { ranksOf } from '../../src/stats/scores/ranks';
import { adjustedByPerson, differenceOf } from '../../src/stats/strata/gaps';
import { Evaluator } from '../../src/tradeoff/held-out/evaluator';
import { coverageOf, relativeWidth, WIDEST } from '../support/intervals';
import { normal, truthAt } from '../support/people';
import { luckOf, personsOf, rowsOfPeople } from '../support/persons';

const [DRAWS, Z] = [400, 1.959964];
const OPTIONS = { confidence: 0.95, tolerance: 0 };
const channelAt = (epsilon: number) => channelOf([{ categories: 2, epsilon }]);
const through = (epsilon, bit, random) => (random() < truthAt(epsilon) ? bit : 1 - bit);
const column = (rows, key, Type = Float64Array) => new Type(rows.map((row) => row[key]));

/** Each figure's coverage is within three standard errors of the simulation of 95%, or over it. */
function expectToCover(name: string, truths: number[], draw): void {
  const random = seededRandom(11);
  const draws = Array.from({ length: DRAWS }, () => draw(random));
  truths.forEach((truth, at) => {
    const intervals = draws.map((each) => each[at]);
    const [coverage, width] = [coverageOf(intervals, truth), relativeWidth(intervals, truth)];
    if (process.env.FAIR_AUDIT_COVERAGE) console.log(name, at, coverage.toFixed(3), width.toFixed(2));
    expect.soft(coverage).toBeGreaterThanOrEqual(0.917);
    expect.soft(width).toBeLessThan(WIDEST);
  });
}

const UNARY = unaryEncoding(2, 0.8, 0.2);
const DESIGNS = {
  'true groups': {},
  'rows that all agree': { alike: 1 },
  'rows that are independent': { alike: 0 },
  'only 60 people': { people: 60 },
  'a rare event': { rates: [0.04, 0.02], alike: 1 },
  'one privatized report a person': { epsilon: 1.5 },
  'a fresh privatized report in each row': { epsilon: 1.5, isFresh: true },
  'true groups that change between rows': { changes: true },
  'survey weights': { isWeighted: true },
  'a privatized decision': { decisionEpsilon: 1.5 },
  'a privatized label': { labelEpsilon: 2 },
  'unary encoding': { spread: 'bits' },
  probabilities: { spread: 'probabilities' },
};

/** Those with label 1 have the event at their group's rate. */
function tallyOf(design, random) {
  const { people = 200, alike = 0.7, rates = [0.5, 0.3], epsilon = Infinity, spread } = design;
  const { decisionEpsilon = Infinity, labelEpsilon = Infinity } = design;
  const rows = rowsOfPeople(people, random, () => {
    const chance = spread === 'probabilities' ? [0.05, 0.5, 0.9][Math.floor(3 * random())] : 0.5;
    const own = Number(random() < chance);
    const [luck, report, weight] = [
      luckOf(alike, random),
      through(epsilon, own, random),
      Math.exp(0.6 * normal(random)),
    ];
    const bits = [0, 1].map((bit) => bitWeight(UNARY, Number(random() < (bit === own ? 0.8 : 0.2))));
    return () => {
      const group = design.changes && random() < 0.3 ? 1 - own : own;
      const label = Number(random() < 0.8);
      const event = Number(luck() < (label ? rates[group] : 0.1));
      return {
        label: through(labelEpsilon, label, random),
        chance: through(decisionEpsilon, event, random),
        report: design.isFresh || design.changes ? through(epsilon, group, random) : report,
        weight,
        shares: spread === 'bits' ? bits : [1 - chance, chance],
      };
    };
  });
  const noise = (level) => (level < Infinity ? channelAt(level) : undefined);
  const cohort = {
    persons: personsOf(rows),
    label: { bits: column(rows, 'label', Uint8Array), channel: noise(labelEpsilon) },
    decisions: [{ chances: column(rows, 'chance'), channel: noise(decisionEpsilon) }],
    surveyWeights: design.isWeighted && column(rows, 'weight'),
  };
  if (!spread)
    return tally(cohort, { channel: channelAt(epsilon), reports: column(rows, 'report', Uint8Array) });
  const shares = Float64Array.from(rows.flatMap((row) => row.shares));
  const channel = channelOf([spread === 'bits' ? UNARY : probabilityMechanism(shares, 2, () => 1)]);
  return tally(cohort, { channel, reports: { first: new Uint8Array(rows.length), width: 2, shares } });
}

describe('with 1 to 12 rows a person, 95% intervals cover', () => {
  it.each(Object.keys(DESIGNS))('a rate and a difference, with %s', (name) => {
    const { rates = [0.5, 0.3] } = DESIGNS[name];
    const draw = (random) => {
      const [moments] = momentsOf(tallyOf(DESIGNS[name], random), 'equal-opportunity');
      return [groupRate(moments.groups[0], Z), differenceOf(moments, 0, 1, Z)];
    };
    expectToCover(name, [rates[0], rates[0] - rates[1]], draw);
  });

  it('an impact ratio', () => {
    const [higher, lower] = [0.5, 0.3].map((rate) => 0.8 * rate + 0.2 * 0.1);
    expectToCover('ratio', [lower / higher], (random) => [
      auditRatio(tallyOf({}, random), { ...OPTIONS, reference: 0, floor: 0.8 }).toReference[1],
    ]);
  });

  it('the ends of the worst case and of known shares', () => {
    // One row in five has no report, so each group has 0.4 of the rows and the blanks have 0.1 with the event.
    const most = (0.4 * 0.5 + 0.1) / 0.5 - (0.4 * 0.5) / 0.5;
    const end = ({ gap }) => ({ estimate: gap.most, low: 2 * gap.most - gap.high, high: gap.high });
    const random = seededRandom(3);
    const draws = Array.from({ length: DRAWS }, () => {
      const rows = rowsOfPeople(200, random, () => {
        const [group, luck, shyness] = [Number(random() < 0.5), luckOf(0.7, random), luckOf(0.7, random)];
        return () => ({
          report: shyness() < 0.2 ? 2 : group,
          chance: Number(luck() < 0.5),
          other: Number(luck() < 0.2),
        });
      });
      const of = (key) => ({ persons: personsOf(rows), decisions: [{ chances: column(rows, key) }] });
      const groups = { channel: channelAt(Infinity), reports: column(rows, 'report', Uint8Array) };
      return [
        end(worstCase(tally(of('chance'), groups), 'demographic-parity', OPTIONS)),
        end(boundsFromShares(tally(of('other')), 'demographic-parity', { all: [0.5, 0.5] }, OPTIONS)),
      ];
    });
    const [worst, known] = [0, 1].map((at) => draws.map((each) => each[at]));
    expect(worst.filter(({ high }) => high >= most).length / DRAWS).toBeGreaterThanOrEqual(0.95);
    expect(sum(worst.map(({ high }) => high)) / DRAWS).toBeLessThan(most + 0.2);
    expect(coverageOf(known, 0.4)).toBeGreaterThanOrEqual(0.917);
    expect(relativeWidth(known, 0.4)).toBeLessThan(WIDEST);
  });

  describe.each([Infinity, 2])('at ε = %f', (epsilon) => {
    /** `rowOf` takes the person's group, and gives what draws each of their rows. */
    function drawPeople(random, rowOf) {
      const rows = rowsOfPeople(300, random, () => {
        const group = Number(random() < 0.5);
        const [report, draw] = [through(epsilon, group, random), rowOf(group)];
        return (at) => {
          const row = draw(at);
          row.report = report;
          return row;
        };
      });
      const persons = personsOf(rows);
      const groups = { channel: channelAt(epsilon), reports: column(rows, 'report', Uint8Array) };
      const memberships = [0, 1].map((group) => membershipsOf(groups, group));
      return { rows, persons, groups, memberships, rowWeights: rowWeightsOf({ rows, persons }) };
    }
    const termsOf = (rows, key) => amountTerms(column(rows, key));

    it('an amount’s mean and difference, and an AUC', () => {
      expectToCover(`amounts, AUC ${epsilon}`, [1.5, 1, 1 - normalTail(0.5)], (random) => {
        const { rows, rowWeights, memberships } = drawPeople(random, (group) => {
          const [own, luck] = [normal(random), luckOf(0.7, random)];
          return () => {
            const label = Number(luck() < 0.5);
            return { label, amount: 1 - group + label + own + normal(random) };
          };
        });
        const [a, b] = memberships.map((group) => meanOf(rowWeights, group, termsOf(rows, 'amount')));
        const auc = aucOf(ranksOf(column(rows, 'amount')), rowWeights, memberships[0], column(rows, 'label'));
        return [
          ...[a, minus(a, b)].map((each) => amountInterval(rowWeights, each, Z)),
          aucInterval(rowWeights, auc, Z),
        ];
      });
    });

    it('the adjusted gap, in strata that people cross and in thin ones that they do not', () => {
      expectToCover(`strata ${epsilon}`, [0.2, 0.2], (random) => {
        const { rows, rowWeights, memberships } = drawPeople(random, (group) => {
          const [luck, office] = [luckOf(0.7, random), Math.floor(50 * random() ** (1 + group))];
          return (month) => ({ month, office, event: Number(luck() < 0.4 - 0.2 * group + month / 40) });
        });
        return ['month', 'office'].map((key) => {
          const within = differenceWithin(
            rowWeights,
            memberships,
            termsOf(rows, 'event'),
            column(rows, key),
            50,
          );
          return adjustedByPerson(rowWeights, within, Z).gap;
        });
      });
    });

    it('the adjusted gap in a rare event', () => {
      const random = seededRandom(4);
      const gaps = Array.from({ length: DRAWS }, () => {
        const { rows, rowWeights, memberships } = drawPeople(random, (group) => {
          const event = Number(random() < 0.04 - 0.03 * group);
          return (month) => ({ month, event });
        });
        const within = differenceWithin(
          rowWeights,
          memberships,
          termsOf(rows, 'event'),
          column(rows, 'month'),
          12,
        );
        return adjustedByPerson(rowWeights, within, Z).gap;
      });
      if (process.env.FAIR_AUDIT_COVERAGE)
        console.log('rare', epsilon, coverageOf(gaps, 0.03), relativeWidth(gaps, 0.03));
      expect(coverageOf(gaps, 0.03)).toBeGreaterThanOrEqual(0.917);
    });

    it('the change from one model to another', () => {
      expectToCover(`change ${epsilon}`, [-0.3], (random) => {
        const { rows, rowWeights, memberships } = drawPeople(random, (group) => {
          const luck = luckOf(0.9, random);
          return () => {
            const drawn = luck();
            return { now: Number(drawn < 0.65 - 0.3 * group), before: Number(drawn < 0.8 - 0.6 * group) };
          };
        });
        const rates = ['now', 'before'].map((key) => [
          memberships.map((group) => meanOf(rowWeights, group, termsOf(rows, key))),
        ]);
        return [gapChange(rowWeights, rates, 0.95)];
      });
    });

    it('the share of a privatized answer', () => {
      expectToCover(`share ${epsilon}`, [0.5], (random) => {
        const { rows, persons, memberships } = drawPeople(random, () => () => ({}));
        const everyone = { channel: plainChannel(1), reports: new Uint8Array(rows.length) };
        const [once, twice] = [1, 2].map((power) =>
          tally({ persons, decisions: [{ chances: memberships[0].map((own) => own ** power) }] }, everyone),
        );
        return [groupRate(shareMoments(once, twice)[0], Z)];
      });
    });
  });

  it('a held-out accuracy, and a paired loss in it', () => {
    expectToCover('held out', [0.8, 0.2], (random) => {
      const rows = rowsOfPeople(150, random, () => {
        const luck = luckOf(0.7, random);
        return () => ({ drawn: luck() });
      });
      const evaluator = new Evaluator(
        new Int32Array(rows.length),
        new Float64Array(rows.length).fill(1),
        2,
        personsOf(rows),
      );
      const [better, worse] = [0.8, 0.6].map((rate) =>
        evaluator.mean(evaluator.each((row) => Number(rows[row].drawn < rate))),
      );
      return [evaluator.interval('accuracy', better, Z), evaluator.difference(better, worse, Z)];
    });
  });
});

it('a randomized model’s covariance by person is the mean of those of its draws', () => {
  const rows = [0, 0, 0, 1, 1, 2].map((id) => ({ id }));
  const chances = Float64Array.of(0.2, 0.7, 1, 0.5, 0.9, 0.4);
  const groups = { channel: channelAt(1), reports: Uint8Array.of(0, 0, 1, 1, 1, 0) };
  const covarianceAt = (own) => {
    const counted = tally({ persons: personsOf(rows), decisions: [{ chances: own }] }, groups);
    return momentsOf(counted, 'demographic-parity')[0].covariance([0.3, 0.6])(0, 1);
  };
  const draws = Array.from({ length: 2 ** rows.length }, (_, draw) => {
    const bits = Uint8Array.from(rows, (_, row) => (draw >> row) & 1);
    return (
      chances.reduce((all, chance, row) => all * (bits[row] ? chance : 1 - chance), 1) * covarianceAt(bits)
    );
  });
  expect(covarianceAt(chances)).toBeCloseTo(sum(draws), 10);
});
