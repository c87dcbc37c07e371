import { listed } from '../../common/words';
import { type Block, heading, list, paragraph } from '../../render/blocks';
import { restingOn } from '../../render/resting';
import { chosenAudit, hasNoise, isPrivatized, isTestable } from './reading';
import type { GroupAudit } from './result';
import { comparedUnder } from './subjects';
import { describeTest } from './wording';

/** Small counts make the test's p-value rough, but not so rough as this. */
const SURE_DESPITE_SPARSE = 1e-4;

export function testBlocks(result: GroupAudit): Block[] {
  if (result.readsGroup || !isTestable(result)) return [];
  const { test } = chosenAudit(result);
  const finding =
    test.degreesOfFreedom === 0
      ? 'There is too little variety in these rows to test that.'
      : test.sparse && !test.exact && test.pValue >= SURE_DESPITE_SPARSE
        ? `Some counts are too small to test that (${describeTest({ ...test, sparse: false })}).`
        : test.pValue < 1 - result.confidence
          ? `They differ by more than chance explains (${describeTest(test)}).`
          : `No difference beyond chance shows (${describeTest(test)}). That is not evidence that there is none.`;
  const premise = isPrivatized(result)
    ? 'The true groups have exactly equal rates only if the reported groups do, whatever ε is.'
    : 'This tests whether all groups have exactly equal rates.';
  return [
    heading(isPrivatized(result) ? 'A test that needs no ε' : 'Are the rates exactly equal?'),
    ...restingOn(comparedUnder(result), paragraph(`${premise} ${finding}`)),
  ];
}

export function assumptionBlocks({
  groupColumns,
  privatizedOutcomes,
  weighting,
  person,
  readsGroup,
}: GroupAudit): Block[] {
  const isEstimated = groupColumns.some(({ design }) => design === 'probabilities');
  const noisy = hasNoise(groupColumns);
  const independent = person
    ? 'The rows, several of which may be one person’s, are of independent people'
    : 'The rows are independent people';
  const assumed = [
    weighting
      ? `${independent}, and their weights make them stand for the population. Clusters and design strata are not modelled.`
      : `${independent} from the population that you care about.`,
    noisy && 'Each report was drawn from the person’s true group alone, at the declared ε.',
    isEstimated &&
      `The probabilities are calibrated${groupColumns.length > 1 ? ', and given the true group say nothing of the column that they are crossed with' : ''}.`,
    !noisy && !isEstimated && 'The group column holds true values.',
    privatizedOutcomes &&
      `The noise in ${listed(privatizedOutcomes)} is as declared, and independent of all else.`,
    `The model ${noisy && !readsGroup ? 'does not read the privatized column, and ' : ''}was not fitted on these rows.`,
  ];
  return [heading('Assumptions'), list(...assumed.filter((text) => typeof text === 'string'))];
}
