import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { policiesDocument, summarizePolicies } from '../../src/analyses/ways-out/describe-policies';
import { notices } from '../../src/render/blocks';
import { Blocks } from '../blocks';
import { ExportMenu } from '../export-report';
import { JobView } from '../job-view';
import { hasQuestions, TryForm, TryFormButton } from '../try-form';
import { useJob } from '../use-job';
import { questionExports } from '../verifier/next-steps';
import { policyDetails } from '../verifier/summary-tab';

/** The ways of asking, with the model's decisions as their label. */
export function AsNeededTab({ model }: { model: string }): VNode {
  const [isTrying, setTrying] = useState(false);
  return (
    <JobView job={useJob('policies', { model })}>
      {(priced) => (
        <>
          {isTrying && hasQuestions(priced) ? (
            <TryForm options={{ model }} />
          ) : (
            <Blocks of={summarizePolicies(priced)} />
          )}
          <div class="row">
            {hasQuestions(priced) && (
              <TryFormButton isTrying={isTrying} primary={false} onChange={setTrying} />
            )}
            <ExportMenu
              blocks={() => policiesDocument(priced)}
              name="waysOut"
              options={{ model }}
              seed={priced.pricing.seed}
              items={questionExports(priced, { model })}
            />
          </div>
          <Blocks
            of={[...notices(priced.policies ? priced.pricing.notices : []), ...policyDetails(priced)]}
          />
        </>
      )}
    </JobView>
  );
}
