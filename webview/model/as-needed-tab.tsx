import type { VNode } from 'preact';
import { policiesDocument, summarizePolicies } from '../../src/analyses/ways-out/describe-policies';
import { notices } from '../../src/render/blocks';
import { Blocks } from '../blocks';
import { ExportMenu } from '../export-report';
import { JobView } from '../job-view';
import { useJob } from '../use-job';
import { questionExports } from '../verifier/next-steps';
import { policyDetails } from '../verifier/summary-tab';

/** The ways of asking, with the model's decisions as their label. */
export function AsNeededTab({ model }: { model: string }): VNode {
  return (
    <JobView job={useJob('policies', { model })}>
      {(priced) => (
        <>
          <Blocks of={summarizePolicies(priced)} />
          <div class="row">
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
