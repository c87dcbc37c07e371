import type { Plot } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { describeCutOff, gapCurve } from '../../src/analyses/audit/scores/describe-curve';
import type { Scores } from '../../src/analyses/audit/scores/result';
import { Blocks } from '../blocks';
import './cut-off-curve.css';

/** Each point of the curve is a whole audit, so a drag needs no worker. The cut-off is saved when it is let go. */
export function CutOffCurve({
  scores,
  onChange,
}: {
  scores: Scores;
  onChange(threshold: number): void;
}): VNode {
  const { curve } = scores;
  const [moved, setMoved] = useState<number>();
  const isDragging = useRef(false);
  useLayoutEffect(() => {
    if (!isDragging.current) setMoved(undefined);
  }, [scores]);
  const at = curve.findIndex(({ threshold }) => threshold === (moved ?? scores.threshold));

  const nearest = ({ currentTarget, clientX }: PointerEvent): number => {
    const plot = (currentTarget as Element).querySelector<SVGSVGElement & Plot>('svg[role=img]')!;
    const score: number = plot.scale('x')!.invert!(clientX - plot.getBoundingClientRect().left);
    return curve
      .map(({ threshold }) => threshold)
      .reduce((a, b) => (Math.abs(b - score) < Math.abs(a - score) ? b : a));
  };
  const grab = (event: PointerEvent): void => {
    if (event.button !== 0 || !(event.target as Element).closest('svg')) return;
    isDragging.current = true;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setMoved(nearest(event));
  };
  const letGo = (event: PointerEvent): void => {
    if (!isDragging.current) return;
    isDragging.current = false;
    if (event.type === 'pointerup') onChange(nearest(event));
    else setMoved(undefined);
  };
  const slid = ({ target }: Event): number => curve[(target as HTMLInputElement).valueAsNumber].threshold;
  return (
    <>
      <div
        class="cut-off-curve"
        onPointerDown={grab}
        onPointerMove={(event) => isDragging.current && setMoved(nearest(event))}
        onPointerUp={letGo}
        onPointerCancel={letGo}
      >
        <Blocks of={[gapCurve(scores, curve[at])]} />
      </div>
      <label class="cut-off-slider">
        Drag along the curve, or slide
        <input
          type="range"
          min={0}
          max={curve.length - 1}
          value={Math.max(0, at)}
          aria-valuetext={at < 0 ? 'No cut-off' : String(curve[at].threshold)}
          onInput={(event) => setMoved(slid(event))}
          onChange={(event) => onChange(slid(event))}
        />
      </label>
      <Blocks of={describeCutOff(scores, curve[at])} />
    </>
  );
}
