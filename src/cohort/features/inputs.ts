import { cached } from '../../common/cache';
import { UserError } from '../../common/errors';
import { flagHint, type Message, quotedColumns, say } from '../../common/message';
import type { Notice } from '../../common/notice';
import { namesOf } from '../../common/words';
import type { Cohort, Outcome } from '../cohort';
import type { Features } from './features';

/** The features that a model, a rule or a questionnaire of ours may read. */
export interface Inputs extends Features {
  /** The protected columns that would otherwise be among them. */
  withheld: Features['features'];
}

/** The same cohort with its features as a learner takes them, less the protected ones that the user has not asked for. */
export function withInputs<Self extends Cohort<Outcome>>(cohort: Self): Self & Inputs {
  const all = cohort.withFeatures('numbers');
  return cached(all, 'inputs', '', () => {
    const withheld = all.features.filter(({ sensitivity }) => sensitivity === 'protected');
    const features = all.features.filter((feature) => !withheld.includes(feature));
    const featureSet = (names: string[], option: string): number[] =>
      all.featureSet(names, option).map((at) => features.indexOf(all.features[at]));
    return { ...all, features, withheld, featureSet };
  });
}

function howToUse({ withheld, choices: { keep = [] } }: Inputs): Message {
  return say`To use one, keep it${flagHint('keep', [...keep, withheld[0].name].join(','))}.`;
}

/** Why nothing can be learnt, where every feature is protected. */
export function lackOfInputs(inputs: Inputs): Message | undefined {
  if (inputs.features.length > 0) return undefined;
  return say`A protected column is no input, and there is no feature besides ${quotedColumns(namesOf(inputs.withheld))}. ${howToUse(inputs)}`;
}

export function requireInputs(inputs: Inputs): void {
  const lack = lackOfInputs(inputs);
  if (lack) throw new UserError('no-features', 'No feature is left.', lack);
}

/** What was withheld, and which of the columns that are `read` may be protected too. `reader` begins a sentence. */
export function inputNotices(inputs: Inputs, read: string[], reader: string): Notice[] {
  const { withheld, features, choices } = inputs;
  const offered = namesOf(
    features.filter(({ name, sensitivity }) => sensitivity === 'offered' && read.includes(name)),
  );
  const exclude = [...(choices.exclude ?? []), ...offered];
  const notices: Notice[] = [];
  if (withheld.length > 0) {
    notices.push({
      code: 'protected-left-out',
      message: say`Left out ${quotedColumns(namesOf(withheld))}: a protected column is no input of a model or a rule. ${howToUse(inputs)}`,
    });
  }
  if (offered.length > 0) {
    const them = offered.length > 1 ? 'them' : 'it';
    notices.push({
      code: 'reads-sensitive',
      message: say`${reader} reads ${quotedColumns(offered)}. Where it is unlawful to decide by ${them}, leave ${them} out${flagHint('exclude', exclude.join(','))}.`,
      answers: [{ title: `Leave ${them} out`, settings: { exclude } }],
    });
  }
  return notices;
}
