import type { VNode } from 'preact';
import { learnAnswer, learnDetails, learnDocument } from '../../src/analyses/learn/describe';
import { candidateName, fixedTolerance, leadingRefusal, pickedIn } from '../../src/analyses/learn/names';
import type { LearnResult } from '../../src/analyses/learn/result';
import type { Action } from '../../src/render/rich-text';
import type { Run } from '../../src/runtime/report';
import { Blocks } from '../blocks';
import { ExportReport } from '../export-report';
import { requestWrite } from '../host';
import { ResultButton } from '../outdatable';
import { ActionContext, useSession } from '../state';
import { Select } from '../toolkit';
import { MergeGroups } from './merge-groups';
import './candidates.css';

export function Candidates({ result }: { result: LearnResult }): VNode {
  const { settings, group, change } = useSession();
  const { candidates, seed } = result;
  const chosen = pickedIn(result, { ...settings, tolerance: settings.trainingTolerance }) ?? result.chosen;
  const choose = (at: number): void => {
    const [{ method, without }, fixed] = [candidates[at], fixedTolerance(candidates[at])];
    const isOwn = fixed !== null && fixed !== settings.trainingTolerance;
    change({ trainingModel: { method, ...(isOwn && { tolerance: fixed }), ...(without && { without }) } });
  };
  const act = (action: Action): void => void (action.kind === 'choose' && choose(action.index));
  const toMerge = result.shortfall?.toMerge ?? [];
  const names = candidates.map((candidate) => candidateName(candidate, result));
  const [first, ...also] = runsBehind(result, group);
  return (
    <ActionContext.Provider value={act}>
      <Blocks of={learnAnswer(result, chosen)} />
      <div class="controls">
        {toMerge.length > 0 && <MergeGroups column={result.groupColumns[0].name} groups={toMerge} />}
        <Select label="Model" value={chosen} choices={[...names.entries()]} onChange={choose} />
        {(chosen > 0 || !leadingRefusal(result)) && (
          <ResultButton
            primary={toMerge.length === 0}
            onClick={() => requestWrite('saveModel', { trained: candidates[chosen].model })}
          >
            {chosen > 0 ? 'Save model…' : 'Save the baseline…'}
          </ResultButton>
        )}
        <ExportReport blocks={() => learnDocument(result, chosen)} {...first} also={also} seed={seed} />
      </div>
      <div class="trained-models">
        <Blocks of={learnDetails(result, chosen)} />
      </div>
    </ActionContext.Provider>
  );
}

/** The settings alone give the chosen model. A score's methods are trained together, once for each tolerance. */
function runsBehind({ candidates, refusals, start, learner, search }: LearnResult, group?: string): Run[] {
  const runs = candidates
    .filter(({ method, without }) => method !== 'none' && method !== 'one-cut-off' && !without)
    .map((each) => ({ method: each.method, tolerance: fixedTolerance(each) ?? undefined }))
    .filter(
      (run, at, all) =>
        start !== 'score' || all.findIndex((other) => other.tolerance === run.tolerance) === at,
    )
    .map((run) => (start === 'score' ? { ...run, learner } : run));
  const searched = search ? [{ method: 'fewer-columns' }] : [];
  const chosen = runs.length === 0 && refusals.length > 0 ? { method: 'none' } : {};
  return [chosen, ...runs, ...searched].map((options, at) => ({
    name: 'learn',
    options: { ...options, group, out: at === 0 ? 'model.json' : `model-${at + 1}.json` },
  }));
}
