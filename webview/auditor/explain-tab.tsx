import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { auditDocument } from '../../src/analyses/audit/describe';
import { describeAnswer } from '../../src/analyses/audit/describe-answer';
import {
  describeDrivers,
  describeSubgroups,
  type Explanation,
  explanationDocument,
} from '../../src/analyses/explain/describe';
import type { Subgroup } from '../../src/analyses/explain/subgroups';
import { editorText } from '../../src/common/message';
import type { TextFile } from '../../src/editor/panels/protocol';
import type { Action } from '../../src/render/rich-text';
import type { JobParams } from '../../src/runtime/registry';
import { Blocks } from '../blocks';
import { ExportReport } from '../export-report';
import { JobView } from '../job-view';
import { ActionContext, useSession } from '../state';
import { Button, namedChoices, Select } from '../toolkit';
import { useAudit, useJob } from '../use-job';

export function ExplainTab({ model }: { model?: TextFile }): VNode {
  const { revision } = useSession();
  // Another table or group column may not have these groups.
  const [picked, setPicked] = useState<{ revision: unknown; options: JobParams<'explain'> }>();
  const options = { model, ...(picked?.revision === revision && picked.options) };
  const job = useJob('explain', options);
  const pick = ({ audit }: Explanation, compare: string[]): void =>
    setPicked({ revision, options: { ...audit, group: audit.group ?? options.group, compare } });
  // A subgroup is never saved as a setting, where it would narrow every later audit and gate.
  const [subgroup, setSubgroup] = useState<Subgroup>();
  const choose = (result: Explanation) => (action: Action) =>
    action.kind === 'choose' && setSubgroup(result.subgroups[action.index]);
  return (
    <JobView job={job}>
      {(result) => (
        <ActionContext.Provider value={choose(result)}>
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
            <SubgroupAudit
              subgroup={subgroup}
              options={{
                ...options,
                ...result.audit,
                group: result.audit.group ?? options.group,
                where: subgroup.conditions,
              }}
              onClose={() => setSubgroup(undefined)}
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

function SubgroupAudit({
  subgroup,
  options,
  onClose,
}: {
  subgroup: Subgroup;
  options: JobParams<'audit'>;
  onClose(): void;
}): VNode {
  const job = useAudit(options);
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => section.current!.scrollIntoView({ block: 'nearest' }), [subgroup, !job.latest]);
  return (
    <section ref={section} class="question">
      <h2>Where {editorText(subgroup.description)}</h2>
      <JobView job={job}>
        {(result) => (
          <>
            {result.basis === 'groups' && <Blocks of={describeAnswer(result)} />}
            <div class="row">
              <ExportReport blocks={() => auditDocument(result)} name="audit" options={options} />
              <Button onClick={onClose}>Close</Button>
            </div>
          </>
        )}
      </JobView>
    </section>
  );
}
