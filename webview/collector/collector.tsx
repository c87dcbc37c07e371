import type { VNode } from 'preact';
import { describePlan } from '../../src/analyses/plan/describe';
import {
  collectionDetails,
  summarizeCollection,
  textsToCopy,
} from '../../src/analyses/plan/describe-collection';
import type { CollectedAttribute } from '../../src/analyses/plan/plan';
import type { Criterion } from '../../src/stats/rates/criteria';
import { Blocks } from '../blocks';
import { CriterionWord, GAP_CRITERIA } from '../criterion-word';
import { ExportReport } from '../export-report';
import { POSITIVE_NUMBER, WHOLE_NUMBER } from '../fields';
import { requestWrite, send } from '../host';
import { JobView } from '../job-view';
import { ResultButton } from '../outdatable';
import { NumberWord, Tied } from '../sentence';
import { PanelPage } from '../set-up';
import { useSaved } from '../state';
import { Button, TextField } from '../toolkit';
import { useJob } from '../use-job';

/** As they are typed. The categories have commas between them, and may have shares. */
type Attribute = { name: string; categories: string };

const FIRST: Attribute = { name: 'sex', categories: 'female, male' };
const SECOND: Attribute = { name: '', categories: '' };
const GOAL = { rows: 5000, epsilon: 1, criterion: 'equalized-odds' as Criterion };

/** A colon or a semicolon would otherwise end it. */
const asOneName = (name: string): string => (/[:;]/.test(name) && !name.includes('"') ? `"${name}"` : name);

export function CollectorPage(): VNode {
  const [attributes, setAttributes] = useSaved('attributes', [FIRST]);
  const [goal, setGoal] = useSaved('goal', GOAL);
  const collect = attributes
    .filter(({ name, categories }) => name || categories)
    .map(({ name, categories }) => `${asOneName(name)}: ${categories}`)
    .join('; ');
  const options = { collect, ...goal };
  const job = useJob('planFromShares', options);
  const number = (label: string, key: 'rows' | 'epsilon'): VNode => (
    <NumberWord
      label={label}
      value={goal[key]}
      kind={key === 'rows' ? WHOLE_NUMBER : POSITIVE_NUMBER}
      onChange={(value) => setGoal({ ...goal, [key]: value ?? GOAL[key] })}
    />
  );
  return (
    <PanelPage title="Collect a group privately">
      <div class="sentence">
        What gap in{' '}
        <CriterionWord
          value={goal.criterion}
          allowed={GAP_CRITERIA}
          onChange={(criterion) => setGoal({ ...goal, criterion })}
        />{' '}
        could {number('People expected', 'rows')} people show, if each answer is randomized at ε ={' '}
        <Tied word={number('ε', 'epsilon')} mark="?" />
      </div>
      <AttributeFields attributes={attributes} onChange={setAttributes} />
      <JobView job={job}>
        {(result) => (
          <>
            <Blocks of={summarizeCollection(result, result.collection!)} />
            <div class="row">
              <ResultButton primary onClick={() => requestWrite('writeForm', options)}>
                Write an example page…
              </ResultButton>
              <ExportReport blocks={() => describePlan(result)} name="plan" options={options} readsNoTable />
            </div>
            {result.collection!.attributes.map((attribute) => (
              <ToCopy attribute={attribute} />
            ))}
            <Blocks of={collectionDetails(result, result.collection!)} />
          </>
        )}
      </JobView>
    </PanelPage>
  );
}

function AttributeFields({
  attributes,
  onChange,
}: {
  attributes: Attribute[];
  onChange(attributes: Attribute[]): void;
}): VNode {
  const [first, second] = attributes;
  const field = (at: number, key: keyof Attribute, label: string, size: number): VNode => (
    <TextField
      {...{ label, size }}
      value={attributes[at][key]}
      onChange={(text) => onChange(attributes.with(at, { ...attributes[at], [key]: text }))}
    />
  );
  return (
    <>
      <div class="controls">
        {field(0, 'name', 'Ask for', 12)}
        {field(0, 'categories', 'Categories, with shares in % if known', 24)}
        {!second && <Button onClick={() => onChange([first, SECOND])}>Add another</Button>}
      </div>
      {second && (
        <div class="controls">
          {field(1, 'name', 'And for', 12)}
          {field(1, 'categories', 'Its categories', 24)}
          <Button onClick={() => onChange([first])}>Remove</Button>
        </div>
      )}
    </>
  );
}

function ToCopy({ attribute }: { attribute: CollectedAttribute }): VNode {
  return (
    <dl class="to-copy">
      {textsToCopy(attribute).map(([title, text]) => (
        <>
          <dt>
            {title}{' '}
            <button class="link" aria-label={`Copy: ${title}`} onClick={() => send({ type: 'copy', text })}>
              Copy
            </button>
          </dt>
          <dd>{text}</dd>
        </>
      ))}
    </dl>
  );
}
