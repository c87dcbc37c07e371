import * as Plot from '@observablehq/plot';
import type { Worded } from '../common/map-messages';
import type { ChartPoint } from './chart';

const LETTER_PIXELS = 6.2;
const LINE_PIXELS = 13;
const DOT_PIXELS = 7;
const RING_PIXELS = 12;
/** Sideways first, where a name is easiest to read as its point's. */
const DIRECTIONS = [0, 180, 40, -40, 140, -140, 90, -90, 65, -65, 115, -115].map(
  (degrees) => (degrees * Math.PI) / 180,
);
const DISTANCES = [0, 12, 26, 42, 60, 80];

/** By its centre and half its size. */
interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Spot {
  x: number;
  y: number;
  label: string;
  isChosen?: boolean;
}

const overlap = (a: Box, b: Box): number =>
  Math.max(0, a.width + b.width - Math.abs(a.x - b.x)) *
  Math.max(0, a.height + b.height - Math.abs(a.y - b.y));

/** For each spot, the nearest place in the frame where its name covers no point and no other name, and the place that a line to it ends at. */
function placeLabels(spots: Spot[], frame: Box): { box: Box; end: { x: number; y: number } }[] {
  const radiusOf = ({ isChosen }: Spot): number => (isChosen ? RING_PIXELS : DOT_PIXELS);
  const taken: Box[] = spots.map((spot) => ({ ...spot, width: radiusOf(spot), height: radiusOf(spot) }));
  return spots.map((spot) => {
    const [width, height] = [(spot.label.length * LETTER_PIXELS) / 2, LINE_PIXELS / 2];
    const places = DISTANCES.flatMap((distance) =>
      DIRECTIONS.map((angle) => {
        const [across, up] = [Math.cos(angle), Math.sin(angle)];
        const reach = radiusOf(spot) + 2 + distance;
        const end = { x: spot.x + reach * across, y: spot.y - reach * up };
        const side = (lean: number): number => (Math.abs(lean) < 0.1 ? 0 : Math.sign(lean));
        const box = { x: end.x + side(across) * width, y: end.y - side(up) * height, width, height };
        const outside = Math.max(
          0,
          Math.abs(box.x - frame.x) + width - frame.width,
          Math.abs(box.y - frame.y) + height - frame.height,
        );
        return {
          box,
          end,
          cost: 100 * outside + taken.reduce((total, other) => total + overlap(box, other), 0),
        };
      }),
    );
    const best = places.reduce((least, place) => (place.cost < least.cost ? place : least));
    taken.push(best.box);
    return best;
  });
}

/** A line from each point that has a name, and the name. Where they go is known only in pixels. */
export function labelMarks(points: Worded<ChartPoint>[]): [lines: Plot.Markish, names: Plot.Markish] {
  const named = points.filter(({ label }) => label !== undefined);
  const placed =
    (keys: [string, string], part: 'box' | 'end'): Plot.InitializerFunction =>
    (data, facets, _, { x, y }, { width, height, marginLeft, marginRight, marginTop, marginBottom }) => {
      const spots = named.map((point) => ({ ...point, x: x!(point.x), y: y!(point.y), label: point.label! }));
      const places = placeLabels(spots, {
        x: (width + marginLeft - marginRight) / 2,
        y: (height + marginTop - marginBottom) / 2,
        width: (width - marginLeft - marginRight) / 2,
        height: (height - marginTop - marginBottom) / 2,
      });
      const channel = (axis: 'x' | 'y') => ({ value: places.map((place) => place[part][axis]), scale: null });
      return { data, facets, channels: { [keys[0]]: channel('x'), [keys[1]]: channel('y') } };
    };
  const line = {
    x1: 'x',
    y1: 'y',
    x2: 'x',
    y2: 'y',
    strokeOpacity: 0.5,
    strokeWidth: 1,
    pointerEvents: 'none',
  };
  // The halo keeps a name legible where a line runs through it.
  const name = {
    x: 'x',
    y: 'y',
    text: 'label',
    fill: 'currentColor',
    stroke: 'var(--page)',
    fontSize: 11,
    pointerEvents: 'none',
    className: 'names',
  };
  return [
    Plot.link(named, { ...line, initializer: placed(['x2', 'y2'], 'end') }),
    Plot.text(named, { ...name, initializer: placed(['x', 'y'], 'box') }),
  ];
}
