import type { Labelled } from '../../cohort/cohort';
import type { Classes } from '../../cohort/features/features';
import type { Figures, Measured, Questionnaire } from '../../collect/questionnaire';
import { type Notice, noticeIf } from '../../common/notice';
import { headcount, percent } from '../../common/words';
import type { Interval } from '../../stats/rates/results';
import type { Host, Written } from '../analysis';
import { choose, type PolicyOptions } from './choice';
import { excessLoss } from './describe-agreement';
import { examplesToShare } from './export-as-needed';
import { type Priced, pricePolicies } from './policies';

/** "Only as needed" as a form runs it, with the figures that are shown for it, and what to know before it is used. */
export function makeQuestionnaire(
  cohort: Labelled<Classes>,
  options: PolicyOptions,
  host: Host,
): { questionnaire: Questionnaire; notices: Notice[] } {
  const examples = examplesToShare(cohort);
  const { questionnaires } = choose(examples, options, host.monitor);
  const priced = pricePolicies(cohort, options, host);
  const [{ format, version, label, classes, ...rest }] = questionnaires;
  const measured = measuredIn(priced, questionnaires.length > 1, options.confidence);
  const inputs = rest.questions.map(({ column }) => column);
  const checksum = examples.modelReading!({ inputs, others: [], namesRareValues: false }).checksum(true);
  return {
    questionnaire: { format, version, label, classes, measured: { ...measured, checksum }, ...rest },
    notices: warningsOf(priced),
  };
}

function warningsOf({ policies, pricing }: Priced): Notice[] {
  const { asNeeded, nothing } = policies!;
  const excess = excessLoss(asNeeded, pricing);
  const [own, blind] = [asNeeded, nothing].map(({ accuracy }) => percent(accuracy.estimate));
  const ranks = pricing.metric === 'auc' && asNeeded.beatsNothing;
  return [
    ...noticeIf(excess, 'loses-more', excess),
    ...noticeIf(
      asNeeded.asked > 0 && !asNeeded.decidesBetter,
      'decides-no-better',
      `The form was not shown to decide better than giving everyone the commonest answer: ${own} against ${blind}.${ranks ? ' Its questions only serve to rank people, by the chance that it gives.' : ''}`,
    ),
  ];
}

export async function writeQuestionnaire(
  cohort: Labelled<Classes>,
  options: PolicyOptions & { out: string },
  host: Host,
): Promise<Written> {
  const { questionnaire, notices } = makeQuestionnaire(cohort, options, host);
  await host.files.writeText(options.out, fileText(questionnaire));
  return { out: options.out, notices };
}

const outwards = ({ estimate, low, high }: Interval<number>): Interval<number> => ({
  estimate: Number(estimate.toFixed(4)),
  low: Math.floor(low * 1e4) / 1e4,
  high: Math.ceil(high * 1e4) / 1e4,
});

const figuresOf = (accuracy: Interval<number>, asked: number): Figures => ({
  accuracy: outwards(accuracy),
  asked: Number(asked.toFixed(2)),
});

function measuredIn({ policies, pricing }: Priced, isRotated: boolean, confidence: number): Measured {
  const { accuracy, asked, loss, groups } = policies!.asNeeded;
  const people = headcount(pricing.heldOut);
  return {
    ...figuresOf(accuracy, asked),
    loss: { ...outwards(loss), metric: pricing.metric, allowed: pricing.maxLoss },
    method: isRotated ? 'cross-validation' : 'held-out',
    how: isRotated
      ? `Four questionnaires were made alike, each without a quarter of the ${people}, and filled in for that quarter. This is the first of them. The accuracy is that of all four, and the number of questions is this one’s.`
      : `This questionnaire was filled in for ${people} from whom it did not learn.`,
    people: pricing.heldOut,
    confidence,
    isAgreement: pricing.agreesWith !== undefined,
    groups: groups.flatMap((own) =>
      own.fewest === undefined && own.accuracy && own.asked !== null
        ? { column: own.column, group: String(own.group), ...figuresOf(own.accuracy, own.asked) }
        : [],
    ),
  };
}

/** A line for each question, rule and model: short enough to send, and still fit to read. */
function fileText(questionnaire: Questionnaire): string {
  const lines = Object.entries(questionnaire).map(([key, value]) =>
    Array.isArray(value) && typeof value[0] === 'object'
      ? `"${key}": [\n${value.map((item) => JSON.stringify(item)).join(',\n')}\n]`
      : `"${key}": ${JSON.stringify(value)}`,
  );
  return `{\n${lines.join(',\n')}\n}\n`;
}
