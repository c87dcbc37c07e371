import { UserError } from '../../common/errors';
import { flagHint, say } from '../../common/message';
import type { Monitor } from '../../common/progress';
import { truthProbability } from '../../stats/channels/response';
import type { Files } from '../analysis';
import { examplePage } from '../example-page';
import { type Attribute, parseAttributes } from './attributes';
import { planFromShares } from './from-shares';
import type { PlanOptions } from './options';
import type { CollectedAttribute, PlanResult } from './plan';

/** A plan for a form that asks for each attribute by randomized response, at one ε. */
export async function planCollection(
  collect: string,
  options: PlanOptions,
  monitor: Monitor,
  files: Files,
): Promise<PlanResult> {
  const { atEpsilon, epsilon = atEpsilon ?? Infinity, rows, out } = options;
  const asked = parseAttributes(collect);
  if (!Number.isFinite(epsilon) || rows === undefined) {
    throw new UserError(
      'bad-plan',
      'A form needs an ε, and the number of people who are expected.',
      say`Give the ε${flagHint('epsilon')} and the number of people${flagHint('rows')}.`,
    );
  }
  const page = examplePage(asked.map(({ name, categories }) => ({ name, categories, epsilon })));
  const plans = asked.map(({ categories, shares }) =>
    planFromShares({ ...options, categories, shares, atEpsilon: epsilon }, monitor),
  );
  const hardest = plans.reduce((most, plan) =>
    (plan.smallestGap ?? Infinity) > (most.smallestGap ?? Infinity) ? plan : most,
  );
  const attributes = asked.map((attribute, at) => {
    const { header, sentence } = page.questions[at];
    return { ...figuresOf(attribute, epsilon, plans[at]), header, sentence };
  });
  if (out !== undefined) await files.writeText(out, page.html);
  return { ...hardest, collection: { totalEpsilon: asked.length * epsilon, attributes, out } };
}

function figuresOf(
  { name, categories, shares }: Attribute,
  epsilon: number,
  plan: PlanResult,
): Omit<CollectedAttribute, 'header' | 'sentence'> {
  const truthAt = (at: number): number => truthProbability({ categories: categories.length, epsilon: at });
  return {
    name,
    categories,
    assumesEqualShares: !shares,
    truthProbability: truthAt(epsilon),
    smallestGap: plan.smallestGap,
    curve: plan.curve.map(({ epsilon: at, smallestGap }) => ({
      epsilon: at,
      truthProbability: truthAt(at),
      smallestGap,
    })),
  };
}
