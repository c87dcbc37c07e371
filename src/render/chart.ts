import type { Message } from '../common/message';
import type { Action } from './action';
import type { BarChart } from './chart-bars';
import type { CurveChart } from './chart-curve';
import type { ForestChart, TrendChart } from './chart-gaps';

/** A chart as plain data. Its figures are always in a table or a sentence too, for those who cannot see it. */
export type Chart = { description: Message; series: string[] } & (
  BarChart | CurveChart | ShareChart | IntervalChart | PointChart | ForestChart | TrendChart | PolicyChart
);

/** A bar for each x, cut into the series' shares of it. */
export interface ShareChart {
  kind: 'shares';
  x: string;
  y: string;
  bars: { x: string; series: string; share: number; tip: string }[];
}

/** A dot plot of rates: a row for each name, with a whisker where there is an interval. */
export interface IntervalChart {
  kind: 'intervals';
  x: string;
  dots: Dot[];
  /** Whether the first series' value is written at the end of each row. */
  showsValues?: boolean;
}

export interface Dot {
  row: string;
  series: string;
  value: number | null;
  low?: number;
  high?: number;
  /** Where dots differ in size: the share of people that it stands for. */
  size?: number;
  tip?: string;
  isPersonal?: boolean;
}

/** A row for each way of asking: a bar of what it asks, and beside it a dot of how well it does. */
export interface PolicyChart {
  kind: 'policies';
  bars: string;
  dots: string;
  rows: { name: string; asked: number; estimate: number; low: number; high: number; text: string }[];
}

export interface Axis {
  label: Message;
  isLog?: boolean;
  isPercent?: boolean;
}

export interface PointChart {
  kind: 'points';
  x: Axis;
  y: Axis;
  points: ChartPoint[];
  /** Whether a line runs through each series. */
  joined?: boolean;
  /** Dashed horizontal lines to compare the points with. */
  levels?: { y: number; label: string }[];
}

export interface ChartPoint {
  x: number;
  y: number;
  series: string;
  tip: string;
  /** Whiskers along either axis. */
  xRange?: [number, number];
  yRange?: [number, number];
  /** Drawn with a ring around it. */
  isChosen?: boolean;
  action?: Action;
}
