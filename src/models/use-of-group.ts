import type { Method } from '../options/training';

export const readsGroup = (method: Method): boolean => method === 'two-step' || method === 'cut-offs';

/** These read no group, and narrow a gap by inferring it from other columns. */
export const leansOnProxies = (method: Method): boolean => method === 'one-step' || method === 'group-blind';
