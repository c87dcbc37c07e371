import { render, type VNode } from 'preact';
import type { Subject, View } from '../src/editor/panels/protocol';
import { applyChange, type SettingsChange } from '../src/options/changes';
import { AuditorPage } from './auditor/auditor';
import { PlannerPage } from './auditor/planner';
import { EstimatorPage } from './estimator/estimator';
import { connect, send } from './host';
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
  trainer: TrainerPage,
  sweep: SweepPage,
  estimator: EstimatorPage,
};
const root = document.body.appendChild(document.createElement('div'));

function show(subject: Subject): void {
  const change = (changed: SettingsChange): void => {
    show({ ...subject, settings: applyChange(subject.settings, changed) });
    send({ type: 'change-settings', change: changed });
  };
  const Page = VIEWS[subject.view];
  render(
    <SessionContext.Provider value={{ ...subject, change }}>
      <Page />
    </SessionContext.Provider>,
    root,
  );
}

connect(show);
