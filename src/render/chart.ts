import type { Message, Resting } from '../common/message';
import type { Action } from './rich-text';

/** A chart as plain data. Its figures are always in a table or a sentence too, for those who cannot see it. */
export type Chart = { description: Message; series: Message[] } & (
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
  /** The distance between two of the values, shaded and named. */
  gaps?: (Resting & { from: number; to: number; label: string })[];
}

export interface Dot {
  row: Message;
  series: Message;
  value: number | null;
  low?: number;
  high?: number;
  /** Where dots differ in size: the share of people that it stands for. */
  size?: number;
  tip?: Message;
}

/** A row for each way of asking: a bar of what it asks, and beside it a dot of how well it does. */
export interface PolicyChart {
  kind: 'policies';
  bars: string;
  dots: string;
  isPercent: boolean;
  rows: {
    name: string;
    /** The promise that it keeps, and a few words to stand under its name. */
    keeps: string;
    remark?: string;
    asked: number;
    estimate: number;
    low: number;
    high: number;
    text: string;
  }[];
}

export interface Axis {
  label: Message;
  isLog?: boolean;
  isPercent?: boolean;
  /** Whether its values are differences of rates. */
  isPoints?: boolean;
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

export interface ChartPoint extends Resting {
  x: number;
  y: number;
  series: Message;
  tip: Message;
  /** Written beside it. A chart whose points all have one needs no legend. */
  label?: string;
  /** Whiskers along either axis. */
  xRange?: [number, number];
  yRange?: [number, number];
  /** Drawn with a ring around it. */
  isChosen?: boolean;
  action?: Action;
}

/** A bar from 0 for each name, with its interval. */
export interface BarChart {
  kind: 'bars';
  /** With `isPoints`, values are differences of rates. */
  x: { label: string; isPoints?: boolean };
  /** `text` is written at the end of the bar's row. */
  bars: { name: Message; value: number; low: number; high: number; text?: string }[];
}

/** A figure at each x, as a line in its band. */
export interface CurveChart {
  kind: 'curve';
  x: string;
  /** With `isPoints`, values are differences of rates. */
  y: { label: string; isPoints?: boolean };
  points: { x: number; estimate: number | null; low: number; high: number }[];
  level: { y: number; label: string };
  /** The x that is marked. */
  chosen?: number;
}

/** A difference of rates with its sign. Where it cannot be told it has no estimate, and is not drawn. */
export interface Gap extends Resting {
  name: Message;
  estimate: number | null;
  low: number;
  high: number;
}

/** A row for each gap, about a line at 0. Summaries are diamonds. */
export interface ForestChart {
  kind: 'forest';
  label: string;
  rows: (Gap & { isSummary?: boolean })[];
}

/** A gap over time, as a line in its band. */
export interface TrendChart {
  kind: 'trend';
  label: string;
  periods: (Gap & { start: string })[];
}
