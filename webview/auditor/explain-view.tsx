import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { auditDocument } from '../../src/analyses/audit/describe';
import { describeAnswer } from '../../src/analyses/audit/describe-answer';
import type { GroupAudit } from '../../src/analyses/audit/result';
import {
  describeDrivers,
  describeSubgroup,
  describeSubgroups,
  type Explanation,
  explanationDocument,
} from '../../src/analyses/explain/describe';
import type { Subgroup } from '../../src/analyses/explain/subgroups';
import { headcount, namesOf } from '../../src/common/words';
import type { Action } from '../../src/render/rich-text';
import type { JobParams } from '../../src/runtime/registry';
import { Blocks } from '../blocks';
import { ExportReport } from '../export-report';
import { JobView } from '../job-view';
import { ActionContext } from '../state';
import { Button, namedChoices, Select } from '../toolkit';
import { useAudit, useJob } from '../use-job';

const keyOf = ({ conditions }: Subgroup): string => JSON.stringify(conditions);

export function ExplainView({ lead }: { lead: GroupAudit }): VNode {
  // A pair holds for as long as the audit is of these groups.
  const reading = JSON.stringify([
    namesOf(lead.groupColumns),
    namesOf(lead.groups),
    lead.criterion,
    lead.class,
  ]);
  const [picked, setPicked] = useState<{ reading: string; options: JobParams<'explain'> }>();
  // Controls change the usual criterion of the audit alone.
  const options = {
    ...(lead.adjusted && { criterion: lead.criterion }),
    ...(picked?.reading === reading && picked.options),
  };
  const job = useJob('explain', options);
  const pick = ({ audit }: Explanation, compare: string[]): void =>
    setPicked({ reading, options: { ...audit, group: audit.group ?? options.group, compare } });
  // A subgroup is never saved as a setting, where it would narrow every later audit and gate.
  const [opened, setOpened] = useState<string>();
  const subgroup = job.latest?.subgroups.find((each) => keyOf(each) === opened);
  const open = (result: Explanation) => (action: Action) =>
    action.kind === 'choose' && setOpened(keyOf(result.subgroups[action.index]));
  return (
    <JobView job={job}>
      {(result) => (
        <ActionContext.Provider value={open(result)}>
          {result.groups.length > 2 && (
            <div class="controls">
              {[
                [result.higher, result.lower],
                [result.lower, result.higher],
              ].map(([own, other], at) => (
                <Select
                  label={at === 0 ? 'Higher rate' : 'Lower rate'}
                  value={own}
                  choices={namedChoices(result.groups.filter((name) => name !== other))}
                  onChange={(name) => pick(result, [name, other])}
                />
              ))}
            </div>
          )}
          <Blocks of={describeSubgroups(result)} />
          {subgroup && (
            <OpenSubgroup
              key={opened}
              {...{ result, subgroup }}
              options={{
                ...options,
                ...result.audit,
                group: result.audit.group ?? options.group,
                where: subgroup.conditions,
              }}
              onClose={() => setOpened(undefined)}
            />
          )}
          <Blocks of={describeDrivers(result)} />
          <ExportReport
            blocks={() => explanationDocument(result)}
            name="explain"
            options={options}
            seed={result.seed}
          />
        </ActionContext.Provider>
      )}
    </JobView>
  );
}

interface OpenProps {
  result: Explanation;
  subgroup: Subgroup;
  options: JobParams<'audit'>;
  onClose(): void;
}

/** It opens on the gap that is listed. An audit of it asks another question, and waits to be asked for. */
function OpenSubgroup({ result, subgroup, options, onClose }: OpenProps): VNode {
  const [isAudited, setAudited] = useState(false);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => section.current!.scrollIntoView({ block: 'nearest' }), []);
  return (
    <section ref={section} class="question" aria-label="The subgroup">
      <Blocks of={describeSubgroup(result, subgroup)} />
      {isAudited && <SubgroupAudit options={options} />}
      <div class="row">
        {!isAudited && (
          <Button onClick={() => setAudited(true)}>Audit all {headcount(subgroup.rows)} in it</Button>
        )}
        <Button onClick={onClose}>Close</Button>
      </div>
    </section>
  );
}

function SubgroupAudit({ options }: Pick<OpenProps, 'options'>): VNode {
  return (
    <JobView job={useAudit(options)}>
      {(result) => (
        <>
          <p class="aside">
            This audit takes both halves of the people and every rate, so its figure differs.
          </p>
          {result.basis === 'groups' && <Blocks of={describeAnswer({ ...result, questions: [] })} />}
          <ExportReport blocks={() => auditDocument(result)} name="audit" options={options} />
        </>
      )}
    </JobView>
  );
}
