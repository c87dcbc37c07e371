import { render, type VNode } from 'preact';
import type { View } from '../src/editor/panels/protocol';
import { AuditorPage } from './auditor/auditor';
import { PlannerPage } from './auditor/planner';
import { CollectorPage } from './collector/collector';
import { EstimatorPage } from './estimator/estimator';
import { connect } from './host';
import { ModelPage } from './model/model-page';
import { SessionContext } from './state';
import { SweepPage } from './trainer/sweep';
import { TrainerPage } from './trainer/trainer';
import { VerifierPage } from './verifier/verifier';
import '../src/render/blocks.css';
import './panel.css';
import './toolkit.css';
import './paged-table.css';
import './sentence.css';
import './columns/columns.css';

const VIEWS: Record<View, () => VNode> = {
  verifier: VerifierPage,
  auditor: AuditorPage,
  planner: PlannerPage,
  collector: CollectorPage,
  trainer: TrainerPage,
  sweep: SweepPage,
  estimator: EstimatorPage,
  model: ModelPage,
};
const root = document.body.appendChild(document.createElement('div'));

connect((session) => {
  const Page = VIEWS[session.view];
  render(
    <SessionContext.Provider value={session}>
      <Page />
    </SessionContext.Provider>,
    root,
  );
});
