/** A chart as plain data. Its figures are always in a table or a sentence too, for those who cannot see it. */
export type Chart = { description: string } & ShareChart;

/** A bar for each x, cut into the series' shares of it. */
export interface ShareChart {
  kind: 'shares';
  x: string;
  y: string;
  series: string[];
  bars: { x: string; series: string; share: number; tip: string }[];
}
