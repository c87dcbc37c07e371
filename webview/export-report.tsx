import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Block } from '../src/render/blocks';
import { holdsRows } from '../src/render/shared';
import type { ReportAbout } from '../src/runtime/report';
import { Blocks } from './blocks';
import { send } from './host';
import { ResultButton } from './outdatable';
import { Popup } from './sentence';
import { FreshnessContext } from './state';

interface Props extends Pick<ReportAbout, 'name' | 'also' | 'seed' | 'readsNoTable'> {
  blocks(): Block[];
  /** Those with which the analysis gives the same result. */
  options?: object;
}

export function requestReport({ blocks, name, options = {}, also, seed, readsNoTable }: Props): void {
  const all = blocks();
  const request = { blocks: all, name, options, also, seed, readsNoTable, holdsRows: holdsRows(all) };
  send({ type: 'report', request });
}

export function ExportReport(props: Props): VNode {
  return <ResultButton onClick={() => requestReport(props)}>Export report…</ResultButton>;
}

/** A result that is shown as it is exported. */
export function ReportView(props: Props): VNode {
  return (
    <>
      <Blocks of={props.blocks()} />
      <ExportReport {...props} />
    </>
  );
}

export type MenuItem = [title: string, run: () => void];

/** The report, and whatever else a result can be written as. */
export function ExportMenu({
  items,
  title = 'Export',
  ...report
}: Props & { items: MenuItem[]; title?: string }): VNode {
  const isOutdated = useContext(FreshnessContext) !== 'current';
  return (
    <Popup title={title} look="menu">
      {[['Report…', () => requestReport(report)] satisfies MenuItem, ...items].map(([item, run]) => (
        <button class="item" disabled={isOutdated} onClick={run}>
          {item}
        </button>
      ))}
    </Popup>
  );
}
