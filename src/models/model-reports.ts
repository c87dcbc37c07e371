// Which of a saved model's groups each person reported, for a model that reads the group.
import { groupName } from '../cohort/groups/crossing';
import { readGroupColumn } from '../cohort/groups/reports';
import { headcountByCategory } from '../cohort/people/by-person';
import type { People } from '../cohort/people/people';
import { CROWD } from '../common/crowd';
import { UserError } from '../common/errors';
import { flagHint, quotedColumn, say } from '../common/message';
import type { Notice } from '../common/notice';
import { plural } from '../common/words';
import { declaredBy } from '../options/declaration';
import type { Column } from '../roles/column';
import { askAboutNoise, isNoiseOpen } from '../roles/open-noise';
import { privatizationOf } from '../roles/privatization';
import type { Roles } from '../roles/roles';
import type { Attribute } from '../table/values/variable';
import { inBins } from './base-chances';
import type { Model } from './files/model';

export interface ModelReports {
  /** Each person's position in the model's groups, or their number for one who did not report. */
  reports: Uint32Array;
  notices: Notice[];
}

export function modelReports(model: Model, roles: Roles, people: People): ModelReports {
  const parts = model.groupColumns.map(({ column: name, categories, epsilon, bins, matrix }, _, all) => {
    const column = roles.find(name, 'model');
    const flags = (all.length === 1 && declaredBy(roles.settings)) || {};
    if (isNoiseOpen(column, flags)) throw askAboutNoise(column, all.length === 1 ? {} : undefined);
    const privatization = { ...privatizationOf(column, flags), categories };
    const read = inBins(column.values(), people, bins);
    const variable =
      epsilon === null && !matrix ? withoutRareStrangers(read, column, categories, people) : read;
    const part = readGroupColumn(
      column,
      { variable, privatization, didNotSay: column.facts.didNotSay },
      people,
    );
    const rounded = (rows?: number[][]): string => String(rows?.flat().map((chance) => chance.toFixed(4)));
    if (
      part.response.design === 'unary' ||
      rounded(matrix) !== rounded('matrix' in part.response ? part.response.matrix : undefined)
    ) {
      throw new UserError(
        'other-channel',
        say`This model was fitted to reports of another design than is declared for ${quotedColumn(column.name)}.`,
        say`Collect the column as in training, and declare that${flagHint('design')}.`,
        column.placeOf(),
      );
    }
    const found = part.response.epsilon;
    if (found === (epsilon ?? Infinity) || Math.abs(found - (epsilon ?? Infinity)) < 1e-6) return part;
    const holds = (value: number): string => (value === Infinity ? 'true values' : `reports at ε = ${value}`);
    throw new UserError(
      'other-channel',
      say`This model was fitted to ${holds(epsilon ?? Infinity)}, but ${quotedColumn(column.name)} is declared to hold ${holds(found)}.`,
      say`Privatize the column as in training, or declare its ε${flagHint('epsilon')}.`,
      column.placeOf(),
    );
  });
  const groupByName = new Map(model.groups.map((name, group) => [name, group]));
  const reports = people.rows.map(
    (_, at) =>
      groupByName.get(groupName(parts.map((part) => part.names[part.reports[at]] ?? ''))) ??
      model.groups.length,
  );
  const without = reports.filter((group) => group === model.groups.length).length;
  const message = `In ${plural(without, 'row')} there is no group that the model knows, so they are decided without one.`;
  return { reports, notices: without > 0 ? [{ code: 'no-report', message }] : [] };
}

/** A model names no true group of under five people, so those of a group that it lacks did not report. */
function withoutRareStrangers(read: Attribute, column: Column, known: string[], people: People): Attribute {
  const { keyOf } = column.values();
  const [keys, held] = [new Set(known.map(keyOf)), headcountByCategory(read, people)];
  const isKept = (value: string, at: number): boolean => keys.has(keyOf(value)) || held[at] >= CROWD;
  return { ...read, categories: read.categories.map((value, at) => (isKept(value, at) ? value : '')) };
}
