import type { VNode } from 'preact';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import {
  describeModelNeeds,
  modelNeedsDetails,
  summarizeModelNeeds,
} from '../../src/analyses/minimize/model/describe';
import type { ModelNeeds } from '../../src/analyses/minimize/model/result';
import { SETTINGS } from '../../src/options/settings';
import { MODEL_OUTPUT } from '../../src/table/names';
import { CutOffQuestion } from '../auditor/questions';
import { Blocks } from '../blocks';
import { ExportMenu, type MenuItem } from '../export-report';
import { POINTS } from '../fields';
import { pickModel, requestWrite, send } from '../host';
import { JobView } from '../job-view';
import { Outdatable } from '../outdatable';
import { KnownColumns, MustKeep, registerAsCsv } from '../register';
import { NumberWord, Tied } from '../sentence';
import { PanelPage, SetUp } from '../set-up';
import { useSession, useTab } from '../state';
import { Button, type Tab, Tabs } from '../toolkit';
import { startChange } from '../trainer/set-up';
import { problemOf, useJob } from '../use-job';
import { GroupsLink } from '../verifier/set-up';
import { AsNeededTab } from './as-needed-tab';
import { MatchingTab } from './matching-tab';
import { ModelCutOff, ModelWord } from './model-words';
import { useLibraryClasses, useRolesUnderModel } from './use-model';

export function ModelPage(): VNode {
  const { settings, change, name } = useSession();
  return (
    <PanelPage title="Check a model">
      {settings.model === undefined ? (
        <>
          <p>Which columns of {name} does your model need, and whose decisions turn on a protected one?</p>
          <Button primary onClick={() => pickModel(change)}>
            Choose a model file…
          </Button>
        </>
      ) : (
        <Needs key={settings.model} model={settings.model} />
      )}
    </PanelPage>
  );
}

function Needs({ model }: { model: string }): VNode {
  const [tab, openTab] = useTab('register');
  const job = useJob('modelNeeds', { model });
  const [roles, classes] = [useRolesUnderModel(), useLibraryClasses()];
  const { latest } = job;
  const columns = roles?.columns ?? [];
  const scores = roles?.prediction?.scores;
  const cutOffQuestion = scores && (
    <>
      <CutOffQuestion {...{ columns, scores }} name={MODEL_OUTPUT} />
      <Button onClick={() => send({ type: 'show', view: 'auditor' })}>Compare its amounts by group</Button>
    </>
  );
  const tabs: Tab[] = [
    {
      id: 'register',
      title: 'Register',
      content: latest && (
        <>
          <div class="controls">
            <MustKeep columns={columns} among={latest.model.inputs} />
            <KnownColumns columns={columns} result={latest} />
          </div>
          <Outdatable job={job}>
            <Blocks of={modelNeedsDetails(latest)} />
          </Outdatable>
          {latest.groupColumns.length === 0 && <GroupsLink />}
        </>
      ),
    },
    { id: 'as-needed', title: 'Only as needed', content: <AsNeededTab model={model} /> },
    ...(classes !== undefined
      ? [{ id: 'matching', title: 'Inputs and classes', content: <MatchingTab roles={roles} /> }]
      : []),
  ];
  return (
    <>
      <SetUp problem={problemOf(job)}>
        <Sentence classes={classes} />
      </SetUp>
      <JobView
        job={job}
        ask={({ code }) => (code === 'score-without-threshold' ? cutOffQuestion : undefined)}
      >
        {(result) => (
          <>
            <Blocks of={summarizeModelNeeds(result)} />
            <NextSteps {...{ result, model, roles }} />
          </>
        )}
      </JobView>
      {latest && <Tabs label="Results" value={tab} onChange={(id) => openTab(id, false)} tabs={tabs} />}
    </>
  );
}

/** `classes` are those of a library's model. With more than two it takes the likeliest, and has no cut-off. */
function Sentence({ classes }: { classes?: number }): VNode {
  const { settings, change } = useSession();
  const share = (
    <NumberWord
      label="Most decisions that may change (%)"
      value={settings.maxLoss ?? SETTINGS.maxLoss.default}
      kind={POINTS}
      onChange={(maxLoss) => change({ maxLoss })}
    />
  );
  return (
    <>
      What does <ModelWord /> need
      {classes !== undefined && classes <= 2 && (
        <>
          {' '}
          at a cut-off of <ModelCutOff isChance={classes === 2} />
        </>
      )}
      , if <Tied word={share} mark="%" /> of its decisions may change?
    </>
  );
}

function NextSteps({
  result,
  model,
  roles,
}: {
  result: ModelNeeds;
  model: string;
  roles?: AuditRolesResult;
}): VNode {
  const { settings, change } = useSession();
  // A library's score is mended. For any other model, a new one is trained.
  const start = roles?.prediction?.isScore ? 'score' : 'features';
  const shrink = (): void => {
    if (start !== (settings.trainingStart ?? 'features')) change(startChange(start));
    send({ type: 'show', view: 'trainer' });
  };
  const copy: MenuItem = ['The table, without what can go…', () => requestWrite('writeNeeded', { model })];
  return (
    <div class="row">
      <Button primary onClick={() => send({ type: 'show', view: 'auditor' })}>
        Is there a gap?
      </Button>
      {roles?.label && !roles.classes && result.groupColumns.length > 0 && (
        <Button onClick={shrink}>Shrink the gap</Button>
      )}
      <ExportMenu
        title="Export the register"
        blocks={() => describeModelNeeds(result)}
        name="minimize"
        options={{ model }}
        seed={result.seed}
        items={[registerAsCsv(result), ...(result.together.columns.length > 0 ? [copy] : [])]}
      />
    </div>
  );
}
