// The loops of growing and scoring trees, in AssemblyScript. They keep nothing in memory but what they are handed, so
// that threads can share one.

export { add, count, partition, reset, subtract } from './histograms';
export { logistic } from './logistic';
export { bestSplit } from './tree-splits';
export { addTree, layOut, nest } from './tree-sums';
