import type { VNode } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Chart } from '../src/render/chart';
import { drawChart } from '../src/render/draw-chart';
import { ActionContext } from './state';

const WIDEST = 760;

export function ChartView({ chart }: { chart: Chart }): VNode {
  const canvas = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setWidth(Math.min(WIDEST, Math.floor(contentRect.width))),
    );
    observer.observe(canvas.current!);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width > 0) canvas.current!.replaceChildren(drawChart(chart, { document, width }, 'editor'));
  }, [JSON.stringify(chart), width]);
  const act = useContext(ActionContext);
  // Points are drawn in the order of their data. The table beside a chart offers the same to the keyboard.
  const clicked = ({ target }: MouseEvent): void => {
    const index = [...canvas.current!.querySelectorAll('.points > *')].indexOf(target as Element);
    const action = chart.kind === 'points' ? chart.points[index]?.action : undefined;
    if (action) act(action);
  };
  return <div ref={canvas} onClick={clicked} />;
}
