import type { ComponentChildren, VNode } from 'preact';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import type { Histogram } from '../../src/analyses/columns/values';
import type { Problem } from '../../src/common/errors';
import { capitalized, percent } from '../../src/common/words';
import { chart } from '../../src/render/blocks';
import { decimal } from '../../src/render/formats';
import { conditionsOf } from '../../src/stats/rates/criteria';
import { MODEL_OUTPUT } from '../../src/table/names';
import { Blocks } from '../blocks';
import { PrivatizationFields } from '../columns/privatization';
import { ANY_NUMBER, NumberField, SharesField } from '../fields';
import { QuestionView } from '../question';
import { useFacts, useSession } from '../state';
import { DecisionTicks } from './outcome-roles';
import { ScoresView } from './view-tabs';

/** What an audit lacks is asked for in place. It is not an error. */
export function questionFor(
  { code, question }: Problem,
  roles: AuditRolesResult,
  onCut: () => void,
): VNode | undefined {
  const { prediction, groups, columns } = roles;
  switch (code) {
    case 'no-prediction':
      return (
        <Question text="No column is named like a decision or a score. Choose the one that is, above." />
      );
    case 'no-group':
      return <GroupQuestion question={question} />;
    case 'score-without-threshold':
      return (
        prediction?.scores && (
          <CutOffQuestion columns={columns} name={prediction.name} scores={prediction.scores}>
            {groups.length > 0 && (
              <ScoresView columns={columns} score={prediction.name} isAudited onCut={onCut} />
            )}
          </CutOffQuestion>
        )
      );
    case 'unmatched-predictions':
      return (
        <Question
          text={`Which values of ${prediction!.name} predict that ${roles.label?.name} is ${roles.label?.ones[0]}?`}
        >
          <DecisionTicks roles={roles} />
        </Question>
      );
    case 'undeclared-epsilon':
      return (
        <Question
          text={`Was ${groups.find(({ looksPrivatized }) => looksPrivatized)?.name} randomized, and how? Read as true values, it would understate any gap.`}
        >
          <div class="controls">
            {groups.map((group) => (
              <PrivatizationFields group={group} columns={columns} />
            ))}
          </div>
        </Question>
      );
    default:
      return undefined;
  }
}

function Question({ text, children }: { text: string; children?: ComponentChildren }): VNode {
  return (
    <section class="question" aria-live="polite">
      <h2>{text}</h2>
      {children}
    </section>
  );
}

export function CutOffQuestion({
  columns,
  name,
  scores: { least, most, bars },
  children,
}: {
  columns: string[];
  name: string;
  scores: Histogram;
  children?: ComponentChildren;
}): VNode {
  const [{ below }, change] = useFacts(columns, name);
  const series = ['Rows'];
  const title = name === MODEL_OUTPUT ? 'the model’s output' : name;
  const histogram = chart({
    kind: 'shares',
    description: `How ${title} is spread`,
    x: name,
    y: 'Share of rows',
    series,
    bars: bars.map(({ from, share }) => ({
      x: decimal(from),
      share,
      series: series[0],
      tip: percent(share),
    })),
  });
  return (
    <Question
      text={`${name === MODEL_OUTPUT ? capitalized(title) : name} runs from ${decimal(least)} to ${decimal(most)}. ${below ? 'Under' : 'From'} which score is a person flagged?`}
    >
      <div class="controls">
        <NumberField
          label={below ? 'Flagged under' : 'Flagged from'}
          value={undefined}
          kind={ANY_NUMBER}
          onChange={(threshold) => change({ threshold })}
        />
      </div>
      {children || <Blocks of={[histogram]} />}
    </Question>
  );
}

/** Which column holds the groups, until the user says that none does. */
function GroupQuestion({ question }: Pick<Problem, 'question'>): VNode {
  const { settings, change } = useSession();
  if (!question || settings.group?.length === 0) return <SharesQuestion />;
  return (
    <>
      <QuestionView question={question} />
      <button class="link" onClick={() => change({ group: [] })}>
        No column does, but I know the groups’ shares
      </button>
    </>
  );
}

export function SharesQuestion(): VNode {
  const { settings, change } = useSession();
  return (
    <Question text="What share of these people is in each group? That alone can put bounds on the gap.">
      <div class="controls">
        <SharesField
          label="Shares of everyone"
          value={settings.shares}
          onChange={(shares) => change({ shares })}
        />
        {settings.criterion && conditionsOf(settings.criterion).includes('positive') && (
          <>
            <SharesField
              label="Shares of those with a positive label"
              value={settings.positiveShares}
              onChange={(positiveShares) => change({ positiveShares })}
            />
            <SharesField
              label="Shares of those with a negative label"
              value={settings.negativeShares}
              onChange={(negativeShares) => change({ negativeShares })}
            />
          </>
        )}
      </div>
    </Question>
  );
}
