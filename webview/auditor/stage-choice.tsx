import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Stage, stagesOf } from '../../src/analyses/audit/standards/stages';
import type { Step } from '../../src/cohort/people/funnel';
import { optionalColumns } from '../column-roles';
import { type Choice, Select } from '../toolkit';
import { useJob } from '../use-job';

interface Props {
  columns: string[];
  funnel: Step[];
  stage: Stage;
  onStage: (stage: Stage) => void;
}

/** Whom a filing is of: one stage of the table's funnel, or those who have any one value. */
export function StageChoice({ columns, funnel, stage, onStage }: Props): VNode {
  const stages: Choice<Stage>[] = stagesOf(funnel).map(([title, each]) => [each, title]);
  const [condition] = Object.entries(stage.where ?? {}) as ([string, string] | undefined)[];
  // A column is picked before its value is.
  const [picked, pick] = useState<string | null>(null);
  const column = condition?.[0] ?? picked;
  const values = useJob('columnValues', column === null ? undefined : { column }).latest?.group;
  const choose = (chosen: Stage, next: string | null = null): void => {
    pick(next);
    onStage(chosen);
  };
  return (
    <>
      {(stages.length > 0 || stage.prediction !== undefined) && (
        <Select
          label="Stage"
          value={stage.prediction ?? null}
          choices={[
            [null, 'All together'],
            ...stages.map(([each, title]): Choice<string> => [each.prediction!, title]),
          ]}
          onChange={(name) => choose(stages.find(([each]) => each.prediction === name)?.[0] ?? {})}
        />
      )}
      {stage.prediction === undefined && (
        <Select
          label="Only those for whom"
          value={column}
          choices={optionalColumns(columns, 'no condition')}
          onChange={(name) => choose({}, name)}
        />
      )}
      {stage.prediction === undefined && column !== null && values?.name === column && (
        <Select
          label="Is"
          value={condition?.[1] ?? null}
          choices={optionalColumns(values.values, 'any value')}
          onChange={(value) => choose(value === null ? {} : { where: { [column]: value } }, column)}
        />
      )}
    </>
  );
}
