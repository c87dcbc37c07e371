import { joined, type Message, resting, say } from '../../common/message';
import { type Banner, banner, type Tone } from '../../render/blocks';
import type { AuditVerdict } from '../../stats/rates/results';
import { type Finding, findingOf } from './findings';
import type { AuditReading, Caveat, Readings } from './result';
import { intervalMeaning } from './terms';
import type { Verdict } from './verdict';
import { exactPercent, restsOnFew } from './wording';

const TONES: Record<AuditVerdict, Tone> = { within: 'good', exceeds: 'bad', inconclusive: 'unsure' };

/** What was found, and then how that stands. A pass that is undone has no tick, and leads with the reason. */
export function verdictBanner(result: AuditReading & Readings): Banner {
  return findingBanner(result, findingOf(result));
}

interface Judged {
  overall: Verdict;
  criterion?: string;
  confidence: number;
}

export const findingBanner = (judged: Judged, finding: Finding): Banner => ({
  ...bannerOf(judged, finding),
  limit: finding.limit,
});

/** With a space before it that goes when it does, so that nothing shows where a sentence was left out. */
function spaced(message: Message): Message {
  const [text, part, ...others] = typeof message === 'string' ? [message] : message;
  if (text !== '' || typeof part !== 'object' || !('resting' in part) || others.length > 0)
    return message && say` ${message}`;
  return resting(part.resting.on, spaced(part.resting.text), spaced(part.resting.otherwise));
}

function bannerOf({ overall, criterion, confidence }: Judged, finding: Finding): Banner {
  const { verdict, sentence, restsOn, standing, scope = '', more = '' } = finding;
  const caveats = overall.caveats.filter(({ code }) => verdict !== 'exceeds' || code !== 'low-ratio');
  const said = (isWanted: (caveat: Caveat) => boolean): Message[] =>
    caveats
      .filter(isWanted)
      .map(({ message }) => resting([], message, '(A note that names a rare value is left out.)'));
  const sentences = (...all: Message[]): Message => joined(all.filter(Boolean), ' ');

  const failure = caveats.find(({ effect }) => effect === 'exceeds');
  const undoing = failure ?? caveats.find(({ effect }) => effect !== 'none');
  const isOverruled = verdict === 'within' ? !overall.isPass : verdict !== 'exceeds' && failure !== undefined;
  if (!isOverruled) {
    const isSure = verdict !== 'inconclusive';
    const hasConfidence = isSure && !finding.isExact;
    const shared = (text: string, otherwise = ''): Message => resting(restsOn, text, otherwise);
    const rest = [isSure ? '' : 'This is not a pass.', more, ...said(() => true)];
    return banner(TONES[verdict], resting(restsOn, sentence, `${standing}${scope}.`), [
      shared(`${standing}${scope}${hasConfidence ? ', with ' : '.'}`, restsOnFew('Its size')),
      ...(hasConfidence
        ? [
            { text: shared(`${exactPercent(confidence)}% confidence`), meaning: intervalMeaning(confidence) },
            shared('.'),
          ]
        : []),
      joined(rest.map(spaced)),
    ]);
  }

  const isReason = ({ effect }: Caveat): boolean => effect === undoing!.effect;
  const isInStrata = failure?.code === 'gap-in-stratum';
  return banner(
    failure ? 'bad' : 'unsure',
    isInStrata
      ? `In some strata, ${criterion === 'impact-ratio' ? 'an impact ratio is under the floor' : 'the gap exceeds the tolerance'}`
      : undoing!.fewest
        ? resting([undoing!.fewest], `Not a pass: ${UNDOING[undoing!.code]}`, 'Not a pass')
        : `Not a pass: ${UNDOING[undoing!.code]}`,
    sentences(
      ...said(isReason),
      say`${isInStrata ? 'Over everyone: ' : ''}${resting(restsOn, say`${sentence} `, '')}${standing}${scope}.`,
      more,
      ...said((caveat) => !isReason(caveat)),
    ),
  );
}

/** Each caveat that can undo a pass, in a few words. */
const UNDOING: Record<string, string> = {
  'low-ratio': 'one group gets a decision much less often',
  'non-reporters-differ': 'those who did not report were treated differently',
  'undecided-differ': 'those with no decision could hide a failure',
  'epsilon-disagrees': 'two declarations of ε disagree',
  'epsilon-misfit': 'the counts do not fit the declared ε',
  'not-calibrated': 'the probabilities are not calibrated',
  'survey-weights': 'the counts look like survey weights',
  'labels-on-one-side': 'the criterion cannot be measured',
  'gap-within-strata': 'the strata hide a gap',
  'gap-in-stratum': 'a stratum has a gap',
  'question-open': 'a question is open',
  'gap-by-other-column': 'there is a gap by another column',
  'origin-apart': 'these are not the rule’s categories',
  'class-guessed': 'only one class was looked at',
  'one-decision': 'everyone gets the same decision',
  'favourable-unconfirmed': 'it is not clear which decision people want',
  'groups-gone': 'the baseline had other groups',
  'other-undecided': 'some people were left undecided',
  'baseline-in-doubt': 'the baseline’s ε is in doubt',
  'control-leaks': 'a control all but copies the outcome',
  'control-stands-in': 'a control stands in for the group',
  'alike-unknown': 'many people may have nobody alike',
  'nobody-alike': 'many people have nobody alike',
  'amount-beside': 'the amount does not pass',
  'decisions-beside': 'a decision has a gap',
  'gap-in-means': 'the means differ by more than you allow',
  'one-amount': 'everyone has the same amount',
  'group-untold': 'a group is too small to compare',
  'group-unread': 'a protected column could not be audited',
};
