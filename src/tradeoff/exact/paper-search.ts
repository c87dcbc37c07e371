import { hasDistinguishableRow } from './cells';
import type { Examiner } from './examiner';
import { Frontier, type Branch } from './frontier';

/**
 * Algorithm 1 of Rastegarpanah, Crovella and Gummadi (2020): extend a set by each feature to the right of
 * its last one, unless some row is distinguishable under it.
 */
export function paperSearch(root: Branch, examiner: Examiner): void {
  const frontier = new Frontier();
  frontier.add(root);
  for (let branch = frontier.take(); branch; branch = frontier.take()) {
    const { set, extensions, limit } = branch;
    extensions.forEach((feature, i) => {
      const child = { set: [...set, feature], extensions: extensions.subarray(i + 1), limit };
      const cells = examiner.examine(child.set);
      if (hasDistinguishableRow(cells)) examiner.record.ledger.skip('distinguishable', child);
      else frontier.add(child);
    });
  }
}
