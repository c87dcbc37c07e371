import { hasDesign, selectionRates } from '../../src/analyses/audit/reading';
import type { GroupAudit } from '../../src/analyses/audit/result';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { sum } from '../../src/common/arithmetic';
import type { SettingsChange } from '../../src/options/changes';
import type { Settings } from '../../src/options/settings';
import type { Start } from '../../src/options/training';
import { startChange } from './set-up';

/** What training takes over from an audit. The compared groups need no carrying, since the two share them. */
export function shrinkChange(
  audit: GroupAudit & { isLabelConfirmed?: boolean },
  roles: AuditRolesResult | undefined,
  settings: Settings,
): SettingsChange {
  const { trainingStart = 'features', trainingLearner, trainingSolver } = settings;
  const start = startFor(roles, trainingStart);
  const isSameTask = start === trainingStart;
  const isLinear =
    hasDesign(audit, 'unary') || (isSameTask && (trainingLearner === 'linear' || trainingSolver));
  const holdsVolume = start === 'score' || (start === 'features' && !isLinear);
  const { criterion } = audit;
  return {
    ...(!isSameTask && startChange(start)),
    // Training would otherwise choose afresh, between the decisions and their outcome.
    ...(roles?.prediction && roles.label && audit.isLabelConfirmed !== false && { label: roles.label.name }),
    trainingCriterion: criterion === 'impact-ratio' && !holdsVolume ? 'demographic-parity' : criterion,
    // A score's own cut-off gives today's volume. A new model has to be told it.
    trainingVolume: start === 'features' && holdsVolume ? volumeOf(audit) : null,
  };
}

/** An audited score is mended, as are decisions that have nothing beside them to learn from. */
function startFor(roles: AuditRolesResult | undefined, present: Start): Start {
  if (!roles?.label || !roles.prediction) return 'features';
  if (roles.prediction.isScore) return 'score';
  return !roles.hasOthers || present === 'decisions' ? 'decisions' : 'features';
}

function volumeOf(audit: GroupAudit): number | null {
  if (!audit.isFavourableKnown || audit.classes) return null;
  const rates = selectionRates(audit);
  const share =
    sum(rates.map(({ estimate, size }) => (estimate ?? 0) * size)) / sum(rates.map(({ size }) => size));
  const rounded = Number(share.toFixed(3));
  return rounded > 0 && rounded < 1 ? rounded : null;
}
