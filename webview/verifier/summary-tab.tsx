import type { VNode } from 'preact';
import { describeEvidence, describePromises } from '../../src/analyses/verify/describe';
import type { VerifyResult } from '../../src/analyses/verify/result';
import { EXACT_HEADING, summarizeWaysOut, waysOutTables } from '../../src/analyses/ways-out/describe';
import { policyGroupTables, policyTables } from '../../src/analyses/ways-out/describe-policies';
import type { Priced } from '../../src/analyses/ways-out/policies';
import type { WaysOutResult } from '../../src/analyses/ways-out/result';
import { type Block, folded } from '../../src/render/blocks';
import { Blocks } from '../blocks';
import { JobView } from '../job-view';
import { Outdatable } from '../outdatable';
import type { JobState } from '../use-job';
import { type Raised, SearchLonger } from './search-longer';
import { GroupsLink, PrivacySelect } from './set-up';

interface Props {
  verification: JobState<VerifyResult>;
  policies: JobState<Priced>;
  /** Absent while they wait for the prices, or for the same answer as those do. */
  exact?: JobState<WaysOutResult>;
  onLonger(limits: Raised): void;
}

const foldedIfAny = (summary: string, blocks: Block[]): Block[] =>
  blocks.length > 0 ? [folded(summary, ...blocks)] : [];

export const policyDetails = (priced: Priced): Block[] => [
  ...policyTables(priced),
  ...foldedIfAny('For each group', policyGroupTables(priced)),
];

export function SummaryTab({ verification, policies, exact, onLonger }: Props): VNode {
  const priced = policies.latest;
  const ofVerdict = (describe: (result: VerifyResult) => Block[]): VNode => (
    <Outdatable job={verification}>
      <Blocks of={verification.latest ? describe(verification.latest) : []} />
    </Outdatable>
  );
  return (
    <>
      {ofVerdict(describePromises)}
      <PrivacySelect />
      {priced?.policies && (
        <Outdatable job={policies}>
          <Blocks of={policyDetails(priced)} />
          <GroupsLink />
        </Outdatable>
      )}
      {exact && (
        <section aria-label="The exact ways out">
          <Blocks of={[EXACT_HEADING]} />
          <JobView job={exact}>
            {(result) => (
              <>
                <Blocks of={summarizeWaysOut(result)} />
                <Blocks of={foldedIfAny('Who is asked for what', waysOutTables(result))} />
                <SearchLonger after={result} onClick={onLonger} />
              </>
            )}
          </JobView>
        </section>
      )}
      {ofVerdict(describeEvidence)}
    </>
  );
}
