import type { Notice } from '../common/notice';
import { groupMeans } from '../ldp/group-means';
import type { Groups } from '../ldp/groups';
import { binned, DEFAULT_BINS, type Feature, wantsBins } from '../table/bins';
import { categorize } from '../table/categories';
import type { Dataset } from '../table/dataset';
import { fieldsNamed, GROUP_NAMES } from '../table/guesses';
import { byField } from '../table/names';
import { attributeOf } from '../table/people';
import { findProxies, type Proxy } from '../table/proxies';
import type { Part } from '../table/split';
import type { JobContext } from './context';
import { groupedBy } from './grouped-by';

/** Held-out accuracies in one group. They are null where it cannot be told from the noise. */
export interface GroupLoss {
  group: string;
  bestAccuracy: number | null;
  accuracy: number | null;
  /** The interval of `accuracy`. */
  low: number;
  high: number;
  loss: number | null;
}

export interface KeptProxy extends Proxy {
  /** The protected column that it stands in for. */
  of: string;
}

export interface Protection {
  groups?: Groups;
  attributes: Feature[];
  notices: Notice[];
}

/** Unless the user names the groups, every column that is named like one counts as protected. */
export function readProtection(context: JobContext, dataset: Dataset): Protection {
  const { table, settings, monitor } = context;
  const { fields, groups, notices } = groupedBy(context, dataset);
  const named =
    settings.group === undefined
      ? fieldsNamed(table.layout, GROUP_NAMES).filter((field) => field !== dataset.label.field)
      : [];
  const all = [...new Set([...fields, ...named])];
  table.load(all, monitor);
  const bins = byField(table.layout, settings.bins, 'bins');
  const attributes = all.map((field) => {
    const attribute = attributeOf(categorize(table, field, settings), dataset);
    const request = bins.get(field) ?? (wantsBins(attribute) ? DEFAULT_BINS : undefined);
    return request !== undefined && attribute.numbers
      ? binned(attribute, request, dataset.weights)
      : attribute;
  });
  return { groups, attributes, notices };
}

/** `best` and `chosen` are each row's credit under the two choices. */
export function groupLosses(
  groups: Groups,
  held: Part,
  best: Float64Array,
  chosen: Float64Array,
): GroupLoss[] {
  const before = groupMeans(groups, held, (row) => best[row]);
  return groupMeans(groups, held, (row) => chosen[row]).map(({ group, mean, low, high }, at) => {
    const bestAccuracy = before[at].mean;
    const loss = mean === null || bestAccuracy === null ? null : bestAccuracy - mean;
    return { group, bestAccuracy, accuracy: mean, low, high, loss };
  });
}

export function keptProxies(attributes: Feature[], kept: Feature[], weights?: Float64Array): KeptProxy[] {
  return attributes.flatMap((attribute) => {
    const others = kept.filter(({ field }) => field !== attribute.field);
    return findProxies(attribute, others, weights).map((proxy) => ({ ...proxy, of: attribute.name }));
  });
}
