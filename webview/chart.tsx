import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Chart } from '../src/report/chart';
import { drawChart } from '../src/report/draw-chart';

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
    if (width > 0) canvas.current!.replaceChildren(drawChart(chart, { document, width }));
  }, [JSON.stringify(chart), width]);
  return <div ref={canvas} />;
}
