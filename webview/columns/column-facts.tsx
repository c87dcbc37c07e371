import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { AuditRolesResult } from '../../src/analyses/columns/roles';
import { listed, namesOf, plural } from '../../src/common/words';
import { type FactsChange, factsUnder } from '../../src/options/changes';
import { isNoisy } from '../../src/options/declaration';
import type { Facts } from '../../src/options/settings';
import type { Value } from '../../src/table/reading';
import { PositiveSelect } from '../auditor/outcome-roles';
import { NumberField, type NumberKind, ParsedField, readNumber } from '../fields';
import { JobView } from '../job-view';
import { TickList } from '../sentence';
import { changeOfFacts, useSession } from '../state';
import { useJob } from '../use-job';
import { ComparedGroups, hasJointGroups } from './grouping';
import { PrivatizationFields } from './privatization';
import { headerName, type RoleHolder } from './role-change';
import { ValuesEditor } from './values-editor';

export const COST: NumberKind = {
  expected: 'a number from 0 to 1e9',
  accepts: (value) => value >= 0 && value <= 1e9,
};
const BIN_COUNT: NumberKind = {
  expected: 'a whole number from 2 to 1000',
  accepts: (value) => Number.isInteger(value) && value >= 2 && value <= 1000,
};

interface Props {
  column: RoleHolder;
  names: string[];
  /** As an audit reads the table. */
  audited?: AuditRolesResult;
}

/** All that can be said of one column. */
export function ColumnFacts({ column: { name, role }, names, audited }: Props): VNode {
  const { settings, change: changeSettings } = useSession();
  const [sought, setSought] = useState('');
  const isGroup = role === 'protected';
  const job = useJob('columnValues', { column: name, sought, isGroup });
  const facts = factsUnder(settings, names, name);
  const change = (changed: FactsChange): void =>
    changeSettings(changeOfFacts(settings, names, name, changed));
  const isFirstGroup = audited?.groups.at(0)?.name === name;
  const isCrossed = audited && hasJointGroups(audited, settings) && namesOf(audited.groups).includes(name);
  const values = job.latest;
  if (!values) return <JobView job={job}>{() => null}</JobView>;

  const { group, groupNames, isNumeric, hasManyNumbers } = values;
  const spelt = (typed: Value): string => headerName(group.values, String(typed)) ?? String(typed);
  const refusals = facts.didNotSay?.map(spelt).filter(Boolean) ?? group.refusals;
  const editor = <ValuesEditor {...{ values, facts, sought }} onSeek={setSought} onChange={change} />;
  return (
    <>
      {isGroup && !isCrossed && (
        <ComparedGroups
          names={groupNames}
          refusals={refusals}
          choices={isFirstGroup ? { ...facts, ...settings } : facts}
          onChange={change}
        />
      )}
      {isGroup && !hasManyNumbers && (
        <TickList
          legend="Values that mean “did not say”"
          values={group.values}
          ticked={refusals}
          onChange={(didNotSay) => change({ didNotSay })}
        />
      )}
      {hasManyNumbers ? (
        <details>
          <summary>Values</summary>
          {editor}
        </details>
      ) : (
        editor
      )}
      <div class="controls">
        {((isNumeric && group.values.length > 2) || facts.bins !== undefined) && (
          <BinFields
            bins={facts.bins}
            what={isGroup ? 'bands' : 'bins'}
            onChange={(bins) => change({ bins })}
          />
        )}
        {(role === 'feature' || isGroup) && (
          <NumberField
            label="Privacy cost"
            value={facts.cost}
            placeholder="1"
            kind={COST}
            onChange={(cost) => change({ cost })}
          />
        )}
        {audited?.label?.name === name && <PositiveSelect columns={names} label={audited.label} />}
        <PrivatizationFields group={group} columns={names} />
      </div>
    </>
  );
}

interface BinProps {
  bins: Facts['bins'];
  what: string;
  onChange(bins: number | number[] | null): void;
}

function BinFields({ bins, what, onChange }: BinProps): VNode {
  return (
    <>
      <NumberField
        label={`Equal ${what}`}
        value={typeof bins === 'number' ? bins : undefined}
        placeholder="how many"
        kind={BIN_COUNT}
        onChange={onChange}
      />
      <ParsedField
        label="Or cut at"
        size={10}
        text={Array.isArray(bins) ? bins.join(', ') : ''}
        placeholder="30, 50"
        expected="numbers, with commas between"
        parse={(text) => [text.split(',').map(readNumber)].find((edges) => edges.every(Number.isFinite))}
        onChange={onChange}
      />
    </>
  );
}

/** The same in a few words, for a row that is closed. */
export function factsInBrief(
  { recode, bins, cost, privatized, compare, reference, didNotSay = [] }: Facts,
  distinct?: number,
): string[] {
  const refusals = didNotSay.map(String).filter(Boolean);
  return [
    recode && 'recoded',
    typeof bins === 'number' ? plural(bins, 'bin') : bins && `cut at ${listed(bins.map(String), 3)}`,
    compare && `compare ${compare.length}${distinct && !bins ? ` of ${distinct - refusals.length}` : ''}`,
    reference !== undefined && `against ${reference === 'highest' ? 'the highest rate' : reference}`,
    refusals.length > 0 && `did not say: ${listed(refusals, 2)}`,
    privatized && (isNoisy(privatized) ? 'privatized' : 'true values'),
    cost !== undefined && `cost ${cost}`,
  ].filter((words) => typeof words === 'string');
}
