import type { Cohort } from '../../../cohort/cohort';
import { headcountOf } from '../../../cohort/people/persons';
import { decisionWeights, membershipsOf } from '../../../cohort/totals/memberships';
import { tally } from '../../../cohort/totals/tally';
import { methodsOf, rateTerms } from '../../../cohort/totals/terms';
import type { Monitor } from '../../../common/progress';
import { ifFew } from '../../../common/subtraction';
import { namesOf } from '../../../common/words';
import { type Estimate, meanOf, minus, rateInterval, type Terms } from '../../../stats/influence/estimate';
import { gapChange } from '../../../stats/influence/gap-change';
import { auditCriterion } from '../../../stats/rates/audit';
import { singleQuantile, verdictOf } from '../../../stats/rates/comparisons';
import { conditionsOf } from '../../../stats/rates/criteria';
import { spanning } from '../../../stats/rates/intervals';
import type { Interval } from '../../../stats/rates/results';
import { NO_CHANGE } from '../change';
import { auditOptions, type Comparison } from '../options';
import { picturedPair } from '../reading';
import type { AuditReading, Change, GroupAudit } from '../result';
import { comparedIn, fewestIn, groupsBehind, viewNotices } from '../views';
import { pairedCells } from './cells';
import type { PairedChange, Switched } from './result';

export function compareModels(
  cohort: Cohort,
  audited: AuditReading,
  options: Comparison & { maxIncrease: number },
  monitor: Monitor,
): Change & PairedChange {
  const columns = audited.basis === 'groups' ? namesOf(audited.groupColumns) : [];
  const whole = groupsBehind(cohort, columns, 'Comparing two models');
  const lead = audited as GroupAudit;
  const compared = comparedIn(options, whole);
  const cells = pairedCells(cohort, whole);
  const { rowWeights, groups, models, label, favourable } = cells;
  const { criterion, confidence } = lead;
  const [z, conditions] = [singleQuantile(confidence), conditionsOf(criterion)];
  const memberships = methodsOf(groups).map((method) =>
    compared.map((group) => membershipsOf(method, group)),
  );
  const terms = models.map((model) =>
    conditions.map((condition) => rateTerms(cells, model, criterion, condition)),
  );
  monitor({ stage: 'Comparing the models' });
  const rates = memberships.map((each) =>
    terms.map((model) => model.map((own) => each.map((group) => meanOf(rowWeights, group, own)))),
  );
  const measured = rates.map((each) => gapChange(rowWeights, each, confidence)).reduce(spanning);
  const { undecided = 0 } = cohort;
  const isUnchanged =
    undecided === 0 &&
    models[0].channel?.w(1, 1) === models[1].channel?.w(1, 1) &&
    rowWeights.weights.every(
      (weight, row) => weight === 0 || models[0].chances[row] === models[1].chances[row],
    );
  const gap = isUnchanged ? NO_CHANGE : measured;

  const everyone = new Float64Array(rowWeights.weights.length).fill(1);
  const errors =
    label && label.basis !== 'open'
      ? models.map((model) => meanOf(rowWeights, everyone, rateTerms(cells, model, 'accuracy-parity', 'all')))
      : undefined;
  const [own, other] = models.map((model) =>
    decisionWeights(model).map((one) => (favourable ? one : 1 - one)),
  );
  const alone = (first: Float64Array, second: Float64Array): Terms => ({
    value: first.map((has, row) => has * (1 - second[row])),
    base: everyone,
  });
  const switches = [alone(own, other), alone(other, own)];
  const switched = (methods: Float64Array[]): Switched => {
    const [gained, lost] = switches.map((each) =>
      methods
        .map((group) => rateInterval(rowWeights, meanOf(rowWeights, group, each), z, 0))
        .reduce(spanning),
    );
    return { gained, lost };
  };

  const pair = picturedPair(lead);
  const pairs = (conditions.length * compared.length * (compared.length - 1)) / 2;
  const pairChange = (byModel: Estimate[][][]): Interval => {
    const [now, before] = byModel
      .map((model) => model[conditions.indexOf(pair!.condition)])
      .map((each) => minus(each[compared.indexOf(pair!.higher)], each[compared.indexOf(pair!.lower)]));
    return rateInterval(rowWeights, minus(now, before), singleQuantile(1 - (1 - confidence) / pairs), -2, 2);
  };
  const { maxIncrease } = options;
  const rows = headcountOf(cohort);
  const before = tally({ ...cohort, decisions: [cohort.decisions[1]] }, whole);
  const fewest = fewestIn(cohort, whole, criterion);
  return {
    kind: 'against',
    verdict: verdictOf(gap, maxIncrease),
    maxIncrease,
    isUnchanged,
    baseline: {
      name: models[1].name,
      rows,
      gap: auditCriterion(before, criterion, auditOptions(options, whole)).gap,
    },
    models: models.map(({ name, names }, at) => ({
      name,
      favourable: names[favourable],
      gap: measured.estimate === null ? null : Math.max(...rates[0][at].map(spreadOf)),
      accuracy: errors ? 1 - errors[at].value : null,
    })),
    ...{ columns, criterion, confidence, rows, undecided, gap },
    accuracy: errors ? rateInterval(rowWeights, minus(errors[1], errors[0]), z) : null,
    pair: pair && {
      condition: pair.condition,
      higher: whole.names[pair.higher],
      lower: whole.names[pair.lower],
      change: rates.map(pairChange).reduce(spanning),
    },
    ...switched([everyone]),
    ...ifFew(fewest.everyone),
    groups: compared.map((group, at) => ({
      name: whole.names[group],
      ...switched(memberships.map((method) => method[at])),
      ...ifFew(fewest.each[group]),
    })),
    notices: [...cohort.decisions[1].notices, ...viewNotices(cohort, whole)],
  };
}

function spreadOf(rates: Estimate[]): number {
  const values = rates.map(({ value }) => value);
  return Math.max(...values) - Math.min(...values);
}
