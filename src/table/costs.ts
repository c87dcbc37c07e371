import type { Feature } from './bins';
import type { Layout } from './layout';
import { byField } from './names';
import type { Settings } from './settings-schema';

/** Each feature's privacy cost: the user's own where they are in force, and otherwise 1. */
export function costsOf(layout: Layout, settings: Settings, features: Feature[]): number[] {
  const costs = byField(layout, settings.privacy === 'count' ? {} : settings.costs, 'costs');
  return features.map(({ field }) => costs.get(field) ?? 1);
}
