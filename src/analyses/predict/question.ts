import { subjectsIn } from '../../cohort/fact-subjects';
import { rolesOf } from '../../cohort/read';
import { unlessRefused } from '../../common/errors';
import { quotedColumns, say } from '../../common/message';
import { type Notice, noticeIf } from '../../common/notice';
import { namesOf } from '../../common/words';
import type { Model } from '../../models/files/model';
import { modelRoles } from '../../models/apply';
import {
  applyChange,
  factChange,
  factsUnder,
  type SettingsChange,
  underTheirColumns,
} from '../../options/changes';
import { declaredBy } from '../../options/declaration';
import type { Facts, Settings } from '../../options/settings';
import type { Column, TableInput } from '../../roles/column';
import { hasGroups, withRecoding } from '../../roles/model';
import { isNoiseOpen } from '../../roles/open-noise';
import { privatizationOf } from '../../roles/privatization';
import { namesGroup, type Roles } from '../../roles/roles';
import { unmeasuredNotices } from '../../roles/trained-for';
import { needsLabel } from '../../stats/rates/criteria';
import { bareName, lookUpField } from '../../table/names';

/**
 * The question that the model was trained for, as far as this table can answer it and its settings ask no other, and
 * what is known of the column of its predictions.
 */
export async function questionOf(
  table: TableInput,
  model: Model,
  roles: Roles,
): Promise<{ settings: Settings; output: Facts; notices: Notice[] }> {
  const { frame } = table;
  const { missing, caseSensitive } = roles.settings;
  const recoded = withRecoding(frame, table.settings, model.reading);
  const settings = { ...underTheirColumns(recoded, await subjectsIn(table)), missing, caseSensitive };
  const columnOf = (name: string): Column | undefined => roles.columns[lookUpField(frame, name)];
  const groups = model.groupColumns.map(({ column }) => bareName(column));
  const label = roles.settings.unlabelled
    ? undefined
    : columnOf(model.label.column)
      ? model.label.column
      : settings.label;
  const criterion = settings.criterion ?? model.criterion;
  const audited = await groupsToAudit(
    { ...table, settings: applyChange(settings, label === undefined ? {} : { label }) },
    model,
  );
  const { question, facts } = modelRoles(model);
  const { favourable, blank, trainedFor } = question;
  const own = (name: string): Facts => factsUnder(settings, frame.names, name);
  const outcome = { favourable, positive: model.label.positive };
  const flags = groups.length === 1 && declaredBy(settings);
  const changes: SettingsChange[] = [
    // With no label, a stray column could be guessed for one.
    label === undefined ? { unlabelled: true, label: null } : { label },
    { criterion: label === undefined && needsLabel(criterion) ? null : criterion, ...audited },
    label === undefined
      ? {}
      : factChange(label, {
          favourable,
          blank,
          ...own(label),
          ...(label === model.label.column && { positive: outcome.positive }),
        }),
    ...facts.flatMap(([name, { didNotSay, maybePrivatized }]) => {
      const column = columnOf(name);
      if (!column) return [];
      const isOpen = isNoiseOpen(column, (groups.includes(name) && flags) || {});
      const known = maybePrivatized ? isOpen && { maybePrivatized } : { didNotSay };
      return factChange(name, { ...known, ...own(name) });
    }),
    ...model.groupColumns.flatMap(({ bins }, at) => {
      const column = columnOf(groups[at]);
      const privatized = flags && column && { ...privatizationOf(column, flags), k: undefined };
      return column
        ? factChange(groups[at], {
            bins: bins?.edges,
            ...own(groups[at]),
            ...(privatized && { privatized }),
          })
        : [];
    }),
  ];
  const message = say`The model was trained for the groups of ${quotedColumns(groups)}, which this table lacks, so an audit of the copy cannot use them.`;
  const output = {
    ...(label === undefined && outcome),
    trainedFor,
    predictionReadsGroup: readsNoise(model) || undefined,
  };
  return {
    settings: changes.reduce(applyChange, settings),
    output,
    notices: [
      ...unmeasuredNotices(label === undefined ? trainedFor : undefined),
      ...noticeIf(!audited && settings.group === undefined, 'no-model-group', message),
    ],
  };
}

/**
 * What makes an audit of the copy cover the model's group and the other protected columns. Nothing, where the table
 * lacks that group.
 */
async function groupsToAudit(table: TableInput, model: Model): Promise<SettingsChange | undefined> {
  const { frame, settings } = table;
  const { group, ...spread } = modelRoles(model).groups;
  const own = [group ?? []].flat().map(bareName);
  if (!hasGroups(frame, { group: own, ...spread })) return undefined;
  const isAmong =
    (names: string[]) =>
    (name: string): boolean =>
      names.some((other) => lookUpField(frame, other) === lookUpField(frame, name));

  const found = (await unlessRefused(() => rolesOf(table, { groups: 'each' })))?.groupings ?? [];
  const evident = found.flatMap(({ basis, columns }) =>
    basis === 'evident' ? namesOf(columns).map(bareName) : [],
  );
  const others = (settings.protected ?? (namesGroup(settings) ? [] : evident)).filter(
    (name) => !isAmong(own)(name),
  );
  const listing = (names: string[]): SettingsChange => (names.length > 0 ? { protected: names } : {});

  if (namesGroup({ ...settings, protected: undefined }))
    return listing([...own.filter((name) => !isAmong([settings.group ?? []].flat())(name)), ...others]);
  if (own.length !== 1 || Object.keys(spread).length > 0)
    return { ...(own.length > 0 && { group: own }), ...spread, ...listing(others) };
  // A list would stand for the user's word that no other column is protected, so one that is not needed is not written.
  return !namesGroup(settings) && isAmong(evident)(own[0]) ? {} : listing([...own, ...others]);
}

function readsNoise({ postProcessing, groupColumns }: Model): boolean {
  return postProcessing !== null && groupColumns.some(({ epsilon, matrix }) => epsilon !== null || matrix);
}
